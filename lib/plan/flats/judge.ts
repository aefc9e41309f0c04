import { type Bounds2, boundsMeet, lengthOf, type Segment } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { sumOf } from "../../model/lists.ts";
import { isKitchen, isWet } from "../../model/uses.ts";
import { DOOR_WALL, NARROWEST_WAY } from "../block/measure.ts";
import { INSIDE_WALL, OUTSIDE_WALL, PARTY_SHARE } from "../plan.ts";
import { measureBox, type RoomMeasures } from "../rooms/measure.ts";
import { misfit, NEEDS_DAYLIGHT, type RoomSize } from "../rooms/score.ts";
import { type FlatFloor, wallsIn } from "./floor.ts";
import type { FlatProgram, FlatRole, FlatRoom } from "./program.ts";
import { boxesOf, ROOM_DOOR_WALL, type RowPlan } from "./rows.ts";

/** A plan, with how good it is. */
export interface JudgedPlan {
  readonly plan: RowPlan;
  readonly program: FlatProgram;
  /** On the scale of `misfit`. A fault adds to it too, so that a search can tell a near miss from a hopeless plan. */
  readonly cost: number;
  /** Whether it has no fault: every room has its least size, its daylight and a way in. */
  readonly isSound: boolean;
  readonly boxes: ReadonlyMap<FlatRoom, readonly Bounds2[]>;
  /** The room from which each is entered. */
  readonly entries: ReadonlyMap<FlatRoom, FlatRoom>;
}

const FAULT = 25; // The cost of a room that will not do, and again for each metre that it is too narrow.
const WEIGHT = {
  hallPerM2: 0.14,
  darkLivingPerM2: 0.15,
  smallLivingPerM2: 0.2,
  jog: 0.5, // A step in a wall that is too small to be of use.
  lonelyWetRoom: 0.4, // One that shares no wall with another, and so needs a stack of its own.
  squareBathroom: 2,
  largerThanMainBedroom: 0.3,
} as const;
const LIT_DEPTH = 6.5; // m of living room behind each metre of its outside wall
const SLIM_BATHROOM = 1.6; // Length over width. It puts the fittings along one wall, and the bath across the end.
const SMALLEST_JOG = 0.7; // m
const DOORSTEP = 0.95; // m of floor on each side of a door
const OPEN_WALL = 1.7; // m, the least wall that leaves a kitchen open, or joins two parts of a room
const KITCHEN_RUN = 2.6; // m, the least length of a kitchen, for its cupboards
const HAIR = 1e-3; // m
const SQUARE_DIRECTIONS = [[1, 0], [0, 1], [-1, 0], [0, -1]] as const;
const OUTSIDE_SHARE = 0.25; // m that an outside wall takes from a wall that runs into it

/** Judges the sizes, the daylight and the connections of a plan's rooms. It gives up once the cost passes `limit`. */
export function judge(plan: RowPlan, program: FlatProgram, limit: number): JudgedPlan | undefined {
  const { floor } = plan;
  if (plan.rows.some(({ cuts }) => cuts.some((cut, i) => i > 0 && cut <= cuts[i - 1]))) return undefined;
  const boxes = boxesOf(plan, program);
  const first = program.rooms.find((room) => boxes.has(room))!;
  let cost = program.cost +
    sumOf(program.rooms, (room) => room.use === "hall" ? 0 : Math.max(0, boxes.has(room) ? -room.worth : room.worth));
  let faults = 0;
  const isHopeless = (): boolean => cost + FAULT * faults >= limit;
  let mainArea = Infinity;
  for (const room of program.rooms) {
    const own = boxes.get(room);
    if (!own) continue;
    if (isHopeless()) return undefined;
    const measures = measured(floor, own);
    if (room.role === "passage" || (room.role === "entrance" && plan.endDoor !== undefined)) {
      faults += Number(!isUnbroken(floor, own[0]));
    } else {
      const flaw = misfit(measures, room.size);
      const tooShort = room.role === "kitchen" ? Math.max(0, KITCHEN_RUN - measures.length) : 0;
      if (flaw < Infinity && !tooShort) cost += flaw;
      else faults += 1 + tooShort + shortfallOf(measures, room.size);
    }
    const { floorArea, width, length, facade } = measures;
    if (room.use === "hall") cost += WEIGHT.hallPerM2 * floorArea;
    if (room.role === "living") {
      cost += WEIGHT.darkLivingPerM2 * Math.max(0, floorArea - LIT_DEPTH * facade) +
        WEIGHT.smallLivingPerM2 * Math.max(0, room.size.area - floorArea);
    }
    if (room.role === "mainBedroom") mainArea = floorArea;
    if (room.role === "bedroom" && floorArea > mainArea) cost += WEIGHT.largerThanMainBedroom;
    if (room.use === "bathroom") cost += WEIGHT.squareBathroom * Math.max(0, SLIM_BATHROOM - length / width || 0);
    faults += pinchesOf(floor, own);
    for (let i = 1; i < own.length; i++) {
      if (!sharesWall(floor, own[i - 1], own[i], OPEN_WALL)) faults++;
      for (const end of ["min", "max"] as const) {
        const step = Math.abs(own[i][end][0] - own[i - 1][end][0]);
        if (step > 1e-6 && step < SMALLEST_JOG) cost += WEIGHT.jog;
      }
    }
  }

  const entries = new Map<FlatRoom, FlatRoom>();
  for (const [room, own] of boxes) {
    if (isHopeless()) return undefined;
    let least = Infinity;
    for (const [other, theirs] of boxes) {
      const price = room.enteredFrom[other.role] ?? Infinity;
      if (price >= least || !areJoined(floor, own, theirs, wallNeeded(room, other.role, program))) continue;
      least = price;
      entries.set(room, other);
    }
    if (least < Infinity) cost += least;
    else if (room !== first) faults++;
  }
  faults += Number(!hasFrontDoor(floor, [...boxes].flatMap(([{ use }, own]) => use === first.use ? own : [])));
  cost += WEIGHT.lonelyWetRoom * lonelyWetRooms(boxes);
  return isHopeless() ? undefined : { plan, program, cost: cost + FAULT * faults, isSound: !faults, boxes, entries };
}

/** The wall that a way into a room needs, in metres. */
export function wallNeeded({ role }: FlatRoom, from: FlatRole, { has }: FlatProgram): number {
  const isOpen = role === "dining" ||
    (role === "kitchen" && has.openKitchen && (from === "living" || from === "dining"));
  return isOpen ? OPEN_WALL : ROOM_DOOR_WALL;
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
  return !alongside && inner.max[1] - inner.min[1] >= ROOM_DOOR_WALL && boxArea(inner) > 0.85 * floor.areaIn(box);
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

function areJoined(floor: FlatFloor, own: readonly Bounds2[], theirs: readonly Bounds2[], length: number): boolean {
  return own.some((one) => theirs.some((other) => sharesWall(floor, one, other, length)));
}

/** Whether two rectangles meet in a wall of some length, with floor to stand on at both sides. */
function sharesWall(floor: FlatFloor, one: Bounds2, other: Bounds2, length: number): boolean {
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

function hasFrontDoor({ frontage }: FlatFloor, hall: readonly Bounds2[]): boolean {
  return frontage.some((wall) =>
    distance2(...wall) >= DOOR_WALL && sumOf(hall, (box) => lengthOf(wallsIn([wall], box))) >= DOOR_WALL
  );
}

function lonelyWetRooms(boxes: ReadonlyMap<FlatRoom, readonly Bounds2[]>): number {
  const wet = [...boxes].filter(([{ use }]) => isWet(use) || isKitchen(use)).map(([, own]) => own[0]);
  return wet.filter((box) => !wet.some((other) => other !== box && boundsMeet(box, other, 1e-3))).length;
}
