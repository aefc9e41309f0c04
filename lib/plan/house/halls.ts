import type { Bounds2, Segment } from "../../geometry/polygon.ts";
import type { Random } from "../../model/random.ts";
import { across, type Axis, boxOn, drawn, endOn, isWithin, middleOn, pointOn, reach, SAME, sizeOn } from "./boxes.ts";
import type { Core } from "./core.ts";
import { DOOR, HALF_WALL, overlap, RIM, type Side } from "./piece.ts";
import type { Field, Plot } from "./plots.ts";

/** A straight stretch of hall. */
export interface Strip {
  readonly along: Axis;
  readonly box: Bounds2;
  /** Its edges, where neither the stair nor the shaft stands against them. */
  readonly sides: readonly Side[];
  readonly centreline: Segment;
}

const END_ROOM = { least: 2.2, usual: [3.1, 4.4] } as const; // m that a hall leaves between its end and the wall.
const LONGEST_ENTRY = 4.7; // m of hall that are spent on reaching a front door.
const STOPS_SHORT = 0.12; // The chance that a hall goes no further than the core.
const THIN_BAND = 1.8; // m. A band that is no deeper than this is not run on past the end of a hall.
const BAND = 2.8; // m, the least depth of the rooms beside a branch.

/** The hall that passes the stair and the shaft. With `entry`, it runs on to an outside wall where one is near. */
export function mainHall(field: Field, core: Core, least: number, entry: boolean, random: Random): Strip {
  const { along, low, high, run } = core, middle = (low + high) / 2;
  const ends = [hallEnd(field, core, 0, random), hallEnd(field, core, 1, random)];
  // A hall that is too short grows at its roomier end, then at the other, and last gives up the room at its end.
  const roomier = run[1] - ends[1] > ends[0] - run[0] ? 1 : 0;
  for (let step = 0; step < 3 && ends[1] - ends[0] < least; step++) {
    const i = step === 1 ? 1 - roomier : roomier, way = 2 * i - 1;
    const spare = Math.max(0, way * (run[i] - ends[i]) - (step ? 0 : END_ROOM.least));
    ends[i] += way * Math.min(spare, least - (ends[1] - ends[0]));
  }
  const gaps = [Math.abs(run[0] - ends[0]), Math.abs(run[1] - ends[1])], door = random.integer(0, 1);
  const out = [gaps[0] < END_ROOM.least - SAME, gaps[1] < END_ROOM.least - SAME];
  if (entry && !out[0] && !out[1] && gaps[door] < LONGEST_ENTRY) out[door] = true;
  const from = out[0] ? run[0] : ends[0], to = out[1] ? run[1] : ends[1];
  return stripOf(field, along, boxOn(along, from, to, low, high), [
    pointOn(along, from + (HALF_WALL + (out[0] ? RIM : 0)), middle),
    pointOn(along, to - (HALF_WALL + (out[1] ? RIM : 0)), middle),
  ]);
}

/** Where the main hall would stop at its low end, 0, or its high end, 1. */
function hallEnd({ wings }: Field, { along, low, high, run, served }: Core, i: number, random: Random): number {
  // Stopping just inside a wing lets a branch turn into it.
  const way = 2 * i - 1, turns: number[] = [];
  for (const corner of wings) {
    const at = corner[along] + way * (high - low + RIM), room = way * (run[i] - at);
    if (room > END_ROOM.least && room < LONGEST_ENTRY + 1) turns.push(at);
  }
  const end = turns.length && random.chance(0.6) ? random.pick(turns) : drawn(run[i] - way * endRoom(random));
  return way * (end - served[i]) > 0.5 && !random.chance(STOPS_SHORT) ? end : served[i];
}

function endRoom(random: Random): number {
  return random.between(END_ROOM.usual[0], END_ROOM.usual[1]);
}

/** Some ways to lead a branch from the stretch `front` of a hall's edge into a plot. */
export function branchesInto(field: Field, plot: Plot, front: Side, halls: readonly Strip[], random: Random): Strip[] {
  const { bounds } = plot, aside = front.along, along = across(aside), way = front.out;
  const width = sizeOn(halls[0].box, across(halls[0].along));
  if (front.to - front.from < width - SAME) return [];
  const first = bounds.min[aside], last = bounds.max[aside];
  const wings: number[] = [], strips: Strip[] = [];
  for (const corner of field.corners) if (isWithin(bounds, corner, RIM + SAME)) wings.push(corner[aside]);
  const middle = drawn((first + last - width) / 2 + random.between(-0.4, 0.4));
  const lows = [middle, random.pick([front.from, front.to - width])];
  if (wings.length) lows.push(random.pick(wings) + RIM, random.pick(wings) - RIM - width);
  const parent = halls.find(({ sides }) => sides.some((side) => overlap(side, front) > SAME))!;
  for (let i = 0; i < lows.length; i++) {
    const low = lows[i] = Math.max(front.from, Math.min(front.to - width, lows[i]));
    if (lows.indexOf(low) < i || (Math.max(low - first, last - low - width) < BAND && parent.along !== along)) continue;
    const wall = reach(field.outline, along, front.at, way, low - RIM, low + width + RIM);
    let free = Math.min(way * (wall - front.at), way * (endOn(plot.box, along, way) - front.at));
    for (const box of field.taken) {
      const ahead = way * (endOn(box, along, way) - front.at) > SAME;
      if (ahead && box.min[aside] < low + width - SAME && box.max[aside] > low + SAME) {
        free = Math.min(free, way * (endOn(box, along, -way) - front.at));
      }
    }
    if (free < DOOR + END_ROOM.least) continue;
    const length = Math.max(DOOR + 0.05, drawn(free - endRoom(random)));
    const end = front.at + way * length, centre = low + width / 2;
    const start = parent.along === along ? front.at - way * HALF_WALL : middleOn(parent.box, along);
    const centreline: Segment = [pointOn(along, start, centre), pointOn(along, end - way * HALF_WALL, centre)];
    strips.push(stripOf(field, along, boxOn(along, front.at, end, low, low + width), centreline));
  }
  return strips;
}

function stripOf({ taken }: Field, along: Axis, box: Bounds2, centreline: Segment): Strip {
  const x0 = box.min[0], y0 = box.min[1], x1 = box.max[0], y1 = box.max[1];
  const sides: Side[] = [
    { along: 1, at: x0, from: y0, to: y1, out: -1 },
    { along: 0, at: y0, from: x0, to: x1, out: -1 },
    { along: 1, at: x1, from: y0, to: y1, out: 1 },
    { along: 0, at: y1, from: x0, to: x1, out: 1 },
  ];
  for (const bay of taken) {
    for (let i = 0; i < sides.length; i++) {
      const { along, at, from, to, out } = sides[i], start = bay.min[along], end = bay.max[along];
      if (Math.abs(endOn(bay, across(along), -out) - at) >= SAME || start >= to || end <= from) continue;
      const before = { along, at, from, to: start, out }, after = { along, at, from: end, to, out };
      if (start - from > SAME && to - end > SAME) sides.splice(i, 1, before, after);
      else if (start - from > SAME) sides[i] = before;
      else if (to - end > SAME) sides[i] = after;
      else sides.splice(i, 1);
      break;
    }
  }
  return { along, box, sides, centreline };
}

/**
 * What a strip leaves of the rectangle `whole`, whose floor lies in `bounds`. Anticlockwise: a band on each side and a
 * cap at each end. A cap takes one of the corners beside it or both, so that it is wide enough for a room.
 */
export function around(whole: Bounds2, bounds: Bounds2, { along, box }: Strip, random: Random): Bounds2[] {
  const other = across(along), low = box.min[other], high = box.max[other];
  const thinBelow = low - bounds.min[other] < THIN_BAND, thinAbove = bounds.max[other] - high < THIN_BAND;
  const start = box.min[along], end = box.max[along], boxes: Bounds2[] = [];
  const before = capCorners(thinBelow, thinAbove, start - bounds.min[along] < SAME, random);
  const after = capCorners(thinBelow, thinAbove, bounds.max[along] - end < SAME, random);
  const u0 = whole.min[along], u1 = whole.max[along], v0 = whole.min[other], v1 = whole.max[other];
  const add = (from: number, to: number, below: number, above: number): void => {
    from = Math.max(from, u0), to = Math.min(to, u1), below = Math.max(below, v0), above = Math.min(above, v1);
    if (to - from > SAME && above - below > SAME) boxes.push(boxOn(along, from, to, below, above));
  };
  add(before.low ? start : u0, after.low ? end : u1, v0, low);
  add(end, u1, after.low ? v0 : low, after.high ? v1 : high);
  add(before.high ? start : u0, after.high ? end : u1, high, v1);
  add(u0, start, before.low ? v0 : low, before.high ? v1 : high);
  return along ? boxes.reverse() : boxes;
}

/** The corners that a cap takes: none where the hall `isOut` at the outside wall. */
function capCorners(
  thinBelow: boolean,
  thinAbove: boolean,
  isOut: boolean,
  random: Random,
): { low: boolean; high: boolean } {
  const both = random.chance(0.25), first = random.chance(0.5), low = both || thinBelow || (first && !thinAbove);
  return { low: low && !isOut, high: (both || thinAbove || !low) && !isOut };
}

/** The stretches of the halls' edges that a plot lies against, and that could take a door. */
export function frontsOf({ bounds }: Plot, sides: readonly Side[]): Side[] {
  const fronts: Side[] = [];
  for (let i = 0; i < sides.length; i++) {
    if (!isFront(bounds, sides[i])) continue;
    const { along, at, from, to, out } = sides[i];
    fronts.push({ along, at, from: Math.max(from, bounds.min[along]), to: Math.min(to, bounds.max[along]), out });
  }
  return fronts;
}

/** Whether a plot could have a door to the halls. */
export function hasFront({ bounds }: Plot, sides: readonly Side[]): boolean {
  for (let i = 0; i < sides.length; i++) if (isFront(bounds, sides[i])) return true;
  return false;
}

/** Whether a rectangle lies against enough of a hall's side for a door. */
export function isFront({ min, max }: Bounds2, side: Side): boolean {
  const { along } = side;
  return Math.abs((side.out > 0 ? min : max)[1 - along] - side.at) <= SAME &&
    Math.min(side.to, max[along]) - Math.max(side.from, min[along]) > DOOR - SAME;
}
