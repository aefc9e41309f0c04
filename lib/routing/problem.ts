import type { Ring } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";

/** A straight stretch that a duct may use, in either direction. */
export interface RouteEdge {
  /** The index of one node. */
  readonly from: number;
  /** The index of the other. */
  readonly to: number;
  /** The most flow that fits along it. */
  readonly capacity: number;
  /** What it costs: its length in metres, and more for each wall that it passes and each thing that it goes over. */
  readonly cost: number;
}

/** A place that needs a duct. */
export interface Terminal {
  /** The index of its node in the graph. */
  readonly node: number;
  /** In plan, in metres. */
  readonly at: Vec2;
  /** In m³/s. */
  readonly flow: number;
}

/** Something at the height of a zone's ducts. */
export interface RouteObstacle {
  /** The id of its element in the model. A duct has none yet. */
  readonly id: string;
  /** Such as `post`, `hatch`, `wall`, `pipe`, `vent` or `other ducts`. */
  readonly kind: string;
  /** The part of it that lies at that height, in plan. */
  readonly outline: Ring;
  /** How a straight duct may cross it: `through` a partition, or `over` (or under) it in the zone's other layer. */
  readonly crossing?: "through" | "over";
  /** For the source or a terminal: its point. A duct whose line passes through that point may touch it. */
  readonly meets?: Vec2;
}

/** Where a straight duct is stopped. */
export interface Obstruction {
  /** What it meets first. */
  readonly obstacle: RouteObstacle;
  /** The farthest that its centreline gets. */
  readonly at: Vec2;
}

/** The ducts of one supply network on one storey, to be found: as a plan with obstacles, and as a graph. */
export interface RoutingProblem {
  /** Where the ducts start, at the unit or in front of the riser. */
  readonly source: Vec2;
  /** The vents, and any riser that the zone feeds. */
  readonly terminals: readonly Terminal[];
  /** The outline that ducts stay inside. */
  readonly boundary: Ring;
  /** The fabric, the frame, the fittings and the vents. */
  readonly obstacles: readonly RouteObstacle[];
  /** The ducts of other networks, which are already laid. */
  readonly ducts: readonly RouteObstacle[];
  /** The unit direction of the walls at the source. */
  readonly axis: Vec2;
  /** The width in metres of the duct for a flow in m³/s, with its insulation. */
  readonly widthFor: (flow: number) => number;
  /** What stops a straight duct for a flow, if anything does. It knows nothing of the router's own ducts. */
  readonly obstructionOn: (from: Vec2, to: Vec2, flow: number) => Obstruction | undefined;
  /** The points of the graph, in plan. The graph is built when `nodes` or `edges` is first read. */
  readonly nodes: readonly Vec2[];
  /** Clear stretches between them, which leave room for the fittings of a tree. */
  readonly edges: readonly RouteEdge[];
  /** The node at the source. */
  readonly root: number;
  /** The metres of duct that a bend is worth. */
  readonly bendCost: number;
  /** A seeded number from 0 up to 1. */
  readonly random: () => number;
}

/** A centreline in plan. Polylines are joined wherever they touch or cross. */
export type Polyline = readonly Vec2[];

/**
 * Routes a zone. It returns polylines that join the terminals to the source, or else parents on the graph: for each
 * node the next one toward the root, or −1 for the root and for an unused node.
 */
export type Router = (problem: RoutingProblem) => ArrayLike<number> | readonly Polyline[];

/** The part of a problem that a router on the graph needs. */
export interface GraphProblem extends Pick<RoutingProblem, "nodes" | "edges" | "root" | "bendCost"> {
  /** The nodes to reach, with their flows. */
  readonly terminals: readonly Pick<Terminal, "node" | "flow">[];
}
