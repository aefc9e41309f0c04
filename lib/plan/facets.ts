import type { Polygon, Ring } from "../geometry/polygon.ts";
import { cross2, distance2, distanceToSegment, sub2, type Vec2 } from "../geometry/vec2.ts";
import { sumOf } from "../model/lists.ts";

const SHORTEST_CURVE = 8; // m. A shorter one is a rounded corner, and fronts no room by itself.
const LONGEST_JAGGED = 60; // m. A longer run of teeth would leave a whole side without a door or a window.
// m by which a straight wall may miss any point, a point of a smooth curve, and the tip of a tooth in such a run.
const MOST_MISS = { corner: 0.12, curve: 0.3, tooth: 0.6 } as const;
// A point lies on a smooth curve if it is off the line between its neighbours by less than this share of their distance.
const SMOOTH = 0.08;

/** Turns the long curves of an outline into straight walls of about `facet` metres, which can hold doors and windows. */
export function withCurvesFaceted<Place extends { readonly outline: Polygon }>(place: Place, facet: number): Place {
  const faceted = (ring: Ring): Ring => {
    const passed = new Set(curvesOf(ring, facet).flatMap((curve) => passedByFacets(curve, facet)));
    return ring.filter((point) => !passed.has(point));
  };
  return { ...place, outline: { outer: faceted(place.outline.outer), holes: place.outline.holes.map(faceted) } };
}

/** The long runs of edges that are shorter than a facet. */
function curvesOf(ring: Ring, facet: number): Vec2[][] {
  const first = Math.max(0, ring.findIndex((point, i) => distance2(ring.at(i - 1)!, point) >= facet));
  const runs = [{ points: [ring[first]], length: 0 }];
  for (let i = 1; i <= ring.length; i++) {
    const run = runs.at(-1)!;
    const point = ring[(first + i) % ring.length];
    const length = distance2(run.points.at(-1)!, point);
    if (length >= facet) runs.push({ points: [point], length: 0 });
    else {
      run.points.push(point);
      run.length += length;
    }
  }
  return runs.filter(({ length }) => length >= SHORTEST_CURVE).map(({ points }) => points);
}

function passedByFacets(curve: readonly Vec2[], facet: number): Vec2[] {
  const losesTeeth = sumOf(curve.slice(1).keys(), (i) => distance2(curve[i], curve[i + 1])) > LONGEST_JAGGED;
  const mayMiss = (i: number): number => {
    if (losesTeeth && cross2(sub2(curve[i], curve[i - 1]), sub2(curve[i + 1], curve[i])) > 0) return MOST_MISS.tooth;
    const smooth =
      distanceToSegment(curve[i], curve[i - 1], curve[i + 1]) < SMOOTH * distance2(curve[i - 1], curve[i + 1]);
    return smooth ? MOST_MISS.curve : MOST_MISS.corner;
  };
  const passed: Vec2[] = [];
  for (let from = 0, to = 1; to < curve.length - 1; to++) {
    const reachesOn = distance2(curve[from], curve[to]) < facet &&
      curve.slice(from + 1, to + 1)
        .every((point, i) => distanceToSegment(point, curve[from], curve[to + 1]) <= mayMiss(from + 1 + i));
    if (reachesOn) passed.push(curve[to]);
    else from = to;
  }
  return passed;
}
