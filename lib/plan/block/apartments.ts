import { areaOf, centroidOf, lengthOf, type Polygon } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { type Random, streamOf } from "../../model/random.ts";
import { cutBand, type Slicer } from "./bands.ts";
import { layOutDwelling } from "./dwelling.ts";
import { DOOR_WALL, type StoreyMeasure, wallsBetween } from "./measure.ts";
import { absorb, halvesOf, type PlannedRoom, type Portion, WIDE_OPENING } from "./portions.ts";
import type { DwellingProgram, FloorProgram } from "./program.ts";
import { cutIntoSuite, divideIntoRooms, type Division } from "./rooms.ts";

const LEAST_APARTMENT = 30, LARGEST_STORE = 14; // m²
const OVERSIZE = 1.15; // times the largest apartment, from which a portion is halved if it can be
const LEAST_FACADE = 5.8; // m, for a living room and a bedroom
const UNDERSIZE = 0.8, MOST_JOINED = 1.5; // times the smallest apartment, and the largest: the limits for a portion
const NARROWEST = 5, LEAST_FRONTAGE = DOOR_WALL + 0.4; // m
const VARIETY = [0.92, 1.08] as const; // times an even share of a band
const USUAL_DEPTH = 8; // m, by which an area is reckoned as a width

/** Lays out the apartments of one building. A portion gets the same rooms on every storey, and is worked out once. */
export class Dwellings {
  readonly #known = new Map<string, readonly PlannedRoom[] | undefined>();

  constructor(readonly seed: string) {}

  /** The random numbers that belong to a place. */
  streamFor(cell: Polygon): Random {
    return streamOf(this.seed, "apartments", keyOf(centroidOf(cell.outer)));
  }

  /** The rooms of an apartment in a portion, if it holds one. */
  layOut(portion: Portion, program: DwellingProgram, measure: StoreyMeasure): PlannedRoom[] | undefined {
    const { cell, axes } = portion;
    const key = [[axes.u], cell.outer, measure.frontage(cell).flat(), measure.facades(cell).flat()]
      .map((points) => points.map(keyOf).sort()).join("|");
    if (!this.#known.has(key)) this.#known.set(key, layOutDwelling(portion, program, measure, this.streamFor(cell)));
    const rooms = this.#known.get(key), copies = rooms?.map((room) => ({ ...room }));
    copies?.forEach((room) => room.from &&= copies[rooms!.indexOf(room.from)]);
    return copies;
  }
}

const keyOf = ([x, y]: Vec2): string => `${Math.round(x * 1e6)} ${Math.round(y * 1e6)}`;

/** Cuts bands into apartments of seeded sizes. Floor that holds none becomes common rooms. */
export function divideIntoApartments(
  bands: readonly Portion[],
  program: FloorProgram & { dwellings: DwellingProgram },
  widths: readonly [number, number],
  measure: StoreyMeasure,
  dwellings: Dwellings,
  random: Random,
): Division {
  const sizes = program.dwellings,
    layOut = (portion: Portion): PlannedRoom[] | undefined => dwellings.layOut(portion, sizes, measure);
  const portions = bands.flatMap((band) => cutBand(band, measure, slicerFor(sizes, dwellings.streamFor(band.cell))));
  const units = portions.filter(({ cell }) =>
    areaOf(cell) >= LEAST_APARTMENT && measure.isEntered(cell) && measure.isLit(cell)
  );
  const spare = portions.filter((portion) => !units.includes(portion));
  const small = spare.filter(({ cell }) => areaOf(cell) < LEAST_APARTMENT || !measure.isEntered(cell));
  const left = new Set(absorb(small.map(({ cell }) => cell), units, WIDE_OPENING));
  const failed = spare.filter((portion) => left.has(portion.cell) || !small.includes(portion));

  const homes = new Map<Portion, PlannedRoom[]>();
  const habitable = (cell: Polygon): boolean =>
    measure.isEntered(cell) && lengthOf(measure.facades(cell)) >= LEAST_FACADE;
  for (const unit of units) {
    const halves = areaOf(unit.cell) > OVERSIZE * sizes.largest
      ? halvesOf(unit.cell, unit.axes, UNDERSIZE * sizes.smallest).find((parts) => parts.every(habitable))
      : undefined;
    if (halves) {
      units.push(...halves.map((cell) => ({ cell, axes: unit.axes })));
      continue;
    }
    const rooms = layOut(unit);
    if (rooms) homes.set(unit, rooms);
    else failed.push(unit);
  }
  const unused = joinFailed(
    failed,
    homes,
    (portion) => areaOf(portion.cell) <= MOST_JOINED * sizes.largest ? layOut(portion) : undefined,
  );

  const rooms: PlannedRoom[] = [...homes.values()].flatMap((own, i) =>
    withLivingRoomCut(own, widths[1], measure).map((room) => Object.assign(room, { dwelling: `${i + 1}` }))
  );
  const stores = unused.filter(({ cell, axes }) =>
    areaOf(cell) <= LARGEST_STORE && measure.isEntered(cell) && measure.suits(cell, "storage", axes)
  );
  const common = divideIntoRooms(
    unused.filter((portion) => !stores.includes(portion)),
    program,
    widths,
    measure,
    random,
  );
  return {
    rooms: [...rooms, ...stores.map((portion): PlannedRoom => ({ ...portion, use: "storage" })), ...common.rooms],
    scraps: common.scraps,
  };
}

/** A living room that runs far down a wing becomes a living room, a dining room and then studies. */
function withLivingRoomCut(rooms: readonly PlannedRoom[], widest: number, measure: StoreyMeasure): PlannedRoom[] {
  const added = cutIntoSuite(rooms.find(({ use }) => use === "living")!, rooms, widest, measure);
  if (added.length) added[0].use = "dining";
  return [...rooms, ...added];
}

function slicerFor({ smallest, largest }: DwellingProgram, random: Random): Slicer {
  return {
    viable: ({ area, width, frontage, facade }) =>
      area >= UNDERSIZE * smallest && width >= NARROWEST && frontage >= LEAST_FRONTAGE && facade >= LEAST_FACADE,
    next: (rest) => {
      const count = Math.round(rest.area / random.between(smallest, largest));
      if (count < 2) return undefined;
      const wanted = rest.area / count * random.between(...VARIETY);
      return ({ area }) => Math.abs(area - wanted) / USUAL_DEPTH;
    },
  };
}

/** What is no apartment alone may enlarge one of `homes`, or make one with another such portion. Returns the rest. */
function joinFailed(
  failed: readonly Portion[],
  homes: Map<Portion, PlannedRoom[]>,
  layOut: (portion: Portion) => PlannedRoom[] | undefined,
): Portion[] {
  const unused = new Set(failed);
  for (const portion of unused) {
    const adjoins = (other: Portion): boolean =>
      other !== portion && lengthOf(wallsBetween(portion.cell, other.cell)) >= 2 * WIDE_OPENING;
    for (const other of [...unused, ...homes.keys()].filter(adjoins)) {
      const [cell] = welded([portion.cell, other.cell]), joined = { cell, axes: other.axes }, rooms = layOut(joined);
      if (!rooms) continue;
      unused.delete(portion);
      unused.delete(other);
      homes.delete(other);
      homes.set(joined, rooms);
      break;
    }
  }
  return [...unused];
}
