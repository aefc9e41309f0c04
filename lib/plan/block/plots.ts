import { type HalfPlane, piecesWithin, welded } from "../../geometry/cut.ts";
import { areaOf, type Polygon } from "../../geometry/polygon.ts";
import type { RoomUse } from "../../model/uses.ts";
import type { StairPlan } from "../plan.ts";
import { type Axes, cheapest } from "./axes.ts";
import { lengthOf, wallsBetween } from "./gauge.ts";

/** A piece of a storey, square to `axes`. Its cell grows as it takes in scraps. */
export interface Plot {
  cell: Polygon;
  readonly axes: Axes;
}

/** A plot with a use. */
export interface Room extends Plot {
  readonly use: RoomUse;
  /** The room from which it is entered, if that is not the corridor. */
  from?: Room;
  readonly open?: boolean;
  readonly dwelling?: string;
  readonly stair?: StairPlan;
}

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
  let left = scraps.toSorted((a, b) => Math.round(1e3 * (areaOf(b) - areaOf(a))));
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

/** The pieces in order of area, the largest first. */
export const largestFirst = (pieces: readonly Polygon[]): Polygon[] =>
  pieces.length < 2 ? [...pieces] : pieces.toSorted((a, b) => areaOf(b) - areaOf(a));
