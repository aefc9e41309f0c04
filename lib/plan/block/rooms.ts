import { clamp } from "../../geometry/clamp.ts";
import { areaOf, largestOf, lengthOf, type Polygon } from "../../geometry/polygon.ts";
import { welded } from "../../geometry/weld.ts";
import { cheapestFirst, sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { RoomUse } from "../../model/uses.ts";
import { boundsIn } from "./axes.ts";
import { cutBand, type Slicer } from "./bands.ts";
import { DOOR_WALL, NARROWEST_WAY, type StoreyMeasure, wallsBetween } from "./measure.ts";
import { openOfficesIn } from "./open_plan.ts";
import { halvesOf, type PlannedRoom, type Portion } from "./portions.ts";
import { type FloorProgram, openShareOf } from "./program.ts";

/** The rooms made of some portions, and the floor that none could use. */
export interface Division {
  readonly rooms: PlannedRoom[];
  readonly scraps: Polygon[];
}

const LEAST_ROOM = 9; // m²
const LARGEST_STORE = 14; // m²
const CUT_OFF = { least: 4, most: 20 } as const; // m²
const LEAST_FRONTAGE = DOOR_WALL + 0.25; // m
const USUAL_DEPTH = 6.3; // m, of a closed room
// m². Beside open offices, the larger closed rooms are for meetings and the smaller ones for storage.
const USUAL_AREA: Partial<Record<RoomUse, number>> = { storage: 12, office: 18, meeting: 36 };
const SIZE_PULL = 2.5; // The most rooms by which a use runs ahead of its share, where their size suits it.
const TOO_WIDE = 4; // m that a room would rather miss its seeded width by than pass the widest

/** Cuts bands into rooms of seeded widths, and joins some of those into the open offices that the program asks for. */
export function divideIntoRooms(
  bands: readonly Portion[],
  program: FloorProgram,
  [narrowest, widest]: readonly [number, number],
  measure: StoreyMeasure,
  random: Random,
): Division {
  const openShare = openShareOf(program);
  const slicer: Slicer = {
    viable: ({ width, area, frontage }) =>
      width >= narrowest - 1e-6 && area >= LEAST_ROOM && frontage >= LEAST_FRONTAGE,
    next: (rest) => {
      // Beside open offices, most closed rooms are for one or two people, so those of a deep band are narrow.
      const most = openShare ? clamp(widest * USUAL_DEPTH * rest.width / rest.area, narrowest, widest) : widest;
      const wanted = narrowest + (most - narrowest) * random.next() ** (openShare ? 2 : 1);
      if (rest.width <= widest && rest.width < wanted + narrowest / 2) return undefined;
      return ({ width }) => Math.abs(width - wanted) + (width > widest ? TOO_WIDE + width - widest : 0);
    },
  };
  const rows = bands.map((band) => cutBand(band, measure, slicer).flatMap((portion) => partedAtNeck(portion, measure)));
  const { offices, closed } = openOfficesIn(rows, openShare, widest, measure, random);
  const useFor = chooser(program, measure, random);
  const rooms = offices.map((portion): PlannedRoom => ({ ...portion, use: "openOffice" }));
  const scraps: Polygon[] = [];
  for (const portion of openShare ? cheapestFirst(closed, ({ cell }) => -areaOf(cell)) : closed) {
    if (!measure.isEntered(portion.cell) || !measure.suits(portion.cell, "office", portion.axes)) {
      scraps.push(portion.cell);
      continue;
    }
    const first: PlannedRoom = { ...portion, use: "office" };
    const suite = [first, ...cutIntoSuite(first, [], widest, measure)];
    for (const room of suite) room.use = useFor(room);
    rooms.push(...withStoresJoined(suite));
  }
  return { rooms, scraps };
}

/** Makes one room of a store and the store that it would open off. */
function withStoresJoined(suite: readonly PlannedRoom[]): PlannedRoom[] {
  return suite.filter((room) => {
    const { from } = room;
    if (room.use !== "storage" || from?.use !== "storage") return true;
    from.cell = largestOf(welded([from.cell, room.cell]))!;
    for (const other of suite) if (other.from === room) other.from = from;
    return false;
  });
}

/** The program for what is left inside a central core, where nobody would want a desk or a shop. */
export function coreProgramOf({ innerRooms, dwellings: _, ...program }: FloorProgram): FloorProgram {
  const rooms = { ...innerRooms, office: 0, shop: 0, storage: innerRooms.storage || 1 };
  return { ...program, rooms, innerRooms: { ...rooms, openOffice: 0 } };
}

/** Adds to the rooms of some flats the stores and the common rooms that fill the floor which holds none. */
export function withCommonRooms(
  { rooms, unused }: { readonly rooms: readonly PlannedRoom[]; readonly unused: readonly Portion[] },
  program: FloorProgram,
  widths: readonly [number, number],
  measure: StoreyMeasure,
  random: Random,
): Division {
  const stores = unused.filter(({ cell, axes }) =>
    areaOf(cell) <= LARGEST_STORE && measure.isEntered(cell) && measure.suits(cell, "storage", axes)
  );
  const rest = unused.filter((portion) => !stores.includes(portion));
  const common = divideIntoRooms(rest, program, widths, measure, random);
  return {
    rooms: [...rooms, ...stores.map((portion): PlannedRoom => ({ ...portion, use: "storage" })), ...common.rooms],
    scraps: common.scraps,
  };
}

/** A function that gives each portion in turn the use that is furthest behind its share. */
function chooser(program: FloorProgram, measure: StoreyMeasure, random: Random): (portion: Portion) => RoomUse {
  const { openOffice: _, ...closed } = program.rooms;
  const withWindow = openShareOf(program) < 1 ? closed : program.innerRooms;
  // Beside open offices, the largest room comes first, and a meeting room is owed from the start.
  const pull = openShareOf(program) ? SIZE_PULL : 0;
  const [lit, dark] = [withWindow, program.innerRooms].map((shares) => {
    const total = sumOf(Object.values(shares), (share) => share);
    return Object.entries(shares).filter(([, share]) => share > 0)
      .map(([use, share]) => ({
        use: use as RoomUse,
        share: share / total,
        owed: pull ? Number(use === "meeting") : random.next(),
      }));
  });
  return ({ cell, axes }) => {
    const mix = measure.isLit(cell) ? lit : dark;
    for (const entry of mix) entry.owed += entry.share;
    const area = areaOf(cell);
    const misfit = (use: RoomUse): number => {
      const usual = USUAL_AREA[use] ?? area;
      return Math.abs(area - usual) / Math.max(area, usual);
    };
    const chosen = cheapestFirst(mix, ({ use, owed }) => pull * misfit(use) - owed, 1e-9).find(({ use }) =>
      measure.suits(cell, use, axes)
    );
    if (chosen) chosen.owed--;
    // Where the program has no use for so small a room, it is a store.
    return chosen?.use ?? "storage";
  };
}

/**
 * A little floor behind a neck that nobody can pass, as between a stair and a corner of the outline, is a portion of its
 * own. More than that shows that the core stands in the wrong place, and is left for `hasBlockedRoom` to find.
 */
function partedAtNeck(portion: Portion, measure: StoreyMeasure): Portion[] {
  const ways = measure.isPinched(portion.cell, true) ? halvesOf(portion.cell, portion.axes, CUT_OFF.least) : [];
  const isCutOff = (cell: Polygon): boolean => areaOf(cell) <= CUT_OFF.most && !measure.frontage(cell).length;
  const parts = ways.find(([a, b]) => lengthOf(wallsBetween(a, b)) < NARROWEST_WAY && [a, b].some(isCutOff));
  return parts?.map((cell) => ({ cell, axes: portion.axes })) ?? [portion];
}

const LEAST_BACK_ROOM = 12; // m²
// Times the widest room and its square. Beyond either, the far end becomes a room of its own.
const LONGEST_ROOM = 2.4;
const LARGEST_ROOM = 2;
const MOST_IN_A_SUITE = 40;

/**
 * Cuts the far ends off a room that reaches far from its door, as down a wing too narrow for a corridor, and returns
 * them as offices that open off each other. `room` shrinks, and those of `others` that open off it follow their doors.
 */
export function cutIntoSuite(
  room: PlannedRoom,
  others: readonly PlannedRoom[],
  widest: number,
  measure: StoreyMeasure,
): PlannedRoom[] {
  const { axes } = room;
  const suite = [room];
  const opens = (a: Polygon, b: Polygon): boolean => measure.doorFits(wallsBetween(a, b));
  // The way past a flat's kitchen may be narrow already, and is then no reason to refuse a cut.
  const keepsNeck = room.use === "living" && measure.isPinched(room.cell);
  const holds = (cell: Polygon, use: RoomUse): boolean =>
    measure.suits(cell, use, axes) && (keepsNeck || !measure.isPinched(cell));
  const cutOnce = (own: PlannedRoom): boolean => {
    const { min, max } = boundsIn(axes, own.cell.outer);
    const extent = Math.max(max[0] - min[0], max[1] - min[1]);
    if (extent <= LONGEST_ROOM * widest && areaOf(own.cell) <= LARGEST_ROOM * widest * widest) return false;
    const behind = [...others, ...suite].filter(({ from }) => from === own);
    const halves = halvesOf(own.cell, axes, LEAST_BACK_ROOM).flatMap((parts) => [parts, parts.toReversed()])
      .find(([near, far]) =>
        (own.from ? opens(near, own.from.cell) : measure.isEntered(near)) && opens(near, far) &&
        behind.every(({ cell }) => opens(near, cell) || opens(far, cell)) && holds(near, own.use) &&
        holds(far, "office")
      );
    if (!halves) return false;
    const far: PlannedRoom = { cell: halves[1], axes, use: "office", from: own };
    own.cell = halves[0];
    for (const other of behind) if (!opens(own.cell, other.cell)) other.from = far;
    suite.push(far);
    return true;
  };
  for (let i = 0; i < suite.length && suite.length < MOST_IN_A_SUITE;) if (!cutOnce(suite[i])) i++;
  return suite.slice(1);
}
