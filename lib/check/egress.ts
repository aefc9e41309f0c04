import FlatQueue from "flatqueue";
import { areaOf, centroidOf, type Polygon } from "../geometry/polygon.ts";
import { along2, distance2, type Vec2 } from "../geometry/vec2.ts";
import { lift } from "../geometry/vec3.ts";
import type { Space } from "../model/building.ts";
import { groupBy } from "../model/lists.ts";
import { isOutdoors } from "../model/uses.ts";
import type { Faults } from "./faults.ts";
import { isWalked, type Lookups } from "./lookups.ts";
import type { Passage, Passages } from "./passages.ts";

// What the IBC allows with one stair: in m², at 13.9 m² for each of 29 people, and in metres of travel.
const ONE_STAIR = {
  homes: { level: 2, dwellings: 4, travel: 38.1 },
  offices: { level: 1, area: 29 * 13.9, travel: 22.9 },
} as const;
const OFF_WALL = 0.01; // m. Ways run this far from walls, so that no line of sight grazes one.

/** A corner of a room or an end of a passage, with the shortest walk from it to an exit. */
interface Stop {
  readonly at: Vec2;
  readonly room: WalkedRoom;
  /** Whether the way from some other stop may turn here: at a passage, or at a corner that juts into the room. */
  readonly turning: boolean;
  readonly passage: Passage | undefined;
  walk: number;
}

interface WalkedRoom {
  readonly outline: Polygon;
  readonly stops: Stop[];
  convex: boolean;
}

/** For each storey, the longest walk from a room's corner to a stair or, on the ground, to an outside door. */
export function longestWalks(passages: Passages): Map<number, number> {
  const rooms = new Map<Space, WalkedRoom>();
  const stopAt = new Map<Passage, Stop>();
  const queue = new FlatQueue<Stop>();
  const entrances = new Set(passages.entrances);
  for (const [space, own] of passages.of) {
    if (!isWalked(space.use) || isOutdoors(space.use)) continue;
    const room = roomOf(space.outline);
    const toward = space.storey > 0 ? "head" : "foot";
    const stair = space.storey !== 0 && own.some(({ kind }) => kind === toward);
    rooms.set(space, room);
    for (const passage of own) {
      // The door of an enclosed stair is the exit.
      const exit = entrances.has(passage) || (stair && (passage.kind === toward || space.use === "stair"));
      const at = along2(passage.at, passage.inward, OFF_WALL);
      const stop = { at, room, turning: false, passage, walk: exit ? 0 : Infinity };
      room.stops.push(stop);
      stopAt.set(passage, stop);
      if (exit) queue.push(stop, 0);
    }
  }
  // A stop is queued when ways may start from it: an exit, the far side of a door, or a jutting corner.
  const crossFrom = ({ passage, at, walk }: Stop): void => {
    const far = passage?.kind === "door" ? stopAt.get(passage.beyond!) : undefined;
    if (far && walk + distance2(at, far.at) < far.walk) queue.push(far, far.walk = walk + distance2(at, far.at));
  };
  while (queue.length) {
    const walk = queue.peekValue()!;
    const from = queue.pop()!;
    const { room } = from;
    if (walk > from.walk) continue;
    crossFrom(from);
    for (const stop of room.stops) {
      const via = walk + distance2(from.at, stop.at);
      if (via >= stop.walk || !(room.convex || inSight(room.outline, from.at, stop.at))) continue;
      stop.walk = via;
      if (stop.turning) queue.push(stop, via);
      else crossFrom(stop);
    }
  }
  const longest = new Map<number, number>();
  for (const [{ storey }, { stops }] of rooms) {
    let most = longest.get(storey) ?? 0;
    for (const { walk } of stops) if (walk > most && walk < Infinity) most = walk;
    longest.set(storey, most);
  }
  return longest;
}

/** Reports the upper storeys that have one stair and need two. */
export function checkSecondStairs(lookups: Lookups, walks: ReadonlyMap<number, number>, faults: Faults): void {
  const { building, spacesOn } = lookups;
  const stairsOn = groupBy(building.stairs, (stair) => stair.storey);
  if (building.type === "house") return;
  for (const { id, level, kind, name, outline, elevation } of building.storeys) {
    if (kind !== "floor" || level < 1 || stairsOn.get(level - 1)?.length !== 1) continue;
    const dwellings = new Set(spacesOn.get(level)?.flatMap(({ dwelling }) => dwelling ?? [])).size;
    const homes = dwellings > 0 || spacesOn.get(level)?.some(({ use }) => use === "bedroom" || use === "living");
    const limits = homes ? ONE_STAIR.homes : ONE_STAIR.offices;
    const walk = walks.get(level) ?? 0;
    let reason: string;
    if (level > limits.level) reason = `it is ${level} storeys above the ground`;
    else if (dwellings > ONE_STAIR.homes.dwellings) reason = `it has ${dwellings} dwellings`;
    else if ("area" in limits && areaOf(outline) > limits.area) reason = `it has ${areaOf(outline).toFixed(0)} m²`;
    else if (walk > limits.travel) reason = `the way to it is ${walk.toFixed(1)} m long`;
    else continue;
    const at = lift(centroidOf(outline.outer), elevation);
    faults.add("missing-second-stair", { id, storey: level }, [], at, `${name} has one stair, but ${reason}.`);
  }
}

function roomOf(outline: Polygon): WalkedRoom {
  const room: WalkedRoom = { outline, stops: [], convex: true };
  for (const ring of [outline.outer, ...outline.holes]) {
    for (let i = 0, j = ring.length - 1, k = j - 1; i < ring.length; k = j, j = i++) {
      const corner = ring[j];
      const before = distance2(ring[k], corner);
      const after = distance2(corner, ring[i]);
      const ux = (corner[0] - ring[k][0]) / before;
      const uy = (corner[1] - ring[k][1]) / before;
      const vx = (ring[i][0] - corner[0]) / after;
      const vy = (ring[i][1] - corner[1]) / after;
      const turning = ux * vy - uy * vx < -1e-6;
      const at: Vec2 = [corner[0] - (uy + vy) * OFF_WALL, corner[1] + (ux + vx) * OFF_WALL];
      if (before && after) room.stops.push({ at, room, turning, passage: undefined, walk: Infinity });
      if (turning) room.convex = false;
    }
  }
  return room;
}

function inSight({ outer, holes }: Polygon, from: Vec2, to: Vec2): boolean {
  const x = from[0];
  const y = from[1];
  const dx = to[0] - x;
  const dy = to[1] - y;
  for (let k = -1; k < holes.length; k++) {
    const ring = k < 0 ? outer : holes[k];
    let a = ring[ring.length - 1];
    let wasLeft = dx * (a[1] - y) > dy * (a[0] - x);
    for (const b of ring) {
      const left = dx * (b[1] - y) > dy * (b[0] - x);
      if (left !== wasLeft) {
        const ex = b[0] - a[0];
        const ey = b[1] - a[1];
        const side = ex * (y - a[1]) - ey * (x - a[0]);
        if (side > 0 !== side + ex * dy - ey * dx > 0) return false;
      }
      a = b;
      wasLeft = left;
    }
  }
  return true;
}
