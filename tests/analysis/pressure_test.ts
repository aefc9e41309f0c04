import assert from "node:assert/strict";
import { ductThrough } from "../../lib/air/duct_tree.ts";
import { sizerFor, VELOCITY_CAPS } from "../../lib/air/sizing.ts";
import { Works } from "../../lib/air/works.ts";
import { ductGraph } from "../../lib/analysis/duct_graph.ts";
import { pressureView } from "../../lib/analysis/pressure.ts";
import { emptyBuilding } from "../../lib/model/building.ts";
import { resolveOptions } from "../../lib/model/options.ts";

// The worked example of docs/air.md: a 4 m main, and two branches of 50 L/s, 3 m straight on and 2 m to the side.
function workedExample() {
  const building = emptyBuilding(resolveOptions({}), "house", { origin: [0, 0], angle: 0 });
  const shapes = { main: "round", branch: "round" } as const;
  const works = new Works(building, sizerFor({ frictionRate: 0.8, caps: VELOCITY_CAPS.house, shapes }));
  const furnace = works.addMover("furnace", 0, { centre: [-0.3, 0, 0], size: [0.6, 0.6, 1], angle: 0 });
  const neck = { shape: "rectangular", width: 0.2, height: 0.2 } as const;
  const look = {
    style: "register",
    mount: "ceiling",
    system: "supply",
    storey: 0,
    rim: 0.04,
    thickness: 0.02,
  } as const;
  const branches = [[7, 0], [4, 2]].map(([x, y]) => {
    const vent = works.addVent({ ...look, arriving: [0, 0, -1] }, { at: [x, y, -0.3], flow: 0.05, neck });
    return ductThrough([[x, y, 0]], { storey: 0 }, vent);
  });
  works.connect(furnace, "supply", "out", [0, 0, 0], { at: [4, 0, 0], storey: 0, flow: 0, children: branches });
  return { ...building, air: works.finish() };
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

Deno.test("equal friction picks 200 mm for the main and 160 mm for its branches", () => {
  const segments = workedExample().air.parts.filter(({ kind }) => kind === "segment");
  assert.deepEqual(segments.map(({ ports: [{ flow, section }] }) => [flow, section.width]), [
    [0.1, 0.2],
    [0.1, 0.2],
    [0.05, 0.16],
    [0.05, 0.16],
  ]);
});

Deno.test("the duct graph of one network is a tree", () => {
  const { nodes, edges } = ductGraph(workedExample());
  assert.equal(edges.length, nodes.length - 1);
  assert.equal(nodes.filter(({ kind }) => kind === "vent").length, 2);
});
