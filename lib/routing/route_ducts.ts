import { boundsOf, rectangle, type Ring, ringContains, type Segment } from "../geometry/polygon.ts";
import { distance2, type Vec2 } from "../geometry/vec2.ts";
import type { Router, RoutingProblem } from "./problem.ts";
import { solve } from "./solve.ts";
import { SAME_PLACE } from "./tracks/rays.ts";
import { barriersAround } from "./tracks/strips.ts";
import { edgesOf } from "./tracks/track_graph.ts";
import { TrackNet } from "./tracks/track_net.ts";

/** Points to join in plan, in metres. */
export interface DuctLayout {
  /** Where the tree starts. */
  readonly source: Vec2;
  /** What it must reach. */
  readonly vents: readonly Vec2[];
  /** Outlines that ducts stay out of. */
  readonly obstacles?: readonly Ring[];
  /** An outline that ducts stay inside. */
  readonly boundary?: Ring;
  /** How far centrelines keep from obstacles and the boundary. Default 0. */
  readonly clearance?: number;
  /** The metres of duct that `search` spends to save a bend. Default 1. */
  readonly bendCost?: number;
  /** Default `search`. */
  readonly router?: "jog" | "jog-retry" | "search" | Router;
  /** Gives `jog` its choices, from 0 up to 1. Without it, it always takes the same L first. */
  readonly random?: () => number;
}

/** A tree of centrelines. */
export interface DuctRoutes {
  /** Each runs from the end nearer the source. */
  readonly segments: readonly Segment[];
  /** For each vent, whether the tree reaches it. */
  readonly connected: readonly boolean[];
  /** Of all segments. */
  readonly length: number;
}

const AXES: readonly Vec2[] = [[1, 0], [0, 1]];
const GRAZE = 20 * SAME_PLACE; // m by which an escape line misses its obstacle.

/** Joins vents to a source by centrelines along x and y that avoid obstacles. */
export function routeDucts(layout: DuctLayout): DuctRoutes {
  const { problem, vents } = escapeGraph(layout), { nodes, root } = problem;
  const { parents } = solve(problem, layout.router ?? "search");
  const segments = [...parents].map(([node, parent]): Segment => [nodes[parent], nodes[node]]);
  return {
    segments,
    connected: vents.map((node) => node === root || parents.has(node)),
    length: segments.reduce((sum, [from, to]) => sum + distance2(from, to), 0),
  };
}

// Lines through each point and past each corner. Among obstacles with sides along the axes, they hold a shortest tree.
function escapeGraph(layout: DuctLayout): { problem: RoutingProblem; vents: number[] } {
  const { source, vents, obstacles = [], clearance = 0, bendCost = 1, random = () => 0 } = layout;
  const points = [source, ...vents], outlines = layout.boundary ? [...obstacles, layout.boundary] : obstacles;
  const { min, max } = boundsOf([...points, ...outlines.flat()]), range = distance2(min, max) + 2 * clearance + 1;
  const net = new TrackNet(outlines.flatMap((ring) => barriersAround(ring, "", "obstacle")), {
    toBarrier: clearance + GRAZE / 4,
    collar: 0,
  });
  const away = clearance + GRAZE;
  const corners = outlines.flat().flatMap(([x, y]) => rectangle([x - away, y - away], [x + away, y + away]));
  const isOpen = (point: Vec2): boolean =>
    !obstacles.some((ring) => ringContains(ring, point)) && (!layout.boundary || ringContains(layout.boundary, point));
  for (const point of [...points, ...corners].filter(isOpen)) {
    for (const axis of AXES) {
      const ray = net.cast(point, axis, { width: 0, range, reach: 0 });
      if (ray) net.lay(ray);
    }
  }
  const [root, ...ends] = points.map((point) => {
    const node = net.nodes.findIndex((at) => distance2(at, point) < 2 * SAME_PLACE);
    return node < 0 ? net.nodes.push(point) - 1 : node;
  });
  const terminals = [...new Set(ends)].map((node) => ({ node, flow: 1 }));
  const edges = edgesOf(net, { branch: 1, wall: 0 }, () => Infinity);
  return { problem: { nodes: net.nodes, edges, root, terminals, bendCost, random }, vents: ends };
}
