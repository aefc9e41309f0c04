import { sortedBy } from "../../geometry/sorted.ts";
import { along2, direction2, distance2, headingsOf, left2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import type { RouteEdge } from "../problem.ts";
import type { Guide, ZoneObstacles } from "../zone.ts";
import { type Ray, SAME_PLACE } from "./rays.ts";
import { type Sprout, TrackNet } from "./track_net.ts";

/** An edge along a track. */
export interface TrackEdge extends RouteEdge {
  /** Of the widest duct that it holds, with its insulation. */
  readonly width: number;
}

/** The graph of a zone. Node 0 is its source, and its terminals follow in order. */
export interface TrackGraph {
  readonly nodes: readonly Vec2[];
  readonly edges: readonly TrackEdge[];
}

const WALL_COST = 0.6; // m of duct, for the hole.
const BENDS_OVER = 4; // A duct that goes over something rises, levels, falls and levels.
const SHARES = [1 / 2, 1 / 4, 1 / 8]; // Of a zone's air, for which tracks are tried before one for a single vent.
const MOST_BENDS = 2; // On the way from a terminal that no guide reaches.
const LONGEST_DETOUR = 4; // m between two of those.
const CORNER_STEP = 0.2; // m between the places that are tried for one.
const LONGEST_SHORTCUT = 12; // m. It keeps the graph's size in proportion to the zone's.

/**
 * Lays tracks along the guides of a zone, and then from every terminal and every node in each free direction, each as
 * wide as its gap allows. So the graph holds many ways to each terminal, of which some carry little air.
 */
export function trackGraph(space: ZoneObstacles): TrackGraph {
  const { source, terminals, guides, widthFor } = space.zone;
  const points = [source, ...terminals];
  const net = new TrackNet(space, points, space.zone.gap);
  const least = widthFor(Math.min(...terminals.map(({ flow }) => flow)));
  const widthsFrom = (narrowest: number): number[] =>
    [...new Set([...SHARES.map((share) => widthFor(share * source.flow)), narrowest])].filter((w) => w >= narrowest);
  for (const guide of guides) layGuide(net, guide, widthsFrom(least));

  points.forEach(({ axis, flow }, node) => node && joinStray(net, node, axis, widthFor(flow)));
  for (let node = 0, count = net.nodes.length; node < count; node++) {
    const axis = net.tracksAt(node)[0]?.direction;
    if (!axis || space.underFitting(net.nodes[node], axis, least)) continue;
    const widths = widthsFrom(node && node < points.length ? widthFor(points[node].flow) : least);
    for (const heading of headingsOf(axis)) layShortcut(net, node, heading, widths);
  }
  return graphOf(net);
}

/** The stretches between neighbouring nodes of each track. */
export function graphOf({ nodes, tracks, space }: TrackNet): TrackGraph {
  const { capacityOf, overhead, bendCost } = space.zone;
  const edges: TrackEdge[] = [];
  for (const { width, direction, stops: unsorted } of tracks) {
    const stops = sortedBy(unsorted, (a, b) => a.at - b.at);
    for (let i = 1; i < stops.length; i++) {
      const [from, to] = [stops[i - 1].node, stops[i].node];
      if (from === to || overhead?.(nodes[from], nodes[to], width)) continue;
      const length = distance2(nodes[from], nodes[to]);
      const { crossed } = space.clearance(nodes[from], direction, width, length);
      const walls = crossed.filter(({ crossing }) => crossing === "through").length;
      const goesOver = walls < crossed.length;
      const cost = length + walls * WALL_COST + (goesOver ? BENDS_OVER * bendCost : 0);
      edges.push({ from, to, capacity: capacityOf(width, goesOver), cost, width });
    }
  }
  return { nodes, edges };
}

function layGuide(net: TrackNet, { from, to, width }: Guide, narrower: readonly number[]): void {
  const length = distance2(from, to);
  const node = net.nodeAt(from);
  let best: Sprout | undefined;
  for (const each of [width, ...narrower.filter((other) => other < width)]) {
    const sprout = net.cast(node, direction2(from, to), each, length);
    if (sprout && sprout.end > (best?.end ?? 0) + SAME_PLACE) best = sprout;
    if (best && best.end > length - SAME_PLACE) break;
  }
  if (best) net.lay(best, best.end);
}

// A track is worth laying only as far as the last other track that it meets.
function layShortcut(net: TrackNet, node: number, heading: Vec2, widths: readonly number[]): void {
  for (const width of widths) {
    const sprout = net.cast(node, heading, width, LONGEST_SHORTCUT);
    if (!sprout?.crossings.length) continue;
    net.lay(sprout, Math.max(...sprout.crossings.map(({ at }) => at)));
    return;
  }
}

/** Gives a terminal that no track joins to the source a way to one that does, with as few bends as can be. */
function joinStray(net: TrackNet, node: number, axis: Vec2, width: number): void {
  const { space } = net;
  const joined = new Set(net.tracksAt(0));
  for (const { stops } of joined) for (const stop of stops) net.tracksAt(stop.node).forEach((each) => joined.add(each));
  if (net.tracksAt(node).some((track) => joined.has(track))) return;
  const arm = width / 2 + space.zone.collar;
  const step = Math.max(arm, CORNER_STEP);
  const wayFrom = (rays: readonly (Ray & { reach?: number })[], bends: number): Vec2[] | undefined => {
    for (const { origin, direction, end, crossings, reach = arm } of rays) {
      const isClear = (to: Vec2): boolean => !space.zone.overhead?.(origin, to, width);
      const goal = crossings.find(({ track }) => joined.has(track));
      if (goal && isClear(along2(origin, direction, goal.at))) return [along2(origin, direction, goal.at)];
      for (let at = reach + arm; bends && at <= Math.min(end, LONGEST_DETOUR); at += step) {
        const corner = along2(origin, direction, at);
        const crowded = crossings.some((crossing) => Math.abs(crossing.at - at) < crossing.reach + arm);
        if (crowded || space.underFitting(corner, direction, width) || !isClear(corner)) continue;
        const sides = [left2(direction), scale2(left2(direction), -1)];
        const rest = wayFrom(
          sides.flatMap((side) => net.rayFrom(corner, side, width, LONGEST_SHORTCUT, arm) ?? []),
          bends - 1,
        );
        if (rest) return [corner, ...rest];
      }
    }
  };
  const sprouts = headingsOf(axis).flatMap((heading) => net.cast(node, heading, width, LONGEST_SHORTCUT) ?? []);
  for (let bends = 0; bends <= MOST_BENDS; bends++) {
    const way = wayFrom(sprouts, bends);
    way?.forEach((to, i) => layGuide(net, { from: way[i - 1] ?? net.nodes[node], to, width }, []));
    if (way) return;
  }
}
