import { along2, angle2, dot2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { DOWN, flatten, lift } from "../../geometry/vec3.ts";
import type { Section } from "../../model/air.ts";
import { Refusal } from "../../model/errors.ts";
import { attach, probe } from "../../routing/tracks/branches.ts";
import { barriersAround } from "../../routing/tracks/strips.ts";
import type { TrackNet } from "../../routing/tracks/track_net.ts";
import { type DuctNode, ductThrough } from "../duct_tree.ts";
import { addCowl, OUTDOOR_RIM } from "../outdoors.ts";
import type { Slots } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
import { type Floor, netFor, type Patch, stripPatch, trackPatch } from "../zone/obstacles.ts";
import type { Attic } from "./attic.ts";
import { COWL_RISE } from "./exhausts.ts";
import {
  BACK_GAP,
  FURNACE_HEIGHT,
  type FurnacePlace,
  furnacePlaces,
  type FurnaceSize,
  INTAKE_RIM,
  LINK,
  SERVICE,
  WALKWAY,
} from "./furnace_place.ts";

/** The air that an attic furnace is sized for, in m³/s. */
export interface FurnaceFlows {
  readonly supply: number;
  /** Through the intake under it. */
  readonly intake: number;
  readonly outdoor: number;
}

/** An attic furnace in its place, with the tracks that leave it. */
export interface AtticFurnace {
  readonly place: FurnacePlace;
  readonly size: FurnaceSize;
  readonly net: TrackNet;
  readonly root: number;
  /** The node over the supply riser, where there is one. */
  readonly riser?: number;
}

/** The ducts that meet at a furnace. */
export interface FurnaceDucts {
  /** The nodes that follow the furnace's centre in the supply tree. */
  readonly supply: readonly DuctNode[];
  /** The top of the return riser. */
  readonly riser?: DuctNode;
  readonly intake: number;
  readonly outdoor: number;
}

const LEAST = { width: 0.54, depth: 0.72 } as const; // m, the casing of a small furnace.
const INTAKE_SCALE = 1.36; // Each side of an intake over its duct's, which slows a main's air to 2.5 m/s.
const RANGE = 60; // m
const MOST_PLACES = 60;

/** Finds the best place for a furnace in an attic from which a trunk leaves, and reaches the riser if there is one. */
export function placeAtticFurnace(
  works: Works,
  attic: Attic,
  below: Floor,
  ceiling: Patch[],
  flows: FurnaceFlows,
  least: number,
  slots?: Slots,
): AtticFurnace {
  const { sizer } = works, { height } = attic.layer;
  const trunk = Math.max(least, sizer.sectionFor(flows.supply, "main", { width: 1.6, height }).width);
  const size = sizeFor(works, flows, Math.max(trunk, slots?.return.width ?? 0));
  const places = (turns: number): IteratorObject<{ place: FurnacePlace; turns: number }> =>
    furnacePlaces(attic, below, ceiling, size, slots).take(MOST_PLACES).map((place) => ({ place, turns }));
  for (const { place, turns } of [0, 1, 2].values().flatMap(places)) {
    const net = netFor(attic.floor, attic.layer), { centre, side, walkway, patches, link } = place;
    const way = walkway.slice(1).map((to, i) => ({ from: walkway[i], to, radius: WALKWAY / 2 }));
    net.block(way.map((strip) => ({ ...strip, id: "", kind: "walkway", crossable: true })));
    if (slots) net.block(barriersAround(slots.return.outline, "", "return duct"));
    const ray = net.cast(centre, side, { width: trunk, range: RANGE, reach: 0 });
    if (!ray || Math.max(-ray.start, ray.end) < size.width / 2 + 2 * trunk) continue;
    const root = net.addStop(net.lay(ray, ray.start, ray.end, true), 0, size.width / 2 + net.spacing.collar);
    net.block([patches.body, patches.service].flatMap(({ outline }) => barriersAround(outline, "", "furnace")));
    const riser = slots && reachRiser(net, slots, side, turns);
    if (slots && riser === undefined) continue;
    const walked = way.map(({ from, to }) => stripPatch(from, to, WALKWAY));
    const linked = link.slice(1).map((to, i) => stripPatch(link[i], to, slots!.return.width));
    attic.taken.push(patches.body, patches.service, ...linked, ...net.tracks.map(trackPatch));
    ceiling.push(patches.intake, ...walked);
    return { place, size, net, root, riser };
  }
  throw new Refusal(
    `The attic has no place over the hall for a furnace with its return and service space. Set air.plant to "basement" or "closet".`,
  );
}

/** Builds a furnace where it was placed, with its return duct, its intakes and the supply trees. */
export function addAtticFurnace(
  works: Works,
  attic: Attic,
  below: Floor,
  { place, size }: AtticFurnace,
  ducts: FurnaceDucts,
): void {
  const { elevation, layer: { storey, z } } = attic, { centre, front, side, intake, fresh, link } = place;
  const top = elevation + FURNACE_HEIGHT, angle = angle2(side), across = lift(side, 0), { back, neck } = size;
  const body = {
    centre: lift(centre, top - FURNACE_HEIGHT / 2),
    size: [size.width, size.depth, FURNACE_HEIGHT] as const,
    angle,
  };
  const furnace = works.addMover("furnace", storey, body, attic.floor.spaces[0].id);
  works.walkways.push(place.walkway);
  works.clearances.push({
    centre: lift(place.service, body.centre[2]),
    size: [SERVICE, SERVICE, FURNACE_HEIGHT],
    angle,
  });
  const sideToward = (point: Vec2): Vec2 =>
    along2(centre, side, Math.sign(dot2(sub2(point, centre), side)) * size.width / 2);
  for (const node of ducts.supply) works.connect(furnace, "supply", "out", lift(sideToward(flatten(node.at)), z), node);

  const look = { style: "grille", mount: "ceiling", arriving: DOWN, rim: INTAKE_RIM, thickness: 0.025 } as const;
  const grille = works.addVent({ ...look, system: "return", storey: below.storey.level, space: place.intakeRoom.id }, {
    at: lift(intake, below.storey.elevation + below.storey.ceilingHeight),
    storey,
    flow: ducts.intake,
    neck,
    across,
    limit: back,
  });
  const over = along2(intake, front, back.height + 2 * BACK_GAP), loop = top + BACK_GAP + back.height / 2;
  const down = ductThrough([lift(over, loop), lift(intake, loop)], { storey, limit: back, across }, grille);
  works.connect(furnace, "return", "in", lift(over, top), down);
  if (ducts.riser) {
    const [start, ...corners] = link.map((point) => lift(point, elevation + LINK.z));
    const limit = { width: ducts.riser.limit!.width, height: LINK.height };
    works.connect(furnace, "return", "in", start, ductThrough(corners, { storey, limit }, ducts.riser));
  }
  if (ducts.outdoor > 0) {
    const roof = attic.roofTop(stripPatch(fresh, fresh, size.fresh + 2 * OUTDOOR_RIM, side).outline);
    const run = {
      system: "outdoor",
      storey,
      flow: ducts.outdoor,
      across,
      limit: { width: size.fresh, height: size.fresh },
    } as const;
    works.connect(furnace, "outdoor", "in", lift(fresh, top), addCowl(works, lift(fresh, roof + COWL_RISE), run));
  }
}

function sizeFor({ sizer }: Works, flows: FurnaceFlows, widestAtSide: number): FurnaceSize {
  const back = sizer.sectionFor(flows.intake, "main"), { width, height } = sizer.sectionFor(flows.outdoor, "main");
  const fresh = Math.max(width, height), widened = (side: number): number => Math.ceil(side * INTAKE_SCALE * 20) / 20;
  const side = back.shape === "round" ? back.width * Math.sqrt(Math.PI) / 2 : undefined;
  const neck: Section = {
    shape: "rectangular",
    width: widened(side ?? back.width),
    height: widened(side ?? back.height),
  };
  const depth = Math.max(LEAST.depth, back.height + fresh + 3 * BACK_GAP, widestAtSide + BACK_GAP);
  return { width: Math.max(LEAST.width, back.width + 2 * BACK_GAP), depth, back, neck, fresh };
}

function reachRiser(net: TrackNet, { supply }: Slots, axis: Vec2, turns: number): number | undefined {
  const reach = Math.max(supply.limit.width, supply.limit.height) / 2 + net.spacing.collar;
  const outlet = {
    width: supply.width,
    range: RANGE,
    reach,
    axis,
    open: false,
    flow: 0,
    capacityOf: () => Infinity,
    mostWalls: Infinity,
  };
  const attached = attach(net, supply.riser, outlet) ??
    (turns && probe(net, supply.riser, outlet, turns, { rays: 60 * turns * turns })
      ? attach(net, supply.riser, outlet)
      : undefined);
  net.block(barriersAround(supply.outline, "", "supply riser"));
  return attached?.node;
}
