import { type Bounds2, boundsMeet, lengthOf } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { sumOf } from "../../model/lists.ts";
import { DOOR_WALL } from "../block/measure.ts";
import { type FlatFloor, hasDrain, wallsIn } from "./floor.ts";
import { judgeRoom, OPEN_WALL, type RoomVerdict, sharesWall } from "./judge_room.ts";
import type { FlatProgram, FlatRole, FlatRoom } from "./program.ts";
import { boxesOf, needsHall, ROOM_DOOR_WALL, roomFor, type RowPlan } from "./rows.ts";

/** A plan, with how good it is. */
export interface JudgedPlan {
  readonly plan: RowPlan;
  readonly program: FlatProgram;
  /** On the scale of `misfit`. A fault adds to it too, so that a search can tell a near miss from a hopeless plan. */
  readonly cost: number;
  /** Whether it has no fault: every room has its least size, its daylight and a way in. */
  readonly isSound: boolean;
  readonly boxes: ReadonlyMap<FlatRoom, readonly Bounds2[]>;
  readonly verdicts: ReadonlyMap<FlatRoom, RoomVerdict>;
  /** The room from which each is entered. */
  readonly entries: ReadonlyMap<FlatRoom, FlatRoom>;
}

const FAULT = 25; // The cost of a room that will not do, and again for each metre that it is too narrow.
const WEIGHT = {
  lonelyWetRoom: 0.4, // One that shares no wall with another, and so needs a stack of its own.
  largerThanMainBedroom: 0.3,
} as const;

/**
 * Judges a plan's rooms and how they connect. It gives up once the cost reaches `limit`. The rooms that have not moved
 * since `before` are not measured again.
 */
export function judge(plan: RowPlan, program: FlatProgram, limit: number, before?: JudgedPlan): JudgedPlan | undefined {
  const { floor } = plan;
  if (plan.rows.some(({ cuts }) => cuts.some((cut, i) => i > 0 && cut <= cuts[i - 1]))) return undefined;
  const boxes = boxesOf(plan, program);
  const first = program.rooms.find((room) => boxes.has(room))!;
  let cost = program.cost +
    sumOf(program.rooms, (room) => room.use === "hall" ? 0 : Math.max(0, boxes.has(room) ? -room.worth : room.worth));
  let faults = 0;
  const isHopeless = (): boolean => cost + FAULT * faults >= limit;
  const verdicts = new Map<FlatRoom, RoomVerdict>();
  for (const [room, own] of boxes) {
    if (isHopeless()) return undefined;
    const known = before && areSame(before.boxes.get(room), own) ? before.verdicts.get(room) : undefined;
    const verdict = known ?? judgeRoom(plan, room, own);
    verdicts.set(room, verdict);
    cost += verdict.cost;
    faults += verdict.faults;
  }
  const mainArea = verdicts.get(roomFor(program, "mainBedroom")!)?.floorArea ?? Infinity;
  for (const [{ role }, { floorArea }] of verdicts) {
    if (role === "bedroom" && floorArea > mainArea) cost += WEIGHT.largerThanMainBedroom;
  }

  const entries = new Map<FlatRoom, FlatRoom>();
  for (const [room, own] of boxes) {
    if (isHopeless()) return undefined;
    const from = entryOf(room, own, plan, program, boxes);
    if (from) {
      entries.set(room, from);
      cost += room.enteredFrom[from.role]!;
    } else if (room !== first) faults++;
  }
  faults += Number(!hasFrontDoor(floor, [...boxes].flatMap(([{ use }, own]) => use === first.use ? own : [])));
  cost += WEIGHT.lonelyWetRoom * lonelyWetRooms(boxes);
  return isHopeless()
    ? undefined
    : { plan, program, cost: cost + FAULT * faults, isSound: !faults, boxes, verdicts, entries };
}

/** The wall that a way into a room needs, in metres. */
export function wallNeeded({ role }: FlatRoom, from: FlatRole, { has }: FlatProgram): number {
  const isOpen = role === "dining" ||
    (role === "kitchen" && has.openKitchen && (from === "living" || from === "dining"));
  return isOpen ? OPEN_WALL : ROOM_DOOR_WALL;
}

/** The best room to enter another from. One that the passage was drawn out to reach has its door there. */
function entryOf(
  room: FlatRoom,
  own: readonly Bounds2[],
  { floor, rows }: RowPlan,
  program: FlatProgram,
  boxes: JudgedPlan["boxes"],
): FlatRoom | undefined {
  const isReached = rows.some(({ rooms }) => rooms.includes(room) && needsHall(rooms, rooms.indexOf(room), program));
  let least = Infinity;
  let entry: FlatRoom | undefined;
  for (const [other, theirs] of boxes) {
    const price = (room.enteredFrom[other.role] ?? Infinity) + (isReached && other.use !== "hall" ? FAULT : 0);
    if (price >= least || !areJoined(floor, own, theirs, wallNeeded(room, other.role, program))) continue;
    least = price;
    entry = other;
  }
  return entry;
}

function areSame(before: readonly Bounds2[] | undefined, boxes: readonly Bounds2[]): boolean {
  return before?.length === boxes.length &&
    before.every(({ min, max }, i) => !distance2(min, boxes[i].min) && !distance2(max, boxes[i].max));
}

function areJoined(floor: FlatFloor, own: readonly Bounds2[], theirs: readonly Bounds2[], length: number): boolean {
  return own.some((one) => theirs.some((other) => sharesWall(floor, one, other, length)));
}

function hasFrontDoor({ frontage }: FlatFloor, hall: readonly Bounds2[]): boolean {
  return frontage.some((wall) =>
    distance2(...wall) >= DOOR_WALL && sumOf(hall, (box) => lengthOf(wallsIn([wall], box))) >= DOOR_WALL
  );
}

function lonelyWetRooms(boxes: ReadonlyMap<FlatRoom, readonly Bounds2[]>): number {
  const wet = [...boxes].filter(([{ use }]) => hasDrain(use)).map(([, own]) => own[0]);
  return wet.filter((box) => !wet.some((other) => other !== box && boundsMeet(box, other, 1e-3))).length;
}
