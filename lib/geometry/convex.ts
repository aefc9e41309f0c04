import earcut from "earcut";
import { type Polygon, type Ring, type Segment, signedArea } from "./polygon.ts";
import { along2, sub2, type Vec2 } from "./vec2.ts";

/**
 * The part of a ring where `normal · p ≤ offset`. Separate parts of a concave ring stay joined along the cut.
 *
 * @example
 * ```ts
 * import { clipHalf } from "@ductwright/ductwright";
 *
 * console.log(clipHalf([[0, 0], [4, 0], [4, 3], [0, 3]], [1, 0], 1)); // The strip where x ≤ 1.
 * ```
 */
export function clipHalf(ring: Ring, normal: Vec2, offset: number): Ring {
  const kept: Vec2[] = [];
  for (let i = 0; i < ring.length; i++) {
    const a = ring[i];
    const b = ring[(i + 1) % ring.length];
    const overA = normal[0] * a[0] + normal[1] * a[1] - offset;
    const overB = normal[0] * b[0] + normal[1] * b[1] - offset;
    if (overA <= 0) kept.push(a);
    if (overA * overB < 0) kept.push(along2(a, sub2(b, a), overA / (overA - overB)));
  }
  return kept.length < 3 ? [] : kept;
}

/** Whether two convex rings of either winding come nearer than `gap` along every edge normal. */
export function convexOverlap(a: Ring, b: Ring, gap = 0): boolean {
  return !separates(a, b, gap) && !separates(b, a, gap);
}

function separates(ring: Ring, other: Ring, gap: number): boolean {
  const sign = Math.sign(signedArea(ring));
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const from = ring[j];
    const dx = ring[i][0] - from[0];
    const dy = ring[i][1] - from[1];
    const length = Math.sqrt(dx * dx + dy * dy);
    let nearest = Infinity;
    for (const point of other) {
      nearest = Math.min(nearest, sign * (dy * (point[0] - from[0]) - dx * (point[1] - from[1])));
    }
    if (length > 0 && nearest >= (gap - 1e-9) * length) return true;
  }
  return false;
}

/**
 * Whether an anticlockwise ring is convex: it turns left or runs straight on at every point.
 *
 * @example
 * ```ts
 * import { isConvex } from "@ductwright/ductwright";
 *
 * console.log(isConvex([[0, 0], [4, 0], [1, 1], [0, 4]])); // false
 * ```
 */
export function isConvex(ring: Ring): boolean {
  for (let i = 0, j = ring.length - 1, k = j - 1; i < ring.length; k = j, j = i++) {
    const a = ring[k];
    const b = ring[j];
    const c = ring[i];
    if ((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) < -1e-9) return false;
  }
  return true;
}

/** Whether a segment gets more than `depth` into a convex, anticlockwise ring. */
export function entersConvex(ring: Ring, segment: Segment, depth = 1e-7): boolean {
  const from = segment[0];
  const to = segment[1];
  let enter = 0;
  let leave = 1;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const a = ring[j];
    const dx = ring[i][0] - a[0];
    const dy = ring[i][1] - a[1];
    const margin = depth * Math.sqrt(dx * dx + dy * dy);
    const start = dx * (from[1] - a[1]) - dy * (from[0] - a[0]) - margin;
    const end = dx * (to[1] - a[1]) - dy * (to[0] - a[0]) - margin;
    if (start < 0 && end < 0) return false;
    if (start < 0) enter = Math.max(enter, start / (start - end));
    else if (end < 0) leave = Math.min(leave, start / (start - end));
  }
  return enter < leave;
}

/** A polygon as convex rings: itself where it is convex, and else its triangles. */
export function convexPieces({ outer, holes }: Polygon): Ring[] {
  if (!holes.length && isConvex(outer)) return [outer];
  const points = [outer, ...holes].flat();
  let count = outer.length;
  const starts = holes.map((hole) => (count += hole.length) - hole.length);
  const corners = earcut(points.flat(), starts);
  return Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(3 * i, 3 * i + 3).map((k) => points[k]));
}
