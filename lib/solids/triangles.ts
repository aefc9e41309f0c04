import earcut from "earcut";
import { length3, type Vec3 } from "../geometry/vec3.ts";
import { type Skin, skinsOf } from "./skins.ts";
import type { Shape } from "./solid.ts";

/** A welded surface, anticlockwise from outside. */
export interface Triangles {
  readonly positions: readonly number[];
  readonly indices: readonly number[];
}

/** One flat end of a skin. */
export interface Cap {
  /** The points of the rings at that end, one tube after another. */
  readonly points: readonly Vec3[];
  readonly indices: readonly number[];
  /** Of unit length, pointing outward. */
  readonly normal: Vec3;
}

/** A shape as a closed surface in which faces share their corners. */
export function trianglesOf(shape: Shape): Triangles {
  if (shape.kind === "mesh") return shape;
  const [skin] = skinsOf(shape);
  const positions: number[] = [];
  const indices: number[] = [];
  const first: number[] = [];
  const last: number[] = [];
  for (const rings of skin.tubes) {
    const base = positions.length / 3;
    const count = rings[0].length;
    for (const ring of rings) for (const point of ring) positions.push(point[0], point[1], point[2]);
    for (let i = 0; i < count; i++) {
      first.push(base + i);
      last.push(base + (rings.length - 1) * count + i);
      for (let r = 0; r + 1 < rings.length; r++) {
        const a = base + r * count + i;
        const b = base + r * count + (i + 1) % count;
        indices.push(a, b, b + count, a, b + count, a + count);
      }
    }
  }
  for (const [end, corners] of [[0, first], [-1, last]] as const) {
    if (shape.kind === "loft" && corners.length > 4) {
      // A fan from the middle keeps the points along straight sides, which the sides of the loft end on.
      const ring = shape.rings.at(end)!;
      const middle = positions.length / 3;
      for (const axis of [0, 1, 2]) positions.push(ring.reduce((sum, point) => sum + point[axis], 0) / ring.length);
      corners.forEach((a, i) => {
        const b = corners[(i + 1) % corners.length];
        indices.push(middle, end ? a : b, end ? b : a);
      });
    } else for (const index of capOf(skin, end).indices) indices.push(corners[index]);
  }
  return { positions, indices };
}

/** The cap over the first rings of a skin (`end` 0) or over its last ones (−1). */
export function capOf({ tubes, convex }: Skin, end: 0 | -1): Cap {
  const outer = tubes[0].at(end)!;
  const area = areaVector(outer);
  const size = length3(area) * (end ? 1 : -1);
  const points = tubes.length === 1 ? outer : tubes.flatMap((rings) => rings.at(end)!);
  if (Math.abs(size) < 1e-12) return { points, indices: [], normal: [0, 0, 1] };
  const normal: Vec3 = [area[0] / size, area[1] / size, area[2] / size];
  if (convex) return { points, indices: fanOf(points.length, end), normal };
  const shares = normal.map(Math.abs);
  const flat = shares.indexOf(Math.max(...shares));
  const u = (flat + 1) % 3;
  const v = (flat + 2) % 3;
  const coordinates: number[] = [];
  const starts: number[] = [];
  for (const point of points) coordinates.push(point[u], point[v]);
  for (let i = 1, at = 0; i < tubes.length; i++) starts.push(at += tubes[i - 1][0].length);
  // Earcut gives anticlockwise triangles, whichever way its rings run.
  const indices = earcut(coordinates, starts);
  return { points, indices: normal[flat] > 0 ? indices : indices.reverse(), normal };
}

/** The triangles over a convex ring, turned over at the first end of a skin. */
function fanOf(count: number, end: 0 | -1): number[] {
  const indices: number[] = [];
  for (let i = 1; i + 1 < count; i++) indices.push(0, end ? i : i + 1, end ? i + 1 : i);
  return indices;
}

/** Twice the area of a flat ring, as a vector toward the side from which it looks anticlockwise. */
export function areaVector(ring: readonly Vec3[]): Vec3 {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const a = ring[j];
    const b = ring[i];
    x += (a[1] - b[1]) * (a[2] + b[2]);
    y += (a[2] - b[2]) * (a[0] + b[0]);
    z += (a[0] - b[0]) * (a[1] + b[1]);
  }
  return [x, y, z];
}
