import FlatQueue from "flatqueue";
import { clamp } from "../geometry/clamp.ts";
import { Arcs } from "./arcs.ts";
import type { GraphProblem } from "./problem.ts";

const MOST_ROUNDS = 40;
const FIRST_STEP = 4; // m of handicap for a root that has too much to serve.
const COMFORTABLE = 0.85; // Of what a root can pass. Beyond it ducts run at their velocity cap.
const RELIEVED = 0.8; // The share that an overloaded root is brought down toward.

/** For each node, the index of the root that serves it. Each takes what is nearest, and one that is overloaded gives way. */
export function partition(
  graph: Pick<GraphProblem, "nodes" | "edges" | "terminals">,
  roots: readonly number[],
): number[] {
  const arcs = new Arcs(graph);
  const handicaps = roots.map(() => 0);
  const capacities = roots.map((root) => arcs.from(root).reduce((sum, arc) => sum + arcs.capacity[arc], 0));
  let best: number[] = [];
  let least = Infinity;
  for (let round = 0; round < MOST_ROUNDS && least > COMFORTABLE; round++) {
    const owners = nearestRoots(arcs, roots, handicaps);
    const shares = roots.map(() => 0);
    for (const { node, flow } of graph.terminals) shares[owners[node]] += flow / (capacities[owners[node]] || 1);
    const worst = Math.max(...shares);
    if (worst < least) [best, least] = [owners, worst];
    const step = FIRST_STEP * (1 - round / MOST_ROUNDS);
    // A root with room to spare gets no lead, which would draw its territory far out among the others.
    shares.forEach((share, i) => {
      handicaps[i] = Math.max(0, handicaps[i] + step * clamp(8 * (share - RELIEVED), -1, 1));
    });
  }
  return best;
}

// A node that no root reaches goes to the first, whose router then reports it.
function nearestRoots(arcs: Arcs, roots: readonly number[], handicaps: readonly number[]): number[] {
  const owners = arcs.first.map(() => 0);
  const costs = arcs.first.map(() => Infinity);
  const queue = new FlatQueue<number>();
  // A root must not win a stretch of trunk by way of a branch that could not feed it.
  const fixed = new Set(roots);
  const widest = arcs.capacity.reduce((a, b) => Math.max(a, b), 0);
  roots.forEach((root, i) => {
    owners[root] = i;
    queue.push(root, costs[root] = handicaps[i]);
  });
  while (queue.length) {
    const spent = queue.peekValue()!;
    const node = queue.pop()!;
    if (spent > costs[node]) continue;
    for (let arc = arcs.first[node]; arc >= 0; arc = arcs.next[arc]) {
      if (arcs.capacity[arc] === 0) continue;
      const to = arcs.head[arc];
      const total = spent + arcs.cost[arc] * (widest / arcs.capacity[arc]) ** 2;
      if (total >= costs[to] || fixed.has(to)) continue;
      owners[to] = owners[node];
      queue.push(to, costs[to] = total);
    }
  }
  return owners;
}
