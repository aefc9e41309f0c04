import assert from "node:assert/strict";
import { addAir, type Building, check, generate, type Options, Refusal, thermalView } from "../../mod.ts";
import { isMover, isVent } from "../../lib/model/air.ts";

const ventsOf = (building: Building) => building.air.parts.filter(isVent);
const airFaults = (building: Building) =>
  check(building).faults.filter(({ area }) => area === "air").map(({ message }) => message);
const total = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

for (const plant of ["attic", "basement", "crawlspace", "closet"] as const) {
  Deno.test(`a furnace in the ${plant} reaches every storey, and each has a return`, () => {
    for (const storeys of [1, 2, 3]) {
      for (const shape of ["round", "rectangular"] as const) {
        const house = generate({ seed: `${plant} ${shape}`, storeys, air: { plant, shape } });
        assert.deepEqual(airFaults(house), []);
        const returns = ventsOf(house).filter(({ system }) => system === "return");
        assert.deepEqual(returns.map(({ storey }) => storey).sort(), [0, 1, 2].slice(0, storeys));
        const furnace = house.air.parts.filter(isMover).find(({ kind }) => kind === "furnace")!;
        assert.equal(house.spaces.find(({ id }) => id === furnace.space)!.use, plant);
        const inFloor = ventsOf(house).some(({ mount }) => mount === "floor");
        assert.equal(inFloor, plant === "basement" || plant === "crawlspace");
      }
    }
  });
}

const BLOCKS: Options[] = [
  { type: "office", storeys: 2 },
  { type: "apartments", storeys: 3, air: { plant: "room" } },
  { type: "tower", storeys: 11 },
];
for (const options of BLOCKS) {
  Deno.test(`${options.type}: three systems without a fault, and a fire damper wherever a duct leaves a shaft`, () => {
    const building = generate({ ...options, seed: 5 });
    assert.deepEqual(airFaults(building), []);
    const shafts = new Set(building.spaces.filter(({ use }) => use === "shaft").map(({ id }) => id));
    const shaftWalls = building.walls.filter(({ left, right }) => shafts.has(left!) || shafts.has(right!));
    const passages = building.holes.filter(({ host }) => shaftWalls.some(({ id }) => id === host));
    assert.ok(passages.length >= 3 * options.storeys! - 1);
    assert.equal(building.air.parts.filter(({ kind }) => kind === "fireDamper").length, passages.length);
  });
}

Deno.test("each room gets the air that its load needs, and as much air leaves a building as enters it", () => {
  for (const options of [{ seed: 4 }, { seed: 4, type: "office", storeys: 2 }] as Options[]) {
    const building = generate(options), vents = ventsOf(building), view = thermalView(building);
    const flowOf = (system: string, space?: string) =>
      total(vents.filter((vent) => vent.system === system && vent.space === space).map(({ ports }) => ports[0].flow));
    const supplies = view.rooms.map(({ space }) => flowOf("supply", space));
    view.rooms.forEach((room, i) => {
      if (supplies[i]) assert.ok(supplies[i] >= Math.max(room.supply, room.outdoorAir) - 1e-9, room.name);
      else assert.ok(["hall", "bathroom", "toilets"].includes(room.use), room.name);
    });
    assert.ok(total(supplies) >= view.supply);
    assert.ok(flowOf("outdoor") >= view.outdoorAir - 1e-9);
    assert.ok(Math.abs(flowOf("outdoor") - flowOf("exhaust")) < 1e-9);
  }
});

Deno.test("a harsher climate needs more air, and still finds room for it", () => {
  const climate = { summer: 45, winter: -35, solarGain: 0.7 };
  for (const options of [{ seed: 2 }, { seed: 2, type: "office", storeys: 2 }] as Options[]) {
    const harsh = generate({ ...options, climate });
    assert.ok(thermalView(harsh).supply > 1.3 * thermalView(generate(options)).supply);
    assert.deepEqual(airFaults(harsh), []);
  }
});

Deno.test("the router moves no wall and no vent, and each vent that it misses has a cause", () => {
  let missed = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const [searched, jogged] = (["search", "jog"] as const).map((router) => generate({ seed, router }));
    const places = (building: Building) =>
      ventsOf(building).filter(({ space }) => space).map(({ ports }) => ports[0].at.join()).sort();
    assert.deepEqual(jogged.walls, searched.walls);
    assert.deepEqual(places(jogged), places(searched));
    const { vents, connected } = check(jogged);
    assert.equal(ventsOf(jogged).filter(({ unrouted }) => unrouted?.cause).length, vents - connected);
    missed += vents - connected;
  }
  assert.ok(missed > 0);
});

Deno.test("addAir changes no argument, and gives the same systems again", () => {
  const house = generate({ seed: 9 }), before = JSON.stringify(house);
  assert.deepEqual(addAir(house).air, house.air);
  assert.equal(JSON.stringify(house), before);
});

Deno.test("an attic furnace moves where its ducts could not carry the air, to one place for every router", () => {
  const options = { seed: 1937, storeys: 3, air: { plant: "attic" } } as const;
  const [searched, jogged] = (["search", "jog"] as const).map((router) => generate({ ...options, router }));
  assert.deepEqual(airFaults(searched), []);
  const furnaceOf = (house: Building) => house.air.parts.filter(isMover).find(({ kind }) => kind === "furnace")!.body;
  assert.deepEqual(furnaceOf(jogged), furnaceOf(searched));
});

Deno.test("an exhaust finds the slot between a rafter and a gable, where a trunk covers the rest of its room", () => {
  for (const seed of [15124, 29676]) assert.deepEqual(airFaults(generate({ seed })), []);
});

Deno.test("an exhaust's drop keeps out of the neck or the arm through which its room is supplied", () => {
  assert.deepEqual(airFaults(generate({ seed: 848 })), []);
  assert.deepEqual(airFaults(generate({ seed: 7877, storeys: 3, air: { plant: "attic" } })), []);
});

Deno.test("an exhaust does not run on inside a wall that it meets at a fine angle", () => {
  const footprint = [[0, 0], [18, 0], [18.6, 12], [0.6, 12]] as const;
  assert.deepEqual(airFaults(generate({ type: "house", storeys: 2, seed: 396, footprint })), []);
});

Deno.test("a seeded furnace goes where the roof has room for its ducts, and a chosen one is refused", () => {
  const options = { seed: 2, storeys: 3, house: { rafterSpacing: 0.4, area: 250 } };
  assert.equal(generate(options).options.air.plant, "attic");
  assert.throws(() => generate({ ...options, air: { plant: "closet" } }), /Set air.plant to "attic"/);
  assert.throws(() => generate({ ...options, house: { rafterSpacing: 0.4, area: 350 } }), /wider house.rafterSpacing/);
});

Deno.test("a trunk narrows to leave a riser that stands by a corner of the attic", () => {
  assert.deepEqual(airFaults(generate({ seed: 74229 })), []);
});

Deno.test("a wide trunk stops short of a shallow room at the end of its corridor, so that branches reach it", () => {
  const footprint = [[4, 14], [25, 17], [2, 29]] as const;
  assert.deepEqual(airFaults(generate({ type: "office", storeys: 3, seed: 3, footprint })), []);
});
