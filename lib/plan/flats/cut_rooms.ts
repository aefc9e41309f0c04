import { piecesWithin } from "../../geometry/cut.ts";
import { areaOf, type Polygon } from "../../geometry/polygon.ts";
import { welded } from "../../geometry/weld.ts";
import type { Way } from "../../model/building.ts";
import { boxPlanes } from "../block/axes.ts";
import { longestOf, type StoreyMeasure, wallsBetween } from "../block/measure.ts";
import { absorb, largestFirst, type PlannedRoom } from "../block/portions.ts";
import { type JudgedPlan, wallNeeded } from "./judge.ts";
import type { FlatProgram, FlatRoom } from "./program.ts";
import { ROOM_DOOR_WALL, roomFor } from "./rows.ts";

const LARGEST_SCRAP = 4; // m² that a cut may part from a room
const LEAST_PASSAGE = 4; // m². A smaller one is a part of the entrance.
const KITCHEN_FOR_TWO_WAYS = 7.5; // m². A smaller one needs its walls for cupboards.

/**
 * Cuts a plan's rooms out of the flat's cell and gives each its ways. The room with the front door comes first. It gives nothing where
 * the true shapes have a flaw that their rectangles hid.
 */
export function cutRooms(cell: Polygon, judged: JudgedPlan, measure: StoreyMeasure): PlannedRoom[] | undefined {
  const { plan: { floor: { axes } }, program, boxes, entries } = judged;
  const scraps: Polygon[] = [];
  const planned = new Map<FlatRoom, PlannedRoom>();
  for (const room of program.rooms.filter((room) => boxes.has(room))) {
    const pieces = boxes.get(room)!.flatMap(({ min, max }) =>
      piecesWithin([cell], boxPlanes(axes, [min[0], max[0]], [min[1], max[1]]))
    );
    const [main, ...rest] = largestFirst(pieces.length > 1 ? welded(pieces) : pieces);
    if (!main || rest.some((scrap) => areaOf(scrap) > LARGEST_SCRAP)) return undefined;
    scraps.push(...rest);
    planned.set(room, { cell: main, axes, use: room.use, ...room.name && room.use !== "hall" && { name: room.name } });
  }
  joinHalls(planned, program, measure);
  const rooms = [...new Set(planned.values())];
  if (absorb(scraps, rooms).length || !measure.isEntered(rooms[0].cell)) return undefined;
  const isDark = ({ use, cell }: PlannedRoom): boolean =>
    (use === "living" || use === "bedroom") && !measure.isLit(cell);
  // A neck that the cell itself has is no fault of the plan.
  if (rooms.some(isDark) || (rooms.some((room) => measure.isPinched(room.cell)) && !measure.isPinched(cell))) {
    return undefined;
  }

  for (const [room, from] of entries) {
    const [own, other] = [planned.get(room)!, planned.get(from)!];
    if (own === other) continue;
    if (!shareWall(own, other, ROOM_DOOR_WALL)) return undefined;
    own.from = other;
    own.ways = [{ to: other, kind: wayKind(room, from, program) }];
  }
  addSecondKitchenWay(planned, entries, program);
  return rooms;
}

/** Makes one hall of the entrance and the passage, unless the program keeps them apart and both are fit for it. */
function joinHalls(planned: Map<FlatRoom, PlannedRoom>, program: FlatProgram, measure: StoreyMeasure): void {
  const [entrance, passage] = [roomFor(program, "entrance")!, roomFor(program, "passage")!];
  const [first, second] = [planned.get(entrance)!, planned.get(passage)];
  if (!second) return;
  if (program.has.separateEntrance && areaOf(second.cell) >= LEAST_PASSAGE && measure.isEntered(first.cell)) {
    planned.set(entrance, { ...first, name: entrance.name });
  } else if (!absorb([second.cell], [first]).length) planned.set(passage, first);
}

function shareWall(one: PlannedRoom, other: PlannedRoom, length: number): boolean {
  return longestOf(wallsBetween(one.cell, other.cell)) >= length - 1e-3;
}

function wayKind(room: FlatRoom, from: FlatRoom, program: FlatProgram): Way<PlannedRoom>["kind"] {
  if (room.role === "passage" || wallNeeded(room, from.role, program) > ROOM_DOOR_WALL) return "open";
  return room.role === "living" && !program.has.livingRoomDoor ? "archway" : "door";
}

/** A kitchen that lies between the hall and a day room may open into both. */
function addSecondKitchenWay(
  planned: ReadonlyMap<FlatRoom, PlannedRoom>,
  entries: JudgedPlan["entries"],
  program: FlatProgram,
): void {
  const request = roomFor(program, "kitchen")!;
  const kitchen = planned.get(request)!;
  if (!program.has.secondKitchenWay || areaOf(kitchen.cell) < KITCHEN_FOR_TWO_WAYS) return;
  const wanted = entries.get(request)!.use === "hall" ? "living" : "hall";
  const to = [...planned.values()].find((room) => room.use === wanted && shareWall(kitchen, room, ROOM_DOOR_WALL));
  if (to) kitchen.ways = [...kitchen.ways!, { to, kind: "door" }];
}
