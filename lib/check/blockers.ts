import { type Ring, ringContains, signedArea } from "../geometry/polygon.ts";
import { squaredDistanceToSegment, type Vec2 } from "../geometry/vec2.ts";

/** Half the width of the path that a person needs, in metres: 0.6 m, less a tolerance. */
export const BODY_RADIUS = 0.295;

const NARROWEST = 2 * BODY_RADIUS; // m
const ASKEW = 1e-12; // m

/** Something convex in a person's way. */
export interface Impediment {
  /** Anticlockwise. An edge of a room is a ring of two points. */
  readonly ring: Ring;
  /** Its least x and y, its greatest, and a point within it. */
  readonly box: readonly [x0: number, y0: number, x1: number, y1: number, x: number, y: number];
  /** Whether it fills its box, as most do. The box then settles every question. */
  readonly square: boolean;
}

/** The blocker with an outline of either winding. */
export function blockerOf(ring: Ring): Impediment {
  const count = ring.length;
  let x0 = Infinity;
  let y0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  let sumX = 0;
  let sumY = 0;
  let square = true;
  for (let i = 0, lastX = ring.at(-1)?.[0] ?? NaN, lastY = ring.at(-1)?.[1] ?? NaN; i < count; i++) {
    const x = ring[i][0];
    const y = ring[i][1];
    if (x < x0) x0 = x;
    if (x > x1) x1 = x;
    if (y < y0) y0 = y;
    if (y > y1) y1 = y;
    square &&= Math.abs(x - lastX) < ASKEW || Math.abs(y - lastY) < ASKEW;
    sumX += lastX = x;
    sumY += lastY = y;
  }
  const turned = count > 2 && signedArea(ring) < 0 ? ring.toReversed() : ring;
  return { ring: turned, box: [x0, y0, x1, y1, sumX / count, sumY / count], square };
}

/** Whether a point lies inside a blocker, or nearer to it than `reach`. */
export function isWithin({ ring, box, square }: Impediment, point: Vec2, reach: number): boolean {
  const x = point[0];
  const y = point[1];
  const dx = x < box[0] ? box[0] - x : x > box[2] ? x - box[2] : 0;
  const dy = y < box[1] ? box[1] - y : y > box[3] ? y - box[3] : 0;
  return dx * dx + dy * dy < reach * reach && (square || ringWithin(ring, point, reach));
}

/** Whether the boxes of two blockers come within `gap` of each other along both axes. */
export function areNear({ box: a }: Impediment, { box: b }: Impediment, gap: number): boolean {
  return a[0] - b[2] < gap && b[0] - a[2] < gap && a[1] - b[3] < gap && b[1] - a[3] < gap;
}

/** The middle of a gap between two blockers that is too narrow to pass, or a point that they share. */
export function pinchOf(a: Impediment, b: Impediment): Vec2 | undefined {
  if (!areNear(a, b, NARROWEST)) return undefined;
  if (!a.square || !b.square) {
    return cornerPinch(a.ring, b.ring) ?? cornerPinch(b.ring, a.ring) ?? crossingOf(a.ring, b.ring);
  }
  const x0 = Math.max(a.box[0], b.box[0]);
  const y0 = Math.max(a.box[1], b.box[1]);
  const x1 = Math.min(a.box[2], b.box[2]);
  const y1 = Math.min(a.box[3], b.box[3]);
  const dx = Math.max(0, x0 - x1);
  const dy = Math.max(0, y0 - y1);
  return dx * dx + dy * dy < NARROWEST * NARROWEST ? [(x0 + x1) / 2, (y0 + y1) / 2] : undefined;
}

function ringWithin(ring: Ring, point: Vec2, reach: number): boolean {
  for (let i = ring.length === 2 ? 1 : 0, j = i ? 0 : ring.length - 1; i < ring.length; j = i++) {
    if (squaredDistanceToSegment(point, ring[j], ring[i]) < reach * reach) return true;
  }
  return ring.length > 2 && ringContains(ring, point);
}

/** The middle of a gap, too narrow to pass, between a corner of one ring and an edge of another. */
function cornerPinch(corners: Ring, edges: Ring): Vec2 | undefined {
  for (let i = edges.length === 2 ? 1 : 0, j = i ? 0 : edges.length - 1; i < edges.length; j = i++) {
    const a = edges[j];
    const dx = edges[i][0] - a[0];
    const dy = edges[i][1] - a[1];
    const scale = 1 / (dx * dx + dy * dy || 1);
    for (const corner of corners) {
      const px = corner[0] - a[0];
      const py = corner[1] - a[1];
      const t = Math.max(0, Math.min(1, (px * dx + py * dy) * scale));
      const x = px - t * dx;
      const y = py - t * dy;
      if (x * x + y * y < NARROWEST * NARROWEST) return [corner[0] - x / 2, corner[1] - y / 2];
    }
  }
}

/** A point at which the edges of two rings cross. */
function crossingOf(one: Ring, other: Ring): Vec2 | undefined {
  for (let i = 0, j = one.length - 1; i < one.length; j = i++) {
    const a = one[j];
    const ux = one[i][0] - a[0];
    const uy = one[i][1] - a[1];
    for (let k = 0, m = other.length - 1; k < other.length; m = k++) {
      const c = other[m];
      const vx = other[k][0] - c[0];
      const vy = other[k][1] - c[1];
      const wx = c[0] - a[0];
      const wy = c[1] - a[1];
      const turn = ux * vy - uy * vx;
      const s = (wx * vy - wy * vx) / turn;
      const t = (wx * uy - wy * ux) / turn;
      if (s >= 0 && s <= 1 && t >= 0 && t <= 1) return [a[0] + ux * s, a[1] + uy * s];
    }
  }
}
