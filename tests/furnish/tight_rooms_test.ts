import assert from "node:assert/strict";
import { catalogueOf } from "../../lib/furnish/catalogue.ts";
import { arrange } from "../../lib/furnish/arrange.ts";
import { airPatches } from "../../lib/furnish/air_patches.ts";
import { FilledRoom } from "../../lib/furnish/filled_room.ts";
import { type Patch, patchAlong, patchAt } from "../../lib/furnish/patch.ts";
import type { BareRoom } from "../../lib/furnish/room.ts";
import { areaOf, boundsOf, edgesOf, rectangle } from "../../lib/geometry/polygon.ts";
import type { Vec2 } from "../../lib/geometry/vec2.ts";
import type { Vent } from "../../lib/model/air.ts";
import { streamOf } from "../../lib/model/random.ts";
import type { RoomUse } from "../../lib/model/uses.ts";
import { bare } from "./bare_room.ts";

const shell = bare("storage", rectangle([0, 0], [3, 3]));
const { rules } = catalogueOf(shell.options.furniture);
const random = () => streamOf(1, "tight rooms");

/** A room of some clear size, of which some floor must stay free. */
function roomOf(size: Vec2, fixed: readonly Patch[], overhead: Patch[] = []): BareRoom {
  const outline = { ...shell.spaces[0].outline, outer: rectangle([0, 0], size) };
  return {
    space: { ...shell.spaces[0], outline },
    area: areaOf(outline),
    bounds: boundsOf(outline.outer),
    walls: edgesOf(outline).map(([from, to]) => patchAlong(from, to, 0)),
    fixed,
    doors: [],
    doorways: [],
    windows: [],
    overhead: () => overhead,
    entries: [],
    heightOver: () => 2.3,
  };
}

const keptFree = ([x0, y0]: Vec2, [x1, y1]: Vec2) =>
  patchAt([(x0 + x1) / 2, (y0 + y1) / 2], [1, 0], x1 - x0, y1 - y0, 0);

function kindsIn(room: BareRoom, use: RoomUse, indices: readonly number[]): string[] {
  return arrange(room, indices.map((i) => rules.get(use)![i]), [], random()).placed.map(({ kind }) => kind);
}

Deno.test("a narrow bedroom with a register under each of two windows gets a bed", () => {
  const parts = [[1.2, 3.08], [0.28, 1.65]].map(([x, y], i): Vent => ({
    id: `register-${i}`,
    kind: "vent",
    style: "register",
    mount: "floor",
    storey: 0,
    network: "supply",
    system: "supply",
    body: { centre: [x, y, 0.006], size: [0.28, 0.28, 0.012], angle: 0 },
    ports: [],
  }));
  const registers = airPatches({ ...shell, air: { ...shell.air, parts } }, 2).get(0)!;
  const room = roomOf([2.4, 3.35], [...registers, keptFree([1.35, 0], [2.35, 0.9])]);
  assert.ok(kindsIn(room, "bedroom", [4, 5, 8]).includes("singleBed"));
});

Deno.test("a table finds a gap that lies off the middle lines of its room", () => {
  const room = roomOf([4, 4], [
    keptFree([0, 0], [4, 1.1]),
    keptFree([0, 2.35], [4, 4]),
    keptFree([0, 0], [1.7, 4]),
    keptFree([2.5, 0], [4, 4]),
  ]);
  assert.deepEqual(kindsIn(room, "dining", [0]), ["smallTable", "chair"]);
});

Deno.test("a refrigerator leaves a cooker the only place for its hood", () => {
  const overhead = [keptFree([0.75, 0], [3, 3]), keptFree([0, 0.75], [3, 3])];
  const room = roomOf([3, 3], [keptFree([0.75, 0], [3, 3]), keptFree([0, 0.75], [3, 3])], overhead);
  assert.deepEqual(kindsIn(room, "kitchen", [1, 2, 4]), ["cooker"]);
});

Deno.test("a rule that starts at a later choice goes back to an earlier one that fits", () => {
  const filled = FilledRoom.around(roomOf([1.45, 1.45], []), [], random());
  const [enSuite] = rules.get("bathroom")!;
  assert.ok(filled.place(enSuite, enSuite.choices.findIndex(({ required }) => required[0].kind === "shortBath")));
  assert.ok(filled.holds(["smallShower"]));
});
