import assert from "node:assert/strict";
import { planMetrics } from "../../lib/analysis/plan_metrics.ts";
import { RoomGraph } from "../../lib/analysis/plan_graph.ts";
import { check } from "../../lib/check/check.ts";
import { areaOf } from "../../lib/geometry/polygon.ts";
import type { Vec2 } from "../../lib/geometry/vec2.ts";
import type { Building } from "../../lib/model/building.ts";
import { Refusal } from "../../lib/model/errors.ts";
import { emptyHouse, seeds } from "./houses.ts";

const box = (x: number, y: number): Vec2[] => [[0, 0], [x, 0], [x, y], [0, y]];
const named = (pattern: RegExp) => ({ spaces }: Building) => spaces.some(({ name }) => pattern.test(name));
const floorAreas = ({ storeys }: Building) =>
  storeys.filter(({ kind }) => kind === "floor").map(({ outline }) => areaOf(outline));
const SEEDED = seeds(60).map((seed) => emptyHouse({ seed }));

const SHOWS = {
  garage: named(/^Garage/),
  porch: named(/^Porch/),
  terrace: named(/^Terrace/),
  diningRoom: named(/^Dining/),
  ensuite: named(/^En-suite/),
  utility: named(/^Utility/),
  study: named(/^Study/),
  wardrobes: named(/wardrobe/),
  wing: (house: Building) => floorAreas(house)[1] < floorAreas(house)[0] - 5,
  openKitchen: (house: Building) =>
    new RoomGraph(house).doorwaysOf(house.spaces.find(({ use }) => use === "kitchen")!)
      .some(({ opening, to }) => opening.kind === "archway" && (to?.use === "living" || to?.use === "dining")),
};

Deno.test("each feature is there when it is asked for, and not when it is forbidden", () => {
  for (const [feature, shows] of Object.entries(SHOWS)) {
    for (const isWanted of [true, false]) {
      for (const footprint of [undefined, box(15, 9)]) {
        const house = emptyHouse({
          type: "house",
          seed: feature,
          storeys: 2,
          footprint,
          house: { [feature]: isWanted },
        });
        assert.equal(shows(house), isWanted, `${feature} ${isWanted} ${footprint ? "on a footprint" : "seeded"}`);
      }
    }
  }
});

Deno.test("a feature that does not fit is refused by its name", () => {
  for (const feature of ["wing", "garage"]) {
    assert.throws(
      () => emptyHouse({ type: "house", storeys: 2, footprint: box(6.5, 6.5), house: { [feature]: true } }),
      (error) => error instanceof Refusal && error.message.includes(`house.${feature}`),
    );
  }
});

Deno.test("an outline with a garage keeps the shape and the area that were asked for", () => {
  for (const [shape, corners] of [["rectangle", 4], ["L", 6], ["T", 8], ["U", 8]] as const) {
    for (const storeys of [1, 2]) {
      const house = emptyHouse({ storeys, house: { shape, area: 170, garage: true } });
      assert.equal(house.storeys[0].outline.outer.length, corners);
      assert(Math.abs(floorAreas(house)[0] - 170) < 3, `${shape}: ${floorAreas(house)[0]} m²`);
    }
  }
});

Deno.test("private rooms lead only to their own rooms, and a garage to no bedroom or bathroom", () => {
  const leadsTo = { closet: [], storage: [], wc: [], bathroom: ["utility"], bedroom: ["bathroom", "closet", "office"] };
  for (const house of SEEDED) {
    const graph = new RoomGraph(house);
    const isShared = ({ use }) => ["hall", "living", "dining", "stair"].includes(use);
    for (const room of house.spaces) {
      const others = graph.neighboursOf(room);
      if (room.use === "garage") assert(others.length && others.every(({ use }) => !/^(bed|bath)room|wc/.test(use)));
      if (!(room.use in leadsTo)) continue;
      const further = others.filter((other) => !isShared(other) && !leadsTo[room.use].includes(other.use));
      assert(further.length <= Number(room.use !== "bedroom"), `${house.name}: ${room.name}`);
    }
  }
});

Deno.test("every planned door finds its wall, and the entrance has the front door", () => {
  for (const house of SEEDED) {
    assert.deepEqual(house.skipped, [], house.name);
    const entrance = house.spaces.find(({ name }) => name === "Entrance")!;
    assert.equal(new RoomGraph(house).exitsOf(entrance).length, 1, house.name);
  }
});

Deno.test("seeded houses meet the aims that need no furniture", () => {
  const aims = ["porchOrTerrace", "joinedKitchen", "oneToilet", "sixBedrooms", "wideEntrance", "groundToilet"];
  const blunders = ["floorWithoutBathroom", "bedroomByFrontDoor", "hiddenBathroom", "storeBehindStore"];
  const metrics = new Map(planMetrics(SEEDED).map((metric) => [metric.id as string, metric]));
  for (const aim of [...aims, ...blunders]) assert(metrics.get(`houses.${aim}`)!.met, aim);
});

Deno.test("nearly every main bathroom upstairs lies over a wet room", () => {
  const houses = seeds(30).map((seed) => emptyHouse({ seed, storeys: 2, house: { ensuite: false } }));
  assert(planMetrics(houses).find(({ id }) => id === "houses.stackedBathroom")!.value >= 85);
});

Deno.test("few seeded houses have the same rooms joined in the same way", () => {
  const keys = SEEDED.map((house) => {
    const graph = new RoomGraph(house);
    return house.spaces.map((room) => `${room.use}(${graph.neighboursOf(room).map(({ use }) => use).sort()})`).sort()
      .join();
  });
  assert(new Set(keys).size >= 57);
});

Deno.test("no bedroom has its only outside wall behind the roof of a garage", () => {
  for (const seed of seeds(20)) {
    const house = emptyHouse({ seed, storeys: 2, house: { shape: "rectangle", garage: true, bedrooms: 4 } });
    assert.deepEqual(check(house).faults.filter(({ kind }) => kind === "room-without-window"), []);
  }
});
