import type { Arcs } from "./arcs.ts";

const SLACK = 1e-9; // m³/s, for rounding in sums of flows.

/** A tree of ducts in the making, which knows how much air each of its edges carries. */
export class GrowingTree {
  /** For each node, the arc toward the root, or −1. */
  readonly up: number[];
  /** The flow between each node and its parent. */
  readonly load: number[];
  readonly used: boolean[];

  constructor(readonly arcs: Arcs, readonly root: number) {
    const count = arcs.first.length;
    this.up = new Array<number>(count).fill(-1);
    this.load = new Array<number>(count).fill(0);
    this.used = new Array<boolean>(count).fill(false);
    this.used[root] = true;
  }

  /** The next node toward the root. */
  parentOf(node: number): number {
    return this.up[node] < 0 ? -1 : this.arcs.head[this.up[node]];
  }

  /** Whether all ducts from a used node to the root have room for more air. */
  takes(node: number, flow: number): boolean {
    for (let at = node; this.up[at] >= 0; at = this.parentOf(at)) {
      if (this.load[at] + flow > this.arcs.capacity[this.up[at]] + SLACK) return false;
    }
    return true;
  }

  /** Adds air to all ducts from a node to the root. */
  carry(node: number, flow: number): void {
    for (let at = node; this.up[at] >= 0; at = this.parentOf(at)) this.load[at] += flow;
  }

  /** Lays ducts along a path of arcs that ends on the tree, for air that leaves at its start. */
  join(path: readonly number[], flow: number): void {
    for (const arc of path) {
      const node = this.arcs.head[arc ^ 1];
      this.up[node] = arc;
      this.load[node] = 0;
      this.used[node] = true;
    }
    this.carry(this.arcs.head[path[0] ^ 1], flow);
  }

  /** Takes away the air that leaves at a node, and the ducts that then carry none. */
  leave(node: number, flow: number): void {
    this.carry(node, -flow);
    for (let at = node; this.up[at] >= 0 && this.load[at] < SLACK;) {
      const parent = this.parentOf(at);
      this.up[at] = -1;
      this.used[at] = false;
      at = parent;
    }
  }

  /** Gives a function that puts the tree back as it is now. */
  checkpoint(): () => void {
    const [up, load, used] = [[...this.up], [...this.load], [...this.used]];
    return () => {
      for (let node = 0; node < up.length; node++) {
        this.up[node] = up[node];
        this.load[node] = load[node];
        this.used[node] = used[node];
      }
    };
  }

  /** How many nodes hang from one. */
  branchesAt(node: number): number {
    const { first, next, head } = this.arcs;
    let count = 0;
    for (let arc = first[node]; arc >= 0; arc = next[arc]) if (this.up[head[arc]] === (arc ^ 1)) count++;
    return count;
  }

  /** What a router returns. */
  parents(): number[] {
    return this.up.map((_, node) => this.parentOf(node));
  }
}
