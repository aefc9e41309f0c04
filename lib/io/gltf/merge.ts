import type { Frame } from "../../geometry/frame.ts";
import { cross3, type Vec3 } from "../../geometry/vec3.ts";
import type { Mesh } from "../../solids/solid.ts";

/** Meshes, each in a frame of its own, as one mesh for each material in the frame around those. */
export function mergeByMaterial(pieces: readonly { readonly mesh: Mesh; readonly frame: Frame }[]): Mesh[] {
  return Array.from(Map.groupBy(pieces, ({ mesh }) => mesh.material), ([material, group]) => {
    const count = group.reduce((sum, { mesh }) => sum + mesh.positions.length / 3, 0);
    const whole = {
      material,
      positions: new Float32Array(3 * count),
      normals: new Float32Array(3 * count),
      uvs: new Float32Array(2 * count),
      rust: group.some(({ mesh }) => mesh.rust) ? new Float32Array(count) : undefined,
      indices: new Uint32Array(group.reduce((sum, { mesh }) => sum + mesh.indices.length, 0)),
    };
    let vertex = 0;
    let index = 0;
    for (const { mesh, frame } of group) {
      copyPlaced(mesh.positions, frame, frame.origin, whole.positions.subarray(3 * vertex));
      copyPlaced(mesh.normals, frame, [0, 0, 0], whole.normals.subarray(3 * vertex));
      whole.uvs.set(mesh.uvs, 2 * vertex);
      if (mesh.rust) whole.rust!.set(mesh.rust, vertex);
      for (const corner of mesh.indices) whole.indices[index++] = vertex + corner;
      vertex += mesh.positions.length / 3;
    }
    return whole;
  });
}

function copyPlaced(vectors: Float32Array, { x, z }: Frame, shift: Vec3, target: Float32Array): void {
  const y = cross3(z, x);
  for (let i = 0; i < vectors.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      target[i + axis] = shift[axis] + x[axis] * vectors[i] + y[axis] * vectors[i + 1] + z[axis] * vectors[i + 2];
    }
  }
}
