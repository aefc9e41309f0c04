import alea from "seedrandom/lib/alea.js";
import { clamp } from "../geometry/clamp.ts";
import { sortedBy } from "../geometry/sorted.ts";
import { distance2 } from "../geometry/vec2.ts";
import { Arcs } from "./arcs.ts";
import { GrowingTree } from "./growing_tree.ts";
import { PathFinder } from "./path_finder.ts";
import type { GraphProblem } from "./problem.ts";

/** A tree that the search has had. */
interface TriedTree {
  readonly missed: number;
  readonly cost: number;
  readonly restore: () => void;
}

const MOST_PASSES = 4;
const WIDER = 1.25; // How much more room a path is asked for, after one that proved too narrow.
const WORTHWHILE = 1e-6; // m. A smaller gain is rounding.
const ROUNDS = { least: 10, most: 400, timesEdges: 40_000 } as const; // Large graphs get fewer.
const MOST_RIPPED = 12; // Terminals in one round.
const NOISE = 6; // The most by which a round raises the cost of an edge, as a share.
const TOLERATED = 0.05; // A tree that costs this share more than the best is still a start for the next round.

/**
 * A cheap tree on the graph, within its capacities. Terminals join by their cheapest paths, farthest first, and each
 * stretch between two junctions is laid again wherever that is cheaper. Then, round after round, a group of
 * neighbouring terminals is ripped up and joined in another order. The best tree stands. It is itself a `Router`.
 *
 * @example
 * ```ts
 * import { searchGraph } from "@ductwright/ductwright";
 *
 * const problem = {
 *   nodes: [[0, 0], [4, 0], [4, 3]] as const,
 *   edges: [{ from: 0, to: 1, capacity: 1, cost: 4 }, { from: 1, to: 2, capacity: 1, cost: 3 }],
 *   terminals: [{ node: 2, flow: 0.03 }],
 *   root: 0,
 *   bendCost: 1,
 * };
 * console.log(searchGraph(problem)); // [-1, 0, 1], the parent of each node
 * ```
 */
export function search(problem: GraphProblem): number[] {
  const { nodes, edges, root, bendCost } = problem;
  const terminals = problem.terminals.filter(({ node }) => node !== root);
  const tree = new GrowingTree(new Arcs(problem), root);
  const finder = new PathFinder(tree, bendCost);
  const vents = new Map(terminals.map(({ node, flow }) => [node, flow]));
  const total = terminals.reduce((sum, { flow }) => sum + flow, 0);
  const nearestTo = (node: number): typeof terminals =>
    sortedBy(terminals, (a, b) => distance2(nodes[a.node], nodes[node]) - distance2(nodes[b.node], nodes[node]));
  const judge = (): TriedTree => ({
    missed: terminals.filter(({ node }) => !tree.used[node]).length,
    cost: costOf(tree.arcs, tree.up, bendCost),
    restore: tree.checkpoint(),
  });
  const settle = (): TriedTree => {
    const before = judge();
    finder.costs = tree.arcs.cost;
    for (let pass = 0, improved = true; improved && pass < MOST_PASSES; pass++) {
      improved = false;
      for (let node = 0; node < nodes.length; node++) {
        if (tree.up[node] >= 0 && isKey(tree, vents, node) && relay(finder, vents, node)) improved = true;
      }
    }
    // Laying a stretch again does not count the bends at its far end, so it can do harm.
    const after = judge();
    if (after.cost <= before.cost) return after;
    before.restore();
    return before;
  };

  for (const { node, flow } of nearestTo(root).toReversed()) if (!tree.used[node]) joinVent(finder, node, flow, vents);
  let best = settle();
  let current = best;
  const random: () => number = alea("search");
  const rounds = terminals.length > 1 ? clamp(ROUNDS.timesEdges / edges.length, ROUNDS.least, ROUNDS.most) : 0;
  for (let round = 0; round < rounds; round++) {
    const centre = terminals[Math.floor(random() * terminals.length)].node;
    const count = 2 + Math.floor(random() * Math.min(MOST_RIPPED, terminals.length));
    ripUp(tree, nearestTo(centre).slice(0, count));
    const loudness = NOISE * random();
    const noise = edges.map(() => 1 + loudness * random() ** 3);
    finder.costs = tree.arcs.cost.map((cost, arc) => cost * noise[arc >> 1]);
    const order = terminals.map((terminal) => ({ terminal, turn: random() })).sort((a, b) => a.turn - b.turn);
    for (const { terminal: { node, flow } } of order) {
      // Now and then a terminal asks for room to spare, so that it lays a trunk for others.
      if (!tree.used[node] && random() < 0.5) joinVent(finder, node, Math.max(flow, total * random() ** 2), vents);
      if (!tree.used[node]) joinVent(finder, node, flow, vents);
    }
    const next = settle();
    if (next.missed < best.missed || (next.missed === best.missed && next.cost < best.cost - WORTHWHILE)) best = next;
    if (next.missed === best.missed && next.cost <= best.cost * (1 + TOLERATED)) current = next;
    else current.restore();
  }
  best.restore();
  return tree.parents();
}

/**
 * What the routers on a graph minimise: the costs of a tree's edges, and `bendCost` for each turn that air takes.
 *
 * @example
 * ```ts
 * import { treeCost } from "@ductwright/ductwright";
 *
 * const problem = {
 *   nodes: [[0, 0], [4, 0], [4, 3]] as const,
 *   edges: [{ from: 0, to: 1, capacity: 1, cost: 4 }, { from: 1, to: 2, capacity: 1, cost: 3 }],
 *   terminals: [{ node: 2, flow: 0.03 }],
 *   root: 0,
 *   bendCost: 1,
 * };
 * console.log(treeCost(problem, [-1, 0, 1])); // 8: seven metres and one bend
 * ```
 */
export function treeCost(problem: GraphProblem, parents: ArrayLike<number>): number {
  const arcs = new Arcs(problem);
  const up = problem.nodes.map((_, node) => arcs.from(node).find((arc) => arcs.head[arc] === parents[node]) ?? -1);
  return costOf(arcs, up, problem.bendCost);
}

function costOf(arcs: Arcs, up: readonly number[], bendCost: number): number {
  let cost = 0;
  for (const arc of up) {
    if (arc < 0) continue;
    const onward = up[arcs.head[arc]];
    cost += arcs.cost[arc] + (onward >= 0 && arcs.bends(arc, onward) ? bendCost : 0);
  }
  return cost;
}

// A terminal that the duct to another one still passes keeps its air.
function ripUp(tree: GrowingTree, terminals: GraphProblem["terminals"]): void {
  const joined = terminals.filter(({ node }) => tree.used[node]);
  for (const { node, flow } of joined) tree.leave(node, flow);
  for (const { node, flow } of joined) if (tree.used[node]) tree.carry(node, flow);
}

// A duct serves every vent that it passes over, so it must have room for their air too.
function joinVent(finder: PathFinder, node: number, flow: number, flows: ReadonlyMap<number, number>): void {
  const { tree } = finder;
  const { head } = tree.arcs;
  let needed = flow;
  for (let tries = 0; tries < MOST_PASSES; tries++) {
    const path = finder.find([node], needed);
    if (!path) return;
    const passed = path.map((arc) => head[arc ^ 1]).filter((at) => flows.has(at));
    if (fits(tree, path, flows)) {
      tree.join(path, 0);
      for (const vent of passed) tree.carry(vent, flows.get(vent)!);
      return;
    }
    needed = Math.max(needed * WIDER, passed.reduce((sum, vent) => sum + flows.get(vent)!, 0));
  }
}

function fits(tree: GrowingTree, path: readonly number[], flows: ReadonlyMap<number, number>): boolean {
  const { head, capacity } = tree.arcs;
  let flow = 0;
  return path.every((arc) => (flow += flows.get(head[arc ^ 1]) ?? 0) <= capacity[arc]) &&
    tree.takes(head[path[path.length - 1]], flow);
}

function isKey(tree: GrowingTree, vents: ReadonlyMap<number, number>, node: number): boolean {
  return node === tree.root || vents.has(node) || tree.branchesAt(node) > 1;
}

// Rips up the stretch from a key node to the next one toward the root, and joins what hung on it in the cheapest way.
function relay(finder: PathFinder, vents: ReadonlyMap<number, number>, key: number): boolean {
  const { tree } = finder;
  const { head } = tree.arcs;
  const flow = tree.load[key];
  const old = [tree.up[key]];
  while (!isKey(tree, vents, head[old[old.length - 1]])) old.push(tree.up[head[old[old.length - 1]]]);
  tree.carry(key, -flow);
  for (const arc of old) {
    tree.up[head[arc ^ 1]] = -1;
    tree.used[head[arc ^ 1]] = head[arc ^ 1] === key;
  }
  const sources: number[] = [];
  loosen(finder, key, flow, sources);
  let path = finder.find(sources, flow, finder.costOf(old) - WORTHWHILE);
  if (path?.slice(1).some((arc) => vents.has(head[arc ^ 1]))) path = undefined;
  if (path) turnToward(tree, head[path[0] ^ 1], flow);
  tree.join(path ?? old, flow);
  return path !== undefined;
}

// Marks the loose part. Air may enter it anywhere, as long as the ducts in which it then runs backward can take it.
function loosen(finder: PathFinder, node: number, flow: number, sources?: number[]): void {
  const { arcs: { first, next, head, capacity }, up, load } = finder.tree;
  finder.avoid(node);
  sources?.push(node);
  for (let arc = first[node]; arc >= 0; arc = next[arc]) {
    const child = head[arc];
    if (up[child] === (arc ^ 1)) loosen(finder, child, flow, flow - load[child] <= capacity[arc] ? sources : undefined);
  }
}

// Makes `entry` the top of the loose part.
function turnToward(tree: GrowingTree, entry: number, flow: number): void {
  let arc = tree.up[entry];
  let load = tree.load[entry];
  while (arc >= 0) {
    const node = tree.arcs.head[arc];
    const nextArc = tree.up[node];
    const nextLoad = tree.load[node];
    tree.up[node] = arc ^ 1;
    tree.load[node] = flow - load;
    [arc, load] = [nextArc, nextLoad];
  }
}
