import { direction3, distance3, dot3, type Vec3 } from "../geometry/vec3.ts";
import type { InlineModule, Section } from "../model/air.ts";
import type { SectionLimit } from "../routing/runs/lanes.ts";
import { fitsWithin } from "../systems/sizer.ts";

/** A module to fit into a run, where there is room for it. */
export interface ModuleWish {
  readonly kind: InlineModule["kind"];
  readonly length: number;
  /** From the start of the run to the middle of the module. Without it, the module comes as early as it can. */
  readonly at?: number;
  /** The same as a point, which stays right when runs are joined end to end. */
  readonly centre?: Vec3;
}

/**
 * A point on the centreline of a duct network, with the straight run that arrives there from its parent. The root is
 * a port of an air mover and has one child. Routing builds the tree, sizing fills it in, and `buildParts` reads it.
 */
export interface DuctNode {
  readonly at: Vec3;
  readonly storey: number;
  children: DuctNode[];
  /** For the root or a leaf: the id of the part that it meets. */
  joins?: string;
  /** The air in the run. Routing sets it on leaves, and sizing adds it up. */
  flow: number;
  /** Set by sizing, where routing has not fixed it. */
  section?: Section;
  velocityCap?: number;
  limit?: SectionLimit;
  /** The direction of the section's width. Without it, the section is carried round bends without twisting. */
  across?: Vec3;
  /** In order along the run. */
  modules?: ModuleWish[];
  /** For a leaf: the opening of its vent, which a boot fits to the duct. */
  neck?: Section;
  /** For a leaf at a vent in a room: its own duct is sized as a branch, which is slower than a main. */
  branch?: boolean;
  /** For the end of a trunk, which stays a main where it comes to carry the air of one vent only. */
  main?: boolean;
  /** The thickness of the run's insulation, which its fittings leave room for. */
  wrap?: number;
}

/** A node, with what is known of its run. All nodes get the same fields, which keeps the walks over trees quick. */
export function ductNode(
  at: Vec3,
  storey: number,
  children: DuctNode[],
  { joins, flow = 0, section, velocityCap, limit, across, modules, neck, branch, main, wrap }: Partial<DuctNode> = {},
): DuctNode {
  return { at, storey, children, joins, flow, section, velocityCap, limit, across, modules, neck, branch, main, wrap };
}

const STRAIGHT = 0.99999; // The cosine of a quarter of a degree.

/** Whether a duct that arrives in one direction and leaves in another runs straight on. */
export function runsStraight(arriving: Vec3, leaving: Vec3): boolean {
  return dot3(arriving, leaving) > STRAIGHT;
}

/**
 * Removes, in place, each node at which a single duct only runs straight on, or turns straight back, which no fitting
 * can do. Its modules go to the run that is left.
 */
export function dropInlineNodes(root: DuctNode): DuctNode {
  for (let i = 0; i < root.children.length; i++) {
    let child = root.children[i];
    while (child.children.length === 1) {
      const next = child.children[0];
      const arriving = direction3(root.at, child.at);
      const turnsBack = runsStraight(arriving, direction3(next.at, child.at)) && distance3(root.at, next.at) > 0;
      if (!turnsBack && !runsStraight(arriving, direction3(child.at, next.at))) break;
      // One duct in place of a wide flat one and a narrow tall one would be too small for both.
      const [tighter] = [child.limit, next.limit].filter((limit) =>
        limit && fitsWithin(limit, child.limit) && fitsWithin(limit, next.limit)
      );
      if (child.limit && next.limit && !tighter && !turnsBack) break;
      next.limit = tighter ?? next.limit;
      next.across ??= child.across;
      next.wrap ??= child.wrap;
      next.main ||= child.main;
      if (child.modules) next.modules = [...child.modules, ...next.modules ?? []];
      child = next;
    }
    root.children[i] = dropInlineNodes(child);
  }
  return root;
}
