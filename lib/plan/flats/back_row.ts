import { clamp } from "../../geometry/clamp.ts";
import { sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { extentOf, middleOf, type Span } from "../block/axes.ts";
import type { FlatFloor } from "./floor.ts";
import type { CrossSection, FrontRow } from "./front_row.ts";
import type { FlatProgram, FlatRole, FlatRoom } from "./program.ts";
import { cutsFor, hullOf, PASSAGE, SPARE, widthOf } from "./row_widths.ts";
import { BACK, type FlatRow, FRONT, needsHall, ROOM_DOOR_WALL, roomFor } from "./rows.ts";

/** What is settled when the back row gets its rooms. Lists of two hold the low and the high side of the entrance. */
interface BackRowBrief {
  readonly front: readonly FlatRoom[];
  readonly litBack: readonly (readonly FlatRoom[])[];
  /** The front room that could run through to the back. */
  readonly ends: readonly (FlatRoom | undefined)[];
  readonly lengths: readonly number[];
  readonly depth: number;
  readonly sideOf: (role: FlatRole) => number;
}

const ENTRANCE_WIDTHS = [1.75, 2.4] as const; // m
const ENTRANCE_FROM_LIVING = [-1.2, 3.2] as const; // m from the living room's inner wall, toward the bedrooms
// The chances that a front room takes the spare end of the back row, and that a small room takes the fuller side.
const CHANCE = { runsThrough: 0.65, otherSide: 0.15 } as const;
/** The order of the back row, from the entrance outward. */
const OUTWARD: readonly (readonly FlatRole[])[] = [
  ["wc", "store", "utility", "showerRoom", "bathroom"],
  ["kitchen"],
  ["enSuite", "walkIn"],
  ["study", "bedroom", "mainBedroom"],
];

/** Puts the entrance on the corridor, and the rooms that the front row left on each side of it. */
export function drawBackRow(
  floor: FlatFloor,
  program: FlatProgram,
  section: CrossSection,
  front: FrontRow,
  random: Random,
): FlatRow {
  const { passage, depths: [depth], isDoorAtEnd, stretches } = section;
  const { day, isLivingDeep, litBack, takers } = front;
  const whole = hullOf(stretches[BACK]);
  const span: Span = !isLivingDeep ? whole : day ? [whole[0], livingEdge(front)] : [livingEdge(front), whole[1]];
  const entrance = drawEntrance(program, section, front, span, random);
  const wings = [within(stretches[BACK], [span[0], entrance[0]]), within(stretches[BACK], [entrance[1], span[1]])];
  const sideOf = (role: FlatRole): number => {
    const i = front.rooms.findIndex((room) => room.role === role);
    return i < 0
      ? Number(litBack[1].some((room) => room.role === role))
      : Number(front.cuts[i] + front.cuts[i + 1] > 2 * middleOf(entrance));
  };
  const ends = takers.map((taker, side) =>
    taker === FRONT && !(isLivingDeep && side === day) ? front.rooms.at(-side) : undefined
  );
  const lengths = wings.map((wing) => sumOf(wing, extentOf));
  const sides = fillBackRow(program, { front: front.rooms, litBack, ends, lengths, depth, sideOf }, random);

  const rooms: FlatRoom[] = [];
  const cuts = [floor.bounds.min[0]];
  const add = (room: FlatRoom, from: number): void => {
    if (rooms.push(room) > 1) cuts.push(from);
  };
  if (isLivingDeep && !day) add(roomFor(program, "living")!, whole[0]);
  sides.forEach((outward, side) => {
    const widths = outward.map((room, i) => {
      const takesPassage = i === outward.length - 1 && takers[side] === BACK;
      // A room that runs through from the front takes what the others leave.
      return room === ends[side] ? 0 : widthOf(room, depth + (takesPassage ? extentOf(passage) : 0));
    });
    const ordered = side ? outward : outward.toReversed();
    const starts = cutsFor(ordered, side ? widths : widths.reverse(), wings[side], floor)
      .with(0, side ? entrance[1] : span[0]);
    ordered.forEach((room, i) => add(room, starts[i]));
    if (!side && !isDoorAtEnd) add(roomFor(program, "entrance")!, outward.length ? entrance[0] : span[0]);
  });
  if (isLivingDeep && day) add(roomFor(program, "living")!, livingEdge(front));
  return { rooms, cuts: [...cuts, floor.bounds.max[0]] };
}

/** The x of the living room's wall toward the bedrooms. */
function livingEdge({ rooms, cuts, day }: FrontRow): number {
  return cuts[rooms.findIndex(({ role }) => role === "living") + 1 - day];
}

/** The stretch of the entrance. It lies near the living room, but leaves the kitchen its place beside a deep one. */
function drawEntrance(
  program: FlatProgram,
  { passage, depths, door, isDoorAtEnd }: CrossSection,
  front: FrontRow,
  row: Span,
  random: Random,
): Span {
  const kitchen = roomFor(program, "kitchen")!;
  const isKitchenBetween = front.isLivingDeep && !front.rooms.includes(kitchen);
  const between = isKitchenBetween ? widthOf(kitchen, depths[BACK]) + ENTRANCE_WIDTHS[0] : 0;
  const wanted = livingEdge(front) + (front.day ? -1 : 1) * (between + random.between(...ENTRANCE_FROM_LIVING));
  const entrance = isDoorAtEnd ? door : entranceAt(wanted, door, row, random);
  return extentOf(passage) ? entrance : reachingDoors(entrance, front.rooms, front.cuts, program);
}

/** The stretch of the back row that is nearest to `wanted` and takes in a door's length of `door`. */
function entranceAt(wanted: number, door: Span, row: Span, random: Random): Span {
  const width = random.between(...ENTRANCE_WIDTHS);
  const shared = Math.min(extentOf(door), width);
  const from = clamp(clamp(wanted - width / 2, door[0] + shared - width, door[1] - shared), row[0], row[1] - width);
  // What would be too narrow for any room goes to the entrance or to its other side.
  if (from - row[0] < ROOM_DOOR_WALL) return [row[0], Math.max(row[0] + width, door[0] + shared)];
  if (row[1] - from - width < ROOM_DOOR_WALL) return [Math.min(row[1] - width, door[1] - shared), row[1]];
  return [from, from + width];
}

/** Without a passage, the entrance itself stretches to the doors of the front row. */
function reachingDoors(
  [from, to]: Span,
  front: readonly FlatRoom[],
  cuts: readonly number[],
  program: FlatProgram,
): Span {
  front.forEach((_, i) => {
    if (!needsHall(front, i, program)) return;
    from = Math.min(from, cuts[i + 1] - ROOM_DOOR_WALL);
    to = Math.max(to, cuts[i] + ROOM_DOOR_WALL);
  });
  return [from, to];
}

function within(stretches: readonly Span[], [from, to]: Span): Span[] {
  return stretches.map(([low, high]): Span => [Math.max(low, from), Math.min(high, to)]).filter((part) =>
    extentOf(part) > 0
  );
}

/** The rooms of the back row on each side of the entrance, from it outward. */
function fillBackRow(program: FlatProgram, brief: BackRowBrief, random: Random): FlatRoom[][] {
  const { front, litBack, ends, lengths, depth, sideOf } = brief;
  const sides = litBack.map((lit) => [...lit]);
  const spare = (side: number): number =>
    lengths[side] -
    sumOf(sides[side], (room) => widthOf(room, depth + (room === litBack[side][0] ? PASSAGE.width : 0)));
  const rankOf = ({ role }: FlatRoom): number => OUTWARD.findIndex((roles) => roles.includes(role));
  const sideFor = ({ role }: FlatRoom): number => {
    if (role === "enSuite" || role === "walkIn") return sideOf("mainBedroom");
    const roomier = Number(spare(1) > spare(0));
    if (role === "kitchen") return spare(sideOf("living")) > SPARE.most ? sideOf("living") : roomier;
    return random.chance(CHANCE.otherSide) && spare(1 - roomier) > SPARE.most ? 1 - roomier : roomier;
  };
  const unplaced = program.rooms.filter((room) => rankOf(room) >= 0 && room.size.daylight < 1 && !front.includes(room));
  for (const room of unplaced.filter(({ worth }) => worth > 0)) {
    const side = sideFor(room);
    if (room.worth === Infinity || spare(side) - widthOf(room, depth) > SPARE.least * Math.sqrt(room.worth)) {
      sides[side].push(room);
    }
  }
  const fillers = random.shuffled(unplaced.filter(({ worth }) => worth < 0));
  return sides.map((rooms, side) => {
    const end = ends[side];
    const isBehindEnd = (room: FlatRoom): boolean => rankOf(room) > 1;
    const mayRunThrough = end && !rooms.some(isBehindEnd) && !sides[0].includes(end);
    const runsThrough = mayRunThrough && spare(side) > SPARE.most && random.chance(CHANCE.runsThrough);
    for (const room of runsThrough ? [] : fillers) {
      const fits = spare(side) > Math.max(SPARE.most, widthOf(room, depth)) && !sides[0].includes(room);
      if (fits && (!isBehindEnd(room) || side === sideOf("mainBedroom"))) rooms.push(room);
    }
    const ordered = random.shuffled(rooms).sort((a, b) => rankOf(a) - rankOf(b));
    return sides[side] = runsThrough ? [...ordered, end] : ordered;
  });
}
