import type { Patch } from "./patch.ts";

/** A place where a person can stand, and the place from which they get there in a straight line. */
interface Stop {
  readonly x: number;
  readonly y: number;
  readonly from?: Stop;
}

/** Something that must stay within reach: any one of `points` will do. `stop` is the one that is reached. */
interface Goal {
  readonly points: Places;
  readonly stop: Stop;
}

/** A tree of paths, 0.6 m wide, from a room's first door to its other doors and to its pieces. */
export interface Paths {
  /** Each comes after the one from which it is reached. */
  readonly stops: readonly Stop[];
  readonly goals: readonly Goal[];
}

/** The x and y of some places in turn, the best first. */
export type Places = readonly number[];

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
export function pathsBetween(doors: readonly Places[], solids: Solids): Paths {
  const stops: Stop[] = [], goals: Goal[] = [];
  for (const points of doors) {
    const stop = stops.length ? reach(stops, solids, points) : firstFree(points, solids);
    if (stop && !stops.length) stops.push(stop);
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
  newGoals: readonly Places[],
): Paths | undefined {
  if (paths.stops.length === 0) return paths;
  const stops: Stop[] = [], lost: Stop[] = [];
  for (const stop of paths.stops) {
    const from = stop.from ?? stop;
    (!lost.includes(from) && isFree(solids, from, stop, firstAdded) ? stops : lost).push(stop);
  }
  if (stops.length === 0) {
    // The tree's root is covered, so it starts again from another place inside the first door.
    const root = firstFree(paths.goals[0].points, solids);
    if (!root) return undefined;
    stops.push(root);
  }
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
function reach(stops: Stop[], solids: Solids, points: Places): Stop | undefined {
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
  for (let i = 0; i < points.length; i += 2) {
    const joined = canStand(solids, points[i], points[i + 1]) ? join(stopAt(points, i)) : undefined;
    if (joined) return joined;
  }
  if (found.length === 0) return undefined;
  const corners: (Stop | undefined)[] = freeCorners(solids);
  let left = corners.length;
  for (let i = 0; i < found.length && i < MOST_CORNERS; i++) {
    const from = found[i];
    for (let k = corners.length - 1; k >= 0; k--) {
      const corner = corners[k];
      if (!corner) continue;
      const { x, y } = corner;
      const far = i > 0 && left > MOST_CORNERS && Math.abs(x - from.x) + Math.abs(y - from.y) > LOOK_AROUND;
      if (far || !isFree(solids, from, corner)) continue;
      corners[k] = undefined, left--;
      const joined = join({ x, y, from });
      if (joined) return joined;
    }
  }
}

function firstFree(points: Places, solids: Solids): Stop | undefined {
  for (let i = 0; i < points.length; i += 2) {
    if (canStand(solids, points[i], points[i + 1])) return stopAt(points, i);
  }
}

function stopAt(points: Places, i: number): Stop {
  return { x: points[i], y: points[i + 1], from: undefined };
}

function freeCorners(solids: Solids): Stop[] {
  const corners: Stop[] = [];
  for (let i = 0; i < solids.length; i += 6) {
    const cos = solids[i + 2], sin = solids[i + 3], halfX = solids[i + 4], halfY = solids[i + 5];
    // A wall has no thickness here, and only its left side is in the room.
    for (let k = 0; k < (halfY > 0 ? 4 : 2); k++) {
      const u = (k & 1 ? 1 : -1) * (halfX + STAND_OFF), v = (k & 2 ? -1 : 1) * (halfY + STAND_OFF);
      const x = solids[i] + cos * u - sin * v, y = solids[i + 1] + sin * u + cos * v;
      if (canStand(solids, x, y)) corners.push({ x, y, from: undefined });
    }
  }
  return corners;
}

function canStand(solids: Solids, x: number, y: number): boolean {
  for (let i = solids.length - 6; i >= 0; i -= 6) {
    const dx = x - solids[i], dy = y - solids[i + 1], cos = solids[i + 2], sin = solids[i + 3];
    const across = Math.abs(dy * cos - dx * sin) < solids[i + 5] + RADIUS;
    if (across && Math.abs(dx * cos + dy * sin) < solids[i + 4] + RADIUS) return false;
  }
  return true;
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
