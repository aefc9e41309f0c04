import { distance2, type Vec2 } from "../geometry/vec2.ts";
import { Arcs } from "./arcs.ts";
import { GrowingTree } from "./growing_tree.ts";
import type { RoutingProblem, Terminal } from "./problem.ts";

const LINED_UP = 0.01; // m

/** Joins vents, furthest first, by a straight run or one L toward the source, cut short at the first duct met. */
export function jog(problem: RoutingProblem): number[] {
  return routeByJogs(problem).tree.parents();
}

/** As `jog`, and then tries each leftover vent against every piece of duct that was placed, nearest first. */
export function jogRetry(problem: RoutingProblem): number[] {
  const { tree, leftover } = routeByJogs(problem), { nodes } = problem;
  for (const terminal of leftover) {
    const at = nodes[terminal.node];
    const pieces = nodes.filter((_, node) => tree.used[node]).sort((a, b) => distance2(a, at) - distance2(b, at));
    pieces.some((piece) => lay(tree, terminal, jogToward(problem, tree, terminal, piece)));
  }
  return tree.parents();
}

function routeByJogs(problem: RoutingProblem): { tree: GrowingTree; leftover: Terminal[] } {
  const { nodes, terminals } = problem, tree = new GrowingTree(new Arcs(problem), problem.root);
  const source = nodes[layTakeoff(tree)], away = ({ node }: Terminal): number => distance2(nodes[node], source);
  const leftover = terminals.toSorted((a, b) => away(b) - away(a)).filter((terminal) => {
    const toSource = jogToward(problem, tree, terminal, source);
    const straight = tree.arcs.from(terminal.node).map((arc) => run(tree, arc, Infinity));
    const paths = [toSource, ...straight].filter((path) => path && isValid(tree, path, terminal.flow)) as number[][];
    return !lay(tree, terminal, paths.sort((a, b) => lengthOf(tree, a) - lengthOf(tree, b))[0]);
  });
  return { tree, leftover };
}

// A riser has one way out of its shaft. Jogs aim at the end of that, as they would at a furnace.
function layTakeoff(tree: GrowingTree): number {
  const ways = tree.arcs.from(tree.root);
  if (ways.length !== 1) return tree.root;
  tree.join([ways[0] ^ 1], 0);
  return tree.arcs.head[ways[0]];
}

// A vent that lies under a duct joins it directly.
function lay(tree: GrowingTree, { node, flow }: Terminal, path?: number[]): boolean {
  if (tree.used[node]) tree.carry(node, flow);
  else if (path) tree.join(path, flow);
  return tree.used[node];
}

// The first valid one of the straight run or the two L shapes, in an order that the seed picks.
function jogToward(
  { nodes, random }: RoutingProblem,
  tree: GrowingTree,
  { node, flow }: Terminal,
  target: Vec2,
): number[] | undefined {
  const { arcs } = tree;
  const ahead = (arc: number): number => {
    const from = nodes[arcs.head[arc ^ 1]];
    return (target[0] - from[0]) * arcs.x[arc] + (target[1] - from[1]) * arcs.y[arc];
  };
  const starts = arcs.from(node).filter((arc) => ahead(arc) > LINED_UP);
  for (const start of random() < 0.5 ? starts : starts.reverse()) {
    const first = run(tree, start, ahead(start)), last = first.at(-1);
    if (last === undefined) continue;
    if (isValid(tree, first, flow)) return first;
    const corner = arcs.head[last];
    if (tree.used[corner] || ahead(start) - lengthOf(tree, first) > LINED_UP) continue;
    const turn = arcs.from(corner).find((arc) => arc !== (last ^ 1) && ahead(arc) > LINED_UP);
    const path = turn === undefined ? first : [...first, ...run(tree, turn, ahead(turn))];
    if (isValid(tree, path, flow)) return path;
  }
}

// Goes straight on for at most `distance`, and stops at the first duct.
function run({ arcs, used }: GrowingTree, start: number, distance: number): number[] {
  const path: number[] = [];
  let arc: number | undefined = start, left = distance + LINED_UP;
  while (arc !== undefined && (left -= arcs.length[arc]) >= 0) {
    path.push(arc);
    arc = used[arcs.head[arc]] ? undefined : arcs.from(arcs.head[arc]).find((next) => !arcs.bends(start, next));
  }
  return path;
}

function isValid(tree: GrowingTree, path: readonly number[], flow: number): boolean {
  const end = tree.arcs.head[path[path.length - 1]];
  return tree.used[end] && path.every((arc) => tree.arcs.capacity[arc] >= flow) && tree.takes(end, flow);
}

function lengthOf({ arcs }: GrowingTree, path: readonly number[]): number {
  return path.reduce((sum, arc) => sum + arcs.length[arc], 0);
}
