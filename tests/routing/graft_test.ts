import assert from "node:assert/strict";
import { graft } from "../../lib/routing/graft.ts";

// A line with a root at each end: 0 - 1 - 2 - 3 - 4 - 5. Node 4 fills the edge to root 5.
const line = (capacities: number[]) => ({
  nodes: [0, 1, 2, 3, 4, 5].map((x) => [x, 0] as const),
  edges: capacities.map((capacity, from) => ({ from, to: from + 1, capacity, cost: 1 })),
  terminals: [3, 2, 4].map((node) => ({ node, flow: 1 })),
});

Deno.test("missed terminals join the tree that has room, though a full one is nearer", () => {
  const parents = new Map([[4, 5]]);
  assert.deepEqual(graft(line([2, 2, 2, 2, 1]), [0, 5], parents), [2, 3]);
  assert.deepEqual(parents, new Map([[4, 5], [1, 0], [2, 1], [3, 2]]));
});

Deno.test("a graft never overfills an edge", () => {
  const parents = new Map([[4, 5]]);
  assert.deepEqual(graft(line([1.5, 2, 2, 2, 1]), [0, 5], parents), [2]);
  assert.ok(!parents.has(3));
});
