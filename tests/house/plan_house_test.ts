import assert from "node:assert/strict";
import * as fc from "fast-check";
import { check } from "../../lib/check/check.ts";
import { intersectionOf, unionOf } from "../../lib/geometry/booleans.ts";
import { innerBox } from "../../lib/geometry/inner_box.ts";
import { areaOf, contains, depthInside, type Polygon, polygonOf } from "../../lib/geometry/polygon.ts";
import { along2, direction2, distanceToSegment, left2, lerp2, type Vec2 } from "../../lib/geometry/vec2.ts";
import type { Building } from "../../lib/model/building.ts";
import { Refusal } from "../../lib/model/errors.ts";
import { type Options, resolveOptions } from "../../lib/model/options.ts";
import { isOutdoors } from "../../lib/model/uses.ts";
import { planHouse } from "../../lib/plan/house/plan_house.ts";
import { emptyHouse, onAnyOutline, seeds } from "./houses.ts";

const plan = (options: Options) => planHouse(resolveOptions(options));
const total = (polygons: readonly Polygon[]) => polygons.reduce((sum, polygon) => sum + areaOf(polygon), 0);
const faultsOf = (house: Building) => check(house).faults.filter(({ area }) => area === "architecture");
const rooms = (house: Building, use: string) => house.spaces.filter((space) => space.use === use);
const box = (x: number, y: number): Vec2[] => [[0, 0], [x, 0], [x, y], [0, y]];

Deno.test("on any outline, cells tile each floor and every room can be reached", async () => {
  await fc.assert(
    fc.property(onAnyOutline, (options) => {
      for (const { spaces, outline } of plan(options).storeys) {
        const cells = spaces.filter(({ use }) => !isOutdoors(use)).map(({ cell }) => cell);
        assert(Math.abs(total(cells) - areaOf(outline)) < 0.01, "the areas add up");
        assert(Math.abs(total(intersectionOf(unionOf(cells), [outline])) - areaOf(outline)) < 0.05, "nothing is bare");
      }
      assert.deepEqual(faultsOf(emptyHouse(options)), []);
    }),
    { seed: 1, numRuns: 12, endOnFailure: true },
  );
});

Deno.test("seeded houses are sound, with rooms of believable sizes", () => {
  const limits = { living: [10, 55], kitchen: [5.5, 28], bedroom: [7, 32], bathroom: [3.4, 15] };
  for (const seed of seeds(40)) {
    const house = emptyHouse({ seed });
    assert.deepEqual(faultsOf(house), [], `seed ${seed}`);
    for (const [use, [least, most]] of Object.entries(limits)) {
      const areas = rooms(house, use).map(({ outline }) => areaOf(outline));
      assert(areas.length && areas.every((area) => area > least - 0.1 && area < most), `seed ${seed}: ${use} ${areas}`);
    }
  }
});

Deno.test("the shaft is clear on every floor, and faces a hall whose centreline passes it", () => {
  for (const seed of seeds(20)) {
    const house = emptyHouse({ seed, storeys: 2 + seed % 2 }), [{ front, depth }] = house.shafts;
    const inward = left2(direction2(...front)), ends = [lerp2(...front, 0.01), lerp2(...front, 0.99)];
    for (const { level, corridors } of house.storeys.filter(({ kind }) => kind === "floor")) {
      const useAt = (at: Vec2) => house.spaces.find((s) => s.storey === level && contains(s.outline, at))?.use;
      for (const end of ends) {
        for (const by of [0.01, depth - 0.01]) assert.match(useAt(along2(end, inward, by))!, /shaft|closet/);
        for (const by of [-0.13, -1.21]) assert.equal(useAt(along2(end, inward, by)), "hall");
        assert(corridors.some((line) => distanceToSegment(end, ...line) < 0.8));
      }
    }
  }
});

Deno.test("winding, a repeated corner and a collinear one do not change the plan", () => {
  const l: Vec2[] = [[0, 0], [13, 0], [13, 8], [5, 8], [5, 12], [0, 12]];
  const variants = [l.toReversed(), l.toSpliced(2, 0, l[2]), l.toSpliced(1, 0, [6, 0]), [
    ...l.slice(3),
    ...l.slice(0, 3),
  ]];
  for (const footprint of variants) assert.deepEqual(plan({ footprint }).storeys, plan({ footprint: l }).storeys);
});

Deno.test("one outline gets different plans from different seeds", () => {
  const plans = seeds(12).map((seed) =>
    JSON.stringify(plan({ seed, storeys: 1, footprint: box(14, 9) }).storeys.at(-1))
  );
  assert.equal(new Set(plans).size, 12);
});

Deno.test("a seeded outline has the shape and the area that were asked for", () => {
  for (const [shape, corners] of [["rectangle", 4], ["L", 6], ["T", 8], ["U", 8]] as const) {
    const { outline } = plan({ storeys: 1, house: { shape, area: 150 } }).storeys[0];
    assert.equal(outline.outer.length, corners);
    assert(Math.abs(areaOf(outline) - 150) < 3);
  }
});

Deno.test("a house has exactly the bedrooms, the stair and the hall that were asked for", () => {
  for (const bedrooms of [1, 2, 4, 6]) {
    for (const storeys of [1, 2, 3]) {
      const stair = bedrooms < 3 ? "straight" : "half-turn";
      const house = emptyHouse({ seed: bedrooms, storeys, house: { bedrooms, stair, hallWidth: 1.5 } });
      assert.equal(rooms(house, "bedroom").length, bedrooms);
      assert(house.stairs.every(({ shape }) => shape === stair));
      assert(depthInside(rooms(house, "hall")[0].outline, lerp2(...house.storeys[0].corridors[0], 0.5)) > 0.749);
    }
  }
});

Deno.test("the user's room sizes are aimed at", () => {
  const meanBedroom = (area: number) => {
    const all = seeds(6).flatMap((seed) =>
      rooms(
        emptyHouse({ seed, storeys: 2, footprint: box(13, 10), house: { rooms: { bedroom: { area } } } }),
        "bedroom",
      )
    );
    return total(all.map(({ outline }) => outline)) / all.length;
  };
  assert(meanBedroom(20) > 1.4 * meanBedroom(10));
});

Deno.test("a tight outline gets the plant and the storeys that fit it, and its options make it again", () => {
  const tight = plan({ seed: 2, footprint: box(9, 4.4) });
  assert.deepEqual(planHouse(tight.options).storeys, tight.storeys);
  assert.deepEqual(faultsOf(emptyHouse(tight.options)), []);
});

Deno.test("what cannot be a house is refused with the cause and a remedy", () => {
  const refuses = (options: Options, message: RegExp) =>
    assert.throws(() => plan(options), (error) => error instanceof Refusal && message.test(error.message));
  refuses({ footprint: box(4, 4) }, /16 m².*too small.*Use a larger footprint/);
  refuses({ footprint: box(30, 2.2), storeys: 1 }, /too narrow/);
  refuses({ house: { rooms: { bedroom: { area: 3 } } } }, /bedroom.area is 3 m².*Use 7 or more/);
  refuses({ storeys: 4 }, /1 to 3 storeys.*apartments/);
  refuses({ footprint: box(12, 9), house: { shape: "L" } }, /house.shape/);
  refuses(
    { footprint: box(9, 8), storeys: 1, air: { plant: "attic" }, house: { bedrooms: 6 } },
    /fewer house.bedrooms/,
  );
});

Deno.test("innerBox finds the largest rectangle in an L, and stays inside a triangle", () => {
  const l = polygonOf([[0, 0], [10, 0], [10, 4], [3, 4], [3, 9], [0, 9]]);
  assert.deepEqual(innerBox(l, 1), { min: [0, 0], max: [10, 4] });
  // The largest rectangle in a right triangle has half its area.
  const { min, max } = innerBox(polygonOf([[0, 0], [12, 0], [0, 6]]), 1);
  assert(max[0] / 12 + max[1] / 6 < 1 + 1e-9 && (max[0] - min[0]) * (max[1] - min[1]) > 17.9);
});

Deno.test("a basement is one room, also where the stair cuts a sliver off a round outline", () => {
  const footprint = seeds(14).map((i): Vec2 => [5 * Math.cos(i * Math.PI / 7), 5 * Math.sin(i * Math.PI / 7)]);
  for (const seed of seeds(4)) {
    const house = emptyHouse({ seed, footprint, storeys: 2, air: { plant: "basement" }, house: { stair: "straight" } });
    assert.equal(rooms(house, "basement").length, 1);
    assert.deepEqual(faultsOf(house), []);
  }
});

Deno.test("a finely curved outline gets a front door, and keeps close to its curve", () => {
  const footprint = seeds(64).map((i): Vec2 => [6 * Math.cos(i * Math.PI / 32), 6 * Math.sin(i * Math.PI / 32)]);
  const house = emptyHouse({ footprint, storeys: 1 });
  assert.deepEqual(faultsOf(house), []);
  assert(areaOf(house.storeys[0].outline) > 0.98 * Math.PI * 36);
});

Deno.test("a stair keeps clear of the mitre at the tip of a sharp notch", () => {
  const footprint: Vec2[] = [[0, 0], [15, 0], [15, 10], [9, 10], [7.5, 6.2], [6, 10], [0, 10]];
  for (const seed of seeds(4)) {
    assert.deepEqual(faultsOf(emptyHouse({ seed, footprint, storeys: 2, house: { stair: "straight" } })), []);
  }
});

Deno.test("no door goes into the scrap of a wall that is left in a joint", () => {
  const xs = [11.08, 2.848, 0.628, -5.302, -3.493, -20.59, -2.848, -0.811, 4.425, 3.581];
  const ys = [0, 2.574, 11.432, 8.911, 2.122, 0, -2.574, -14.76, -7.437, -2.175];
  const house = emptyHouse({ footprint: xs.map((x, i) => [x, ys[i]] as const), storeys: 2, seed: 173 });
  assert.deepEqual(check(house).faults.filter(({ kind }) => kind === "bad-opening"), []);
});
