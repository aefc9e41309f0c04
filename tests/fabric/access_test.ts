import assert from "node:assert/strict";
import { addAccess } from "../../lib/fabric/add_access.ts";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addLights } from "../../lib/fabric/add_lights.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { floorBefore } from "../../lib/fabric/door_sites.ts";
import { stairFootprint } from "../../lib/fabric/stairs.ts";
import { furnish } from "../../lib/furnish/furnish.ts";
import { convexOverlap } from "../../lib/geometry/convex.ts";
import { boxOutline } from "../../lib/geometry/frame.ts";
import { contains, rectangle } from "../../lib/geometry/polygon.ts";
import { flatten } from "../../lib/geometry/vec3.ts";
import { type Options, resolveOptions } from "../../lib/model/options.ts";
import { planHouse } from "../../lib/plan/house/plan_house.ts";
import { footprint } from "../furnish/bare_room.ts";
import { cell, planOf, samplePlan } from "./sample_plan.ts";

Deno.test("a crawlspace gets one hatch, clear of doors, the stair and furniture", () => {
  for (let seed = 0; seed < 20; seed++) {
    const plan = planHouse(resolveOptions({ type: "house", seed, air: { plant: "crawlspace" } }));
    const building = furnish(addLights(addAccess(addDoors(assemble(plan)))));
    assert.equal(building.hatches.length, 1);
    const [{ box, space, slab }] = building.hatches;
    assert.equal(building.spaces.find(({ id }) => id === space)!.use, "crawlspace");
    assert.ok(box.size[0] >= 0.762 && box.size[1] >= 0.559);
    assert.ok(!contains(building.slabs.find(({ id }) => id === slab)!.outline, flatten(box.centre)));
    const taken = [
      ...building.stairs.flatMap(stairFootprint),
      ...building.furniture.filter(({ storey }) => storey === 0).map((piece) => footprint(building, piece)),
      ...building.openings.flatMap((door) => {
        const wall = building.walls.find(({ id }) => id === door.wall)!;
        return wall.storey === 0 ? [1, -1].map((side) => floorBefore(wall, door, side, 0.7)) : [];
      }),
    ];
    assert.ok(taken.every((ring) => !convexOverlap(ring, boxOutline(box))), `${seed}`);
    assert.deepEqual(addAccess(building), building);
  }
});

Deno.test("a high flat roof gets a hatch over the stair's landing, or over a room where there is no stair", () => {
  const accessed = (options: Options) => addAccess(assemble(samplePlan({ type: "office", ...options })));
  const { hatches: [hatch], spaces, stairs } = accessed({});
  const below = spaces.find(({ id }) => id === hatch.space)!;
  assert.deepEqual([hatch.storey, below.storey, below.use], [2, 1, "stair"]);
  assert.ok(stairFootprint(stairs[0]).every((ring) => !convexOverlap(ring, boxOutline(hatch.box))));
  // The roof is 6 m high.
  assert.deepEqual(accessed({ air: { rules: { roofAccessHeight: 6.1 } } }).hatches, []);

  const oneRoom = (side: number) => {
    const ring = rectangle([0, 0], [side, side]);
    return addAccess(assemble(planOf(ring, [cell("office", ring)], { type: "office" }, 2)));
  };
  assert.deepEqual(oneRoom(6).hatches.map(({ space }) => space), ["space-1-0"]);
  assert.deepEqual(addAccess(oneRoom(1.4)).skipped.map(({ what }) => what), ["hatch"]);
});

Deno.test("wells, dwellings and floors are rated against fire, except in a house", () => {
  const strip = (i: number) => rectangle([3 * i, 0], [3 * i + 3, 4]);
  const cells = [
    cell("living", strip(0), { dwelling: "a" }),
    cell("bedroom", strip(1), { dwelling: "a" }),
    cell("living", strip(2), { dwelling: "b" }),
    cell("corridor", strip(3)),
    cell("storage", strip(4)),
    cell("shaft", strip(5)),
  ];
  const ratings = (storeys: number) => {
    const { walls, slabs } = assemble(planOf(rectangle([0, 0], [18, 4]), cells, { type: "apartments" }, storeys));
    assert.ok(walls.every(({ kind, fireRating }) => kind !== "outside" || !fireRating));
    assert.ok(slabs.every(({ kind, fireRating }) => (kind === "floor") === (fireRating !== undefined)));
    const inside = walls.filter(({ storey, right }) => storey === 0 && right).sort((a, b) => a.from[0] - b.from[0]);
    return [...inside, slabs.find(({ kind }) => kind === "floor")!].map(({ fireRating }) => fireRating);
  };
  assert.deepEqual(ratings(3), [undefined, 60, 60, undefined, 60, 60]);
  assert.deepEqual(ratings(4), [undefined, 60, 60, undefined, 120, 120]);
  const house = assemble(samplePlan());
  assert.ok([...house.walls, ...house.slabs].every(({ fireRating }) => fireRating === undefined));
});
