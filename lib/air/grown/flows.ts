import standardSizes from "../../../data/duct_sizes.json" with { type: "json" };
import { type Section, sectionArea } from "../../model/air.ts";
import { sumOf } from "../../model/lists.ts";
import type { DuctNode } from "../duct_tree.ts";
import { VELOCITY_CAPS } from "../sizing.ts";
import type { Ground } from "./ground.ts";

/** The most velocity in a grown duct, in m/s. */
export const MAIN_CAP: number = VELOCITY_CAPS.block.main;

const END_VELOCITY = VELOCITY_CAPS.block.branch;
const NARROWEST = 0.5; // Of the width of a trunk at its root.

/** Sets the flow of each leaf, and adds them up toward the root. Each node comes before its children. */
export function addUp(nodes: readonly DuctNode[], flowAt: (leaf: DuctNode) => number): void {
  for (const node of nodes.toReversed()) {
    node.flow = node.children.length ? sumOf(node.children, ({ flow }) => flow) : flowAt(node);
  }
}

/**
 * Sizes a grown tree in place. Its sections are the user's, so the air follows from them: each end takes what its
 * section carries, and all are throttled alike until no run is over the cap. The trunk then narrows with its flow,
 * but stays as wide as its end is `buried` in a surface.
 */
export function sizeGrown(
  { options: { ducts, air }, levels }: Ground,
  nodes: readonly DuctNode[],
  buried: number,
): void {
  const [trunk, branch] = levels.routed, spine = [nodes[0]];
  for (const node of spine) spine.push(...node.children.slice(0, 1));
  const tapers = ducts.taper && !trunk.flexible && nodes.length > spine.length;
  const mostAt = (leaf: DuctNode): number => tapers && leaf === spine.at(-1) ? sectionArea(branch.section) : Infinity;
  addUp(nodes, (leaf) => END_VELOCITY * Math.min(sectionArea(leaf.section!), mostAt(leaf)));
  const fastest = nodes.reduce((most, node) => Math.max(most, node.flow / sectionArea(node.section!)), MAIN_CAP);
  addUp(nodes, (leaf) => leaf.flow * MAIN_CAP / fastest);
  if (!tapers) return;
  const millimetres = (air.sizes ?? standardSizes)[trunk.section.shape === "round" ? "diameters" : "longSides"];
  const narrowest = Math.max(buried, NARROWEST * trunk.section.width);
  taper(spine, millimetres.map((side) => side / 1000).filter((width) => width >= narrowest));
}

// A trunk stays larger than the branches that are still to leave it, and runs no faster than at its root.
function taper(spine: readonly DuctNode[], widths: readonly number[]): void {
  const full = spine[0].section!, perFlow = sectionArea(full) / spine[0].flow;
  const narrower = widths.filter((width) => width < full.width).sort((a, b) => a - b)
    .map((width): Section => ({ ...full, width, height: Math.min(width, full.height) }));
  let widest = 0;
  for (const node of spine.toReversed()) {
    for (const { section } of node.children.slice(1)) widest = Math.max(widest, section!.width, section!.height);
    const least = node.flow * perFlow;
    node.section = narrower.find((size) => size.width > widest && sectionArea(size) >= least) ?? full;
  }
}
