import { clamp } from "../../geometry/clamp.ts";
import { convexOverlap, entersConvex } from "../../geometry/convex.ts";
import {
  areaOf,
  centroidOf,
  edgesOf,
  type Polygon,
  polygonOf,
  type Ring,
  ringEdges,
  type Segment,
} from "../../geometry/polygon.ts";
import { rayLength, sharedStretches } from "../../geometry/segments.ts";
import { along2, direction2, distance2, dot2, left2, lerp2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapestFirst, flatMap } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { Span } from "../block/axes.ts";
import { drawn } from "./boxes.ts";
import type { HouseProgram, HouseRoomKind } from "./program.ts";
import type { DraftSpace } from "./spaces.ts";

/** A stretch of a room's outside wall that could take a door. */
interface OutsideWall {
  readonly room: DraftSpace;
  readonly stretch: Segment;
  /** The whole edge of the outline that it lies on. */
  readonly edge: Segment;
  /** The unit direction out of the house. */
  readonly outward: Vec2;
}

/** The sizes of a porch or a terrace in metres, along the house and away from it: the usual ranges, and the least. */
interface DeckSizes {
  readonly length: Span;
  readonly depth: Span;
  readonly least: Span;
}

const STREET: Vec2 = [0, -1];
const GARDEN: Vec2 = [0, 1];
const PORCH: DeckSizes = { length: [2.2, 3.8], depth: [1.4, 2], least: [1.7, 1.4] };
const TERRACE: DeckSizes = { length: [3.8, 7], depth: [2.5, 3.6], least: [2.4, 2] };
// m between centrelines: of outside wall for a door and for a garage door, and of floor behind that for a car.
const NEEDS = { door: 1.35, garageDoor: 2.8, car: 5.6 };
const FRONT_WALL = 1.7; // m of wall in the middle of which the front door stands.
const TO_CORNER = 0.8; // m. A deck that ends nearer to a corner of the house runs on to it.
const DOORSTEP = 1; // m before a door that no deck of another door takes.
const LONG_WALL = 3; // m. A wall is no better for a door for being longer.
const FACING_WEIGHT = 4; // m of wall that it is worth to face the right way.
const WITH_GARDEN_DOOR = 11; // m² of cell. A smaller room needs its walls for furniture.
const BACK_DOOR = { share: 0.45, leastArea: 6.5 }; // Of utility rooms, and the m² of cell that one needs for it.
// The rooms that take the front door and the garden door, the most fitting first.
const FRONT_DOOR_IN: readonly HouseRoomKind[] = ["entrance", "hall", "living", "dining", "kitchen"];
const GARDEN_DOOR_IN: readonly HouseRoomKind[] = ["living", "dining", "familyRoom", "kitchen"];

/** Gives a ground floor its outside doors, its porch and its terrace. False if a door that it needs has no wall. */
export function addOutdoors(
  spaces: DraftSpace[],
  outline: Polygon,
  features: HouseProgram["features"],
  random: Random,
): boolean {
  const wallsOf = (kinds: readonly HouseRoomKind[], toward: Vec2): OutsideWall[] =>
    flatMap(kinds, (kind) => flatMap(spaces, (room) => room.kind === kind ? outsideWalls(room, outline, toward) : []));
  const taken: Ring[] = [];
  const addDoor = (wall: OutsideWall, kind: "door" | "glazed-door" | "garage-door", deck?: DraftSpace): void => {
    const { stretch: [from, to], outward } = wall;
    wall.room.ways.push({ to: deck && spaces.push(deck) - 1, kind, near: lerp2(from, to, 0.5) });
    const middle = [lerp2(from, to, 0.4), lerp2(from, to, 0.6)];
    taken.push(deck?.cell.outer ?? [middle[1], middle[0], ...middle.map((at) => along2(at, outward, DOORSTEP))]);
  };
  const deckOf = (use: "porch" | "terrace", wall: OutsideWall, sizes: readonly Span[]): DraftSpace | undefined => {
    const cell = deckBefore(wall, sizes, outline, taken);
    return cell && { use, cell, axis: 0, ways: [] };
  };

  const drive = wallsOf(["garage"], STREET).find(letsCarIn);
  if (drive) addDoor(drive, "garage-door");
  const [front] = wallsOf(FRONT_DOOR_IN, STREET).map((wall) => nearestPart(wall, centroidOf(spaces[0].cell.outer)));
  if (!front || (!drive && spaces.some(({ use }) => use === "garage"))) return false;
  addDoor(front, "door", features.porch ? deckOf("porch", front, drawSizes(PORCH, random)) : undefined);

  const sizes = drawSizes(TERRACE, random);
  const behind = wallsOf(GARDEN_DOOR_IN, GARDEN).filter(({ room }) =>
    room !== front.room && areaOf(room.cell) >= WITH_GARDEN_DOOR
  );
  const gardenWalls = cheapestFirst(behind, ({ outward }) => -Math.round(outward[1]));
  const garden = features.terrace && gardenWalls.find((wall) => deckOf("terrace", wall, sizes));
  if (garden) addDoor(garden, "glazed-door", deckOf("terrace", garden, sizes));
  else if (gardenWalls.length) addDoor(gardenWalls[0], "glazed-door");

  const back = wallsOf(["utility"], GARDEN).find((wall) => takesBackDoor(wall, spaces, taken));
  if (back && random.chance(BACK_DOOR.share)) addDoor(back, "door");
  return true;
}

/** The walls of a room that could take a door to the outside, those that are long and face `toward` first. */
function outsideWalls(room: DraftSpace, outline: Polygon, toward: Vec2): OutsideWall[] {
  const edges = edgesOf(room.cell);
  const walls = flatMap(
    ringEdges(outline.outer),
    (edge) =>
      sharedStretches([edge], edges).filter((stretch) => distance2(...stretch) >= NEEDS.door)
        .map((stretch) => ({ room, stretch, edge, outward: left2(direction2(edge[1], edge[0])) })),
  );
  return cheapestFirst(
    walls,
    ({ stretch, outward }) => -FACING_WEIGHT * dot2(outward, toward) - Math.min(LONG_WALL, distance2(...stretch)),
  );
}

/** The part of a long wall that is nearest to a point. A front door there leads straight on into the hall. */
function nearestPart(wall: OutsideWall, point: Vec2): OutsideWall {
  const [from] = wall.stretch;
  const along = direction2(...wall.stretch);
  const spare = distance2(...wall.stretch) - FRONT_WALL;
  if (spare <= 0) return wall;
  const start = clamp(dot2(sub2(point, from), along) - FRONT_WALL / 2, 0, spare);
  return { ...wall, stretch: [along2(from, along, start), along2(from, along, start + FRONT_WALL)] };
}

function letsCarIn({ room, stretch, outward }: OutsideWall): boolean {
  const length = distance2(...stretch);
  const edges = edgesOf(room.cell);
  const depthAt = (aside: number): number =>
    rayLength(lerp2(...stretch, 0.5 + aside / length), scale2(outward, -1), edges);
  return length >= NEEDS.garageDoor && [-1, 1].every((aside) => depthAt(aside) >= NEEDS.car);
}

/** A utility room has a back door if it has no more than one other, and the wall is off the street and the decks. */
function takesBackDoor(
  { room, stretch, outward }: OutsideWall,
  spaces: readonly DraftSpace[],
  taken: readonly Ring[],
): boolean {
  const doors = room.ways.length + spaces.filter(({ ways }) => ways.some(({ to }) => spaces[to!] === room)).length;
  const outside: Segment = [along2(stretch[0], outward, DOORSTEP / 2), along2(stretch[1], outward, DOORSTEP / 2)];
  return doors <= 1 && areaOf(room.cell) >= BACK_DOOR.leastArea && dot2(outward, STREET) < 0.5 &&
    !taken.some((ring) => entersConvex(ring, outside));
}

/** The length and the depth to try for a deck, and then the least that will do. */
function drawSizes({ length, depth, least }: DeckSizes, random: Random): Span[] {
  return [[drawn(random.between(...length)), drawn(random.between(...depth))], least];
}

/** A rectangle against a wall that keeps clear of the house and of what is `taken`, if one fits. */
function deckBefore(
  { stretch, edge, outward }: OutsideWall,
  sizes: readonly Span[],
  outline: Polygon,
  taken: readonly Ring[],
): Polygon | undefined {
  const along = direction2(...edge);
  const whole = distance2(...edge);
  const middle = dot2(sub2(lerp2(...stretch, 0.5), edge[0]), along);
  for (const [wanted, depth] of whole < sizes.at(-1)![0] ? [] : sizes) {
    const length = Math.min(wanted, whole);
    const start = drawn(clamp(middle - length / 2, 0, whole - length));
    const from = start < TO_CORNER ? edge[0] : along2(edge[0], along, start);
    const to = whole - start - length < TO_CORNER ? edge[1] : along2(edge[0], along, start + length);
    const deck = polygonOf([from, along2(from, outward, depth), along2(to, outward, depth), to]);
    const isClear = !edgesOf(outline).some((wall) => entersConvex(deck.outer, wall, 1e-3)) &&
      !taken.some((other) => convexOverlap(deck.outer, other, TO_CORNER));
    if (isClear) return deck;
  }
}
