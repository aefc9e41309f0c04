import { intersectionOf } from "../geometry/booleans.ts";
import { convexOverlap } from "../geometry/convex.ts";
import { convexHull } from "../geometry/hull.ts";
import { areaOf, depthInside, edgesOf, type Ring, spanAlong } from "../geometry/polygon.ts";
import { rayLength } from "../geometry/segments.ts";
import { along2, direction2, distance2, heading2, left2, lerp2, scale2, type Vec2 } from "../geometry/vec2.ts";
import type { Space } from "../model/building.ts";
import type { Opening } from "../model/fabric.ts";
import { groupBy, listOf, sumOf } from "../model/lists.ts";
import { isKitchen, isOutdoors, isWet } from "../model/uses.ts";
import { type Doorway, isHallway, type RoomGraph, withUse } from "./plan_graph.ts";
import type { PlanMetricId, Tallies } from "./plan_tally.ts";

const WIDE_ENTRANCE = 1.5; // m
const INSIDE_FRONT_DOOR = 0.5; // m from the door, where the width of an entrance is taken
const BESIDE_FRONT_DOOR = 1.5; // m between the middles of two doors
const FARTHEST_TELEVISION = 4; // m between its middle and that of the sofa
const LEAST_STACKED = 0.1; // of a bathroom's floor, which must lie over wet rooms
const FREE_OF_WALL = 0.05; // m between a column and the nearest wall
const LEAF_TOLERANCE = 0.02; // m by which the swings of two doors may overlap
const ARC_STEPS = 6;
const GRAPH_ROUNDS = 3; // How many doors away a room's surroundings are compared.

// Kinds of furniture, by their names in the catalogue.
const BED = /Bed$/;
const WASHER = /^washer$/;
const SOFA = /sofa|loveseat/i;
const TELEVISION = /television/i;
const MAIN_TABLE = /^(table|longTable)$/; // The small tables of kitchens and balconies are no dining tables.

const isDayRoom = ({ use }: Space): boolean => use === "living" || use === "dining";
const isStore = ({ use }: Space): boolean => use === "closet" || use === "storage";
const floorArea = ({ outline }: Space): number => areaOf(outline);

/** Adds the flats of a building to the tallies. */
export function measureFlats(graph: RoomGraph, tally: Tallies): void {
  const { name, spaces, storeys, members } = graph.building;
  const firstOfPlan = new Set([...groupBy(storeys, ({ plan }) => plan).values()].map(([{ level }]) => level));
  const columns = groupBy(members.filter(({ kind }) => kind === "column"), ({ storey }) => storey);
  const indoors = spaces.filter(({ dwelling, use }) => dwelling !== undefined && !isOutdoors(use));
  for (const rooms of groupBy(indoors, ({ dwelling }) => dwelling).values()) {
    const note = (id: PlanMetricId, holds: boolean, room = rooms[0]): void =>
      tally(id).addCase(holds, { building: name, id: room.id });
    const bedrooms = withUse(rooms, "bedroom");
    const bathrooms = withUse(rooms, "bathroom");
    const outdoors = rooms.flatMap((room) => graph.neighboursOf(room)).filter(({ use }) => isOutdoors(use));
    tally("flats.area").addValue(sumOf(rooms, floorArea));
    for (const use of ["living", "kitchen", "bedroom", "bathroom"] as const) {
      for (const room of withUse(rooms, use)) tally(`flats.${use}Area`).addValue(floorArea(room));
    }
    for (const room of bathrooms) tally("flats.bathroomProportion").addValue(proportionOf(room));
    note("flats.studio", bedrooms.length === 0);
    note("flats.threeBedrooms", bedrooms.length >= 3);
    note("flats.fourBedrooms", bedrooms.length >= 4);
    note("flats.openKitchen", kitchenWays(graph, rooms).includes("archway"));
    note("flats.secondToilet", withUse(rooms, "bathroom", "wc").length > 1);
    note("flats.store", rooms.some(isStore));
    note("flats.balcony", outdoors.length > 0);
    note("flats.bed", rooms.some((room) => graph.furnitureIn(room, BED).length > 0));
    // Storeys that repeat a plan add no variety, so each plan counts once.
    if (firstOfPlan.has(rooms[0].storey)) tally("flats.graphs").addKind(() => graphKey(graph, [...rooms, ...outdoors]));

    const entrances = rooms.filter((room) =>
      graph.neighboursOf(room).some(({ use, dwelling }) => dwelling === undefined && !isOutdoors(use))
    );
    const isPassage = (room: Space): boolean => rooms.includes(room) && !isDayRoom(room) && !isKitchen(room.use);
    const reached = graph.reachedFrom(entrances, isPassage);
    for (const room of bedrooms) note("flats.bedroomBehindDayRoom", !reached.has(room), room);
    for (const room of withUse(rooms, "living", "bedroom")) {
      const free = columns.get(room.storey)?.some(({ from, width, depth }) =>
        depthInside(room.outline, [from[0], from[1]]) > Math.max(width, depth) / 2 + FREE_OF_WALL
      );
      note("flats.freeColumn", free ?? false, room);
    }
    measureBlunders(graph, rooms, "flats", tally);
  }
}

/** Adds a house to the tallies. */
export function measureHouse(graph: RoomGraph, tally: Tallies): void {
  const { name, spaces, stairs, options } = graph.building;
  const note = (id: PlanMetricId, holds: boolean, room?: Space): void =>
    tally(id).addCase(holds, { building: name, ...room && { id: room.id } });
  const rooms = spaces.filter(({ use }) => !isOutdoors(use));
  const bedrooms = withUse(rooms, "bedroom");
  const toilets = withUse(rooms, "bathroom", "wc");
  const exits = rooms.filter(({ use, storey }) => storey === 0 && use !== "garage").flatMap((room) =>
    graph.exitsOf(room)
  );
  const kitchen = kitchenWays(graph, rooms);
  if (!options.footprint) note("houses.garage", withUse(rooms, "garage").length > 0);
  note("houses.porchOrTerrace", withUse(spaces, "porch", "terrace").length > 0 && exits.length > 1);
  note("houses.joinedKitchen", kitchen.length > 0);
  note("houses.openKitchen", kitchen.includes("archway"));
  note("houses.oneToilet", toilets.length <= 1);
  note("houses.sixBedrooms", bedrooms.length >= 6);
  note("houses.washer", rooms.some((room) => graph.furnitureIn(room, WASHER).length > 0));
  if (stairs.length) note("houses.groundToilet", toilets.some(({ storey }) => storey === 0));
  for (const room of withUse(rooms, "bathroom").filter(({ storey }) => storey > 0)) {
    const wet = rooms.filter(({ storey, use }) => storey === room.storey - 1 && isWet(use));
    const stacked = sumOf(intersectionOf([room.outline], wet.map(({ outline }) => outline)), areaOf);
    note("houses.stackedBathroom", stacked >= LEAST_STACKED * floorArea(room), room);
  }

  const front = exits.find(({ from, to }) => isHallway(from) && to?.use !== "terrace") ?? exits[0];
  if (front) {
    const beside = graph.doorwaysOf(front.from).find(({ to, at }) =>
      to?.use === "bedroom" && distance2(at, front.at) < BESIDE_FRONT_DOOR
    );
    note("houses.wideEntrance", entranceWidth(front) >= WIDE_ENTRANCE - 1e-6, front.from);
    note("houses.bedroomByFrontDoor", beside !== undefined, beside?.to);
  }
  const shared = withUse(rooms, "bathroom").filter((room) => graph.neighboursOf(room).some(isHallway));
  const stranded = bedrooms.find((room) => !shared.some(({ storey }) => storey === room.storey));
  note("houses.floorWithoutBathroom", stranded !== undefined, stranded);
  measureBlunders(graph, rooms, "houses", tally);
}

/** Tallies what no home of either kind should have. */
function measureBlunders(graph: RoomGraph, rooms: readonly Space[], kind: "flats" | "houses", tally: Tallies): void {
  const { name, air } = graph.building;
  const isBehind = (room: Space, test: (other: Space) => boolean): boolean => {
    const neighbours = graph.neighboursOf(room);
    return neighbours.length > 0 && neighbours.every(test);
  };
  const holdsPlant = ({ id }: Space): boolean =>
    air.parts.some((part) => "space" in part && part.space === id && part.kind !== "vent");
  const tables = rooms.flatMap((room) => graph.furnitureIn(room, MAIN_TABLE).map(() => room))
    .filter((room) => isDayRoom(room) || isKitchen(room.use));
  const found = {
    hiddenBathroom: withUse(rooms, "bathroom", "wc").find((room) =>
      isBehind(room, (other) => isStore(other) || other.use === "office" || isKitchen(other.use))
    ),
    storeBehindStore: rooms.find((room) => isStore(room) && isBehind(room, isStore)),
    twoDiningTables: tables.at(1),
    farTelevision: rooms.find((room) => hasFarTelevision(graph, room)),
    emptyCloset: rooms.find((room) => isStore(room) && !graph.furnitureIn(room).length && !holdsPlant(room)),
    collidingDoors: rooms.find((room) => hasCollidingDoors(graph, room)),
  };
  for (const [blunder, room] of Object.entries(found) as [keyof typeof found, Space | undefined][]) {
    tally(`${kind}.${blunder}`).addCase(room !== undefined, { building: name, id: (room ?? rooms[0]).id });
  }
}

/** The kinds of opening between a home's kitchen and its day rooms. */
function kitchenWays(graph: RoomGraph, rooms: readonly Space[]): Opening["kind"][] {
  return rooms.filter(isDayRoom).flatMap((room) => graph.doorwaysOf(room))
    .filter(({ to }) => to && isKitchen(to.use)).map(({ opening }) => opening.kind);
}

function proportionOf({ outline, axis }: Space): number {
  const sides = [heading2(axis), left2(heading2(axis))].map((direction) => spanAlong(outline.outer, direction))
    .map(({ low, high }) => high - low);
  return Math.max(...sides) / Math.min(...sides);
}

/** The lesser of a room's width and depth, as someone who has just come in finds them. */
function entranceWidth({ from, at, inward }: Doorway): number {
  const edges = edgesOf(from.outline);
  const standing = along2(at, inward, INSIDE_FRONT_DOOR);
  const across = (direction: Vec2): number =>
    rayLength(standing, direction, edges) + rayLength(standing, scale2(direction, -1), edges);
  return Math.min(across(inward), across(left2(inward)));
}

function hasFarTelevision(graph: RoomGraph, room: Space): boolean {
  const sofas = graph.furnitureIn(room, SOFA);
  return sofas.length > 0 &&
    graph.furnitureIn(room, TELEVISION).some(({ at }) =>
      sofas.every((sofa) => distance2(sofa.at, at) > FARTHEST_TELEVISION)
    );
}

function hasCollidingDoors(graph: RoomGraph, room: Space): boolean {
  const doors = graph.doorwaysOf(room).filter(({ swingsIn }) => swingsIn);
  if (doors.length < 2) return false;
  const swings = doors.map(swingsOf);
  return swings.some((own, i) =>
    swings.slice(0, i).flat().some((other) => own.some((leaf) => convexOverlap(leaf, other)))
  );
}

/** The quarter circle that each leaf of a door sweeps. */
function swingsOf({ opening: { width, swing }, wall, at, inward }: Doorway): Ring[] {
  const along = direction2(wall.from, wall.to);
  const hinges = { from: [-1], to: [1], both: [-1, 1] }[swing!.hinge];
  const radius = width / hinges.length - LEAF_TOLERANCE;
  return hinges.map((end) => {
    const hinge = along2(at, along, end * (width - LEAF_TOLERANCE) / 2);
    const arc = listOf(ARC_STEPS + 1, (step) => {
      const toward = lerp2(scale2(along, -end), inward, step / ARC_STEPS);
      return along2(hinge, direction2([0, 0], toward), radius);
    });
    return convexHull([hinge, ...arc]);
  });
}

/** A text that homes share when the same uses are joined in the same way (the Weisfeiler–Lehman test). */
function graphKey(graph: RoomGraph, spaces: readonly Space[]): string {
  let labels = new Map<Space, string>(spaces.map((space) => [space, space.use]));
  for (let round = 0; round < GRAPH_ROUNDS; round++) {
    const before = labels;
    labels = new Map([...before].map(([space, label]) => {
      const around = graph.neighboursOf(space).flatMap((other) => before.get(other) ?? []);
      return [space, `${label}(${around.sort()})`];
    }));
  }
  return [...labels.values()].sort().join();
}
