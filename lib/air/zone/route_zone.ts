import { dot2, left2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { streamOf } from "../../model/random.ts";
import { graft } from "../../routing/graft.ts";
import { partition } from "../../routing/partition.ts";
import type { RouteEdge, Terminal } from "../../routing/problem.ts";
import { solve } from "../../routing/solve.ts";
import { edgesOf } from "../../routing/tracks/track_graph.ts";
import type { Works } from "../works.ts";
import type { Spot, Zone } from "./zone.ts";

/** A node of a routed tree, in plan, with the width of the track from its parent. */
export interface Twig {
  readonly node: number;
  readonly at: Vec2;
  width: number;
  readonly children: Twig[];
}

// Under a ceiling, ducts belong over the corridor, and a duct from room to room carries sound.
const COSTS = { open: { branch: 1, wall: 2 }, enclosed: { branch: 1.6, wall: 8 } } as const;

/** Routes a zone with the building's router, marks the spots that it misses, and gives the tree at each root. */
export function routeZone(works: Works, zone: Zone, spots: readonly Spot[], risers: readonly Terminal[] = []): Twig[] {
  const { net, layer: { height, storey }, rules, roots } = zone,
    { seed, router, air: { bendCost } } = works.building.options;
  const edges = edgesOf(
    net,
    COSTS[rules.open ? "open" : "enclosed"],
    (width) => works.sizer.capacity({ width, height }),
  );
  const widths = new Map<number, number>(), count = net.nodes.length;
  const pairKey = (a: number, b: number): number => Math.min(a, b) * count + Math.max(a, b);
  for (const { from, to, width } of edges) widths.set(pairKey(from, to), width);
  const terminals = [...risers, ...spots.flatMap(({ node, flow }) => node === undefined ? [] : { node, flow })];
  const random = router === "search" ? () => 0 : streamOf(seed, "route", rules.system, storey).next;
  const twigs = new Map<number, Twig>(), repaired = new Set<number>();
  const twigAt = (node: number): Twig =>
    twigs.get(node) ?? twigs.set(node, { node, at: net.nodes[node], width: rules.width, children: [] }).get(node)!;
  const graph = { nodes: net.nodes, edges, terminals }, parents = new Map<number, number>();
  for (const { original, ...territory } of partition(graph, roots)) {
    const solution = solve({ ...territory, bendCost, random }, router);
    for (const [node, parent] of solution.parents) parents.set(original[node], original[parent]);
    for (const node of solution.repaired) repaired.add(original[node]);
  }
  for (const node of router === "search" ? graft(graph, roots, parents) : []) repaired.add(node);
  for (const [node, parent] of parents) {
    const twig = twigAt(node);
    twig.width = widths.get(pairKey(node, parent)) ?? twig.width;
    twigAt(parent).children.push(twig);
  }
  for (const spot of spots) {
    if (spot.node === undefined) continue;
    if (!twigs.has(spot.node)) {
      spot.unrouted = router === "search" ? { cause: "ducts full", blockedBy: [] } : blockageOf(zone, edges, spot);
    }
    spot.repaired = repaired.has(spot.node);
  }
  return roots.map(twigAt);
}

// What stops the two L shapes from a vent to the nearest root. Where nothing does, other ducts left no room.
function blockageOf(
  { net, rules, roots }: Zone,
  edges: readonly RouteEdge[],
  { at, direction }: Spot,
): NonNullable<Spot["unrouted"]> {
  // Jogs aim at the end of a riser's only way out.
  const sources = roots.map((root) => {
    const ways = edges.filter(({ from, to }) => from === root || to === root);
    return net.nodes[ways.length === 1 ? ways[0].from + ways[0].to - root : root];
  });
  const offset = sources.map((source) => sub2(source, at)).reduce((a, b) => dot2(b, b) < dot2(a, a) ? b : a);
  const legs = [direction, left2(direction)].map((axis) => ({
    axis: scale2(axis, Math.sign(dot2(offset, axis)) || 1),
    length: Math.abs(dot2(offset, axis)),
  }));
  const barriers = [legs, legs.toReversed()].flatMap(([first, second]) => {
    const corner = sub2(at, scale2(first.axis, -first.length));
    return net.clearance(at, first.axis, rules.width, first.length)?.stoppedBy ??
      net.clearance(corner, second.axis, rules.width, second.length)?.stoppedBy ?? [];
  }).filter(({ kind }) => kind !== "source");
  const cause = barriers[0]?.kind ?? "other ducts";
  return { cause, blockedBy: [...new Set(barriers.flatMap(({ id, kind }) => kind === cause && id || []))] };
}
