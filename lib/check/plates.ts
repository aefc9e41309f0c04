import { clipHalf, convexOverlap, entersConvex } from "../geometry/convex.ts";
import { convexHull } from "../geometry/hull.ts";
import { boundsOf, centroidOf, contains, type Polygon, rectangle, type Ring, signedArea } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { Hull } from "./hulls.ts";

/** What lies between two parallel planes: `low` ≤ `normal` · p ≤ `high`. */
export interface Layer {
  readonly normal: Vec3;
  readonly low: number;
  readonly high: number;
}

/** A wall, a slab or a roof plane: the part of a layer that lies within an outline and outside its cuts. */
export interface Plate extends Layer {
  /** Outlines are drawn in plan. For a wall they are drawn in elevation, from `origin` in the direction `along`. */
  readonly elevation?: { readonly origin: Vec3; readonly along: Vec2 };
  /** A wall's convex plan. Its elevation alone would square off a mitred end. */
  readonly plan?: Ring;
  readonly outline: Polygon;
  /** Convex and anticlockwise. */
  readonly cuts: readonly Ring[];
}

const SLIVER = 1e-7; // m²

/** Whether a hull meets a plate anywhere but in its cuts. */
export function meetsPlate(hull: Hull, plate: Plate): boolean {
  const shadow = shadowOn(plate, hull.points);
  if (shadow.length < 3 || plate.cuts.some((cut) => holdsAll(cut, shadow))) return false;
  const whole = convexHull(shadow);
  if (whole.length < 3) return false;
  let pieces = [whole];
  for (const cut of plate.cuts) if (convexOverlap(cut, whole)) pieces = pieces.flatMap((piece) => outside(cut, piece));
  if (!pieces.some((piece) => signedArea(piece) > SLIVER && overlaps(piece, plate.outline))) return false;
  return !plate.plan || convexOverlap(plate.plan, planOf(hull));
}

function planOf({ points }: Hull): Ring {
  return convexHull(Array.from({ length: points.length / 3 }, (_, i): Vec2 => [points[3 * i], points[3 * i + 1]]));
}

/** Whether the box whose bounds start at `i` passes a plate wholly within one of its cuts. */
export function passesCut(bounds: ArrayLike<number>, i: number, { elevation, cuts }: Plate): boolean {
  if (cuts.length === 0) return false;
  // In elevation, the ends of a box are the corners that lie first and last along the wall.
  const x = elevation && elevation.along[0] < 0 ? 3 : 0, y = elevation && elevation.along[1] < 0 ? 3 : 0;
  const shadow = rectangle(
    drawn(elevation, bounds[i + x], bounds[i + 1 + y], bounds[i + 2]),
    drawn(elevation, bounds[i + 3 - x], bounds[i + 4 - y], bounds[i + 5]),
  );
  return cuts.some((cut) => holdsAll(cut, shadow));
}

/** Whether a convex, anticlockwise ring and a polygon share any area. */
export function overlaps(ring: Ring, polygon: Polygon): boolean {
  return contains(polygon, centroidOf(ring)) || outlineEnters(ring, polygon, 1e-6);
}

/** Whether an edge of a polygon gets more than `depth` into a convex, anticlockwise ring. */
export function outlineEnters(ring: Ring, { outer, holes }: Polygon, depth: number): boolean {
  const { min, max } = boundsOf(ring);
  for (let k = -1; k < holes.length; k++) {
    const edges = k < 0 ? outer : holes[k];
    for (let i = 0, j = edges.length - 1; i < edges.length; j = i++) {
      const a = edges[j], b = edges[i];
      if (Math.max(a[0], b[0]) < min[0] || Math.min(a[0], b[0]) > max[0]) continue;
      if (Math.max(a[1], b[1]) < min[1] || Math.min(a[1], b[1]) > max[1]) continue;
      if (entersConvex(ring, [a, b], depth)) return true;
    }
  }
  return false;
}

/** The corners of the part of a hull that lies within a plate's layer, as the plate draws them. */
function shadowOn({ normal, low, high, elevation }: Plate, points: readonly number[]): Vec2[] {
  const shadow: Vec2[] = [], size = points.length, half = size / 2, nx = normal[0], ny = normal[1], nz = normal[2];
  for (let i = 0; i < size; i += 3) {
    const x = points[i], y = points[i + 1], z = points[i + 2], from = nx * x + ny * y + nz * z;
    if (from >= low && from <= high) shadow.push(drawn(elevation, x, y, z));
    // The edge along its ring, and from the first ring the edge to the second.
    for (let edge = i < half ? 0 : 1; edge < 2; edge++) {
      const j = edge === 0 ? i + half : i + 3 === half || i + 3 === size ? i + 3 - half : i + 3;
      const dx = points[j] - x, dy = points[j + 1] - y, dz = points[j + 2] - z;
      const to = nx * points[j] + ny * points[j + 1] + nz * points[j + 2];
      for (let face = 0; face < 2; face++) {
        if (face ? from > high === to > high : from < low === to < low) continue;
        const t = ((face ? high : low) - from) / (to - from);
        shadow.push(drawn(elevation, x + dx * t, y + dy * t, z + dz * t));
      }
    }
  }
  return shadow;
}

function drawn(elevation: Plate["elevation"], x: number, y: number, z: number): Vec2 {
  if (!elevation) return [x, y];
  const { origin, along } = elevation;
  return [(x - origin[0]) * along[0] + (y - origin[1]) * along[1], z - origin[2]];
}

function holdsAll(ring: Ring, points: readonly Vec2[]): boolean {
  for (const point of points) {
    for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
      const a = ring[j], b = ring[i];
      if ((b[0] - a[0]) * (point[1] - a[1]) < (b[1] - a[1]) * (point[0] - a[0])) return false;
    }
  }
  return true;
}

/** The convex pieces of `ring` that lie outside `cut`. */
function outside(cut: Ring, ring: Ring): Ring[] {
  const pieces: Ring[] = [];
  for (let i = 0, j = cut.length - 1; i < cut.length && ring.length; j = i++) {
    const x = cut[i][1] - cut[j][1], y = cut[j][0] - cut[i][0], offset = x * cut[j][0] + y * cut[j][1];
    const beyond = clipHalf(ring, [-x, -y], -offset);
    if (beyond.length) pieces.push(beyond);
    ring = clipHalf(ring, [x, y], offset);
  }
  return pieces;
}
