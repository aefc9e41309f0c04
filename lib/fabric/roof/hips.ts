import { type HalfPlane, piecesWithin } from "../../geometry/cut.ts";
import type { Polygon, Ring } from "../../geometry/polygon.ts";
import { cross2, direction2, distance2, dot2, left2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { flatMap } from "../../model/lists.ts";
import { faceOf, heightOn, type Plane, type RoofShape, whereHigher } from "./faces.ts";

// A hipped roof is as high as it is far from its nearest eaves. The distance from one edge is measured with flat
// planes, so that the roof has flat faces. On a square or a convex outline, this gives the straight skeleton. Unlike a
// skeleton, it has no order of events that rounding could upset, and its faces meet on any outline.

/** The distance from one edge of the eaves: the highest of some planes, each of which rises 1 m in 1 m. */
type Distance = readonly Plane[];

/** A roof before it has a pitch. */
export interface Hips {
  /** How far the highest point is from the walls under the eaves, in plan. */
  readonly run: number;
  /** How many faces it has. A lean-to has one. */
  readonly slopes: number;
  /** The roof at a slope, as rise over run. */
  pitched(slope: number): RoofShape;
}

/** An outline of eaves, in which an edge may instead be a verge or lie against a wall. */
export interface Rim {
  readonly ring: Ring;
  /** Whether the roof slopes down to the edge that starts at each point. Without it, it slopes down to all. */
  readonly isEaves?: readonly boolean[];
}

const SAME_SLOPE = 1e-7;
const SAME_HEIGHT = 1e-6; // m

/** Covers an area with faces that slope down to the eaves of its rims, which lie `overhang` outside the walls. */
export function hipsOver(area: readonly Polygon[], rims: readonly Rim[], overhang: number): Hips {
  const planes: Plane[] = [];
  const corners = flatMap(area, ({ outer }) => outer);
  // Edges that lie in one line share a plane, and so a face.
  const shared = (plane: Plane): Plane =>
    planes.find((other) => isSame(plane, other)) ?? planes[planes.push(plane) - 1];
  const distances = flatMap(rims, (rim) => distancesFrom(rim, corners))
    .map((distance) => [...new Set(distance.map(shared))])
    .sort((a, b) => a.length - b.length);
  const faces = planes.map((plane) => ({ plane, parts: partsUnder(plane, distances, area) }));
  let run = 0;
  for (const { plane, parts } of faces) {
    for (const { outer } of parts) for (const corner of outer) run = Math.max(run, heightOn(plane, corner) - overhang);
  }
  return {
    run,
    slopes: faces.filter(({ parts }) => parts.length).length,
    pitched: (slope) => ({
      slope,
      rise: slope * run,
      faces: faces.map(({ plane, parts }) =>
        faceOf({ height: slope * (plane.height - overhang), slope: scale2(plane.slope, slope) }, slope * run, parts)
      ).filter(({ parts }) => parts.length),
      heightAt: (point) => slope * (Math.min(...distances.map((each) => distanceAt(each, point))) - overhang),
    }),
  };
}

function distancesFrom({ ring, isEaves }: Rim, corners: readonly Vec2[]): Distance[] {
  const directions = ring.map((from, i) => direction2(from, ring[(i + 1) % ring.length]));
  const slopesTo = (edge: number): boolean => isEaves?.[edge] ?? true;
  return flatMap(ring, (from, i) => {
    if (!slopesTo(i)) return [];
    const before = (i + ring.length - 1) % ring.length;
    const after = (i + 1) % ring.length;
    const along = directions[i];
    const own = planeFrom(from, left2(along));
    // Behind the edge and past its ends, the distance rises too.
    const bounds = [
      planeFrom(from, scale2(own.slope, -1)),
      planeFrom(from, scale2(along, -1)),
      planeFrom(ring[after], along),
    ];
    // At an inner corner, the next edge's plane takes over, along a valley.
    if (slopesTo(before) && cross2(directions[before], along) < 0) {
      bounds.push(planeFrom(from, left2(directions[before])));
    }
    if (slopesTo(after) && cross2(along, directions[after]) < 0) {
      bounds.push(planeFrom(ring[after], left2(directions[after])));
    }
    const matters = (plane: Plane): boolean =>
      corners.some((at) => heightOn(plane, at) > heightOn(own, at) + SAME_HEIGHT);
    return [[own, ...bounds.filter(matters)]];
  });
}

/** The parts of an area in which a plane is the roof: it gives one of the distances, and no other distance is less. */
function partsUnder(plane: Plane, distances: readonly Distance[], area: readonly Polygon[]): Polygon[] {
  const below = distances.map((distance) => whereBelow(distance, plane));
  const pieces = flatMap(distances, (own, i) => {
    if (!own.includes(plane) || !below[i]) return [];
    let left = piecesWithin(area, below[i]);
    for (let k = 0; k < distances.length && left.length; k++) {
      // Where two distances are given by the same plane, the earlier one keeps the piece.
      const taken = k >= i && distances[k].includes(plane) ? undefined : below[k];
      if (taken) left = flatMap(left, (piece) => outside(piece, taken));
    }
    return left;
  });
  return pieces.length > 1 ? welded(pieces) : pieces;
}

/** The convex region in which a distance is no more than a plane, if there is one. */
function whereBelow(distance: Distance, plane: Plane): HalfPlane[] | undefined {
  const sides: HalfPlane[] = [];
  for (const other of distance) {
    if (distance2(other.slope, plane.slope) > SAME_SLOPE) sides.push(whereHigher(plane, other));
    else if (other.height > plane.height) return undefined;
  }
  return sides;
}

/** What is left of a polygon outside a convex region. */
function outside(polygon: Polygon, sides: readonly HalfPlane[]): Polygon[] {
  if (!piecesWithin([polygon], sides).length) return [polygon];
  let rest = [polygon];
  return flatMap(sides, ([normal, offset]) => {
    const beyond = piecesWithin(rest, [[scale2(normal, -1), -offset]]);
    rest = piecesWithin(rest, [[normal, offset]]);
    return beyond;
  });
}

function distanceAt(distance: Distance, point: Vec2): number {
  return Math.max(...distance.map((plane) => heightOn(plane, point)));
}

function planeFrom(point: Vec2, uphill: Vec2): Plane {
  return { height: -dot2(uphill, point), slope: uphill };
}

function isSame(one: Plane, other: Plane): boolean {
  return distance2(one.slope, other.slope) <= SAME_SLOPE && Math.abs(one.height - other.height) < SAME_HEIGHT;
}
