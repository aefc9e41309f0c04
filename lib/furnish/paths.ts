import { distanceTo, type Patch } from "./patch.ts";

/** A place where a person can stand, and the place from which they get there in a straight line. */
interface Waypoint {
  readonly x: number;
  readonly y: number;
  readonly from?: Waypoint;
}

/** What must stay within reach: a door, by the places inside it, or a piece, from at most `arm` metres away. */
export type Destination = Places | { readonly patch: Patch; readonly arm: number };

/** A destination, and the stop from which it is reached. */
interface PathGoal {
  readonly destination: Destination;
  readonly stop: Waypoint;
}

/** A tree of paths, 0.6 m wide, from a room's first door to its other doors and to its pieces. */
export interface Paths {
  /** Each comes after the one from which it is reached. */
  readonly stops: readonly Waypoint[];
  readonly goals: readonly PathGoal[];
}

/** The x and y of some places in turn, the best first. */
export type Places = readonly number[];

/** What nobody walks through: the x, y, cos, sin, halfX and halfY of each patch in turn. */
export type SolidPatches = number[];

/** How far from a wall or a piece a person's middle stands, in metres. */
export const STAND_OFF = 0.305;

/**
 * From a person's middle to a piece that they can use, in metres. A piece that only comes with another, as a chair
 * does with its table, may be nearly as far as the 0.8 m that the checker allows.
 */
export const ARM = { own: 0.55, shared: 0.72 } as const;

const RADIUS = 0.3; // m, of a person
const STRIDE = 6; // numbers for each patch in `SolidPatches`
const MOST_CORNERS = 40; // that one search goes around
const LOOK_AROUND = 7; // m. From each corner, further ones are left to later steps.

/** Adds a patch to the solids. */
export function addSolid(solids: SolidPatches, { x, y, cos, sin, halfX, halfY }: Patch): void {
  solids.push(x, y, cos, sin, halfX, halfY);
}

/** Where a person may stand to use a piece: before it, beside it or behind it, and last within reach of it. */
function standingPlaces({ x, y, cos, sin, halfX, halfY }: Patch): Places {
  const places: number[] = [];
  const front = halfY + STAND_OFF;
  const side = halfX + STAND_OFF;
  // Beside a shallow piece, a person must stand forward of the wall at its back.
  const offWall = Math.max(0, STAND_OFF - halfY);
  const add = (u: number, v: number): number => places.push(x + cos * u - sin * v, y + sin * u + cos * v);
  const addBothSides = (u: number, v: number): number => add(u, v) + add(-u, v);
  add(0, front);
  addBothSides(side, offWall);
  add(0, -front);
  addBothSides(side, front);
  addBothSides(halfX / 2, front);
  addBothSides(halfX + ARM.own, offWall);
  return places;
}

/** The paths from a room's first door to its other doors and its fittings. Those that cannot be reached are left out. */
export function pathsBetween(doors: readonly Places[], fittings: readonly Patch[], solids: SolidPatches): Paths {
  const stops: Waypoint[] = [];
  const goals: PathGoal[] = [];
  for (const destination of [...doors, ...fittings.map((patch) => ({ patch, arm: ARM.shared }))]) {
    const stop = stops.length ? stopFor(stops, solids, destination) : firstFree(placesOf(destination), solids);
    if (stop && !stops.length) stops.push(stop);
    if (stop) goals.push({ destination, stop });
  }
  return { stops, goals };
}

/**
 * The paths once the solids from the index `firstAdded` on are there, which reach the added destinations too. Undefined when
 * something would be cut off. Paths that the new pieces cross are laid again, and the others stay.
 */
export function pathsAround(
  paths: Paths,
  solids: SolidPatches,
  firstAdded: number,
  added: readonly Destination[],
): Paths | undefined {
  if (paths.stops.length === 0) return paths;
  const stops: Waypoint[] = [];
  const lost: Waypoint[] = [];
  for (const stop of paths.stops) {
    const from = stop.from ?? stop;
    if (!lost.includes(from) && isFree(solids, from, stop, firstAdded)) stops.push(stop);
    else lost.push(stop);
  }
  if (stops.length === 0) {
    // The tree's root is covered, so it starts again from another place inside the first door.
    const root = firstFree(placesOf(paths.goals[0].destination), solids);
    if (!root) return undefined;
    stops.push(root);
  }
  const goals: PathGoal[] = [];
  const unreached = added.slice();
  for (const goal of paths.goals) {
    if (lost.includes(goal.stop)) unreached.push(goal.destination);
    else goals.push(goal);
  }
  for (const destination of unreached) {
    const stop = stopFor(stops, solids, destination);
    if (!stop) return undefined;
    goals.push({ destination, stop });
  }
  return { stops, goals };
}

/** A stop of the tree that serves a destination. The tree grows only where it has none yet. */
function stopFor(stops: Waypoint[], solids: SolidPatches, destination: Destination): Waypoint | undefined {
  if ("patch" in destination) {
    for (const stop of stops) if (distanceTo(destination.patch, stop.x, stop.y) <= destination.arm) return stop;
  }
  return reach(stops, solids, placesOf(destination));
}

function placesOf(destination: Destination): Places {
  return "patch" in destination ? standingPlaces(destination.patch) : destination;
}

/** Extends the tree to one of the points, straight or around the corners of solids. */
function reach(stops: Waypoint[], solids: SolidPatches, points: Places): Waypoint | undefined {
  // The search runs backward, so `from` leads to the goal until a chain is joined to the tree.
  const found: Waypoint[] = [];
  const join = (end: Waypoint): Waypoint | undefined => {
    for (let i = 0; i < stops.length; i++) {
      let last = stops[i];
      if (!isFree(solids, last, end)) continue;
      for (let next: Waypoint | undefined = end; next; next = next.from) {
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
  const corners: (Waypoint | undefined)[] = freeCorners(solids);
  let left = corners.length;
  for (let i = 0; i < found.length && i < MOST_CORNERS; i++) {
    const from = found[i];
    for (let k = corners.length - 1; k >= 0; k--) {
      const corner = corners[k];
      if (!corner) continue;
      const { x, y } = corner;
      const far = i > 0 && left > MOST_CORNERS && Math.abs(x - from.x) + Math.abs(y - from.y) > LOOK_AROUND;
      if (far || !isFree(solids, from, corner)) continue;
      corners[k] = undefined;
      left--;
      const joined = join({ x, y, from });
      if (joined) return joined;
    }
  }
}

function firstFree(points: Places, solids: SolidPatches): Waypoint | undefined {
  for (let i = 0; i < points.length; i += 2) {
    if (canStand(solids, points[i], points[i + 1])) return stopAt(points, i);
  }
}

function stopAt(points: Places, i: number): Waypoint {
  return { x: points[i], y: points[i + 1], from: undefined };
}

/** The places just off the corners of the solids where a person can stand. */
function freeCorners(solids: SolidPatches): Waypoint[] {
  const corners: Waypoint[] = [];
  for (let i = 0; i < solids.length; i += STRIDE) {
    const cos = solids[i + 2];
    const sin = solids[i + 3];
    const halfX = solids[i + 4];
    const halfY = solids[i + 5];
    // A wall has no thickness here, and only its left side is in the room.
    for (let k = 0; k < (halfY > 0 ? 4 : 2); k++) {
      const u = (k & 1 ? 1 : -1) * (halfX + STAND_OFF);
      const v = (k & 2 ? -1 : 1) * (halfY + STAND_OFF);
      const x = solids[i] + cos * u - sin * v;
      const y = solids[i + 1] + sin * u + cos * v;
      if (canStand(solids, x, y)) corners.push({ x, y, from: undefined });
    }
  }
  return corners;
}

function canStand(solids: SolidPatches, x: number, y: number): boolean {
  for (let i = solids.length - STRIDE; i >= 0; i -= STRIDE) {
    const dx = x - solids[i];
    const dy = y - solids[i + 1];
    const cos = solids[i + 2];
    const sin = solids[i + 3];
    const across = Math.abs(dy * cos - dx * sin) < solids[i + 5] + RADIUS;
    if (across && Math.abs(dx * cos + dy * sin) < solids[i + 4] + RADIUS) return false;
  }
  return true;
}

/** Whether a person can walk straight between two places, past the solids from the index `first` on. */
function isFree(solids: SolidPatches, a: Waypoint, b: Waypoint, first = 0): boolean {
  const x = (a.x + b.x) / 2;
  const y = (a.y + b.y) / 2;
  const dx = (b.x - a.x) / 2;
  const dy = (b.y - a.y) / 2;
  for (let i = solids.length - STRIDE; i >= first; i -= STRIDE) {
    const mx = x - solids[i];
    const my = y - solids[i + 1];
    const cos = solids[i + 2];
    const sin = solids[i + 3];
    const v = my * cos - mx * sin;
    const dv = dy * cos - dx * sin;
    const halfY = solids[i + 5] + RADIUS;
    if (Math.abs(v) >= halfY + Math.abs(dv)) continue;
    const u = mx * cos + my * sin;
    const du = dx * cos + dy * sin;
    const halfX = solids[i + 4] + RADIUS;
    if (Math.abs(u) >= halfX + Math.abs(du)) continue;
    if (Math.abs(u * dv - v * du) <= halfX * Math.abs(dv) + halfY * Math.abs(du)) return false;
  }
  return true;
}
