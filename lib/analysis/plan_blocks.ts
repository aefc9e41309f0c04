import { areaOf, boundsOf, centroidOf, distanceToRing } from "../geometry/polygon.ts";
import { distance2 } from "../geometry/vec2.ts";
import type { Space, Storey } from "../model/building.ts";
import type { Wall } from "../model/fabric.ts";
import { byStorey, groupBy, sumOf } from "../model/lists.ts";
import { isOutdoors, type RoomUse } from "../model/uses.ts";
import { isHallway, type RoomGraph, withUse } from "./plan_graph.ts";
import type { PlanMetricId, Tallies } from "./plan_tally.ts";

const THICK_WALL = 0.2; // m
const NEAR_EXIT = 15; // m in a straight line from a stair's door
const TWO_LIFTS_FROM = 8; // storeys
const ROOM_DEEP = 3; // m from the facade, which leaves a room outside a central core
const CORE_SPREAD = 0.3; // of a floor's length and width, on each side of its middle
const RECEPTION_DESK = /^receptionDesk$/;

const FLOOR_SHARES: readonly (readonly [PlanMetricId, RoomUse[]])[] = [
  ["offices.openOffice", ["openOffice"]],
  ["offices.closedOffice", ["office"]],
  ["offices.meeting", ["meeting"]],
  ["offices.corridor", ["corridor"]],
  ["offices.storage", ["storage", "closet"]],
];

const floorArea = (spaces: readonly Space[]): number => sumOf(spaces, ({ outline }) => areaOf(outline));
const wallLength = ({ from, to }: Wall): number => distance2(from, to);

/** Adds an office, an apartment block or a tower to the tallies, apart from the insides of its flats. */
export function measureBlock(graph: RoomGraph, tally: Tallies): void {
  const { name, type, spaces, storeys, walls, openings } = graph.building;
  const note = (id: PlanMetricId, holds: boolean, place?: { id: string }): void =>
    tally(id).addCase(holds, { building: name, ...place && { id: place.id } });
  const floors = storeys.filter(({ kind }) => kind === "floor");
  const roomsOn = byStorey(spaces.filter(({ use }) => !isOutdoors(use)));
  const wallsOn = byStorey(walls);
  const glazing = groupBy(
    openings.filter(({ kind, style }) => kind === "window" || style === "glazed"),
    ({ wall }) => wall,
  );

  for (const floor of floors) {
    const rooms = roomsOn(floor.level);
    const hasFlats = rooms.some(({ dwelling }) => dwelling !== undefined);
    if (!hasFlats && !withUse(rooms, "office", "openOffice").length) continue;
    const facade = wallsOn(floor.level).filter(({ kind }) => kind === "outside");
    const glass = sumOf(facade.flatMap(({ id }) => glazing.get(id) ?? []), ({ width, height }) => width * height);
    tally(hasFlats ? "flats.glass" : "offices.glass").addShare(glass, sumOf(facade, wallLength) * floor.height);
    if (hasFlats) continue;
    for (const [id, uses] of FLOOR_SHARES) tally(id).addShare(floorArea(withUse(rooms, ...uses)), floorArea(rooms));
    note("offices.twoToilets", withUse(rooms, "toilets").length >= 2, floor);
    note("offices.kitchenette", withUse(rooms, "kitchenette", "kitchen").length > 0, floor);
  }
  if (type !== "apartments") {
    const hasDesk = (room: Space): boolean => graph.furnitureIn(room, RECEPTION_DESK).length > 0;
    note("offices.reception", withUse(spaces, "lobby").some(hasDesk));
  }

  for (const wall of walls) {
    const sides = [graph.space(wall.left), graph.space(wall.right)];
    if (wall.kind === "outside" || !sides[0] || !sides[1] || sides.some((side) => isOutdoors(side!.use))) continue;
    const isThick = wall.thickness >= THICK_WALL - 1e-6;
    if (withUse(sides as Space[], "stair", "lift").length) note("blocks.thickCoreWall", isThick, wall);
    else if (sides[0].dwelling !== sides[1].dwelling) note("blocks.thickPartyWall", isThick, wall);
  }

  const common = roomsOn(0).filter((room) => isHallway(room) && room.dwelling === undefined);
  const exits = common.flatMap((room) => graph.exitsOf(room));
  for (const { opening, swingsIn } of exits) if (opening.swing) note("blocks.outwardExit", !swingsIn, opening);
  for (const stair of withUse(common, "stair")) {
    const reached = graph.reachedFrom([stair], (space) => common.includes(space));
    const isNear = exits.some(({ from, at }) =>
      reached.has(from) && graph.doorwaysOf(stair).some((door) => distance2(door.at, at) <= NEAR_EXIT)
    );
    note("blocks.stairExit", isNear, stair);
  }
  if (floors.length >= TWO_LIFTS_FROM) note("blocks.twoLifts", withUse(roomsOn(0), "lift").length >= 2);
  if (type === "tower") {
    const typical = floors[Math.floor(floors.length / 2)];
    note("blocks.centralCore", hasCentralCore(typical, withUse(roomsOn(typical.level), "stair", "lift")));
  }
}

function hasCentralCore({ outline }: Storey, wells: readonly Space[]): boolean {
  const { min, max } = boundsOf(outline.outer);
  return wells.length > 0 &&
    wells.every(({ outline: { outer } }) =>
      outer.every((corner) => distanceToRing(outline.outer, corner) >= ROOM_DEEP) &&
      centroidOf(outer).every((at, axis) => Math.abs((at - min[axis]) / (max[axis] - min[axis]) - 0.5) <= CORE_SPREAD)
    );
}
