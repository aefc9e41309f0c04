import { sortedBy } from "../../geometry/sorted.ts";
import type { RouteEdge } from "../problem.ts";
import type { TrackNet } from "./track_net.ts";

/** An edge along a track. */
export interface TrackEdge extends RouteEdge {
  readonly width: number;
}

/** What ducts off the trunks cost. */
export interface TrackCosts {
  /** For each metre, where a metre of trunk costs 1. */
  readonly branch: number;
  /** For each wall that they cross, but for the first on the way from a trunk. */
  readonly wall: number;
}

/** The stretches between neighbouring nodes of each track. `capacityOf` gives the flow that fits in a width. */
export function edgesOf(net: TrackNet, costs: TrackCosts, capacityOf: (width: number) => number): TrackEdge[] {
  const edges: TrackEdge[] = [], onTrunk = new Set<number>();
  for (const { trunk, stops } of net.tracks) if (trunk) { for (const { node } of stops) onTrunk.add(node); }
  for (const track of net.tracks) {
    const { width, trunk, walls } = track, capacity = capacityOf(width);
    const stops = sortedBy(track.stops, (a, b) => a.at - b.at);
    for (let i = 1; i < stops.length; i++) {
      const a = stops[i - 1], b = stops[i];
      let crossed = onTrunk.has(a.node) || onTrunk.has(b.node) ? -1 : 0;
      for (const at of walls) if (at > a.at && at <= b.at) crossed++;
      const cost = (b.at - a.at) * (trunk ? 1 : costs.branch) + Math.max(0, crossed) * costs.wall;
      if (a.node !== b.node) edges.push({ from: a.node, to: b.node, capacity, cost, width });
    }
  }
  return edges;
}
