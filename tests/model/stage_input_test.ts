import assert from "node:assert/strict";
import * as library from "../../mod.ts";
import { addAccess, addAir, addFixtures, designAir } from "../../mod.ts";
import { addDoors, addFurnishing, addLights, addWindows, assemble, furnish, generate } from "../../mod.ts";
import { resolveOptions, stageInput } from "../../lib/model/options.ts";
import { planHouse } from "../../lib/plan/house/plan_house.ts";

const STAGES = {
  addDoors,
  addWindows,
  addAccess,
  addLights,
  addFixtures,
  designAir,
  addAir,
  furnish,
  addFurnishing: (building) => addFurnishing(building, {}),
};
const refusal = (message) => ({ name: "Refusal", message });
const house = generate({ storeys: 1 });
const withOptions = (holder, changes) => ({ ...holder, options: { ...holder.options, ...changes } });

Deno.test("each stage refuses a bad option by name", () => {
  const plan = planHouse(resolveOptions({ storeys: 1 }));
  for (const [stage, input] of [[assemble, plan], ...Object.values(STAGES).map((stage) => [stage, house])]) {
    assert.throws(() => stage(withOptions(input, { router: "serch" })), refusal(/Did you mean search\?/));
    assert.throws(() => stage(withOptions(input, { air: { frictionRate: -1 } })), refusal(/^air\.frictionRate must/));
  }
});

Deno.test("options that have passed are parsed again only after an edit in place", () => {
  const building = generate({ storeys: 1 });
  assert.equal(stageInput(building, "stage"), building);
  building.options.doors.height = 0;
  assert.throws(() => addDoors(building), refusal(/^doors\.height must be at least 1\.9/));
});

Deno.test("a group of options that is replaced gets its defaults again", () => {
  const doors = addDoors(withOptions(house, { doors: { width: 0.75 } })).openings.filter(({ width }) => width === 0.75);
  assert.deepEqual([...new Set(doors.map(({ height }) => height))], [2.1]);
});

Deno.test("a forgotten await, or options in place of a building, gets a plain message", () => {
  for (const [name, stage] of Object.entries({ ...STAGES, assemble })) {
    assert.throws(() => stage(Promise.resolve(house)), refusal(new RegExp(`^${name} was given a promise. Put await`)));
    assert.throws(() => stage({ type: "house", storeys: 2 }), refusal(/takes a .* the keys type, storeys\./));
    assert.throws(() => stage(), refusal(/was given nothing/));
  }
  assert.throws(() => furnish("house.json"), refusal(/await load/));
  assert.throws(() => generate(Promise.resolve({ type: "office" })), refusal(/promise/));
});

Deno.test("each function that reads a building names itself when it is given something else", async () => {
  const schedules = ["ductSchedule", "unitSchedule", "terminalSchedule", "ventilationSchedule"];
  const views = ["ductGraph", "thermalView", "pressureView", "structuralView", "plotDucts"];
  for (const name of ["check", ...schedules, ...views, "toIfc", "toGlb", "toGltf"]) {
    const given = async (value) => await library[name](value);
    await assert.rejects(given(Promise.resolve(house)), refusal(new RegExp(`^${name} was given a promise`)));
    await assert.rejects(given(undefined), refusal(new RegExp(`^${name} takes a building`)));
  }
  assert.equal(library.pressureView({ air: house.air }).supplyFlow, library.pressureView(house).supplyFlow);
});
