import { areaOf, contains, type Ring } from "../geometry/polygon.ts";
import { direction2, distanceToSegment, dot2, lerp2, sub2, type Vec2 } from "../geometry/vec2.ts";
import type { Building, Shaft, Space } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import { flatMap } from "../model/lists.ts";
import { stageInput } from "../model/options.ts";
import { streamOf } from "../model/random.ts";
import { isCirculation, linkSpaces } from "./door_links.ts";
import {
  besideWall,
  canPass,
  type DoorSite,
  floorBefore,
  JAMB,
  lengthOf,
  NARROWEST_DOOR,
  swingsFreely,
} from "./door_sites.ts";
import { type Layout, layoutsOf, type PlannedOpening, repeatOpenings } from "./layouts.ts";
import { standsIn } from "./shafts.ts";

// In metres.
const WIDTHS = { home: 0.8, other: 0.9, small: 0.7, lift: 1, arch: 1.6, widestArch: 4, garage: 2.5, furnace: 0.7 };
const CORNER_GAP = 0.1, WIDEST_LEAF = 1.3, NARROWEST_DOUBLE = 1.4;
// m². A door would fill a smaller room, so it opens outward.
const SMALLEST_FOR_SWING = 3;
// m². In a smaller room, a door in the middle of a wall leaves no wall for furniture.
const SMALLEST_FOR_MIDDLE = 12;
const FURNACE_DOOR_AT = 0.33; // of the length of the closet's front

/**
 * Gives each room a door: from the space that its plan names, else in the longest wall that it shares with a corridor,
 * hall or lobby, else into a neighbour. Corridors join through archways, and the ground floor gets its entrances.
 */
export function addDoors(input: Building): Building {
  const building = stageInput(input, "addDoors");
  // From the top down, because a lobby can touch a lift on more sides than the corridors above it do.
  const liftDoors: Vec2[] = [];
  const layouts = layoutsOf(building).filter(({ storey }) => storey.kind === "floor" || storey.kind === "basement");
  const doors = layouts.toReversed().map((layout) => doorsOf(building, layout, liftDoors)).reverse();
  const added = flatMap(layouts, (layout, i) => repeatOpenings(layout, doors[i]));
  return showBuilding({
    ...building,
    openings: [...building.openings.filter(({ kind }) => kind === "window"), ...added],
  });
}

function doorsOf(building: Building, layout: Layout, liftDoors: Vec2[]): PlannedOpening[] {
  const { options, type, shafts } = building;
  const height = Math.min(options.doors.height, layout.storey.ceilingHeight - 0.05);
  const doors = flatMap(shafts, (shaft) => furnaceDoor(shaft, layout, height));
  const swings: Ring[] = doors.map((door) =>
    floorBefore(door.wall, door, door.swing!.into === "left" ? 1 : -1, door.width)
  );
  const random = streamOf(options.seed, "doors", layout.storey.plan);

  linkSpaces(layout, building, liftDoors, (site, room) => {
    const { wall, low, high } = site, other = site.left === room ? site.right : site.left;
    const home = type === "house" || (room.dwelling !== undefined && room.dwelling === other?.dwelling);
    const leaf = options.doors.width ?? (home && other ? WIDTHS.home : WIDTHS.other);
    const { kind, width: wanted, hinged } = styleOf(room, other, leaf, type === "house");
    const most = Math.max(NARROWEST_DOOR, Math.floor((lengthOf(site) - 2 * JAMB) * 100 + 1e-6) / 100);
    const width = hinged && wanted > leaf && most < NARROWEST_DOUBLE ? Math.min(leaf, most) : Math.min(wanted, most);
    const area = areaOf(room.outline), middle = (low + high) / 2;
    const byCorner = other ? home || area < SMALLEST_FOR_MIDDLE : room.use === "shop";
    const mainEntrance = !other && room.use !== "shop" && room.use !== "workshop";
    const central = !hinged || mainEntrance || isCirculation(room) || room.use === "stair" ||
      (options.doors.position ?? (byCorner ? "corner" : "middle")) === "middle";
    const slack = Math.max(0, (lengthOf(site) - width) / 2 - CORNER_GAP), inward = site.left === room ? 1 : -1;
    const atCorner = (offset: number): number =>
      Number(
        !contains(room.outline, besideWall(wall, offset + Math.sign(offset - middle) * (width / 2 + 0.3), inward, 0.2)),
      );
    const ends = random.chance(0.5) ? [middle - slack, middle + slack] : [middle + slack, middle - slack];
    if (atCorner(ends[1]) > atCorner(ends[0])) ends.reverse();
    const offsets = (central ? [middle, ...ends] : [...ends, middle]).filter((offset) => canPass(site, offset));
    if (offsets.length === 0) return false;
    if (room.use === "lift") liftDoors.push(besideWall(wall, offsets[0], inward, 0));
    if (!hinged) {
      const whole = kind === "archway" && other && isCirculation(room) && isCirculation(other);
      const head = whole ? Math.max(height, layout.storey.ceilingHeight - 0.1) : height;
      doors.push({ kind, wall, offset: offsets[0], width, sill: 0, height: head, swing: undefined });
      return true;
    }
    const outward = room.use === "closet" || area < SMALLEST_FOR_SWING || (!other && room.use === "stair");
    const double = width > WIDEST_LEAF, usual = outward ? -inward : inward;
    const ways = flatMap([usual, -usual], (side) => offsets.map((offset) => ({ side, offset })));
    const swingOf = ({ side, offset }: (typeof ways)[number]): Ring =>
      floorBefore(wall, { offset, width }, side, double ? width / 2 : width);
    const isFree = (way: (typeof ways)[number], others: readonly Ring[]): boolean => {
      const into = way.side === inward ? room : other;
      return !into || swingsFreely(swingOf(way), into, others);
    };
    const way = ways.find((way) => way.side === usual && isFree(way, swings)) ?? ways.find((way) => isFree(way, [])) ??
      ways[0];
    const hinge = double ? "both" : way.offset <= middle ? "from" : "to";
    swings.push(swingOf(way));
    const into = way.side > 0 ? "left" : "right";
    doors.push({ kind, wall, offset: way.offset, width, sill: 0, height, swing: { into, hinge } });
    return true;
  });
  return doors;
}

/** What kind of opening leads into a room from another, or from outdoors. Lift and garage doors slide. */
function styleOf(
  room: Space,
  other: DoorSite["right"],
  leaf: number,
  house: boolean,
): { kind: "door" | "archway"; width: number; hinged: boolean } {
  const door = (width: number, hinged = true): ReturnType<typeof styleOf> => ({ kind: "door", width, hinged });
  const archway = (width: number): ReturnType<typeof styleOf> => ({ kind: "archway", width, hinged: false });
  if (!other) {
    if (room.use === "garage") return door(WIDTHS.garage, false);
    return door(room.use === "lobby" || room.use === "workshop" ? 2 * leaf : leaf);
  }
  if (room.use === "lift") return door(WIDTHS.lift, false);
  if (isCirculation(room) && isCirculation(other) && room.dwelling === other.dwelling) {
    return archway(WIDTHS.widestArch);
  }
  if (house && room.use === "stair") return archway(WIDTHS.widestArch);
  if (room.open && (other.id === room.enteredFrom || room.dwelling === other.dwelling)) return archway(WIDTHS.arch);
  return door(room.use === "closet" || (room.use === "bathroom" && areaOf(room.outline) < 4) ? WIDTHS.small : leaf);
}

function furnaceDoor(shaft: Shaft, { spaces, walls }: Layout, height: number): PlannedOpening[] {
  const closet = spaces.find(({ use, outline }) => use === "closet" && standsIn(shaft, outline));
  const at = lerp2(...shaft.front, FURNACE_DOOR_AT);
  const wall = closet &&
    walls.find(({ left, right, from, to, thickness }) =>
      (left === closet.id || right === closet.id) && distanceToSegment(at, from, to) < thickness / 2 + 0.01
    );
  if (!wall) return [];
  const offset = dot2(sub2(at, wall.from), direction2(wall.from, wall.to));
  const swing = { into: wall.left === closet.id ? "right" : "left", hinge: "from" } as const;
  return [{ kind: "door", wall, offset, width: WIDTHS.furnace, sill: 0, height, swing }];
}
