import type { Ring } from "./polygon.ts";
import { sortedBy } from "./sorted.ts";
import type { Vec2 } from "./vec2.ts";

/** The smallest convex ring around some points, anticlockwise and without collinear points. */
export function convexHull(points: readonly Vec2[]): Ring {
  const sorted = sortedBy(points, (a, b) => a[0] - b[0] || a[1] - b[1]);
  const hull: Vec2[] = [];
  const count = sorted.length;
  // The lower chain from left to right, and then the upper one back. Each ends where the other starts.
  for (let chain = 0; chain < 2; chain++) {
    const start = hull.length;
    for (let i = 0; i < count; i++) {
      const point = sorted[chain ? count - 1 - i : i];
      while (hull.length > start + 1 && turn(hull[hull.length - 2], hull[hull.length - 1], point) <= 1e-12) hull.pop();
      hull.push(point);
    }
    hull.pop();
  }
  return hull;
}

function turn(a: Vec2, b: Vec2, c: Vec2): number {
  return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
}
