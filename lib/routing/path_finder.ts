import FlatQueue from "flatqueue";
import type { GrowingTree } from "./growing_tree.ts";

/** Finds cheapest paths to a tree. A state is an arc, so that bends can be counted. Its arrays serve every search. */
export class PathFinder {
  readonly #queue = new FlatQueue<number>();
  readonly #cost: number[];
  readonly #before: number[];
  /** The number of the search that last reached each arc. */
  readonly #reached: number[];
  #search = 0;

  constructor(readonly tree: GrowingTree, readonly bendCost: number) {
    const count = tree.arcs.head.length;
    this.#cost = new Array<number>(count).fill(0.5);
    this.#before = new Array<number>(count).fill(-1);
    this.#reached = new Array<number>(count).fill(0);
  }

  /**
   * The cheapest path under `bound` from any source to a duct that has room for `flow`, or undefined. It crosses no
   * duct, and does not end on a node for which `loose` holds.
   */
  find(
    sources: readonly number[],
    flow: number,
    bound = Infinity,
    loose?: (node: number) => boolean,
  ): number[] | undefined {
    const { tree, bendCost } = this, { arcs, used } = tree, { first, next, head, capacity } = arcs;
    const queue = this.#queue, cost = this.#cost, before = this.#before, reached = this.#reached;
    const search = ++this.#search;
    const leave = (node: number, from: number, spent: number): void => {
      for (let arc = first[node]; arc >= 0; arc = next[arc]) {
        if (arc === (from ^ 1) || capacity[arc] < flow) continue;
        const total = spent + arcs.cost[arc] + (from >= 0 && arcs.bends(from, arc) ? bendCost : 0);
        if (total >= bound || (reached[arc] === search && total >= cost[arc])) continue;
        if (used[head[arc]] && loose?.(head[arc])) continue;
        reached[arc] = search;
        cost[arc] = total;
        before[arc] = from;
        queue.push(arc, total);
      }
    };
    queue.clear();
    for (const source of sources) leave(source, -1, 0);
    while (queue.length) {
      const spent = queue.peekValue()!, arc = queue.pop()!;
      if (spent > cost[arc]) continue;
      if (!used[head[arc]]) leave(head[arc], arc, spent);
      else if (tree.takes(head[arc], flow)) {
        const path: number[] = [];
        for (let step = arc; step >= 0; step = before[step]) path.push(step);
        return path.reverse();
      }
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
