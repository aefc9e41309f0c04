import type { MaterialName } from "../../model/fabric.ts";
import { MATERIALS } from "../../model/materials.ts";
import { withRoom } from "../../solids/draft.ts";
import type { Mesh } from "../../solids/solid.ts";
import { rustColours } from "../../solids/textures/rust.ts";
import { turnYUp } from "./axes.ts";
import type { ArrayKind, Numbers } from "./binary.ts";
import { RUST, rustCoatColours } from "./rust_coat.ts";

/** The triangles of one material, as a glTF file stores them. */
export interface Primitive {
  readonly material: MaterialName;
  /** Its vertex attributes, each under its name in glTF. */
  readonly attributes: readonly (readonly [name: string, kind: ArrayKind, array: Numbers])[];
  readonly indices: readonly [kind: ArrayKind, array: Numbers];
}

const MOST_SHORT_INDICES = 65535;

// Like the arrays that `mapMeshes` lends, this one serves for mesh after mesh.
let tangentBuffer = new Float32Array();

/** A mesh as a primitive, with y up. It turns the mesh's own arrays, and lasts only until the next call. */
export function primitiveOf(mesh: Mesh, textured: boolean): Primitive {
  const { material, positions, normals, uvs, rust, indices } = mesh;
  const attributes: Primitive["attributes"][number][] = [
    ["POSITION", "position", turnYUp(positions)],
    ["NORMAL", "normal", turnYUp(normals)],
    ["TEXCOORD_0", "uv", uvs],
  ];
  if (textured && MATERIALS[material]?.texture) {
    tangentBuffer = withRoom(tangentBuffer, 2 * uvs.length);
    attributes.push(["TANGENT", "tangent", tangentsOf(mesh, tangentBuffer.subarray(0, 2 * uvs.length))]);
  }
  if (rust) {
    const colours = material === RUST ? rustCoatColours(rust) : rustColours(material, rust);
    attributes.push(["_RUST", "rust", rust], ["COLOR_0", "colour", colours]);
  }
  const isShort = positions.length / 3 <= MOST_SHORT_INDICES;
  return { material, attributes, indices: [isShort ? "shortIndex" : "longIndex", indices] };
}

/** A primitive with arrays of its own. */
export function lastingCopy({ material, attributes, indices }: Primitive): Primitive {
  return {
    material,
    attributes: attributes.map(([name, kind, array]) => [name, kind, array.slice()]),
    indices: [indices[0], indices[1].slice()],
  };
}

/**
 * For each vertex, the unit direction in which u grows, and the sign that makes normal × tangent point against v, as
 * glTF's normal maps need it. The faces that share a vertex are laid out alike, so the first of them decides.
 */
export function tangentsOf({ positions, normals, uvs, indices }: Mesh, tangents: Float32Array): Float32Array {
  tangents.fill(0);
  for (let i = 0; i < indices.length; i++) {
    const a = indices[i];
    if (tangents[4 * a + 3]) continue;
    const first = i - i % 3;
    const b = indices[first + (i + 1) % 3];
    const c = indices[first + (i + 2) % 3];
    const toB = uvs[2 * b + 1] - uvs[2 * a + 1];
    const toC = uvs[2 * c + 1] - uvs[2 * a + 1];
    const sign = (uvs[2 * b] - uvs[2 * a]) * toC < (uvs[2 * c] - uvs[2 * a]) * toB ? -1 : 1;
    const x = (positions[3 * b] - positions[3 * a]) * toC - (positions[3 * c] - positions[3 * a]) * toB;
    const y = (positions[3 * b + 1] - positions[3 * a + 1]) * toC - (positions[3 * c + 1] - positions[3 * a + 1]) * toB;
    const z = (positions[3 * b + 2] - positions[3 * a + 2]) * toC - (positions[3 * c + 2] - positions[3 * a + 2]) * toB;
    setTangent(tangents, normals, a, sign * x, sign * y, sign * z, -sign);
  }
  // A vertex of slivers alone, or of no triangle, takes any direction along its face.
  for (let a = 0; 4 * a < tangents.length; a++) {
    if (tangents[4 * a + 3]) continue;
    const facesX = Math.abs(normals[3 * a]) > 0.7;
    setTangent(tangents, normals, a, Number(!facesX), Number(facesX), 0, -1);
  }
  return tangents;
}

function setTangent(
  tangents: Float32Array,
  normals: Float32Array,
  vertex: number,
  x: number,
  y: number,
  z: number,
  sign: number,
): void {
  const at = 3 * vertex;
  const outward = x * normals[at] + y * normals[at + 1] + z * normals[at + 2];
  x -= outward * normals[at];
  y -= outward * normals[at + 1];
  z -= outward * normals[at + 2];
  const length = Math.sqrt(x * x + y * y + z * z);
  if (length < 1e-9) return;
  tangents[4 * vertex] = x / length + 0;
  tangents[4 * vertex + 1] = y / length + 0;
  tangents[4 * vertex + 2] = z / length + 0;
  tangents[4 * vertex + 3] = sign;
}
