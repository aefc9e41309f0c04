import { intersectionOf } from "./booleans.ts";
import { clipHalf, entersConvex, isConvex } from "./convex.ts";
import { boundsMeet, boundsOf, centroidOf, contains, edgesOf, type Polygon } from "./polygon.ts";
import { squareIntersection } from "./square_booleans.ts";
import { cross2, direction2, dot2, left2, lerp2, sub2 } from "./vec2.ts";

/**
 * Makes a function that gives the parts of a polygon inside `limit`. It is meant for many small polygons, most of which
 * lie wholly inside or cross one straight edge, and so need no call to Clipper.
 */
export function trimmerTo(limit: Polygon): (polygon: Polygon) => Polygon[] {
  const edges = edgesOf(limit);
  const starts = new Map(edges);
  const edgeBounds = edges.map(boundsOf);
  const reflex = edges.filter(([a, b]) => cross2(sub2(b, a), sub2(starts.get(b)!, b)) < 0).map(([, b]) => b);
  return (polygon) => {
    const bounds = boundsOf(polygon.outer);
    const near = edges.filter((_, i) => boundsMeet(edgeBounds[i], bounds, -1e-12));
    if (near.length === 0) return contains(limit, lerp2(bounds.min, bounds.max, 0.5)) ? [polygon] : [];
    const convex = polygon.holes.length === 0 && isConvex(polygon.outer);
    if (convex && !reflex.some((corner) => entersConvex(polygon.outer, [corner, corner], -1e-6))) {
      let outer = polygon.outer;
      for (const edge of near) {
        if (!entersConvex(polygon.outer, edge)) continue;
        const outward = left2(direction2(edge[1], edge[0]));
        outer = clipHalf(outer, outward, dot2(outward, edge[0]));
      }
      if (outer.length && contains(limit, centroidOf(outer))) return [{ outer, holes: [] }];
    }
    const square = squareIntersection(polygon, limit);
    return square ? [square] : intersectionOf([polygon], [limit]);
  };
}
