import { rounded } from "../geometry/rounded.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { Volume } from "../model/region.ts";

const DECIMALS = 5; // Corners that agree to so many are one.

/** A mesh of triangles that are given corner by corner. Corners that coincide become one, so a closed body is closed. */
export function weldedMesh(corners: readonly Vec3[]): Extract<Volume, { shape: "mesh" }> {
  const positions: number[] = [];
  const known = new Map<string, number>();
  const indices = corners.map((corner) => {
    const point = corner.map((value) => rounded(value, DECIMALS));
    const key = point.join();
    if (!known.has(key)) known.set(key, positions.push(...point) / 3 - 1);
    return known.get(key)!;
  });
  return { shape: "mesh", positions, indices };
}
