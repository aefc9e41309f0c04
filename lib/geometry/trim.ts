import { intersectionOf } from "./booleans.ts";
import { clipHalf, entersConvex, turnsLeft } from "./convex.ts";
import { boundsOf, centroidOf, contains, edgesOf, type Polygon } from "./polygon.ts";
import { squareIntersection } from "./square_booleans.ts";
import { cross2, direction2, dot2, left2, lerp2, sub2 } from "./vec2.ts";

/** Trims polygons that stick out of `limit` by a little. Most need no boolean. */
export function trimmerTo(limit: Polygon): (polygon: Polygon) => Polygon[] {
  const edges = edgesOf(limit), starts = new Map(edges.map(([from, to]) => [from, to]));
  const reflex = edges.filter(([a, b]) => cross2(sub2(b, a), sub2(starts.get(b)!, b)) < 0).map(([, b]) => b);
  return (polygon) => {
    const { min, max } = boundsOf(polygon.outer);
    const near = edges.filter(([a, b]) =>
      Math.min(a[0], b[0]) < max[0] && Math.max(a[0], b[0]) > min[0] &&
      Math.min(a[1], b[1]) < max[1] && Math.max(a[1], b[1]) > min[1]
    );
    if (near.length === 0) return contains(limit, lerp2(min, max, 0.5)) ? [polygon] : [];
    const convex = polygon.holes.length === 0 && turnsLeft(polygon.outer);
    if (convex && !reflex.some((corner) => entersConvex(polygon.outer, [corner, corner], -1e-6))) {
      let outer = polygon.outer;
      for (const [a, b] of near.filter((edge) => entersConvex(polygon.outer, edge))) {
        const outward = left2(direction2(b, a));
        outer = clipHalf(outer, outward, dot2(outward, a));
      }
      if (outer.length && contains(limit, centroidOf(outer))) return [{ outer, holes: [] }];
    }
    const square = squareIntersection(polygon, limit);
    return square ? [square] : intersectionOf([polygon], [limit]);
  };
}
