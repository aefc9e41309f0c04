import FlatQueue from "flatqueue";
import type { GrowingTree } from "./growing_tree.ts";

/** Finds cheapest paths to a tree. A state is an arc, so that bends can be counted. Its arrays serve every search. */
export class PathFinder {
  readonly #queue = new FlatQueue<number>();
  readonly #cost: number[];
  readonly #before: number[];
  /** The number of the search that last reached each arc. */
  readonly #reached: number[];
  /** The number of the search that may not enter each node. */
  readonly #avoided: number[];
  #search = 0;
  /** What each arc costs in the next search. */
  costs: readonly number[];

  constructor(readonly tree: GrowingTree, readonly bendCost: number) {
    const count = tree.arcs.head.length;
    this.costs = tree.arcs.cost;
    this.#cost = new Array<number>(count).fill(0.5);
    this.#before = new Array<number>(count).fill(-1);
    this.#avoided = new Array<number>(tree.up.length).fill(0);
    this.#reached = new Array<number>(count).fill(0);
  }

  /** Keeps the next search from ending on a node. */
  avoid(node: number): void {
    this.#avoided[node] = this.#search + 1;
  }

  /** The cheapest path under `bound` from any source to a duct that has room for `flow`. It crosses no duct. */
  find(sources: readonly number[], flow: number, bound = Infinity): number[] | undefined {
    const { tree } = this;
    const { arcs: { head }, used } = tree;
    const queue = this.#queue;
    this.#search++;
    queue.clear();
    for (const source of sources) this.#leave(source, -1, 0, flow, bound);
    while (queue.length) {
      const spent = queue.peekValue()!;
      const arc = queue.pop()!;
      if (spent > this.#cost[arc]) continue;
      if (!used[head[arc]]) this.#leave(head[arc], arc, spent, flow, bound);
      else if (tree.takes(head[arc], flow)) {
        const path: number[] = [];
        for (let step = arc; step >= 0; step = this.#before[step]) path.push(step);
        return path.reverse();
      }
    }
  }

  #leave(node: number, from: number, spent: number, flow: number, bound: number): void {
    const { arcs } = this.tree;
    const { next, head, capacity } = arcs;
    const cost = this.#cost;
    const search = this.#search;
    for (let arc = arcs.first[node]; arc >= 0; arc = next[arc]) {
      if (arc === (from ^ 1) || this.#avoided[head[arc]] === search || capacity[arc] < flow) continue;
      const total = spent + this.#stepCost(from, arc);
      if (total >= bound || (this.#reached[arc] === search && total >= cost[arc])) continue;
      this.#reached[arc] = search;
      cost[arc] = total;
      this.#before[arc] = from;
      this.#queue.push(arc, total);
    }
  }

  /** What a path costs, with its bends. */
  costOf(path: readonly number[]): number {
    return path.reduce((sum, arc, i) => sum + this.#stepCost(i ? path[i - 1] : -1, arc), 0);
  }

  // A path that ends on a duct bends there, unless it goes straight on from the end of that.
  #stepCost(from: number, arc: number): number {
    const { arcs, up } = this.tree;
    const onward = up[arcs.head[arc]];
    const bends = Number(from >= 0 && arcs.bends(from, arc)) + Number(onward >= 0 && arcs.bends(arc, onward));
    return this.costs[arc] + bends * this.bendCost;
  }
}
