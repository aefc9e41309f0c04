import { piecesWithin, welded } from "../../geometry/cut.ts";
import { areaOf, perimeterOf, type Polygon } from "../../geometry/polygon.ts";
import { cross2, distance2, sub2 } from "../../geometry/vec2.ts";
import type { RoomUse } from "../../model/uses.ts";
import { type Axes, boxPlanes, cheapest, type Span, uOf, vOf } from "./axes.ts";
import { type Gauge, lengthOf, wallsBetween } from "./gauge.ts";
import { largestFirst, type Plot, type Room } from "./plots.ts";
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
  for (const order of [...orders, [bathroom, kitchen], [kitchen, bathroom]]) {
    const living: Room = { ...plot, use: "living" }, rooms = [living];
    if (!order.every((wanted) => peel(rooms, wanted, gauge))) continue;
    for (let count = 1; count < bedrooms && areaOf(living.cell) > LEAST_LIVING + 1.4 * bedroom.area; count++) {
      if (!peel(rooms, bedroom, gauge)) break;
    }
    return rooms;
  }
}

function peel(rooms: Room[], wanted: Wanted, gauge: Gauge): boolean {
  const [living, ...others] = rooms, { axes } = living, { use } = wanted, most = areaOf(living.cell) - LEAST_LIVING + 2;
  const choices = cornerCells(living.cell, axes, wanted).flatMap((cell) => {
    const area = areaOf(cell);
    if (area < 0.75 * wanted.area || area > Math.min(most, 2 * wanted.area)) return [];
    if (use === "bedroom" && !gauge.isLit(cell)) return [];
    const daylight = use === "bedroom" ? 0 : lengthOf(gauge.facades(cell)) * (use === "bathroom" ? 0.45 : 0.25);
    // A room that fills a recess shortens the living room's walls, and one that juts into it does not.
    const lengthened = perimeterOf(cell) - 2 * lengthOf(wallsBetween(cell, living.cell));
    return [{ cell, cost: 3 * Math.abs(area / wanted.area - 1) + daylight + 0.4 * (lengthened + cell.outer.length) }];
  }).sort((a, b) => Math.round(1e3 * (a.cost - b.cost)));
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
    const reach = distance2(before, [0, 0]), onward = distance2(after, [0, 0]);
    const inward = [axes.u, axes.v].map((axis) =>
      (before[0] / reach + after[0] / onward) * axis[0] + (before[1] / reach + after[1] / onward) * axis[1]
    );
    return { i, inward, turn: cross2(after, before) / reach / onward, size: Math.min(reach, onward) };
  }).filter(({ turn }) => turn > 0.3).sort((a, b) => Math.round(100 * (b.size - a.size))).slice(0, MOST_CORNERS);
  const seen = new Set<string>();
  return corners.flatMap(({ i, inward }) => {
    const spanOf = (axis: number, length: number, least: number): Span => {
      const from = coordinates[axis][i], sign = inward[axis] < 0 ? -1 : 1, aim = from + sign * length;
      const near = coordinates[axis].filter((at) => (at - from) * sign >= least && Math.abs(at - aim) < SNAP);
      const to = cheapest(near, (at) => -at * sign) ?? aim;
      return sign > 0 ? [from - OVERSHOOT, to] : [to, from + OVERSHOOT];
    };
    return [0, 1].flatMap((first) =>
      [side, side + 0.5, area / side].flatMap((length) => {
        const one = spanOf(first, length, side - 0.3), got = one[1] - one[0] - OVERSHOOT;
        const other = spanOf(1 - first, Math.max(side, area / got), side - 0.3);
        const [us, vs] = first ? [other, one] : [one, other];
        return largestFirst(piecesWithin([cell], boxPlanes(axes, us, vs))).slice(0, 1).filter((piece) => {
          const key = piece.outer.map(([x, y]) => Math.round(x * 20) * 1e5 + Math.round(y * 20)).sort().join();
          return !seen.has(key) && seen.add(key);
        });
      })
    );
  });
}
