import { arcTangent, cosine, sine } from "./trig.ts";

/** A point or direction in plan. */
export type Vec2 = readonly [x: number, y: number];

/** a + b. */
export const add2 = (a: Vec2, b: Vec2): Vec2 => [a[0] + b[0], a[1] + b[1]];

/** a − b. */
export const sub2 = (a: Vec2, b: Vec2): Vec2 => [a[0] - b[0], a[1] - b[1]];

/** `a` times a number. */
export const scale2 = (a: Vec2, factor: number): Vec2 => [a[0] * factor, a[1] * factor];

/** The point `distance` times `direction` away from `from`. */
export const along2 = (from: Vec2, direction: Vec2, distance: number): Vec2 => [
  from[0] + direction[0] * distance,
  from[1] + direction[1] * distance,
];

/** The dot product. */
export const dot2 = (a: Vec2, b: Vec2): number => a[0] * b[0] + a[1] * b[1];

/** The cross product: positive when `b` points to the left of `a`. */
export const cross2 = (a: Vec2, b: Vec2): number => a[0] * b[1] - a[1] * b[0];

/** The length of a vector. */
export const length2 = (a: Vec2): number => Math.sqrt(a[0] * a[0] + a[1] * a[1]);

/** The distance between two points. */
export function distance2(a: Vec2, b: Vec2): number {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  return Math.sqrt(dx * dx + dy * dy);
}

/** The unit vector from one point toward another. */
export function direction2(from: Vec2, to: Vec2): Vec2 {
  const length = distance2(from, to);
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
}

/** `a` turned a quarter turn anticlockwise. */
export const left2 = (a: Vec2): Vec2 => [-a[1], a[0]];

/** The point a share `t` of the way from `a` to `b`. */
export const lerp2 = (a: Vec2, b: Vec2, t: number): Vec2 => [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t];

const QUARTER_COSINES = [1, 0, -1, 0];

/** The unit vector at an angle from +x. Quarter turns are exact, so that square plans stay square. */
export function heading2(angle: number): Vec2 {
  const quarters = angle / (Math.PI / 2);
  const square = quarters === (quarters | 0);
  const x = square ? QUARTER_COSINES[quarters & 3] : cosine(angle);
  const y = square ? QUARTER_COSINES[(quarters + 3) & 3] : sine(angle);
  return [Math.abs(x) < 1e-12 ? 0 : x, Math.abs(y) < 1e-12 ? 0 : y];
}

/** The angle of a vector from +x. */
export const angle2 = (a: Vec2): number => arcTangent(a[1], a[0]);

/** `a` turned anticlockwise about the origin. */
export function rotate2(a: Vec2, angle: number): Vec2 {
  const heading = heading2(angle);
  const cos = heading[0];
  const sin = heading[1];
  return [a[0] * cos - a[1] * sin, a[0] * sin + a[1] * cos];
}

/** The distance from a point to the segment between `a` and `b`. */
export function distanceToSegment(point: Vec2, a: Vec2, b: Vec2): number {
  return Math.sqrt(squaredDistanceToSegment(point, a, b));
}

/** The square of `distanceToSegment`, which is quicker and orders distances as well. */
export function squaredDistanceToSegment(point: Vec2, a: Vec2, b: Vec2): number {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const px = point[0] - a[0];
  const py = point[1] - a[1];
  const ahead = px * dx + py * dy;
  const whole = dx * dx + dy * dy;
  const t = ahead <= 0 ? 0 : ahead >= whole ? 1 : ahead / whole;
  const x = px - t * dx;
  const y = py - t * dy;
  return x * x + y * y;
}

/** The point of the segment between `a` and `b` that is nearest to another. */
export function nearestOnSegment(point: Vec2, a: Vec2, b: Vec2): Vec2 {
  const along = direction2(a, b);
  return along2(a, along, Math.max(0, Math.min(distance2(a, b), dot2(sub2(point, a), along))));
}

/** The four directions along and across a unit `axis`. */
export function headingsOf(axis: Vec2): Vec2[] {
  return [axis, left2(axis), scale2(axis, -1), scale2(left2(axis), -1)];
}
