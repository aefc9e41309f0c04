import { turnedRectangle } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { left2 } from "../../geometry/vec2.ts";
import { flatMap } from "../../model/lists.ts";
import { VOID_OVERHEAD } from "../../plan/reserve.ts";
import { barriersAround } from "../../routing/tracks/strips.ts";
import type { TrackNet } from "../../routing/tracks/track_net.ts";
import { layTrunks } from "../../routing/tracks/trunks.ts";
import type { Slots } from "../shaft_slots.ts";
import {
  ceilingPatches,
  type Floor,
  type Layer,
  netFor,
  type Patch,
  patchOf,
  stripPatch,
  trackPatch,
} from "../zone/obstacles.ts";
import { openingsOf } from "../zone/wishes.ts";
import { RANGE, type VentRules, type Zone } from "../zone/zone.ts";
import { type Attic, STEP_OVER } from "./attic.ts";
import type { FreshAirWay } from "./fresh_air.ts";
import { PlantRefusal } from "./plant_refusal.ts";

const HOUSE = { system: "supply", mostFlow: 0.06 } as const;

/** The supply vents under an attic. */
export const UNDER_ATTIC: VentRules = { ...HOUSE, mount: "ceiling", width: 0.32, open: true };

const UNDER_VOID: VentRules = { ...HOUSE, mount: "ceiling", width: 0.3, open: false };
const OVER_BASEMENT: VentRules = { ...HOUSE, mount: "floor", width: 0.4, open: true };
const FROM_PLATE = 0.1; // m between supply ducts and the ceiling or floor that their vents are in.
const THRESHOLD = 0.25; // m

/** The zone over a storey's ceiling, with a trunk from the shaft along its hall. */
export function voidZone(floor: Floor, slots: Slots): Zone {
  const layer = layerIn(floor, "low");
  return hallZone(netFor(floor, layer), layer, UNDER_VOID, floor, slots);
}

/** The zone in a basement or crawlspace, with a trunk under the hall of the storey above. */
export function basementZone(below: Floor, floor: Floor, slots: Slots): Zone {
  const layer = layerIn(below, "high"), net = netFor(below, layer);
  net.block(flatMap([slots.small, slots.supply, slots.return], ({ outline }) => barriersAround(outline, "", "riser")));
  return hallZone(net, layer, OVER_BASEMENT, floor, slots);
}

function hallZone(net: TrackNet, layer: Layer, rules: VentRules, { storey }: Floor, { supply }: Slots): Zone {
  return { net, layer, rules, roots: layTrunks(net, storey.corridors, [supply], supply.width, rules.width) };
}

/** The zone in an attic that a riser feeds, with trunks that leave the riser both ways. */
export function riserZone(attic: Attic, { supply }: Slots, fresh: FreshAirWay): Zone {
  const { layer } = attic, net = netFor(attic.floor, layer), { riser, along, width, limit } = supply;
  const reach = Math.max(limit.width, limit.height) / 2 + net.spacing.collar;
  const inLayer = fresh.height < STEP_OVER ? fresh.patch : stripPatch(fresh.from, fresh.from, fresh.width, along);
  net.block(barriersAround(inLayer.outline, "", "riser"));
  let root: number | undefined;
  for (const direction of [along, left2(along)]) {
    // A wall or the outdoor-air duct may leave less room than the riser's width. A trunk must get past its fitting.
    const ray = [width, 0.75 * width, UNDER_ATTIC.width].values().map((each) =>
      net.cast(riser, direction, { width: each, range: RANGE, reach })
    ).find((ray) => ray && Math.max(-ray.start, ray.end) > reach);
    if (ray) root = net.addStop(net.lay(ray, ray.start, ray.end, true), 0, 0);
  }
  if (root === undefined) {
    throw new PlantRefusal("No duct can leave the top of the supply riser in the attic.", "attic");
  }
  for (const track of net.tracks) net.addStop(track, 0, reach);
  net.block(barriersAround(supply.outline, "", "source"));
  attic.taken.push(...net.tracks.map(trackPatch));
  return { net, layer, rules: UNDER_ATTIC, roots: [root] };
}

/** What floor registers keep off: thresholds, and the lights under it. */
export function floorPatches(floor: Floor, below: Floor): Patch[] {
  const doors = flatMap(
    floor.spaces,
    (room) =>
      openingsOf(floor, room).filter(({ kind }) => kind !== "window").map(({ at, inward, width }) => {
        return patchOf(turnedRectangle(at, inward, 2 * THRESHOLD, width));
      }),
  );
  return [...doors, ...ceilingPatches(below)];
}

function layerIn({ storey: { level, elevation, ceilingHeight, voidDepth } }: Floor, where: "low" | "high"): Layer {
  const height = rounded(voidDepth - VOID_OVERHEAD.house), off = FROM_PLATE + height / 2;
  return { storey: level, z: elevation + ceilingHeight + (where === "low" ? off : voidDepth - off), height };
}
