import { piecesWithin } from "../../geometry/cut.ts";
import { areaOf, centroidOf, edgesOf, largestOf, lengthOf, type Polygon, type Ring } from "../../geometry/polygon.ts";
import { sharedStretches } from "../../geometry/segments.ts";
import { add2, cross2, direction2, distance2, dot2, type Vec2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { cheapestFirst } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import { type Axes, boxPlanes, type Span, uOf, vOf } from "./axes.ts";
import { type StoreyMeasure, wallsBetween } from "./measure.ts";
import type { PlannedRoom, Portion } from "./portions.ts";
import type { DwellingProgram } from "./program.ts";

/** A room to cut off: its area in m², and its short side in m. */
interface Wanted {
  readonly use: RoomUse;
  readonly area: number;
  readonly side: number;
}

const SNAP = 1.35, OVERSHOOT = 1.5; // m
const MOST_CORNERS = 10, MOST_CHOICES = 16;
const LEAST_LIVING = 15, TIGHTEST_LIVING = 13; // m²
const ANOTHER_BEDROOM = 1.4; // times its area, that the living room must have to spare
const AREA_RANGE = [0.75, 2] as const; // times the area wanted
const SIDE_RANGE = [-0.3, 0.5] as const; // m more than the side wanted
const BLUNTEST = 0.3; // The sine of the turn at a corner that can hold a room.
// What counts against a cut: missing the area by all of it, a metre of wall or a corner, and a metre of facade.
const OFF_AREA = 3, RAGGED = 0.4, DAYLIGHT: Partial<Record<RoomUse, number>> = { bathroom: 0.45, kitchen: 0.25 };

/** Makes an apartment of any shape by cutting rooms from its corners. What is left is the living room. */
export function peelDwelling(
  portion: Portion,
  program: DwellingProgram,
  bedrooms: number,
  measure: StoreyMeasure,
): PlannedRoom[] | undefined {
  const bathroom: Wanted = { use: "bathroom", area: program.bathroomArea, side: 2.1 };
  const kitchen: Wanted = { use: "kitchen", area: program.kitchenArea, side: 2.4 };
  const bedroom: Wanted = { use: "bedroom", area: program.bedroomArea, side: 3.1 };
  const orders = bedrooms
    ? [[bedroom, bathroom, kitchen], [kitchen, bathroom, bedroom], [bathroom, bedroom, kitchen]]
    : [];
  // Orders that begin with the same room share that cut.
  const firstCuts = new Map<Wanted, PlannedRoom[] | undefined>();
  for (const [first, ...later] of [...orders, [bathroom, kitchen], [kitchen, bathroom]]) {
    if (!firstCuts.has(first)) {
      const rooms: PlannedRoom[] = [{ ...portion, use: "living" }];
      firstCuts.set(first, peel(rooms, first, measure) ? rooms : undefined);
    }
    const begun = firstCuts.get(first);
    if (!begun) continue;
    const living = { ...begun[0] }, rooms = [living, { ...begun[1], from: living }];
    if (!later.every((wanted) => peel(rooms, wanted, measure))) continue;
    for (
      let count = 1;
      count < bedrooms && areaOf(living.cell) > LEAST_LIVING + ANOTHER_BEDROOM * bedroom.area;
      count++
    ) {
      if (!peel(rooms, bedroom, measure)) break;
    }
    return rooms;
  }
}

function peel(rooms: PlannedRoom[], wanted: Wanted, measure: StoreyMeasure): boolean {
  const [living, ...others] = rooms, { axes } = living, { use } = wanted, walls = edgesOf(living.cell);
  const least = AREA_RANGE[0] * wanted.area;
  const most = Math.min(areaOf(living.cell) - TIGHTEST_LIVING, AREA_RANGE[1] * wanted.area);
  const choices = cornerCells(living.cell, axes, wanted)
    .filter((cell) => areaOf(cell) >= least && areaOf(cell) <= most && (use !== "bedroom" || measure.isLit(cell)));
  const costOf = (cell: Polygon): number => {
    const daylight = DAYLIGHT[use] ? DAYLIGHT[use] * lengthOf(measure.facades(cell)) : 0;
    // A room that fills a recess shortens the living room's walls, and one that juts into it does not.
    const edges = edgesOf(cell), lengthened = lengthOf(edges) - 2 * lengthOf(sharedStretches(edges, walls));
    return OFF_AREA * Math.abs(areaOf(cell) / wanted.area - 1) + daylight + RAGGED * (lengthened + cell.outer.length);
  };
  for (const cell of cheapestFirst(choices, costOf).slice(0, MOST_CHOICES)) {
    const [rest, ...cutOff] = measure.suits(cell, use, axes) ? welded([living.cell], [cell]) : [];
    const sound = rest && !cutOff.length && measure.isEntered(rest) && !measure.isPinched(rest) &&
      !measure.isPinched(cell) &&
      [cell, ...others.map((room) => room.cell)].every((each) => measure.doorFits(wallsBetween(each, rest))) &&
      measure.suits(rest, "living", axes);
    if (!sound) continue;
    living.cell = rest;
    rooms.push({ cell, axes, use, from: living });
    return true;
  }
  return false;
}

/** Rectangles in the corners of a cell, each stretched to a wall or a corner that it nearly reaches. */
function cornerCells(cell: Polygon, axes: Axes, { area, side }: Wanted): Polygon[] {
  const coordinates = [uOf, vOf].map((of) => cell.outer.map((point) => of(axes, point)));
  const spanOf = (axis: number, from: number, sign: number, length: number): Span => {
    let reach = -Infinity;
    for (const at of coordinates[axis]) {
      const distance = (at - from) * sign;
      if (distance >= side + SIDE_RANGE[0] && Math.abs(distance - length) < SNAP) reach = Math.max(reach, distance);
    }
    const to = from + sign * (reach > 0 ? reach : length);
    return sign > 0 ? [from - OVERSHOOT, to] : [to, from + OVERSHOOT];
  };
  const cells: Polygon[] = [], seen = new Set<number>();
  const isNew = (a: number, b: number, c: number, d: number): boolean => {
    const key = hashed(hashed(hashed(hashed(4, a), b), c), d), before = seen.size;
    return seen.add(key).size > before;
  };
  for (const { i, inward } of cornersOf(cell.outer, axes)) {
    for (const first of [0, 1]) {
      for (const length of [side, side + SIDE_RANGE[1], area / side]) {
        const span = (axis: number, size: number): Span =>
          spanOf(axis, coordinates[axis][i], inward[axis] < 0 ? -1 : 1, size);
        const one = span(first, length), other = span(1 - first, Math.max(side, area / (one[1] - one[0] - OVERSHOOT)));
        const us = first ? other : one, vs = first ? one : other;
        if (!isNew(us[0], us[1], vs[0], vs[1])) continue;
        const piece = largestOf(piecesWithin([cell], boxPlanes(axes, us, vs)));
        const middle = piece && centroidOf(piece.outer);
        if (middle && isNew(areaOf(piece), middle[0], middle[1], -1)) cells.push(piece);
      }
    }
  }
  return cells;
}

/** The convex corners of a ring with the longest walls: the index of each, and the way into the ring from it. */
function cornersOf(ring: Ring, axes: Axes): { i: number; inward: Vec2 }[] {
  const corners = ring.flatMap((point, i) => {
    const last = ring.at(i - 1)!, next = ring[(i + 1) % ring.length];
    const before = direction2(point, last), after = direction2(point, next), between = add2(before, after);
    const inward: Vec2 = [dot2(between, axes.u), dot2(between, axes.v)];
    const wall = Math.min(distance2(point, last), distance2(point, next));
    return cross2(after, before) > BLUNTEST ? [{ i, inward, wall }] : [];
  });
  return cheapestFirst(corners, ({ wall }) => -wall, 0.01).slice(0, MOST_CORNERS);
}

/** Mixes a length, to the centimetre, into a hash that stays a small integer. */
function hashed(hash: number, length: number): number {
  return (Math.imul(hash, 8191) + Math.round(100 * length)) & 0x3fffffff;
}
