import { type BoundsIndex, indexByBounds } from "../geometry/bounds_index.ts";
import { boundsOf, type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { direction2, distance2, heading2, lerp2 } from "../geometry/vec2.ts";
import { flatten } from "../geometry/vec3.ts";
import type { Member } from "../model/fabric.ts";

/** Whether a member is a column or a post. */
export function isUpright({ from, to }: Member): boolean {
  return Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) < 1e-6;
}

/** A member seen from above. */
export function memberOutline(member: Member): Ring {
  const from = flatten(member.from);
  const to = flatten(member.to);
  return isUpright(member)
    ? turnedRectangle(from, heading2(member.angle ?? 0), member.width, member.depth)
    : turnedRectangle(lerp2(from, to, 0.5), direction2(from, to), distance2(from, to), member.width);
}

/** Finds the outlines of the columns and posts near a place. */
export function columnFinder(members: readonly Member[]): BoundsIndex<Ring> {
  return indexByBounds(members.filter(isUpright).map(memberOutline), boundsOf);
}
