import { type Frame, place } from "./frame.ts";
import { boundsOf, type Ring } from "./polygon.ts";
import { add3, cross3, lerp3, lift, sub3, type Vec3 } from "./vec3.ts";

/** An axis-aligned box. A `Box` is one that may be turned about z. */
export interface Bounds3 {
  readonly min: Vec3;
  readonly max: Vec3;
}

const TOUCHING = 1e-6; // m

/** The smallest box around some points, grown by a margin. */
export function boundsAround(points: readonly Vec3[], margin = 0): Bounds3 {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], point[axis] - margin);
      max[axis] = Math.max(max[axis], point[axis] + margin);
    }
  }
  return { min, max };
}

/** The smallest box around some boxes. */
export function boundsOfAll(boxes: readonly Bounds3[]): Bounds3 {
  return { min: boundsAround(boxes.map(({ min }) => min)).min, max: boundsAround(boxes.map(({ max }) => max)).max };
}

/** The box around an outline, between two heights. */
export function boundsOver(outline: Ring, bottom: number, top: number): Bounds3 {
  const { min, max } = boundsOf(outline);
  return { min: lift(min, bottom), max: lift(max, top) };
}

/** The box around a box that is given in a frame. */
export function placedBounds(frame: Frame, { min, max }: Bounds3): Bounds3 {
  const { x, z } = frame;
  const y = cross3(z, x);
  const middle = place(frame, lerp3(min, max, 0.5));
  const size = sub3(max, min);
  const reachAlong = (axis: number): number =>
    (Math.abs(x[axis]) * size[0] + Math.abs(y[axis]) * size[1] + Math.abs(z[axis]) * size[2]) / 2;
  const reach: Vec3 = [reachAlong(0), reachAlong(1), reachAlong(2)];
  return { min: sub3(middle, reach), max: add3(middle, reach) };
}

/** Whether two boxes reach into each other by more than `depth` along every axis. A negative depth allows a gap. */
export function boxesOverlap(a: Bounds3, b: Bounds3, depth = TOUCHING): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.max[axis] - b.min[axis] <= depth || b.max[axis] - a.min[axis] <= depth) return false;
  }
  return true;
}

/** The middle of what two boxes share. */
export function middleOfOverlap(a: Bounds3, b: Bounds3): Vec3 {
  const middle = (axis: number): number =>
    (Math.max(a.min[axis], b.min[axis]) + Math.min(a.max[axis], b.max[axis])) / 2;
  return [middle(0), middle(1), middle(2)];
}
