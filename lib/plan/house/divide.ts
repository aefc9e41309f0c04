import { clamp } from "../../geometry/clamp.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import type { Random } from "../../model/random.ts";
import { type Axis, beyond, drawn, isWithin, middleOn, SAME, sizeOn } from "./boxes.ts";
import { around, branchesInto, frontsOf, type Strip } from "./halls.ts";
import { allot, type Lot, lotOf, shortfall } from "./lots.ts";
import { DOOR, type Side } from "./piece.ts";
import { areaIn, type Field, type Plot, plotIn } from "./plots.ts";
import type { RoomSizes } from "./program.ts";
import { areaOfWishes, type Wish } from "./wishes.ts";

/** A floor that is being divided. Branches are added to its halls on the way. */
export interface Division {
  readonly field: Field;
  readonly halls: Strip[];
  /** The sides of all the halls. */
  readonly sides: Side[];
  readonly sizes: RoomSizes;
  /** 1 where the rooms follow each other anticlockwise around the hall, and −1 where they go clockwise. */
  readonly sense: number;
  readonly random: Random;
}

/** What a square metre of hall costs, on the scale of `misfit`. */
export const HALL_COST = 0.12;

const AXES: readonly Axis[] = [0, 1];
const SNAP = 0.7; // m. A cut that comes this near a corner goes through it.
const NARROWEST = 1.1; // m
const WHIM = 0.2; // The cost that chance adds to a choice, so that plans vary.
const DEEPEST = 40;

/** Cuts a lot in two, or leads a hall into it, whichever promises the best rooms, until each part is one room. */
export function divide(lot: Lot, floor: Division, rooms: Lot[], depth = 0): void {
  const { plot, wishes } = lot, ragged = plot.width * plot.length < 0.7 * plot.floorArea;
  const parts = (wishes.length > 1 || ragged) && depth <= DEEPEST ? bestParts(lot, floor) : undefined;
  if (!parts) return void rooms.push(lot);
  for (const part of parts) divide(part, floor, rooms, depth + 1);
}

function bestParts(lot: Lot, { field, halls, sides, sizes, sense, random }: Division): readonly Lot[] | undefined {
  const { plot, wishes } = lot;
  let best: readonly Lot[] | undefined, branch: Strip | undefined, least = wishes.length < 2 ? lot.cost : Infinity;
  const consider = (lots: readonly Lot[] | undefined, strip?: Strip): void => {
    if (!lots) return;
    let cost = WHIM * random.next() + (strip ? HALL_COST * sizeOn(strip.box, 0) * sizeOn(strip.box, 1) : 0);
    for (const each of lots) cost += each.cost;
    if (cost < least) best = lots, branch = strip, least = cost;
  };
  const fronts = frontsOf(plot, sides), corners = field.corners.filter((at) => isWithin(plot.bounds, at, SAME));
  const front = fronts.length ? fronts.reduce((a, b) => b.to - b.from > a.to - a.from ? b : a) : undefined;
  const offset = (axis: Axis): number => middleOn(plot.bounds, axis) - middleOn(halls[0].box, axis);
  const wayOn = (axis: Axis): number => Math.sign(sense * (axis ? offset(0) : -offset(1))) || 1;
  // Cuts snap to the same few corners, so many halves come up more than once.
  const halves: Plot[] = [], cuts: number[] = [];
  const half = (axis: Axis, at: number, way: number): Plot => {
    const side = 2 * way + axis;
    for (let i = 0; i < halves.length; i++) if (cuts[2 * i] === at && cuts[2 * i + 1] === side) return halves[i];
    const measured = plotIn(field, beyond(plot.box, axis, at, way));
    halves.push(measured), cuts.push(at, side);
    return measured;
  };

  const count = wishes.length, middle = Math.floor(count / 2), total = areaOfWishes(wishes);
  for (let split = middle; split > 0 && split < count && split <= middle + 1; split++) {
    const first = wishes.slice(0, split), second = wishes.slice(split), share = areaOfWishes(first) / total;
    const forFirst = roomFor(first), forSecond = roomFor(second);
    for (let i = 0; i < 4; i++) {
      const axis = i < 2 ? 0 : 1, way = i % 2 ? 1 : -1;
      // Along a frontage the rooms keep their order around the hall.
      const inRow = front?.along === axis && front.to - front.from > sizeOn(plot.bounds, axis) - NARROWEST;
      if (inRow && way !== wayOn(axis)) continue;
      const from = plot.bounds.min[axis] + (way > 0 ? forFirst : forSecond);
      const to = plot.bounds.max[axis] - (way > 0 ? forSecond : forFirst);
      if (from > to) continue;
      const even = doored(evenCut(field, plot, axis, way > 0 ? share : 1 - share), axis, front);
      const at = snapped(clamp(even, from, to), axis, corners);
      const before = lotOf(half(axis, at, -way), first, sides, sizes);
      if (before.cost < least) consider([before, lotOf(half(axis, at, way), second, sides, sizes)]);
    }
  }
  const inside = plot.isBox ? [] : corners.filter((at) => isWithin(plot.bounds, at, -SAME));
  for (let i = 0, start = random.integer(0, 99); i < Math.min(3, inside.length); i++) {
    for (const axis of AXES) {
      const at = inside[(start + i) % inside.length][axis], way = wayOn(axis);
      consider(allot([half(axis, at, -way), half(axis, at, way)], wishes, sides, sizes, least)?.lots);
    }
  }
  if (count > 1 && front && shortfall(plot, wishes, sides) > 0.3) {
    for (const strip of branchesInto(field, plot, random.pick(fronts), halls, random)) {
      const plots = around(plot.box, plot.bounds, strip, random).map((box) => plotIn(field, box));
      consider(
        allot(sense > 0 ? plots : plots.reverse(), wishes, sides.concat(strip.sides), sizes, least)?.lots,
        strip,
      );
    }
  }
  if (branch) halls.push(branch), sides.push(...branch.sides);
  return best;
}

function roomFor(wishes: readonly Wish[]): number {
  let widest = 0;
  for (const { size } of wishes) widest = Math.max(widest, size.leastWidth);
  return Math.max(NARROWEST, widest + 0.15);
}

/** The cut that has a share of a plot's area below it. */
function evenCut(field: Field, { bounds, area, isBox }: Plot, axis: Axis, share: number): number {
  const size = sizeOn(bounds, axis), guess = bounds.min[axis] + share * size;
  if (isBox) return drawn(guess);
  const below = areaIn(field, beyond(bounds, axis, guess, -1)), wanted = share * area;
  return drawn(
    below > wanted
      ? bounds.min[axis] + share * size * wanted / below
      : guess + (1 - share) * size * (wanted - below) / (area - below),
  );
}

/** A cut, moved a little where that gives both sides a door. */
function doored(at: number, axis: Axis, front?: Side): number {
  if (front?.along !== axis || front.to - front.from < 2 * DOOR) return at;
  const moved = clamp(at, front.from + DOOR, front.to - DOOR);
  return Math.abs(moved - at) < NARROWEST ? moved : at;
}

function snapped(at: number, axis: Axis, corners: readonly Vec2[]): number {
  let best = at, nearest = SNAP;
  for (const corner of corners) {
    if (Math.abs(corner[axis] - at) < nearest) best = corner[axis], nearest = Math.abs(best - at);
  }
  return best;
}
