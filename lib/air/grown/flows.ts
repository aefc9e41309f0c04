import standardSizes from "../../../data/duct_sizes.json" with { type: "json" };
import { type Section, sectionArea } from "../../model/air.ts";
import { sumOf } from "../../model/lists.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { ruleFiguresOf } from "../../model/practice.ts";
import type { DuctNode } from "../duct_tree.ts";
import type { FreeSpace } from "./free_space.ts";
import type { Emission } from "./levels.ts";

/** In m/s: what the trunks of a hall are sized for, and the most that they carry. Industrial mains run at 7 to 10. */
export const HALL_VELOCITY = { usual: 8, most: 10 } as const;

const REGION_VELOCITY = { end: 4.4, most: 6.6 } as const; // m/s, as in the branches and mains of an office
const NARROWEST = 0.5; // Of the width of a trunk at its root.
const PROCESS_STEPS = 200; // to the metre. Ducts for fume and dust are made to measure, in steps of 5 mm.
const PROCESS_MARGIN = 1.15; // Times the least velocity. One step in the smallest duct stays within it.

/**
 * Sizes a grown tree in place, whose nodes each come before their children. Its ends share the air by their sections.
 * Without a `flow` to carry, each takes what suits its section. The trunk then narrows with its air, but stays as wide
 * as its end is `buried` in a surface.
 */
export function sizeGrown(freeSpace: FreeSpace, nodes: readonly DuctNode[], buried: number, flow?: number): void {
  const { options: { ducts, air }, levels: { routed: [trunk, branch] } } = freeSpace;
  const spine = [nodes[0]];
  for (const node of spine) spine.push(...node.children.slice(0, 1));
  const area = sectionArea(trunk.section);
  const tapers = ducts.taper && !trunk.flexible && nodes.length > spine.length;
  const claims = claimsOf(nodes, area);
  if (tapers) {
    // The trunk's own end takes no more than a branch, unless the branches leave it more.
    const spare = Math.min(claims.get(nodes[0])! - area, Math.max(0, area - sectionArea(branch.section)));
    for (const node of spine) claims.set(node, claims.get(node)! - spare);
  }
  nodes[0].flow = flow ?? Math.min(REGION_VELOCITY.end * claims.get(nodes[0])!, REGION_VELOCITY.most * area);
  for (const node of nodes) {
    node.velocityCap = flow === undefined ? REGION_VELOCITY.most : HALL_VELOCITY.most;
    const total = sumOf(node.children, (child) => claims.get(child)!);
    for (const child of node.children) child.flow = node.flow * claims.get(child)! / total;
  }
  if (!tapers) return;
  // A trunk of the user's own size keeps it at its root, however little air it has.
  const least = flow !== undefined && ducts.trunks.size === undefined ? HALL_VELOCITY.usual : 0;
  taper(spine, narrowerThan(trunk.section, air.sizes ?? standardSizes, buried), Math.max(least, nodes[0].flow / area));
}

// The open area of the ends beyond each node. A side duct claims no more than its own, so none outruns the trunk.
function claimsOf(nodes: readonly DuctNode[], area: number): Map<DuctNode, number> {
  const claims = new Map<DuctNode, number>();
  for (const node of nodes.toReversed()) {
    for (const side of node.children.slice(1)) {
      claims.set(side, Math.min(claims.get(side)!, sectionArea(side.section!), area));
    }
    claims.set(node, sumOf(node.children, (child) => claims.get(child)!) || sectionArea(node.section!));
  }
  return claims;
}

// The standard sections that fit within a trunk's, the smallest first.
function narrowerThan(full: Section, sizes: typeof standardSizes, buried: number): Section[] {
  const within = (millimetres: readonly number[], least: number, most: number): number[] =>
    millimetres.map((side) => side / 1000).filter((side) => side >= least && side < most);
  const round = full.shape === "round";
  const widths = within(
    round ? sizes.diameters : sizes.longSides,
    Math.max(buried, NARROWEST * full.width),
    full.width,
  );
  const heights = [full.height, ...within(sizes.shortSides, NARROWEST * full.height, full.height)];
  return widths.flatMap((width) =>
    (round ? [width] : heights.filter((height) => height <= width)).map((height) => ({ ...full, width, height }))
  ).sort((a, b) => sectionArea(a) - sectionArea(b));
}

// A trunk stays larger than the branches that are still to leave it, and never widens toward its end.
function taper(spine: readonly DuctNode[], narrower: readonly Section[], velocity: number): void {
  const full = spine[0].section!;
  let widest = 0;
  let after = { width: 0, height: 0 };
  for (const node of spine.toReversed()) {
    for (const { section } of node.children.slice(1)) widest = Math.max(widest, section!.width, section!.height);
    const fits = (size: Section): boolean =>
      size.width > widest && size.width >= after.width &&
      size.height >= Math.max(after.height, Math.min(widest, full.height)) && sectionArea(size) * velocity >= node.flow;
    after = node.section = narrower.find(fits) ?? full;
  }
}

/** The widest round duct in which some air still runs fast enough to carry its fume or dust, in metres. */
export function processDiameter(options: ResolvedOptions, purpose: Emission, flow: number): number {
  return Math.floor(Math.sqrt(4 * flow / Math.PI / transportVelocity(options, purpose)) * PROCESS_STEPS) /
    PROCESS_STEPS;
}

/** Sizes a tree of ducts for fume or dust in place, from what the hood at each leaf draws. */
export function sizeProcess(
  options: ResolvedOptions,
  purpose: Emission,
  nodes: readonly DuctNode[],
  flowAt: (leaf: DuctNode) => number,
): void {
  for (const node of nodes.toReversed()) {
    node.flow = node.children.length ? sumOf(node.children, ({ flow }) => flow) : flowAt(node);
    const diameter = processDiameter(options, purpose, node.flow);
    // The limit makes a tee narrow within itself, so that no stretch after it runs slowly enough for dust to settle.
    node.section = { shape: "round", width: diameter, height: diameter };
    node.limit = node.section;
    node.velocityCap = PROCESS_MARGIN * transportVelocity(options, purpose);
  }
}

function transportVelocity(options: ResolvedOptions, purpose: Emission): number {
  return ruleFiguresOf(options)[purpose === "fume" ? "fumeVelocity" : "dustVelocity"];
}
