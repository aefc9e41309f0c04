import { type Bounds2, boundsMeet, lengthOf, type Segment } from "../../geometry/polygon.ts";
import { sumOf } from "../../model/lists.ts";
import { NARROWEST_WAY } from "../block/measure.ts";
import { INSIDE_WALL, OUTSIDE_WALL, PARTY_SHARE } from "../plan.ts";
import { measureBox, type RoomMeasures } from "../rooms/measure.ts";
import { misfit, NEEDS_DAYLIGHT, type RoomSize } from "../rooms/score.ts";
import { type FlatFloor, hasDrain, wallsIn } from "./floor.ts";
import type { FlatRoom } from "./program.ts";
import { ROOM_DOOR_WALL, type RowPlan } from "./rows.ts";

/** How good one room is by itself. */
export interface RoomVerdict {
  /** On the scale of `misfit`. */
  readonly cost: number;
  /** One for each thing that will not do, and more for each metre that the room lacks. */
  readonly faults: number;
  readonly floorArea: number;
}

/** The least wall that leaves a kitchen open, or joins two parts of a room, in metres. */
export const OPEN_WALL = 1.7;

const WEIGHT = {
  hallPerM2: 0.14,
  hugeHallPerM2: 0.3,
  darkLivingPerM2: 0.15,
  smallLivingPerM2: 0.25,
  jog: 0.5, // A step in a wall that is too small to be of use.
  squareBathroom: 3.2,
  offStack: 1.5, // A wet room or a kitchen that the pipes of the typical storey do not reach.
} as const;
const LIT_DEPTH = 6.5; // m of living room behind each metre of its outside wall
const SLIM_BATHROOM = 1.6; // Length over width. It puts the fittings along one wall, and the bath across the end.
const SMALLEST_JOG = 0.7; // m
const DOORSTEP = 0.95; // m of floor on each side of a door
const KITCHEN_RUN = 2.6; // m, the least length of a kitchen, for its cupboards
const OUTSIDE_SHARE = 0.25; // m that an outside wall takes from a wall that runs into it
const ON_A_STACK = 0.4; // m by which two wet rooms overlap, so that one stack serves both
const PASSAGE_KEPT = 0.85; // The share of a passage's floor that its largest rectangle must have.
const HAIR = 1e-3; // m
const SQUARE_DIRECTIONS = [[1, 0], [0, 1], [-1, 0], [0, -1]] as const;

/** Judges the size, the shape and the daylight of the room that has some rectangles of a plan. */
export function judgeRoom({ floor, endDoor }: RowPlan, room: FlatRoom, boxes: readonly Bounds2[]): RoomVerdict {
  const measures = measured(floor, boxes);
  let cost = costOfUse(room, measures);
  let faults = pinchesOf(floor, boxes);
  if (room.role === "passage" || (room.role === "entrance" && endDoor !== undefined)) {
    faults += Number(!isUnbroken(floor, boxes[0]));
  } else {
    const flaw = misfit(measures, room.size);
    const tooShort = room.role === "kitchen" ? Math.max(0, KITCHEN_RUN - measures.length) : 0;
    if (flaw < Infinity && !tooShort) cost += flaw;
    else faults += 1 + tooShort + shortfallOf(measures, room.size);
  }
  // A kitchen in a bay has windows on three sides, and so no wall for its cooker and its tall cupboards.
  const { facade, width, length } = measures;
  faults += Number(room.role === "kitchen" && facade > width + length + KITCHEN_RUN);
  for (let i = 1; i < boxes.length; i++) {
    if (!sharesWall(floor, boxes[i - 1], boxes[i], OPEN_WALL)) faults++;
    for (const end of ["min", "max"] as const) {
      const step = Math.abs(boxes[i][end][0] - boxes[i - 1][end][0]);
      if (step > 1e-6 && step < SMALLEST_JOG) cost += WEIGHT.jog;
    }
  }
  const isOnStack = (box: Bounds2): boolean => floor.stacks.some((stack) => boundsMeet(box, stack, -ON_A_STACK));
  if (floor.stacks.length && hasDrain(room.use) && !boxes.some(isOnStack)) cost += WEIGHT.offStack;
  return { cost, faults, floorArea: measures.floorArea };
}

/** Whether two rectangles meet in a wall of some length, with floor to stand on at both sides. */
export function sharesWall(floor: FlatFloor, one: Bounds2, other: Bounds2, length: number): boolean {
  const min: [number, number] = [Math.max(one.min[0], other.min[0]), Math.max(one.min[1], other.min[1])];
  const max: [number, number] = [Math.min(one.max[0], other.max[0]), Math.min(one.max[1], other.max[1])];
  const across = max[0] - min[0] < max[1] - min[1] ? 0 : 1;
  const along = 1 - across;
  if (Math.abs(max[across] - min[across]) > 1e-6 || max[along] - min[along] < length - 1e-6) return false;
  min[across] -= DOORSTEP;
  max[across] += DOORSTEP;
  const inner = floor.largestIn({ min, max });
  const spare = inner.max[along] - inner.min[along] - length;
  if (spare < -1e-6 || inner.max[across] - inner.min[across] < 2 * DOORSTEP - 1e-6) return false;
  return spare >= OUTSIDE_SHARE || !wallsIn(floor.facades, inner).length;
}

/** What counts against a hall, a living room or a bathroom, beside its misfit. */
function costOfUse({ use, size }: FlatRoom, { floorArea, width, length, facade }: RoomMeasures): number {
  if (use === "hall") {
    return WEIGHT.hallPerM2 * floorArea + WEIGHT.hugeHallPerM2 * Math.max(0, floorArea - size.mostArea);
  }
  if (use === "bathroom") return width && WEIGHT.squareBathroom * Math.max(0, SLIM_BATHROOM - length / width);
  if (use !== "living") return 0;
  return WEIGHT.darkLivingPerM2 * Math.max(0, floorArea - LIT_DEPTH * facade) +
    WEIGHT.smallLivingPerM2 * Math.max(0, size.area - floorArea);
}

/** Measures the floor within some rectangles that lie one behind the other. */
function measured(floor: FlatFloor, boxes: readonly Bounds2[]): RoomMeasures {
  let inner: Bounds2 = { min: [0, 0], max: [0, 0] };
  for (let first = 0; first < boxes.length; first++) {
    let [from, to] = [-Infinity, Infinity];
    for (let last = first; last < boxes.length; last++) {
      from = Math.max(from, boxes[last].min[0]);
      to = Math.min(to, boxes[last].max[0]);
      const box = floor.largestIn({ min: [from, boxes[first].min[1]], max: [to, boxes[last].max[1]] });
      if (boxArea(box) > boxArea(inner)) inner = box;
    }
  }
  const facades: Segment[] = [];
  for (const box of boxes) facades.push(...wallsIn(floor.facades, box));
  const { floorArea, width, length, facade } = measureBox(withinPartyWalls(floor, inner), facades, OUTSIDE_WALL.block);
  const beyond = Math.max(0, sumOf(boxes, (box) => floor.areaIn(box)) - boxArea(inner));
  return { floorArea: floorArea + beyond, width, length, facade };
}

/** A rectangle less what the party walls beside it take beyond a partition's share. */
function withinPartyWalls({ partyWalls }: FlatFloor, box: Bounds2): Bounds2 {
  const min: [number, number] = [...box.min];
  const max: [number, number] = [...box.max];
  const extra = PARTY_SHARE - INSIDE_WALL / 2;
  for (const [from, to] of wallsIn(partyWalls, box)) {
    const axis = Math.abs(from[0] - to[0]) < Math.abs(from[1] - to[1]) ? 0 : 1;
    if (from[axis] - box.min[axis] < extra) min[axis] = box.min[axis] + extra;
    else if (box.max[axis] - from[axis] < extra) max[axis] = box.max[axis] - extra;
  }
  return { min, max };
}

function boxArea({ min, max }: Bounds2): number {
  return (max[0] - min[0]) * (max[1] - min[1]);
}

/** About how many metres a room lacks, in width, length or outside wall. */
function shortfallOf({ width, length, facade }: RoomMeasures, { leastWidth, leastArea, daylight }: RoomSize): number {
  return Math.max(0, leastWidth - width) + Math.max(0, leastArea - width * length) / leastWidth +
    (daylight >= NEEDS_DAYLIGHT ? Math.max(0, leastWidth - facade) / leastWidth : 0);
}

/** Whether nothing narrows a passage, or cuts it in two. */
function isUnbroken(floor: FlatFloor, box: Bounds2): boolean {
  const inner = floor.largestIn(box);
  const alongside = lengthOf(wallsIn(floor.facades, box).filter(([a, b]) => Math.abs(a[0] - b[0]) > OUTSIDE_SHARE));
  return !alongside && inner.max[1] - inner.min[1] >= ROOM_DOOR_WALL &&
    boxArea(inner) > PASSAGE_KEPT * floor.areaIn(box);
}

/** Counts the gaps between a notch of the floor and a room's own walls that are too narrow to pass. */
function pinchesOf(floor: FlatFloor, boxes: readonly Bounds2[]): number {
  const holds = (x: number, y: number): boolean =>
    boxes.some(({ min, max }) => x > min[0] && x < max[0] && y >= min[1] && y <= max[1]);
  let pinches = 0;
  for (const [x, y] of floor.notches) {
    if (!holds(x - HAIR, y - HAIR) || !holds(x + HAIR, y + HAIR)) continue;
    for (const [dx, dy] of SQUARE_DIRECTIONS) {
      const isFloor = (by: number): boolean => floor.surrounds([x + dx * by, y + dy * by]);
      const isWalledOff = !holds(x + dx * NARROWEST_WAY, y + dy * NARROWEST_WAY);
      pinches += Number(isWalledOff && isFloor(NARROWEST_WAY) && isFloor(NARROWEST_WAY / 10));
    }
  }
  return pinches;
}
