import FlatQueue from "flatqueue";
import { type Bounds3, boxesOverlap } from "../../geometry/bounds3.ts";
import { along3, distance3, type Vec3 } from "../../geometry/vec3.ts";
import { axisOf, byAxis, centreOf, headingOf, HEADINGS, signOf } from "../../routing/grid/grid.ts";
import type { GrownDuct, GrownSystem, Leg, LegPoint, Stub } from "./centreline.ts";
import type { FreeSpace } from "./free_space.ts";
import type { DuctRank } from "./levels.ts";

/** How much straight duct is left clear beside a corner, an end, a tee or a module, in metres. */
export const BREATHING = 0.3;

const PAST_ELBOW = 0.05; // m
const MOST_TRIES = 3;
const MOST_PLACES = 150; // That are tried for one end.

/** The box around a line on the grid, `half` to each side of it and a given way past each of its ends. */
export function barAround(from: Vec3, to: Vec3, half: number, before = 0, beyond = 0): Bounds3 {
  const heading = headingOf(from, to);
  const side = (axis: number): number => axis === axisOf(heading) ? 0 : half;
  const a = along3(from, HEADINGS[heading], -before);
  const b = along3(to, HEADINGS[heading], beyond);
  return {
    min: byAxis((axis) => Math.min(a[axis], b[axis]) - side(axis)),
    max: byAxis((axis) => Math.max(a[axis], b[axis]) + side(axis)),
  };
}

/** The least length from the corner of an elbow to whatever comes next. */
export function elbowRoom(freeSpace: FreeSpace, level: DuctRank): number {
  return level.half + freeSpace.throat + PAST_ELBOW;
}

/** The straight duct that a tee for a level takes to each side of its middle. */
export function teeRoom(level: DuctRank): number {
  return level.half + BREATHING / 2;
}

/** Searches for a duct from any start to any end, and lays it. */
export function routeDuct(
  freeSpace: FreeSpace,
  level: DuctRank,
  system: GrownSystem,
  { starts, ends }: { readonly starts: readonly Stub[]; readonly ends: readonly Stub[] },
  budget?: number,
): GrownDuct | undefined {
  if (!starts.length || !ends.length) return undefined;
  const { grid, clearance, throat } = freeSpace;
  const reach = freeSpace.reachOf(level);
  const { turnCost } = level;
  const leg = Math.ceil((2 * level.half + Math.max(2 * throat, clearance)) / grid.spacing - 1e-9);
  // The search does not see the duct that it is making. One that meets itself is tried again with longer legs.
  for (let tries = 1; tries <= MOST_TRIES; tries++) {
    const path = freeSpace.search({ starts, ends, reach, turnCost, leg: leg * tries, budget });
    if (!path) return undefined;
    const corners = path.corners.map((cell) => centreOf(grid, cell));
    const duct = ductAlong(freeSpace, { level, system, start: path.start, end: path.end }, corners);
    if (!meetsItself(duct, clearance)) return layDuct(freeSpace, duct);
  }
}

/** A duct through some corners, not yet laid. */
export function ductAlong(freeSpace: FreeSpace, plan: Omit<GrownDuct, "legs">, corners: readonly Vec3[]): GrownDuct {
  const duct: GrownDuct = { ...plan, legs: [] };
  const points = [plan.start.at, ...corners, plan.end.at];
  const bend = elbowRoom(freeSpace, plan.level);
  for (let index = 0; index <= corners.length; index++) {
    const from = points[index];
    const to = points[index + 1];
    const length = distance3(from, to);
    const first = index ? bend : plan.start.buried + BREATHING;
    const last = index < corners.length ? bend : plan.end.buried + BREATHING;
    const taken: Leg["taken"] = [[-Infinity, first], [length - last, Infinity]];
    duct.legs.push({ duct, index, from, to, heading: headingOf(from, to), length, taken, tees: [], modules: [] });
  }
  return duct;
}

/** Takes a duct and its terminals out of the free space. */
export function layDuct(freeSpace: FreeSpace, duct: GrownDuct): GrownDuct {
  for (const leg of duct.legs) freeSpace.claim(barOf(leg, duct.level.half), { id: "duct", leg });
  for (const body of [...duct.start.bodies, ...duct.end.bodies]) freeSpace.claim(body, { id: "terminal" });
  return duct;
}

/** The ends at the nearest few items that have one. */
export function nearestEnds<T>(
  items: readonly T[],
  away: (item: T) => number,
  endAt: (item: T) => Stub | undefined,
  count = 1,
): Stub[] {
  const ends: Stub[] = [];
  const queue = new FlatQueue<T>();
  for (const item of items) queue.push(item, away(item));
  for (let tried = 0; tried < MOST_PLACES && queue.length; tried++) {
    const end = endAt(queue.pop()!);
    if (end && ends.push(end) === count) break;
  }
  return ends;
}

/** The grid points of some ducts that have `half` of free duct to each side. */
export function freeSpots({ grid }: FreeSpace, ducts: readonly GrownDuct[], half: number): LegPoint[] {
  const spots: LegPoint[] = [];
  for (const leg of ducts.flatMap((duct) => duct.legs)) {
    const axis = axisOf(leg.heading);
    const sign = signOf(leg.heading);
    const direction = HEADINGS[leg.heading];
    const offset = sign * (leg.from[axis] - grid.origin[axis]) / grid.spacing;
    for (let along = (Math.ceil(offset) - offset) * grid.spacing; along < leg.length; along += grid.spacing) {
      if (isFree(leg, along, half)) spots.push({ leg, along, at: along3(leg.from, direction, along) });
    }
  }
  return spots;
}

/** Whether a leg has `half` of free duct to each side of a point. */
export function isFree({ taken }: Leg, along: number, half: number): boolean {
  return taken.every(([from, to]) => along + half <= from || along - half >= to);
}

function barOf({ duct, index, from, to }: Leg, half: number): Bounds3 {
  return barAround(from, to, half, index ? half : 0, index < duct.legs.length - 1 ? half : 0);
}

function meetsItself({ legs, level, start, end }: GrownDuct, clearance: number): boolean {
  const bars = legs.map((leg) => barOf(leg, level.half + clearance / 2));
  const meets = (bodies: readonly Bounds3[], others: readonly Bounds3[]): boolean =>
    bodies.some((body) => others.some((other) => boxesOverlap(body, other)));
  return bars.some((bar, i) => meets([bar], bars.slice(i + 2))) ||
    meets(start.bodies, [...bars.slice(1), ...end.bodies]) || meets(end.bodies, bars.slice(0, -1));
}
