import { cheapest } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { FlatProgram } from "./program.ts";
import { BACK, type FlatRow, FRONT, type RowIndex, type RowPlan } from "./rows.ts";

/** A small change to a plan. It gives nothing where the plan has no part that it could change. */
type Adjustment = (plan: RowPlan, random: Random, program: FlatProgram) => RowPlan | undefined;

const LONGEST_SHIFT = { cut: 0.9, passage: 0.6 } as const; // m
const SMALL_ROOM = 1.5; // m, the width that an added room starts with

/** Moves one wall of a row, or several with the rooms between them. A wall that runs through both rows stays whole. */
const shiftCuts: Adjustment = (plan, random) => {
  const { rooms, cuts } = random.pick(plan.rows);
  if (rooms.length < 2) return undefined;
  const first = random.integer(1, rooms.length - 1);
  const moved = cuts.slice(first, 1 + (random.chance(0.5) ? first : random.integer(first, rooms.length - 1)));
  const by = LONGEST_SHIFT.cut * (random.next() - random.next());
  const shifted = (row: FlatRow): FlatRow => (
    { rooms: row.rooms, cuts: row.cuts.map((cut) => moved.includes(cut) ? cut + by : cut) }
  );
  return { ...plan, rows: [shifted(plan.rows[BACK]), shifted(plan.rows[FRONT])] };
};

/** Brings a wall into line with the nearest corner of the floor, or wall of the other row. */
const alignCut: Adjustment = (plan, random) =>
  withRow(plan, random, ({ rooms, cuts }, other) => {
    if (rooms.length < 2) return undefined;
    const i = random.integer(1, rooms.length - 1);
    const lines = [...other.cuts, ...plan.floor.corners.map(([x]) => x)];
    return { rooms, cuts: cuts.with(i, cheapest(lines, (x) => Math.abs(x - cuts[i]) || Infinity)!) };
  });

const swapNeighbours: Adjustment = (plan, random) =>
  withRow(plan, random, ({ rooms, cuts }) => {
    if (rooms.length < 2) return undefined;
    const i = random.integer(1, rooms.length - 1);
    return {
      rooms: rooms.toSpliced(i - 1, 2, rooms[i], rooms[i - 1]),
      cuts: cuts.with(i, cuts[i - 1] + cuts[i + 1] - cuts[i]),
    };
  });

/** Leaves out a room that the flat can do without, or puts one that it lacks in its place or beside it. */
const changeRooms: Adjustment = (plan, random, program) =>
  withRow(plan, random, ({ rooms, cuts }, other) => {
    if (!rooms.length) return undefined;
    const i = random.integer(0, rooms.length - 1);
    const absent = program.rooms.filter((room) =>
      room.use !== "hall" && !rooms.includes(room) && !other.rooms.includes(room)
    );
    const added = absent.length ? random.pick(absent) : undefined;
    const side = random.integer(0, 1);
    if (rooms[i].worth < Infinity) {
      if (added && random.chance(0.5)) return { rooms: rooms.with(i, added), cuts };
      const cut = i + side;
      if (cut > 0 && cut < rooms.length) return { rooms: rooms.toSpliced(i, 1), cuts: cuts.toSpliced(cut, 1) };
    }
    if (!added) return undefined;
    const width = Math.max(SMALL_ROOM, added.size.area / 2);
    const cut = side ? cuts[i + 1] - width : cuts[i] + width;
    return { rooms: rooms.toSpliced(i + side, 0, added), cuts: cuts.toSpliced(i + 1, 0, cut) };
  });

const shiftPassage: Adjustment = (plan, random) => {
  const by = LONGEST_SHIFT.passage * (random.next() - random.next());
  return { ...plan, passage: [plan.passage[0] + by, plan.passage[1] + by] };
};

/** Brings one wall of the passage into line with a notch of the floor. */
const alignPassage: Adjustment = (plan, random) => {
  const { floor: { notches }, passage: [low, high] } = plan;
  if (!notches.length) return undefined;
  const [, y] = random.pick(notches);
  return { ...plan, passage: Math.abs(y - low) <= Math.abs(y - high) ? [y, y + (high - low)] : [y - (high - low), y] };
};

const changeTaker: Adjustment = ({ takers: [low, high], ...plan }, random) => {
  const other = (row: RowIndex): RowIndex => row === BACK ? FRONT : BACK;
  return { ...plan, takers: random.chance(0.5) ? [other(low), high] : [low, other(high)] };
};

// Each is listed as often as it is worth trying.
const ADJUSTMENTS = [
  ...[shiftCuts, shiftCuts, shiftCuts, shiftCuts, shiftCuts, alignCut, alignCut],
  ...[shiftPassage, shiftPassage, alignPassage, swapNeighbours, changeRooms, changeRooms, changeTaker],
];

/** A plan with one small change, which may be for the worse. */
export function adjustRows(plan: RowPlan, program: FlatProgram, random: Random): RowPlan | undefined {
  return random.pick(ADJUSTMENTS)(plan, random, program);
}

function withRow(
  plan: RowPlan,
  random: Random,
  change: (row: FlatRow, other: FlatRow) => FlatRow | undefined,
): RowPlan | undefined {
  const [back, front] = plan.rows;
  const isBack = random.next() * (back.rooms.length + front.rooms.length) < back.rooms.length;
  const changed = isBack ? change(back, front) : change(front, back);
  return changed && { ...plan, rows: isBack ? [changed, front] : [back, changed] };
}
