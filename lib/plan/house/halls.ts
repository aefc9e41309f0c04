import type { Bounds2, Segment } from "../../geometry/polygon.ts";
import type { Random } from "../../model/random.ts";
import {
  across,
  type Axis,
  boxOn,
  boxPolygon,
  drawn,
  endOn,
  innerCorners,
  middleOn,
  pointOn,
  reach,
  SAME,
  sizeOn,
} from "./boxes.ts";
import type { Core } from "./core.ts";
import { DOOR, HALF_WALL, type Piece, piecesIn, type Plate, RIM, type Side, sidesOf } from "./piece.ts";

/** A straight stretch of hall. */
export interface Strip {
  readonly along: Axis;
  readonly box: Bounds2;
  readonly sides: readonly Side[];
  readonly centreline: Segment;
}

const END_ROOM = { least: 2.2, usual: [3.1, 4.4] } as const; // m that a hall leaves between its end and the wall.
const LONGEST_ENTRY = 4.7; // m of hall that are spent on reaching a front door.
const BAND = 3; // m, the least depth of the rooms beside a branch.

/** The hall that passes the stair and the shaft. With `entry`, it runs on to an outside wall where one is near. */
export function mainHall(plate: Plate, core: Core, least: number, entry: boolean, random: Random): Strip {
  const { along, low, high, run, served } = core, width = high - low;
  const wings = innerCorners(plate.outline).map((corner) => corner[along]);
  const ends = [-1, 1].map((way, i) => {
    // Stopping just inside a wing lets a branch turn into it.
    const turns = wings.map((at) => at + way * (width + RIM))
      .filter((at) => way * (run[i] - at) > END_ROOM.least && way * (run[i] - at) < LONGEST_ENTRY + 1);
    const end = turns.length && random.chance(0.6)
      ? random.pick(turns)
      : drawn(run[i] - way * random.between(...END_ROOM.usual));
    return way * (end - served[i]) > 0.5 ? end : served[i];
  });
  const roomier = run[1] - ends[1] > ends[0] - run[0] ? 1 : 0;
  for (const i of [roomier, 1 - roomier]) {
    const way = 2 * i - 1, spare = Math.max(0, way * (run[i] - ends[i]) - (i === roomier ? END_ROOM.least : 0));
    ends[i] += way * Math.min(spare, Math.max(0, least - (ends[1] - ends[0])));
  }
  const out = [0, 1].map((i) => Math.abs(run[i] - ends[i]) < END_ROOM.least - SAME);
  const door = random.integer(0, 1);
  if (entry && !out.includes(true) && Math.abs(run[door] - ends[door]) < LONGEST_ENTRY) out[door] = true;
  const [from, to] = ends.map((end, i) => out[i] ? run[i] : end);
  const inset = out.map((isOut) => HALF_WALL + (isOut ? RIM : 0)), middle = (low + high) / 2;
  const centreline: Segment = [pointOn(along, from + inset[0], middle), pointOn(along, to - inset[1], middle)];
  return stripOf(along, boxOn(along, from, to, low, high), centreline);
}

/** Some ways to lead a branch of the hall from the stretch `front` into a piece. */
export function branchesInto(piece: Piece, front: Side, halls: readonly Strip[], random: Random): Strip[] {
  const { bounds, cell, plate } = piece, along = across(front.along), way = -front.out;
  const width = sizeOn(halls[0].box, across(halls[0].along));
  if (front.to - front.from < width - SAME) return [];
  const first = bounds.min[front.along], last = bounds.max[front.along];
  const beside = innerCorners(cell).flatMap((corner) => [corner[front.along] + RIM, corner[front.along] - RIM - width]);
  const middle = drawn((first + last - width) / 2 + random.between(-0.4, 0.4));
  const lows = [middle, random.pick([front.from, front.to - width]), ...random.shuffled(beside).slice(0, 2)]
    .map((low) => Math.max(front.from, Math.min(front.to - width, low)));
  const parent = halls.find(({ sides }) => sides.some((side) => faces(side, front)))!;
  return [...new Set(lows)].flatMap((low) => {
    if (Math.max(low - first, last - low - width) < BAND && parent.along !== along) return [];
    const inside = reach(plate.outline, along, front.at, way, low - RIM, low + width + RIM);
    const free = Math.min(
      way * (reach(cell, along, front.at, way, low, low + width) - front.at),
      way * (inside - front.at),
    );
    const length = drawn(free - random.between(...END_ROOM.usual));
    if (free < DOOR + END_ROOM.least) return [];
    const end = front.at + way * Math.max(length, DOOR + 0.05), centre = low + width / 2;
    const start = parent.along === along ? front.at - way * HALF_WALL : middleOn(parent.box, along);
    const centreline: Segment = [pointOn(along, start, centre), pointOn(along, end - way * HALF_WALL, centre)];
    return [stripOf(along, boxOn(along, front.at, end, low, low + width), centreline)];
  });
}

function faces(side: Side, front: Side): boolean {
  return side.along === front.along && Math.abs(side.at - front.at) < SAME && side.from < front.from + SAME &&
    side.to > front.to - SAME;
}

function stripOf(along: Axis, box: Bounds2, centreline: Segment): Strip {
  return { along, box, sides: sidesOf(boxPolygon(box)), centreline };
}

/**
 * What a strip leaves of some pieces, anticlockwise: a band on each side and a cap at each end. A cap takes one of the
 * corners beside it or both, so that it is wide enough for a room.
 */
export function around(pieces: readonly Piece[], { along, box }: Strip, random: Random): Piece[] {
  const other = across(along), low = box.min[other], high = box.max[other];
  const [before, after] = [-1, 1].map((way) => {
    const end = endOn(box, along, way), beyond = end + way * 0.01;
    const room = (side: number): number =>
      Math.max(
        0,
        ...pieces.map(({ bounds }) =>
          bounds.min[along] < beyond && beyond < bounds.max[along]
            ? side * (endOn(bounds, other, side) - endOn(box, other, side))
            : 0
        ),
      );
    const below = room(-1), above = room(1), both = random.chance(0.25), first = random.chance(0.5);
    const takesLow = both || below < BAND - 1 || (first && above >= BAND - 1);
    const takesHigh = both || above < BAND - 1 || !takesLow;
    const far = way * Infinity;
    const cap = boxOn(along, end, far, takesLow ? -Infinity : low, takesHigh ? Infinity : high);
    return { cap, low: takesLow ? end : far, high: takesHigh ? end : far };
  });
  const boxes = [
    boxOn(along, before.low, after.low, -Infinity, low),
    after.cap,
    boxOn(along, before.high, after.high, high, Infinity),
    before.cap,
  ];
  return (along ? boxes.reverse() : boxes).flatMap((each) => pieces.flatMap((piece) => piecesIn(piece, each)));
}
