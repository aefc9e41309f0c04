import assert from "node:assert/strict";
import { generate } from "../../lib/generate/generate.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { stairFootprint } from "../../lib/fabric/stairs.ts";
import { intersectionOf, unionOf } from "../../lib/geometry/booleans.ts";
import { isConvex } from "../../lib/geometry/convex.ts";
import { areaOf, centroidOf, contains, type Polygon, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { rotate2 } from "../../lib/geometry/vec2.ts";
import { type Random, streamOf } from "../../lib/model/random.ts";
import { siteOf } from "../../lib/plan/site.ts";
import { cell, planOf, samplePlan } from "./sample_plan.ts";

const total = (polygons: Polygon[]) => polygons.reduce((sum, polygon) => sum + areaOf(polygon), 0);
const near = (a: number, b: number, within = 1e-6) => assert.ok(Math.abs(a - b) <= within, `${a} is not ${b}`);

/** Cuts a polygon along a few square or slanted lines. */
function cutUp(polygon: Polygon, random: Random, depth: number): Polygon[] {
  if (depth === 0) return [polygon];
  const [x, y] = centroidOf(polygon.outer), shift = random.between(-1, 1);
  const angle = depth * Math.PI / 2 + (random.chance(0.3) ? random.between(-0.5, 0.5) : 0);
  return [-99, 99].flatMap((side) => {
    const half = rectangle([shift, -99], [side, 99]).map((point) => rotate2(point, angle)).map(([u, v]) =>
      [x + u, y + v] as const
    );
    return intersectionOf([polygon], [polygonOf(half)]).flatMap((part) => cutUp(part, random, depth - 1));
  });
}

Deno.test("walls and spaces tile any outline, and every wall is convex", () => {
  for (let seed = 0; seed < 80; seed++) {
    const random = streamOf(seed), corners = random.integer(5, 14);
    const outer = Array.from(
      { length: corners },
      (_, i) => rotate2([random.between(7, 13), 0], 2 * Math.PI * i / corners),
    );
    const { outline } = siteOf({ outer, holes: [] });
    // Every other plan has shafts among its rooms, and so walls of three thicknesses.
    const cells = cutUp(outline, random, 3).map(({ outer }, i) => cell(seed % 2 && i % 3 ? "shaft" : "office", outer));
    const { walls, spaces } = assemble(planOf(outline.outer, cells, { type: "office" }));
    const pieces = [
      ...walls.filter(({ storey }) => storey === 0).map((wall) => polygonOf(wall.outline)),
      ...spaces.map((space) => space.outline),
    ];
    near(total(unionOf(pieces)), areaOf(outline), 0.03);
    near(total(pieces), areaOf(outline), 0.06);
    assert.ok(walls.every((wall) => isConvex(wall.outline)), `seed ${seed}`);
  }
});

Deno.test("rooms run to the wall faces, and a partition butts against the wall that runs through", () => {
  const { spaces, walls } = assemble(planOf(rectangle([0, 0], [8, 6]), [
    cell("living", rectangle([0, 0], [4, 6])),
    cell("kitchen", rectangle([4, 0], [8, 3])),
    cell("bedroom", rectangle([4, 3], [8, 6])),
  ]));
  near(areaOf(spaces[0].outline), (4 - 0.25 - 0.06) * 5.5);
  const between = walls.find(({ left, right }) => left === spaces[1].id && right === spaces[2].id)!;
  assert.equal(between.outline.length, 4);
  near(areaOf(polygonOf(between.outline)), 0.12 * (4 - 0.25 - 0.06));
  near(between.height, 2.8);
});

Deno.test("a core wall thickens into its well, and the corridor keeps its width", () => {
  const { spaces: [corridor], walls } = assemble(planOf(rectangle([0, 0], [8, 6]), [
    cell("corridor", rectangle([0, 0], [8, 2])),
    cell("lift", rectangle([0, 2], [3, 6])),
    cell("office", rectangle([3, 2], [8, 6])),
  ], { type: "office" }));
  near(areaOf(corridor.outline), (8 - 2 * 0.3) * (2 - 0.3 - 0.06));
  assert.deepEqual(
    walls.filter(({ right }) => right).map(({ kind, thickness }) => `${kind} ${thickness}`).sort(),
    ["core 0.2", "core 0.2", "partition 0.12"],
  );
});

Deno.test("a stair climbs exactly one storey, through a hole, in legal steps", () => {
  const { stairs: [stair, ...others], slabs, storeys } = assemble(samplePlan());
  assert.equal(others.length, 0);
  near(stair.flights.reduce((sum, { risers, riserHeight }) => sum + risers * riserHeight, 0), storeys[1].elevation);
  assert.ok(
    stair.flights.every(({ riserHeight, going, width }) => riserHeight <= 0.196 && going >= 0.254 && width >= 0.914),
  );
  const above = slabs.find(({ storey, kind }) => storey === 1 && kind === "floor")!;
  assert.ok(stairFootprint(stair).every((ring) => !contains(above.outline, centroidOf(ring))));
  assert.ok(!slabs.some(({ space }) => space === stair.space));
});

Deno.test("a house ends in an attic floor, and a block in a roof with a parapet", () => {
  const house = assemble(samplePlan()), office = assemble(samplePlan({ type: "office" }));
  assert.deepEqual([house, office].map(({ slabs }) => slabs.find(({ storey }) => storey === 2)!.kind), [
    "floor",
    "roof",
  ]);
  assert.deepEqual([house, office].map(({ storeys }) => storeys.at(-1)!.kind), ["floor", "roof"]);
  assert.deepEqual([house, office].map(({ walls }) => walls.filter(({ kind }) => kind === "parapet").length), [0, 6]);
});

Deno.test("no column stands diagonally across the neck by which a room is entered", () => {
  const tower = generate({ type: "tower", seed: 910043 });
  const furnished = new Set(tower.furniture.map(({ space }) => space));
  const open = tower.spaces.filter(({ use }) => use === "openOffice");
  assert.ok(open.some(({ outline }) => outline.outer.length > 4));
  assert.deepEqual(open.filter(({ id }) => !furnished.has(id)), []);
});
