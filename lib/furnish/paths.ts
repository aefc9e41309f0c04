import type { Vec2 } from "../geometry/vec2.ts";
import type { Patch } from "./patch.ts";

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

/** What nobody walks through: the x, y, cos, sin, halfX and halfY of each patch in turn. */
export type Solids = number[];

/** How far from a wall or a piece a person's middle stands, in metres. */
export const STAND_OFF = 0.305;

const RADIUS = 0.3;
const MOST_CORNERS = 40; // that one search goes around
const LOOK_AROUND = 7; // m. From each corner, further ones are left to later steps.

/** Adds a patch to the solids. */
export function addSolid(solids: Solids, { x, y, cos, sin, halfX, halfY }: Patch): void {
  solids.push(x, y, cos, sin, halfX, halfY);
}

/** The paths of an empty room. Doors that the room's own shape keeps apart are left out. */
export function pathsBetween(doors: readonly (readonly Vec2[])[], solids: Solids): Paths {
  const stops: Stop[] = [], goals: Goal[] = [];
  for (const points of doors) {
    const root = stops.length ? undefined : points.map(stopAt).find((stop) => isFree(solids, stop, stop));
    if (root) stops.push(root);
    const stop = root ? stops[0] : reach(stops, solids, points);
    if (stop) goals.push({ points, stop });
  }
  return { stops, goals };
}

/**
 * The paths once the solids from the index `firstAdded` on are there, which reach the new goals too. Undefined when
 * something would be cut off. Paths that the new pieces cross are laid again, and the others stay.
 */
export function pathsAround(
  paths: Paths,
  solids: Solids,
  firstAdded: number,
  newGoals: readonly (readonly Vec2[])[],
): Paths | undefined {
  if (paths.stops.length === 0) return paths;
  const stops: Stop[] = [], lost: Stop[] = [];
  for (const stop of paths.stops) {
    const from = stop.from ?? stop;
    (!lost.includes(from) && isFree(solids, from, stop, firstAdded) ? stops : lost).push(stop);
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
function reach(stops: Stop[], solids: Solids, points: readonly Vec2[]): Stop | undefined {
  // The search runs backward, so `from` leads to the goal until a chain is joined to the tree.
  const found: Stop[] = [];
  const join = (end: Stop): Stop | undefined => {
    for (let i = 0; i < stops.length; i++) {
      let last = stops[i];
      if (!isFree(solids, last, end)) continue;
      for (let next: Stop | undefined = end; next; next = next.from) {
        stops.push(last = { x: next.x, y: next.y, from: last });
      }
      return last;
    }
    found.push(end);
  };
  for (const point of points) {
    const stop = stopAt(point), joined = isFree(solids, stop, stop) ? join(stop) : undefined;
    if (joined) return joined;
  }
  if (found.length === 0) return undefined;
  const corners = freeCorners(solids);
  for (let i = 0; i < found.length && i < MOST_CORNERS; i++) {
    const from = found[i];
    for (let k = corners.length - 1; k >= 0; k--) {
      const { x, y } = corners[k];
      const far = i > 0 && corners.length > MOST_CORNERS && Math.abs(x - from.x) + Math.abs(y - from.y) > LOOK_AROUND;
      if (far || !isFree(solids, from, corners[k])) continue;
      corners.splice(k, 1);
      const joined = join({ x, y, from });
      if (joined) return joined;
    }
  }
}

function stopAt(point: Vec2): Stop {
  return { x: point[0], y: point[1], from: undefined };
}

function freeCorners(solids: Solids): Stop[] {
  const corners: Stop[] = [];
  for (let i = 0; i < solids.length; i += 6) {
    const cos = solids[i + 2], sin = solids[i + 3], halfX = solids[i + 4], halfY = solids[i + 5];
    // A wall has no thickness here, and only its left side is in the room.
    for (let k = 0; k < (halfY > 0 ? 4 : 2); k++) {
      const u = (k & 1 ? 1 : -1) * (halfX + STAND_OFF), v = (k & 2 ? -1 : 1) * (halfY + STAND_OFF);
      const corner = { x: solids[i] + cos * u - sin * v, y: solids[i + 1] + sin * u + cos * v, from: undefined };
      if (isFree(solids, corner, corner)) corners.push(corner);
    }
  }
  return corners;
}

/** Whether a person can walk straight between two places, past the solids from the index `first` on. */
function isFree(solids: Solids, a: Stop, b: Stop, first = 0): boolean {
  const x = (a.x + b.x) / 2, y = (a.y + b.y) / 2, dx = (b.x - a.x) / 2, dy = (b.y - a.y) / 2;
  for (let i = solids.length - 6; i >= first; i -= 6) {
    const mx = x - solids[i], my = y - solids[i + 1], cos = solids[i + 2], sin = solids[i + 3];
    const v = my * cos - mx * sin, dv = dy * cos - dx * sin, halfY = solids[i + 5] + RADIUS;
    if (Math.abs(v) >= halfY + Math.abs(dv)) continue;
    const u = mx * cos + my * sin, du = dx * cos + dy * sin, halfX = solids[i + 4] + RADIUS;
    if (Math.abs(u) >= halfX + Math.abs(du)) continue;
    if (Math.abs(u * dv - v * du) <= halfX * Math.abs(dv) + halfY * Math.abs(du)) return false;
  }
  return true;
}
