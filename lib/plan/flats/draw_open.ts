import type { Random } from "../../model/random.ts";
import { extentOf } from "../block/axes.ts";
import type { FlatFloor } from "./floor.ts";
import type { FlatProgram, FlatRoom } from "./program.ts";
import { SHALLOWEST_ROW, widthOf } from "./row_widths.ts";
import { type FlatRow, FRONT, roomFor, type RowPlan } from "./rows.ts";

const DEPTHS = [1.85, 3.3] as const; // m, of the back row

/**
 * Draws a plan with no hall, for a floor that is too small or too awkward for one. Each room takes an end of a row, and
 * the living room is what they leave. The front door and all other doors open into it.
 */
export function drawOpen(floor: FlatFloor, program: FlatProgram, random: Random): RowPlan | undefined {
  const { body, bounds, corners } = floor;
  const wall = random.pick([body.min[1], body.min[1], random.pick(corners)[1]]) + random.between(...DEPTHS);
  const bands = [[bounds.min[1], wall], [wall, bounds.max[1]]] as const;
  // The rooms at the low and the high end of each row, from the end inward.
  const ends: FlatRoom[][][] = bands.map(() => [[], []]);
  for (const room of random.shuffled(program.rooms)) {
    if (room.worth < Infinity || room.role === "living" || room.role === "entrance") continue;
    ends[random.chance(room.use === "bedroom" ? 0.75 : 0.25) ? 1 : 0][random.integer(0, 1)].push(room);
  }
  const [back, front] = bands.map((band, row): FlatRow | undefined => {
    const stretches = floor.stretchesOf(band, SHALLOWEST_ROW);
    if (!stretches.length) return undefined;
    const [from, to] = [stretches[0][0], stretches.at(-1)![1]];
    const depth = floor.areaIn({ min: [from, band[0]], max: [to, band[1]] }) / extentOf([from, to]);
    const [low, high] = ends[row].map((rooms, side) => {
      let at = side ? to : from;
      return rooms.map((room) => at += (side ? -1 : 1) * widthOf(room, depth));
    });
    const living = roomFor(program, "living")!;
    const rooms = [...ends[row][0], living, ...ends[row][1].toReversed()];
    const cuts = [bounds.min[0], ...low, ...high.reverse(), bounds.max[0]];
    const i = low.length;
    if (cuts[i + 1] - cuts[i] >= SHALLOWEST_ROW || rooms.length === 1) return { rooms, cuts };
    return { rooms: rooms.toSpliced(i, 1), cuts: cuts.toSpliced(high.length ? i + 1 : i, 1) };
  });
  return back && front && { floor, rows: [back, front], passage: [wall, wall], takers: [FRONT, FRONT] };
}
