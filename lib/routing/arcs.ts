import type { RoutingProblem } from "./problem.ts";

/** A problem's edges as flat arrays. Edge `e` is arc `2e` forward and arc `2e + 1` back, so `arc ^ 1` reverses one. */
export class Arcs {
  readonly head: number[] = [];
  readonly cost: number[] = [];
  readonly capacity: number[] = [];
  readonly length: number[] = [];
  /** The unit direction of each arc. */
  readonly x: number[] = [];
  readonly y: number[] = [];
  /** The first arc that leaves each node, and for each arc the next that leaves the same node. −1 ends a list. */
  readonly first: number[];
  readonly next: number[] = [];

  constructor({ nodes, edges }: Pick<RoutingProblem, "nodes" | "edges">) {
    this.first = new Array<number>(nodes.length).fill(-1);
    for (const { from, to, cost, capacity } of edges) {
      const dx = nodes[to][0] - nodes[from][0];
      const dy = nodes[to][1] - nodes[from][1];
      const length = Math.sqrt(dx * dx + dy * dy);
      const arc = this.head.length;
      this.head.push(to, from);
      this.cost.push(cost, cost);
      this.capacity.push(capacity, capacity);
      this.length.push(length, length);
      this.x.push(dx / length, -dx / length);
      this.y.push(dy / length, -dy / length);
      this.next.push(this.first[from], this.first[to]);
      this.first[from] = arc;
      this.first[to] = arc + 1;
    }
  }

  /** Whether a duct bends where it goes from one arc to the next. */
  bends(from: number, to: number): boolean {
    return this.x[from] * this.x[to] + this.y[from] * this.y[to] < 0.999;
  }

  /** The arcs that leave a node. */
  from(node: number): number[] {
    const arcs: number[] = [];
    for (let arc = this.first[node]; arc >= 0; arc = this.next[arc]) arcs.push(arc);
    return arcs;
  }
}
