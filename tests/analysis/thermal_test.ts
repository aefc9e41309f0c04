import assert from "node:assert/strict";
import { outdoorAirLoad, thermalView, unitLoad } from "../../lib/analysis/thermal.ts";
import { catalogueOf } from "../../lib/furnish/catalogue.ts";
import { polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import type { SystemKind } from "../../lib/model/air.ts";
import { type Building, emptyBuilding } from "../../lib/model/building.ts";
import { type Options, resolveOptions } from "../../lib/model/options.ts";
import type { RoomUse } from "../../lib/model/uses.ts";

// A 4 × 5 m office under the roof. Its one outside wall is 4 × 2.5 m, faces −y and has 3 m² of glass.
function office(angle: number, options: Options = {}): Building {
  const outline = polygonOf(rectangle([0, 0], [4, 5]));
  const wall = { id: "wall", storey: 0, from: [0, 0], to: [4, 0], thickness: 0.3, base: 0, height: 2.5 } as const;
  return {
    ...emptyBuilding(resolveOptions(options), "office", { origin: [0, 0], angle }),
    spaces: [{ id: "room", storey: 0, use: "office", name: "Office", outline, height: 2.5, voidDepth: 0, axis: 0 }],
    walls: [{ ...wall, outline: [], left: "room", kind: "outside", material: "concrete" }],
    openings: [{ id: "window", kind: "window", wall: "wall", offset: 2, width: 2, sill: 0.9, height: 1.5 }],
  };
}

const assertNear = (actual: number, expected: number) =>
  assert.ok(Math.abs(actual / expected - 1) < 1e-3, `${actual} is not ${expected}`);

Deno.test("an office's loads match a sum by hand", () => {
  const [room] = thermalView(office(0)).rooms;
  // Wall, glass, roof, south sun, one person, lights and equipment.
  assertNear(room.cooling, 37.17 + 45.9 + 104.4 + 420 + 75 + 140 + 156);
  // Wall, glass, roof, floor and cracks, over 31 K.
  assertNear(room.heating, (4.13 + 5.1 + 3.6 + 3.2 + 5.882) * 31);
  assertNear(room.outdoorAir, 0.0085);
  assertNear(room.supply, 978.47 / 1210 / 11);
});

Deno.test("the sun follows the way that a window faces on the site", () => {
  const suns = [0, 1, 2].map((quarters) => thermalView(office(quarters * Math.PI / 2)).rooms[0].gains.sun);
  [350, 550, 120].forEach((peak, i) => assertNear(suns[i], 3 * 0.4 * peak));
});

const used = (building: Building, use: RoomUse, dwelling?: string): Building => (
  { ...building, spaces: [{ ...building.spaces[0], use, dwelling }] }
);

Deno.test("a bedroom in no dwelling has a house's U-values and furnace air, whatever the building's type", () => {
  const [house] = thermalView(used(office(0), "bedroom")).rooms;
  // 0.32 × 7 of wall, 1.7 × 3 of glass, 0.14 and 0.16 × 20 of roof and floor, and 0.35 changes of 50 m³.
  assertNear(house.heating, (2.24 + 5.1 + 2.8 + 3.2 + 5.882) * 31);
  assertNear(house.heatingFlow, 595.88 / 1210 / 35);
  assertNear(house.gains.walls + house.gains.roof, 2.24 * 9 + 2.8 * 29);
  const [flat] = thermalView({ ...used(office(0), "bedroom", "flat"), type: "house" }).rooms;
  assertNear(flat.heatingFlow, 679.27 / 1210 / 11);
});

Deno.test("options override U-values and the temperatures of rooms and supply air", () => {
  const uValues = { wall: 1, roof: 0.5, floor: 0.25, window: 3 };
  const climate = { uValues, indoors: { summer: 26, winter: 20 }, supply: { cooling: 16, heating: 40 } };
  const [room] = thermalView(office(0, { climate })).rooms;
  assertNear(room.heatingFlow, (7 + 9 + 10 + 5 + 5.882) * 30 / 1210 / 20);
  assertNear(room.coolingFlow, (16 * 7 + 10 * 27 + 420 + 371) / 1210 / 10);
});

Deno.test("south of the equator the sun is in the north, unless climate.sun says otherwise", () => {
  const sunInSydney = (angle: number, sun = {}) => {
    const site = { origin: [0, 0], angle, geo: { longitude: 151.2, latitude: -33.9 } } as const;
    return thermalView({ ...office(0, { climate: { sun } }), site }).rooms[0].gains.sun / (3 * 0.4);
  };
  assertNear(sunInSydney(0), 120);
  assertNear(sunInSydney(Math.PI), 350);
  assertNear(sunInSydney(0, { south: 350 }), 350);
  assertNear(sunInSydney(Math.PI, { north: 120 }), 120);
});

Deno.test("a unit is sized at the peak of its rooms' sum, with its outdoor air", () => {
  const [east, west] = [1, 3].map((quarters) => thermalView(office(quarters * Math.PI / 2)).rooms[0]);
  const { options } = office(0);
  // Each room peaks at 558.47 + 660 W. At either peak the other has a tenth of its sun.
  assertNear(east.cooling + west.cooling, 2436.94);
  assertNear(unitLoad([east, west], 0, options).cooling, 2 * 558.47 + 660 + 66);
  // 100 L/s carry 121 W/K, over 31 and 9 K.
  assertNear(outdoorAirLoad(0.1, options).heating, 3751);
  const recovered = unitLoad([east, west], 0.1, options, 0.75);
  assertNear(recovered.heating, 2 * 679.27 + 3751 / 4);
  assertNear(recovered.cooling, 1842.94 + 1089 / 4);
  assertNear(thermalView(office(0)).coincident.heating, 679.27 + 0.0085 * 1210 * 31);
});

Deno.test("a room with glass on two sides is sized at one hour", () => {
  const one = office(Math.PI / 2), [wall] = one.walls;
  const walls = [wall, { ...wall, id: "back", from: [4, 5], to: [0, 5] } as const];
  const openings = [one.openings[0], { ...one.openings[0], id: "other", wall: "back" }];
  assertNear(thermalView({ ...one, walls, openings }).rooms[0].gains.sun, 660 + 66);
});

/** The office with a 2 × 5 m space to its east, whose outside wall is 5 × 2.5 m. */
function withNeighbour(use: RoomUse): Building {
  const one = office(0), [wall] = one.walls;
  return {
    ...one,
    spaces: [...one.spaces, { ...one.spaces[0], id: "next", use, outline: polygonOf(rectangle([4, 0], [6, 5])) }],
    walls: [
      wall,
      { ...wall, id: "between", kind: "partition", from: [4, 0], to: [4, 5], right: "next" },
      { ...wall, id: "east", from: [6, 0], to: [6, 5], left: "next" },
    ],
  };
}

Deno.test("the losses of a stair, a closet or a store go to the room beside it, as does a wall to a garage", () => {
  for (const use of ["stair", "closet", "storage"] as const) {
    // Its wall, roof, floor and cracks.
    assertNear(thermalView(withNeighbour(use)).rooms[0].heating, 679.27 + (7.375 + 1.8 + 1.6 + 2.941) * 31);
  }
  const apart = withNeighbour("stair");
  assertNear(thermalView({ ...apart, walls: apart.walls.toSpliced(1, 1) }).heating, thermalView(apart).heating);
  assertNear(thermalView(withNeighbour("garage")).heating, 679.27 + 7.375 * 31);
});

Deno.test("public toilets extract 24 L/s for each toilet", () => {
  const exhaust = (use: RoomUse, count: number, options?: Options) => {
    const toilet = { id: "toilet", storey: 0, space: "room", kind: "toilet", at: [1, 1], angle: 0 } as const;
    const furnitureTypes = { toilet: catalogueOf({}).types.get("toilet")! };
    const building = {
      ...used(office(0, { type: "office", ...options }), use),
      furnitureTypes,
      furniture: Array(count).fill(toilet),
    };
    return Math.round(1000 * thermalView(building).rooms[0].exhaust);
  };
  assert.deepEqual([exhaust("toilets", 0), exhaust("toilets", 3), exhaust("bathroom", 1)], [24, 72, 10]);
  assert.equal(exhaust("toilets", 3, { air: { rules: { toiletExtract: 35 } } }), 105);
  assert.equal(exhaust("toilets", 3, { air: { rooms: { toilets: { exhaust: 90 } } } }), 90);
});

Deno.test("where air only ventilates, the load is left to radiators, in rooms without a zone too", () => {
  const left = (system: SystemKind) => {
    const building = withNeighbour("hall"), zone = { id: "zone", name: "Zone", system, unit: "unit", spaces: ["room"] };
    return thermalView({ ...building, air: { ...building.air, zones: [zone] } });
  };
  assert.deepEqual(left("vav").radiators, { heating: 0, cooling: 0 });
  assertNear(left("heat-recovery").rooms[0].radiators.cooling, 978.47);
  assertNear(left("outdoor-air").radiators.heating, 679.27 + 13.716 * 31);
});
