import { piecesWithin } from "../../geometry/cut.ts";
import { areaOf, type Polygon } from "../../geometry/polygon.ts";
import type { Random } from "../../model/random.ts";
import type { RoomUse } from "../../model/uses.ts";
import { beyond, boundsIn, cheapest, uOf, upTo, vOf } from "./axes.ts";
import { cutBand, type Slicer } from "./bands.ts";
import { DOOR_WALL, type Gauge, wallsBetween } from "./gauge.ts";
import type { Plot, Room } from "./plots.ts";
import type { FloorProgram } from "./program.ts";

/** The rooms made of some plots, and the floor that none could use. */
export interface Division {
  readonly rooms: Room[];
  readonly scraps: Polygon[];
}

const LEAST_ROOM = 9, LEAST_BACK_ROOM = 12; // m²
const LONGEST_ROOM = 2.1; // times the widest, before its far end becomes a room of its own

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
      width >= narrowest - 1e-6 && area >= LEAST_ROOM && frontage >= DOOR_WALL + 0.25,
    next: (rest) => {
      const wanted = random.between(narrowest, widest);
      if (rest.width <= widest && rest.width < wanted + narrowest / 2) return undefined;
      return ({ width }) => Math.abs(width - wanted) + (width > widest ? 4 + width - widest : 0);
    },
  };
  const useFor = chooser(program, gauge, random), rooms: Room[] = [], scraps: Polygon[] = [];
  for (const plot of bands.flatMap((band) => cutBand(band, gauge, slicer))) {
    if (!gauge.isEntered(plot.cell) || !gauge.suits(plot.cell, "office", plot.axes)) {
      scraps.push(plot.cell);
      continue;
    }
    let from: Room | undefined;
    for (const part of suiteOf(plot, LONGEST_ROOM * widest, gauge)) {
      rooms.push(from = { ...part, use: useFor(part), from });
    }
  }
  return { rooms, scraps };
}

/** A function that gives each plot in turn the use that is furthest behind its share. */
export function chooser(program: FloorProgram, gauge: Gauge, random: Random): (plot: Plot) => RoomUse {
  const [lit, dark] = [program.rooms, program.innerRooms].map((shares) => {
    const total = Object.values(shares).reduce((sum, share) => sum + share, 0);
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

/** A plot that reaches far from the corridor, as rooms that each open off the one before. */
function suiteOf(plot: Plot, longest: number, gauge: Gauge, before?: Polygon): Plot[] {
  const { cell, axes } = plot, { min, max } = boundsIn(axes, cell.outer);
  const entered = (part: Polygon): boolean =>
    before ? gauge.doorFits(wallsBetween(part, before)) : gauge.isEntered(part);
  const splits = (["u", "v"] as const).flatMap((axis, i) => {
    if (max[i] - min[i] <= longest) return [];
    const steps = [longest / 2, max[i] - min[i] - longest / 2, (max[i] - min[i]) / 2].map((at) => min[i] + at);
    const corners = cell.outer.map((point) => (i ? vOf : uOf)(axes, point));
    return [...corners, ...steps].flatMap((at) => {
      const parts = [upTo, beyond].flatMap((side) => piecesWithin([cell], [side(axes, axis, at)]));
      const [near, far] = entered(parts[0]) ? parts : parts.toReversed();
      const sound = parts.length === 2 && entered(near) && gauge.doorFits(wallsBetween(near, far)) &&
        parts.every((part) => areaOf(part) >= LEAST_BACK_ROOM && gauge.suits(part, "office", axes));
      return sound ? [{ near, far, cost: Math.abs(areaOf(near) - 3 * longest) + (corners.includes(at) ? 0 : 15) }] : [];
    });
  });
  const best = cheapest(splits, ({ cost }) => cost);
  return best ? [{ cell: best.near, axes }, ...suiteOf({ cell: best.far, axes }, longest, gauge, best.near)] : [plot];
}
