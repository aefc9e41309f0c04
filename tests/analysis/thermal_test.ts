import assert from "node:assert/strict";
import { thermalView } from "../../lib/analysis/thermal.ts";
import { polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { type Building, emptyBuilding } from "../../lib/model/building.ts";
import { resolveOptions } from "../../lib/model/options.ts";

// A 4 × 5 m office under the roof. Its one outside wall is 4 × 2.5 m, faces −y and has 3 m² of glass.
function office(angle: number): Building {
  const outline = polygonOf(rectangle([0, 0], [4, 5]));
  const wall = { id: "wall", storey: 0, from: [0, 0], to: [4, 0], thickness: 0.3, base: 0, height: 2.5 } as const;
  return {
    ...emptyBuilding(resolveOptions({}), "office", { origin: [0, 0], angle }),
    spaces: [{ id: "room", storey: 0, use: "office", name: "Office", outline, height: 2.5, axis: 0 }],
    walls: [{ ...wall, outline: [], left: "room", kind: "outside", material: "concrete" }],
    openings: [{ id: "window", kind: "window", wall: "wall", offset: 2, width: 2, sill: 0.9, height: 1.5 }],
  };
}

const assertNear = (actual: number, expected: number) =>
  assert.ok(Math.abs(actual / expected - 1) < 1e-3, `${actual} is not ${expected}`);

Deno.test("an office's loads match a sum by hand", () => {
  const [room] = thermalView(office(0)).rooms;
  // Wall, glass, roof, south sun, one person, lights and equipment.
  assertNear(room.cooling, 37.17 + 45.9 + 104.4 + 420 + 75 + 140 + 156);
  // Wall, glass, roof, floor and cracks, over 31 K.
  assertNear(room.heating, (4.13 + 5.1 + 3.6 + 3.2 + 5.882) * 31);
  assertNear(room.outdoorAir, 0.0085);
  assertNear(room.supply, 978.47 / 1210 / 11);
});

Deno.test("the sun follows the way that a window faces on the site", () => {
  const suns = [0, 1, 2].map((quarters) => thermalView(office(quarters * Math.PI / 2)).rooms[0].gains.sun);
  [350, 550, 120].forEach((peak, i) => assertNear(suns[i], 3 * 0.4 * peak));
});
