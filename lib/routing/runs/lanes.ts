import { cross2, dot2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { BlockerGrid } from "./blocker_grid.ts";
import type { Blocker, Sweep } from "./blockers.ts";

/** The most room that a duct may take, without its insulation. */
export interface SectionLimit {
  /** Level, across the duct, in metres. */
  readonly width: number;
  /** Square to that, in metres. */
  readonly height: number;
}

/** What the rooms of a building allow one duct, and what they cost it. */
export interface Terrain {
  /** What it costs to pass through a wall into a room, in metres of duct. Infinity forbids it. */
  entryCost(room: string | undefined): number;
  /** What a metre of duct costs in a room. At least 1. */
  lengthCost(room: string | undefined): number;
  /** The unit directions in which ducts may run at a place. Each stands for its opposite too. */
  axesAt(room: string | undefined, at: Vec2): readonly Vec2[];
}

/** Where a lane passes through a wall. */
export interface WallCrossing {
  readonly wall: Blocker;
  /** The distances along the lane between which the duct is in the wall. */
  readonly from: number;
  readonly to: number;
  /** The room beyond it. */
  readonly room: string | undefined;
  /** What the lane has cost up to `from`, this wall included. */
  readonly cost: number;
}

/** A straight line along which a duct of one size is free. */
export interface Lane {
  /** The farthest that the middle of a fitting may lie. */
  readonly end: number;
  /** What stops it there. */
  readonly stoppedBy: Blocker | undefined;
  /** Where it would end without that one blocker, which may be the duct that it is to join. */
  readonly endBeyond: number;
  /** In order. */
  readonly crossings: readonly WallCrossing[];
}

/** What a duct keeps from everything beside it, in metres. It covers a rounded throat and a damper's casing. */
export const SIDE_GAP = 0.035;

/** What a duct keeps from everything over and under it, in metres. */
export const LEVEL_GAP = 0.018;

/** The length of a fitting's arm beyond the ducts that it must clear, in metres. */
export const COLLAR = 0.03;

/** Ducts meet each other and pass through walls at 43° or more. */
export const LEAST_SINE = 0.68;

/** Follows a box from a room, through the walls that it may cross, to the first thing that stops it. */
export function laneOf(
  grid: BlockerGrid,
  sweep: Sweep,
  room: string | undefined,
  terrain: Terrain,
): Lane {
  const { origin, direction, half } = sweep;
  const walls: { -readonly [K in keyof WallCrossing]: WallCrossing[K] }[] = [];
  let end = sweep.to;
  let endBeyond = sweep.to;
  let stoppedBy: Blocker | undefined;
  for (const { blocker, enter, exit } of grid.hits(sweep)) {
    const wall = blocker.partition;
    const sine = wall ? cross2(wall.along, direction) : 0;
    if (wall && Math.abs(sine) >= LEAST_SINE) {
      // A wall that the box has left behind at its start is the one that it came through.
      const ahead = cross2(wall.along, sub2(wall.from, origin)) / sine > 0;
      const into = sine > 0 ? wall.left : wall.right;
      const cost = ahead ? terrain.entryCost(into) : Infinity;
      if (cost < Infinity) {
        walls.push({ wall: blocker, from: enter + half, to: exit - half, room: into, cost });
        continue;
      }
    }
    if (enter < end) {
      endBeyond = end;
      end = enter;
      stoppedBy = blocker;
    } else if (enter < endBeyond) endBeyond = enter;
  }
  if (walls.length > 1) walls.sort((a, b) => a.from - b.from);
  let spent = 0;
  let done = 0;
  for (const crossing of walls) {
    crossing.cost = spent += crossing.cost + Math.max(0, crossing.from - done) * terrain.lengthCost(room);
    done = crossing.from;
    room = crossing.room;
  }
  return { end, endBeyond, stoppedBy, crossings: walls };
}

/** The last wall that a lane has passed at a distance. */
export function crossingBefore({ crossings }: Lane, distance: number): WallCrossing | undefined {
  let last: WallCrossing | undefined;
  for (let i = 0; i < crossings.length && crossings[i].from < distance; i++) last = crossings[i];
  return last;
}

/** The first distance from `distance` on at which something that reaches `reach` each way is in no wall. */
export function pastWalls({ crossings }: Lane, distance: number, reach: number): number {
  for (const { from, to } of crossings) {
    if (distance > from - COLLAR - reach + 1e-9 && distance < to + COLLAR + reach) distance = to + COLLAR + reach;
  }
  return distance;
}

/** Whether two unit directions are the same, to within about half a degree. */
export function sameWay(a: Vec2, b: Vec2): boolean {
  return dot2(a, b) > 0.99995;
}
