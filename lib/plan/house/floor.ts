import { type Bounds2, distanceToRing, type Polygon } from "../../geometry/polygon.ts";
import { OUTSIDE_WALL } from "../plan.ts";
import { measureRectangle, type RoomMeasures } from "../rooms/measure.ts";
import {
  type Axis,
  boxArea,
  boxesAround,
  type BoxSide,
  common,
  HALF_WALL,
  lengthOn,
  overlaps,
  pointOn,
  RIM,
  SAME,
  sharedSide,
  sizeOn,
} from "./boxes.ts";
import type { HouseRoomType } from "./program.ts";

/** A stretch of a rectangle's side that has the outside wall on it, or only a scrap of floor before that wall. */
export interface Facade extends BoxSide {
  /** One that faces the `roof` of a lower part can have no window. */
  readonly faces: "street" | "side" | "garden" | "courtyard" | "roof";
  /** The depth of that scrap, in metres, at `from` and at `to`. */
  readonly gaps: readonly [number, number];
}

/** What a floor's rooms are laid around. */
export interface FloorFrame {
  readonly outline: Polygon;
  /** The shaft, and what else takes a bite out of a room. */
  readonly notches: readonly Bounds2[];
  /** The wet rooms of the floor below, where there is one. */
  readonly wetBelow: readonly Bounds2[] | undefined;
}

/** A room, or one straight strip of the hall. Its cell is `box` and `alcoves`, without the floor's notches. */
export interface HouseRoom {
  readonly type: HouseRoomType;
  readonly box: Bounds2;
  readonly alcoves: readonly Bounds2[];
  readonly facades: readonly Facade[];
  /** The index of the room from which it is entered, or −1. */
  readonly parent: number;
}

/** A rectangle of floor that has no room yet. */
export interface Vacancy {
  readonly box: Bounds2;
  readonly facades: readonly Facade[];
  /** What it is likely to cost, and how many rooms with windows it is likely to hold. */
  readonly cost: number;
  readonly holds: number;
}

/** A floor, part or all of which has rooms. */
export interface FloorLayout {
  readonly frame: FloorFrame;
  /** The axis of each strip of the hall. The strips are the first of `rooms`. */
  readonly halls: readonly Axis[];
  readonly rooms: readonly HouseRoom[];
  readonly vacancies: readonly Vacancy[];
  /** That of its rooms, on the scale of `misfit`. */
  readonly cost: number;
}

/** The length of shared edge that takes a door with its jambs, in metres. */
export const DOORWAY = 1.05;

const NO_ROOM = measureRectangle(0, 0, 0);
const PAST_NOTCH = 1.1; // m between centrelines, the narrowest part of a room that passes a notch.

/** Measures the room that a rectangle would be, without the notches in it. */
export function measureBox(box: Bounds2, facades: readonly Facade[], notches: readonly Bounds2[]): RoomMeasures {
  const whole = measureClear(box, facades);
  let largest = box;
  let floorArea = whole.floorArea;
  for (const notch of notches) {
    if (!overlaps(box, notch)) continue;
    const bite = common(box, notch);
    const deep = sizeOn(notch, 0) > sizeOn(notch, 1) ? 1 : 0;
    if (sizeOn(box, deep) - sizeOn(bite, deep) < PAST_NOTCH) return NO_ROOM;
    floorArea -= boxArea(bite);
    const parts = [...boxesAround(largest, bite, 0), ...boxesAround(largest, bite, 1)];
    if (!parts.length) return NO_ROOM;
    largest = parts.reduce((a, b) => boxArea(b) > boxArea(a) ? b : a);
  }
  if (largest === box) return whole;
  const { width, length } = measureClear(largest, facades);
  return { floorArea: Math.max(floorArea, width * length), width, length, facade: whole.facade };
}

function measureClear(box: Bounds2, facades: readonly Facade[]): RoomMeasures {
  let length = 0;
  let outside = 0;
  let scraps = 0;
  for (const facade of facades) {
    const shared = lengthOn(box, facade);
    if (shared <= SAME) continue;
    if (facade.faces !== "roof") length += shared;
    const { along, from, to, gaps } = facade;
    const middle = (Math.max(from, box.min[along]) + shared / 2 - from) / (to - from);
    scraps += shared * (gaps[0] + (gaps[1] - gaps[0]) * middle);
    outside |= sideBit(along, facade.out);
  }
  const wall = (along: Axis, out: number): number => outside & sideBit(along, out) ? OUTSIDE_WALL.house : HALF_WALL;
  const clear = measureRectangle(
    sizeOn(box, 0) - wall(1, -1) - wall(1, 1),
    sizeOn(box, 1) - wall(0, -1) - wall(0, 1),
    length,
  );
  return scraps > SAME ? { ...clear, floorArea: clear.floorArea + scraps } : clear;
}

/** Each of a rectangle's four sides has one bit, so that a set of them is a number. */
function sideBit(along: Axis, out: number): number {
  return 1 << (2 * along + (out > 0 ? 1 : 0));
}

/** The stretch of a side of `own` through which a door could lead into `other`, if there is one. */
export function doorwayBetween(own: Bounds2, other: Bounds2, { outline, notches }: FloorFrame): BoxSide | undefined {
  const side = sharedSide(own, other);
  if (!side || side.to - side.from < DOORWAY - SAME) return undefined;
  const { along, at, out } = side;
  let { from, to } = side;
  for (const { min, max } of notches) {
    const isNear = min[1 - along] < at + DOORWAY && max[1 - along] > at - DOORWAY;
    if (!isNear || min[along] > to - SAME || max[along] < from + SAME) continue;
    if (min[along] - from > to - max[along]) to = min[along];
    else from = max[along];
  }
  if (to - from >= DOORWAY - SAME && to - from < DOORWAY + 2 * RIM) {
    from += rimAt(outline, along, from, at);
    to -= rimAt(outline, along, to, at);
  }
  return to - from < DOORWAY - SAME ? undefined : { along, at, from, to, out };
}

/** What an outside wall takes at a point of a cell's edge, beyond what an inside wall would. */
export function rimAt(outline: Polygon, along: Axis, u: number, at: number): number {
  const point = pointOn(along, u, at);
  return [outline.outer, ...outline.holes].some((ring) => distanceToRing(ring, point) < RIM - SAME) ? RIM : 0;
}
