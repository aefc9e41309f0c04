import assert from "node:assert/strict";
import { check } from "../../lib/check/check.ts";
import { generate } from "../../lib/generate/generate.ts";
import { load } from "../../lib/io/load.ts";
import { contentOf, save } from "../../lib/io/save.ts";
import { PRACTICE_RULES } from "../../lib/model/practice.ts";
import { ROOT, scratch } from "../scratch.ts";

Deno.test("a saved model loads and exports to the same bytes", async () => {
  using folder = scratch();
  const footprint = { outer: [[0, 0], [12, 5], [8, 14.6], [-4, 9.6]], geo: { longitude: 5, latitude: 52 } };
  for (const options of [{ seed: 7, footprint }, { type: "apartments", storeys: 1 }, { type: "factory" }]) {
    const building = generate(options);
    await save(building, folder.at("a.json"));
    const loaded = await load(folder.at("a.json"));
    for (const name of ["a.json", "a.ifc", "a.svg", "a.csv", ...options.footprint ? ["a.glb", "a.dxf"] : []]) {
      const [before, after] = [await contentOf(building, name), await contentOf(loaded, name)];
      assert.ok(Buffer.from(before).equals(Buffer.from(after)), `${building.type}: ${name}`);
    }
  }
});

Deno.test("a newer format, another file and a damaged model are each refused by name", async () => {
  using folder = scratch();
  const house = generate({ seed: 7 });
  const refused = (json, message) => assert.rejects(load(folder.write("a.json", json)), { name: "Refusal", message });
  await refused({ ...house, format: 3, generator: "9.0.0" }, /format 3, from version "9.0.0".*Update/);
  await refused({ seed: 7 }, /no saved model/);
  await refused(JSON.stringify(house).slice(0, 5000), /not whole/);
  await refused({ ...house, walls: [{ ...house.walls[0], height: "3" }] }, /walls\[0\]\.height must be a number/);
  await refused({ ...house, openings: [{ ...house.openings[0], width: 0 }] }, /openings\[0\]\.width/);
  await refused({ ...house, walls: [{ ...house.walls[0], to: house.walls[0].from }] }, /walls\[0\].*differ/);
  await refused({ ...house, members: [{ ...house.members[0], to: house.members[0].from }] }, /members\[0\].*differ/);
  await refused({ ...house, walls: [] }, /the wall of .* is not in the file/);
  await refused({ ...house, lights: [...house.lights, house.lights[0]] }, /used twice/);
});

Deno.test("a model with a duct taken out loads, and has a fault", async () => {
  using folder = scratch();
  const house = generate({ seed: 7 }), gone = house.air.parts.find(({ kind }) => kind === "segment");
  const air = { ...house.air, parts: house.air.parts.filter((part) => part !== gone) };
  assert.ok(check(await load(folder.write("a.json", { ...house, air }))).connected < check(house).connected);
});

Deno.test("save refuses an extension that does not suit the value, and writes nothing", async () => {
  using folder = scratch();
  await assert.rejects(save([{ a: 1 }], folder.at("a.ifc")), { name: "Refusal", message: /\.csv, \.json/ });
  assert.deepEqual(folder.list(), []);
});

// Written by version 0.1.0, and never to be made again: it stands for the models that users have saved.
Deno.test("a saved model of format 1 still loads whole, checks and exports", async () => {
  const path = `${ROOT}tests/io/format_1.json`, saved = JSON.parse(Deno.readTextFileSync(path));
  const house = await load(path), count = (kind) => saved.air.parts.filter((part) => part.kind === kind).length;
  const { identity, waived, ...rest } = house, { transfers, zones, repairs, ...air } = house.air;
  const spaces = house.spaces.map(({ voidDepth: _, ...space }) => space);
  assert.deepEqual({ ...rest, air, spaces, format: 1, options: saved.options }, saved);
  assert.deepEqual([house.format, identity.length, transfers, zones, repairs], [2, 24, [], [], []]);
  assert.deepEqual(waived, PRACTICE_RULES);
  const { connected, faults } = check(house);
  assert.deepEqual([connected, faults], [count("vent"), []]);
  assert.equal((await contentOf(house, "a.ifc")).match(/= ?IFCDUCTSEGMENT\(/g).length, count("segment"));
});
