import { lengthOf } from "../../geometry/polygon.ts";
import { sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { extentOf, type Span } from "../block/axes.ts";
import { DOOR_WALL } from "../block/measure.ts";
import { type FlatFloor, wallsIn } from "./floor.ts";
import type { FlatProgram, FlatRole, FlatRoom } from "./program.ts";
import { BACK_ROW, cutsFor, hullOf, SPARE, widthOf } from "./row_widths.ts";
import { BACK, type FlatRow, FRONT, roomFor, type RowIndex, type RowPlan } from "./rows.ts";

/** The depths of a plan's rows, and the front door that they suit. */
export interface CrossSection {
  readonly passage: Span;
  readonly depths: readonly [back: number, front: number];
  /** The stretches of x in which each row has floor. */
  readonly stretches: readonly (readonly Span[])[];
  /** The stretch of x in which the front door can be. */
  readonly door: Span;
  readonly isDoorAtEnd: boolean;
}

/** The front row, and what it settles for the back row. */
export interface FrontRow extends FlatRow, Pick<RowPlan, "takers"> {
  /** The end at which the living room lies: 0 at low x, and 1 at high. */
  readonly day: 0 | 1;
  /** Whether the living room takes the whole depth of the flat. */
  readonly isLivingDeep: boolean;
  /** The bedrooms at each end of the back row, where that has a facade. */
  readonly litBack: readonly (readonly FlatRoom[])[];
}

const LIT_BACK = { length: 3.1, facade: 2.6 } as const; // m, the stretch of the back row that a bedroom needs
// The chances of the choices that make one draw differ from the next.
const CHANCE = {
  bedroomAtBack: 0.4,
  deepLivingRoom: 0.3,
  kitchenOnFacade: { open: 0.15, closed: 0.4 },
  livingBetweenBedrooms: { withHall: 0.1, without: 0.6 },
  kitchenTakesPassage: 0.4,
  leavesOut: 0.5,
} as const;

/** Puts the rooms that need a window along the facade, and into the lit corners of the back row. */
export function drawFrontRow(floor: FlatFloor, program: FlatProgram, section: CrossSection, random: Random): FrontRow {
  const { passage, depths, stretches } = section;
  const day = random.pick([0, 1] as const);
  const { front: rooms, litBack } = placeLitRooms(floor, program, section, day, random);
  const isLivingDeep = rooms.at(-day)!.role === "living" && !litBack[day].length &&
    random.chance(CHANCE.deepLivingRoom);
  const takers = litBack.map((lit, side): RowIndex => {
    const hasKitchen = side === day && !isLivingDeep && !rooms.includes(roomFor(program, "kitchen")!);
    const isTight = depths[BACK] < BACK_ROW.forKitchen;
    return lit.length || (hasKitchen && (isTight || random.chance(CHANCE.kitchenTakesPassage))) ? BACK : FRONT;
  }) as [RowIndex, RowIndex];
  const widths = rooms.map((room, i) => {
    const takesPassage = (i === 0 || i === rooms.length - 1) && takers[Math.sign(i)] === FRONT;
    const behind = isLivingDeep && room.role === "living" ? depths[BACK] : 0;
    return widthOf(room, depths[FRONT] + (takesPassage ? extentOf(passage) : 0) + behind);
  });
  return { rooms, cuts: cutsFor(rooms, widths, stretches[FRONT], floor), takers, day, isLivingDeep, litBack };
}

/** The order of the front row from low x to high, and the bedrooms that go to the back row instead. */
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
