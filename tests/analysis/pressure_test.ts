import assert from "node:assert/strict";
import { ductGraph } from "../../lib/analysis/duct_graph.ts";
import { pressureView } from "../../lib/analysis/pressure.ts";
import { duct, grille, Networks, run } from "./networks.ts";

// The worked example of the docs: a 4 m main, and two branches of 50 L/s, 3 m straight on and 2 m to the side.
function workedExample() {
  const toVent = (length: number, id: string) =>
    run({ kind: "balancingDamper" }, duct(length), { kind: "boot" }, grille(50, undefined, id));
  const straightOn = run({ kind: "transition", diameter: 0.2 }, toVent(2.39, "vent-1"));
  const tee = { kind: "tee", turns: [false, true], next: [straightOn, toVent(1.62, "vent-2")] };
  return new Networks().mover("furnace", "furnace").network("furnace", "supply", "out", run(duct(3.89), tee))
    .building();
}

const assertNear = (actual: number, expected: number) =>
  assert.ok(Math.abs(actual - expected) < 0.01, `${actual} is not ${expected}`);

Deno.test("the critical path and the damper setting match the worked example", () => {
  const { fans: [fan], dampers, parts } = pressureView(workedExample());
  assertNear(fan.pressure, 2.74 + 3.72 + 7.5 + 0.96 + 3.72 + 7.5);
  assert.equal(fan.paths[0].steps.at(-1)!.id, "vent-2");
  assertNear(parts.get("vent-1")!.pressure, 2.74 + 0.23 + 0.37 + 7.5 + 1.42 + 3.72 + 7.5);
  const settings = Object.fromEntries(dampers.map(({ vent, drop }) => [vent, drop]));
  assertNear(settings["vent-1"], 2.66);
  assert.equal(settings["vent-2"], 0);
});

Deno.test("the duct graph of one network is a tree", () => {
  const { nodes, edges } = ductGraph(workedExample());
  assert.equal(edges.length, nodes.length - 1);
  assert.equal(nodes.filter(({ kind }) => kind === "vent").length, 2);
});
