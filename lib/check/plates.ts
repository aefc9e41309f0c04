import { clipHalf, convexOverlap, entersConvex } from "../geometry/convex.ts";
import { convexHull } from "../geometry/hull.ts";
import { boundsOf, centroidOf, contains, type Polygon, rectangle, type Ring, signedArea } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import { type Hull, planOf } from "./hulls.ts";

/** What lies between two parallel planes: `low` ≤ `normal` · p ≤ `high`. */
export interface Layer {
  readonly normal: Vec3;
  readonly low: number;
  readonly high: number;
}

/** The layer of a wall, a slab or a roof plane, and how outlines are drawn on it. */
export interface Face extends Layer {
  /** Outlines are drawn in plan. For a wall they are drawn in elevation, from `origin` in the direction `along`. */
  readonly elevation?: { readonly origin: Vec3; readonly along: Vec2 };
}

/** A wall, a slab or a roof plane: the part of a layer that lies within an outline and outside its cuts. */
export interface Plate extends Face {
  /** A wall's convex plan. Its elevation alone would square off a mitred end. */
  readonly plan?: Ring;
  readonly outline: Polygon;
  /** Convex and anticlockwise. */
  readonly cuts: readonly Ring[];
}

const SLIVER = 1e-7; // m²

/** Whether a hull meets a plate anywhere but in its cuts. */
export function meetsPlate(hull: Hull, plate: Plate): boolean {
  const shadow = cornersOn(plate, hull);
  if (shadow.length < 3 || plate.cuts.some((cut) => holdsAll(cut, shadow))) return false;
  const whole = convexHull(shadow);
  if (whole.length < 3) return false;
  let pieces = [whole];
  for (const cut of plate.cuts) if (convexOverlap(cut, whole)) pieces = pieces.flatMap((piece) => outside(cut, piece));
  if (!pieces.some((piece) => signedArea(piece) > SLIVER && overlaps(piece, plate.outline))) return false;
  return !plate.plan || convexOverlap(plate.plan, planOf(hull));
}

/** Whether a convex, anticlockwise ring and a polygon share any area. */
export function overlaps(ring: Ring, polygon: Polygon): boolean {
  return contains(polygon, centroidOf(ring)) || outlineEnters(ring, polygon, 1e-6);
}

/** Whether an edge of a polygon gets more than `depth` into a convex, anticlockwise ring. */
export function outlineEnters(ring: Ring, polygon: Polygon, depth: number): boolean {
  const { min, max } = boundsOf(ring);
  return boxEntered([min[0], min[1], max[0], max[1]], polygon, depth, ring);
}

/** The same for a rectangle of least x, y and greatest x, y, or for a ring within that rectangle. */
export function boxEntered(box: readonly number[], { outer, holes }: Polygon, depth: number, ring?: Ring): boolean {
  const x0 = box[0] + depth;
  const y0 = box[1] + depth;
  const x1 = box[2] - depth;
  const y1 = box[3] - depth;
  for (let k = -1; k < holes.length; k++) {
    const edges = k < 0 ? outer : holes[k];
    for (let i = 0, j = edges.length - 1; i < edges.length; j = i++) {
      const a = edges[j];
      const b = edges[i];
      const ax = a[0];
      const ay = a[1];
      const bx = b[0];
      const by = b[1];
      if ((ax < x0 && bx < x0) || (ax > x1 && bx > x1) || (ay < y0 && by < y0) || (ay > y1 && by > y1)) continue;
      if (entersConvex(ring ??= rectangle([box[0], box[1]], [box[2], box[3]]), [a, b], depth)) return true;
    }
  }
  return false;
}

/** The corners of the part of a hull that lies within a plate's layer, as the plate draws them. */
export function cornersOn(face: Face, { points }: Hull): Vec2[] {
  const { normal, low, high } = face;
  const shadow: Vec2[] = [];
  const size = points.length;
  const half = size / 2;
  const nx = normal[0];
  const ny = normal[1];
  const nz = normal[2];
  for (let i = 0; i < size; i += 3) {
    const x = points[i];
    const y = points[i + 1];
    const z = points[i + 2];
    const from = nx * x + ny * y + nz * z;
    if (from >= low && from <= high) shadow.push(drawn(face, x, y, z));
    // The edge along its ring, and from the first ring the edge to the second.
    for (let edge = i < half ? 0 : 1; edge < 2; edge++) {
      const j = edge === 0 ? i + half : i + 3 === half || i + 3 === size ? i + 3 - half : i + 3;
      const dx = points[j] - x;
      const dy = points[j + 1] - y;
      const dz = points[j + 2] - z;
      const to = nx * points[j] + ny * points[j + 1] + nz * points[j + 2];
      for (let side = 0; side < 2; side++) {
        if (side ? from > high === to > high : from < low === to < low) continue;
        const t = ((side ? high : low) - from) / (to - from);
        shadow.push(drawn(face, x + dx * t, y + dy * t, z + dz * t));
      }
    }
  }
  return shadow;
}

/** A point as a plate draws it. */
export function drawn({ elevation }: Face, x: number, y: number, z: number): Vec2 {
  if (!elevation) return [x, y];
  const { origin, along } = elevation;
  return [(x - origin[0]) * along[0] + (y - origin[1]) * along[1], z - origin[2]];
}

function holdsAll(ring: Ring, points: readonly Vec2[]): boolean {
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const x = ring[j][0];
    const y = ring[j][1];
    const dx = ring[i][0] - x;
    const dy = ring[i][1] - y;
    for (let k = 0; k < points.length; k++) {
      if (dx * (points[k][1] - y) < dy * (points[k][0] - x)) return false;
    }
  }
  return true;
}

/** The convex pieces of `ring` that lie outside `cut`. */
function outside(cut: Ring, ring: Ring): Ring[] {
  const pieces: Ring[] = [];
  for (let i = 0, j = cut.length - 1; i < cut.length && ring.length; j = i++) {
    const x = cut[i][1] - cut[j][1];
    const y = cut[j][0] - cut[i][0];
    const offset = x * cut[j][0] + y * cut[j][1];
    const beyond = clipHalf(ring, [-x, -y], -offset);
    if (beyond.length) pieces.push(beyond);
    ring = clipHalf(ring, [x, y], offset);
  }
  return pieces;
}
