import { place } from "../../lib/geometry/frame.ts";
import { cross3, dot3, type Vec3 } from "../../lib/geometry/vec3.ts";
import { meshesOf } from "../../lib/solids/meshes.ts";
import type { Solid } from "../../lib/solids/solid.ts";

interface Surface {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}

export function pointAt(numbers: ArrayLike<number>, index: number): Vec3 {
  return [numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]];
}

/** By the divergence theorem, from a point off every face, so that a missing or reversed face shows. */
export function volumeOf({ positions, indices }: Surface): number {
  let volume = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k): Vec3 => {
      const [x, y, z] = pointAt(positions, indices[i + k]);
      return [x + 1.3, y + 1.7, z + 2.3];
    });
    volume += dot3(a, cross3(b, c)) / 6;
  }
  return volume;
}

export function meshVolume(solid: Solid): number {
  return meshesOf(solid).reduce((sum, mesh) => sum + volumeOf(mesh), 0);
}

/** Every vertex of a solid's meshes, in the building's frame. */
export function worldPoints(solid: Solid): Vec3[] {
  return meshesOf(solid).flatMap(({ positions }) =>
    Array.from({ length: positions.length / 3 }, (_, i) => place(solid.frame, pointAt(positions, i)))
  );
}
