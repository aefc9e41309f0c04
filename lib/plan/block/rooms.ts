import { areaOf, lengthOf, type Polygon } from "../../geometry/polygon.ts";
import { sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { RoomUse } from "../../model/uses.ts";
import { cutBand, type Slicer } from "./bands.ts";
import { DOOR_WALL, type Gauge, NARROWEST_WAY, wallsBetween } from "./gauge.ts";
import { halvesOf, type Plot, type Room } from "./plots.ts";
import type { FloorProgram } from "./program.ts";
import { cutIntoSuite } from "./suites.ts";

/** The rooms made of some plots, and the floor that none could use. */
export interface Division {
  readonly rooms: Room[];
  readonly scraps: Polygon[];
}

const LEAST_ROOM = 9, CUT_OFF = { least: 4, most: 20 } as const; // m²
const LEAST_FRONTAGE = DOOR_WALL + 0.25; // m
const TOO_WIDE = 4; // m that a room would rather miss its seeded width by than pass the widest

/** Cuts bands into rooms of seeded widths. */
export function divideIntoRooms(
  bands: readonly Plot[],
  program: FloorProgram,
  [narrowest, widest]: readonly [number, number],
  gauge: Gauge,
  random: Random,
): Division {
  const slicer: Slicer = {
    viable: ({ width, area, frontage }) =>
      width >= narrowest - 1e-6 && area >= LEAST_ROOM && frontage >= LEAST_FRONTAGE,
    next: (rest) => {
      const wanted = random.between(narrowest, widest);
      if (rest.width <= widest && rest.width < wanted + narrowest / 2) return undefined;
      return ({ width }) => Math.abs(width - wanted) + (width > widest ? TOO_WIDE + width - widest : 0);
    },
  };
  const useFor = chooser(program, gauge, random), rooms: Room[] = [], scraps: Polygon[] = [];
  for (
    const plot of bands.flatMap((band) => cutBand(band, gauge, slicer)).flatMap((plot) => partedAtNeck(plot, gauge))
  ) {
    if (!gauge.isEntered(plot.cell) || !gauge.suits(plot.cell, "office", plot.axes)) {
      scraps.push(plot.cell);
      continue;
    }
    const first: Room = { ...plot, use: "office" };
    for (const room of [first, ...cutIntoSuite(first, [], widest, gauge)]) {
      room.use = useFor(room);
      rooms.push(room);
    }
  }
  return { rooms, scraps };
}

/** A function that gives each plot in turn the use that is furthest behind its share. */
function chooser(program: FloorProgram, gauge: Gauge, random: Random): (plot: Plot) => RoomUse {
  const [lit, dark] = [program.rooms, program.innerRooms].map((shares) => {
    const total = sumOf(Object.values(shares), (share) => share);
    return Object.entries(shares).filter(([, share]) => share > 0)
      .map(([use, share]) => ({ use: use as RoomUse, share: share / total, owed: random.next() }));
  });
  return ({ cell, axes }) => {
    const mix = gauge.isLit(cell) ? lit : dark;
    for (const entry of mix) entry.owed += entry.share;
    const chosen = mix.toSorted((a, b) => b.owed - a.owed).find(({ use }) => gauge.suits(cell, use, axes));
    if (chosen) chosen.owed--;
    return chosen?.use ?? "storage";
  };
}

/**
 * A little floor behind a neck that nobody can pass, as between a stair and a corner of the outline, is a plot of its
 * own. More than that shows that the core stands in the wrong place, and is left for `hasBlockedRoom` to find.
 */
function partedAtNeck(plot: Plot, gauge: Gauge): Plot[] {
  const ways = gauge.isPinched(plot.cell, true) ? halvesOf(plot.cell, plot.axes, CUT_OFF.least) : [];
  const isCutOff = (cell: Polygon): boolean => areaOf(cell) <= CUT_OFF.most && !gauge.frontage(cell).length;
  const parts = ways.find(([a, b]) => lengthOf(wallsBetween(a, b)) < NARROWEST_WAY && [a, b].some(isCutOff));
  return parts?.map((cell) => ({ cell, axes: plot.axes })) ?? [plot];
}
