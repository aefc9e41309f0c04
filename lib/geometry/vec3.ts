import type { Vec2 } from "./vec2.ts";

/** A point or direction in space, z up. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** Straight up. */
export const UP: Vec3 = [0, 0, 1];

/** Straight down. */
export const DOWN: Vec3 = [0, 0, -1];

/** A plan point at a height. */
export const lift = (point: Vec2, z: number): Vec3 => [point[0], point[1], z];

/** A point seen from above. */
export const flatten = (point: Vec3): Vec2 => [point[0], point[1]];

/** a + b. */
export const add3 = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** a − b. */
export const sub3 = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** `a` times a number. */
export const scale3 = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];

/** The point `distance` times `direction` away from `from`. */
export const along3 = (from: Vec3, direction: Vec3, distance: number): Vec3 => [
  from[0] + direction[0] * distance,
  from[1] + direction[1] * distance,
  from[2] + direction[2] * distance,
];

/** The dot product. */
export const dot3 = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The cross product. */
export const cross3 = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** The length of a vector. */
export const length3 = (a: Vec3): number => Math.sqrt(dot3(a, a));

/** The distance between two points. */
export function distance3(a: Vec3, b: Vec3): number {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const dz = b[2] - a[2];
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}

/** `a` at length one. */
export function unit3(a: Vec3): Vec3 {
  const length = length3(a);
  return [a[0] / length, a[1] / length, a[2] / length];
}

/** The unit vector from one point toward another. */
export const direction3 = (from: Vec3, to: Vec3): Vec3 => unit3(sub3(to, from));

/** The point a share `t` of the way from `a` to `b`. */
export const lerp3 = (a: Vec3, b: Vec3, t: number): Vec3 => along3(a, sub3(b, a), t);
