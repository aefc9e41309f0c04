import type { Building } from "../../model/building.ts";
import type { SolidChoice } from "../../solids/chosen.ts";

/** What a glTF file holds, and how. */
export interface GltfOptions extends SolidChoice {
  /** With `false`, plain colours. */
  readonly textures?: boolean;
  /**
   * `element`, the default, gives each element a node. `instanced` draws equal elements of a storey from one node,
   * and requires EXT_mesh_gpu_instancing. `merged` gives one mesh a material.
   */
  readonly meshes?: "element" | "instanced" | "merged";
}

/**
 * A building as a binary glTF 2.0 file: y up, in metres, with a node for each storey, category and element. The same
 * building always gives the same bytes.
 */
export async function toGlb(building: Building, options: GltfOptions = {}): Promise<Uint8Array> {
  const { documentOf, io } = await import("./document.ts");
  return io.writeBinary(documentOf(building, options));
}

/** The same scene as `toGlb`, as the text of one .gltf file with its geometry and textures embedded. */
export async function toGltf(building: Building, options: GltfOptions = {}): Promise<string> {
  const { documentOf, io } = await import("./document.ts");
  const { json, resources } = await io.writeJSON(documentOf(building, options));
  const embed = (uri: string, type: string): string => `data:${type};base64,${base64(resources[uri])}`;
  for (const buffer of json.buffers ?? []) buffer.uri = embed(buffer.uri!, "application/octet-stream");
  for (const image of json.images ?? []) image.uri = embed(image.uri!, image.mimeType!);
  return JSON.stringify(json);
}

const BYTES_PER_CALL = 3 * 4096; // A multiple of three, so that no piece but the last is padded.

// Node 22 has no Uint8Array.toBase64, and browsers have no Buffer.
function base64(bytes: Uint8Array): string {
  let text = "";
  for (let i = 0; i < bytes.length; i += BYTES_PER_CALL) {
    text += btoa(String.fromCharCode(...bytes.subarray(i, i + BYTES_PER_CALL)));
  }
  return text;
}
