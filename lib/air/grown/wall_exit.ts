import { contains, edgesOf, type Polygon } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
import { along2, dot2, left2, sub2, type Vec2 } from "../../geometry/vec2.ts";

/** How far a louvre or a cowl reaches past its duct on each side, in metres. */
export const OUTDOOR_RIM = 0.045;

/** From the face of a louvre to its back, in metres. */
export const LOUVRE_THICKNESS = 0.06;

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
