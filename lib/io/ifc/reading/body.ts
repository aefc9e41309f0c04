import { type Bounds3, boundsAround } from "../../../geometry/bounds3.ts";
import type { IndexedMesh } from "../../../geometry/faces.ts";
import type { Vec3 } from "../../../geometry/vec3.ts";

/** Triangles in the world, and the box around them. */
export interface DrawnBody extends Bounds3 {
  /** Three for each triangle. */
  readonly corners: readonly Vec3[];
}

/** Three corners. */
export type Triangle = readonly [Vec3, Vec3, Vec3];

/** The body with these corners. */
export function bodyOf(corners: readonly Vec3[]): DrawnBody {
  return { corners, ...boundsAround(corners) };
}

/** The body with a mesh's triangles. */
export function bodyOfMesh({ positions: p, indices }: IndexedMesh): DrawnBody {
  const points = Array.from({ length: p.length / 3 }, (_, i): Vec3 => [p[3 * i], p[3 * i + 1], p[3 * i + 2]]);
  return bodyOf(indices.map((index) => points[index]));
}

/** A body's triangles. */
export function facesOf({ corners }: DrawnBody): Triangle[] {
  return Array.from({ length: corners.length / 3 }, (_, i) => [corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]]);
}
