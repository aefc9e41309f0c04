import type { Bounds2 } from "../../geometry/polygon.ts";
import type { Span } from "../block/axes.ts";
import type { FlatFloor } from "./floor.ts";
import type { FlatProgram, FlatRole, FlatRoom } from "./program.ts";

/** Rooms side by side. Room i lies between `cuts[i]` and `cuts[i + 1]`. */
export interface FlatRow {
  readonly rooms: readonly FlatRoom[];
  readonly cuts: readonly number[];
}

/**
 * A flat as two rows of rooms with a passage between them. The front row lies on the facade, and the back row holds the
 * entrance and the rooms that need no window. A room that is in both rows runs through from front to back.
 */
export interface RowPlan {
  readonly floor: FlatFloor;
  /** The back row and the front row. */
  readonly rows: readonly [FlatRow, FlatRow];
  /** The stretch of y between the rows. A small flat has none, and its entrance leads to the rooms. */
  readonly passage: Span;
  /** At the low and the high end of the passage, the row whose rooms take the floor that it does not need. */
  readonly takers: readonly [RowIndex, RowIndex];
  /** Where the front door is at one end of the passage, its x. The back row then has no entrance. */
  readonly endDoor?: number;
}

/** `BACK` or `FRONT`. */
export type RowIndex = 0 | 1;

export const BACK = 0;
export const FRONT = 1;

/** The least wall that takes a door inside a flat, in metres between the centrelines of the walls beside it. */
export const ROOM_DOOR_WALL = 1.15;

/** The rooms whose doors the hall must reach, beside the bedrooms. */
const OFF_THE_HALL: readonly FlatRole[] = ["living", "bathroom", "showerRoom", "wc", "store", "utility", "study"];
const SMALLEST_ALCOVE = 1.2; // m. The passage goes on past a room that it would leave less of its floor.

/** The rectangles of each room of a plan, from back to front. They reach beyond the floor where that is not square. */
export function boxesOf(plan: RowPlan, program: FlatProgram): Map<FlatRoom, Bounds2[]> {
  const { floor: { bounds }, rows, passage: [low, high], takers } = plan;
  const boxes = new Map<FlatRoom, Bounds2[]>();
  const add = (room: FlatRoom, from: number, to: number, bottom: number, top: number): void => {
    if (to - from < 1e-6) return;
    const own = boxes.get(room) ?? boxes.set(room, []).get(room)!;
    const last = own.at(-1);
    if (last?.min[0] === from && last.max[0] === to && last.max[1] === bottom) bottom = own.pop()!.min[1];
    own.push({ min: [from, bottom], max: [to, top] });
  };
  const addRow = ({ rooms, cuts }: FlatRow, from: number, to: number, bottom: number, top: number): void =>
    rooms.forEach((room, i) => add(room, Math.max(from, cuts[i]), Math.min(to, cuts[i + 1]), bottom, top));

  addRow(rows[BACK], -Infinity, Infinity, bounds.min[1], low);
  if (high > low) {
    const [from, to] = [passageEnd(plan, program, 0), passageEnd(plan, program, 1)];
    add(roomFor(program, plan.endDoor === undefined ? "passage" : "entrance")!, from, to, low, high);
    addRow(rows[takers[0]], -Infinity, from, low, high);
    addRow(rows[takers[1]], to, Infinity, low, high);
  }
  addRow(rows[FRONT], -Infinity, Infinity, high, bounds.max[1]);
  return boxes;
}

/** The first room of a program that plays a part. */
export function roomFor({ rooms }: FlatProgram, role: FlatRole): FlatRoom | undefined {
  return rooms.find((room) => room.role === role);
}

/** Whether the hall must reach the door of room `i` of a row. */
export function needsHall(rooms: readonly FlatRoom[], i: number, { has }: FlatProgram): boolean {
  if (rooms[i].use !== "bedroom") return OFF_THE_HALL.includes(rooms[i].role);
  return has.bedroomHall || (rooms[i - 1]?.role !== "living" && rooms[i + 1]?.role !== "living");
}

/** The x at which the passage ends on one side, which is as soon as it has reached every door. */
function passageEnd({ rows, takers, endDoor }: RowPlan, program: FlatProgram, side: 0 | 1): number {
  const sign = side ? 1 : -1;
  const entrance = rows[BACK].rooms.findIndex(({ role }) => role === "entrance");
  let reach = sign * (endDoor ?? rows[BACK].cuts[entrance + side]);
  rows.forEach(({ rooms, cuts }, row) => {
    // A room that takes the floor beyond the passage has its door in the passage's end.
    const beside = row === takers[side] ? 0 : ROOM_DOOR_WALL;
    rooms.forEach((room, i) => {
      const runsThrough = row !== takers[side] && rows[takers[side]].rooms.includes(room);
      if (!runsThrough && needsHall(rooms, i, program)) reach = Math.max(reach, sign * cuts[i + 1 - side] + beside);
    });
  });
  const next = rows[takers[side]].cuts.map((cut) => sign * cut).filter((cut) => cut >= reach - 1e-6);
  const nearest = Math.min(...next);
  return sign * (nearest - reach < SMALLEST_ALCOVE ? nearest : reach);
}
