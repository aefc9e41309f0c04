import { clamp } from "../../geometry/clamp.ts";
import { lengthOf, type Segment } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { extentOf, middleOf, type Span } from "../block/axes.ts";
import { DOOR_WALL } from "../block/measure.ts";
import { type FlatFloor, wallsIn } from "./floor.ts";
import type { FlatProgram, FlatRole, FlatRoom } from "./program.ts";
import { cutsFor, SHALLOWEST_ROW, SNAP, widthOf } from "./row_widths.ts";
import { BACK, FRONT, needsHall, ROOM_DOOR_WALL, roomFor, type RowIndex, type RowPlan } from "./rows.ts";

/** The depths of a plan's rows, and the front door that they suit. */
interface CrossSection {
  readonly passage: Span;
  readonly depths: readonly [back: number, front: number];
  /** The stretches of x in which each row has floor. */
  readonly stretches: readonly (readonly Span[])[];
  /** The stretch of x in which the front door can be. */
  readonly door: Span;
  readonly isDoorAtEnd: boolean;
}

// In metres between the centrelines of walls.
const PASSAGE = { width: 1.27, asEntrance: 1.7, widest: 2.2 } as const;
const BACK_ROW = { shallowest: 1.85, forKitchen: 2.02, usual: 2.8, deepest: 4.2 } as const;
const FRONT_ROW = { shallowest: 2.9, usual: 3.6, deepest: 5 } as const;
const ENTRANCE_WIDTHS = [1.75, 2.4] as const;
const ENTRANCE_FROM_LIVING = [-1.2, 3.2] as const; // From the living room's inner wall, toward the bedrooms.
const HAIR = 1e-3;
const LIT_BACK = { length: 3.1, facade: 2.6 } as const; // The stretch of the back row that a bedroom needs.
const SPARE = { least: -0.6, most: 1.6 } as const; // A row with less loses a room, and one with more gains one.
// The chances of the choices that make one draw differ from the next.
const CHANCE = {
  passageByBedrooms: [0.1, 0.4, 0.85, 0.95],
  wholeDepth: 0.25,
  bedroomAtBack: 0.4,
  deepLivingRoom: 0.3,
  kitchenOnFacade: { open: 0.15, closed: 0.4 },
  livingBetweenBedrooms: { withHall: 0.1, without: 0.6 },
  kitchenTakesPassage: 0.4,
  runsThrough: 0.65,
  leavesOut: 0.5,
  otherSide: 0.15,
} as const;
/** The order of the back row, from the entrance outward. */
const OUTWARD: readonly (readonly FlatRole[])[] = [
  ["wc", "store", "utility", "showerRoom", "bathroom"],
  ["kitchen"],
  ["enSuite", "walkIn"],
  ["study", "bedroom", "mainBedroom"],
];

/**
 * Draws a plan as an architect would begin one: the rooms that need a window go along the facade and into the lit
 * corners, the entrance goes where the corridor is, and the other rooms fill the back row on each side of it.
 */
export function drawRows(floor: FlatFloor, program: FlatProgram, random: Random): RowPlan | undefined {
  const section = drawSection(floor, program, random);
  if (!section) return undefined;
  const { passage, depths, door, isDoorAtEnd, stretches } = section;
  const day = random.pick([0, 1] as const);
  const { front, litBack } = placeLitRooms(floor, program, section, day, random);
  const living = front.findIndex(({ role }) => role === "living");
  const isLivingDeep = front.at(-day) === front[living] && !litBack[day].length && random.chance(CHANCE.deepLivingRoom);
  const takers = litBack.map((lit, side): RowIndex => {
    const hasKitchen = side === day && !isLivingDeep && !front.includes(roomFor(program, "kitchen")!);
    const isTight = depths[BACK] < BACK_ROW.forKitchen;
    return lit.length || (hasKitchen && (isTight || random.chance(CHANCE.kitchenTakesPassage))) ? BACK : FRONT;
  }) as [RowIndex, RowIndex];
  const depthIn = (row: RowIndex, side: number | undefined): number =>
    depths[row] + (side !== undefined && takers[side] === row ? extentOf(passage) : 0);
  const frontWidths = front.map((room, i) => {
    const depth = depthIn(FRONT, i === 0 ? 0 : i === front.length - 1 ? 1 : undefined);
    return widthOf(room, depth + (i === living && isLivingDeep ? depths[BACK] : 0));
  });
  const frontCuts = cutsFor(front, frontWidths, stretches[FRONT], floor);

  const livingEdge = frontCuts[living + 1 - day];
  const whole = hullOf(stretches[BACK]);
  const backSpan: Span = !isLivingDeep ? whole : day ? [whole[0], livingEdge] : [livingEdge, whole[1]];
  const kitchen = roomFor(program, "kitchen")!;
  const between = isLivingDeep && !front.includes(kitchen) ? widthOf(kitchen, depths[BACK]) + ENTRANCE_WIDTHS[0] : 0;
  const wanted = livingEdge + (day ? -1 : 1) * (between + random.between(...ENTRANCE_FROM_LIVING));
  let entrance = isDoorAtEnd ? door : entranceAt(wanted, door, backSpan, random);
  if (!extentOf(passage)) entrance = reachingDoors(entrance, front, frontCuts, program);
  const wings = [
    within(stretches[BACK], [backSpan[0], entrance[0]]),
    within(stretches[BACK], [entrance[1], backSpan[1]]),
  ];
  const sideOf = (role: FlatRole): number => {
    const i = front.findIndex((room) => room.role === role);
    return i < 0
      ? Number(litBack[1].some((room) => room.role === role))
      : Number(frontCuts[i] + frontCuts[i + 1] > 2 * middleOf(entrance));
  };
  const ends = takers.map((taker, side) =>
    taker === FRONT && !(isLivingDeep && side === day) ? front.at(-side) : undefined
  );
  const lengths = wings.map((wing) => sumOf(wing, extentOf));
  const sides = fillBackRow(program, { front, litBack, ends, lengths, depth: depths[BACK], sideOf }, random);
  const rooms: FlatRoom[] = [];
  const cuts = [floor.bounds.min[0]];
  const add = (room: FlatRoom, from: number): void => {
    if (rooms.push(room) > 1) cuts.push(from);
  };
  if (isLivingDeep && !day) add(front[living], whole[0]);
  sides.forEach((outward, side) => {
    // A room that runs through from the front takes what the others leave.
    const widths = outward.map((room, i) =>
      room === ends[side] ? 0 : widthOf(room, depthIn(BACK, i === outward.length - 1 ? side : undefined))
    );
    const ordered = side ? outward : outward.toReversed();
    const own = cutsFor(ordered, side ? widths : widths.reverse(), wings[side], floor);
    ordered.forEach((room, i) => add(room, !i ? side ? entrance[1] : backSpan[0] : own[i]));
    if (!side && !isDoorAtEnd) add(roomFor(program, "entrance")!, outward.length ? entrance[0] : backSpan[0]);
  });
  if (isLivingDeep && day) add(front[living], livingEdge);

  const [left, right] = [floor.bounds.min[0], floor.bounds.max[0]];
  return {
    floor,
    rows: [{ rooms, cuts: [...cuts, right] }, { rooms: front, cuts: [left, ...frontCuts.slice(1, -1), right] }],
    passage,
    takers,
    ...isDoorAtEnd && { endDoor: door[0] > middleOf(whole) ? right : left },
  };
}

function drawSection(floor: FlatFloor, { bedrooms }: FlatProgram, random: Random): CrossSection | undefined {
  const doors = floor.frontage.filter((wall) => distance2(...wall) >= DOOR_WALL);
  if (!doors.length) return undefined;
  const wall = random.pick(doors);
  const [xs, ys] = [0, 1].map((axis) => spanOf(wall, axis));
  const { min, max } = random.chance(CHANCE.wholeDepth) ? floor.bounds : floor.body;
  const depth = max[1] - min[1];
  const chances = CHANCE.passageByBedrooms;
  const hasPassage = depth >= BACK_ROW.shallowest + PASSAGE.width + FRONT_ROW.shallowest &&
    (depth > BACK_ROW.deepest + FRONT_ROW.deepest || random.chance(chances[Math.min(bedrooms, chances.length - 1)]));
  const excess = depth - BACK_ROW.usual - FRONT_ROW.deepest;
  let width = hasPassage ? random.between(PASSAGE.width, clamp(excess, PASSAGE.width, PASSAGE.widest)) : 0;
  const most = clamp(depth - width - FRONT_ROW.usual, BACK_ROW.forKitchen, BACK_ROW.deepest);
  const least = clamp(depth - width - FRONT_ROW.deepest, BACK_ROW.shallowest, most);
  let low = random.pick([
    ...[least, Math.max(least, BACK_ROW.forKitchen), random.between(least, most)].map((deep) => min[1] + deep),
    ...floor.notches.flatMap(([, y]) => [y, y + SHALLOWEST_ROW])
      .filter((y) => y >= min[1] + BACK_ROW.shallowest && y <= min[1] + most + SNAP),
  ]);

  // A door in a side wall that misses the back row opens into the end of the passage.
  const isDoorAtEnd = extentOf(ys) > extentOf(xs) && ys[0] + DOOR_WALL > low + width - SNAP;
  if (isDoorAtEnd) {
    width = Math.max(width, PASSAGE.asEntrance);
    low = Math.max(low, ys[0] + DOOR_WALL + HAIR - width + random.pick([0, width - DOOR_WALL]));
  }
  const depths = [low - min[1], max[1] - low - width] as const;
  const stretches = [
    floor.stretchesOf([-Infinity, low], SHALLOWEST_ROW - HAIR),
    floor.stretchesOf([low + width, Infinity], FRONT_ROW.shallowest / 2),
  ];
  if (stretches.some((own) => !own.length)) return undefined;
  return { passage: [low, low + width], depths, stretches, door: isDoorAtEnd ? [xs[0], xs[0]] : xs, isDoorAtEnd };
}

function hullOf(stretches: readonly Span[]): Span {
  return [stretches[0][0], stretches.at(-1)![1]];
}

function within(stretches: readonly Span[], [from, to]: Span): Span[] {
  return stretches.map(([low, high]): Span => [Math.max(low, from), Math.min(high, to)]).filter((part) =>
    extentOf(part) > 0
  );
}

function spanOf([from, to]: Segment, axis: number): Span {
  return [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])];
}

/**
 * The front row from low x to high, and the bedrooms at each end of the back row where that has a facade. `day` is the
 * end at which the living room lies.
 */
function placeLitRooms(
  floor: FlatFloor,
  program: FlatProgram,
  { passage, depths, stretches, door }: CrossSection,
  day: 0 | 1,
  random: Random,
): { front: FlatRoom[]; litBack: FlatRoom[][] } {
  const { has } = program;
  const drawn = program.rooms.filter(({ worth }) => worth > 0);
  const quiet = drawn.filter(({ use }) => use === "bedroom" || use === "office").reverse();
  const living = drawn.filter(({ role }) => role === "living" || role === "dining");
  const spare = (): number =>
    sumOf(stretches[FRONT], extentOf) - sumOf([...living, ...quiet], (room) => widthOf(room, depths[FRONT]));
  const litBack: FlatRoom[][] = [[], []];
  for (const side of [1 - day, day]) {
    const end = hullOf(stretches[BACK])[side];
    const toDoor = Math.abs(end - door[1 - side]) - (extentOf(door) > DOOR_WALL ? DOOR_WALL : 0);
    for (let reach = LIT_BACK.length; quiet.length && reach <= toDoor; reach += LIT_BACK.length) {
      const from = side ? end - reach : end + reach - LIT_BACK.length;
      const facades = wallsIn(floor.facades, { min: [from, -Infinity], max: [from + LIT_BACK.length, passage[1]] });
      if (lengthOf(facades) < LIT_BACK.facade || (spare() > SPARE.least && !random.chance(CHANCE.bedroomAtBack))) break;
      litBack[side].push(...quiet.splice(random.integer(0, Math.max(0, quiet.length - 2)), 1));
    }
  }
  for (const rooms of [living, quiet]) {
    const optional = rooms.findIndex(({ worth }) => worth < Infinity);
    if (optional >= 0 && spare() < SPARE.least && random.chance(CHANCE.leavesOut)) rooms.splice(optional, 1);
  }
  const kitchenChance = CHANCE.kitchenOnFacade[has.openKitchen ? "open" : "closed"];
  if (spare() > SPARE.most || (spare() > SPARE.least && random.chance(kitchenChance))) {
    living.push(roomFor(program, "kitchen")!);
  }
  if (spare() > 2 * SPARE.most) living.splice(1, 0, ...fillersOf(program, ["dining"]));
  if (spare() > 2 * SPARE.most) quiet.unshift(...fillersOf(program, ["study"]));
  if (random.chance(0.5)) living.reverse();
  const isBetween = quiet.length > 1 &&
    random.chance(CHANCE.livingBetweenBedrooms[has.bedroomHall ? "withHall" : "without"]);
  const front = [...quiet.splice(0, Number(isBetween)), ...living, ...quiet];
  return { front: day ? front.reverse() : front, litBack };
}

function fillersOf({ rooms }: FlatProgram, roles: readonly FlatRole[]): FlatRoom[] {
  return rooms.filter(({ role, worth }) => worth < 0 && roles.includes(role));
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
