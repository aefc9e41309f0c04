import { boundsOf, lengthOf, rectangle, type Ring, ringContains, type Segment } from "../geometry/polygon.ts";
import { along2, distance2, headingsOf, type Vec2 } from "../geometry/vec2.ts";
import { JOINED, segmentsOf } from "./plan_tree.ts";
import type { Router } from "./problem.ts";
import { type RouterName, solve } from "./solve.ts";
import { graphOf, type TrackGraph } from "./tracks/track_graph.ts";
import { TrackNet } from "./tracks/track_net.ts";
import type { Zone, ZoneObstacles, ZonePoint } from "./zone.ts";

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
  readonly router?: RouterName | Router;
  /** Gives `jog` and `random` their choices, from 0 up to 1. Without it, they always choose alike. */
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

const X: Vec2 = [1, 0];
const GRAZE = 1e-4; // m by which an escape line misses its obstacle.

/**
 * Joins vents to a source by centrelines along x and y that avoid obstacles.
 *
 * @example
 * ```ts
 * import { routeDucts } from "@ductwright/ductwright";
 *
 * const { segments, length } = routeDucts({
 *   source: [0, 0],
 *   vents: [[6, 0], [6, 4]],
 *   obstacles: [[[2, -1], [3, -1], [3, 1], [2, 1]]],
 * });
 * console.log(segments, length);
 * ```
 */
export function routeDucts(layout: DuctLayout): DuctRoutes {
  const { source, vents, obstacles = [], clearance = 0, bendCost = 1, router = "search", random = () => 0 } = layout;
  const { min, max } = boundsOf([source, ...vents, ...obstacles.flat()]);
  const around = 2 * clearance + 1;
  const boundary = layout.boundary ?? rectangle(along2(min, [-1, -1], around), along2(max, [1, 1], around));
  const points = [source, ...vents];
  const firstAt = (point: Vec2): Vec2 => points.find((other) => distance2(other, point) < JOINED)!;
  const distinct = [...new Set(points.map(firstAt))];
  const pointOf = (at: Vec2): ZonePoint => ({ at, flow: 1, axis: X, reach: 0 });
  const zone: Zone = {
    source: pointOf(source),
    terminals: distinct.slice(1).map(pointOf),
    boundary,
    obstacles: obstacles.map((outline) => ({ id: "", kind: "obstacle", outline })),
    guides: [],
    gap: clearance + GRAZE / 4,
    collar: 0,
    bendCost,
    widthFor: () => 0,
    capacityOf: () => Infinity,
  };
  const { tree, missed } = solve(zone, router, random, escapeGraph);
  const segments = segmentsOf(tree);
  const connected = vents.map((vent) => !missed.has(distinct.indexOf(firstAt(vent)) - 1));
  return { segments, connected, length: lengthOf(segments) };
}

// Lines through each point and past each corner. Among obstacles with sides along the axes, they hold a shortest tree.
function escapeGraph(space: ZoneObstacles): TrackGraph {
  const { source, terminals, boundary, obstacles, gap } = space.zone;
  const points = [source, ...terminals];
  const rings = obstacles.map(({ outline }) => outline);
  const { min, max } = boundsOf(boundary);
  const away = gap + GRAZE;
  const corners = [...rings, boundary].flat().flatMap(([x, y]) =>
    rectangle([x - away, y - away], [x + away, y + away])
  );
  const isOpen = (point: Vec2): boolean =>
    !rings.some((ring) => ringContains(ring, point)) && ringContains(boundary, point);
  const net = new TrackNet(space, points, 0);
  for (const point of [...points.map(({ at }) => at), ...corners].filter(isOpen)) {
    const node = net.nodeAt(point);
    for (const heading of headingsOf(X)) {
      const sprout = net.cast(node, heading, 0, distance2(min, max));
      if (sprout) net.lay(sprout, sprout.end);
    }
  }
  return graphOf(net);
}
