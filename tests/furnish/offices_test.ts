import assert from "node:assert/strict";
import { check } from "../../lib/check/check.ts";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { furnish } from "../../lib/furnish/furnish.ts";
import { rectangle, type Ring } from "../../lib/geometry/polygon.ts";
import { distance2 } from "../../lib/geometry/vec2.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Member } from "../../lib/model/fabric.ts";
import { cell, planOf } from "../fabric/sample_plan.ts";
import { bare, kinds } from "./bare_room.ts";

const countOf = (building: Building, kind: RegExp) => kinds(building).filter((each) => kind.test(each)).length;

function columnAt(x: number, y: number): Member {
  const shape = { from: [x, y, 0], to: [x, y, 2.8], width: 0.4, depth: 0.4 } as const;
  return { id: `column-${x}-${y}`, storey: 0, kind: "column", material: "concrete", ...shape };
}

Deno.test("an open office has a desk for each 6 to 10 m², all within reach among its columns", () => {
  const members = [7, 14, 21].flatMap((x) => [6, 12].map((y) => columnAt(x, y)));
  const office = furnish({ ...bare("openOffice", rectangle([0, 0], [28, 18]), { type: "office" }), members });
  const desks = countOf(office, /^desk$/);
  assert.ok(desks >= 500 / 10 && desks <= 500 / 6, `${desks}`);
  assert.equal(countOf(office, /officeChair/), desks);
  assert.deepEqual(check(office).faults.filter(({ area }) => area === "architecture"), []);
});

Deno.test("desks never run from wall to wall of a narrow open office", () => {
  for (const width of [2.9, 3.4, 4.3, 4.75, 5.2, 6]) {
    const office = furnish(bare("openOffice", rectangle([0, 0], [width, 14]), { type: "office" }));
    assert.ok(countOf(office, /^desk$/) >= 4, `${width}`);
    assert.deepEqual(check(office).faults.filter(({ kind }) => kind === "blocked-path"), []);
  }
});

Deno.test("no desks stand in a part of the room that nobody can get to", () => {
  const shell = bare("openOffice", rectangle([0, 0], [8, 14]), { type: "office" });
  const members = Array.from({ length: 11 }, (_, i) => columnAt(0.5 + 0.7 * i, 7));
  const desks = furnish({ ...shell, members }).furniture.filter(({ kind }) => kind === "desk");
  assert.ok(desks.length > 0 && desks.every(({ at }) => at[1] < 7));
});

Deno.test("printers and cabinets leave the neck of an open office free", () => {
  for (let seed = 0; seed < 8; seed++) {
    const ring: Ring = [[0, 0], [1.9, 0], [1.9, 2.2], [9, 2.2], [9, 8], [0, 8]];
    const spaces = [cell("openOffice", ring), cell("corridor", rectangle([0, -2], [1.9, 0]))];
    const office = furnish(
      addDoors(assemble(planOf([[0, -2], [1.9, -2], ...ring.slice(2)], spaces, { type: "office", seed }))),
    );
    assert.ok(countOf(office, /^desk$/) >= 4 && countOf(office, /printer/) === 1, `${seed}`);
    assert.deepEqual(check(office).faults.filter(({ kind }) => kind === "blocked-path"), []);
  }
});

Deno.test("a meeting room of 3 × 3.6 m has six chairs and a cabinet", () => {
  for (let seed = 0; seed < 6; seed++) {
    const room = furnish(bare("meeting", rectangle([0, 0], [3.5, 3.91]), { type: "office", seed }));
    assert.deepEqual([countOf(room, /chair/i), countOf(room, /cabinet/)], [6, 1]);
  }
});

Deno.test("the lobby of an office has a reception desk by its entrance, and that of flats has mailboxes", () => {
  const lobbyOf = (type: "office" | "apartments") => {
    const ring = rectangle([0, 0], [20, 7]);
    return furnish(
      addDoors(assemble(planOf(ring, [cell("lobby", ring, { ways: [{ kind: "door", near: [16, 0] }] })], { type }))),
    );
  };
  const desk = lobbyOf("office").furniture.find(({ kind }) => kind === "receptionDesk")!;
  assert.ok(distance2(desk.at, [16, 0]) < 4.5);
  const flats = lobbyOf("apartments");
  assert.deepEqual([countOf(flats, /reception/), countOf(flats, /mailboxes/)], [0, 2]);
});
