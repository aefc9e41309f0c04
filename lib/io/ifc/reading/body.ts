import type { Vec3 } from "../../../geometry/vec3.ts";

/** An axis-aligned box. */
export interface Extent {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** Triangles in the world, and the box around them. */
export interface Body extends Extent {
  /** Three for each triangle. */
  readonly corners: readonly Vec3[];
}

/** Three corners. */
export type Triangle = readonly [Vec3, Vec3, Vec3];

/** The body with these corners. */
export function bodyOf(corners: readonly Vec3[]): Body {
  return { corners, ...extentOf(corners) };
}

/** Triangles that share their vertices: three numbers for each vertex, and three indices for each triangle. */
export interface RawMesh {
  readonly positions: number[];
  readonly indices: number[];
}

/** The body with a mesh's triangles. */
export function bodyOfMesh({ positions: p, indices }: RawMesh): Body {
  const points = Array.from({ length: p.length / 3 }, (_, i): Vec3 => [p[3 * i], p[3 * i + 1], p[3 * i + 2]]);
  return bodyOf(indices.map((index) => points[index]));
}

/** The box around some points. */
export function extentOf(points: readonly Vec3[]): Extent {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: typeof min = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], point[axis]);
      max[axis] = Math.max(max[axis], point[axis]);
    }
  }
  return { min, max };
}

/** The box around some boxes. */
export function extentOfAll(boxes: readonly Extent[]): Extent {
  return extentOf(boxes.flatMap(({ min, max }) => [min, max]));
}

/** Whether each of two boxes reaches more than `depth` past the near side of the other. A negative depth is a gap. */
export function extentsOverlap(a: Extent, b: Extent, depth: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.max[axis] - b.min[axis] <= depth || b.max[axis] - a.min[axis] <= depth) return false;
  }
  return true;
}

/** A body's triangles. */
export function facesOf({ corners }: Body): Triangle[] {
  return Array.from({ length: corners.length / 3 }, (_, i) => [corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]]);
}
