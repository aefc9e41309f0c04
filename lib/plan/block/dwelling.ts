import { piecesWithin } from "../../geometry/cut.ts";
import { areaOf, type Polygon } from "../../geometry/polygon.ts";
import { scale2 } from "../../geometry/vec2.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { RoomUse } from "../../model/uses.ts";
import { type Axes, beyond, boundsIn, uOf, upTo, vOf } from "./axes.ts";
import { areasBefore } from "./bands.ts";
import { type StoreyMeasure, wallsBetween } from "./measure.ts";
import { peelDwelling } from "./peel.ts";
import { absorb, largestFirst, type PlannedRoom, type Portion } from "./portions.ts";
import type { DwellingProgram } from "./program.ts";

/** A room of a row, and its share of the row's area. */
type Wanted = readonly [use: RoomUse, share: number];

/** Rooms side by side, and the pieces that the cuts between them left over. */
interface Row {
  readonly rooms: readonly PlannedRoom[];
  readonly scraps: readonly Polygon[];
}

// The rooms from which each may be entered, the best first.
const ENTERED_FROM: Partial<Record<RoomUse, readonly RoomUse[]>> = {
  living: ["hall"],
  kitchen: ["living", "hall"],
  bathroom: ["hall"],
  bedroom: ["hall", "living"],
};

const SERVICE_DEPTHS = [2.3, 3.1]; // m
const SHALLOWEST_DAY_ROW = 3, DEEPEST_DAY_ROW = 7.5, SNAP = 0.5; // m
const LARGEST_SCRAP = 4; // m²
const BESIDE_BEDROOMS = 24, WITH_EACH_BEDROOM = 8; // m² of an apartment: the living room and hall, and their growth
const HALL = { area: 3, perBedroom: 2 } as const; // m²
const LIVING = { share: 1.3, perBedroom: 0.05 } as const; // times a bedroom
const LONG_HALL = { kitchen: 0.8, hall: 1.4 } as const; // times their usual areas, so that the hall reaches more doors

/**
 * Divides a portion into one apartment, if it holds one. The usual plan has a row of kitchen, hall and bathroom behind a
 * row of rooms with windows. Other shapes get their rooms cut from the corners of the living room.
 */
export function layOutDwelling(
  portion: Portion,
  program: DwellingProgram,
  measure: StoreyMeasure,
  random: Random,
): PlannedRoom[] | undefined {
  const { bedroomArea, kitchenArea, bathroomArea, mostBedrooms } = program;
  const spare = areaOf(portion.cell) - BESIDE_BEDROOMS - kitchenArea - bathroomArea;
  const most = Math.min(mostBedrooms, Math.max(1, Math.round(spare / (bedroomArea + WITH_EACH_BEDROOM))));
  const { origin, u, v } = portion.axes, flip = random.chance(0.5) ? 1 : -1;
  const turns = [[u, v], [v, u], [v, scale2(u, -1)]].flatMap(([along, away]) =>
    [flip, -flip].map((sign): Axes => ({ origin, u: scale2(along, sign), v: away }))
  );
  for (let bedrooms = most; bedrooms >= Math.max(Math.min(1, most), most - 1); bedrooms--) {
    const services = serviceRows(program, bedrooms), days = dayRows(program, bedrooms);
    for (const axes of turns) {
      for (const depth of SERVICE_DEPTHS) {
        const rooms = inTwoRows(portion, axes, depth, services, days, measure);
        if (rooms) return rooms;
      }
    }
  }
  return peelDwelling(portion, program, most, measure);
}

/** The orders of the rooms without windows, the best first. The hall grows with the bedrooms that open off it. */
function serviceRows({ kitchenArea, bathroomArea }: DwellingProgram, bedrooms: number): Wanted[][] {
  const kitchen: Wanted = ["kitchen", kitchenArea], bathroom: Wanted = ["bathroom", bathroomArea];
  const hall: Wanted = ["hall", HALL.area + HALL.perBedroom * bedrooms];
  return [
    [kitchen, hall, bathroom],
    [["kitchen", LONG_HALL.kitchen * kitchenArea], ["hall", LONG_HALL.hall * hall[1]], bathroom],
    [bathroom, hall, kitchen],
    [kitchen, bathroom, hall],
    [hall, bathroom, kitchen],
  ];
}

/** The orders of the rooms with windows: the living room at one end, or between bedrooms. */
function dayRows({ bedroomArea }: DwellingProgram, bedrooms: number): Wanted[][] {
  const beds = Array.from({ length: bedrooms }, (): Wanted => ["bedroom", bedroomArea]);
  const living: Wanted = ["living", bedroomArea * (LIVING.share + LIVING.perBedroom * bedrooms)];
  return [[living, ...beds], ...bedrooms > 1 ? [[beds[0], living, ...beds.slice(1)]] : []];
}

function inTwoRows(
  portion: Portion,
  axes: Axes,
  depth: number,
  services: readonly (readonly Wanted[])[],
  days: readonly (readonly Wanted[])[],
  measure: StoreyMeasure,
): PlannedRoom[] | undefined {
  const { min, max } = boundsIn(axes, portion.cell.outer), rest = max[1] - min[1] - depth;
  if (rest < SHALLOWEST_DAY_ROW || rest > DEEPEST_DAY_ROW) return undefined;
  const at = snapped(min[1] + depth, portion.cell.outer.map((point) => vOf(axes, point)));
  const [[back, ...backScraps], [front, ...frontScraps]] = [upTo, beyond]
    .map((side) => largestFirst(piecesWithin([portion.cell], [side(axes, "v", at)])));
  const sound = ({ cell, use }: PlannedRoom): boolean => measure.suits(cell, use, axes) && !measure.isPinched(cell);
  if (backScraps.some(isTooLarge) || frontScraps.some(isTooLarge)) return undefined;
  // Each order of the back row is cut once, whichever front row it is tried with.
  const backRows = new Map<readonly Wanted[], Row | undefined>();
  for (const day of days) {
    const lit = rowOf(front, axes, day, (room) => measure.isLit(room.cell) && sound(room));
    if (!lit) continue;
    for (const order of services) {
      if (!backRows.has(order)) backRows.set(order, rowOf(back, axes, order, () => true));
      const inner = backRows.get(order);
      if (!inner) continue;
      const scraps = [...backScraps, ...frontScraps, ...lit.scraps, ...inner.scraps];
      const rooms = [...inner.rooms, ...lit.rooms].map(({ cell, use }): PlannedRoom => ({
        cell,
        axes: portion.axes,
        use,
      }));
      if (absorb(scraps, rooms).length || !linked(rooms, measure)) continue;
      if (rooms.every((room) => lit.rooms.some(({ cell }) => cell === room.cell) || sound(room))) return rooms;
    }
  }
}

/** Cuts a cell into a row of rooms, unless one will not do or a large scrap is left. */
function rowOf(
  cell: Polygon,
  axes: Axes,
  wanted: readonly Wanted[],
  willDo: (room: PlannedRoom) => boolean,
): Row | undefined {
  const areaBefore = areasBefore(cell, axes), corners = cell.outer.map((point) => uOf(axes, point));
  const scale = areaOf(cell) / sumOf(wanted, ([, share]) => share), end = Math.max(...corners);
  const rooms: PlannedRoom[] = [], scraps: Polygon[] = [];
  let from = Math.min(...corners), area = 0;
  for (let i = 0; i < wanted.length; i++) {
    let low = from, high = end;
    area += wanted[i][1] * scale;
    while (i < wanted.length - 1 && high - low > 0.01) {
      if (areaBefore((low + high) / 2) < area) low = (low + high) / 2;
      else high = (low + high) / 2;
    }
    const to = snapped(high, corners);
    const pieces = largestFirst(piecesWithin([cell], [beyond(axes, "u", from), upTo(axes, "u", to)]));
    const room = { cell: pieces.shift()!, axes, use: wanted[i][0] };
    if (!room.cell || pieces.some(isTooLarge) || !willDo(room)) return undefined;
    rooms.push(room);
    scraps.push(...pieces);
    from = to;
  }
  return { rooms, scraps };
}

function isTooLarge(scrap: Polygon): boolean {
  return areaOf(scrap) > LARGEST_SCRAP;
}

function snapped(at: number, corners: readonly number[]): number {
  return cheapest(corners, (corner) => Math.abs(corner - at) < SNAP ? Math.abs(corner - at) : Infinity) ?? at;
}

/** Gives each room its way in. False if one has none. */
function linked(rooms: readonly PlannedRoom[], measure: StoreyMeasure): boolean {
  return rooms.every((room) => {
    if (room.use === "hall") return measure.isEntered(room.cell);
    room.from = ENTERED_FROM[room.use]!.map((use) => rooms.find((other) => other.use === use)!)
      .find((other) => measure.doorFits(wallsBetween(room.cell, other.cell)));
    return room.from !== undefined;
  });
}
