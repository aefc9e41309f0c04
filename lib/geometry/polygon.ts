import { cross2, distance2, squaredDistanceToSegment, type Vec2 } from "./vec2.ts";

/** A closed outline. The first point is not repeated at the end. */
export type Ring = readonly Vec2[];

/** An anticlockwise outline with clockwise holes, so that the inside is always to the left of an edge. */
export interface Polygon {
  /** Anticlockwise. */
  readonly outer: Ring;
  /** Each runs clockwise. */
  readonly holes: readonly Ring[];
}

/** A straight line between two plan points. */
export type Segment = readonly [from: Vec2, to: Vec2];

/** An axis-aligned rectangle. */
export interface Bounds2 {
  readonly min: Vec2;
  readonly max: Vec2;
}

/** The plane without limits. */
export const EVERYWHERE: Bounds2 = { min: [-Infinity, -Infinity], max: [Infinity, Infinity] };

/** The area of a ring: positive when it runs anticlockwise. */
export function signedArea(ring: Ring): number {
  let twice = 0;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) twice += cross2(ring[j], ring[i]);
  return twice / 2;
}

/** The polygon with these rings, whichever way each of them runs. */
export function polygonOf(outer: Ring, holes: readonly Ring[] = []): Polygon {
  return {
    outer: signedArea(outer) < 0 ? outer.toReversed() : outer,
    holes: holes.map((hole) => signedArea(hole) > 0 ? hole.toReversed() : hole),
  };
}

/** The area of a polygon, less its holes. */
export function areaOf(polygon: Polygon): number {
  let area = signedArea(polygon.outer);
  for (let i = 0; i < polygon.holes.length; i++) area += signedArea(polygon.holes[i]);
  return area;
}

/** The polygon with the most area. */
export function largestOf(polygons: readonly Polygon[]): Polygon | undefined {
  return polygons.length ? polygons.reduce((a, b) => areaOf(b) > areaOf(a) ? b : a) : undefined;
}

/** The edges of a ring, in order. */
export function ringEdges(ring: Ring): Segment[] {
  return withEdges([], ring);
}

/** The edges of a polygon's outline and holes. */
export function edgesOf(polygon: Polygon): Segment[] {
  const edges = withEdges([], polygon.outer);
  for (let i = 0; i < polygon.holes.length; i++) withEdges(edges, polygon.holes[i]);
  return edges;
}

function withEdges(edges: Segment[], ring: Ring): Segment[] {
  for (let i = 0; i < ring.length; i++) edges.push([ring[i], ring[i + 1 < ring.length ? i + 1 : 0]]);
  return edges;
}

/** The summed length of some segments. */
export function lengthOf(segments: readonly Segment[]): number {
  let length = 0;
  for (let i = 0; i < segments.length; i++) length += distance2(segments[i][0], segments[i][1]);
  return length;
}

/** The length of a polygon's outline and holes. */
export function perimeterOf(polygon: Polygon): number {
  return lengthOf(edgesOf(polygon));
}

/** The centre of area of a ring. It can lie outside a concave one. */
export function centroidOf(ring: Ring): Vec2 {
  let x = 0;
  let y = 0;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const weight = cross2(ring[j], ring[i]);
    x += (ring[j][0] + ring[i][0]) * weight;
    y += (ring[j][1] + ring[i][1]) * weight;
  }
  const total = 6 * signedArea(ring);
  return [x / total, y / total];
}

/** The smallest axis-aligned rectangle around some points. */
export function boundsOf(points: readonly Vec2[]): Bounds2 {
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    minX = Math.min(minX, point[0]);
    minY = Math.min(minY, point[1]);
    maxX = Math.max(maxX, point[0]);
    maxY = Math.max(maxY, point[1]);
  }
  return { min: [minX, minY], max: [maxX, maxY] };
}

/** How far some points reach along a unit direction, measured from `origin`. */
export function spanAlong(points: readonly Vec2[], direction: Vec2, origin?: Vec2): { low: number; high: number } {
  const x = origin ? origin[0] : 0;
  const y = origin ? origin[1] : 0;
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < points.length; i++) {
    const reach = (points[i][0] - x) * direction[0] + (points[i][1] - y) * direction[1];
    low = Math.min(low, reach);
    high = Math.max(high, reach);
  }
  return { low, high };
}

/** Whether two rectangles come within `gap` of each other along both axes. */
export function boundsMeet(a: Bounds2, b: Bounds2, gap: number): boolean {
  return a.min[0] <= b.max[0] + gap && b.min[0] <= a.max[0] + gap && a.min[1] <= b.max[1] + gap &&
    b.min[1] <= a.max[1] + gap;
}

/** The anticlockwise rectangle between two opposite corners. */
export function rectangle(min: Vec2, max: Vec2): Ring {
  return [min, [max[0], min[1]], max, [min[0], max[1]]];
}

/** The anticlockwise rectangle about `centre` that is `length` long in the unit direction `axis`. */
export function turnedRectangle(centre: Vec2, axis: Vec2, length: number, width: number): Ring {
  const aheadX = axis[0] * (length / 2);
  const aheadY = axis[1] * (length / 2);
  const leftX = -axis[1] * (width / 2);
  const leftY = axis[0] * (width / 2);
  const x0 = centre[0] - aheadX;
  const y0 = centre[1] - aheadY;
  const x1 = centre[0] + aheadX;
  const y1 = centre[1] + aheadY;
  return [[x0 - leftX, y0 - leftY], [x1 - leftX, y1 - leftY], [x1 + leftX, y1 + leftY], [x0 + leftX, y0 + leftY]];
}

/** Whether the edge from `a` to `b` crosses the ray that runs east from (x, y). */
export function crossesRay(a: Vec2, b: Vec2, x: number, y: number): boolean {
  return a[1] > y !== b[1] > y && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
}

/** Whether a point lies inside a ring. Points on the outline may fall either way. */
export function ringContains(ring: Ring, point: Vec2): boolean {
  const x = point[0];
  const y = point[1];
  let inside = false;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    if (crossesRay(ring[i], ring[j], x, y)) inside = !inside;
  }
  return inside;
}

/** Whether a point lies inside a polygon and outside its holes. */
export function contains(polygon: Polygon, point: Vec2): boolean {
  if (!ringContains(polygon.outer, point)) return false;
  for (let i = 0; i < polygon.holes.length; i++) if (ringContains(polygon.holes[i], point)) return false;
  return true;
}

/** The distance from a point to the nearest edge of a ring. */
export function distanceToRing(ring: Ring, point: Vec2): number {
  let least = Infinity;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    least = Math.min(least, squaredDistanceToSegment(point, ring[j], ring[i]));
  }
  return Math.sqrt(least);
}

/** How far inside a polygon a point lies: negative when it is outside. */
export function depthInside(polygon: Polygon, point: Vec2): number {
  let least = distanceToRing(polygon.outer, point);
  for (let i = 0; i < polygon.holes.length; i++) least = Math.min(least, distanceToRing(polygon.holes[i], point));
  return contains(polygon, point) ? least : -least;
}
