import assert from "node:assert/strict";
import { rectangle } from "../../lib/geometry/polygon.ts";
import type { Vec2 } from "../../lib/geometry/vec2.ts";
import { streamOf } from "../../lib/model/random.ts";
import { routeDucts } from "../../lib/routing/route_ducts.ts";
import { exactSteinerLength } from "./exact_steiner.ts";

function randomCase(seed: number) {
  const random = streamOf(seed, "steiner");
  const boxes = Array.from({ length: random.integer(1, 5) }, () => {
    const x = random.between(0, 10), y = random.between(0, 7);
    return [x, y, x + random.between(0.3, 4), y + random.between(0.3, 4)];
  });
  const points: Vec2[] = [];
  for (const count = random.integer(3, 8); points.length < count;) {
    const x = random.between(0, 14), y = random.between(0, 11);
    if (!boxes.some((b) => x > b[0] && x < b[2] && y > b[1] && y < b[3])) points.push([x, y]);
  }
  return { boxes, points, obstacles: boxes.map((b) => rectangle([b[0], b[1]], [b[2], b[3]])) };
}

Deno.test("search averages within 0.5 % of the exact shortest tree, and finds a route whenever one exists", () => {
  const ratios = [];
  for (let seed = 1; seed <= 60; seed++) {
    const { boxes, points, obstacles } = randomCase(seed);
    const exact = exactSteinerLength(points.map((point) => [...point]), boxes);
    const routes = routeDucts({ source: points[0], vents: points.slice(1), obstacles, bendCost: 0 });
    assert.equal(routes.connected.every(Boolean), exact < Infinity, `seed ${seed}`);
    if (exact === Infinity) continue;
    assert.ok(routes.length > exact - 1e-3, `seed ${seed} beats the optimum, so it cuts through an obstacle`);
    ratios.push(routes.length / exact);
  }
  const mean = ratios.reduce((a, b) => a + b) / ratios.length;
  console.log(`mean ${mean.toFixed(4)}, worst ${Math.max(...ratios).toFixed(3)}, of ${ratios.length} cases`);
  assert.ok(mean <= 1.005);
});

// A hatch lies between the source and the vent, which line up, so neither a straight run nor an L gets past it.
const BEHIND_HATCH = { source: [0, 0] as Vec2, obstacles: [rectangle([2, -1], [3, 1])] };

Deno.test("jog misses a vent behind the hatch, and search goes round it", () => {
  assert.deepEqual(routeDucts({ ...BEHIND_HATCH, vents: [[5, 0]], router: "jog" }).connected, [false]);
  const { connected, length } = routeDucts({ ...BEHIND_HATCH, vents: [[5, 0]], clearance: 0.25 });
  assert.deepEqual(connected, [true]);
  assert.ok(Math.abs(length - 7.5) < 1e-3);
});

Deno.test("jog-retry joins a leftover vent to a duct that was placed after it", () => {
  const layout = { ...BEHIND_HATCH, vents: [[6, 0], [1, 3]] as Vec2[] };
  assert.deepEqual(routeDucts({ ...layout, router: "jog" }).connected, [false, true]);
  assert.deepEqual(routeDucts({ ...layout, router: "jog-retry" }).connected, [true, true]);
});

Deno.test("jog cuts a run short at the first duct, and joins a vent under a duct directly", () => {
  const { length } = routeDucts({ source: [0, 0], vents: [[10, 0], [4, 0], [7, 2]], router: "jog" });
  assert.equal(length, 12);
});

Deno.test("a walled-in vent stays unconnected", () => {
  const walls = [[4, 4, 8, 5], [4, 7, 8, 8], [4, 4, 5, 8], [7, 4, 8, 8]].map((b) =>
    rectangle([b[0], b[1]], [b[2], b[3]])
  );
  assert.deepEqual(routeDucts({ source: [0, 0], vents: [[6, 6], [9, 9]], obstacles: walls }).connected, [false, true]);
});
