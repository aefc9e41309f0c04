import type { Frame } from "../../geometry/frame.ts";
import { rounded } from "../../geometry/rounded.ts";
import { cross3, type Vec3 } from "../../geometry/vec3.ts";

/** A frame as glTF places a node. */
export interface Pose {
  readonly translation: [number, number, number];
  readonly rotation: [number, number, number, number];
}

/** Turns a list of points or directions, in place, from z up to glTF's y up. North becomes −z. */
export function turnYUp(vectors: Float32Array): Float32Array {
  for (let i = 0; i < vectors.length; i += 3) {
    const north = vectors[i + 1];
    vectors[i + 1] = vectors[i + 2];
    vectors[i + 2] = 0 - north;
  }
  return vectors;
}

/** Where a frame lies with y up, seen from a parent at the height `base`. Rounding keeps the JSON short. */
export function poseOf({ origin, x, z }: Frame, base = 0): Pose {
  const [i, j, k, w] = quaternionOf(x, cross3(z, x), z);
  return {
    translation: [rounded(origin[0], 5), rounded(origin[2] - base, 5), rounded(-origin[1], 5)],
    rotation: [rounded(i, 7), rounded(k, 7), rounded(-j, 7), rounded(w, 7)],
  };
}

/** A scale along each axis, from z up to y up. */
export function scaleOf([x, y, z]: Vec3): [number, number, number] {
  return [x, z, y];
}

/** Shepperd's method: the largest component is found first, so that nothing is divided by a small number. */
function quaternionOf(x: Vec3, y: Vec3, z: Vec3): number[] {
  const scaled = x[0] + y[1] + z[2] > 0
    ? [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]]
    : x[0] >= y[1] && x[0] >= z[2]
    ? [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]]
    : y[1] >= z[2]
    ? [x[1] + y[0], 1 + y[1] - x[0] - z[2], y[2] + z[1], z[0] - x[2]]
    : [z[0] + x[2], y[2] + z[1], 1 + z[2] - x[0] - y[1], x[1] - y[0]];
  const [i, j, k, w] = scaled;
  const size = Math.sqrt(i * i + j * j + k * k + w * w);
  return [i / size, j / size, k / size, w / size];
}
