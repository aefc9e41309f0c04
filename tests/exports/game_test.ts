import assert from "node:assert/strict";
import { Box3, type Object3D, Ray, Vector3 } from "three";
import { generate } from "../../lib/generate/generate.ts";
import { contains } from "../../lib/geometry/polygon.ts";
import { along2, direction2, left2 } from "../../lib/geometry/vec2.ts";
import type { Vec3 } from "../../lib/geometry/vec3.ts";
import { toGlb } from "../../lib/io/gltf/to_gltf.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Options } from "../../lib/model/options.ts";
import { isOutdoors } from "../../lib/model/uses.ts";
import { bungalow } from "../fabric/bungalow.ts";
import { type Face, facesOf, jsonOf, loaded, nameOf } from "./glb_scene.ts";
import { crossing, flickering } from "./overlaps.ts";
import { sample, TYPES } from "./samples.ts";
import { outOfReach } from "./walker.ts";

const yUp = ([x, y, z]: Vec3) => new Vector3(x, z, -y);

/** The same building in its own frame, so that the model's coordinates are the scene's. */
const unplaced = (building: Building): Building => ({ ...building, site: { origin: [0, 0], angle: 0 } });

function nodesIn(scene: Object3D, name: RegExp): Object3D[] {
  const nodes: Object3D[] = [];
  scene.traverse((node) => name.test(node.userData.name ?? "") && nodes.push(node));
  return nodes;
}

/** The material of the first face that a ray meets. */
function seen(faces: readonly Face[], from: Vec3, toward: Vec3): string | undefined {
  const ray = new Ray(yUp(from), yUp(toward)), hit = new Vector3();
  let nearest = Infinity, found;
  for (const { triangle: { a, b, c }, material } of faces) {
    if (!ray.intersectTriangle(a, b, c, true, hit) || hit.distanceTo(ray.origin) >= nearest) continue;
    [nearest, found] = [hit.distanceTo(ray.origin), material];
  }
  return found;
}

const house = unplaced(
  generate({ type: "house", seed: 1, storeys: 2, house: { roof: "gabled", porch: false }, air: { plant: "basement" } }),
);

Deno.test("a capsule walks from outdoors into every room of a house, on the collision meshes, if the doors are open", async () => {
  assert.deepEqual(house.storeys.map(({ kind }) => kind), ["basement", "floor", "floor", "attic"]);
  assert.deepEqual(await outOfReach(house, "open"), []);
  const shut = await outOfReach(house, "closed");
  const rooms = house.spaces.filter(({ use }) => !isOutdoors(use) && !["closet", "shaft", "attic"].includes(use));
  assert.equal(shut.length, rooms.length);
});

Deno.test("no two visible faces of 20 buildings lie on each other", async () => {
  const plants = ["attic", "closet", "basement"] as const;
  const houses = Array.from({ length: 13 }, (_, i): Options => ({
    type: "house",
    seed: 1 + i,
    storeys: i % 4 ? 1 : 2,
    air: { shape: i % 2 ? "round" : "rectangular", plant: plants[i % 3] },
  }));
  houses.push({ type: "house", seed: 54002, storeys: 1, air: { shape: "round", plant: "attic" } });
  const buildings = [...houses.map((options) => generate(options)), ...TYPES.map(sample)];
  assert.equal(buildings.length, 20);
  for (const building of buildings) assert.deepEqual(flickering(facesOf(await loaded(building))), [], building.name);
});

Deno.test("the search for such faces finds a piece of furniture that stands twice in one place", async () => {
  const [piece] = house.furniture, twice = { ...house, furniture: [piece, { ...piece, id: "twin" }] };
  assert.match(flickering(facesOf(await loaded(twice, { categories: ["furniture"] })))[0], /twin/);
});

Deno.test("trim and the site pass through no duct, vent, equipment or furniture", async () => {
  for (const building of [house, sample("house"), sample("office"), sample("factory")]) {
    const looks = facesOf(await loaded(building, { categories: ["trim", "site"] }));
    const categories = ["ducts", "vents", "equipment", "insulation", "furniture", "obstacles"] as const;
    assert.deepEqual(crossing(looks, facesOf(await loaded(building, { categories }))), [], building.name);
  }
  // Without their holes, ducts do pass through the building.
  const [fabric, ducts] = [["walls", "slabs"] as const, ["ducts"] as const].map((categories) =>
    loaded({ ...house, holes: [] }, { categories })
  );
  assert(crossing(facesOf(await fabric), facesOf(await ducts)).length > 0);
});

Deno.test("rooms have floors that suit them and plaster overhead, and no facade shows indoors", async () => {
  const faces = facesOf(await loaded(house, { categories: ["walls", "slabs", "ceilings", "roofs"] }));
  const floors: Record<string, string> = {
    living: "planks",
    bedroom: "carpet",
    bathroom: "floorTiles",
    basement: "concrete",
  };
  for (const { use, storey, outline, id } of house.spaces.filter(({ use }) => use in floors)) {
    const [x, y] = house.lights.find(({ space }) => space === id)!.box.centre;
    const eye: Vec3 = [x, y, house.storeys.find(({ level }) => level === storey)!.elevation + 1.5];
    assert(contains(outline, [x, y]));
    assert.equal(seen(faces, eye, [0, 0, -1]), floors[use], id);
    if (use !== "basement") assert.match(seen(faces, eye, [0, 0, 1])!, /plaster|paint/, id);
  }
  const window = house.openings.find(({ kind, wall }) => kind === "window" && wall.startsWith("wall-1"))!;
  const wall = house.walls.find(({ id }) => id === window.wall)!, along = direction2(wall.from, wall.to);
  const reveal = (inward: number) => {
    const at = along2(along2(wall.from, along, window.offset), left2(along), inward);
    return seen(faces, [...at, wall.base + window.sill + 0.2], [...along, 0]);
  };
  assert.deepEqual([reveal(0.05), reveal(-0.05)], ["plaster", wall.material]);
  const gable = house.walls.find(({ top }) => top)!, run = direction2(gable.from, gable.to);
  const before = along2(along2(gable.from, run, 2), left2(run), 0.5);
  assert.equal(seen(faces, [...before, gable.base + 0.1], [run[1], -run[0], 0]), house.roofs[0].lining);
  const outdoors = along2(before, left2(run), -0.8);
  assert.deepEqual([before, outdoors].map((at) => seen(faces, [...at, gable.base], [0, 0, 1])), [
    house.roofs[0].lining,
    "paint",
  ]);
});

Deno.test("a path leads from the porch to the street, and a drive from the garage, also from one at the side", async () => {
  const groundAt = async (building: Building, ...points: [number, number][]) => {
    const faces = facesOf(await loaded(building, { categories: ["site"] }));
    assert.deepEqual(flickering(faces), []);
    return points.map(([x, y]) => seen(faces, [x, y, 2], [0, 0, -1]));
  };
  // The porch ends at y = −1.6, the front garden at −8.6 and the pavement at −10.6.
  assert.deepEqual(
    await groundAt(bungalow(), [5.01, -8], [2.1, -8], [10, -6], [10, -8], [10, -9.5], [10, -14]),
    ["paving", "asphalt", "grass", "leaf", "paving", "asphalt"],
  );
  assert.deepEqual(await groundAt(bungalow([0, 4]), [-5, 4], [-5, -8], [2.1, -6]), ["asphalt", "asphalt", "grass"]);
});

Deno.test("a leaf turns about its hinge, into the room that its door opens into", async () => {
  const scene = await loaded(house);
  const doors = house.openings.filter(({ swing }) => swing && swing.hinge !== "both");
  assert(doors.length > 5);
  for (const { id, wall, offset, width, swing } of doors) {
    const { from, to } = house.walls.find((each) => each.id === wall)!, along = direction2(from, to);
    const [leaf] = nodesIn(scene, new RegExp(` ${id}/leaf-1$`));
    leaf.rotation.y = leaf.userData.openAngle;
    const hinge = along2(from, along, offset + (swing!.hinge === "to" ? 1 : -1) * (width / 2 - 0.03));
    const expected = along2(hinge, left2(along), (swing!.into === "left" ? 1 : -1) * (width / 2 - 0.01));
    const { x, z } = new Box3().setFromObject(leaf, true).getCenter(new Vector3());
    assert(Math.hypot(x - expected[0], -z - expected[1]) < 0.03, id);
  }
});

Deno.test("trim and the site can be left out, also with what they are fixed to", async () => {
  const kinds = async (options: object) => {
    const { nodes } = jsonOf(await toGlb(house, { ...options, textures: false }));
    return ["Skirting", "Architrave", "Sill", "Eaves", "Ground", "Steps", "Canopy"]
      .filter((kind) => nodes.some(({ name }: { name: string }) => name.endsWith(`/${kind.toLowerCase()}`))).join(" ");
  };
  assert.equal(await kinds({}), "Skirting Architrave Sill Eaves Ground Steps Canopy");
  assert.equal(await kinds({ without: ["roofs", "site"] }), "Skirting Architrave Sill");
  assert.equal(await kinds({ categories: ["walls", "doors"] }), "");
});

Deno.test("skirting stops at what stands against a wall", async () => {
  const room = house.spaces.find(({ use, storey }) => use === "living" && storey === 0)!;
  const [corner, next] = room.outline.outer, along = direction2(corner, next), at = along2(corner, along, 0.05);
  const volume = { shape: "box", centre: [...at, 0.5], size: [0.06, 0.06, 1], angle: 0 } as const;
  const post = {
    id: "post",
    storey: 0,
    name: "Post",
    kind: "obstacle",
    connecting: false,
    parts: [{ volume, material: "steel" }],
  } as const;
  const board = async (building: Building) => {
    const faces = facesOf(await loaded(building, { categories: ["trim"] })).filter(({ node }) =>
      nameOf(node).includes(room.id)
    );
    return seen(faces, [...along2(at, left2(along), 0.004), 0.2], [0, 0, -1]);
  };
  assert.deepEqual([await board(house), await board({ ...house, obstacles: [post] })], ["paint", undefined]);
});

Deno.test("each fitting gets a light that shines down from under it", async () => {
  const lights: Object3D[] = [];
  (await loaded(house, { lights: true })).traverse((node) => "isSpotLight" in node && lights.push(node));
  assert.equal(lights.length, house.lights.length);
  for (const light of lights) {
    const { box } = house.lights.find(({ id }) => nameOf(light) === `Light ${id}/light`)!;
    const offset = light.getWorldPosition(new Vector3()).sub(yUp(box.centre));
    assert(offset.y < -box.size[2] / 2 && offset.length() < 0.2);
    assert(new Vector3(0, 0, -1).transformDirection(light.matrixWorld).y < -0.999);
  }
});
