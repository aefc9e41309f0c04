import assert from "node:assert/strict";
import { check } from "../../lib/check/check.ts";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { floorBefore } from "../../lib/fabric/door_sites.ts";
import { furnish } from "../../lib/furnish/furnish.ts";
import { convexOverlap } from "../../lib/geometry/convex.ts";
import { rectangle } from "../../lib/geometry/polygon.ts";
import { direction2, distance2, dot2, heading2, left2 } from "../../lib/geometry/vec2.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Options } from "../../lib/model/options.ts";
import type { RoomUse } from "../../lib/model/uses.ts";
import { cell, planOf } from "../fabric/sample_plan.ts";
import { bare, bungalow, footprint, kinds } from "./bare_room.ts";

const SEEDS = [1, 2, 3, 4, 5, 6];
const furnished = (options: Options) => furnish(bungalow(options));
const HOMES = SEEDS.map((seed) => furnished({ seed }));
const roomFaults = (building: Building) =>
  check(building).faults.filter(({ area }) => area === "architecture").map(({ message }) => message);

function piecesIn({ furniture, spaces }: Building, use: RoomUse, kind = /./) {
  return furniture.filter((piece) => kind.test(piece.kind) && spaces.find(({ id }) => id === piece.space)!.use === use);
}

Deno.test("a home has one dining table, one washing machine, beds of two sizes, a car and no empty closet", () => {
  for (const home of HOMES) {
    const count = (kind: RegExp) => kinds(home).filter((each) => kind.test(each)).length;
    assert.deepEqual([/^(table|longTable)$/, /^washer$/, /^(car|smallCar)$/].map(count), [1, 1, 1]);
    assert.equal(piecesIn(home, "utility", /washer/).length, 1);
    assert.equal(new Set(piecesIn(home, "bedroom", /Bed$/).map(({ kind }) => kind)).size, 2);
    assert.ok(piecesIn(home, "closet", /ardrobe/).length > 0);
    assert.deepEqual(piecesIn(home, "wc").map(({ kind }) => /toilet|basin/i.test(kind)), [true, true]);
    assert.deepEqual(roomFaults(home), []);
  }
});

Deno.test("the television faces the sofa from 2 to 4 m", () => {
  for (const home of HOMES) {
    const [sofa] = piecesIn(home, "living", /sofa|loveseat/);
    const [screen] = piecesIn(home, "living", /television/i);
    const distance = distance2(sofa.at, screen.at);
    assert.ok(distance >= 2 && distance <= 4, `${distance}`);
    for (const [from, to] of [[sofa, screen], [screen, sofa]]) {
      assert.ok(dot2(left2(heading2(from.angle)), direction2(from.at, to.at)) > 0.9);
    }
  }
});

Deno.test("nothing stands on either side of a glazed door, or with its back to an open wall", () => {
  for (const home of HOMES) {
    assert.ok(piecesIn(home, "terrace").length > 0 && piecesIn(home, "porch").length > 0);
    for (const opening of home.openings.filter(({ kind }) => kind !== "window")) {
      const wall = home.walls.find(({ id }) => id === opening.wall)!;
      const depth = opening.onto ? 0.7 : 0.025;
      for (const floor of [floorBefore(wall, opening, 1, depth), floorBefore(wall, opening, -1, depth)]) {
        assert.deepEqual(home.furniture.filter((piece) => convexOverlap(footprint(home, piece), floor)), []);
      }
    }
  }
});

Deno.test("the chairs of a balcony keep off its railing and its door", () => {
  const rooms = [cell("living", rectangle([0, 0], [6, 5]))];
  for (const seed of SEEDS) {
    const plan = planOf(rectangle([0, 0], [6, 5]), rooms, { type: "apartments", seed }, 2);
    const balcony = cell("balcony", rectangle([1, -1.3], [5, 0]));
    const upper = { ...plan.storeys[1], plan: "upper", spaces: [...rooms, balcony] };
    const block = furnish(addWindows(addDoors(assemble({ ...plan, storeys: [plan.storeys[0], upper] }))));
    assert.ok(piecesIn(block, "balcony", /Chair/).length > 0);
    assert.deepEqual(check(block).faults.filter(({ kind }) => /furniture|blocked-door/.test(kind)), []);
  }
});

Deno.test("tall pieces on a terrace keep off the windows of the house", () => {
  const home = furnished({ furniture: { rooms: { terrace: [{ piece: "rack", count: 12, near: ["door"] }] } } });
  assert.ok(piecesIn(home, "terrace").length > 4);
  assert.deepEqual(roomFaults(home), []);
});

Deno.test("a studio has a bed and a sofa, and a living room beside a bedroom has no bed", () => {
  for (const seed of SEEDS) {
    const studio = kinds(furnish(bare("living", rectangle([0, 0], [4.2, 5.5]), { seed }))).join();
    assert.match(studio, /Bed/);
    assert.match(studio, /sofa|loveseat/);
  }
  assert.deepEqual(HOMES.flatMap((home) => piecesIn(home, "living", /Bed/)), []);
});

Deno.test("without a type, its rule takes the next choice, and extra rules follow the built-in ones", () => {
  const home = furnished({ furniture: { without: ["bath", "shortBath"], extra: { hall: [{ piece: "plant" }] } } });
  assert.deepEqual(piecesIn(home, "bathroom", /bath|shower/i).map(({ kind }) => kind), ["shower"]);
  assert.equal(piecesIn(home, "hall").at(-1)!.kind, "plant");
});
