import FlatQueue from "flatqueue";
import type { Segment } from "../geometry/polygon.ts";
import { cross2, direction2, distance2, distanceToSegment, dot2, lerp2, sub2, type Vec2 } from "../geometry/vec2.ts";
import { Arcs } from "./arcs.ts";
import type { Polyline, RouteEdge } from "./problem.ts";

/** A point of a tree of ducts in plan, with the straight duct that arrives there. */
export interface PlanNode {
  readonly at: Vec2;
  readonly children: readonly PlanNode[];
  /** The index of the terminal that is here. */
  readonly terminal: number | undefined;
  /** The most room that the duct may take, where it follows a track. */
  readonly width: number | undefined;
}

/** Points closer than this are one, in metres. */
export const JOINED = 1e-3;

const STRAIGHT = 1 - 1e-9;

/**
 * The tree that some parents make, where node 0 is the source and the terminals follow it. Ducts that lead to no
 * terminal are dropped, and so are those that loop or stop short of the source.
 */
export function treeOfParents(
  nodes: readonly Vec2[],
  parents: ArrayLike<number>,
  terminals: number,
  widthAt: (node: number) => number | undefined = () => undefined,
): PlanNode {
  const below = nodes.map((): number[] => []);
  for (let node = 1; node < nodes.length; node++) if (parents[node] >= 0) below[parents[node]].push(node);
  const childrenOf = (node: number): PlanNode[] =>
    below[node].flatMap((child) => {
      const at = nodes[child];
      const children = childrenOf(child);
      const terminal = child <= terminals ? child - 1 : undefined;
      const width = widthAt(child);
      if (terminal !== undefined) return [{ at, children, terminal, width }];
      const [next] = children;
      if (children.length === 1 && dot2(direction2(nodes[node], at), direction2(at, next.at)) > STRAIGHT) {
        return [{ ...next, width: width && Math.min(width, next.width!) }];
      }
      return next ? [{ at, children, terminal, width }] : [];
    });
  return { at: nodes[0], children: childrenOf(0), terminal: undefined, width: undefined };
}

/** The tree that some polylines make, which are joined where they touch. A loop is cut where it is farthest out. */
export function treeOfPolylines(polylines: readonly Polyline[], source: Vec2, terminals: readonly Vec2[]): PlanNode {
  const segments = polylines.flatMap((line) => line.slice(1).map((to, i): Segment => [line[i], to]))
    .filter((segment) => distance2(...segment) >= JOINED);
  const nodes = [source, ...terminals];
  const add = (point: Vec2 | undefined): void => {
    if (point && !nodes.some((at) => distance2(at, point) < JOINED)) nodes.push(point);
  };
  segments.flat().forEach(add);
  segments.forEach((segment, i) => {
    for (let k = 0; k < i; k++) add(crossingOf(segment, segments[k]));
  });
  const edges = segments.flatMap(([start, end]) => {
    const on = [...nodes.keys()].filter((node) => distanceToSegment(nodes[node], start, end) < JOINED)
      .sort((a, b) => distance2(start, nodes[a]) - distance2(start, nodes[b]));
    return on.slice(1).map((to, i): RouteEdge => (
      { from: on[i], to, capacity: Infinity, cost: distance2(nodes[on[i]], nodes[to]) }
    ));
  });
  return treeOfParents(nodes, nearestParents(new Arcs({ nodes, edges })), terminals.length);
}

/** Where two segments that are not parallel cross. */
export function crossingOf([a, b]: Segment, [c, d]: Segment): Vec2 | undefined {
  const first = sub2(b, a);
  const second = sub2(d, c);
  const area = cross2(first, second);
  if (Math.abs(area) < 1e-9) return undefined;
  const share = cross2(sub2(c, a), second) / area;
  const otherShare = cross2(sub2(c, a), first) / area;
  return Math.min(share, otherShare) >= -1e-9 && Math.max(share, otherShare) <= 1 + 1e-9
    ? lerp2(a, b, share)
    : undefined;
}

/** The straight ducts of a tree, each from the end that is nearer the source. */
export function segmentsOf({ at, children }: PlanNode): Segment[] {
  return children.flatMap((child) => [[at, child.at] as const, ...segmentsOf(child)]);
}

/** The indices of the terminals that a tree reaches. */
export function terminalsOf({ terminal, children }: PlanNode): number[] {
  return [...terminal === undefined ? [] : [terminal], ...children.flatMap(terminalsOf)];
}

function nearestParents(arcs: Arcs): number[] {
  const parents = arcs.first.map(() => -1);
  const costs = arcs.first.map((_, node) => node ? Infinity : 0);
  const queue = new FlatQueue<number>();
  for (queue.push(0, 0); queue.length;) {
    const node = queue.pop()!;
    for (const arc of arcs.from(node)) {
      const to = arcs.head[arc];
      const cost = costs[node] + arcs.cost[arc];
      if (cost >= costs[to] - 1e-9) continue;
      parents[to] = node;
      queue.push(to, costs[to] = cost);
    }
  }
  return parents;
}
