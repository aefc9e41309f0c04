import { contains, edgesOf, type Polygon } from "../geometry/polygon.ts";
import { rayLength } from "../geometry/segments.ts";
import { along2, dot2, left2, sub2, type Vec2 } from "../geometry/vec2.ts";
import { lift, UP, type Vec3 } from "../geometry/vec3.ts";
import type { DuctNode } from "./duct_tree.ts";
import type { Works } from "./works.ts";

/** Air that an outdoor vent takes in or lets out, and the room for its duct. */
export interface OutdoorAir extends Pick<DuctNode, "storey" | "flow" | "limit" | "across" | "shape"> {
  readonly system: "outdoor" | "exhaust";
}

/** How far a louvre or a cowl reaches past its duct on each side, in metres. */
export const OUTDOOR_RIM = 0.045;

const LOUVRE_THICKNESS = 0.06, COWL_HEIGHT = 0.14; // m

/** A cowl on top of an upright duct. */
export function addCowl(works: Works, at: Vec3, air: OutdoorAir): DuctNode {
  return addOutdoorVent(works, at, UP, air);
}

/** A louvre on the end of a level duct. */
export function addLouvre(works: Works, at: Vec3, direction: Vec2, air: OutdoorAir): DuctNode {
  return addOutdoorVent(works, at, lift(direction, 0), air);
}

function addOutdoorVent(works: Works, at: Vec3, arriving: Vec3, air: OutdoorAir): DuctNode {
  const { system, storey, flow, limit, across, shape } = air;
  const mount = arriving[2] ? "roof" : "wall", thickness = arriving[2] ? COWL_HEIGHT : LOUVRE_THICKNESS;
  const plan = { style: "louvre", mount, system, storey, arriving, rim: OUTDOOR_RIM, thickness } as const;
  return works.addVent(plan, { at, flow, limit, across, shape });
}

/** Where a level duct has left a building. */
export interface Exit {
  /** From its start to where a louvre on it is clear of the wall. */
  readonly distance: number;
  /** From its start to where it first meets the outline. */
  readonly nearest: number;
  /** Whether the air beyond the louvre is open, and not another wing. */
  readonly open: boolean;
}

/** Follows a duct of some width from a point inside an outline to the outdoors. */
export function exitAlong(outline: Polygon, from: Vec2, direction: Vec2, width: number): Exit {
  const half = width / 2 + OUTDOOR_RIM, side = left2(direction), edges = edgesOf(outline);
  const starts = [along2(from, side, -half), from, along2(from, side, half)];
  const distances = starts.map((start) => rayLength(start, direction, edges)), sides = Math.max(...distances);
  let distance = sides;
  // A corner of the wall may stand out between those lines.
  for (const edge of edges) {
    const corner = sub2(edge[0], from), ahead = dot2(corner, direction);
    if (Math.abs(dot2(corner, side)) < half && ahead < sides + 2 * half) distance = Math.max(distance, ahead);
  }
  const open = starts.every((start) => !contains(outline, along2(start, direction, distance + 3 * LOUVRE_THICKNESS)));
  return { distance, nearest: Math.min(...distances), open };
}
