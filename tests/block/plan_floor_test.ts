import assert from "node:assert/strict";
import * as fc from "fast-check";
import { areaOf, boundsOf, polygonOf, rectangle, type Ring } from "../../lib/geometry/polygon.ts";
import { Refusal } from "../../lib/model/errors.ts";
import { isOutdoors } from "../../lib/model/uses.ts";
import { planFloor } from "../../lib/plan/block/plan_floor.ts";
import { PROGRAMS } from "../../lib/plan/block/program.ts";
import type { SpacePlan } from "../../lib/plan/plan.ts";
import { siteOf } from "../../lib/plan/site.ts";
import { randomOutline } from "./outlines.ts";
import { floorFaults } from "./plan_faults.ts";

const BAR = rectangle([0, 0], [60, 16]);
const PLAIN = { officeLayout: "plain" } as const;
const L: Ring = [[0, 0], [34, 0], [34, 14], [13, 14], [13, 30], [0, 30]];
const of = (spaces: SpacePlan[], ...uses: string[]) => spaces.filter(({ use }) => uses.includes(use));
const extent = ({ cell }: SpacePlan, axis: number) => boundsOf(cell.outer).max[axis] - boundsOf(cell.outer).min[axis];

Deno.test("a plain bar gets a central corridor along its longest edge, and rooms 3 to 6 m wide from it to the outside", () => {
  for (const seed of [1, 2, 3, 4, 5]) {
    const spaces = planFloor(BAR, "office", seed, PLAIN), { min, max } = boundsOf(spaces[0].cell.outer);
    // 1.8 m between walls that are 0.12 m thick.
    assert.deepEqual([...min, ...max].map((at) => Number(at.toFixed(6))), [0, 7.04, 60, 8.96]);
    for (const room of of(spaces, "office", "meeting")) {
      assert.ok(extent(room, 0) > 3 - 1e-6 && extent(room, 0) < 6 + 1e-6, `${extent(room, 0)} m wide`);
      assert.ok(Math.abs(extent(room, 1) - 7.04) < 1e-6);
    }
    const meetings = of(spaces, "meeting").length;
    assert.ok(Math.abs(meetings - of(spaces, "office", "meeting").length / 5) <= 1);
  }
});

Deno.test("a plain core is one run of about 12 m in the middle of one band", () => {
  const core = of(planFloor(BAR, "office", 7, PLAIN), "stair", "lift", "toilets", "plant");
  const { min, max } = boundsOf(core.flatMap(({ cell }) => cell.outer));
  assert.equal(core.length, 4);
  assert.ok(max[1] - min[1] < 7.05);
  assert.ok(Math.abs(max[0] - min[0] - 12) < 0.5, `${max[0] - min[0]} m long`);
  assert.ok(Math.abs((min[0] + max[0]) / 2 - 30) < 4);
});

Deno.test("a lobby is 2.5 corridors wide, between shops", () => {
  const spaces = planFloor(BAR, "lobby", 1), shops = of(spaces, "shop");
  assert.equal(spaces[0].use, "lobby");
  assert.ok(shops.length >= 8);
  assert.ok(Math.abs(16 - 2 * Math.min(...shops.map((shop) => extent(shop, 1))) - 0.12 - 2.5 * 1.8) < 1e-6);
});

Deno.test("on random outlines, spaces tile the floor and every room has a way in", async () => {
  const programs = fc.constantFrom("office" as const, "residential" as const, "lobby" as const);
  await fc.assert(
    fc.property(fc.noBias(fc.nat(1e6)), programs, (seed, program) => {
      const given = randomOutline(seed), spaces = planFloor(given, program, seed);
      // The site cleans away kinks of a centimetre or two, so the tiling is judged against its outline.
      const { outline } = siteOf(given);
      const indoors = spaces.filter(({ use }) => !isOutdoors(use));
      assert.ok(
        Math.abs(indoors.reduce((sum, { cell }) => sum + areaOf(cell), 0) - areaOf(given)) < 0.003 * areaOf(given),
      );
      assert.deepEqual(floorFaults(planFloor(outline, program, seed), outline), []);
    }),
    { seed: 3, numRuns: 15, endOnFailure: true },
  );
});

Deno.test("winding, the first vertex, and repeated or collinear points do not change the plan", () => {
  const variants: Ring[] = [L.toReversed(), [...L.slice(2), ...L.slice(0, 2)], [L[0], ...L, L[0]], [
    L[0],
    [9, 0],
    ...L.slice(1),
  ]];
  for (const program of ["office", "residential"] as const) {
    const expected = planFloor(L, program, 7);
    for (const variant of variants) assert.deepEqual(planFloor(variant, program, 7), expected);
  }
});

Deno.test("corridors ring a courtyard, double up on a deep plate and keep to one side of a narrow wing", () => {
  const court = polygonOf(rectangle([0, 0], [48, 44]), [rectangle([14, 14], [34, 30])]);
  assert.equal(planFloor(court, "office")[0].cell.holes.length, 1);
  const deep = planFloor(rectangle([0, 0], [60, 30]), "office");
  assert.ok(areaOf(deep[0].cell) > 2 * 55 * 1.92);
  assert.ok(deep.every(({ enteredFrom }) => !enteredFrom));
  const { min, max } = boundsOf(planFloor(rectangle([0, 0], [40, 7]), "office")[0].cell.outer);
  assert.ok(max[1] - min[1] < 2.3 && (min[1] < 1e-6 || max[1] > 7 - 1e-6));
});

Deno.test("a user's own program decides the rooms", () => {
  const hostel = { ...PROGRAMS.office, rooms: { bedroom: 3, bathroom: 1 }, core: ["kitchen" as const] };
  const spaces = planFloor(BAR, hostel, 1);
  assert.deepEqual(
    new Set(spaces.map(({ use }) => use)),
    new Set(["corridor", "stair", "lift", "kitchen", "bedroom", "bathroom"]),
  );
  assert.ok(Math.abs(of(spaces, "bedroom").length - 3 * of(spaces, "bathroom").length) <= 4);
});

Deno.test("what cannot be planned is refused with its cause", () => {
  const refuses = (plan: () => unknown, message: RegExp) =>
    assert.throws(plan, (error) => error instanceof Refusal && message.test(error.message));
  refuses(() => planFloor(rectangle([0, 0], [40, 2]), "office"), /no room for a corridor/);
  refuses(() => planFloor(rectangle([0, 0], [5, 5]), "office"), /no room for the stair/);
  refuses(() => planFloor(BAR, "hotel" as "office"), /no room program "hotel"/);
  refuses(() => planFloor(BAR, { ...PROGRAMS.office, rooms: {} }), /share above 0/);
  refuses(() => planFloor(BAR, "office", 1, { minRoomWidth: 7 }), /minRoomWidth/);
});
