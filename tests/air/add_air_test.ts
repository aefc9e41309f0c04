import assert from "node:assert/strict";
import { addAir, type Building, check, designAir, generate, type Options, Refusal, thermalView } from "../../mod.ts";
import { rectangle } from "../../lib/geometry/polygon.ts";
import { isWet } from "../../lib/model/uses.ts";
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
        assert.deepEqual(new Set(returns.map(({ storey }) => storey)), new Set([0, 1, 2].slice(0, storeys)));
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
  { type: "tower", storeys: 11, footprint: rectangle([0, 0], [24, 16]) },
];
for (const options of BLOCKS) {
  Deno.test(`${options.type}: no fault, and a fire damper wherever a duct passes a rated wall, as those of shafts are`, () => {
    const building = generate({ ...options, seed: 5 });
    assert.deepEqual(airFaults(building), []);
    const shafts = new Set(building.spaces.filter(({ use }) => use === "shaft").map(({ id }) => id));
    const shaftWalls = building.walls.filter(({ left, right }) => shafts.has(left!) || shafts.has(right!));
    assert.ok(shaftWalls.every(({ fireRating }) => fireRating));
    const rated = new Set(building.walls.filter(({ fireRating }) => fireRating).map(({ id }) => id));
    const passages = building.holes.filter(({ host }) => rated.has(host));
    assert.ok(passages.length >= 3 * options.storeys! - 1);
    assert.equal(building.air.parts.filter(({ kind }) => kind === "fireDamper").length, passages.length);
  });
}

Deno.test("each dry room gets the air that its load needs, wet ones are under suction, and as much air leaves as enters", () => {
  for (const options of [{ seed: 4 }, { seed: 4, type: "office", storeys: 2 }] as Options[]) {
    const building = generate(options), view = thermalView(building);
    // A hood runs only now and then.
    const hoods = building.air.networks.filter(({ purpose }) => purpose === "hood").map(({ id }) => id);
    const vents = ventsOf(building).filter(({ network }) => !hoods.includes(network));
    const flowOf = (system: string, space?: string) =>
      total(vents.filter((vent) => vent.system === system && vent.space === space).map(({ ports }) => ports[0].flow));
    const supplies = view.rooms.map(({ space }) => flowOf("supply", space));
    view.rooms.forEach((room, i) => {
      if (isWet(room.use)) assert.ok(supplies[i] < flowOf("exhaust", room.space));
      else if (supplies[i]) assert.ok(supplies[i] >= Math.max(room.supply, room.outdoorAir) - 1e-9, room.name);
      else assert.equal(room.use, "hall");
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

Deno.test("the router moves no wall, and no vent but by a recorded repair, and each vent that it misses has a cause", () => {
  let missed = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const [searched, jogged] = (["search", "jog"] as const).map((router) => generate({ seed, router }));
    const moved = [searched, jogged].flatMap(({ air }) => air.repairs).map(({ part }) => part);
    const places = (building: Building) =>
      ventsOf(building).filter(({ id, space }) => space && !moved.includes(id))
        .map(({ id, ports }) => `${id} ${ports[0].at}`).sort();
    assert.deepEqual(jogged.walls, searched.walls);
    assert.deepEqual(places(jogged), places(searched));
    const { vents, connected } = check(jogged);
    assert.equal(ventsOf(jogged).filter(({ unrouted }) => unrouted?.cause).length, vents - connected);
    missed += vents - connected;
  }
  assert.ok(missed > 0);
});

Deno.test("addAir changes no argument, and gives the same systems again", () => {
  // Loose furniture comes after the ducts, which would go round it the second time.
  const house = { ...generate({ seed: 9 }), furniture: [] };
  const before = JSON.stringify(house);
  assert.deepEqual(addAir(house).air, house.air);
  assert.equal(JSON.stringify(house), before);
});

Deno.test("an attic furnace stands in one place for every router", () => {
  const options = { storeys: 3, air: { plant: "attic" } } as const;
  const [searched, jogged] = (["search", "jog"] as const).map((router) => generate({ ...options, router }));
  const furnaceOf = (house: Building) => house.air.parts.filter(isMover).find(({ kind }) => kind === "furnace")!.body;
  assert.deepEqual(furnaceOf(jogged), furnaceOf(searched));
});

Deno.test("an attic furnace whose air is too much for a duct on the floor blows it out higher up", () => {
  const outletOver = (summer: number) => {
    const footprint = [[0, 0], [12, 0], [12, 10], [0, 10]] as const;
    const climate = { summer, solarGain: summer / 60 };
    const house = generate({ type: "house", footprint, storeys: 3, air: { plant: "attic" }, climate });
    const { streams } = designAir(house).units.find(({ kind }) => kind === "furnace")!;
    return streams.find(({ system }) => system === "supply")!.port.at[2];
  };
  assert.ok(outletOver(24) < 0.3 && outletOver(38) > 0.5);
});

Deno.test("a house whose walls meet at a fine angle, and an office on a triangle, are sound", () => {
  const skewed = [[0, 0], [18, 0], [18.6, 12], [0.6, 12]] as const;
  assert.deepEqual(airFaults(generate({ type: "house", storeys: 2, seed: 396, footprint: skewed })), []);
  const triangle = [[4, 14], [25, 17], [2, 29]] as const;
  assert.deepEqual(airFaults(generate({ type: "office", storeys: 3, seed: 3, footprint: triangle })), []);
});

Deno.test("a large house with close rafters is sound, or is refused with a remedy", () => {
  for (const [area, plant] of [[250, undefined], [250, "closet"], [350, undefined]] as const) {
    try {
      assert.deepEqual(
        airFaults(generate({ seed: 2, storeys: 3, house: { rafterSpacing: 0.4, area }, air: { plant } })),
        [],
      );
    } catch (error) {
      if (!(error instanceof Refusal) || (area === 250 && !plant)) throw error;
      assert.match(error.message, /air\.plant|air\.system|house\.rafterSpacing/);
    }
  }
});

Deno.test("doors that nearly reach the ceiling leave every room a way for its air", () => {
  for (let seed = 0; seed < 12; seed++) {
    assert.deepEqual(airFaults(generate({ seed, doors: { height: 2.28 } })), [], `seed ${seed}`);
  }
});

Deno.test("a heat-recovery unit in a crawlspace has room for the insulation of its ducts", () => {
  const air = { system: "heat-recovery", plant: "crawlspace", shape: "rectangular" } as const;
  for (let seed = 0; seed < 6; seed++) assert.deepEqual(airFaults(generate({ seed, air })), [], `seed ${seed}`);
});

Deno.test("a furnace that is wider than a shaft by the foundation wall goes elsewhere, or is refused by name", () => {
  const narrow = { type: "house", seed: 7, storeys: 2, footprint: rectangle([0, 0], [18, 4.4]) } as const;
  assert.deepEqual(airFaults(generate(narrow)), []);
  assert.throws(() => generate({ ...narrow, air: { plant: "crawlspace" } }), /foundation wall.*air\.plant/);
});

Deno.test("transfer grilles share a short wall, where the first at its full size would leave no place for the second", () => {
  const house = generate({ type: "house", seed: 919368 });
  const [{ from, flow }] = designAir({ ...house, furniture: [] }).passages;
  const grilles = house.air.transfers.filter((each) => each.from === from);
  assert.ok(flow > 0.45 && grilles.length > 1);
  assert.ok(Math.abs(total(grilles.map((each) => each.flow)) - flow) < 1e-9);
  assert.deepEqual(airFaults(house), []);
});

Deno.test("return air goes round through a neighbour's void where ducts fill the wall to the corridor's", () => {
  const office = generate({ type: "office", seed: 940437 });
  const useOf = (id: string) => office.spaces.find((room) => room.id === id)!.use;
  const detours = office.air.transfers.filter(({ mount, to }) => mount === "void" && useOf(to) === "kitchenette");
  assert.ok(detours.length > 0 && detours.every(({ from }) => useOf(from) === "openOffice"));
  assert.deepEqual(airFaults(office), []);
});

Deno.test("a small hall under a furnace gets one large return grille, where two would not fit", () => {
  const house = generate({ type: "house", seed: 941328 });
  const returns = ventsOf(house).filter(({ system }) => system === "return");
  assert.deepEqual(returns.map(({ ports }) => Math.round(1000 * ports[0].flow)), [405]);
  assert.deepEqual(airFaults(house), []);
});

Deno.test("a storey's trunk is held to its own layer, and not to the lower one of the attic", () => {
  const house = generate({
    seed: 940410,
    doors: { position: "corner" },
    house: { hallWidth: 1.21, shape: "U", area: 158.96 },
    windows: { bay: 3.95, pier: 0.85 },
    climate: { solarGain: 0.53, uValues: { wall: 0.23, window: 2.34 }, infiltration: 0.15, winter: 1.24 },
    air: { bendCost: 0.8 },
  });
  assert.deepEqual(airFaults(house), []);
});
