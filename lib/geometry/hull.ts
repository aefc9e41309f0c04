import type { Ring } from "./polygon.ts";
import { cross2, sub2, type Vec2 } from "./vec2.ts";

/** The smallest convex ring around some points, anticlockwise and without collinear points. */
export function convexHull(points: readonly Vec2[]): Ring {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...lowerChain(sorted), ...lowerChain(sorted.toReversed())];
}

function lowerChain(sorted: readonly Vec2[]): Vec2[] {
  const chain: Vec2[] = [];
  for (const point of sorted) {
    while (chain.length > 1 && cross2(sub2(chain.at(-1)!, chain.at(-2)!), sub2(point, chain.at(-1)!)) <= 1e-12) {
      chain.pop();
    }
    chain.push(point);
  }
  return chain.slice(0, -1);
}
