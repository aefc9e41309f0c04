import FlatQueue from "flatqueue";
import type { Arcs } from "./arcs.ts";
import type { GraphProblem } from "./problem.ts";

const SLACK = 1e-9; // m³/s, for rounding in sums of flows.

/**
 * A bound that no tree can beat: the most terminals that can be reached, and the least cost of reaching so many. It is
 * Dreyfus and Wagner's recursion over sets of terminals, with bends and capacities. Two branches may share an edge in
 * it, which they cannot in a tree. Its time triples with each terminal.
 */
export function treeBound({ root, terminals, bendCost }: GraphProblem, arcs: Arcs): { reached: number; cost: number } {
  const { head, cost, capacity } = arcs;
  // For each set: what it costs to serve it from the head of each arc, and from the root.
  const beyond = [new Float64Array(head.length)];
  const fromRoot = [0];
  const queue = new FlatQueue<number>();
  let best = { reached: 0, cost: 0 };
  for (let set = 1; set < 2 ** terminals.length; set++) {
    const members = terminals.filter((_, i) => set >> i & 1);
    const flow = members.reduce((sum, each) => sum + each.flow, -SLACK);
    const row = beyond[set] = new Float64Array(head.length).fill(Infinity);
    let whole = Infinity;
    if (members.length === 1) { for (const arc of arcs.from(members[0].node)) row[arc ^ 1] = 0; }
    for (let part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
      const one = beyond[part];
      const other = beyond[set ^ part];
      for (let arc = 0; arc < row.length; arc++) if (one[arc] + other[arc] < row[arc]) row[arc] = one[arc] + other[arc];
      whole = Math.min(whole, fromRoot[part] + fromRoot[set ^ part]);
    }
    row.forEach((spent, arc) => spent < Infinity && queue.push(arc, spent));
    while (queue.length) {
      const spent = queue.peekValue()!;
      const arc = queue.pop()!;
      if (spent > row[arc] || capacity[arc] < flow || head[arc] === root) continue;
      if (head[arc ^ 1] === root) whole = Math.min(whole, spent + cost[arc]);
      for (let back = arcs.first[head[arc ^ 1]]; back >= 0; back = arcs.next[back]) {
        const total = spent + cost[arc] + (arcs.bends(back ^ 1, arc) ? bendCost : 0);
        if (back !== arc && total < row[back ^ 1]) queue.push(back ^ 1, row[back ^ 1] = total);
      }
    }
    fromRoot[set] = whole;
    const better = members.length > best.reached || (members.length === best.reached && whole < best.cost);
    if (whole < Infinity && better) best = { reached: members.length, cost: whole };
  }
  return best;
}
