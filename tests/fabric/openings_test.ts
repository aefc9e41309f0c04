import assert from "node:assert/strict";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addLights } from "../../lib/fabric/add_lights.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { contains, rectangle } from "../../lib/geometry/polygon.ts";
import type { Options } from "../../lib/model/options.ts";
import { cell, openingsBetween, planOf, samplePlan } from "./sample_plan.ts";

/** A lobby along one side, a shop and an office on it, and a store behind the office. */
const suite = (options: Options = {}) =>
  addDoors(assemble(planOf(rectangle([0, 0], [12.6, 12]), [
    cell("lobby", rectangle([0, 0], [12.6, 4])),
    cell("shop", rectangle([0, 4], [7, 12])),
    cell("office", rectangle([7, 4], [12.6, 9])),
    cell("storage", rectangle([7, 9], [12.6, 12])),
  ], { type: "office", ...options })));

Deno.test("rooms open onto the lobby, else into a neighbour, and the lobby has a double entrance", () => {
  const doors = openingsBetween(suite());
  assert.deepEqual(doors.map(({ between }) => between).sort(), [
    "lobby office",
    "lobby outdoors",
    "lobby shop",
    "office storage",
    "outdoors shop",
  ]);
  const entrance = doors.find(({ between }) => between === "lobby outdoors")!;
  assert.deepEqual([entrance.width, entrance.swing?.hinge, entrance.host.from[1]], [1.8, "both", 0.15]);
});

Deno.test("a wall has the fewest equal bays, each less the pier, and none across a door", () => {
  const front = openingsBetween(addWindows(suite({ windows: { bay: 2.5, pier: 0.6 } })))
    .filter(({ kind, host }) => kind === "window" && host.from[1] === 0.15 && host.to[1] === 0.15);
  // 12 m of wall face makes five bays of 2.4 m, and the entrance takes the middle one.
  assert.deepEqual(
    front.map(({ offset, width }) => [offset.toFixed(2), width.toFixed(2)]),
    [1.5, 3.9, 8.7, 11.1].map((at) => [at.toFixed(2), "1.80"]),
  );
});

Deno.test("a row of windows taller than the wall cuts nothing", () => {
  assert.ok(addWindows(suite({ windows: { sill: 1, height: 2 } })).openings.every(({ kind }) => kind === "door"));
});

Deno.test("a furnace closet's door is a third along its front, and a shaft has none", () => {
  const doorsInto = (use: "closet" | "shaft") =>
    openingsBetween(addDoors(assemble({
      ...planOf(rectangle([0, 0], [6, 4]), [
        cell("hall", rectangle([0, 0], [6, 2.8])),
        cell(use, rectangle([0, 2.8], [2.31, 4])),
        cell("closet", rectangle([2.31, 2.8], [6, 4])),
      ]),
      shafts: [{ id: "shaft", front: [[0.25, 2.86], [2.25, 2.86]], depth: 0.89 }],
    }))).filter(({ host }) => host.kind === "partition" && [host.left, host.right].includes("space-0-1"));
  assert.deepEqual(doorsInto("shaft"), []);
  const [{ host, offset, width, swing }, ...others] = doorsInto("closet");
  const x = host.from[0] + Math.sign(host.to[0] - host.from[0]) * offset;
  assert.deepEqual([others.length, width, x.toFixed(2), host[swing!.into]], [0, 0.7, "0.91", "space-0-0"]);
});

Deno.test("every room has a light on its ceiling, and the stages change no argument", () => {
  const shell = assemble(samplePlan()), before = JSON.stringify(shell);
  const { lights, spaces, storeys } = addLights(addWindows(addDoors(shell)));
  assert.equal(JSON.stringify(shell), before);
  for (const space of spaces) {
    const { box: { centre: [x, y, z], size } } = lights.find((light) => light.space === space.id)!;
    assert.ok(contains(space.outline, [x, y]));
    assert.ok(Math.abs(z + size[2] / 2 - storeys[space.storey].elevation - space.height) < 1e-9);
  }
});
