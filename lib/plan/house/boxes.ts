import { clamp } from "../../geometry/clamp.ts";
import { type HalfPlane, piecesWithin } from "../../geometry/cut.ts";
import { type Bounds2, boundsMeet, boundsOf, type Polygon, rectangle } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { INSIDE_WALL, OUTSIDE_WALL } from "../plan.ts";

/** x or y. */
export type Axis = 0 | 1;

/** A stretch of a rectangle's edge, which runs `along` an axis and lies `at` a place on the other one. */
export interface BoxSide {
  readonly along: Axis;
  readonly at: number;
  readonly from: number;
  readonly to: number;
  /** The way out of the rectangle: 1 or −1. */
  readonly out: number;
}

/** Half an inside wall, in metres. */
export const HALF_WALL = INSIDE_WALL / 2;

/** How much more of a cell an outside wall takes than an inside one, in metres. */
export const RIM = OUTSIDE_WALL.house - HALF_WALL;

/** Coordinates nearer than this are the same, in metres. */
export const SAME = 1e-5;

/** The other axis. */
export const across = (axis: Axis): Axis => axis ? 0 : 1;

/** The point at `u` on an axis and `v` on the other one. */
export const pointOn = (axis: Axis, u: number, v: number): Vec2 => [axis ? v : u, axis ? u : v];

/** The rectangle over a stretch of an axis and a stretch of the other one. Either may be given backwards. */
export function boxOn(axis: Axis, u0: number, u1: number, v0: number, v1: number): Bounds2 {
  const from = Math.min(u0, u1), to = Math.max(u0, u1), low = Math.min(v0, v1), high = Math.max(v0, v1);
  return { min: [axis ? low : from, axis ? from : low], max: [axis ? high : to, axis ? to : high] };
}

/** The size of a rectangle along an axis. */
export const sizeOn = ({ min, max }: Bounds2, axis: Axis): number => max[axis] - min[axis];

/** The middle of a rectangle along an axis. */
export const middleOn = ({ min, max }: Bounds2, axis: Axis): number => (min[axis] + max[axis]) / 2;

/** The side of a rectangle that faces one way along an axis. */
export const endOn = ({ min, max }: Bounds2, axis: Axis, way: number): number => way > 0 ? max[axis] : min[axis];

/** A rectangle as a polygon. */
export const boxPolygon = ({ min, max }: Bounds2): Polygon => ({ outer: rectangle(min, max), holes: [] });

/** A length rounded to the 5 cm that plans are drawn in. */
export const drawn = (length: number): number => Math.round(length * 20) / 20;

/** The separate parts of a polygon that lie in a rectangle, whose sides may be infinitely far away. */
export function partsIn(polygon: Polygon, { min, max }: Bounds2): Polygon[] {
  const planes: HalfPlane[] = [], own = boundsOf(polygon.outer);
  if (min[0] > own.min[0]) planes.push([[-1, 0], -min[0]]);
  if (max[0] < own.max[0]) planes.push([[1, 0], max[0]]);
  if (min[1] > own.min[1]) planes.push([[0, -1], -min[1]]);
  if (max[1] < own.max[1]) planes.push([[0, 1], max[1]]);
  return piecesWithin([polygon], planes);
}

/** Where a strip that starts at `start` on an axis, and runs one `way` between `low` and `high`, first meets an edge. */
export function reach(polygon: Polygon, axis: Axis, start: number, way: number, low: number, high: number): number {
  const other = across(axis);
  let least = Infinity;
  for (let r = -1; r < polygon.holes.length; r++) {
    const ring = r < 0 ? polygon.outer : polygon.holes[r];
    for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
      const a = ring[j], b = ring[i], rise = b[other] - a[other];
      if (Math.max(a[other], b[other]) <= low + SAME || Math.min(a[other], b[other]) >= high - SAME) continue;
      const t0 = rise ? clamp((low - a[other]) / rise, 0, 1) : 0;
      const t1 = rise ? clamp((high - a[other]) / rise, 0, 1) : 1;
      const first = way * (a[axis] + t0 * (b[axis] - a[axis]) - start);
      const last = way * (a[axis] + t1 * (b[axis] - a[axis]) - start);
      if (Math.max(first, last) > SAME) least = Math.min(least, Math.max(0, Math.min(first, last)));
    }
  }
  return start + way * least;
}

/** The rectangle that two have in common, which is inside out where they do not meet. */
export function common(a: Bounds2, b: Bounds2): Bounds2 {
  return {
    min: [Math.max(a.min[0], b.min[0]), Math.max(a.min[1], b.min[1])],
    max: [Math.min(a.max[0], b.max[0]), Math.min(a.max[1], b.max[1])],
  };
}

/** The part of a rectangle that lies one `way` from a place on an axis. */
export function beyond({ min, max }: Bounds2, axis: Axis, at: number, way: number): Bounds2 {
  return way > 0 ? { min: pointOn(axis, at, min[1 - axis]), max } : { min, max: pointOn(axis, at, max[1 - axis]) };
}

/** The area of a rectangle. */
export const boxArea = (box: Bounds2): number => sizeOn(box, 0) * sizeOn(box, 1);

/** Whether two rectangles have some area in common. */
export const overlaps = (a: Bounds2, b: Bounds2): boolean => boundsMeet(a, b, -SAME);

/** The part of a rectangle that lies over a stretch of an axis. */
export function sliceOf({ min, max }: Bounds2, axis: Axis, from: number, to: number): Bounds2 {
  return boxOn(axis, from, to, min[1 - axis], max[1 - axis]);
}

/** What is left of a rectangle around another: whole slices before and after it on `axis`, and then its two sides. */
export function boxesAround(box: Bounds2, taken: Bounds2, axis: Axis): Bounds2[] {
  if (!overlaps(box, taken)) return [box];
  const { min, max } = common(box, taken);
  const other = across(axis);
  const left: Bounds2[] = [];
  if (min[axis] > box.min[axis] + SAME) left.push(sliceOf(box, axis, box.min[axis], min[axis]));
  if (max[axis] < box.max[axis] - SAME) left.push(sliceOf(box, axis, max[axis], box.max[axis]));
  if (min[other] > box.min[other] + SAME) left.push(boxOn(axis, min[axis], max[axis], box.min[other], min[other]));
  if (max[other] < box.max[other] - SAME) left.push(boxOn(axis, min[axis], max[axis], max[other], box.max[other]));
  return left;
}

/** One side of a rectangle. */
export function sideOf(box: Bounds2, along: Axis, out: number): BoxSide {
  return { along, at: endOn(box, across(along), out), from: box.min[along], to: box.max[along], out };
}

/** The four sides of a rectangle. */
export function sidesOf(box: Bounds2): BoxSide[] {
  return [sideOf(box, 0, -1), sideOf(box, 1, 1), sideOf(box, 0, 1), sideOf(box, 1, -1)];
}

/** The stretch of a side of `own` that `other` lies against, if there is one. */
export function sharedSide(own: Bounds2, other: Bounds2): BoxSide | undefined {
  for (let along = 0 as Axis; along < 2; along++) {
    const high = own.max[1 - along];
    const low = own.min[1 - along];
    const out = Math.abs(high - other.min[1 - along]) < SAME ? 1 : Math.abs(low - other.max[1 - along]) < SAME ? -1 : 0;
    if (!out) continue;
    const from = Math.max(own.min[along], other.min[along]);
    const to = Math.min(own.max[along], other.max[along]);
    return to - from > SAME ? { along, at: out > 0 ? high : low, from, to, out } : undefined;
  }
}

/** How much of a side runs along the same side of a rectangle. */
export function lengthOn({ min, max }: Bounds2, { along, at, from, to, out }: BoxSide): number {
  if (Math.abs((out > 0 ? max : min)[1 - along] - at) > SAME) return 0;
  return Math.max(0, Math.min(to, max[along]) - Math.max(from, min[along]));
}

/** The rectangle that two fill together, if they do. */
export function joined(a: Bounds2, b: Bounds2): Bounds2 | undefined {
  const both = boundsOf([a.min, a.max, b.min, b.max]);
  return Math.abs(boxArea(both) - boxArea(a) - boxArea(b)) < SAME ? both : undefined;
}

/** How far it is from one rectangle to another, going along the axes. */
export function gapBetween(a: Bounds2, b: Bounds2): number {
  return Math.max(0, a.min[0] - b.max[0], b.min[0] - a.max[0]) + Math.max(0, a.min[1] - b.max[1], b.min[1] - a.max[1]);
}
