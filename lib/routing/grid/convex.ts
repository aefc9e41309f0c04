import { type Bounds3, boundsAround, boxesOverlap } from "../../geometry/bounds3.ts";
import { add3, cross3, dot3, sub3, type Vec3 } from "../../geometry/vec3.ts";
import { axisOf, HEADINGS, signOf } from "./grid.ts";

/** A convex body, which may be as flat as a triangle. */
export interface Convex {
  readonly bounds: Bounds3;
  /** Its corners, the normals of its faces and the directions of its edges. An axis-aligned box needs none. */
  readonly hull?: { points: readonly Vec3[]; normals: readonly Vec3[]; edges: readonly Vec3[] };
  /** What `planesOf` gave, once a query has needed it. */
  planes?: number[];
}

const AXES = [HEADINGS[0], HEADINGS[2], HEADINGS[4]];
const SEAM = 1e-7; // m by which bodies are grown, so that no ray slips between two triangles.

/** A triangle. */
export function triangle(a: Vec3, b: Vec3, c: Vec3): Convex {
  const points = [a, b, c];
  const edges = [sub3(b, a), sub3(c, b), sub3(a, c)];
  return { bounds: boundsAround(points), hull: { points, normals: [cross3(edges[0], edges[1])], edges } };
}

/** The body between a flat convex ring and a copy of it that is moved by `sweep`. */
export function sweptRing(ring: readonly Vec3[], sweep: Vec3): Convex {
  const points = [...ring, ...ring.map((point) => add3(point, sweep))];
  const sides = ring.map((point, i) => sub3(ring[(i + 1) % ring.length], point));
  const normals = [cross3(sides[0], sides[1]), ...sides.map((side) => cross3(side, sweep))];
  return { bounds: boundsAround(points), hull: { points, normals, edges: [...sides, sweep] } };
}

/**
 * Every plane that can separate a body from an axis-aligned box, as (x, y, z, offset) with |x| + |y| + |z| = 1. With
 * that scale, the most by which a point lies over any of them is half the side of the largest cube around it that
 * misses the body.
 */
export function planesOf({ bounds: { min, max }, hull }: Convex): number[] {
  const planes = [1, 0, 0, max[0], -1, 0, 0, -min[0], 0, 1, 0, max[1], 0, -1, 0, -min[1]];
  planes.push(0, 0, 1, max[2], 0, 0, -1, -min[2]);
  if (!hull) return planes;
  for (const [a, b, c] of [...hull.normals, ...hull.edges.flatMap((edge) => AXES.map((axis) => cross3(edge, axis)))]) {
    const sum = Math.abs(a) + Math.abs(b) + Math.abs(c);
    const x = a / sum;
    const y = b / sum;
    const z = c / sum;
    let known = sum < 1e-14;
    for (let i = 0; i < planes.length && !known; i += 4) {
      known = Math.abs(planes[i] - x) + Math.abs(planes[i + 1] - y) + Math.abs(planes[i + 2] - z) < 1e-9;
    }
    if (known) continue;
    const heights = hull.points.map((point) => dot3([x, y, z], point));
    planes.push(x, y, z, Math.max(...heights), -x, -y, -z, -Math.min(...heights));
  }
  return planes;
}

/** Whether an axis-aligned box enters a body. */
export function boxEnters(body: Convex, box: Bounds3): boolean {
  if (!boxesOverlap(body.bounds, box)) return false;
  if (!body.hull) return true;
  const planes = body.planes ??= planesOf(body);
  const { min, max } = box;
  for (let i = 0; i < planes.length; i += 4) {
    let nearest = 0;
    for (let axis = 0; axis < 3; axis++) nearest += planes[i + axis] * (planes[i + axis] > 0 ? min : max)[axis];
    if (nearest > planes[i + 3] - 1e-6) return false;
  }
  return true;
}

/** How far a ray goes before it meets a body: 0 from inside it, and Infinity if it misses. */
export function rayToConvex(body: Convex, from: Vec3, heading: number): number {
  const planes = body.planes ??= planesOf(body);
  const axis = axisOf(heading);
  const sign = signOf(heading);
  let enters = 0;
  let leaves = Infinity;
  for (let i = 0; i < planes.length; i += 4) {
    const over = planes[i] * from[0] + planes[i + 1] * from[1] + planes[i + 2] * from[2] - planes[i + 3] - SEAM;
    const rate = sign * planes[i + axis];
    if (rate < -1e-12) enters = Math.max(enters, -over / rate);
    else if (rate > 1e-12) leaves = Math.min(leaves, -over / rate);
    else if (over > 0) return Infinity;
  }
  return enters <= leaves ? enters : Infinity;
}
