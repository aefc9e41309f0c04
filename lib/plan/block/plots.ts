import { type HalfPlane, piecesWithin } from "../../geometry/cut.ts";
import { areaOf, lengthOf, perimeterOf, type Polygon } from "../../geometry/polygon.ts";
import { welded } from "../../geometry/weld.ts";
import { cheapest, cheapestFirst } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import type { StairPlan } from "../plan.ts";
import { type Axes, beyond, uOf, upTo, vOf } from "./axes.ts";
import { wallsBetween } from "./gauge.ts";

/** A piece of a storey, square to `axes`. Its cell grows as it takes in scraps. */
export interface Plot {
  cell: Polygon;
  readonly axes: Axes;
}

/** A plot with a use. */
export interface Room extends Plot {
  use: RoomUse;
  /** The room from which it is entered, if that is not the corridor. */
  from?: Room;
  readonly open?: boolean;
  readonly dwelling?: string;
  readonly stair?: StairPlan;
}

/** The metres of shared wall through which a scrap is of use to the room that takes it. */
export const WIDE_OPENING = 1.2;

const HALVING_SHARES = [0.5, 0.35, 0.65, 0.2, 0.8]; // Where a cell may be cut, beside at its corners.
// In metres of perimeter: for a cut that puts all of the area on one side, and for one that starts at no corner.
const UNEVEN = 12, OFF_CORNER = 2;

/** The floor that is not given out yet. */
export class Ground {
  free: Polygon[];

  constructor(outline: Polygon) {
    this.free = [outline];
  }

  /** The separate pieces of free floor within some half-planes. */
  within(planes: readonly HalfPlane[]): Polygon[] {
    return piecesWithin(this.free, planes);
  }

  /** Gives out pieces of free floor, and returns them. */
  take(pieces: Polygon[]): Polygon[] {
    if (pieces.length) this.free = welded(this.free, pieces);
    return pieces;
  }
}

/** Joins each scrap to the host with which it shares the most wall, and returns those that touch none. */
export function absorb(scraps: readonly Polygon[], hosts: readonly Plot[], leastWall = 0): Polygon[] {
  let left = cheapestFirst(scraps, (scrap) => -areaOf(scrap));
  for (let before = Infinity; left.length < before;) {
    before = left.length;
    left = left.filter((scrap) => {
      const host = cheapest(hosts, ({ cell }) => {
        const shared = lengthOf(wallsBetween(scrap, cell));
        return shared > leastWall ? -shared : Infinity;
      });
      const joined = host && welded([host.cell, scrap]);
      if (joined?.length === 1) host!.cell = joined[0];
      return joined?.length !== 1;
    });
  }
  return left;
}

/** The ways to cut a cell in two square to its axes, each part at least `least` in area, the most compact first. */
export function halvesOf(cell: Polygon, axes: Axes, least: number): Polygon[][] {
  const ways = (["u", "v"] as const).flatMap((axis) => {
    const corners = cell.outer.map((point) => (axis === "u" ? uOf : vOf)(axes, point)).sort((a, b) => a - b)
      .filter((at, i, all) => !i || at - all[i - 1] > 0.01);
    const steps = HALVING_SHARES.map((share) => corners[0] + share * (corners.at(-1)! - corners[0]));
    return [...corners.slice(1, -1), ...steps].flatMap((at, i) => {
      const pieces = [upTo, beyond].flatMap((side) => piecesWithin([cell], [side(axes, axis, at)]));
      // Where the line crosses the cell more than once, each crossing is a cut of its own.
      return (pieces.length === 2 ? pieces.slice(1) : pieces).flatMap((piece) => {
        const rest = areaOf(piece) < least ? [] : pieces.length === 2 ? [pieces[0]] : welded([cell], [piece]);
        if (rest.length !== 1 || areaOf(rest[0]) < least) return [];
        const parts = [rest[0], piece], balance = Math.abs(areaOf(rest[0]) - areaOf(piece)) / areaOf(cell);
        const cost = perimeterOf(piece) + perimeterOf(rest[0]) + UNEVEN * balance +
          (i < corners.length - 2 ? 0 : OFF_CORNER);
        return [{ parts, cost }];
      });
    });
  });
  return cheapestFirst(ways, ({ cost }) => cost).map(({ parts }) => parts);
}

/** The pieces in order of area, the largest first. */
export const largestFirst = (pieces: readonly Polygon[]): Polygon[] =>
  pieces.length < 2 ? [...pieces] : pieces.toSorted((a, b) => areaOf(b) - areaOf(a));
