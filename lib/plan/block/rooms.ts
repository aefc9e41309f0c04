import { areaOf, type Polygon } from "../../geometry/polygon.ts";
import { sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { RoomUse } from "../../model/uses.ts";
import { boundsIn } from "./axes.ts";
import { cutBand, type Slicer } from "./bands.ts";
import { DOOR_WALL, type Gauge, wallsBetween } from "./gauge.ts";
import { halvesOf, type Plot, type Room } from "./plots.ts";
import type { FloorProgram } from "./program.ts";

/** The rooms made of some plots, and the floor that none could use. */
export interface Division {
  readonly rooms: Room[];
  readonly scraps: Polygon[];
}

const LEAST_ROOM = 9, LEAST_BACK_ROOM = 12; // m²
// Times the widest room and its square. Beyond either, the far end becomes a room of its own.
const LONGEST_ROOM = 2.4, LARGEST_ROOM = 2;
const LEAST_FRONTAGE = DOOR_WALL + 0.25; // m
const TOO_WIDE = 4; // m that a room would rather miss its seeded width by than pass the widest
const MOST_IN_A_SUITE = 40;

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
  for (const plot of bands.flatMap((band) => cutBand(band, gauge, slicer))) {
    if (!gauge.isEntered(plot.cell) || !gauge.suits(plot.cell, "office", plot.axes)) {
      scraps.push(plot.cell);
      continue;
    }
    rooms.push(...suiteOf(plot, widest, gauge, useFor));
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

/** A plot that reaches far from the corridor, as rooms that open off each other. The first is on the corridor. */
function suiteOf(plot: Plot, widest: number, gauge: Gauge, useFor: (plot: Plot) => RoomUse): Room[] {
  const { axes } = plot, cells = [plot.cell], parents = [-1];
  for (let i = 0; i < cells.length && cells.length < MOST_IN_A_SUITE; i++) {
    const { min, max } = boundsIn(axes, cells[i].outer), extent = Math.max(max[0] - min[0], max[1] - min[1]);
    if (extent <= LONGEST_ROOM * widest && areaOf(cells[i]) <= LARGEST_ROOM * widest * widest) continue;
    const opens = (a: Polygon, b: Polygon): boolean => gauge.doorFits(wallsBetween(a, b));
    const entered = (part: Polygon): boolean => i ? opens(part, cells[parents[i]]) : gauge.isEntered(part);
    const children = parents.flatMap((parent, k) => parent === i ? [k] : []);
    const split = halvesOf(cells[i], axes, LEAST_BACK_ROOM).flatMap((parts) => [parts, parts.toReversed()])
      .find(([near, far]) =>
        entered(near) && opens(near, far) && children.every((k) => opens(near, cells[k]) || opens(far, cells[k])) &&
        [near, far].every((part) => gauge.suits(part, "office", axes) && !gauge.isPinched(part))
      );
    if (!split) continue;
    for (const k of children) if (!opens(split[0], cells[k])) parents[k] = cells.length;
    cells.push(split[1]);
    parents.push(i);
    cells[i--] = split[0];
  }
  const rooms = cells.map((cell): Room => ({ cell, axes, use: useFor({ cell, axes }) }));
  rooms.forEach((room, i) => room.from = rooms[parents[i]]);
  return rooms;
}
