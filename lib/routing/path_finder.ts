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

  constructor(readonly tree: GrowingTree, readonly bendCost: number) {
    const count = tree.arcs.head.length;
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
    const { tree } = this, { arcs: { head }, used } = tree, queue = this.#queue;
    this.#search++;
    queue.clear();
    for (const source of sources) this.#leave(source, -1, 0, flow, bound);
    while (queue.length) {
      const spent = queue.peekValue()!, arc = queue.pop()!;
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
    const { arcs } = this.tree, { next, head, capacity } = arcs, cost = this.#cost, search = this.#search;
    for (let arc = arcs.first[node]; arc >= 0; arc = next[arc]) {
      if (arc === (from ^ 1) || this.#avoided[head[arc]] === search || capacity[arc] < flow) continue;
      const total = spent + arcs.cost[arc] + (from >= 0 && arcs.bends(from, arc) ? this.bendCost : 0);
      if (total >= bound || (this.#reached[arc] === search && total >= cost[arc])) continue;
      this.#reached[arc] = search;
      cost[arc] = total;
      this.#before[arc] = from;
      this.#queue.push(arc, total);
    }
  }

  /** What a path costs, with its bends. */
  costOf(path: readonly number[]): number {
    const { arcs } = this.tree;
    return path.reduce(
      (sum, arc, i) => sum + arcs.cost[arc] + (i && arcs.bends(path[i - 1], arc) ? this.bendCost : 0),
      0,
    );
  }
}
