import type { Bounds2, Segment } from "../../geometry/polygon.ts";
import type { Random } from "../../model/random.ts";
import {
  across,
  type Axis,
  boxOn,
  boxPolygon,
  common,
  drawn,
  endOn,
  isWithin,
  middleOn,
  pointOn,
  reach,
  SAME,
  sizeOn,
} from "./boxes.ts";
import type { Core } from "./core.ts";
import { DOOR, HALF_WALL, overlap, RIM, type Side, sidesOf } from "./piece.ts";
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
  const { along, low, high, run, served } = core, width = high - low;
  const wings = field.wings.map((corner) => corner[along]);
  const ends = [-1, 1].map((way, i) => {
    // Stopping just inside a wing lets a branch turn into it.
    const turns = wings.map((at) => at + way * (width + RIM))
      .filter((at) => way * (run[i] - at) > END_ROOM.least && way * (run[i] - at) < LONGEST_ENTRY + 1);
    const end = turns.length && random.chance(0.6)
      ? random.pick(turns)
      : drawn(run[i] - way * random.between(...END_ROOM.usual));
    return way * (end - served[i]) > 0.5 && !random.chance(STOPS_SHORT) ? end : served[i];
  });
  // A hall that is too short grows at its roomier end, then at the other, and last gives up the room at its end.
  const roomier = run[1] - ends[1] > ends[0] - run[0] ? 1 : 0;
  for (const [i, kept] of [[roomier, END_ROOM.least], [1 - roomier, 0], [roomier, 0]]) {
    const way = 2 * i - 1, spare = Math.max(0, way * (run[i] - ends[i]) - kept);
    ends[i] += way * Math.min(spare, Math.max(0, least - (ends[1] - ends[0])));
  }
  const out = [0, 1].map((i) => Math.abs(run[i] - ends[i]) < END_ROOM.least - SAME);
  const door = random.integer(0, 1);
  if (entry && !out.includes(true) && Math.abs(run[door] - ends[door]) < LONGEST_ENTRY) out[door] = true;
  const [from, to] = ends.map((end, i) => out[i] ? run[i] : end);
  const inset = out.map((isOut) => HALF_WALL + (isOut ? RIM : 0)), middle = (low + high) / 2;
  const centreline: Segment = [pointOn(along, from + inset[0], middle), pointOn(along, to - inset[1], middle)];
  return stripOf(field, along, boxOn(along, from, to, low, high), centreline);
}

/** Some ways to lead a branch from the stretch `front` of a hall's edge into a plot. */
export function branchesInto(field: Field, plot: Plot, front: Side, halls: readonly Strip[], random: Random): Strip[] {
  const { bounds } = plot, aside = front.along, along = across(aside), way = front.out;
  const width = sizeOn(halls[0].box, across(halls[0].along));
  if (front.to - front.from < width - SAME) return [];
  const first = bounds.min[aside], last = bounds.max[aside];
  const wings = field.corners.filter((corner) => isWithin(bounds, corner, RIM + SAME)).map((corner) => corner[aside]);
  const middle = drawn((first + last - width) / 2 + random.between(-0.4, 0.4));
  const lows = [middle, random.pick([front.from, front.to - width])];
  if (wings.length) lows.push(random.pick(wings) + RIM, random.pick(wings) - RIM - width);
  const parent = halls.find(({ sides }) => sides.some((side) => overlap(side, front) > SAME))!;
  return [...new Set(lows.map((low) => Math.max(front.from, Math.min(front.to - width, low))))].flatMap((low) => {
    if (Math.max(low - first, last - low - width) < BAND && parent.along !== along) return [];
    const stops = [
      reach(field.outline, along, front.at, way, low - RIM, low + width + RIM),
      endOn(plot.box, along, way),
    ];
    for (const box of field.taken) {
      const ahead = way * (endOn(box, along, way) - front.at) > SAME;
      if (ahead && box.min[aside] < low + width - SAME && box.max[aside] > low + SAME) {
        stops.push(endOn(box, along, -way));
      }
    }
    const free = Math.min(...stops.map((stop) => way * (stop - front.at)));
    if (free < DOOR + END_ROOM.least) return [];
    const length = Math.max(DOOR + 0.05, drawn(free - random.between(...END_ROOM.usual)));
    const end = front.at + way * length, centre = low + width / 2;
    const start = parent.along === along ? front.at - way * HALF_WALL : middleOn(parent.box, along);
    const centreline: Segment = [pointOn(along, start, centre), pointOn(along, end - way * HALF_WALL, centre)];
    return [stripOf(field, along, boxOn(along, front.at, end, low, low + width), centreline)];
  });
}

function stripOf({ taken }: Field, along: Axis, box: Bounds2, centreline: Segment): Strip {
  const sides = sidesOf(boxPolygon(box));
  for (const bay of taken) {
    const i = sides.findIndex(({ along, at, from, to, out }) =>
      Math.abs(endOn(bay, across(along), -out) - at) < SAME && bay.min[along] < to && bay.max[along] > from
    );
    if (i < 0) continue;
    const { along, at, from, to, out } = sides[i];
    const parts = [{ along, at, from, to: bay.min[along], out }, { along, at, from: bay.max[along], to, out }];
    sides.splice(i, 1, ...parts.filter(({ from, to }) => to - from > SAME));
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
  const [before, after] = [-1, 1].map((way) => {
    const end = endOn(box, along, way), far = way * Infinity;
    const both = random.chance(0.25), first = random.chance(0.5);
    const takesLow = both || thinBelow || (first && !thinAbove), takesHigh = both || thinAbove || !takesLow;
    const isOut = way * (endOn(bounds, along, way) - end) < SAME;
    const cap = boxOn(along, end, far, takesLow && !isOut ? -Infinity : low, takesHigh && !isOut ? Infinity : high);
    return { cap, low: takesLow && !isOut ? end : far, high: takesHigh && !isOut ? end : far };
  });
  const boxes = [
    boxOn(along, before.low, after.low, -Infinity, low),
    after.cap,
    boxOn(along, before.high, after.high, high, Infinity),
    before.cap,
  ].map((each) => common(each, whole)).filter((each) => sizeOn(each, 0) > SAME && sizeOn(each, 1) > SAME);
  return along ? boxes.reverse() : boxes;
}

/** The stretches of the halls' edges that a plot lies against, and that could take a door. */
export function frontsOf({ bounds: { min, max } }: Plot, sides: readonly Side[]): Side[] {
  const fronts: Side[] = [];
  for (const side of sides) {
    const { along, at, out } = side;
    if (Math.abs((out > 0 ? min : max)[1 - along] - at) > SAME) continue;
    const from = Math.max(side.from, min[along]), to = Math.min(side.to, max[along]);
    if (to - from > DOOR - SAME) fronts.push({ along, at, from, to, out });
  }
  return fronts;
}
