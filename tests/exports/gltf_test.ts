import assert from "node:assert/strict";
import validator from "gltf-validator";
import { Box3, type Object3D, Vector3 } from "three";
import { generate } from "../../lib/generate/generate.ts";
import { boundsOfAll } from "../../lib/geometry/bounds3.ts";
import { polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { readGlbMesh } from "../../lib/io/gltf/read_glb_mesh.ts";
import { type GltfOptions, toGlb, toGltf } from "../../lib/io/gltf/to_gltf.ts";
import { withIfc } from "../../lib/io/ifc/reading/ifc_model.ts";
import { toIfc } from "../../lib/io/ifc/to_ifc.ts";
import { emptyAir } from "../../lib/model/air.ts";
import { emptyBuilding } from "../../lib/model/building.ts";
import { readBuilding } from "../../mod.ts";
import { jsonOf, loaded } from "./glb_scene.ts";
import { ODD_NAME, sample, TYPES } from "./samples.ts";

async function assertValid(bytes: Uint8Array, label: string) {
  const { issues } = await validator.validateBytes(bytes, {
    ignoredIssues: ["UNSUPPORTED_EXTENSION", "UNUSED_OBJECT"],
  });
  assert.deepEqual(issues.messages, [], label);
}

Deno.test("gltf-validator accepts each type and each option, without a warning", async () => {
  for (const type of TYPES) await assertValid(await toGlb(sample(type)), type);
  const house = sample("house"),
    choices: GltfOptions[] = [
      { lights: true, collision: true, doors: "open" },
      { meshes: "instanced", lights: true, collision: true },
      { meshes: "merged", lights: true, collision: true, doors: "open" },
      { textures: false, storeys: [1], without: ["roofs"] },
      { categories: ["spaces", "ducts"] },
    ];
  for (const options of choices) await assertValid(await toGlb(house, options), JSON.stringify(options));
  await assertValid(await toGlb(sample("region"), { meshes: "merged" }), "rust on some of a material");
  await assertValid(await toGlb({ ...house, furniture: [] }), "unfurnished");
  await assertValid(await toGlb({ ...house, walls: house.walls.slice(8) }, { textures: false }), "walls taken out");
  await assertValid(new TextEncoder().encode(await toGltf(house)), ".gltf");
});

Deno.test("each element lies where its IFC twin does, within 6 mm", async () => {
  const house = sample("house");
  const turned = { ...house, furniture: house.furniture.map((piece, i) => ({ ...piece, angle: 0.7 * i })) };
  for (const building of [turned, sample("region")]) {
    const nodes = new Map<string, Object3D>();
    (await loaded(building)).traverse((node) => node.userData.globalId && nodes.set(node.userData.globalId, node));
    await withIfc(new TextEncoder().encode(toIfc(building)), (model) => {
      const twins = model.all("IfcElement").filter((each) => each.Representation && each.class !== "IfcOpeningElement");
      assert.equal(nodes.size, twins.length);
      for (const twin of twins) {
        const node = nodes.get(twin.GlobalId)!, box = new Box3().setFromObject(node, true);
        const { min, max } = boundsOfAll(model.bodiesOf(twin));
        const found = [box.min.x, -box.max.z, box.min.y, box.max.x, -box.min.z, box.max.y];
        // A gable has square ends in IFC, where it is a swept solid, and is mitred in glTF. Sofas are rounded.
        const trimmed = building.walls.find(({ id, top }) => id === twin.Tag && top)?.thickness ??
          (building.furniture.some(({ id }) => id === twin.Tag) ? 0.02 : 0);
        const off = [...min, ...max].map((side, i) => Math.abs(side - found[i]) - (i % 3 < 2 ? trimmed : 0));
        assert(Math.max(...off) <= 0.006, `${twin.Tag} is misplaced`);
        assert.equal(node.userData.ifcClass, twin.class);
      }
    });
  }
});

Deno.test("merged and instanced scenes draw the same triangles in the same place", async () => {
  const summaries = [];
  for (const meshes of ["element", "instanced", "merged"] as const) {
    const scene = await loaded(sample("house"), {
      meshes,
      categories: ["frame", "windows", "lights", "doors"],
      doors: "open",
    });
    let triangles = 0, drawn = 0;
    // deno-lint-ignore no-explicit-any
    scene.traverse(({ geometry, count = 1 }: any) =>
      geometry && (drawn++, triangles += count * geometry.index.count / 3)
    );
    summaries.push({ triangles, drawn, box: new Box3().setFromObject(scene) });
  }
  const [plain, ...others] = summaries;
  for (const { triangles, drawn, box } of others) {
    assert.equal(triangles, plain.triangles);
    assert(drawn < plain.drawn);
    assert(Math.abs(box.max.y - plain.box.max.y) < 0.01 && box.clone().expandByScalar(0.3).containsBox(plain.box));
  }
});

Deno.test("the tree runs storey, category, element, with labels, shared meshes and no required extension", async () => {
  const house = sample("house"), glb = await toGlb(house), { nodes, meshes, extensionsRequired } = jsonOf(glb);
  const childrenOf = (node: { children: number[] }) => node.children.map((i) => nodes[i]);
  assert.equal(nodes[0].name, ODD_NAME);
  const vent = house.air.parts.find((part) => part.kind === "vent" && part.space)!;
  assert(vent.kind === "vent");
  const storey = childrenOf(nodes[0]).find(({ extras }) => extras.level === vent.storey);
  const { extras } = childrenOf(childrenOf(storey).find(({ name }) => name === "vents"))
    .find(({ name }) => name.endsWith(` ${vent.id}`));
  assert.deepEqual(
    [extras.ifcClass, extras.room, extras.system],
    ["IfcAirTerminal", house.spaces.find(({ id }) => id === vent.space)!.name, vent.system],
  );
  assert(Math.abs(extras.flow - vent.ports[0].flow) < 1e-5);
  assert(meshes.length < 0.75 * nodes.length);
  assert.equal(extensionsRequired, undefined);
  assert.deepEqual(await toGlb(JSON.parse(JSON.stringify(house))), glb);
});

Deno.test("furniture that an earlier file has meshed gives the same bytes, with textures or without", async () => {
  const house = sample("house");
  for (const textures of [true, false]) {
    const options = { textures, categories: ["furniture"] } as const;
    await toGlb(house, options);
    assert.deepEqual(await toGlb(house, options), await toGlb(structuredClone(house), options));
  }
});

Deno.test("rust is a vertex attribute, a vertex colour, and a textured coat that is cut away where it is thin", async () => {
  const { meshes, materials } = jsonOf(await toGlb(sample("region")));
  const rusty = meshes.flatMap(({ primitives }) => primitives)
    .filter(({ attributes }) => "_RUST" in attributes && "COLOR_0" in attributes)
    .map(({ material }) => materials[material]);
  assert(rusty.some(({ name }) => name.endsWith("Metal")));
  const coat = rusty.find(({ name }) => name === "rust");
  assert(coat.alphaMode === "MASK" && coat.pbrMetallicRoughness.baseColorTexture);
});

Deno.test("every primitive has UVs, and every material but glass and lamps has a normal and a roughness map", async () => {
  const { meshes, materials } = jsonOf(await toGlb(sample("house"), { collision: true }));
  assert(meshes.flatMap(({ primitives }) => primitives).every(({ attributes }) => "TEXCOORD_0" in attributes));
  const plain = materials.filter((each) => !each.normalTexture || !each.pbrMetallicRoughness.metallicRoughnessTexture);
  assert.deepEqual(plain.map(({ name }) => name).sort(), ["collider", "glass", "lamp"]);
});

Deno.test("a wrong or empty choice is refused", async () => {
  const cases: [object, RegExp][] = [
    [{ storeys: [9] }, /storeys takes .* found 9/],
    [{ without: ["roof"] }, /roofs.* found "roof"/],
    [{ categories: "ducts" }, /takes a list/],
    [{ meshes: "joined" }, /merged/],
    [{ doors: true }, /doors takes closed or open/],
    [{ lights: "yes" }, /lights takes true or false/],
    [{ texture: false }, /Did you mean textures/],
    [{ storeys: [1], categories: ["roofs"] }, /nothing in the chosen/],
  ];
  for (const [options, message] of cases) {
    await assert.rejects(toGlb(sample("house"), options), { name: "Refusal", message });
  }
});

Deno.test("readGlbMesh gives back a turned and moved box, welded and with z up", async () => {
  const { options, storeys } = sample("region"),
    volume = { shape: "box", centre: [1, 2, 3], size: [2, 4, 6], angle: 0 } as const;
  const box = {
    id: "box",
    storey: 0,
    name: "Box",
    kind: "obstacle",
    connecting: false,
    parts: [{ volume, material: "steel" }],
  } as const;
  const building = {
    ...emptyBuilding(options, "region", { origin: [10, 20], angle: Math.PI / 2 }),
    storeys,
    obstacles: [box],
  };
  const glb = await toGlb(building), { positions, indices } = await readGlbMesh(glb);
  const along = (axis: number) => [...new Set(positions.filter((_, i) => i % 3 === axis))].sort((a, b) => a - b);
  assert.deepEqual([positions.length, indices.length, along(0), along(1), along(2)], [24, 36, [6, 10], [20, 22], [
    0,
    6,
  ]]);
  for (const bytes of [glb.subarray(0, 200), new TextEncoder().encode("solid")]) {
    await assert.rejects(readGlbMesh(bytes), { name: "Refusal", message: /cannot be read/ });
  }
});

Deno.test("a three-storey house stays under 2.5 MB as IFC and 3 MB as GLB", async () => {
  const house = generate({ type: "house", seed: 1, storeys: 3 });
  assert(toIfc(house).length <= 2.5e6);
  assert((await toGlb(house)).length <= 3e6);
});

Deno.test("columns in map coordinates keep their size and place to 1 mm, however they are drawn", async () => {
  const { options, storeys } = sample("region");
  const [east, north] = [2683000.37, 5248000.41];
  const square = (x: number) => polygonOf(rectangle([east + x, north], [east + x + 0.2, north + 0.2]));
  const obstacles = [0, 3.003].map((x) => ({
    id: `column-${x}`,
    storey: 0,
    name: "Column",
    kind: "obstacle" as const,
    connecting: false,
    parts: [{ volume: { shape: "prism" as const, outline: square(x), base: 0, height: 3 }, material: "steel" }],
  }));
  const building = { ...emptyBuilding(options, "region", { origin: [0, 0], angle: 0 }), storeys, obstacles };
  for (const meshes of ["element", "merged"] as const) {
    const box = new Box3().setFromObject(await loaded(building, { meshes }), true);
    const found = [box.min.x - east, box.max.x - east, -box.max.z - north, -box.min.z - north];
    assert([0, 3.203, 0, 0.2].every((side, i) => Math.abs(side - found[i]) < 1e-3), `${meshes}: ${found}`);
  }
  const { nodes, accessors } = jsonOf(await toGlb(building, { meshes: "instanced" }));
  const numbers = [...nodes.slice(1).map(({ translation }) => translation), ...accessors.map(({ max }) => max)];
  assert(numbers.flat().every((value) => value === undefined || Math.abs(value) < 10));
});

Deno.test("an architect's model keeps each element's own shape, and takes every option", async () => {
  const house = generate({ type: "house", seed: 1, storeys: 1 });
  const read = await readBuilding(new TextEncoder().encode(toIfc({ ...house, air: emptyAir(), holes: [] })));
  await assertValid(await toGlb(read, { lights: true, collision: true, doors: "open", textures: false }), "read");
  const centres = async (building: typeof house) => {
    const found: Vector3[] = [];
    (await loaded(building, { categories: ["frame"] })).traverse((node) =>
      "isMesh" in node && found.push(new Box3().setFromObject(node, true).getCenter(new Vector3()))
    );
    return found;
  };
  const [drawn, original] = [await centres(read), await centres(house)];
  assert(original.length > 20 && original.every((centre) => drawn.some((other) => other.distanceTo(centre) < 0.01)));
});
