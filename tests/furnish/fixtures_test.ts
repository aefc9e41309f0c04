import assert from "node:assert/strict";
import { addLights } from "../../lib/fabric/add_lights.ts";
import { floorBefore } from "../../lib/fabric/door_sites.ts";
import { addFurnishing } from "../../lib/furnish/add_furnishing.ts";
import { addFixtures } from "../../lib/furnish/fixtures.ts";
import { furnish } from "../../lib/furnish/furnish.ts";
import { convexOverlap } from "../../lib/geometry/convex.ts";
import { boxOutline } from "../../lib/geometry/frame.ts";
import { rectangle } from "../../lib/geometry/polygon.ts";
import { distance2 } from "../../lib/geometry/vec2.ts";
import type { Transfer, Vent } from "../../lib/model/air.ts";
import type { Building } from "../../lib/model/building.ts";
import { streamOf } from "../../lib/model/random.ts";
import { bare, footprint, kinds } from "./bare_room.ts";

const cookerOf = ({ furniture }: Building) => furniture.find(({ kind }) => kind === "cooker")!;
const kitchen = () => bare("kitchen", rectangle([0, 0], [4, 4]));

Deno.test("fittings go in first and once, alike on each storey, and furnish keeps them", () => {
  const shell = bare("kitchen", rectangle([0, 0], [4, 4]), {}, 3);
  const fitted = addFixtures(shell);
  const cookers = fitted.furniture.filter(({ kind }) => kind === "cooker");
  assert.deepEqual([cookers.length, cookers[2].at], [3, cookers[1].at]);
  assert.deepEqual(["counter", "fridge", "chair"].map((kind) => kinds(fitted).includes(kind)), [true, true, false]);
  assert.deepEqual(addFixtures(fitted), fitted);
  const furnished = furnish(fitted);
  assert.deepEqual(furnished.furniture.slice(0, fitted.furniture.length), fitted.furniture);
  assert.ok(kinds(furnished).includes("table"));
  assert.deepEqual(furnish(shell), furnished);
});

Deno.test("a room that the user furnished is left as it is", () => {
  for (const shell of [kitchen(), addFixtures(kitchen())]) {
    const own = addFurnishing(shell, { kind: "chair", space: "space-0-0", at: [2, 2] });
    assert.deepEqual(furnish(own).furniture, own.furniture);
  }
});

Deno.test("a small kitchen has a cooker, each cubicle a toilet, and a user's rule for a cooker is fixed", () => {
  assert.ok(kinds(addFixtures(bare("kitchen", rectangle([0, 0], [2.2, 2.6])))).includes("cooker"));
  const toilets = kinds(addFixtures(bare("toilets", rectangle([0, 0], [5, 4.5]))));
  assert.deepEqual(["toilet", "cubicleDoor"].map((kind) => toilets.filter((other) => other === kind).length), [4, 4]);
  const furniture = { rooms: { kitchen: [{ piece: "fridge" }, { piece: "kitchenette" }] } };
  assert.deepEqual(kinds(addFixtures(bare("kitchen", rectangle([0, 0], [4, 4]), { furniture }))), [
    "sinkUnit",
    "cooker",
  ]);
});

Deno.test("a cooker leaves its hood clear of windows and tall pieces", () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = streamOf(seed);
    const ring = rectangle([0, 0], [random.between(2.6, 5), random.between(2.6, 5)]);
    const building = furnish(addLights(bare("kitchen", ring, { seed })));
    const hob = footprint(building, cookerOf(building));
    const blockers = [
      ...building.openings.filter(({ kind }) => kind === "window").map((window) =>
        floorBefore(building.walls.find(({ id }) => id === window.wall)!, window, 1, 0.3)
      ),
      ...building.furniture.filter(({ kind }) => kind === "fridge").map((piece) => footprint(building, piece)),
    ];
    assert.ok(blockers.every((blocker) => !convexOverlap(hob, blocker, 0.04)), `${seed}`);
  }
});

Deno.test("a cooker moves from under a light, a hatch or a beam", () => {
  const shell = kitchen();
  const { at: [x, y] } = cookerOf(addFixtures(shell));
  const box = { centre: [x, y, 2.45], size: [0.3, 0.3, 0.1], angle: 0 } as const;
  const space = "space-0-0";
  const beam = { from: [x - 0.2, y, 2.9], to: [x + 0.2, y, 2.9], width: 0.3, depth: 0.2, material: "steel" } as const;
  const overhead: Partial<Building>[] = [
    { lights: [{ id: "light", storey: 0, space, shape: "round", box, watts: 10 }] },
    { hatches: [{ id: "hatch", storey: 1, slab: shell.slabs[0].id, space, box }] },
    { members: [{ id: "beam", storey: 0, kind: "beam", ...beam }] },
  ];
  for (const more of overhead) assert.ok(distance2(cookerOf(addFixtures({ ...shell, ...more })).at, [x, y]) > 0.45);
});

Deno.test("a hatch keeps the floor around it free in its own room, and not beyond the wall", () => {
  const shell = bare("wc", rectangle([0, 0], [1.5, 2]));
  const box = { centre: [0.75, -0.45, -0.1], size: [0.9, 0.65, 0.2], angle: 0 } as const;
  const hatches = [{ id: "hatch", storey: 0, slab: shell.slabs[0].id, space: "space-0-1", box }];
  const rooms = { corridor: [{ piece: "plant", count: 9 }], wc: [{ piece: "smallBox", count: 20 }] };
  const inRoom = (building: Building, id: string) =>
    furnish({ ...building, options: { ...shell.options, furniture: { rooms } } }).furniture
      .filter(({ space }) => space === id);
  assert.deepEqual(inRoom({ ...shell, hatches }, "space-0-0"), inRoom(shell, "space-0-0"));
  assert.ok(inRoom({ ...shell, hatches }, "space-0-1").every(({ at }) => at[1] < -0.775 - 0.45));
});

Deno.test("a WC of 1 × 1.7 m has a toilet and a basin, even where its door opens inward", () => {
  const shell = bare("wc", rectangle([0, 0], [1.5, 2.05]));
  const openings = shell.openings.map((opening) => {
    const { left, right } = shell.walls.find(({ id }) => id === opening.wall)!;
    if (opening.kind !== "door" || !right) return opening;
    return { ...opening, width: 0.7, swing: { into: left === "space-0-0" ? "left" : "right", hinge: "from" } } as const;
  });
  const wc = addFixtures({ ...shell, openings });
  assert.deepEqual([kinds(wc).sort(), wc.skipped], [["cloakroomBasin", "toilet"], shell.skipped]);
});

Deno.test("furnishing anew puts the cooker back under its hood", () => {
  const shell = kitchen();
  const { at, angle } = cookerOf(addFixtures(shell));
  const section = { shape: "round", width: 0.2, height: 0.2 } as const;
  const hood: Vent = {
    id: "hood",
    kind: "vent",
    style: "hood",
    mount: "duct",
    storey: 0,
    network: "hoods",
    system: "exhaust",
    body: { centre: [...at, 1.7], size: [0.6, 0.5, 0.16], angle },
    ports: [{ at: [...at, 1.78], direction: [0, 0, 1], across: [1, 0, 0], section, air: "out", flow: 0.05 }],
  };
  const networks = [{ id: "hoods", name: "Hood", system: "exhaust", purpose: "hood" }] as const;
  assert.deepEqual(cookerOf(furnish({ ...shell, air: { ...shell.air, networks, parts: [hood] } })).at, at);
});

Deno.test("furniture keeps a transfer grille free", () => {
  const shell = bare("storage", rectangle([0, 0], [4, 3]), {
    furniture: { rooms: { storage: [{ piece: "shelf", count: 30 }] } },
  });
  const body = { centre: [2, 2.87, 0.4], size: [0.4, 0.26, 0.2], angle: 0 } as const;
  const ends = { from: "space-0-0", to: "space-0-1", host: shell.walls[0].id };
  const grille: Transfer = { id: "grille", storey: 0, mount: "wall", flow: 0.05, body, ...ends };
  const blocks = (building: Building) =>
    building.furniture.some((piece) => convexOverlap(footprint(building, piece), boxOutline(body), 0.2));
  assert.ok(blocks(furnish(shell)));
  const { furniture, furnitureTypes } = furnish({ ...shell, air: { ...shell.air, transfers: [grille] } });
  const before = boxOutline({ ...body, size: [0.4, 1, 0.2] });
  assert.ok(furniture.every((piece) => !convexOverlap(footprint({ ...shell, furnitureTypes }, piece), before)));
});

Deno.test("a rule lapses where the room has what it lacks", () => {
  const sink = { piece: "sinkUnit", fixed: true, lacking: ["counter"] };
  const fitted = (piece: string) =>
    kinds(
      addFixtures(bare("kitchen", rectangle([0, 0], [4, 4]), { furniture: { rooms: { kitchen: [{ piece }, sink] } } })),
    );
  assert.deepEqual([fitted("kitchenRun"), fitted("cooker")], [["counter", "cooker"], ["cooker", "sinkUnit"]]);
});
