import FlatQueue from "flatqueue";
import { clamp } from "../geometry/clamp.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { Arcs } from "./arcs.ts";
import type { GraphProblem, RouteEdge } from "./problem.ts";

/** The part of a graph that one root serves, with its own numbering of the nodes. */
export interface Territory extends Pick<GraphProblem, "nodes" | "edges" | "root" | "terminals"> {
  /** For each of its nodes, the index in the whole graph. */
  readonly original: readonly number[];
}

const MOST_ROUNDS = 40;
const FIRST_STEP = 4; // m of handicap for a root that has too much to serve.
const COMFORTABLE = 0.85; // Of what a root can pass. Beyond it ducts run at their velocity cap.

/** Shares a graph among several roots. Each takes what is nearest, and one that is overloaded gives way. */
export function partition(
  graph: Pick<GraphProblem, "nodes" | "edges" | "terminals">,
  roots: readonly number[],
): Territory[] {
  const { nodes, edges, terminals } = graph;
  if (roots.length === 1) return [{ ...graph, root: roots[0], original: nodes.map((_, node) => node) }];
  const owners = balancedOwners(graph, roots);
  const local: number[] = [];
  const territories = roots.map(() => ({
    nodes: [] as Vec2[],
    edges: [] as RouteEdge[],
    terminals: [] as GraphProblem["terminals"][number][],
    original: [] as number[],
  }));
  nodes.forEach((at, node) => {
    local.push(territories[owners[node]].nodes.push(at) - 1);
    territories[owners[node]].original.push(node);
  });
  for (const { from, to, capacity, cost } of edges) {
    if (owners[from] === owners[to]) {
      territories[owners[from]].edges.push({ from: local[from], to: local[to], capacity, cost });
    }
  }
  for (const { node, flow } of terminals) territories[owners[node]].terminals.push({ node: local[node], flow });
  return territories.map((territory, i) => ({ ...territory, root: local[roots[i]] }));
}

function balancedOwners(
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
    const mean = shares.reduce((sum, share) => sum + share) / shares.length;
    if (worst < least) [best, least] = [owners, worst];
    const step = FIRST_STEP * (1 - round / MOST_ROUNDS);
    shares.forEach((share, i) => handicaps[i] += step * clamp(4 * (share - mean), -1, 1));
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
