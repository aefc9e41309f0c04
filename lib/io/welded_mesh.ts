import type { Vec3 } from "../geometry/vec3.ts";
import type { Volume } from "../model/region.ts";

const STEPS_PER_METRE = 1e5;

/** A mesh of triangles that are given corner by corner. Corners that coincide become one, so a closed body is closed. */
export function weldedMesh(corners: readonly Vec3[]): Extract<Volume, { shape: "mesh" }> {
  const positions: number[] = [], known = new Map<string, number>();
  const indices = corners.map((corner) => {
    const point = corner.map((value) => Math.round(value * STEPS_PER_METRE) / STEPS_PER_METRE + 0), key = point.join();
    if (!known.has(key)) known.set(key, positions.push(...point) / 3 - 1);
    return known.get(key)!;
  });
  return { shape: "mesh", positions, indices };
}
