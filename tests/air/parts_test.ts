import assert from "node:assert/strict";
import { dropInlineNodes, type DuctNode, ductNode } from "../../lib/air/duct_tree.ts";
import { ductworkOf, envelopesOf } from "../../lib/air/envelopes.ts";
import { buildParts } from "../../lib/air/fittings.ts";
import { exitAlong } from "../../lib/air/grown/louvres.ts";
import { hangDucts } from "../../lib/air/hangers.ts";
import { cutHoles } from "../../lib/air/holes.ts";
import { depthInside, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import type { Vec3 } from "../../lib/geometry/vec3.ts";
import { emptyBuilding } from "../../lib/model/building.ts";
import { idCounter } from "../../lib/model/ids.ts";
import { resolveOptions } from "../../lib/model/options.ts";
import { obstaclesOf } from "../../lib/solids/obstacles.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { cell, planOf } from "../fabric/sample_plan.ts";

const EMPTY = emptyBuilding(resolveOptions({}), "house", { origin: [0, 0], angle: 0 });
const PLATE = rectangle([-2, -2], [14, 2]);
const HALL = assemble(planOf(PLATE, [cell("workshop", PLATE)]));
const hung = (parts, clearances = []) =>
  hangDucts(obstaclesOf(HALL), { clearances, transfers: [] }, ductworkOf(parts), () => 2.8);
const box = (width: number, height: number) => ({ shape: "rectangular", width, height } as const);
const node = (at: Vec3, rest: Partial<DuctNode>, ...children: DuctNode[]): DuctNode => {
  return { at, storey: 0, flow: 0.1, children, ...rest };
};
const partsOf = (from: Vec3, first: DuctNode) => {
  const network = { id: "supply-1", name: "Supply", system: "supply" } as const;
  return buildParts(node(from, {}, first), { network, air: "fromRoot", nextId: idCounter() }).parts;
};

Deno.test("a duct that leaves a riser along its long side lies flat, and stays in its layer", () => {
  const section = box(0.5, 0.3), level = node([3, 0, 2], { section, limit: { width: 0.5, height: 0.3 } });
  const parts = partsOf([0, 0, 0], node([0, 0, 2], { section, across: [1, 0, 0] }, level));
  assert.ok(parts.flatMap(envelopesOf).every(({ bounds }) => bounds.max[2] <= 2.15 + 1e-9));
});

Deno.test("a slanted branch starts clear of a trunk that passes its tee at full size", () => {
  const onward = node([8, 0, 0], { section: box(0.4, 0.25) }), branch = node([5, 4, 0], { section: box(0.4, 0.25) });
  const parts = partsOf([0, 0, 0], node([4, 0, 0], { section: box(0.8, 0.25) }, onward, branch));
  const [, through, { at, across }] = parts.find(({ kind }) => kind === "tee")!.ports;
  assert.equal(through.section.width, 0.8);
  assert.ok(at[1] - 0.2 * Math.abs(across[1]) >= 0.4);
});

Deno.test("the hole for a round duct with a square neck clears both by 10 mm", () => {
  const round = { shape: "round", width: 0.25, height: 0.25 } as const;
  const parts = partsOf([0, 0, 1], node([0, 0, -0.15], { section: round, neck: box(0.2, 0.2) }));
  const outline = polygonOf(rectangle([-2, -2], [2, 2]));
  const slab = { id: "slab", storey: 0, kind: "floor", outline, top: 0, thickness: 0.15, material: "timber" } as const;
  const [hole, ...others] = cutHoles({ ...EMPTY, slabs: [slab] }, ductworkOf(parts));
  assert.ok(hole.kind === "plate" && others.length === 0);
  for (const point of [[0.125, 0], [0.1, 0.1]] as const) {
    assert.ok(depthInside(polygonOf(hole.outline), point) >= 0.01 - 1e-9);
  }
});

Deno.test("a round duct that passes 5 mm from a wall leaves it whole, however its section is turned", () => {
  const section = { shape: "round", width: 0.2, height: 0.2 } as const,
    across = [0, Math.SQRT1_2, Math.SQRT1_2] as const;
  const wall = { id: "wall", from: [0, 0], to: [4, 0], thickness: 0.1, base: 0, height: 3 };
  const walls = [{ ...wall, outline: rectangle([0, -0.05], [4, 0.05]) }];
  const holesAt = (y) =>
    cutHoles({ ...EMPTY, walls }, ductworkOf(partsOf([1, y, 2], node([2, y, 2], { section, across }))));
  assert.deepEqual(holesAt(0.155), []);
  assert.equal(holesAt(0.145)[0].height.toFixed(3), "0.220");
});

Deno.test("a duct of 12 m nowhere spans more than the 3.05 m that sheet metal may", () => {
  for (const shape of ["round", "rectangular"] as const) {
    const parts = partsOf([0, 0, 2], node([12, 0, 2], { section: { ...box(0.2, 0.2), shape } }));
    const places = [0, ...hung(parts).map(({ at }) => at[0]), 12];
    assert.ok(places.slice(1).every((x, i) => x > places[i] && x - places[i] <= 3.05), `${shape}: ${places}`);
  }
});

Deno.test("hangers keep out of a service space beside their duct", () => {
  const parts = partsOf([0, 0, 2], node([1.5, 0, 2], { section: box(0.2, 0.2) }));
  assert.equal(hung(parts).length, 1);
  assert.deepEqual(hung(parts, [{ centre: [0.75, 0.51, 2], size: [2, 0.8, 2], angle: 0 }]), []);
});

Deno.test("a louvre stands beyond a corner of the wall that lies within its width", () => {
  const outline = polygonOf([[0, -2], [4, -2], [5, 0.05], [4, 2], [0, 2]]);
  assert.equal(exitAlong(outline, [1, 0], [1, 0], 0.2).distance, 4);
});

Deno.test("a flat trunk and the taller, narrower duct that goes on from it keep their own limits", () => {
  const limitsAfter = (last: { width: number; height: number }) => {
    const leaf = ductNode([4, 0, 0], 0, [], { limit: last });
    const root = ductNode([0, 0, 0], 0, [ductNode([2, 0, 0], 0, [leaf], { limit: { width: 0.2, height: 0.1 } })]);
    const [first] = dropInlineNodes(root).children;
    return [first, ...first.children].map(({ limit }) => limit);
  };
  assert.deepEqual(limitsAfter({ width: 0.15, height: 0.15 }), [
    { width: 0.2, height: 0.1 },
    { width: 0.15, height: 0.15 },
  ]);
  assert.deepEqual(limitsAfter({ width: 0.1, height: 0.1 }), [{ width: 0.1, height: 0.1 }]);
});

Deno.test("a duct that rises and turns straight back goes only as far as it must", () => {
  const root = ductNode([0, 0, 0], 0, [ductNode([0, 0, 3], 0, [ductNode([0, 0, 2], 0, [])])]);
  assert.deepEqual(dropInlineNodes(root).children.map(({ at, children }) => [at, children]), [[[0, 0, 2], []]]);
});
