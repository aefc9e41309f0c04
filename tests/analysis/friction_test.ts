import assert from "node:assert/strict";
import { equivalentDiameter, flowAtFriction, frictionRate } from "../../lib/analysis/friction.ts";

const round = (mm: number) => ({ shape: "round", width: mm / 1000, height: mm / 1000 } as const);
const rectangular = (a: number, b: number) => ({ shape: "rectangular", width: a / 1000, height: b / 1000 } as const);
const assertWithinPermille = (actual: number, expected: number) =>
  assert.ok(Math.abs(actual / expected - 1) < 0.001, `${actual} is not within 0.1 % of ${expected}`);

// Exact Colebrook by the Python library fluids 1.3.1: L/s, mm, and Pa/m at a roughness of 0.09 and 0.15 mm.
const COLEBROOK = [
  [25, 100, 1.6744, 1.7455],
  [50, 160, 0.5948, 0.6145],
  [100, 200, 0.7042, 0.73],
  [250, 250, 1.2643, 1.3224],
  [500, 315, 1.4612, 1.534],
  [1000, 400, 1.6332, 1.72],
  [2000, 630, 0.6306, 0.6585],
  [5000, 800, 1.0779, 1.1349],
];

Deno.test("friction in round ducts is within 0.1 % of exact Colebrook", () => {
  for (const [litres, mm, smooth, rough] of COLEBROOK) {
    assertWithinPermille(frictionRate(litres / 1000, round(mm)), smooth);
    assertWithinPermille(frictionRate(litres / 1000, round(mm), 0.00015), rough);
  }
});

Deno.test("the flow at 0.8 Pa/m inverts the friction", () => {
  for (const [litres, mm] of [[50, 150.53], [100, 194.84], [500, 355.97], [2000, 600.37]]) {
    assertWithinPermille(flowAtFriction(0.8, mm / 1000), litres / 1000);
  }
});

Deno.test("equivalent diameters are within 1 mm of the published table", () => {
  const table = [[200, 100, 152], [300, 200, 266], [400, 200, 305], [500, 300, 420], [800, 400, 609], [1000, 500, 762]];
  for (const [a, b, mm] of table) assert.ok(Math.abs(equivalentDiameter(rectangular(a, b)) * 1000 - mm) <= 1);
});

Deno.test("a rectangular duct loses what its equivalent round one does at the same flow", () => {
  assertWithinPermille(frictionRate(0.3, rectangular(400, 200)), 0.67);
});
