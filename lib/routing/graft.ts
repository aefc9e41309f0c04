import FlatQueue from "flatqueue";
import { Arcs } from "./arcs.ts";
import type { RoutingProblem, Terminal } from "./problem.ts";

/**
 * Joins the terminals that some trees missed to whichever tree is nearest and has room for their air. Sharing a graph
 * among roots can cut a terminal off from the only way that it had. `parents` holds all the trees, and grows.
 * Returns the nodes of the terminals that were joined.
 */
export function graft(
  graph: Pick<RoutingProblem, "nodes" | "edges" | "terminals">,
  roots: readonly number[],
  parents: Map<number, number>,
): number[] {
  const inTree = (node: number): boolean => parents.has(node) || roots.includes(node);
  const missed = new Map(graph.terminals.filter(({ node }) => !inTree(node)).map((each) => [each.node, each]));
  if (!missed.size) return [];
  const arcs = new Arcs(graph), spare = [...arcs.capacity], joined: number[] = [];
  const arcsToRoot = (node: number): number[] => {
    const way: number[] = [];
    for (let at = node; parents.has(at); at = parents.get(at)!) {
      way.push(arcs.from(at).find((arc) => arcs.head[arc] === parents.get(at))!);
    }
    return way;
  };
  const carry = ({ node, flow }: Terminal): void => arcsToRoot(node).forEach((arc) => spare[arc] -= flow);
  graph.terminals.forEach(carry);

  const join = ({ node: start, flow }: Terminal): boolean => {
    const reached = new Map([[start, { cost: 0, from: -1 }]]), queue = new FlatQueue<number>();
    for (queue.push(start, 0); queue.length;) {
      let node = queue.pop()!;
      if (inTree(node)) {
        if (arcsToRoot(node).some((arc) => spare[arc] < flow)) continue;
        for (; node !== start; node = reached.get(node)!.from) parents.set(reached.get(node)!.from, node);
        return true;
      }
      for (const arc of arcs.from(node)) {
        const to = arcs.head[arc], cost = reached.get(node)!.cost + arcs.cost[arc];
        // A way past another missed terminal would have to take its air too, so that one goes first.
        if (spare[arc] < flow || missed.has(to) || cost >= (reached.get(to)?.cost ?? Infinity)) continue;
        reached.set(to, { cost, from: node });
        queue.push(to, cost);
      }
    }
    return false;
  };
  for (let before = -1; joined.length > before;) {
    before = joined.length;
    for (const terminal of missed.values()) {
      if (!join(terminal)) continue;
      carry(terminal);
      missed.delete(terminal.node);
      joined.push(terminal.node);
    }
  }
  return joined;
}
