import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readGlbMesh } from "../../lib/io/gltf/read_glb_mesh.ts";

// A tetrahedron on the three axes, with a volume of 1 m³.
const [O, X, Y, Z] = [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]];
const TETRAHEDRON = [O, Y, X, O, X, Z, O, Z, Y, X, Y, Z];
const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

/** Mesh 0 is the tetrahedron. The accessors from 1 on hold `more`. */
function glbOf(extra: object, more: number[][][] = []): Uint8Array {
  const lists = [TETRAHEDRON, ...more], binary = Buffer.from(new Float32Array(lists.flat(2)).buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    buffers: [{ byteLength: binary.length }],
    bufferViews: [{ buffer: 0, byteLength: binary.length }],
    accessors: lists.map((list, i) => ({
      bufferView: 0,
      byteOffset: 4 * lists.slice(0, i).flat(2).length,
      componentType: 5126,
      count: list.length,
      type: `VEC${list[0].length}`,
    })),
    ...extra,
  });
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer);
  const head = words(0x46546c67, 2, 28 + text.length + binary.length, text.length, 0x4e4f534a);
  return Buffer.concat([head, text, words(binary.length, 0x004e4942), binary]);
}

function volumeOf({ positions, indices }: { positions: readonly number[]; indices: readonly number[] }) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = indices.slice(i, i + 3).map((index) => positions.slice(3 * index, 3 * index + 3));
    for (const k of [0, 1, 2]) sum += a[k] * (b[(k + 1) % 3] * c[(k + 2) % 3] - b[(k + 2) % 3] * c[(k + 1) % 3]) / 6;
  }
  return sum;
}

Deno.test("instances under turned and mirrored parents are where the same nodes would be", async () => {
  const instances = [
    { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] },
    { translation: [10, 0, 0], rotation: QUARTER_TURN, scale: [2, 1, 1] },
    { translation: [0, 0, 20], rotation: QUARTER_TURN, scale: [1, -3, 1] },
  ];
  const parent = { children: [1], translation: [5, 6, 7], rotation: QUARTER_TURN, scale: [-1, 1, 1] };
  const child = { mesh: 0, translation: [0, 30, 0] }, holder = { translation: [1, 0, 0], children: [2] };
  const expected = await readGlbMesh(glbOf({
    nodes: [parent, { ...holder, children: [3, 4, 5, 2] }, child, ...instances.map((each) => ({ mesh: 0, ...each }))],
  }));
  assert(Math.abs(volumeOf(expected) - (1 + 2 + 3 + 1)) < 1e-3);
  const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1, ROTATION: 2, SCALE: 3 } } };
  const names = Object.keys(extensions), nodes = [parent, { ...holder, mesh: 0, extensions }, child];
  const columns = (["translation", "rotation", "scale"] as const).map((key) => instances.map((each) => each[key]));
  for (const declared of [{}, { extensionsUsed: names }, { extensionsUsed: names, extensionsRequired: names }]) {
    assert.deepEqual(await readGlbMesh(glbOf({ nodes, ...declared }, columns)), expected);
  }
});

Deno.test("lights, materials, missing images and unknown extensions do not matter to a mesh", async () => {
  const names = ["KHR_lights_punctual", "KHR_texture_basisu", "KHR_materials_unlit", "ACME_sound"];
  const dressed = glbOf({
    extensionsUsed: names,
    extensionsRequired: names,
    nodes: [{ mesh: 0, camera: 0, extensions: { KHR_lights_punctual: { light: 0 } } }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    cameras: [{ type: "perspective", perspective: { yfov: 1, znear: 1 } }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
    images: [{ uri: "brick.ktx2" }],
  });
  assert.deepEqual(await readGlbMesh(dressed), await readGlbMesh(glbOf({})));
});

Deno.test("a compressed mesh is refused, whether or not the file says that it must be unpacked", async () => {
  const accessors = [{ componentType: 5126, count: 12, type: "VEC3" }];
  for (const extra of [{ extensionsRequired: ["EXT_meshopt_compression"] }, { accessors }]) {
    await assert.rejects(readGlbMesh(glbOf(extra)), { name: "Refusal", message: /packed.*without compression/ });
  }
});
