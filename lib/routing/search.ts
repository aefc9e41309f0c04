import { sortedBy } from "../geometry/sorted.ts";
import { distance2 } from "../geometry/vec2.ts";
import { Arcs } from "./arcs.ts";
import { GrowingTree } from "./growing_tree.ts";
import { PathFinder } from "./path_finder.ts";
import type { GraphProblem } from "./problem.ts";

const MOST_PASSES = 4;
const WIDER = 1.25; // How much more room a path is asked for, after one that proved too narrow.
const WORTHWHILE = 1e-6; // m. A smaller gain is rounding.

/**
 * A bend-aware Steiner tree within the edges' capacities. Vents join the tree by their cheapest paths, furthest first,
 * and then each stretch between two junctions is ripped up and laid again wherever that is cheaper. The nodes in
 * `urgent` go first.
 */
export function search(problem: GraphProblem, urgent: readonly number[] = []): number[] {
  const { nodes, root, terminals } = problem, tree = new GrowingTree(new Arcs(problem), root);
  const finder = new PathFinder(tree, problem.bendCost);
  const vents = new Map(terminals.map(({ node, flow }) => [node, flow]));
  const rank = ({ node }: { node: number }): number =>
    urgent.includes(node) ? 1e9 - urgent.indexOf(node) : distance2(nodes[node], nodes[root]);
  for (const { node, flow } of sortedBy(terminals, (a, b) => rank(b) - rank(a))) {
    if (!tree.used[node]) joinVent(finder, node, flow, vents);
  }
  for (let pass = 0, improved = true; improved && pass < MOST_PASSES; pass++) {
    improved = false;
    for (let node = 0; node < nodes.length; node++) {
      if (tree.up[node] >= 0 && isKey(tree, vents, node) && relay(finder, vents, node)) improved = true;
    }
  }
  return tree.parents();
}

// A duct serves every vent that it passes over, so it must have room for their air too.
function joinVent(finder: PathFinder, node: number, flow: number, flows: ReadonlyMap<number, number>): void {
  const { tree } = finder, { head } = tree.arcs;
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
  const { tree } = finder, { head } = tree.arcs, flow = tree.load[key];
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
  let arc = tree.up[entry], load = tree.load[entry];
  while (arc >= 0) {
    const node = tree.arcs.head[arc], nextArc = tree.up[node], nextLoad = tree.load[node];
    tree.up[node] = arc ^ 1;
    tree.load[node] = flow - load;
    [arc, load] = [nextArc, nextLoad];
  }
}
