import assert from "node:assert/strict";
import { assemble } from "../../lib/fabric/assemble.ts";
import { rectangle } from "../../lib/geometry/polygon.ts";
import { Survey } from "../../lib/systems/survey.ts";
import { cell, planOf } from "../fabric/sample_plan.ts";
import { commonVentilation, conditioningAir, outdoorAirFor, type RoomAir } from "../../lib/systems/room_air.ts";
import { sizerFor, type SizingRules } from "../../lib/systems/sizer.ts";

const RULES = { frictionRate: 0.8, caps: { main: 6, branch: 4 }, shapes: { main: "round", branch: "round" } } as const;
const sizer = (changes: Partial<SizingRules> = {}) => sizerFor({ ...RULES, ...changes });
const round = (diameter: number) => ({ shape: "round", width: diameter, height: diameter });

Deno.test("at 0.8 Pa/m, 100 L/s take 200 mm and 50 L/s take 160 mm", () => {
  // They lose 0.70 and 0.59 Pa/m there, and over 2 Pa/m in the next size down.
  assert.deepEqual(sizer().sectionFor(0.1, "main"), round(0.2));
  assert.deepEqual(sizer().sectionFor(0.05, "branch"), round(0.16));
  assert.deepEqual(sizer({ frictionRate: 0.65 }).sectionFor(0.1, "main"), round(0.25));
});

Deno.test("a velocity cap asks for a larger duct than friction does", () => {
  // 100 L/s move at 3.18 m/s in 200 mm.
  const capped = sizer({ caps: { main: 3.2, branch: 3.1 } });
  assert.deepEqual([capped.sectionFor(0.1, "main"), capped.sectionFor(0.1, "branch")], [round(0.2), round(0.25)]);
});

Deno.test("a round duct that is too high for its layer becomes a flat one that loses no more", () => {
  // By Huebscher's formula 250 × 150 mm equals 210 mm, and 200 × 150 mm only 189 mm, which would lose 0.93 Pa/m.
  const section = sizer().sectionFor(0.1, "main", { width: 0.6, height: 0.15 });
  assert.deepEqual(section, { shape: "rectangular", width: 0.25, height: 0.15 });
});

Deno.test("a limit carries its largest section at the cap, and more air than that gets the same section", () => {
  const limit = { width: 0.45, height: 0.22 };
  assert.equal(sizer().capacity(limit).toFixed(3), (0.4 * 0.2 * 6).toFixed(3));
  assert.deepEqual(sizer().sectionFor(2, "main", limit), { shape: "rectangular", width: 0.4, height: 0.2 });
});

Deno.test("a user's sizes replace the standard ones, and are refused where none fits", () => {
  const own = sizer({ sizes: { diameters: [300, 180, 220], shortSides: [200], longSides: [400] } });
  assert.deepEqual(own.sectionFor(0.1, "main"), round(0.22));
  const message = /air\.sizes has no duct that fits in 500 × 150 mm/;
  assert.throws(() => own.sectionFor(0.1, "main", { width: 0.5, height: 0.15 }), { name: "Refusal", message });
});

/** In L/s: the intake for rooms that each need some outdoor air in some supply, of which the unit may bring a part. */
function intake(...rooms: [outdoor: number, supply: number, brought?: number][]): number {
  const supplied = rooms.map(([outdoor, supply, brought = supply]) =>
    [{ load: { outdoorAir: outdoor / 1000 }, supply: supply / 1000 } as RoomAir, brought / 1000] as const
  );
  return Math.round(1000 * outdoorAirFor(new Map(supplied)));
}

Deno.test("a unit takes in Vou / Ev, so that its worst room gets its share", () => {
  // Vou = 100, Xs = 0.2 and the worst Z = 0.4. So Ev = 1 + 0.2 − 0.4 = 0.8.
  assert.equal(intake([60, 400], [40, 100]), 125);
  // Rooms with equal shares waste nothing.
  assert.equal(intake([80, 400], [20, 100]), 100);
  // Half of the second room is another unit's. Vou = 80, Xs = 0.178 and Ev = 0.778.
  assert.equal(intake([60, 400], [40, 100, 50]), 103);
  assert.equal(intake([10, 400], [100, 100]), 500);
});

Deno.test("a storey with only a landing and a bathroom still gets more air than it loses", () => {
  const cells = [cell("hall", rectangle([0, 0], [1.5, 4])), cell("bathroom", rectangle([1.5, 0], [5, 4]))];
  const survey = new Survey(assemble(planOf(rectangle([0, 0], [5, 4]), cells)));
  const [hall, bathroom] = conditioningAir(survey, survey.spacesOn(0));
  assert.ok(bathroom.extract > bathroom.supply);
  assert.ok(hall.supply + bathroom.supply > bathroom.extract);
});

Deno.test("a floor that is only ventilated gets the outdoor air of its toilets too, through its corridor", () => {
  const cells = [
    cell("corridor", rectangle([0, 0], [30, 2])),
    cell("meeting", rectangle([0, 2], [24, 12])),
    cell("toilets", rectangle([24, 2], [30, 12])),
  ];
  const survey = new Survey(assemble(planOf(rectangle([0, 0], [30, 12]), cells, { type: "office" })));
  const air = commonVentilation(survey, survey.spacesOn(0));
  const total = (flowOf: (room: RoomAir) => number) => air.reduce((sum, room) => sum + flowOf(room), 0);
  assert.equal(air[2].supply, 0);
  assert.ok(total(({ supply }) => supply) >= total(({ load }) => load.outdoorAir));
});
