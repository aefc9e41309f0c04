import assert from "node:assert/strict";
import { differenceOf, intersectionOf } from "../../lib/geometry/booleans.ts";
import { areaOf, boundsOf, type Polygon, polygonOf, rectangle, type Ring } from "../../lib/geometry/polygon.ts";
import { sumOf } from "../../lib/model/lists.ts";
import { streamOf } from "../../lib/model/random.ts";
import { axesAt } from "../../lib/plan/block/axes.ts";
import { longestOf, StoreyMeasure, wallsBetween } from "../../lib/plan/block/measure.ts";
import type { PlannedRoom } from "../../lib/plan/block/portions.ts";
import { PROGRAMS } from "../../lib/plan/block/program.ts";
import { Balconies } from "../../lib/plan/flats/balconies.ts";
import { planFlat } from "../../lib/plan/flats/plan_flat.ts";
import { drawPrograms, type FlatRules } from "../../lib/plan/flats/program.ts";

const box = (x0: number, y0: number, x1: number, y1: number) => polygonOf(rectangle([x0, y0], [x1, y1]));
const AXES = axesAt([0, 0], [1, 0]);
const RULES = PROGRAMS.residential.dwellings!;
const SEEDS = [1, 2, 3];

/** A flat with the corridor along y = 0, in a building whose outline is `outline`. */
function roomsIn(
  cell: Polygon,
  outline: Polygon,
  seed: number,
  rules: Partial<FlatRules> = {},
  corridor = box(-9, -2, 30, 0),
) {
  const measure = new StoreyMeasure(outline, corridor);
  const storey = { outlines: [outline], measure, rules: { ...RULES, ...rules }, onGround: false };
  return planFlat({ cell, axes: AXES }, storey, streamOf(seed))!.rooms;
}

/** A flat between two others, 7.5 m from the corridor to its only facade. */
const between = (width: number, seed: number, rules?: Partial<FlatRules>) =>
  roomsIn(box(0, 0, width, 7.5), box(-9, -9, 30, 7.5), seed, rules);
const withUse = (rooms: readonly PlannedRoom[], ...uses: string[]) => rooms.filter(({ use }) => uses.includes(use));

function assertTiles(rooms: readonly PlannedRoom[], cell: Polygon) {
  assert.ok(Math.abs(sumOf(rooms, (room) => areaOf(room.cell)) - areaOf(cell)) < 1e-6);
  assert.ok(sumOf(differenceOf([cell], rooms.map((room) => room.cell)), areaOf) < 0.01);
  for (const room of rooms.slice(1)) assert.ok(longestOf(wallsBetween(room.cell, room.from!.cell)) > 1.1, room.use);
}

Deno.test("a flat has as many bedrooms as its width holds, each on the facade", () => {
  for (const [width, bedrooms] of [[5.6, 0], [8.8, 1], [11.6, 2], [14.6, 3], [18.5, 4]]) {
    const rooms = between(width, 1);
    assertTiles(rooms, box(0, 0, width, 7.5));
    assert.equal(withUse(rooms, "bedroom").length, bedrooms, `${width} m`);
    assert.deepEqual([rooms[0].use, boundsOf(rooms[0].cell.outer).min[1]], ["hall", 0]);
    for (const { cell } of withUse(rooms, "bedroom", "living")) assert.equal(boundsOf(cell.outer).max[1], 7.5);
  }
});

Deno.test("a corner flat puts a bedroom on its second facade", () => {
  // 9 m of facade hold a living room and one bedroom.
  for (const seed of SEEDS) {
    const rooms = roomsIn(box(0, 0, 9, 10), box(0, -9, 30, 10), seed, { mix: { twoBedrooms: 1 } });
    const lit = withUse(rooms, "living", "bedroom").map(({ cell }) => boundsOf(cell.outer));
    assert.equal(lit.length, 3);
    assert.ok(lit.some(({ min, max }) => min[0] < 1e-6 && max[1] < 9));
  }
});

Deno.test("a flat fits around a lift, along a shallow band, and into 32 m²", () => {
  const notched: Ring = [[0, 0], [3, 0], [3, 2.1], [5.1, 2.1], [5.1, 0], [12, 0], [12, 7.5], [0, 7.5]];
  for (const cell of [polygonOf(notched), box(0, 0, 14, 4.2), box(0, 0, 6, 5.4)]) {
    const rooms = roomsIn(cell, box(-9, -9, 30, boundsOf(cell.outer).max[1]), 1);
    assertTiles(rooms, cell);
    for (const use of ["living", "kitchen", "bathroom"]) assert.ok(withUse(rooms, use).length, use);
  }
});

Deno.test("each feature can be asked for, and forbidden", () => {
  const tests: Record<string, (rooms: readonly PlannedRoom[]) => boolean> = {
    openKitchen: (rooms) => withUse(rooms, "kitchen")[0].ways![0].kind === "open",
    bedroomHall: (rooms) => withUse(rooms, "bedroom").every(({ from }) => from!.use === "hall"),
    secondToilet: (rooms) => withUse(rooms, "bathroom", "wc").length > 1,
    enSuite: (rooms) => withUse(rooms, "bathroom").some(({ from }) => from!.use === "bedroom"),
    store: (rooms) => withUse(rooms, "storage", "closet").length > 0,
    utility: (rooms) => withUse(rooms, "utility").length > 0,
    diningRoom: (rooms) => withUse(rooms, "dining").length > 0,
    study: (rooms) => withUse(rooms, "office").length > 0,
  };
  for (const [feature, holds] of Object.entries(tests)) {
    for (const wanted of [true, false]) {
      const rooms = between(14.5, 1, { mix: { twoBedrooms: 1 }, [feature]: wanted });
      assert.equal(holds(rooms), wanted, `${feature}: ${wanted}`);
    }
  }
});

Deno.test("a share gives a feature to that share of the programs", () => {
  const draws = Array.from(
    { length: 400 },
    (_, seed) => drawPrograms(90, { ...RULES, balcony: 0.3 }, streamOf(seed))[0],
  );
  const share = draws.filter(({ has }) => has.balcony).length / draws.length;
  assert.ok(Math.abs(share - 0.3) < 0.06, `${share}`);
});

Deno.test("the area of a kind of room follows the program", () => {
  const area = (use: string, rules: Partial<FlatRules>) =>
    sumOf(SEEDS, (seed) => areaOf(withUse(between(12, seed, { mix: { oneBedroom: 1 }, ...rules }), use)[0].cell));
  assert.ok(area("kitchen", { kitchenArea: 16 }) > 1.25 * area("kitchen", {}));
  assert.ok(area("bathroom", { bathroomArea: 9 }) > 1.25 * area("bathroom", {}));
});

Deno.test("balconies in an inner corner keep clear of the other wing and of each other", () => {
  const outline = polygonOf([[0, 0], [14, 0], [14, 8], [8, 8], [8, 14], [0, 14]]);
  const balconies = new Balconies([outline], new StoreyMeasure(outline, box(0, 0, 2, 2)), {
    use: "balcony",
    depth: 2,
    length: 5,
  });
  const has = { ...drawPrograms(60, RULES, streamOf(1))[0].has, balcony: true, secondBalcony: false };
  const [first, second] = [box(8, 2, 13.9, 8), box(2, 8, 8, 13.9)]
    .map((cell) => balconies.addTo([{ cell, axes: AXES, use: "living" }], has)[0].cell);
  assert.deepEqual([boundsOf(first.outer).min[1], boundsOf(second.outer).min[0]], [8, 8]);
  assert.deepEqual(intersectionOf([first], [second]), []);
  assert.deepEqual(intersectionOf([first, second], [outline]), []);
});

Deno.test("a room with a spur that nobody can walk into gets no balcony, and the same room without it does", () => {
  const has = { ...drawPrograms(60, RULES, streamOf(1))[0].has, balcony: true, secondBalcony: false };
  const counts = [polygonOf([[0, 0], [4, 0], [4, 3.2], [16, 3.2], [16, 4], [0, 4]]), box(0, 0, 4, 4)].map((cell) =>
    new Balconies([cell], new StoreyMeasure(cell, box(-9, -9, -8, -8)), { use: "balcony", depth: 2, length: 3 })
      .addTo([{ cell, axes: AXES, use: "living" }], has).length
  );
  assert.deepEqual(counts, [0, 1]);
});

Deno.test("a flat under 38 m² has no store and no balcony, even when they are asked for", () => {
  const [{ has, rooms }] = drawPrograms(35, { ...RULES, store: true, balcony: true }, streamOf(1));
  assert.deepEqual([has.balcony, rooms.some(({ use }) => use === "storage")], [false, false]);
});
