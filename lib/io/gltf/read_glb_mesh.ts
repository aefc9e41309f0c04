import type { JSONDocument, mat4, Node, Primitive, vec3, vec4 } from "@gltf-transform/core";
import type { InstancedMesh } from "@gltf-transform/extensions";
import type { Vec3 } from "../../geometry/vec3.ts";
import { Refusal } from "../../model/errors.ts";
import type { Volume } from "../../model/region.ts";
import { weldedMesh } from "../welded_mesh.ts";

const TRIANGLES = 4; // glTF's primitive mode
const MOST_TRIANGLES = 5e6; // A small file can hold any number, as instances.
const COMPRESSION = /_(draco_mesh|meshopt)_compression$/;
// Bytes. A file's header and that of its JSON chunk come first, and the binary chunk has a header too.
const JSON_START = 20;
const CHUNK_HEADER = 8;

/**
 * All the triangles of a .glb file's scene, with each instance, as one mesh with z up, for use as a region or an
 * obstacle. Corners that coincide are welded, so a body that looks closed is closed.
 *
 * @example
 * ```ts
 * import { generate, readGlbMesh, toGlb } from "@ductwright/ductwright";
 *
 * const walls = await toGlb(generate({ seed: 7 }), { categories: ["walls"], textures: false });
 * const { indices } = await readGlbMesh(walls);
 * console.log(`${indices.length / 3} triangles`);
 * ```
 */
export async function readGlbMesh(bytes: Uint8Array): Promise<Extract<Volume, { shape: "mesh" }>> {
  if (!(bytes instanceof Uint8Array)) throw new Refusal("Expected the bytes of a .glb file, as a Uint8Array.");
  const { GLB_BUFFER, Logger, MathUtils, WebIO } = await import("@gltf-transform/core");
  const { EXTMeshGPUInstancing } = await import("@gltf-transform/extensions");
  const io = new WebIO().registerExtensions([EXTMeshGPUInstancing]).setLogger(new Logger(Logger.Verbosity.SILENT));
  let root;
  try {
    root = (await io.readJSON(geometryIn(bytes, GLB_BUFFER))).getRoot();
  } catch (error) {
    throw new Refusal(
      `This .glb file cannot be read (${(error as Error).message.replace(/\.$/, "")}). ` +
        "Export it again as binary glTF 2.0, without compression.",
    );
  }
  const corners: Vec3[] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    const own = node.getMesh()?.listPrimitives().flatMap(cornersOf) ?? [];
    const world = node.getWorldMatrix();
    for (const [translation, rotation, scale] of instancesOf(node)) {
      if (corners.length + own.length > 3 * MOST_TRIANGLES) {
        throw new Refusal(`This .glb file has over ${MOST_TRIANGLES / 1e6} million triangles. Simplify it.`);
      }
      const instance = MathUtils.compose(translation, rotation, scale, [...world]);
      for (const [x, y, z] of moved(moved(own, instance), world)) corners.push([x, -z, y]);
    }
  });
  if (!corners.length) throw new Refusal("This .glb file has no triangles in its scene. Export a mesh in it.");
  return weldedMesh(corners);
}

// glTF-Transform refuses a file for any extension or image that it lacks, so it is given only what shapes need.
function geometryIn(glb: Uint8Array, binaryName: string): JSONDocument {
  const decoder = new TextDecoder();
  if (decoder.decode(glb.subarray(0, 4)) !== "glTF") throw new Error("it does not begin with glTF");
  const header = new DataView(glb.buffer, glb.byteOffset, glb.length);
  if (glb.length < JSON_START || glb.length < header.getUint32(8, true)) throw new Error("it is cut off");
  const jsonEnd = JSON_START + header.getUint32(12, true);
  const json: JSONDocument["json"] = JSON.parse(decoder.decode(glb.subarray(JSON_START, jsonEnd)));
  const { asset, scene, scenes, nodes, meshes, accessors, bufferViews, buffers, extensionsRequired } = json;
  const compression = extensionsRequired?.find((name) => COMPRESSION.test(name));
  if (compression) throw new Error(`its meshes are packed with ${compression}`);
  for (const primitive of meshes?.flatMap(({ primitives }) => primitives ?? []) ?? []) {
    delete primitive.material;
    const points = accessors?.[primitive.attributes.POSITION];
    if (points && points.bufferView === undefined && !points.sparse) throw new Error("its meshes are packed");
  }
  for (const node of nodes ?? []) {
    delete node.camera;
    delete node.skin;
  }
  // Some programs use instancing without declaring it.
  const extensionsUsed = ["EXT_mesh_gpu_instancing"];
  return {
    json: { asset, scene, scenes, nodes, meshes, accessors, bufferViews, buffers, extensionsUsed },
    resources: { [binaryName]: new Uint8Array(glb.subarray(jsonEnd + CHUNK_HEADER)) },
  };
}

/** Where a node's mesh stands in the node's own frame: once, unless it is instanced. */
function* instancesOf(node: Node): Generator<[translation: vec3, rotation: vec4, scale: vec3]> {
  const batch = node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
  const count = batch?.listAttributes()[0]?.getCount() ?? 1;
  for (let i = 0; i < count; i++) {
    const read = <Value extends number[]>(name: string, plain: Value): Value =>
      batch?.getAttribute(name)?.getElement(i, plain) ?? plain;
    yield [read<vec3>("TRANSLATION", [0, 0, 0]), read<vec4>("ROTATION", [0, 0, 0, 1]), read<vec3>("SCALE", [1, 1, 1])];
  }
}

/** The corners of a primitive's triangles, three by three, anticlockwise from outside. */
function cornersOf(primitive: Primitive): Vec3[] {
  const points = primitive.getAttribute("POSITION");
  const order = primitive.getIndices();
  if (!points || primitive.getMode() < TRIANGLES) return [];
  if (primitive.getMode() > TRIANGLES) {
    throw new Refusal("This .glb file has triangle strips or fans. Export it with plain triangles.");
  }
  const cornerAt = (i: number): Vec3 => points.getElement<vec3>(order ? order.getScalar(i) : i, [0, 0, 0]);
  return Array.from({ length: (order ?? points).getCount() }, (_, i) => cornerAt(i));
}

/** Triangles under a transform. They stay anticlockwise where it mirrors them. */
function moved(corners: readonly Vec3[], m: mat4): Vec3[] {
  const result = corners.map(([x, y, z]): Vec3 => {
    const along = (row: number): number => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12];
    return [along(0), along(1), along(2)];
  });
  const determinant = m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) +
    m[8] * (m[1] * m[6] - m[2] * m[5]);
  return determinant < 0 ? result.reverse() : result;
}
