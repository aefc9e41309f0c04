import { areaOf, type Bounds2, type Polygon, type Ring, type Segment } from "../../geometry/polygon.ts";
import { distance2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import type { Way } from "../../model/building.ts";
import { flatMap } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { SpacePlan } from "../plan.ts";
import { across, boxesAround, drawn, HALF_WALL, middleOn, pointOn, sharedSide, sideOf } from "./boxes.ts";
import { cellsOf } from "./cells.ts";
import type { HouseCore } from "./core.ts";
import { type FloorLayout, rimAt } from "./floor.ts";
import { deckBefore, type DeckSize, type OutsideStretch, outsideStretches } from "./outdoors.ts";
import type { HouseProgram, HouseRoomKind } from "./program.ts";
import { drawLinks } from "./ways.ts";

/** A space whose ways are still being added. */
export interface DraftSpace extends SpacePlan {
  readonly kind?: HouseRoomKind;
  readonly ways: Way<number>[];
}

const STREET: Vec2 = [0, -1];
const GARDEN: Vec2 = [0, 1];
// In metres.
const PORCH = { length: [2.2, 3.8], depth: [1.4, 2], leastLength: 1.7, leastDepth: 1.4 } as const;
const TERRACE = { length: [3.8, 7], depth: [2.5, 3.6], leastLength: 2.4, leastDepth: 2 } as const;
const GARAGE_WALL = 2.8;
const BACK_DOOR = { share: 0.45, leastArea: 6.5 }; // Of utility rooms, and the m² of cell that one needs for it.
// The rooms that take the front door and the garden door, the most fitting first.
const FRONT_DOOR_IN: readonly HouseRoomKind[] = ["entrance", "hall", "living", "dining", "kitchen"];
const GARDEN_DOOR_IN: readonly HouseRoomKind[] = ["living", "dining", "familyRoom", "kitchen"];

/** The spaces of a floor with the ways between them: the hall, the rooms, the stair and the shaft. */
export function spacesOf(
  layout: FloorLayout,
  { stair, shaft }: HouseCore,
  shaftUse: "shaft" | "closet",
  features: HouseProgram["features"],
  random: Random,
): DraftSpace[] | undefined {
  const { frame, halls, rooms } = layout;
  const boxes = rooms.map(({ box, alcoves }) => [
    ...frame.notches.reduce(
      (parts: Bounds2[], notch) => notch === box ? parts : flatMap(parts, (part) => boxesAround(part, notch, 0)),
      [box],
    ),
    ...alcoves,
  ]);
  const wells = [...stair ? [[stair.box]] : [], ...shaft ? [[shaft.box]] : []];
  const parts = [boxes.slice(0, halls.length).flat(), ...boxes.slice(halls.length), ...wells];
  const cells = cellsOf(frame.outline, parts);
  if (!cells) return undefined;
  const spaces = [rooms[0], ...rooms.slice(halls.length)].map(({ type: { kind, use, name } }, i): DraftSpace => (
    { kind, use, name: kind === "hall" && frame.wetBelow ? "Landing" : name, cell: cells[i], axis: 0, ways: [] }
  ));
  const spaceOf = (index: number): number => Math.max(0, index - halls.length + 1);
  for (const { from, to, ...way } of drawLinks(layout, features.openKitchen, random)) {
    spaces[spaceOf(from)].ways.push({ to: spaceOf(to), ...way });
  }
  if (stair) {
    spaces.push({
      use: "stair",
      cell: cells[spaces.length],
      axis: 0,
      ways: [],
      enteredFrom: 0,
      open: true,
      stair: stair.plan,
    });
  }
  if (shaft) spaces.push({ use: shaftUse, cell: cells[spaces.length], axis: 0, ways: [] });
  return spaces;
}

/** Gives a ground floor its outside doors, its porch and its terrace. False if no room can take the front door. */
export function addOutdoors(
  spaces: DraftSpace[],
  outline: Polygon,
  features: HouseProgram["features"],
  random: Random,
): boolean {
  const wallsOf = (kinds: readonly HouseRoomKind[], toward: Vec2): { room: DraftSpace; wall: OutsideStretch }[] =>
    flatMap(
      kinds,
      (kind) =>
        flatMap(
          spaces,
          (room) =>
            room.kind === kind ? outsideStretches(room.cell, outline, toward).map((wall) => ({ room, wall })) : [],
        ),
    );
  const middle = ({ stretch }: OutsideStretch): Vec2 => lerp2(...stretch, 0.5);
  const sizeFrom = ({ length, depth, ...least }: typeof PORCH | typeof TERRACE): DeckSize => (
    { length: drawn(random.between(length[0], length[1])), depth: drawn(random.between(depth[0], depth[1])), ...least }
  );
  const addDeck = (use: "porch" | "terrace", cell: Polygon): number =>
    spaces.push({ use, cell, axis: 0, ways: [] }) - 1;
  const taken: Ring[] = [];
  const keepClear = (wall: OutsideStretch): void => {
    taken.push([
      wall.stretch[1],
      wall.stretch[0],
      ...wall.stretch.map(([x, y]): Vec2 => [x + wall.outward[0], y + wall.outward[1]]),
    ]);
  };

  const garages = wallsOf(["garage"], STREET).filter(({ wall }) => distance2(...wall.stretch) >= GARAGE_WALL);
  const drive = garages.find(({ room, wall }) => distance2(...wall.stretch) ** 2 < 1.1 * areaOf(room.cell)) ??
    garages[0];
  if (drive) {
    drive.room.ways.push({ kind: "garage-door", near: middle(drive.wall) });
    taken.push([middle(drive.wall), lerp2(...drive.wall.stretch, 0.51), [
      middle(drive.wall)[0] + drive.wall.outward[0],
      middle(drive.wall)[1] + drive.wall.outward[1],
    ]]);
  } else if (spaces.some(({ use }) => use === "garage")) return false;

  const [front] = wallsOf(FRONT_DOOR_IN, STREET);
  if (!front) return false;
  const porch = features.porch ? deckBefore(front.wall, sizeFrom(PORCH), outline, taken) : undefined;
  front.room.ways.push({ to: porch && addDeck("porch", porch), kind: "door", near: middle(front.wall) });
  if (porch) taken.push(porch.outer);
  else keepClear(front.wall);

  const size = sizeFrom(TERRACE);
  const gardenWalls = wallsOf(GARDEN_DOOR_IN, GARDEN).filter(({ room, wall }) =>
    room !== front.room || wall.edge !== front.wall.edge
  )
    .sort((a, b) => Math.round(b.wall.outward[1]) - Math.round(a.wall.outward[1]));
  let terrace: Polygon | undefined;
  const garden =
    (features.terrace ? gardenWalls.find(({ wall }) => terrace = deckBefore(wall, size, outline, taken)) : undefined) ??
      gardenWalls.find(({ wall }) => wall.outward[1] > -0.5);
  garden?.room.ways.push({
    to: terrace && addDeck("terrace", terrace),
    kind: "glazed-door",
    near: middle(garden.wall),
  });

  const [back] = wallsOf(["utility"], GARDEN).filter(({ room, wall }) =>
    areaOf(room.cell) >= BACK_DOOR.leastArea && wall.outward[1] > -0.5 && wall.edge[0] !== garden?.wall.edge[0]
  );
  const ways = back
    ? spaces.filter((space) => space === back.room || space.ways.some(({ to }) => spaces[to!] === back.room))
    : [];
  if (back && ways.length + back.room.ways.length <= 2 && random.chance(BACK_DOOR.share)) {
    back.room.ways.push({ kind: "door", near: middle(back.wall) });
  }
  return true;
}

/** The centrelines of a floor's halls. A branch starts on the centreline of the hall that it leaves. */
export function centrelinesOf({ halls, rooms, frame }: FloorLayout): Segment[] {
  return halls.map((along, i): Segment => {
    const { box } = rooms[i];
    const at = middleOn(box, across(along));
    const ends = [-1, 1].map((way) => {
      const end = sideOf(box, across(along), way);
      const trunk = rooms.slice(0, i).find((other) => {
        const side = sharedSide(box, other.box);
        return side && side.along === end.along && side.out === way;
      });
      const point = trunk
        ? middleOn(trunk.box, along)
        : end.at - way * (HALF_WALL + rimAt(frame.outline, along, end.at, at));
      return { point: pointOn(along, point, at), isRoot: trunk !== undefined };
    });
    return ends[1].isRoot ? [ends[1].point, ends[0].point] : [ends[0].point, ends[1].point];
  });
}
