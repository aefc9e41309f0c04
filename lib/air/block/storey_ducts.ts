import { turnedRectangle } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import type { Storey } from "../../model/building.ts";
import { sumOf } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import { INSIDE_WALL } from "../../plan/plan.ts";
import { VOID_OVERHEAD } from "../../plan/reserve.ts";
import { barriersAround } from "../../routing/tracks/strips.ts";
import { layTrunks } from "../../routing/tracks/trunks.ts";
import type { DuctNode } from "../duct_tree.ts";
import { type LoadedRoom, type RoomAir, storeyAir } from "../needs.ts";
import type { Slot, Slots } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
import { ceilingPatches, type Floor, type Layer, netFor, type Patch, trackPatch } from "../zone/obstacles.ts";
import { placeVents } from "../zone/place_vents.ts";
import { addRoomVents, raise } from "../zone/raise.ts";
import { routeZone, type Twig } from "../zone/route_zone.ts";
import type { Spot, VentRules, Zone } from "../zone/zone.ts";

type System = VentRules["system"];

/** For each system, the node at which a storey's ducts meet its riser in one shaft, if it has any. */
export type Takeoffs = Partial<Record<System, DuctNode>>;

/** The vents and ducts of a storey in plan, which storeys with the same rooms and air share. */
export type StoreyLayout = readonly { rules: VentRules; spots: readonly Spot[]; trees: readonly Twig[] }[];

// From the top of the void down: the drops of one layer are obstacles in those below it.
const SYSTEMS: readonly VentRules[] = [
  { system: "exhaust", mount: "ceiling", mostFlow: 0.07, width: 0.3, open: false },
  { system: "return", mount: "ceiling", mostFlow: 0.25, width: 0.4, open: false },
  { system: "supply", mount: "ceiling", mostFlow: 0.14, width: 0.4, open: false },
];
const OVER_CEILING = 0.12, LAYER_GAP = 0.05, EXHAUST_HEIGHT = 0.2; // m
const WIDEST_TRUNK = 1.2; // m
const FIRE_DAMPER_LENGTH = INSIDE_WALL + 0.04;
const WITHOUT_RETURN: readonly RoomUse[] = ["corridor", "lobby", "toilets", "bathroom", "plant"];
const LEAST_RETURN = 0.01; // m³/s, of a dwelling

/** The air of a storey's rooms. Each office, meeting room or shop has its own return, and each dwelling has one. */
export function blockStoreyAir(rooms: readonly LoadedRoom[]): RoomAir[] {
  const shares = new Map<LoadedRoom, number>();
  for (const [dwelling, own] of Map.groupBy(rooms, ({ room }) => room.dwelling)) {
    if (dwelling === undefined) {
      for (const each of own) if (!WITHOUT_RETURN.includes(each.room.use)) shares.set(each, each.load.supply);
    } else {
      const spare = sumOf(own, ({ load }) => load.supply - load.exhaust);
      shares.set(own.find(({ room }) => room.use === "living") ?? own[0], Math.max(LEAST_RETURN, spare));
    }
  }
  return storeyAir(rooms, (room) => shares.get(room) ?? (shares.size ? 0 : room.load.supply));
}

/** Places and routes all three systems of a storey. Ducts and vents keep off `reserved`. */
export function layStorey(
  works: Works,
  floor: Floor,
  air: readonly RoomAir[],
  shafts: readonly Slots[],
  reserved: readonly Patch[],
): StoreyLayout {
  const zones = SYSTEMS.map((rules): Zone => {
    const layer = layerOf(floor.storey, rules.system), net = netFor(floor, layer);
    const slots = shafts.map((each) => slotFor(each, rules.system));
    const widest = Math.max(rules.width, Math.min(WIDEST_TRUNK, slots[0].width));
    net.block(reserved.flatMap(({ outline }) => barriersAround(outline, "", "air handler")));
    return { net, layer, rules, roots: layTrunks(net, floor.storey.corridors, slots, widest, rules.width) };
  });
  const ceiling = [...ceilingPatches(floor), ...reserved];
  return zones.map((zone, i) => {
    const below = zones.slice(i + 1), taken = [...ceiling, ...below.flatMap(({ net }) => net.tracks.map(trackPatch))];
    const before = taken.length, spots = placeVents(works, zone, floor, air, taken);
    ceiling.push(...taken.slice(before));
    for (const { at, direction, neck } of spots) {
      const drop = barriersAround(turnedRectangle(at, direction, neck, neck), "", `${zone.rules.system} duct`);
      for (const { net } of below) net.block(drop);
    }
    return { rules: zone.rules, spots, trees: routeZone(works, zone, spots) };
  });
}

/** Adds the vents of a layout to one storey, and gives its takeoffs at each shaft, with fire dampers in their walls. */
export function raiseStorey(works: Works, floor: Floor, layout: StoreyLayout, shafts: readonly Slots[]): Takeoffs[] {
  const takeoffs = shafts.map((): Takeoffs => ({}));
  for (const { rules, spots, trees } of layout) {
    const layer = layerOf(floor.storey, rules.system), drops = addRoomVents(works, floor, spots, rules, layer);
    trees.forEach((tree, i) => {
      if (!tree.children.length) return;
      const node = takeoffs[i][rules.system] = raise(tree, layer, drops);
      addFireDamper(node.children[0], shafts[i].supply.throughWall);
    });
  }
  return takeoffs;
}

/** Puts a fire damper into a run, in the wall whose far face lies `throughWall` from the run's start. */
export function addFireDamper(node: DuctNode, throughWall: number): void {
  node.modules = [{ kind: "fireDamper", length: FIRE_DAMPER_LENGTH, at: throughWall - INSIDE_WALL / 2 }];
}

/** The slot of a system's riser. */
export function slotFor(slots: Slots, system: System): Slot {
  return slots[system === "exhaust" ? "small" : system];
}

function layerOf({ level, elevation, ceilingHeight, voidDepth }: Storey, system: System): Layer {
  const main = rounded((voidDepth - VOID_OVERHEAD.block) / 2);
  const height = system === "exhaust" ? EXHAUST_HEIGHT : main, under = ["supply", "return", "exhaust"].indexOf(system);
  return {
    storey: level,
    z: elevation + ceilingHeight + OVER_CEILING + under * (main + LAYER_GAP) + height / 2,
    height,
  };
}
