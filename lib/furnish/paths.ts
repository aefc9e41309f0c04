import type { Vec2 } from "../geometry/vec2.ts";
import { crosses, type Patch } from "./patch.ts";

/** A place where a person can stand, and the place from which they get there in a straight line. */
interface Stop {
  readonly x: number;
  readonly y: number;
  readonly from?: Stop;
}

/** Something that must stay within reach: any one of `points` will do. `stop` is the one that is reached. */
interface Goal {
  readonly points: readonly Vec2[];
  readonly stop: Stop;
}

/** A tree of paths, 0.6 m wide, from a room's first door to its other doors and to its pieces. */
export interface Paths {
  /** Each comes after the one from which it is reached. */
  readonly stops: readonly Stop[];
  readonly goals: readonly Goal[];
}

/** How far from a wall or a piece a person's middle stands, in metres. */
export const STAND_OFF = 0.305;

const RADIUS = 0.3;
const MOST_CORNERS = 40; // that one search goes around
const LOOK_AROUND = 7; // m. From each corner, further ones are left to later steps.

/** The paths of an empty room. Doors that the room's own shape keeps apart are left out. */
export function pathsBetween(doors: readonly (readonly Vec2[])[], solids: readonly Patch[]): Paths {
  const stops: Stop[] = [], goals: Goal[] = [];
  for (const points of doors) {
    const root = stops.length ? undefined : points.find(([x, y]) => isFree(solids, x, y, x, y));
    if (root) stops.push({ x: root[0], y: root[1], from: undefined });
    const stop = root ? stops[0] : reach(stops, solids, points);
    if (stop) goals.push({ points, stop });
  }
  return { stops, goals };
}

/**
 * The paths once `added` stand among `solids`, which already lists them, and reach the new goals too. Undefined when
 * something would be cut off. Paths that the new pieces cross are laid again, and the others stay.
 */
export function pathsAround(
  paths: Paths,
  solids: readonly Patch[],
  added: readonly Patch[],
  newGoals: readonly (readonly Vec2[])[],
): Paths | undefined {
  if (paths.stops.length === 0) return paths;
  const stops: Stop[] = [], lost: Stop[] = [];
  for (const stop of paths.stops) {
    const from = stop.from ?? stop;
    (!lost.includes(from) && isFree(added, from.x, from.y, stop.x, stop.y) ? stops : lost).push(stop);
  }
  if (stops.length === 0) return undefined;
  const goals: Goal[] = [], unreached = newGoals.slice();
  for (const goal of paths.goals) {
    if (lost.includes(goal.stop)) unreached.push(goal.points);
    else goals.push(goal);
  }
  for (const points of unreached) {
    const stop = reach(stops, solids, points);
    if (!stop) return undefined;
    goals.push({ points, stop });
  }
  return { stops, goals };
}

/** Extends the tree to one of the points, straight or around the corners of solids. */
function reach(stops: Stop[], solids: readonly Patch[], points: readonly Vec2[]): Stop | undefined {
  // The search runs backward, so `from` leads to the goal until a chain is joined to the tree.
  const found: Stop[] = [];
  const join = (end: Stop): Stop | undefined => {
    for (let i = 0; i < stops.length; i++) {
      let last = stops[i];
      if (!isFree(solids, last.x, last.y, end.x, end.y)) continue;
      for (let next: Stop | undefined = end; next; next = next.from) {
        stops.push(last = { x: next.x, y: next.y, from: last });
      }
      return last;
    }
    found.push(end);
  };
  for (const point of points) {
    const x = point[0], y = point[1], joined = isFree(solids, x, y, x, y) ? join({ x, y, from: undefined }) : undefined;
    if (joined) return joined;
  }
  if (found.length === 0) return undefined;
  const corners = freeCorners(solids);
  for (let i = 0; i < found.length && i < MOST_CORNERS; i++) {
    const from = found[i];
    for (let k = corners.length - 1; k >= 0; k--) {
      const x = corners[k][0], y = corners[k][1];
      const far = i > 0 && corners.length > MOST_CORNERS && Math.abs(x - from.x) + Math.abs(y - from.y) > LOOK_AROUND;
      if (far || !isFree(solids, from.x, from.y, x, y)) continue;
      corners.splice(k, 1);
      const joined = join({ x, y, from });
      if (joined) return joined;
    }
  }
}

function freeCorners(solids: readonly Patch[]): Vec2[] {
  const corners: Vec2[] = [];
  for (const { x, y, cos, sin, halfX, halfY } of solids) {
    // A wall has no thickness here, and only its left side is in the room.
    for (let k = 0; k < (halfY > 0 ? 4 : 2); k++) {
      const u = (k & 1 ? 1 : -1) * (halfX + STAND_OFF), v = (k & 2 ? -1 : 1) * (halfY + STAND_OFF);
      const cornerX = x + cos * u - sin * v, cornerY = y + sin * u + cos * v;
      if (isFree(solids, cornerX, cornerY, cornerX, cornerY)) corners.push([cornerX, cornerY]);
    }
  }
  return corners;
}

function isFree(solids: readonly Patch[], x1: number, y1: number, x2: number, y2: number): boolean {
  for (let i = solids.length - 1; i >= 0; i--) if (crosses(solids[i], RADIUS, x1, y1, x2, y2)) return false;
  return true;
}
