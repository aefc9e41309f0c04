import { type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { rounded } from "../geometry/rounded.ts";
import { along2, direction2, distance2, left2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { lift } from "../geometry/vec3.ts";
import type { Shaft } from "../model/building.ts";
import { INSIDE_WALL } from "../plan/plan.ts";
import { RISER_GAP, RISER_SHARES } from "../plan/reserve.ts";
import type { Takeoff } from "../routing/tracks/trunks.ts";
import type { DuctNode, SectionLimit } from "./duct_tree.ts";

/** The place of one riser in a shaft. */
export interface Slot extends Takeoff {
  /** The direction of the shaft's front. */
  readonly along: Vec2;
  /** Its width runs along the front. */
  readonly limit: SectionLimit;
  readonly outline: Ring;
}

/** A shaft's risers, in order along its front. The first carries exhaust air in a block and outdoor air in a house. */
export interface Slots {
  readonly small: Slot;
  readonly supply: Slot;
  readonly return: Slot;
}

const WALL_GAP = 0.05; // m between a riser and the front or back of its shaft.

/** Shares a shaft among its three risers. */
export function slotsOf({ front: [from, to], depth }: Shaft): Slots {
  const along = direction2(from, to), inward = left2(along), length = distance2(from, to);
  const slot = (before: number, share: number, gap: number): Slot => {
    const riser = along2(along2(from, along, (before + share / 2) * length), inward, depth / 2);
    const limit = { width: rounded(share * length - gap), height: rounded(depth - 2 * WALL_GAP) };
    const outline = turnedRectangle(riser, along, limit.width, limit.height), throughWall = depth / 2 + INSIDE_WALL;
    return { riser, direction: scale2(inward, -1), throughWall, width: limit.width, along, limit, outline };
  };
  const [small, supply, back] = RISER_SHARES;
  return {
    small: slot(0, small, RISER_GAP / 2),
    supply: slot(small, supply, RISER_GAP),
    return: slot(small + supply, back, RISER_GAP),
  };
}

/** Joins nodes on a slot's centreline into one riser, in the order given, and returns the first. */
export function riserThrough(slot: Slot, nodes: readonly DuctNode[]): DuctNode | undefined {
  nodes.forEach((node, i) => {
    node.limit = slot.limit;
    node.across = lift(slot.along, 0);
    if (i) nodes[i - 1].children.push(node);
  });
  return nodes[0];
}
