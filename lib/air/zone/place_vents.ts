import { turnedRectangle } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { sumOf } from "../../model/lists.ts";
import { attach, probe, snapToTracks } from "../../routing/tracks/branches.ts";
import type { TrackNet } from "../../routing/tracks/track_net.ts";
import type { RoomAir } from "../needs.ts";
import type { Works } from "../works.ts";
import { type Floor, type Patch, patchOf } from "./obstacles.ts";
import { type Reach, RoomSearch } from "./room_search.ts";
import { type Wanted, wantedVents } from "./wanted_vents.ts";
import { RANGE, type Spot, type Zone } from "./zone.ts";

const WIDE_TRACKS = [0.5, 0.6, 0.8]; // m
// A vent that finds no direct way close by waits, because the tracks of other vents may come its way.
const WALLS_CROSSED = [1, 2, 3];
const CLOSE: Reach = { radius: 0.7, step: 0.45 }, NEAR: Reach = { radius: 1.1, step: 0.27 };
const ANYWHERE: readonly Reach[] = [{ radius: 2.4, step: 0.16 }, { radius: 12, step: 0.5 }];
const PROBED: Reach = { radius: 6, step: 0.37 };
const MOST_ATTEMPTS = 4, MOST_TRIES = 250, MOST_PROBES = 8, RAYS_A_PROBE = 150, RAYS_A_ZONE = 10_000;

/**
 * Gives each room as many vents as its air needs, spread evenly, each on a track and off the patches in `taken`. Where
 * the tracks of some vents shut others out, it starts again with those others first.
 */
export function placeVents(works: Works, zone: Zone, floor: Floor, air: readonly RoomAir[], taken: Patch[]): Spot[] {
  const { net } = zone, takeBack = net.checkpoint(), patches = taken.length;
  let urgent: number[] = [];
  for (let attempt = 1;; attempt++) {
    const wanted = wantedVents(works, zone, floor, air, (room) => new RoomSearch(room, taken, attempt > 1)),
      spots: Spot[] = [];
    const first = urgent.map((i) => wanted[i]);
    const early = placeInTurn(net, first, spots, sumOf(first, ({ flow }) => flow));
    const left = placeInTurn(net, [...early, ...wanted.filter((_, i) => !urgent.includes(i))], spots);
    if (!left.length) return spots;
    const next = [...new Set([...left.map((vent) => wanted.indexOf(vent)), ...urgent])];
    if (attempt === MOST_ATTEMPTS || next.join() === urgent.join()) {
      const hopeful = left.map((vent) => ({ ...vent, outlet: { ...vent.outlet, capacityOf: () => Infinity } }));
      const alone = placeInTurn(net, hopeful, spots);
      return [...spots, ...alone.map((vent) => placeAlone(net, vent))];
    }
    urgent = next;
    takeBack();
    taken.length = patches;
  }
}

// Adds to `spots`, and returns the vents that found no place. `shutOut` is air that found no way the last time. Every
// vent tries the plainest way before any tries the next, so that a roundabout track never shuts out a plain one.
function placeInTurn(net: TrackNet, vents: readonly Wanted[], spots: Spot[], shutOut = 0): readonly Wanted[] {
  if (!vents.length) return vents;
  // Probes share one budget, so that a zone that is walled in fails quickly.
  const budget = { rays: RAYS_A_ZONE + RAYS_A_PROBE * vents.length };
  const placed = (spot?: Spot): boolean => spot !== undefined && spots.push(spot) > 0;
  const near = (vent: Wanted, mostWalls = Infinity, reach = NEAR): boolean => {
    vent.outlet.mostWalls = mostWalls;
    const spot = placeWithin(net, vent, reach);
    vent.outlet.mostWalls = Infinity;
    return placed(spot);
  };
  const anywhere = (vent: Wanted): boolean => ANYWHERE.some((reach) => placed(placeWithin(net, vent, reach)));
  const widely = (vent: Wanted, i: number): boolean =>
    widened(vent, i === 0 && shutOut ? shutOut + vent.outlet.capacityOf(vent.outlet.width) : vent.leads ?? 0)
      .some((wide) =>
        near(wide, WALLS_CROSSED.at(-1)) || placed(placeByProbe(net, wide, 1, budget)) ||
        (shutOut > 0 && placed(placeByProbe(net, wide, 2, budget)))
      );
  let waiting = vents.filter((vent, i) => !widely(vent, i));
  for (const mostWalls of WALLS_CROSSED) waiting = waiting.filter((vent) => !near(vent, mostWalls, CLOSE));
  waiting = waiting.filter((vent) => !near(vent, WALLS_CROSSED.at(-1)));
  for (const turns of [1, 2, 3]) {
    waiting = waiting.filter((vent) =>
      !(near(vent) || placed(placeByProbe(net, vent, turns, budget)) || (turns === 1 && anywhere(vent)))
    );
  }
  return waiting;
}

// The same vent on wider tracks, from the one that takes `flow` down.
function widened(vent: Wanted, flow: number): Wanted[] {
  if (!flow) return [];
  const { width, reach, capacityOf } = vent.outlet, wider = WIDE_TRACKS.filter((each) => each > width);
  return wider.filter((_, i) => capacityOf(wider[i - 1] ?? width) < flow).reverse()
    .map((each) => ({ ...vent, outlet: { ...vent.outlet, width: each, reach: reach + (each - width) / 2 } }));
}

function placeWithin(net: TrackNet, vent: Wanted, reach: Reach): Spot | undefined {
  let tries = MOST_TRIES;
  return vent.search.around(vent.wish, reach, (point) => {
    const snapped = snapToTracks(net, point, vent.outlet), at = snapped?.at ?? point;
    const patch = vent.search.freePatch(at, vent.face, snapped?.direction);
    return patch && tries-- > 0 ? attachAt(net, vent, at, patch) : undefined;
  });
}

function placeByProbe(net: TrackNet, vent: Wanted, turns: number, budget: { rays: number }): Spot | undefined {
  let probes = MOST_PROBES;
  return vent.search.around(vent.wish, PROBED, (at) => {
    const patch = probes > 0 && budget.rays > 0 && vent.search.freePatch(at, vent.face);
    if (!patch || !net.clearance(at, vent.outlet.axis, vent.outlet.width, 0)) return undefined;
    probes--;
    const allowed = RAYS_A_PROBE * turns * turns,
      own = { rays: allowed },
      found = probe(net, at, vent.outlet, turns, own);
    budget.rays -= allowed - Math.max(0, own.rays);
    return found ? attachAt(net, vent, at, patch) : undefined;
  });
}

function attachAt(
  net: TrackNet,
  { room, flow, neck, face, search, outlet }: Wanted,
  at: Vec2,
  patch: Patch,
): Spot | undefined {
  const attached = attach(net, at, outlet);
  if (!attached) return undefined;
  search.take(patch);
  return { room, flow, neck, face, at: net.nodes[attached.node], direction: attached.direction, node: attached.node };
}

// A vent that no track reaches is still made, and counts against the rate.
function placeAlone(net: TrackNet, { room, flow, neck, face, wish, search, outlet }: Wanted): Spot {
  const at = search.around(wish, ANYWHERE[0], (point) => search.freePatch(point, face) && point);
  const blockedBy = net.clearance(at ?? wish, search.axis, outlet.width, RANGE)?.stoppedBy;
  search.take(patchOf(turnedRectangle(at ?? wish, search.axis, face, face)));
  const unrouted = {
    cause: at ? "room walled off" : "no room for the vent",
    blockedBy: blockedBy?.id ? [blockedBy.id] : [],
  };
  return { room, flow, neck, face, at: at ?? wish, direction: search.axis, unrouted };
}
