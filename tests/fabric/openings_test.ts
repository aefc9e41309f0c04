import assert from "node:assert/strict";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addLights } from "../../lib/fabric/add_lights.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { contains, rectangle } from "../../lib/geometry/polygon.ts";
import { sumOf } from "../../lib/model/lists.ts";
import type { Options } from "../../lib/model/options.ts";
import { bungalow } from "./bungalow.ts";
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

Deno.test("a wide door opens out of a bathroom, and a usual one into it", () => {
  const opensInto = (width: number) => {
    const [{ host, swing }] = openingsBetween(addDoors(assemble(planOf(rectangle([0, 0], [6, 3]), [
      cell("bathroom", rectangle([0, 0], [3, 3])),
      cell("hall", rectangle([3, 0], [6, 3])),
    ], { doors: { width } })))).filter(({ between }) => between === "bathroom hall");
    return host[swing!.into];
  };
  assert.deepEqual([0.8, 1.2].map(opensInto), ["space-0-0", "space-0-1"]);
});

Deno.test("the exits of a block swing outward", () => {
  const exits = openingsBetween(suite()).filter(({ between }) => between.includes("outdoors"));
  assert.deepEqual(exits.map(({ swing }) => swing?.into), ["right", "right"]);
});

Deno.test("a bathroom and a garage have one small window, and glass comes down to a terrace", () => {
  const windows = openingsBetween(bungalow()).filter(({ kind }) => kind === "window");
  const sizesIn = (use: string) =>
    windows.filter(({ between }) => between === `${use} outdoors`).map((
      { width, sill, height },
    ) => [width, sill, height]);
  assert.deepEqual(sizesIn("bathroom"), [[0.9, 1.2, 0.9]]);
  assert.deepEqual(sizesIn("garage"), [[1.2, 1.5, 0.6]]);
  // On each side of the French doors, 2.04 m of wall less a pier of 0.3 m.
  assert.deepEqual(sizesIn("living"), [[1.74, 0.15, 1.95], [1.74, 0.15, 1.95]]);
});

Deno.test("over a third of an open office's wall is glass, in windows of one size, in either style of facade", () => {
  const widths = [1, 2, 3, 4].map((seed) => {
    const outline = rectangle([0, 0], [20.6, 20.6]);
    const floor = assemble(planOf(outline, [cell("openOffice", outline)], { type: "office", seed }));
    const { openings } = addWindows(floor);
    assert.ok(sumOf(openings, ({ width, height }) => width * height) > 4 * 20.6 * floor.storeys[0].height / 3);
    return [...new Set(openings.map(({ width }) => width.toFixed(2)))].join();
  });
  // 20 m of wall face makes ten bays for windows of 1.35 m, or three of a ribbon with piers of 0.1 m.
  assert.deepEqual([...new Set(widths)].sort(), ["1.35", "6.57"]);
});

Deno.test("an upstairs window moves within its bay to stand over the one below", () => {
  const rooms = (split: number) => [
    cell("bedroom", rectangle([0, 0], [split, 5])),
    cell("storage", rectangle([split, 0], [8, 5])),
  ];
  const plan = planOf(rectangle([0, 0], [8, 5]), rooms(3.4), {}, 2);
  const storeys = [plan.storeys[0], { ...plan.storeys[1], plan: "upper", spaces: rooms(4.2) }];
  const front = openingsBetween(addWindows(assemble({ ...plan, storeys })))
    .filter(({ host }) => host.from[1] < 0.2 && host.to[1] < 0.2);
  // The middle of the lower room's wall, which runs from 0.25 to 3.34.
  assert.deepEqual(front.map(({ host, offset }) => (host.from[0] + offset).toFixed(3)), ["1.795", "1.795"]);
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
