import assert from "node:assert/strict";
import { streamOf } from "../../lib/model/random.ts";
import { Arcs } from "../../lib/routing/arcs.ts";
import { treeBound } from "../../lib/routing/tree_bound.ts";
import { exact, loadExact, solveProgram } from "../../lib/routing/exact.ts";
import type { GraphProblem } from "../../lib/routing/problem.ts";
import { search, treeCost } from "../../lib/routing/search.ts";

// Three by three nodes, with random costs, and capacities that often bind.
function smallProblem(seed: number): GraphProblem {
  const random = streamOf(seed, "exact");
  const nodes = Array.from({ length: 9 }, (_, i) => [i % 3, Math.floor(i / 3)] as const);
  const edges = nodes.flatMap(([x, y], from) =>
    [...x < 2 ? [from + 1] : [], ...y < 2 ? [from + 3] : []].map((to) => (
      { from, to, cost: random.between(1, 3), capacity: random.integer(1, 4) }
    ))
  );
  const terminals = random.shuffled([1, 2, 3, 4, 5, 6, 7, 8]).slice(0, 4).map((node) => ({ node, flow: 1 }));
  return { nodes, edges, root: 0, terminals, bendCost: 0.7 };
}

// 1,000 for each terminal that is missed, or Infinity for what is no tree within the capacities.
function scoreOf(problem: GraphProblem, parents: ArrayLike<number>): number {
  const loads = problem.nodes.map(() => 0);
  let missed = 0;
  for (const { node, flow } of problem.terminals) {
    if (parents[node] < 0) missed++;
    else {
      for (let at = node, steps = 0; at; at = parents[at]) {
        if (at < 0 || steps++ > 9) return Infinity;
        loads[at] += flow;
      }
    }
  }
  const overloaded = problem.edges.some(({ from, to, capacity }) =>
    (parents[from] === to && loads[from] > capacity) || (parents[to] === from && loads[to] > capacity)
  );
  return overloaded ? Infinity : 1000 * missed + treeCost(problem, parents);
}

function bestOfAll(problem: GraphProblem, parents = [-1]): number {
  const node = parents.length;
  if (node === problem.nodes.length) return scoreOf(problem, parents);
  const neighbours = problem.edges.flatMap(({ from, to }) => from === node ? [to] : to === node ? [from] : []);
  return Math.min(...[-1, ...neighbours].map((parent) => bestOfAll(problem, [...parents, parent])));
}

Deno.test("a tree costs its edges, and a bend for each turn of the air", () => {
  const nodes = [[0, 0], [1, 0], [2, 0], [1, 1]] as const;
  const edges = [[0, 1], [1, 2], [1, 3]].map(([from, to]) => ({ from, to, cost: 1, capacity: 1 }));
  assert.equal(treeCost({ nodes, edges, root: 0, terminals: [], bendCost: 5 }, [-1, 0, 1, 1]), 8);
});

Deno.test("exact finds the best of all trees, and the graph search a sound one that is nearly as good", async () => {
  await loadExact();
  for (let seed = 1; seed <= 8; seed++) {
    const problem = smallProblem(seed);
    const best = bestOfAll(problem);
    for (const find of [exact, solveProgram]) {
      assert.ok(Math.abs(scoreOf(problem, find(problem)) - best) < 1e-6, `seed ${seed}`);
    }
    const { reached, cost } = treeBound(problem, new Arcs(problem));
    assert.ok(1000 * (4 - reached) + cost < best + 1e-6, `seed ${seed}`);
    assert.ok(scoreOf(problem, search(problem)) - best <= 0.05 * (best % 1000), `seed ${seed}`);
  }
});

Deno.test("exact refuses a large zone", async () => {
  await loadExact();
  const problem = smallProblem(1);
  assert.throws(() => exact({ ...problem, edges: Array(2000).fill(problem.edges[0]) }), /for small zones/);
});
