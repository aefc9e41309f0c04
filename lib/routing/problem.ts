import type { Vec2 } from "../geometry/vec2.ts";

/** A straight stretch that a duct may use, in either direction. */
export interface RouteEdge {
  /** The index of one node. */
  readonly from: number;
  /** The index of the other. */
  readonly to: number;
  /** The most flow that fits along it. */
  readonly capacity: number;
  /** What it costs: its length along a corridor, and more through rooms and their walls. */
  readonly cost: number;
}

/** A node that needs a duct. */
export interface Terminal {
  /** Its index. */
  readonly node: number;
  /** In m³/s. */
  readonly flow: number;
}

/** One horizontal zone, as a graph in which the fittings of any tree fit, up to each edge's capacity. */
export interface RoutingProblem {
  /** In plan, in metres. */
  readonly nodes: readonly Vec2[];
  /** Where ducts may run. */
  readonly edges: readonly RouteEdge[];
  /** The node at the air mover or the riser. */
  readonly root: number;
  /** The vents, and any riser that the zone feeds. */
  readonly terminals: readonly Terminal[];
  /** The metres of duct that a bend is worth. */
  readonly bendCost: number;
  /** A seeded number from 0 up to 1. */
  readonly random: () => number;
}

/** Routes a zone. It returns, for each node, the next node toward the root, or −1 for the root or an unused node. */
export type Router = (problem: RoutingProblem) => ArrayLike<number>;
