import type { Vec3 } from "../geometry/vec3.ts";

/** The same numbers in an array of at least some length. It doubles, so that growing by steps takes linear time. */
export function withRoom<T extends Float32Array | Uint32Array | Uint16Array | Uint8Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const wider = new (array.constructor as new (length: number) => T)(2 * length);
  wider.set(array);
  return wider;
}

/** A mesh in the making. Typed arrays are slow to allocate, so one draft serves for mesh after mesh. */
export class MeshBuffer {
  positions: Float32Array = new Float32Array();
  normals: Float32Array = new Float32Array();
  uvs: Float32Array = new Float32Array();
  indices: Uint32Array = new Uint32Array();
  /** How many vertices it has, and how many corners of triangles. */
  vertices = 0;
  corners = 0;

  /** Makes room for so many more vertices, and corners of triangles. */
  reserve(vertices: number, corners: number): void {
    const count = this.vertices + vertices;
    this.positions = withRoom(this.positions, 3 * count);
    this.normals = withRoom(this.normals, 3 * count);
    this.uvs = withRoom(this.uvs, 2 * count);
    this.indices = withRoom(this.indices, this.corners + corners);
  }

  /** Adds a vertex, for which there is room. −0 becomes 0, so that a saved model gives the same bytes. */
  addVertex(point: Vec3, normal: Vec3, u: number, v: number): void {
    const { positions, normals, uvs } = this;
    const vertex = this.vertices++;
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * vertex + axis] = point[axis] + 0;
      normals[3 * vertex + axis] = normal[axis] + 0;
    }
    uvs[2 * vertex] = u + 0;
    uvs[2 * vertex + 1] = v + 0;
  }

  /** Adds triangles, for which there is room. Their indices count from the vertex `base`. */
  addTriangles(base: number, indices: readonly number[]): void {
    for (let i = 0; i < indices.length; i++) this.indices[this.corners++] = base + indices[i];
  }
}
