import { indexByBounds } from "./bounds_index.ts";
import { boundsOf, contains, crossesRay, depthInside, edgesOf, type Polygon } from "./polygon.ts";
import { distanceToSegment, type Vec2 } from "./vec2.ts";

/** Whether a point lies inside a polygon, and at least `margin` from its edges. */
export type Interior = (point: Vec2, margin?: number) => boolean;

const FEW_CORNERS = 64; // Up to here an index costs more than it saves.

/** The interior of a polygon that is asked about many points. The corridor of a large floor has thousands of edges. */
export function interiorOf(polygon: Polygon): Interior {
  if (polygon.outer.length + 4 * polygon.holes.length <= FEW_CORNERS) {
    return (point, margin = 0) => margin > 0 ? depthInside(polygon, point) >= margin : contains(polygon, point);
  }
  const edgesIn = indexByBounds(edgesOf(polygon), boundsOf);
  return (point, margin = 0) => {
    const [x, y] = point;
    const near = margin > 0 ? edgesIn(x - margin, y - margin, x + margin, y + margin) : [];
    return near.every(([a, b]) => distanceToSegment(point, a, b) >= margin) &&
      edgesIn(x, y, Infinity, y).filter(([a, b]) => crossesRay(b, a, x, y)).length % 2 === 1;
  };
}
