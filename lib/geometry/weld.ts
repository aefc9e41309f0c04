import { indexByBounds } from "./bounds_index.ts";
import { boundsOf, type Polygon, type Ring } from "./polygon.ts";
import { nested, SAME_POINT } from "./rings.ts";
import { arcTangent } from "./trig.ts";
import { cross2, dot2, sub2, type Vec2 } from "./vec2.ts";

const MANY_POINTS = 150; // Up to here, trying every point on every edge beats an index.

/** The union of polygons that do not overlap, less the polygons `without`, which lie inside them. */
export function welded(polygons: readonly Polygon[], without: readonly Polygon[] = []): Polygon[] {
  const points: Vec2[] = [];
  const xy: number[] = [];
  const next: number[][] = [];
  const ends: number[] = [];
  const idOf = (point: Vec2): number => {
    const x = point[0];
    const y = point[1];
    for (let i = 0; i < xy.length; i += 2) {
      if (Math.abs(xy[i] - x) < SAME_POINT && Math.abs(xy[i + 1] - y) < SAME_POINT) return i >> 1;
    }
    next.push([]);
    xy.push(x, y);
    return points.push(point) - 1;
  };
  for (let p = 0; p < polygons.length + without.length; p++) {
    const taken = p >= polygons.length;
    const { outer, holes } = taken ? without[p - polygons.length] : polygons[p];
    for (let r = -1; r < holes.length; r++) {
      const ring = r < 0 ? outer : holes[r];
      if (ring.length < 2) continue;
      // A ring that is taken out runs backwards, from its second point.
      if (taken) idOf(ring[1]);
      for (let i = 1, first = idOf(ring[0]), a = first; i <= ring.length; i++) {
        const b = i < ring.length ? idOf(ring[i]) : first;
        if (a !== b) ends.push(taken ? b : a, taken ? a : b);
        a = b;
      }
    }
  }
  const all = [...points.keys()];
  const index = points.length > MANY_POINTS
    ? indexByBounds(all, (i) => ({ min: points[i], max: points[i] }))
    : undefined;
  const pointsNear = (first: number, last: number): number[] => {
    if (!index) return all;
    const { min, max } = boundsOf([points[first], points[last]]);
    return index(min[0] - SAME_POINT, min[1] - SAME_POINT, max[0] + SAME_POINT, max[1] + SAME_POINT);
  };
  // An edge that two polygons share is met once in each direction, and the two cancel.
  for (let i = 0; i < ends.length; i += 2) {
    let from = ends[i];
    for (const to of stopsAlong(xy, from, ends[i + 1], pointsNear(from, ends[i + 1]))) {
      const back = next[to].indexOf(from);
      if (back < 0) next[from].push(to);
      else if (back === next[to].length - 1) next[to].pop();
      else next[to].splice(back, 1);
      from = to;
    }
  }
  return nested(traced(points, next));
}

/** The points on the way from one to another, in order and ending with `last`. `xy` holds their coordinates in turn. */
function stopsAlong(xy: readonly number[], first: number, last: number, candidates: readonly number[]): number[] {
  const x = xy[2 * first];
  const y = xy[2 * first + 1];
  const runX = xy[2 * last] - x;
  const runY = xy[2 * last + 1] - y;
  const length = Math.sqrt(runX * runX + runY * runY);
  const dx = runX / length;
  const dy = runY / length;
  const stops = [last];
  for (const i of candidates) {
    const px = xy[2 * i] - x;
    const py = xy[2 * i + 1] - y;
    if (Math.abs(py * dx - px * dy) >= SAME_POINT || i === first || i === last) continue;
    const at = px * dx + py * dy;
    if (at <= 0 || at >= length) continue;
    let k = stops.length;
    for (; k > 0 && (xy[2 * stops[k - 1]] - x) * dx + (xy[2 * stops[k - 1] + 1] - y) * dy > at; k--) {
      stops[k] = stops[k - 1];
    }
    stops[k] = i;
  }
  return stops;
}

/**
 * Follows the edges that are left into rings. Where several leave one point it takes the sharpest left turn, which keeps
 * apart areas that only touch at a corner.
 */
function traced(points: readonly Vec2[], next: number[][]): Ring[] {
  const rings: Ring[] = [];
  for (let start = 0; start < points.length; start++) {
    while (next[start].length) {
      const ring = [points[start]];
      for (let at = next[start].pop()!; at !== start && next[at].length;) {
        if (next[at].length > 1) sortByTurn(next[at], points, ring.at(-1)!, points[at]);
        ring.push(points[at]);
        at = next[at].pop()!;
      }
      rings.push(ring);
    }
  }
  return rings;
}

function sortByTurn(ways: number[], points: readonly Vec2[], from: Vec2, here: Vec2): void {
  const heading = sub2(here, from);
  const turn = (to: number): number =>
    arcTangent(cross2(heading, sub2(points[to], here)), dot2(heading, sub2(points[to], here)));
  ways.sort((i, j) => turn(i) - turn(j));
}
