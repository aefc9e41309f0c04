import type { GLTF } from "@gltf-transform/core";
import type { Building } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import { requireKnownKeys } from "../../model/known_keys.ts";
import { requireBuilding } from "../../model/require_building.ts";
import { quoted } from "../../model/suggest.ts";
import { sceneOf, type SceneOptions } from "../../solids/looks/scene.ts";
import { aligned, Binary } from "./binary.ts";
import { Lamps, PUNCTUAL } from "./lamps.ts";
import { MeshLibrary } from "./mesh_library.ts";
import { INSTANCING, nodesOf } from "./nodes.ts";
import { paletteOf } from "./palette.ts";

/** What a glTF file holds, and how. */
export interface GltfOptions extends SceneOptions {
  /** With `false`, plain colours. */
  readonly textures?: boolean;
  /**
   * `element`, the default, gives each element a node. `instanced` draws equal elements of a storey from one node,
   * and requires EXT_mesh_gpu_instancing. `merged` gives one mesh a material.
   */
  readonly meshes?: "element" | "instanced" | "merged";
  /** With `true`, each light fitting shines, through KHR_lights_punctual. */
  readonly lights?: boolean;
}

/** The values that each option takes, apart from the lists. */
const VALUES = {
  textures: [true, false],
  meshes: ["element", "instanced", "merged"],
  doors: ["closed", "open"],
  lights: [true, false],
  collision: [true, false],
} satisfies Partial<Record<keyof GltfOptions, unknown[]>>;

// The four letters that open a GLB file and each of its chunks, as little-endian words.
const GLB = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const FILE_HEADER = 12; // Bytes.
const CHUNK_HEADER = 8;
const SPACE = 0x20;
const BYTES_PER_CALL = 3 * 4096; // A multiple of three, so that base 64 pads no piece but the last.

/**
 * A building as a binary glTF 2.0 file: y up, in metres, with a node for each storey, category and element. The same
 * building always gives the same bytes.
 *
 * @example
 * ```ts
 * import { generate, toGlb } from "@ductwright/ductwright";
 *
 * const bytes = await toGlb(generate({ seed: 7 }), { without: ["roofs"], textures: false });
 * console.log(bytes.length);
 * ```
 */
export async function toGlb(building: Building, options: GltfOptions = {}): Promise<Uint8Array> {
  requireBuilding(building, "toGlb");
  const { json, binary } = await assetOf(building, options);
  const text = new TextEncoder().encode(JSON.stringify(json));
  const { byteLength } = json.buffers![0];
  const textStart = FILE_HEADER + CHUNK_HEADER;
  const textEnd = textStart + aligned(text.length);
  const file = new Uint8Array(textEnd + CHUNK_HEADER + byteLength);
  const words = new Uint32Array(file.buffer);
  words.set([GLB, 2, file.length, textEnd - textStart, JSON_CHUNK]);
  file.fill(SPACE, textStart + text.length, textEnd).set(text, textStart);
  words.set([byteLength, BINARY_CHUNK], textEnd / 4);
  binary.writeTo(file.subarray(textEnd + CHUNK_HEADER));
  return file;
}

/**
 * The same scene as `toGlb`, as the text of one .gltf file with its geometry and textures embedded.
 *
 * @example
 * ```ts
 * import { generate, toGltf } from "@ductwright/ductwright";
 *
 * const text = await toGltf(generate({ seed: 7 }), { categories: ["ducts"], textures: false });
 * console.log(JSON.parse(text).nodes.length);
 * ```
 */
export async function toGltf(building: Building, options: GltfOptions = {}): Promise<string> {
  requireBuilding(building, "toGltf");
  const { json, binary } = await assetOf(building, options);
  const bytes = new Uint8Array(json.buffers![0].byteLength);
  binary.writeTo(bytes);
  json.buffers![0].uri = `data:application/octet-stream;base64,${base64(bytes)}`;
  return JSON.stringify(json);
}

async function assetOf(building: Building, options: GltfOptions): Promise<{ json: GLTF.IGLTF; binary: Binary }> {
  requireKnownKeys("glTF", options, [
    "storeys",
    "categories",
    "without",
    ...Object.keys(VALUES) as (keyof typeof VALUES)[],
  ]);
  for (const [key, values] of Object.entries<unknown[]>(VALUES)) {
    const value = options[key as keyof typeof VALUES];
    if (value === undefined || values.includes(value)) continue;
    throw new Refusal(
      `${key} takes ${values.slice(0, -1).join(", ")} or ${values.at(-1)}, but found ${quoted(value)}.`,
    );
  }
  const { meshes = "element", textures = true } = options;
  const binary = new Binary();
  const library = new MeshLibrary(binary, textures);
  const lamps = options.lights ? new Lamps() : undefined;
  const nodes = nodesOf(building, sceneOf(building, options), meshes, { library, binary, lamps });
  const palette = await paletteOf(library.materials, textures, binary);
  // A reader that ignored the extension would show one copy in the wrong place.
  const required = nodes.some((node) => node.extensions?.[INSTANCING]) ? [INSTANCING] : [];
  const extensions = lamps?.finish();
  const used = extensions ? [...required, PUNCTUAL] : required;
  const json = {
    asset: { version: "2.0", generator: `Ductwright ${building.generator}` },
    extensionsUsed: used.length ? used : undefined,
    extensionsRequired: required.length ? required : undefined,
    extensions,
    scene: 0,
    scenes: [{ name: building.name, nodes: [0] }],
    nodes,
    meshes: library.meshes,
    ...palette,
    ...binary.finish(),
  };
  return { json, binary };
}

// Node 22 has no Uint8Array.toBase64, and browsers have no Buffer.
function base64(bytes: Uint8Array): string {
  let text = "";
  for (let i = 0; i < bytes.length; i += BYTES_PER_CALL) {
    text += btoa(String.fromCharCode(...bytes.subarray(i, i + BYTES_PER_CALL)));
  }
  return text;
}
