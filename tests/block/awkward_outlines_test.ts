import assert from "node:assert/strict";
import { areaOf, distanceToRing, polygonOf } from "../../lib/geometry/polygon.ts";
import { storeysFor, typeOf } from "../../lib/model/building_type.ts";
import { parseOptions } from "../../lib/model/options.ts";
import { planApartments, planOffice } from "../../lib/plan/block/tiers.ts";
import { withCurvesFaceted } from "../../lib/plan/facets.ts";
import { planHouse } from "../../lib/plan/house/plan_house.ts";
import { siteOf } from "../../lib/plan/site.ts";

const box = (x, y, dx, dy) => [[x, y], [x + dx, y], [x + dx, y + dy], [x, y + dy]];
const diamond = (x, y, dx, dy = dx) => [[x, y - dy], [x + dx, y], [x, y + dy], [x - dx, y]];
const circle = (radius, sides, [x, y] = [0, 0]) =>
  Array.from({ length: sides }, (_, i) => 2 * Math.PI * i / sides)
    .map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
const floorsOf = ({ storeys }) => storeys.filter(({ kind }) => kind === "floor");

Deno.test("round footprints get a plan, however many sides draw them", () => {
  for (const [across, sides] of [[16, 28], [16, 72], [18, 48], [21, 36], [24, 72], [30, 360]]) {
    for (const plan of [planApartments, planOffice]) {
      const [{ outline }] = plan(parseOptions({ footprint: circle(across / 2, sides), storeys: 2 })).storeys;
      assert(areaOf(outline) > 0.95 * Math.PI * across ** 2 / 4, `${across} m, ${sides} sides`);
    }
  }
  const [ground] = floorsOf(planHouse(parseOptions({ footprint: circle(6, 72), storeys: 2 })));
  assert(areaOf(ground.outline) > 0.98 * Math.PI * 36);
});

Deno.test("a long curve becomes straight walls near it, and steps and rounded corners stay", () => {
  const faceted = (outer) => withCurvesFaceted({ outline: polygonOf(outer) }, 2.5).outline.outer;
  // Three edges of 0.96 m are the fewest that span 2.5 m.
  const round = circle(11, 72), walls = faceted(round);
  assert.equal(walls.length, 24);
  assert(round.every((point) => distanceToRing(walls, point) < 0.1));
  const steps = Array.from({ length: 20 }, (_, i) => [[20 - i, 5 + i / 4], [19 - i, 5 + i / 4]]).flat();
  const rounded = circle(2, 24, [18, 8]).slice(0, 7);
  for (const outer of [[[0, 0], [20, 0], ...steps], [[0, 0], [20, 0], ...rounded, [0, 10]]]) {
    assert.deepEqual(faceted(outer), outer);
  }
});

Deno.test("a courtyard that touches the outline or another courtyard is opened there", () => {
  const plot = box(0, 0, 50, 40);
  const cases = {
    "on a side": [[plot, diamond(25, 12, 10, 12)], 2000 - 240, 0],
    "1 cm out": [[plot, diamond(25, 11.99, 10, 12)], 2000 - 240, 0],
    "1 cm in": [[plot, diamond(25, 12.01, 10, 12)], 2000 - 240, 0],
    "in a corner": [[plot, [[0, 0], [20, 10], [10, 20]]], 2000 - 150, 0],
    "as one ring": [[[[0, 0], [25, 0], [15, 12], [25, 24], [35, 12], [25, 0], ...plot.slice(1)]], 2000 - 240, 0],
    "each other": [[plot, box(15, 10, 10, 10), box(25, 20, 10, 10)], 2000 - 200, 1],
  };
  for (const [name, [[outer, ...holes], area, courtyards]] of Object.entries(cases)) {
    const [{ outline }] = planOffice(parseOptions({ footprint: { outer, holes }, storeys: 1 })).storeys;
    assert.equal(outline.holes.length, courtyards, name);
    assert(area - areaOf(outline) > 0 && area - areaOf(outline) < 2, `${name}: ${areaOf(outline)} m²`);
  }
});

Deno.test("a courtyard that cuts a footprint in two, crosses it or lies outside is refused", () => {
  const site = (hole) => () => siteOf({ outer: box(0, 0, 50, 40), holes: [hole] });
  assert.throws(site(diamond(25, 20, 10, 20)), /falls into parts/);
  assert.throws(site(diamond(25, 5, 10)), /crosses itself at \(20.00, 0.00\)/);
  assert.throws(site(diamond(25, -10, 10)), /hole outside it/);
});

Deno.test("a footprint's height gives its storeys, unless they are stated", () => {
  const optionsOf = (size, known, more = {}) =>
    parseOptions({ footprint: { outer: box(0, 0, ...size), ...known }, ...more });
  assert.equal(floorsOf(planOffice(optionsOf([30, 24], { height: 62 }))).length, 16);
  assert.equal(floorsOf(planApartments(optionsOf([30, 14], { height: 16.5 }))).length, 5);
  assert.deepEqual([4, 8.5, 11].map((height) => floorsOf(planHouse(optionsOf([11, 9], { height }))).length), [1, 2, 3]);
  assert.deepEqual([8, 25].map((height) => typeOf(optionsOf([14, 11], { height }))), ["house", "apartments"]);
  assert.equal(storeysFor(optionsOf([30, 24], { height: 62, levels: 4 }), "office"), 4);
  assert.equal(storeysFor(optionsOf([30, 24], { height: 62 }, { storeys: 2 }), "office"), 2);
});
