import type { Random } from "../../model/random.ts";
import { across, areaBelow, type Axis, boxOn, drawn, endOn, innerCorners, middleOn, sizeOn } from "./boxes.ts";
import { around, branchesInto, type Strip } from "./halls.ts";
import { DOOR, doorways, type Piece, piecesIn, RIM, type Side } from "./piece.ts";
import { areaOfWishes, misfit, type RoomSizes, suited, type Wish } from "./program.ts";

/** A piece of floor, with the rooms that it should hold. */
export interface Lot {
  readonly piece: Piece;
  readonly wishes: readonly Wish[];
}

/** A floor that is being divided. Branches are added to its halls on the way. */
export interface Division {
  readonly halls: Strip[];
  readonly sizes: RoomSizes;
  /** 1 where the rooms follow each other anticlockwise around the hall, and −1 where they go clockwise. */
  readonly sense: number;
  readonly random: Random;
}

/** One way to divide a lot. */
interface Choice {
  readonly lots: readonly Lot[];
  readonly branch?: Strip;
}

/** What a square metre of hall costs, on the scale of `misfit`. */
export const HALL_COST = 0.12;

const UNFIT = 4; // A piece that fails its wish can still be a lesser room.
const NO_DOOR = 2;
const SNAP = 0.55; // m. A cut that comes this near a corner goes through it.
const NARROWEST = 1.2; // m
const ROOM_DEPTH = 5.2; // m. Floor that is further from a hall needs a branch, or is reached through another room.
const DEEPEST = 40;

/** Shares wishes out among pieces, keeping the order of both. */
export function allot(pieces: readonly Piece[], wishes: readonly Wish[], sizes: RoomSizes): Lot[] {
  const scale = pieces.reduce((sum, { area }) => sum + area, 0) / areaOfWishes(wishes);
  let next = 0, wished = 0, filled = 0;
  return pieces.map((piece) => {
    const first = next;
    filled += piece.area;
    while (next < wishes.length && wished + scale * wishes[next].area / 2 <= filled) {
      wished += scale * wishes[next++].area;
    }
    return { piece, wishes: suited(wishes.slice(first, next), piece, sizes) };
  });
}

/** Cuts a lot in two, or leads a hall into it, whichever promises the best rooms, until each part is one room. */
export function divide(lot: Lot, floor: Division, depth = 0): Lot[] {
  const { piece, wishes } = lot, hall = floor.halls.flatMap(({ sides }) => sides);
  const ragged = piece.width * piece.length < 0.7 * piece.floorArea;
  if ((wishes.length < 2 && !ragged) || depth > DEEPEST) return [lot];
  const fronts = doorways(piece, hall);
  let best: Choice | undefined, least = wishes.length < 2 ? promise(lot, hall, floor.sizes) : Infinity;
  for (const choice of choicesFor(lot, fronts, floor)) {
    const { lots, branch } = choice, sides = branch ? hall.concat(branch.sides) : hall;
    let cost = 0.3 * floor.random.next() + (branch ? HALL_COST * sizeOn(branch.box, 0) * sizeOn(branch.box, 1) : 0);
    for (const each of lots) cost += promise(each, sides, floor.sizes);
    if (cost < least && (lots.length > 1 || branch)) [best, least] = [choice, cost];
  }
  if (!best) return [lot];
  if (best.branch) floor.halls.push(best.branch);
  return best.lots.flatMap((each) => divide(each, floor, depth + 1));
}

function choicesFor({ piece, wishes }: Lot, fronts: readonly Side[], floor: Division): Choice[] {
  const { halls, sizes, sense, random } = floor, choices: Choice[] = [], { bounds } = piece;
  const front = fronts.reduce((a, b) => b.to - b.from > a.to - a.from ? b : a, fronts[0]) as Side | undefined;
  const offset = (axis: Axis): number => middleOn(bounds, axis) - middleOn(halls[0].box, axis);
  const wayOn = (axis: Axis): number => Math.sign(sense * (axis ? offset(0) : -offset(1))) || 1;
  const halves = (axis: Axis, at: number, way: number): Piece[][] =>
    [-way, way].map((side) => piecesIn(piece, boxOn(axis, at, side * Infinity, -Infinity, Infinity)));

  const count = wishes.length, middle = Math.floor(count / 2), total = areaOfWishes(wishes);
  for (const split of count < 2 ? [] : count === 2 ? [1] : [middle, middle + 1]) {
    const first = wishes.slice(0, split), second = wishes.slice(split);
    for (const axis of [0, 1] as const) {
      const sideways = front?.along === axis && front.to - front.from > sizeOn(bounds, axis) - NARROWEST;
      for (const way of sideways ? [wayOn(axis)] : [-1, 1]) {
        const [low, high] = way > 0 ? [first, second] : [second, first];
        const at = cutFor(piece, axis, areaOfWishes(low) / total, roomFor(low, sizes), roomFor(high, sizes), front);
        if (at === undefined) continue;
        const [before, after] = halves(axis, at, way);
        choices.push({ lots: [...allot(before, first, sizes), ...allot(after, second, sizes)] });
      }
    }
  }
  for (const corner of piece.isBox ? [] : random.shuffled(innerCorners(piece.cell)).slice(0, 3)) {
    for (const axis of [0, 1] as const) {
      choices.push({ lots: allot(halves(axis, corner[axis], wayOn(axis)).flat(), wishes, sizes) });
    }
  }
  if (front && count > 1 && shortfall({ piece, wishes }, fronts) > 0.3) {
    for (const branch of branchesInto(piece, random.pick(fronts), halls, random)) {
      const parts = around([piece], branch, random);
      choices.push({ lots: allot(sense > 0 ? parts : parts.reverse(), wishes, sizes), branch });
    }
  }
  return choices;
}

function roomFor(wishes: readonly Wish[], sizes: RoomSizes): number {
  let widest = 0;
  for (const { use } of wishes) widest = Math.max(widest, sizes[use].leastWidth);
  return Math.max(NARROWEST, widest + 2 * RIM);
}

/** Where to cut so that a share of the area lies below, both sides are wide enough, and both get a door if they can. */
function cutFor(
  piece: Piece,
  axis: Axis,
  share: number,
  below: number,
  above: number,
  front?: Side,
): number | undefined {
  const { bounds: { min, max }, cell, area } = piece, first = min[axis] + below, last = max[axis] - above;
  if (first > last) return undefined;
  let at = min[axis] + share * (max[axis] - min[axis]);
  for (let step = (max[axis] - min[axis]) / 4; !piece.isBox && step > 0.1; step /= 2) {
    at += areaBelow(cell, axis, at) > share * area ? -step : step;
  }
  at = drawn(at);
  if (front?.along === axis && front.to - front.from >= 2 * DOOR) {
    const doored = Math.max(front.from + DOOR, Math.min(front.to - DOOR, at));
    if (Math.abs(doored - at) < NARROWEST) at = doored;
  }
  at = Math.max(first, Math.min(last, at));
  let snapped = at, nearest = SNAP;
  for (const side of piece.sides) {
    if (side.along !== axis && Math.abs(side.at - at) < nearest) [snapped, nearest] = [side.at, Math.abs(side.at - at)];
  }
  for (const corner of nearest < SNAP || piece.isBox ? [] : cell.outer) {
    if (Math.abs(corner[axis] - at) < nearest) [snapped, nearest] = [corner[axis], Math.abs(corner[axis] - at)];
  }
  return snapped;
}

/** What the rooms of a lot are likely to cost. */
function promise(lot: Lot, hall: readonly Side[], sizes: RoomSizes): number {
  const { piece, wishes } = lot;
  if (piece.width < sizes.closet.leastWidth) return Math.min(1, 2 * piece.floorArea);
  const fronts = doorways(piece, hall);
  if (wishes.length === 1) {
    const { use, onHall } = wishes[0];
    return Math.min(UNFIT, misfit(piece, sizes[use])) + (onHall && !fronts.length ? NO_DOOR : 0);
  }
  let wide = 0, light = 0;
  for (const { use } of wishes) {
    wide = Math.max(wide, sizes[use].width);
    if (sizes[use].daylight > 1) light += 2.5;
  }
  const off = Math.log(piece.area / areaOfWishes(wishes)), dark = Math.max(0, light - piece.facade);
  return wishes.length * (0.3 + 3 * off * off + 1.5 * Math.max(0, wide - piece.width)) + 0.8 * dark +
    (piece.isBox ? 0 : 0.4) + shortfall(lot, fronts);
}

/** The cost of the rooms in a lot that the hall does not yet reach. */
function shortfall({ piece: { bounds, area }, wishes }: Lot, fronts: readonly Side[]): number {
  let needed = 0, doors = 0, served = 0;
  for (const { onHall } of wishes) if (onHall) needed++;
  for (const { along, at, from, to, out } of fronts) {
    const length = Math.min(to + 3, bounds.max[along]) - Math.max(from - 3, bounds.min[along]);
    served += length * Math.min(ROOM_DEPTH, Math.abs(endOn(bounds, across(along), -out) - at));
    doors += Math.min(Math.floor((to - from) / DOOR), Math.floor(length / 2.3) || 1);
  }
  if (!fronts.length) return 1.2 * NO_DOOR * needed;
  return 0.9 * Math.max(0, needed - doors) + 0.05 * Math.max(0, area - served) * needed / wishes.length;
}
