import { direction2, type Vec2 } from "../geometry/vec2.ts";
import { treeOfAnswer } from "./answer.ts";
import { exact } from "./exact.ts";
import { type Attempt, jog, jogsToward } from "./jog.ts";
import { type PlanNode, terminalsOf } from "./plan_tree.ts";
import type { Router, RoutingProblem } from "./problem.ts";
import { randomTree } from "./random_tree.ts";
import { sameWay } from "./runs/lanes.ts";
import { search } from "./search.ts";
import { type TrackGraph, trackGraph } from "./tracks/track_graph.ts";
import { type Zone, ZoneObstacles } from "./zone.ts";

/** The name of a built-in router. */
export type RouterName = "jog" | "jog-retry" | "search" | "random" | "exact";

/** A routed zone. */
export interface Solution {
  readonly tree: PlanNode;
  /** For the index of each terminal that the tree misses, the ways that were blocked. */
  readonly missed: ReadonlyMap<number, readonly Attempt[]>;
}

const ON_GRAPH = { search, random: randomTree, exact } as const;

/** Routes a zone. `graphOf` is called only if the router reads the graph. */
export function solve(
  zone: Zone,
  router: RouterName | Router,
  random: () => number,
  graphOf: (space: ZoneObstacles) => TrackGraph = trackGraph,
): Solution {
  const space = new ZoneObstacles(zone);
  let known: TrackGraph | undefined;
  const graph = (): TrackGraph => known ??= graphOf(space);
  const problem = problemOf(space, graph, random);
  const attempts = zone.terminals.map((): Attempt[] => []);
  const answer = typeof router === "function"
    ? router(problem)
    : router === "jog" || router === "jog-retry"
    ? jog(space, random, router === "jog-retry", attempts)
    : ON_GRAPH[router](problem);
  const tree = withoutFolds(zone, treeOfAnswer(answer, problem, graph), zone.source.closed);
  const missed = new Map(attempts.entries());
  for (const terminal of terminalsOf(tree)) missed.delete(terminal);
  // Other routers do not say what they tried, so the plain ways to the source stand in for that.
  for (const [terminal, tried] of missed) {
    if (tried.length) continue;
    const { at, flow } = zone.terminals[terminal];
    for (const route of jogsToward(at, zone.source.at, zone.source.axis)) {
      const [stop] = route.slice(1).flatMap((to, i) => problem.obstructionOn(route[i], to, flow) ?? []);
      if (stop) tried.push({ route, ...stop });
      else tried.length = 0;
      if (!stop) break;
    }
  }
  return { tree, missed };
}

// A duct that folds back onto a stub cannot even be built, so it is dropped with all that it feeds.
function withoutFolds(zone: Zone, node: PlanNode, closed: Vec2 | undefined): PlanNode {
  const folds = (stub: Vec2 | undefined, from: Vec2, to: Vec2): boolean =>
    !!stub && sameWay(stub, direction2(from, to));
  const children = node.children.flatMap((child) => {
    const own = child.terminal === undefined ? undefined : zone.terminals[child.terminal].closed;
    if (folds(closed, node.at, child.at) || folds(own, child.at, node.at)) return [];
    const kept = withoutFolds(zone, child, own);
    return kept.children.length || kept.terminal !== undefined ? [kept] : [];
  });
  return { ...node, children };
}

function problemOf(space: ZoneObstacles, graph: () => TrackGraph, random: () => number): RoutingProblem {
  const { source, terminals, boundary, obstacles, widthFor, bendCost } = space.zone;
  return {
    source: source.at,
    terminals: terminals.map(({ at, flow }, i) => ({ node: i + 1, at, flow })),
    boundary,
    obstacles: obstacles.filter(({ kind }) => kind !== "other ducts"),
    ducts: obstacles.filter(({ kind }) => kind === "other ducts"),
    axis: source.axis,
    widthFor,
    obstructionOn: (from, to, flow) => space.obstructionOn(from, to, widthFor(flow)),
    get nodes() {
      return graph().nodes;
    },
    get edges() {
      return graph().edges;
    },
    root: 0,
    bendCost,
    random,
  };
}
