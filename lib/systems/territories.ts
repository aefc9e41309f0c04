import type { Segment } from "../geometry/polygon.ts";
import { distance2, distanceToSegment, lerp2, squaredDistanceToSegment, type Vec2 } from "../geometry/vec2.ts";
import { cheapest, sumOf } from "../model/lists.ts";
import { partition } from "../routing/partition.ts";
import type { RouteEdge } from "../routing/problem.ts";

/** Something on a storey that one shaft must serve. */
export interface Demand {
  /** Its door, or its own place in a corridor. */
  readonly at: Vec2;
  /** In m³/s. */
  readonly flow: number;
}

const NODE_SPACING = 1.5; // m
const CONTACT = 0.05; // m within which the end of one centreline is on another.
const UNEVEN = 1.35; // What a shaft may take over an even share, before others further away relieve it.

/** For each demand, the index of the shaft that serves it: the nearest along the corridors that is not overloaded. */
export function territoriesOf(
  corridors: readonly Segment[],
  shafts: readonly Vec2[],
  demands: readonly Demand[],
): number[] {
  const indices = shafts.map((_, i) => i);
  if (shafts.length === 1 || !corridors.length) {
    return demands.map(({ at }) => cheapest(indices, (i) => distance2(shafts[i], at))!);
  }
  const capacity = UNEVEN * sumOf(demands, ({ flow }) => flow) / shafts.length || 1;
  const nodes: Vec2[] = [];
  const edges: RouteEdge[] = [];
  const join = (from: number, to: number): void => {
    edges.push({ from, to, capacity, cost: distance2(nodes[from], nodes[to]) });
  };
  const corridorNodes = corridors.map(([from, to]) => {
    const count = Math.ceil(distance2(from, to) / NODE_SPACING) || 1;
    const own = Array.from({ length: count + 1 }, (_, i) => nodes.push(lerp2(from, to, i / count)) - 1);
    own.slice(1).forEach((node) => join(node - 1, node));
    return own;
  });
  const nodeOn = (corridor: number, at: Vec2): number =>
    cheapest(corridorNodes[corridor], (i) => distance2(nodes[i], at))!;
  const corridorNodeNear = (at: Vec2): number =>
    nodeOn(cheapest(corridors.keys(), (i) => squaredDistanceToSegment(at, ...corridors[i]))!, at);
  corridors.forEach((corridor, i) => {
    corridors.forEach((other, k) => {
      for (const end of i === k ? [] : corridor) {
        if (distanceToSegment(end, ...other) < CONTACT) join(nodeOn(i, end), nodeOn(k, end));
      }
    });
  });
  const terminals = demands.map(({ at, flow }) => ({ node: corridorNodeNear(at), flow }));
  const roots = shafts.map((at) => {
    const corridorNode = corridorNodeNear(at);
    join(nodes.push(at) - 1, corridorNode);
    return nodes.length - 1;
  });
  const owners = partition({ nodes, edges, terminals }, roots);
  return terminals.map(({ node }) => owners[node]);
}
