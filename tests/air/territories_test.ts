import assert from "node:assert/strict";
import type { Vec2 } from "../../lib/geometry/vec2.ts";
import { territoriesOf } from "../../lib/systems/territories.ts";

Deno.test("an overloaded shaft gives way to its neighbour, and the others keep what is nearest", () => {
  const shafts = Array.from({ length: 8 }, (_, i): Vec2 => [15 + 30 * i, 1]);
  const demands = Array.from({ length: 80 }, (_, i) => ({ at: [1.5 + 3 * i, 0] as Vec2, flow: i < 10 ? 0.15 : 0.1 }));
  const owners = territoriesOf([[[0, 0], [240, 0]]], shafts, demands);
  assert.ok(owners.filter((owner) => owner === 0).length < 10);
  assert.deepEqual(owners.slice(40), demands.slice(40).map(({ at }) => Math.floor(at[0] / 30)));
});
