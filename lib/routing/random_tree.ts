import FlatQueue from "flatqueue";
import { Arcs } from "./arcs.ts";
import type { RoutingProblem } from "./problem.ts";

/** A random spanning tree of the graph: Prim's, with random weights. It looks at neither costs nor capacities. */
export function randomTree({ nodes, edges, root, random }: RoutingProblem): number[] {
  const arcs = new Arcs({ nodes, edges });
  const parents = nodes.map(() => -1);
  const queue = new FlatQueue<number>();
  const reach = (node: number): void => arcs.from(node).forEach((arc) => queue.push(arc, random()));
  for (reach(root); queue.length;) {
    const arc = queue.pop()!;
    const node = arcs.head[arc];
    if (node === root || parents[node] >= 0) continue;
    parents[node] = arcs.head[arc ^ 1];
    reach(node);
  }
  return parents;
}
