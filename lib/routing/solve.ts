import { jog, jogRetry } from "./jog.ts";
import type { Router, RoutingProblem } from "./problem.ts";
import { search } from "./search.ts";

const ROUTERS = { "jog": jog, "jog-retry": jogRetry, "search": search } as const;

/** A routed zone. */
export interface Solution {
  /** For each node on the way from a connected terminal to the root, the next such node. */
  readonly parents: ReadonlyMap<number, number>;
  /** The terminals that only repair connected. */
  readonly repaired: readonly number[];
}

const MOST_REPAIRS = 6;

/** Routes a zone. Only `search` is repaired: it runs again, with the vents that it missed going first. */
export function solve(problem: RoutingProblem, router: keyof typeof ROUTERS | Router): Solution {
  let parents = usedPart(problem, (typeof router === "function" ? router : ROUTERS[router])(problem));
  const missedBy = (tree: Solution["parents"]): number[] =>
    problem.terminals.map(({ node }) => node).filter((node) => node !== problem.root && !tree.has(node));
  const missed = missedBy(parents);
  let urgent = missed, fewest = missed.length;
  for (let round = 0; router === "search" && fewest > 0 && round < MOST_REPAIRS; round++) {
    const again = usedPart(problem, search(problem, urgent)), left = missedBy(again);
    if (left.length < fewest) [parents, fewest] = [again, left.length];
    urgent = [...new Set([...left, ...urgent])];
  }
  return { parents, repaired: missed.filter((node) => parents.has(node)) };
}

// Drops ducts that lead to no vent, and those that loop or stop short of the root, as a user's router may return.
function usedPart({ nodes, root, terminals }: RoutingProblem, parents: ArrayLike<number>): Map<number, number> {
  const kept = new Map<number, number>();
  for (const { node } of terminals) {
    const path: number[] = [];
    let at = node;
    for (; at >= 0 && at !== root && !kept.has(at) && path.length <= nodes.length; at = parents[at]) path.push(at);
    if (at === root || kept.has(at)) { for (const step of path) kept.set(step, parents[step]); }
  }
  return kept;
}
