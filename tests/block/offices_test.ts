import assert from "node:assert/strict";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { addFrame } from "../../lib/fabric/frame.ts";
import { areaOf, centroidOf, contains, depthInside, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { rayCasterOf, rayLength } from "../../lib/geometry/segments.ts";
import { distance2, heading2, lerp2, type Vec2 } from "../../lib/geometry/vec2.ts";
import { flatten } from "../../lib/geometry/vec3.ts";
import { sumOf } from "../../lib/model/lists.ts";
import { type Options, resolveOptions } from "../../lib/model/options.ts";
import { planApartments, planOffice, planTower } from "../../lib/plan/block/tiers.ts";
import type { BuildingPlan, SpacePlan } from "../../lib/plan/plan.ts";
import { roundOutline } from "./outlines.ts";
import { planFaults } from "./plan_faults.ts";

const BAR = rectangle([0, 0], [44, 16]);
const PLANNERS = { office: planOffice, apartments: planApartments, tower: planTower };

const planOf = (type: keyof typeof PLANNERS, options: Options): BuildingPlan =>
  PLANNERS[type](resolveOptions({ type, ...options }));
const withUse = (spaces: readonly SpacePlan[], ...uses: string[]) => spaces.filter(({ use }) => uses.includes(use));
const floorOf = (spaces: readonly SpacePlan[]) => sumOf(spaces, ({ cell }) => areaOf(cell));
const shareOf = (spaces: readonly SpacePlan[], use: string) => floorOf(withUse(spaces, use)) / floorOf(spaces);
const upstairs = (plan: Options["plan"]) => planOf("office", { footprint: BAR, storeys: 2, plan }).storeys[1].spaces;

Deno.test("office floors have the shares of real ones, two toilet rooms and a kitchenette", () => {
  const floors = Array.from({ length: 12 }, (_, seed) => planOf("office", { seed }).storeys[1].spaces);
  const aims = { openOffice: [30, 50], office: [15, 30], meeting: [5, 14], corridor: [8, 14], storage: [2, 7] };
  for (const [use, [least, most]] of Object.entries(aims)) {
    const share = 100 * shareOf(floors.flat(), use);
    assert.ok(share >= least && share <= most, `${use}: ${share} %`);
  }
  for (const spaces of floors) {
    assert.deepEqual(["toilets", "kitchenette"].map((use) => withUse(spaces, use).length), [2, 1]);
    assert.ok(withUse(spaces, "toilets").every(({ cell }) => areaOf(cell) < 30));
    for (const { ways } of withUse(spaces, "openOffice")) assert.deepEqual(ways![0], { to: 0, kind: "open" });
  }
});

Deno.test("open plan and the service rooms can be asked for or forbidden", () => {
  assert.ok(shareOf(upstairs({ officeLayout: "open" }), "openOffice") > 0.5);
  assert.equal(shareOf(upstairs({ officeLayout: "cellular" }), "openOffice"), 0);
  assert.equal(withUse(upstairs({ officeLayout: "cellular" }), "kitchenette").length, 1);
  const bare = upstairs({ programs: { office: { core: ["toilets"] } } });
  assert.deepEqual(["toilets", "kitchenette"].map((use) => withUse(bare, use).length), [1, 0]);
});

Deno.test("a reception makes the lobby 5.6 m wide instead of 2.9 m", () => {
  const widths = [true, false].map((reception) => {
    const { spaces } = planOf("office", { footprint: BAR, storeys: 2, plan: { reception } }).storeys[0];
    const xs = withUse(spaces, "lobby")[0].cell.outer.map(([x]) => x);
    return Number((Math.max(...xs) - Math.min(...xs)).toFixed(3));
  });
  assert.deepEqual(widths, [5.6, 2.9]);
});

Deno.test("lifts follow the floor area, are two from 8 storeys, and can be set", () => {
  const lifts = (options: Options) => withUse(planOf("office", options).storeys[0].spaces, "lift").length;
  // 300 m² a floor is far under one lift's 3,500 m², and ten floors of 704 m² are just over two lifts'.
  const small = rectangle([0, 0], [20, 15]);
  assert.deepEqual([7, 8].map((storeys) => lifts({ footprint: small, storeys })), [1, 2]);
  assert.equal(lifts({ footprint: BAR, storeys: 10 }), 3);
  assert.deepEqual([0, 4].map((count) => lifts({ footprint: BAR, storeys: 3, plan: { lifts: count } })), [0, 4]);
});

Deno.test("every stair has a door to the street within 15 m, though the corridor meets the street in three places", () => {
  const footprint = [[0, 0], [60, 0], [60, 15], [36, 15], [36, 40], [24, 40], [24, 15], [0, 15]];
  const plan = planOf("office", { footprint, storeys: 3, plan: { officeLayout: "cellular" } });
  const { openings, walls, spaces } = addDoors(assemble(plan));
  const doors = openings.flatMap(({ wall: id, offset }) => {
    const wall = walls.find((each) => each.id === id)!;
    const sides = spaces.filter((space) => space.id === wall.left || space.id === wall.right).map(({ use }) => use);
    const at = lerp2(wall.from, wall.to, offset / distance2(wall.from, wall.to));
    return wall.storey === 0 ? [{ at, sides, outside: wall.kind === "outside" }] : [];
  });
  const exits = doors.filter(({ outside, sides }) => outside && sides[0] !== "shop");
  const feet = doors.filter(({ sides }) => sides.includes("stair"));
  assert.ok(feet.length >= 3);
  for (const foot of feet) assert.ok(exits.some(({ at }) => distance2(at, foot.at) <= 15));
});

Deno.test("a central core holds the stairs and lifts inside a ring of corridor", () => {
  const plan = planOf("tower", { storeys: 9, plan: { form: "central-core", towerUse: "offices" } });
  assert.deepEqual(planFaults(plan), []);
  const { spaces } = plan.storeys[4];
  assert.equal(spaces[0].cell.holes.length, 1);
  const core = polygonOf(spaces[0].cell.holes[0]);
  const wells = withUse(spaces, "stair", "lift");
  assert.ok(wells.length >= 4);
  for (const { cell } of wells) assert.ok(contains(core, centroidOf(cell.outer)));
  assert.ok(withUse(spaces, "office", "openOffice").every(({ cell }) => !contains(core, cell.outer[0])));
});

Deno.test("a point block has three or four flats around one stair, and no column free in their rooms", () => {
  const plan = planOf("apartments", { storeys: 3, plan: { form: "point-block" } });
  const { spaces, corridors } = plan.storeys[1];
  assert.equal(withUse(spaces, "stair").length, 1);
  assert.ok(corridors.length === 1 && distance2(...corridors[0]) < 13);
  assert.ok([3, 4].includes(new Set(spaces.flatMap(({ dwelling }) => dwelling ?? [])).size));
  const building = addFrame(addDoors(assemble(plan)), plan);
  const columns = building.members.filter(({ kind, storey }) => kind === "column" && storey === 1);
  const rooms = building.spaces.filter(({ use, storey }) => storey === 1 && (use === "living" || use === "bedroom"));
  assert.ok(columns.length >= 12);
  for (const { from, width } of columns) {
    assert.ok(rooms.every(({ outline }) => depthInside(outline, flatten(from)) < width / 2 + 0.05));
  }
});

Deno.test("a form that does not suit the building is refused by name", () => {
  assert.throws(() => planOf("office", { plan: { form: "point-block" } }), /plan\.form.*apartments/);
  assert.throws(
    () => planOf("office", { footprint: BAR, plan: { form: "central-core" } }),
    /plan\.form.*44\.0 by 16\.0/,
  );
  assert.throws(() => planOf("apartments", { footprint: BAR, plan: { form: "point-block" } }), /plan\.form.*32 m/);
});

Deno.test("a deep jagged plate gets a square grid of corridors, and walls within its outline", () => {
  const footprint = roundOutline(36, 180, 0.5);
  const plan = planOf("office", { footprint, storeys: 1 });
  const [{ corridors, outline }] = plan.storeys;
  assert.deepEqual(planFaults(plan), []);
  assert.ok(corridors.every(([a, b]) => Math.min(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) < 1e-6));
  assert.ok(areaOf(outline) < areaOf(footprint) && areaOf(outline) > 0.98 * areaOf(footprint));
});

Deno.test("rays among many segments are as long as a scan of all finds them", () => {
  const { outer } = roundOutline(60, 200, 3);
  const segments = outer.map((corner, i): [Vec2, Vec2] => [corner, outer[(i + 1) % outer.length]]);
  const cast = rayCasterOf(segments);
  for (let i = 0; i < 60; i++) {
    const origin: Vec2 = [3 * i - 90, 11];
    assert.equal(cast(origin, heading2(i)), rayLength(origin, heading2(i), segments));
  }
});
