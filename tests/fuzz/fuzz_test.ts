import assert from "node:assert/strict";
import * as fc from "fast-check";
import { generate } from "../../mod.ts";
import { outcomeOf, TARGETS } from "./targets.ts";

const CASES = { footprints: 300, options: 50, planner: 40, rooms: 30, ifc: 30, routers: 30, load: 100 };

for (const [target, numRuns] of Object.entries(CASES)) {
  Deno.test(`fuzzing ${target} gives only sound buildings, faults and refusals`, async () => {
    const seen = new Set();
    const property = fc.property(
      TARGETS[target].inputs,
      async (input) => void seen.add(await outcomeOf(target, input)),
    );
    await fc.assert(property, { seed: 1, numRuns });
    // A router gets no repair, so its buildings are seldom free of faults.
    const made = target === "routers" ? "faulty" : "sound";
    assert.ok(seen.has(made) && seen.has("refused"), "the inputs must reach both");
  });
}

Deno.test("a scrap of wall that only touches its edge has a length, so its house loads", async () => {
  assert.equal(await outcomeOf("options", { type: "house", seed: 1894290976 }), "sound");
});

Deno.test("duct sizes of which none fits a track do not keep the shafts sharing it out for ever", async () => {
  const air = { sizes: { diameters: [243.3], longSides: [74.74] } };
  const options = { type: "office", seed: 1189429260, storeys: 1, air };
  assert.equal(await outcomeOf("options", options), "refused");
});

Deno.test("a router that leads every duct straight from the source gives faults, and a model that loads", async () => {
  const building = { type: "office", storeys: 1, footprint: [[0, 0], [40, 0], [40, 14], [0, 14]] };
  assert.equal(await outcomeOf("routers", { answer: "straight", edits: [], building, seed: 5 }), "faulty");
});

Deno.test("a box's angle in degrees is refused", () => {
  const volume = { shape: "box", centre: [0, 0, 2], size: [20, 10, 4], angle: 150 } as const;
  assert.throws(() => generate({ region: { volume } }), /region.volume.angle.*radians/);
});

Deno.test("a hall does not take in a pocket that is larger than itself", () => {
  const footprint = JSON.parse(`[[5.297,-1.147],[7.408,1.967],[6.895,6.052],[7.888,19.581],[-0.737,7],[-2.576,3.686],
    [-10.223,5.036],[-5.774,-0.148],[-11.973,-6.391],[-1.841,-2.586],[-1.448,-10.138],[1.374,-3.691],[2.538,-2.171]]`);
  const { hatches: [hatch], spaces } = generate({ type: "house", storeys: 1, seed: 5, footprint });
  assert.equal(spaces.find(({ id }) => id === hatch.space)!.use, "hall");
});

Deno.test("a saved obstacle with no parts is refused", async () => {
  const house = generate({ seed: 7 });
  const value = { ...house, obstacles: house.obstacles.map((obstacle) => ({ ...obstacle, parts: [] })) };
  assert.equal(await outcomeOf("load", { value }), "refused");
});

Deno.test("a space whose shape is something else, and an attic with no storey under it, are read", async () => {
  const plain = { storeys: 1, height: 2.42, missing: [], added: [], angle: 0, damage: null };
  const misshapen = { ...plain, names: ["Bedroom", "Office", "Hall"], storeys: 2, angle: 6.18, damage: [574, "#1"] };
  assert.notEqual(await outcomeOf("ifc", [misshapen, {}]), "refused");
  const attic = { ...plain, names: ["Attic", "Office", "Laundry", "Stair", "Shaft"] };
  assert.notEqual(await outcomeOf("ifc", [attic, { rooms: { "space-0-1": { use: "shaft" } } }]), "refused");
});
