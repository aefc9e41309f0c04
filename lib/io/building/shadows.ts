import { unionOf } from "../../geometry/booleans.ts";
import { facetsOf, type IndexedMesh, planPoints } from "../../geometry/faces.ts";
import { convexHull } from "../../geometry/hull.ts";
import {
  type Polygon,
  polygonOf,
  type Ring,
  ringEdges,
  type Segment,
  signedArea,
  spanAlong,
} from "../../geometry/polygon.ts";
import { withoutCollinear } from "../../geometry/rings.ts";
import { angle2, direction2, distance2, left2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import { cheapest, sumOf } from "../../model/lists.ts";

/** The thickest wall that ducts are led through, in metres. */
export const THICKEST_WALL = 0.7;

const STRAIGHT = 0.003; // m by which a corner may be off the line between its neighbours, and be none.
const SQUARE = 0.004; // Radians within which two walls count as parallel.
const QUARTER = Math.PI / 2;

/** What some meshes cover, seen from above. */
export function shadowOf(bodies: readonly IndexedMesh[]): Polygon[] {
  const rings = bodies.flatMap(facetsOf).map((facet) => facet.map(flatten));
  return unionOf(rings.filter((ring) => Math.abs(signedArea(ring)) > 1e-6).map((ring) => polygonOf(ring))).map(tidied);
}

/** The same for one body of a wall. Nearly all are straight, and their hull is far quicker to find. */
export function wallShadowOf(body: IndexedMesh): Polygon[] {
  const hull = convexHull(planPoints([body]));
  if (hull.length < 3) return [];
  return hull.length <= 6 && narrowestWay(hull).width <= THICKEST_WALL ? [polygonOf(hull)] : shadowOf([body]);
}

/** The direction of a convex ring's length, and its width across that. */
export function narrowestWay(ring: Ring): { along: Vec2; width: number } {
  const ways = ringEdges(ring).map((edge) => {
    const along = direction2(...edge);
    const { low, high } = spanAlong(ring, left2(along));
    return { along, width: high - low };
  });
  return cheapest(ways, ({ width }) => width)!;
}

/** A polygon without needless corners. */
export function tidied({ outer, holes }: Polygon): Polygon {
  const tidy = (ring: Ring): Ring => withoutCollinear(ring, STRAIGHT);
  return { outer: tidy(outer), holes: holes.map(tidy).filter((hole) => hole.length > 2) };
}

/** The direction, within 45° of x, to which the greatest length of some edges is parallel or square. */
export function mainAxisOf(edges: readonly Segment[]): number {
  const ways = edges.map(([from, to]) => {
    const angle = angle2(sub2(to, from));
    return { angle: angle - QUARTER * Math.round(angle / QUARTER), length: distance2(from, to) };
  });
  const bins = Map.groupBy(ways, ({ angle }) => Math.round(angle / (2 * SQUARE)));
  const most = cheapest(bins.values(), (bin) => -sumOf(bin, ({ length }) => length)) ?? [];
  return cheapest(most, ({ length }) => -length)?.angle ?? 0;
}

/** As `mainAxisOf`, but exactly 0 for edges that are square to the frame but for rounding. */
export function axisInFrame(edges: readonly Segment[]): number {
  const axis = mainAxisOf(edges);
  return Math.abs(axis) < SQUARE ? 0 : axis;
}

/** The value under which half the weight of some items lies. */
export function weightedMedian<T>(
  items: readonly T[],
  valueOf: (item: T) => number,
  weightOf: (item: T) => number,
): number {
  let rest = sumOf(items, weightOf) / 2;
  const rising = items.toSorted((a, b) => valueOf(a) - valueOf(b));
  return valueOf(rising.find((item) => (rest -= weightOf(item)) <= 0) ?? rising[0]);
}
