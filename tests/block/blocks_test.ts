import assert from "node:assert/strict";
import { check } from "../../lib/check/check.ts";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { behind } from "../../lib/fabric/shafts.ts";
import { addFrame } from "../../lib/fabric/frame.ts";
import { generate } from "../../lib/generate/generate.ts";
import { boundsOf, contains, depthInside, polygonOf, rectangle, type Ring } from "../../lib/geometry/polygon.ts";
import { along2, direction2, distance2, distanceToSegment, left2, lerp2 } from "../../lib/geometry/vec2.ts";
import { flatten } from "../../lib/geometry/vec3.ts";
import { type Options, resolveOptions } from "../../lib/model/options.ts";
import { streamOf } from "../../lib/model/random.ts";
import { axesAt } from "../../lib/plan/block/axes.ts";
import { StoreyMeasure } from "../../lib/plan/block/measure.ts";
import { PROGRAMS } from "../../lib/plan/block/program.ts";
import { divideIntoRooms } from "../../lib/plan/block/rooms.ts";
import { planApartments, planOffice, planTower } from "../../lib/plan/block/tiers.ts";
import type { BuildingPlan } from "../../lib/plan/plan.ts";
import { reserveBlock } from "../../lib/systems/reserve.ts";
import { randomOutline } from "./outlines.ts";
import { planFaults } from "./plan_faults.ts";

const shellOf = (plan: BuildingPlan) => addWindows(addFrame(addDoors(assemble(plan)), plan));
const stairsOf = (planner: typeof planOffice, options: Options) =>
  planner(resolveOptions(options)).storeys[0].spaces.flatMap(({ stair }) => stair ?? []);

Deno.test("seeded and random blocks keep their corridors, shafts and stairs sound, and pass the checker", () => {
  const plans = [1, 2, 3].flatMap((seed) => [
    planTower(resolveOptions({ seed, storeys: 4 })),
    ...[planOffice, planApartments].flatMap((planner, i) =>
      [undefined, randomOutline(seed + 3 * i)].map((footprint) =>
        planner(resolveOptions({ seed, footprint, storeys: 2 }))
      )
    ),
  ]);
  for (const plan of plans) {
    assert.deepEqual(planFaults(plan), []);
    assert.deepEqual(check(shellOf(plan)).faults.filter(({ area }) => area === "architecture"), []);
  }
});

Deno.test("a second stair comes with height or size, a third of the diagonal from the first", () => {
  const small = rectangle([0, 0], [20, 14]), large = rectangle([0, 0], [44, 15]);
  assert.equal(stairsOf(planOffice, { footprint: small, storeys: 1 }).length, 0);
  assert.equal(stairsOf(planOffice, { footprint: small, storeys: 2 }).length, 1);
  assert.equal(stairsOf(planOffice, { footprint: small, storeys: 3 }).length, 2);
  assert.equal(stairsOf(planApartments, { footprint: small, storeys: 3 }).length, 1);
  assert.equal(stairsOf(planApartments, { footprint: small, storeys: 4 }).length, 2);
  const [first, second] = stairsOf(planOffice, { footprint: large, storeys: 2 });
  assert.ok(distance2(first.front[0], second.front[0]) >= Math.hypot(44, 15) / 3);
});

Deno.test("an 80-storey tower has four tiers, a set-back crown, and a plant room to the outside behind each shaft", () => {
  const options = resolveOptions({ type: "tower", seed: 5, storeys: 80, plan: { towerUse: "homes" } }),
    plan = planTower(options);
  const { storeys, shafts } = plan;
  const tiers = [...Map.groupBy(storeys, ({ plan }) => plan).values()].map((tier) => (
    { storeys: tier.length, homes: tier[0].spaces.some(({ dwelling }) => dwelling) }
  ));
  const reserve = reserveBlock(options, storeys[0].outline, tiers);
  assert.deepEqual([...new Set(storeys.map(({ plan }) => plan))], ["lobby", "base", "shaft", "crown"]);
  assert.equal(storeys.length, 80);
  assert.equal(storeys[0].outline.outer.length, 5);
  const [ground, crown] = [0, 79].map((level) => boundsOf(storeys[level].outline.outer));
  assert.deepEqual([crown.min[0] - ground.min[0], ground.max[0] - crown.max[0]].map((by) => by.toFixed(3)), [
    "3.000",
    "3.000",
  ]);
  assert.equal(shafts.length, reserve.shafts);
  assert.deepEqual(planFaults(plan), []);
  for (const { spaces, outline } of [0, 1, 40, 79].map((level) => storeys[level])) {
    for (const shaft of shafts) {
      const back = left2(direction2(...shaft.front));
      const room = spaces.find(({ cell }) =>
        contains(cell, along2(behind(shaft, shaft.depth / 2), back, shaft.depth))
      )!;
      assert.equal(room.use, "plant");
      let by = shaft.depth + 0.2;
      while (shaft.front.every((end) => contains(room.cell, along2(end, back, by)))) by += 0.05;
      assert.ok(by > shaft.depth + reserve.plantRoom!.depth);
      assert.ok(shaft.front.some((end) => !contains(outline, along2(end, back, by))));
    }
  }
});

Deno.test("columns stack from the ground, clear of corridors and doors, and beams lie above the void", () => {
  const tower = shellOf(planTower(resolveOptions({ seed: 3, storeys: 6 })));
  const columns = Map.groupBy(tower.members.filter(({ kind }) => kind === "column"), ({ storey }) => storey);
  for (const { level, corridors, elevation, ceilingHeight, voidDepth } of tower.storeys.slice(0, -1)) {
    const doors = tower.openings.filter(({ kind }) => kind === "door").flatMap((door) => {
      const { from, to, storey } = tower.walls.find(({ id }) => id === door.wall)!;
      return storey === level ? [lerp2(from, to, door.offset / distance2(from, to))] : [];
    });
    assert.ok(columns.get(level)!.length >= 12);
    for (const { from } of columns.get(level)!) {
      const at = flatten(from);
      assert.ok(level === 0 || columns.get(level - 1)!.some((below) => distance2(flatten(below.from), at) < 1e-9));
      assert.ok(corridors.every((own) => distanceToSegment(at, ...own) >= 0.9));
      assert.ok(doors.every((door) => distance2(door, at) > 0.7));
      assert.ok(
        tower.spaces.every((space) =>
          space.storey !== level || space.use !== "corridor" || depthInside(space.outline, at) < -0.19
        ),
      );
    }
    const beams = tower.members.filter(({ kind, storey }) => kind === "beam" && storey === level);
    assert.ok(beams.length >= 12);
    assert.ok(beams.every(({ from, depth }) => from[2] - depth / 2 >= elevation + ceilingHeight + voidDepth - 1e-9));
  }
});

Deno.test("plan.programs changes one field of a program and keeps the rest", () => {
  const { storeys } = planOffice(
    resolveOptions({ type: "office", storeys: 2, plan: { programs: { office: { rooms: { workshop: 1 } } } } }),
  );
  const uses = new Set(storeys[1].spaces.map(({ use }) => use));
  assert.ok(uses.has("workshop") && uses.has("toilets") && !uses.has("office"));
});

Deno.test("a wing too narrow for an ordinary corridor and a stair gets a tight one, and the options say so", () => {
  const plan = planOffice(resolveOptions({ footprint: rectangle([0, 0], [40, 4.8]), storeys: 2 }));
  assert.equal(plan.options.plan.corridorWidth, 1.4);
  assert.deepEqual(planFaults(plan), []);
  const wide = resolveOptions({
    type: "office",
    footprint: rectangle([0, 0], [40, 4.8]),
    storeys: 2,
    plan: { corridorWidth: 2 },
  });
  assert.throws(() => planOffice(wide), /too narrow/);
});

Deno.test("a plate with inner corridors has its plant rooms on the outer ones, and builds without a fault", () => {
  const footprint = rectangle([0, 0], [70, 70]);
  const { shafts, storeys: [{ outline }] } = planTower(resolveOptions({ footprint, storeys: 12 }));
  assert.ok(shafts.length > 1);
  // A plant room reaches from its shaft to the facade, which is 35 m from the middle of the plate.
  for (const { front } of shafts) assert.ok(depthInside(outline, front[0]) < 17);
  assert.deepEqual(check(generate({ type: "office", footprint, storeys: 1, air: { plant: "room" } })).faults, []);
});

Deno.test("a plate too deep for plant rooms is refused with the remedy", () => {
  const options = resolveOptions({ footprint: rectangle([0, 0], [200, 200]), storeys: 12 });
  assert.throws(() => planTower(options), /too deep for plant rooms.*50\.0 m².*air\.plant to roof/);
});

Deno.test("no shaft stands across a slit in the outline", () => {
  const footprint = [
    [0, 0],
    [-4.992, 1.739],
    [-4.732, 2.143],
    [-20.057, 7.482],
    [-15.346, 14.82],
    [0.008, 9.47],
    [0.149, 9.689],
    [-8.485, 12.697],
    [-4.368, 19.109],
    [9.228, 14.372],
  ];
  assert.deepEqual(check(generate({ type: "tower", storeys: 1, seed: 57, footprint })).faults, []);
});

Deno.test("a large single storey has two toilet rooms for every 1,100 m²", () => {
  const [{ spaces }] = planOffice(resolveOptions({ footprint: rectangle([0, 0], [80, 40]), storeys: 1 })).storeys;
  assert.equal(spaces.filter(({ use }) => use === "toilets").length, 6);
});

Deno.test("a grille whose branch runs into the territory of another shaft is still connected", () => {
  const report = check(generate({ type: "tower", seed: 717 }));
  assert.equal(report.connected, report.vents);
});

Deno.test("floor behind a neck that nobody can pass is no part of the room before it", () => {
  // A band with a shallow part, and a deep part that a stair has all but cut off from it.
  const ring: Ring = [[2.5, 0], [7.5, 0], [7.5, 2.2], [2.75, 2.2], [2.75, 9], [0, 9], [0, 5.8], [2.5, 5.8]];
  const outline = polygonOf([[0, -2], [7.5, -2], [7.5, 2.2], [2.75, 2.2], [2.75, 9], [0, 9]]);
  const measure = new StoreyMeasure(outline, polygonOf(rectangle([0, -2], [7.5, 0])));
  const band = { cell: polygonOf(ring), axes: axesAt([0, 0], [1, 0]) };
  const { rooms, scraps } = divideIntoRooms([band], PROGRAMS.office, [6, 9], measure, streamOf(1, "test"));
  // The shallow part is too thin for an office, and the deep part has no door.
  assert.deepEqual([rooms.length, scraps.length], [0, 2]);
});

Deno.test("a seeded tower of any height has room for its risers, in shafts that deepen with it", () => {
  for (const seed of [1, 2]) {
    const depthAt = (storeys: number) => planTower(resolveOptions({ type: "tower", seed, storeys })).shafts[0].depth;
    const [low, high, highest] = [12, 100, 200].map(depthAt);
    assert.ok(low < high && high <= highest, `${[low, high, highest]}`);
  }
});

Deno.test("a long store in a central core is one room, and not two that open off each other", () => {
  const { spaces } = generate({ type: "tower", seed: 940119 });
  const stores = new Set(spaces.filter(({ use }) => use === "storage").map(({ id }) => id));
  assert.ok(stores.size > 0);
  assert.deepEqual(spaces.filter(({ id, enteredFrom }) => stores.has(id) && stores.has(enteredFrom!)), []);
});
