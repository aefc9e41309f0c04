import { indexByBounds } from "../../geometry/bounds_index.ts";
import { type HalfPlane, piecesWithin } from "../../geometry/cut.ts";
import {
  areaOf,
  type Bounds2,
  boundsOf,
  lengthOf,
  perimeterOf,
  type Polygon,
  type Ring,
  signedArea,
} from "../../geometry/polygon.ts";
import { withoutCollinear } from "../../geometry/rings.ts";
import { along2, cross2, direction2, distance2, dot2, sub2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import type { Way } from "../../model/building.ts";
import { cheapest, cheapestFirst } from "../../model/lists.ts";
import { isWell, type RoomUse } from "../../model/uses.ts";
import type { StairPlan } from "../plan.ts";
import { type Axes, beyond, uOf, upTo, vOf } from "./axes.ts";
import { type StoreyMeasure, wallsBetween } from "./measure.ts";

/** A piece of a storey, square to `axes`. Its cell grows as it takes in scraps. */
export interface Portion {
  cell: Polygon;
  readonly axes: Axes;
}

/** A portion with a use. */
export interface PlannedRoom extends Portion {
  use: RoomUse;
  /** The room from which it is entered, if that is not the corridor. */
  from?: PlannedRoom;
  readonly open?: boolean;
  /** What it is called, where its use does not say enough. */
  readonly name?: string;
  /** Its planned ways into other rooms. They come before `from`. */
  ways?: readonly Way<PlannedRoom>[];
  readonly dwelling?: string;
  readonly stair?: StairPlan;
}

/** The metres of shared wall through which a scrap is of use to the room that takes it. */
export const WIDE_OPENING = 1.2;

const WALL_TOLERANCE = 0.01; // m between two cells that may share a wall
const HALVING_SHARES = [0.5, 0.35, 0.65, 0.2, 0.8]; // Where a cell may be cut, beside at its corners.
// In metres of perimeter: for a cut that puts all of the area on one side, and for one that starts at no corner.
const UNEVEN = 12;
const OFF_CORNER = 2;

/** The floor that is not given out yet. */
export class UnassignedFloor {
  readonly #bounds = new Map<Polygon, Bounds2>();
  /** For each piece that `within` last found, the piece of free floor that it was cut from. */
  readonly #sources = new Map<Polygon, Polygon>();

  constructor(outline: Polygon) {
    this.#bounds.set(outline, boundsOf(outline.outer));
  }

  /** Its separate pieces. */
  get pieces(): Polygon[] {
    return [...this.#bounds.keys()];
  }

  /** The separate pieces of free floor within some half-planes. */
  within(planes: readonly HalfPlane[]): Polygon[] {
    this.#sources.clear();
    this.#bounds.forEach((bounds, source) => {
      if (!planes.every((plane) => reachesInto(bounds, plane))) return;
      for (const piece of piecesWithin([source], planes)) this.#sources.set(piece, source);
    });
    return [...this.#sources.keys()];
  }

  /** Gives out some of the pieces that `within` last found, and returns them. */
  take(taken: Polygon[]): Polygon[] {
    for (const [source, parts] of Map.groupBy(taken, (piece) => this.#sources.get(piece)!)) {
      this.#bounds.delete(source);
      for (const piece of welded([source], parts)) this.#bounds.set(piece, boundsOf(piece.outer));
    }
    return taken;
  }
}

function reachesInto({ min, max }: Bounds2, [normal, offset]: HalfPlane): boolean {
  return normal[0] * (normal[0] > 0 ? min : max)[0] + normal[1] * (normal[1] > 0 ? min : max)[1] < offset;
}

/** Finds the portions whose cells, as they are now, come within `margin` of a cell. */
export function indexOfCells<T extends Portion>(portions: readonly T[], margin: number): (cell: Polygon) => T[] {
  const index = indexByBounds([...portions.keys()], (i) => boundsOf(portions[i].cell.outer));
  return ({ outer }) => {
    const { min, max } = boundsOf(outer);
    return index(min[0] - margin, min[1] - margin, max[0] + margin, max[1] + margin).sort((a, b) => a - b)
      .map((i) => portions[i]);
  };
}

/** Joins each scrap to the host with which it shares the most wall, and returns those that touch none. */
export function absorb(scraps: readonly Polygon[], hosts: readonly Portion[], leastWall = 0): Polygon[] {
  let left = cheapestFirst(scraps, (scrap) => -areaOf(scrap));
  for (let before = Infinity; left.length && left.length < before;) {
    before = left.length;
    const hostsNear = indexOfCells(hosts, WALL_TOLERANCE);
    left = left.filter((scrap) => {
      const host = cheapest(hostsNear(scrap), ({ cell }) => {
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
        const parts = [rest[0], piece];
        const balance = Math.abs(areaOf(rest[0]) - areaOf(piece)) / areaOf(cell);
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

const WIDEST_SLIVER = 1; // m
const ALONGSIDE = 0.3; // The share of a sliver's outline that its new room must touch.
const MOST_SLIVERS = 4;

/** Hands each strip of a room that is too thin to enter to the neighbour that it lies along. */
export function trimSlivers(rooms: readonly PlannedRoom[], measure: StoreyMeasure): void {
  const roomsNear = indexOfCells(rooms, WIDEST_SLIVER);
  for (const room of rooms) {
    if (room.dwelling || isWell(room.use) || room === rooms[0] || room.cell.outer.length === 4) continue;
    const others = roomsNear(room.cell).filter((other) => other !== room);
    const keepsDoors = (cell: Polygon): boolean =>
      (room.from ? measure.doorFits(wallsBetween(cell, room.from.cell)) : measure.isEntered(cell)) &&
      others.every((other) => other.from !== room || measure.doorFits(wallsBetween(cell, other.cell)));
    for (let i = 0; i < MOST_SLIVERS && room.cell.outer.length > 4; i++) {
      const cut = sliversOf(room.cell.outer).find(([sliver, rest]) => {
        const strip = { outer: sliver, holes: [] };
        return keepsDoors({ ...room.cell, outer: rest }) &&
          !absorb([strip], others, ALONGSIDE * perimeterOf(strip)).length;
      });
      if (!cut) break;
      room.cell = { ...room.cell, outer: cut[1] };
    }
  }
}

/** The ways to cut a thin part off a ring, by carrying an edge on past a corner that juts in. */
function sliversOf(ring: Ring): [sliver: Ring, rest: Ring][] {
  return ring.flatMap((corner, i) => {
    const from = [...ring.slice(i), ...ring.slice(0, i)];
    const before = from.at(-1)!;
    const after = from[1];
    if (cross2(sub2(corner, before), sub2(after, corner)) >= 0) return [];
    return [direction2(before, corner), direction2(after, corner)].flatMap((way): [Ring, Ring][] => {
      let nearest = WIDEST_SLIVER;
      let edge = -1;
      for (let k = 1; k < from.length - 1; k++) {
        const side = direction2(from[k], from[k + 1]);
        const at = cross2(sub2(from[k], corner), side) / cross2(way, side);
        const along = dot2(sub2(along2(corner, way, at), from[k]), side);
        if (at > 1e-6 && at < nearest && along > -1e-6 && along < distance2(from[k], from[k + 1]) + 1e-6) {
          [nearest, edge] = [at, k];
        }
      }
      if (edge < 0) return [];
      const end = along2(corner, way, nearest);
      const [sliver, rest] = [[...from.slice(0, edge + 1), end], [corner, end, ...from.slice(edge + 1)]]
        .map((part) => withoutCollinear(part, 2e-5)).sort((a, b) => signedArea(a) - signedArea(b));
      const width = 2 * signedArea(sliver) / perimeterOf({ outer: sliver, holes: [] });
      return width > 0 && width < WIDEST_SLIVER ? [[sliver, rest]] : [];
    });
  });
}
