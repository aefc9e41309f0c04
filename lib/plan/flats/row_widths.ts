import { cheapest, listOf, sumOf } from "../../model/lists.ts";
import { extentOf, type Span } from "../block/axes.ts";
import { INSIDE_WALL, OUTSIDE_WALL } from "../plan.ts";
import type { FlatFloor } from "./floor.ts";
import type { FlatRoom } from "./program.ts";

/** The least depth of floor that counts toward the length of a row, in metres. */
export const SHALLOWEST_ROW = 1.2;

/** How far a wall moves to meet a corner of the floor, in metres. */
export const SNAP = 0.4;

/** The widths of a passage, in metres between the centrelines of its walls. */
export const PASSAGE = { width: 1.27, asEntrance: 1.7, widest: 2.2 } as const;

/** The depths of the back row, in metres. At the shallowest it holds a bathroom that lies along it. */
export const BACK_ROW = { shallowest: 1.85, forKitchen: 2.02, usual: 2.8, deepest: 4.2 } as const;

/** The metres that a row may have to spare. With less it loses a room, and with more it gains one. */
export const SPARE = { least: -0.6, most: 1.6 } as const;

/** The span from the first of some stretches to the last. */
export function hullOf(stretches: readonly Span[]): Span {
  return [stretches[0][0], stretches.at(-1)![1]];
}

/** The width that a room would like in a row of some depth. */
export function widthOf({ size }: FlatRoom, depth: number): number {
  const walls = INSIDE_WALL + (size.daylight > 1 ? OUTSIDE_WALL.block - INSIDE_WALL / 2 : 0);
  return Math.max(size.width, size.area / Math.max(SHALLOWEST_ROW, depth - walls)) + INSIDE_WALL;
}

/**
 * Shares some stretches among a row of rooms that would like these widths. One that has no width takes what is left. A
 * cut moves to a corner of the floor that it nearly meets, and the nearest one to each gap between the stretches.
 */
export function cutsFor(
  rooms: readonly FlatRoom[],
  widths: readonly number[],
  stretches: readonly Span[],
  floor: FlatFloor,
): number[] {
  if (!stretches.length) return listOf(rooms.length + 1, () => floor.bounds.min[0]);
  const gives = rooms.map(({ stretch }, i) => widths[i] ? (widths.includes(0) ? 0 : stretch) : 1);
  const slack = (sumOf(stretches, extentOf) - sumOf(widths, (width) => width)) / sumOf(gives, (give) => give);
  const cuts = [stretches[0][0]];
  widths.forEach((width, i) => cuts.push(cuts[i] + width + slack * gives[i]));
  for (let i = 1; i < stretches.length; i++) {
    const [from, to] = [stretches[i - 1][1], stretches[i][0]];
    const nearest = cheapest(cuts.keys(), (k) => Math.abs(cuts[k] - from))!;
    for (let k = 0; k < cuts.length; k++) cuts[k] = k === nearest ? to : cuts[k] + (k > nearest ? to - from : 0);
  }
  return cuts.map((cut) =>
    cheapest(floor.corners, ([x]) => Math.abs(x - cut) < SNAP ? Math.abs(x - cut) : Infinity)?.[0] ?? cut
  );
}
