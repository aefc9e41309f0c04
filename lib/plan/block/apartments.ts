import { areaOf, centroidOf, lengthOf, type Polygon } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { type Random, streamOf } from "../../model/random.ts";
import { cutBand, type Slicer } from "./bands.ts";
import { layOutDwelling } from "./dwelling.ts";
import { DOOR_WALL, type Gauge, wallsBetween } from "./gauge.ts";
import { absorb, halvesOf, type Plot, type Room, WIDE_OPENING } from "./plots.ts";
import type { DwellingProgram, FloorProgram } from "./program.ts";
import { divideIntoRooms, type Division } from "./rooms.ts";
import { cutIntoSuite } from "./suites.ts";

const LEAST_APARTMENT = 30, LARGEST_STORE = 14; // m²
const OVERSIZE = 1.15; // times the largest apartment, from which a plot is halved if it can be
const LEAST_FACADE = 5.8; // m, for a living room and a bedroom
const UNDERSIZE = 0.8, MOST_JOINED = 1.5; // times the smallest apartment, and the largest: the limits for a plot
const NARROWEST = 5, LEAST_FRONTAGE = DOOR_WALL + 0.4; // m
const VARIETY = [0.92, 1.08] as const; // times an even share of a band
const USUAL_DEPTH = 8; // m, by which an area is reckoned as a width

/** Lays out the apartments of one building. A plot gets the same rooms on every storey, and is worked out once. */
export class Dwellings {
  readonly #known = new Map<string, readonly Room[] | undefined>();

  constructor(readonly seed: string) {}

  /** The random numbers that belong to a place. */
  streamFor(cell: Polygon): Random {
    return streamOf(this.seed, "apartments", keyOf(centroidOf(cell.outer)));
  }

  /** The rooms of an apartment in a plot, if it holds one. */
  layOut(plot: Plot, program: DwellingProgram, gauge: Gauge): Room[] | undefined {
    const { cell, axes } = plot;
    const key = [[axes.u], cell.outer, gauge.frontage(cell).flat(), gauge.facades(cell).flat()]
      .map((points) => points.map(keyOf).sort()).join("|");
    if (!this.#known.has(key)) this.#known.set(key, layOutDwelling(plot, program, gauge, this.streamFor(cell)));
    const rooms = this.#known.get(key), copies = rooms?.map((room) => ({ ...room }));
    copies?.forEach((room) => room.from &&= copies[rooms!.indexOf(room.from)]);
    return copies;
  }
}

const keyOf = ([x, y]: Vec2): string => `${Math.round(x * 1e6)} ${Math.round(y * 1e6)}`;

/** Cuts bands into apartments of seeded sizes. Floor that holds none becomes common rooms. */
export function divideIntoApartments(
  bands: readonly Plot[],
  program: FloorProgram & { dwellings: DwellingProgram },
  widths: readonly [number, number],
  gauge: Gauge,
  dwellings: Dwellings,
  random: Random,
): Division {
  const sizes = program.dwellings, layOut = (plot: Plot): Room[] | undefined => dwellings.layOut(plot, sizes, gauge);
  const plots = bands.flatMap((band) => cutBand(band, gauge, slicerFor(sizes, dwellings.streamFor(band.cell))));
  const units = plots.filter(({ cell }) =>
    areaOf(cell) >= LEAST_APARTMENT && gauge.isEntered(cell) && gauge.isLit(cell)
  );
  const spare = plots.filter((plot) => !units.includes(plot));
  const small = spare.filter(({ cell }) => areaOf(cell) < LEAST_APARTMENT || !gauge.isEntered(cell));
  const left = new Set(absorb(small.map(({ cell }) => cell), units, WIDE_OPENING));
  const failed = spare.filter((plot) => left.has(plot.cell) || !small.includes(plot));

  const homes = new Map<Plot, Room[]>();
  const habitable = (cell: Polygon): boolean => gauge.isEntered(cell) && lengthOf(gauge.facades(cell)) >= LEAST_FACADE;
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
    (plot) => areaOf(plot.cell) <= MOST_JOINED * sizes.largest ? layOut(plot) : undefined,
  );

  const rooms: Room[] = [...homes.values()].flatMap((own, i) =>
    withLivingRoomCut(own, widths[1], gauge).map((room) => Object.assign(room, { dwelling: `${i + 1}` }))
  );
  const stores = unused.filter(({ cell, axes }) =>
    areaOf(cell) <= LARGEST_STORE && gauge.isEntered(cell) && gauge.suits(cell, "storage", axes)
  );
  const common = divideIntoRooms(unused.filter((plot) => !stores.includes(plot)), program, widths, gauge, random);
  return {
    rooms: [...rooms, ...stores.map((plot): Room => ({ ...plot, use: "storage" })), ...common.rooms],
    scraps: common.scraps,
  };
}

/** A living room that runs far down a wing becomes a living room, a dining room and then studies. */
function withLivingRoomCut(rooms: readonly Room[], widest: number, gauge: Gauge): Room[] {
  const added = cutIntoSuite(rooms.find(({ use }) => use === "living")!, rooms, widest, gauge);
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

/** What is no apartment alone may enlarge one of `homes`, or make one with another such plot. Returns the rest. */
function joinFailed(
  failed: readonly Plot[],
  homes: Map<Plot, Room[]>,
  layOut: (plot: Plot) => Room[] | undefined,
): Plot[] {
  const unused = new Set(failed);
  for (const plot of unused) {
    const adjoins = (other: Plot): boolean =>
      other !== plot && lengthOf(wallsBetween(plot.cell, other.cell)) >= 2 * WIDE_OPENING;
    for (const other of [...unused, ...homes.keys()].filter(adjoins)) {
      const [cell] = welded([plot.cell, other.cell]), joined = { cell, axes: other.axes }, rooms = layOut(joined);
      if (!rooms) continue;
      unused.delete(plot);
      unused.delete(other);
      homes.delete(other);
      homes.set(joined, rooms);
      break;
    }
  }
  return [...unused];
}
