import { along2, distance2, dot2, left2 } from "../../geometry/vec2.ts";
import type { Section } from "../../model/air.ts";
import { flatMap } from "../../model/lists.ts";
import { attach, probe } from "../../routing/tracks/branches.ts";
import type { Ray } from "../../routing/tracks/rays.ts";
import { barriersAround } from "../../routing/tracks/strips.ts";
import type { TrackNet } from "../../routing/tracks/track_net.ts";
import type { Slots } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
import { type Floor, netFor, type Patch, trackPatch } from "../zone/obstacles.ts";
import { RANGE } from "../zone/zone.ts";
import type { Attic } from "./attic.ts";
import { BACK_GAP, type FurnacePlace, furnacePlaces, type FurnaceSize, patchesAlong, WALKWAY } from "./furnace_fit.ts";
import { UNDER_ATTIC } from "./supply_zones.ts";

/** The air that an attic furnace is sized for, in m³/s. */
export interface FurnaceFlows {
  readonly supply: number;
  /** Through the intake under it. */
  readonly intake: number;
  readonly outdoor: number;
  /** To the storeys below the top one. */
  readonly riser: number;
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

/** The risers under an attic, and the air that goes down to the storeys on them. */
interface Descent {
  readonly slots: Slots;
  readonly flow: number;
}

const LEAST = { width: 0.54, depth: 0.72 } as const; // m, the casing of a small furnace.
const INTAKE_SCALE = 1.36; // Each side of an intake over its duct's, which slows a main's air to 2.5 m/s.
const HIGHEST_LINK = 0.4, CLEAR_RUN = 1.2, WAY_STEP = 0.2, ALIKE = 0.5; // m
const FLAT_LINKS = [0.15, 0.2, 0.25, 0.3]; // m
const ENOUGH_WAYS = 4;
const MOST_PLACES = 400, MOST_TURNS = 2, RAYS = 80;
const PLACES_AFTER_DETOUR = 6; // Tried for a straight way to the riser, once a roundabout one is known.

/**
 * Finds the best place for a furnace in an attic from which a trunk leaves, and reaches the riser if there is one. It
 * passes over the places that are much like one of the `shunned`.
 */
export function placeAtticFurnace(
  works: Works,
  attic: Attic,
  below: Floor,
  ceiling: Patch[],
  flows: FurnaceFlows,
  slots?: Slots,
  shunned: readonly FurnacePlace[] = [],
): AtticFurnace | undefined {
  const { sizer } = works, { height } = attic.layer;
  const trunk = Math.max(UNDER_ATTIC.width, sizer.sectionFor(flows.supply, "main", { width: 1.6, height }).width);
  const usual = sizeFor(works, flows, trunk, slots?.return.width ?? trunk);
  // Under a low roof, the link to the return riser is made as flat as its velocity cap allows.
  const flat = slots &&
    FLAT_LINKS.find((each) => sizer.capacity({ width: slots.return.width, height: each }) >= flows.riser);
  const sizes = flat && flat < usual.link ? [usual, { ...usual, link: flat }] : [usual];
  const isNew = ({ centre, front }: FurnacePlace): boolean =>
    !shunned.some((other) => dot2(other.front, front) > 0.9 && distance2(other.centre, centre) < ALIKE);
  const placesFor = (size: FurnaceSize): Iterable<FurnacePlace> =>
    furnacePlaces(attic, below, ceiling, size, slots).filter(isNew).take(MOST_PLACES);
  const best = bestPlace(attic, sizes, placesFor, trunk, slots && { slots, flow: flows.riser });
  if (!best) return undefined;
  const { patches, fresh, walkway } = best.place;
  attic.taken.push(patches.body, patches.service, fresh.patch, ...patches.linked, ...best.net.tracks.map(trackPatch));
  ceiling.push(patches.intake, ...patchesAlong(walkway, WALKWAY).map((patch) => ({ ...patch, yields: true })));
  return best;
}

// The first place with a straight way to the riser, or the first with a roundabout one if no straight one follows soon.
function bestPlace(
  attic: Attic,
  sizes: readonly FurnaceSize[],
  placesFor: (size: FurnaceSize) => Iterable<FurnacePlace>,
  trunk: number,
  down?: Descent,
): AtticFurnace | undefined {
  let roundabout: AtticFurnace | undefined, tries = 0;
  for (const size of sizes) {
    for (const place of placesFor(size)) {
      const tracks = tracksFrom(attic, place, size, trunk, down, roundabout ? 0 : MOST_TURNS);
      if (tracks?.direct) return { place, size, ...tracks };
      roundabout ??= tracks && { place, size, ...tracks };
      if (roundabout && ++tries > PLACES_AFTER_DETOUR) return roundabout;
    }
  }
  return roundabout;
}

function sizeFor({ sizer }: Works, flows: FurnaceFlows, trunk: number, linkWidth: number): FurnaceSize {
  const back = sizer.sectionFor(flows.intake, "main"),
    fresh = sizer.sectionFor(flows.outdoor, "main", undefined, "round").width;
  const widened = (side: number): number => Math.ceil(side * INTAKE_SCALE * 20) / 20;
  const side = back.shape === "round" ? back.width * Math.sqrt(Math.PI) / 2 : undefined;
  const neck: Section = {
    shape: "rectangular",
    width: widened(side ?? back.width),
    height: widened(side ?? back.height),
  };
  const link = sizer.sectionFor(flows.riser, "main", { width: linkWidth, height: HIGHEST_LINK }).height;
  const depth = Math.max(LEAST.depth, back.height + fresh + 3 * BACK_GAP, Math.max(trunk, linkWidth) + BACK_GAP);
  return { width: Math.max(LEAST.width, back.width + 2 * BACK_GAP), depth, back, neck, fresh, link };
}

// A trunk through the furnace, and tracks from it to the supply riser with up to `turns` turns.
function tracksFrom(
  attic: Attic,
  place: FurnacePlace,
  size: FurnaceSize,
  trunk: number,
  down: Descent | undefined,
  turns: number,
): (Pick<AtticFurnace, "net" | "root" | "riser"> & { direct: boolean }) | undefined {
  const net = netFor(attic.floor, attic.layer), { centre, side, walkway, patches } = place;
  net.block(
    walkway.slice(1).map((to, i) => ({
      from: walkway[i],
      to,
      radius: WALKWAY / 2,
      id: "",
      kind: "walkway",
      crossable: true,
    })),
  );
  if (down) net.block(barriersAround(down.slots.return.outline, "", "riser"));
  const ray = net.cast(centre, side, { width: trunk, range: RANGE, reach: 0 });
  if (!ray || Math.max(-ray.start, ray.end) < size.width / 2 + 2 * trunk) return undefined;
  const root = net.addStop(net.lay(ray, ray.start, ray.end, true), 0, size.width / 2 + net.spacing.collar);
  net.block(flatMap([patches.body, patches.service], ({ outline }) => barriersAround(outline, "", "source")));
  if (!down) return keepWayOut(net) ? { net, root, direct: true } : undefined;

  const { slots, flow } = down,
    { riser, width, limit, outline } = slots.supply,
    reach = Math.max(limit.width, limit.height) / 2 + net.spacing.collar;
  const outlet = {
    width,
    range: RANGE,
    reach,
    axis: side,
    open: false,
    flow,
    capacityOf: () => Infinity,
    mostWalls: Infinity,
  };
  const direct = attach(net, riser, outlet),
    reaches = (most: number): boolean => probe(net, riser, outlet, most, { rays: RAYS * most });
  const attached = direct ?? (turns > 0 && (reaches(1) || reaches(turns)) ? attach(net, riser, outlet) : undefined);
  net.block(barriersAround(outline, "", "riser"));
  return attached && keepWayOut(net) ? { net, root, riser: attached.node, direct: direct !== undefined } : undefined;
}

// Whether a branch can leave the trunk and get clear of the furnace. Where few can, one is laid now, to keep it free.
function keepWayOut(net: TrackNet): boolean {
  const [trunk] = net.tracks, { origin, direction, start, end } = trunk, ways: Ray[] = [];
  for (let at = start; at <= end && ways.length < ENOUGH_WAYS; at += WAY_STEP) {
    const cast = (width: number): Ray | undefined =>
      net.cast(along2(origin, direction, at), left2(direction), { width, range: RANGE, reach: 0 });
    const ray = cast(trunk.width) ?? cast(UNDER_ATTIC.width);
    if (ray?.crossings.some(({ track }) => track === trunk) && Math.max(-ray.start, ray.end) >= CLEAR_RUN) {
      ways.push(ray);
    }
  }
  if (ways.length && ways.length < ENOUGH_WAYS) {
    net.lay(ways.reduce((a, b) => b.end - b.start > a.end - a.start ? b : a));
  }
  return ways.length > 0;
}
