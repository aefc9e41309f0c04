import { piecesWithin, sharedStretches, welded } from "../../geometry/cut.ts";
import { areaOf, centroidOf, edgesOf, largestOf, lengthOf, type Polygon } from "../../geometry/polygon.ts";
import { cross2, length2, sub2 } from "../../geometry/vec2.ts";
import type { RoomUse } from "../../model/uses.ts";
import { type Axes, boxPlanes, type Span, uOf, vOf } from "./axes.ts";
import { type Gauge, wallsBetween } from "./gauge.ts";
import type { Plot, Room } from "./plots.ts";
import type { DwellingProgram } from "./program.ts";

/** A room to cut off: its area in m², and its short side in m. */
interface Wanted {
  readonly use: RoomUse;
  readonly area: number;
  readonly side: number;
}

const SNAP = 1.35, OVERSHOOT = 1.5; // m
const MOST_CORNERS = 10, MOST_CHOICES = 16;
const LEAST_LIVING = 15; // m²

/** Makes an apartment of any shape by cutting rooms from its corners. What is left is the living room. */
export function peelDwelling(plot: Plot, program: DwellingProgram, bedrooms: number, gauge: Gauge): Room[] | undefined {
  const bathroom: Wanted = { use: "bathroom", area: program.bathroomArea, side: 2.1 };
  const kitchen: Wanted = { use: "kitchen", area: program.kitchenArea, side: 2.4 };
  const bedroom: Wanted = { use: "bedroom", area: program.bedroomArea, side: 3.1 };
  const orders = bedrooms
    ? [[bedroom, bathroom, kitchen], [kitchen, bathroom, bedroom], [bathroom, bedroom, kitchen]]
    : [];
  // Orders that begin with the same room share that cut.
  const firstCuts = new Map<Wanted, Room[] | undefined>();
  for (const [first, ...later] of [...orders, [bathroom, kitchen], [kitchen, bathroom]]) {
    if (!firstCuts.has(first)) {
      const rooms: Room[] = [{ ...plot, use: "living" }];
      firstCuts.set(first, peel(rooms, first, gauge) ? rooms : undefined);
    }
    const begun = firstCuts.get(first);
    if (!begun) continue;
    const living = { ...begun[0] }, rooms = [living, { ...begun[1], from: living }];
    if (!later.every((wanted) => peel(rooms, wanted, gauge))) continue;
    for (let count = 1; count < bedrooms && areaOf(living.cell) > LEAST_LIVING + 1.4 * bedroom.area; count++) {
      if (!peel(rooms, bedroom, gauge)) break;
    }
    return rooms;
  }
}

function peel(rooms: Room[], wanted: Wanted, gauge: Gauge): boolean {
  const [living, ...others] = rooms, { axes } = living, { use } = wanted, most = areaOf(living.cell) - LEAST_LIVING + 2;
  const choices: { cell: Polygon; cost: number }[] = [], walls = edgesOf(living.cell);
  for (const cell of cornerCells(living.cell, axes, wanted)) {
    const area = areaOf(cell);
    if (area < 0.75 * wanted.area || area > Math.min(most, 2 * wanted.area)) continue;
    if (use === "bedroom" && !gauge.isLit(cell)) continue;
    const daylight = use === "bedroom" ? 0 : lengthOf(gauge.facades(cell)) * (use === "bathroom" ? 0.45 : 0.25);
    // A room that fills a recess shortens the living room's walls, and one that juts into it does not.
    const edges = edgesOf(cell), lengthened = lengthOf(edges) - 2 * lengthOf(sharedStretches(edges, walls));
    choices.push({
      cell,
      cost: 3 * Math.abs(area / wanted.area - 1) + daylight + 0.4 * (lengthened + cell.outer.length),
    });
  }
  choices.sort((a, b) => Math.round(1e3 * (a.cost - b.cost)));
  for (const { cell } of choices.slice(0, MOST_CHOICES)) {
    const [rest, ...cutOff] = gauge.suits(cell, use, axes) ? welded([living.cell], [cell]) : [];
    const sound = rest && !cutOff.length && gauge.isEntered(rest) && !gauge.isPinched(rest) && !gauge.isPinched(cell) &&
      [cell, ...others.map((room) => room.cell)].every((each) => gauge.doorFits(wallsBetween(each, rest))) &&
      gauge.suits(rest, "living", axes);
    if (!sound) continue;
    living.cell = rest;
    rooms.push({ cell, axes, use, from: living });
    return true;
  }
  return false;
}

/** Rectangles in the corners of a cell, each stretched to a wall or a corner that it nearly reaches. */
function cornerCells(cell: Polygon, axes: Axes, { area, side }: Wanted): Polygon[] {
  const { outer } = cell, coordinates = [uOf, vOf].map((of) => outer.map((point) => of(axes, point)));
  const corners = outer.map((point, i) => {
    const before = sub2(outer.at(i - 1)!, point), after = sub2(outer[(i + 1) % outer.length], point);
    const reach = length2(before), onward = length2(after);
    const inward = [axes.u, axes.v].map((axis) =>
      (before[0] / reach + after[0] / onward) * axis[0] + (before[1] / reach + after[1] / onward) * axis[1]
    );
    return { i, inward, turn: cross2(after, before) / reach / onward, size: Math.min(reach, onward) };
  }).filter(({ turn }) => turn > 0.3).sort((a, b) => Math.round(100 * (b.size - a.size))).slice(0, MOST_CORNERS);
  const spanOf = (axis: number, from: number, sign: number, length: number): Span => {
    let reach = -Infinity;
    for (const at of coordinates[axis]) {
      const distance = (at - from) * sign;
      if (distance >= side - 0.3 && Math.abs(distance - length) < SNAP) reach = Math.max(reach, distance);
    }
    const to = from + sign * (reach > 0 ? reach : length);
    return sign > 0 ? [from - OVERSHOOT, to] : [to, from + OVERSHOOT];
  };
  const cells: Polygon[] = [], seen = new Set<number>();
  const isNew = (a: number, b: number, c: number, d: number): boolean => {
    const key = hashed(hashed(hashed(hashed(4, a), b), c), d), before = seen.size;
    return seen.add(key).size > before;
  };
  for (const { i, inward } of corners) {
    for (const first of [0, 1]) {
      for (const length of [side, side + 0.5, area / side]) {
        const span = (axis: number, size: number): Span =>
          spanOf(axis, coordinates[axis][i], inward[axis] < 0 ? -1 : 1, size);
        const one = span(first, length), other = span(1 - first, Math.max(side, area / (one[1] - one[0] - OVERSHOOT)));
        const us = first ? other : one, vs = first ? one : other;
        if (!isNew(us[0], us[1], vs[0], vs[1])) continue;
        const piece = largestOf(piecesWithin([cell], boxPlanes(axes, us, vs))),
          middle = piece && centroidOf(piece.outer);
        if (middle && isNew(areaOf(piece), middle[0], middle[1], -1)) cells.push(piece);
      }
    }
  }
  return cells;
}

/** Mixes a length, to the centimetre, into a hash that stays a small integer. */
function hashed(hash: number, length: number): number {
  return (Math.imul(hash, 8191) + Math.round(100 * length)) & 0x3fffffff;
}
