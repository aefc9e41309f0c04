import { clamp } from "../geometry/clamp.ts";
import { areaOf, contains } from "../geometry/polygon.ts";
import { distanceToSegment, lerp2, type Vec2 } from "../geometry/vec2.ts";
import type { Building, Shaft, Skipped, Space, Way } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Opening } from "../model/fabric.ts";
import { flatMap } from "../model/lists.ts";
import { stageInput } from "../model/options.ts";
import { streamOf } from "../model/random.ts";
import { isOutdoors, type RoomUse } from "../model/uses.ts";
import { type DoorChoices, DoorHanger } from "./door_hanger.ts";
import { isCirculation, linkSpaces } from "./door_links.ts";
import {
  besideWall,
  canPass,
  type DoorSite,
  floorBefore,
  JAMB,
  lengthOf,
  liesWithin,
  NARROWEST_DOOR,
  offsetAlong,
} from "./door_sites.ts";
import { type Layout, layoutsOf, type PlannedOpening, repeatOpenings } from "./layouts.ts";
import { standsIn } from "./shafts.ts";

/** What kind of opening is wanted, before it has a place. */
interface DoorType extends Pick<Opening, "kind" | "style" | "width" | "height"> {
  readonly hinged: boolean;
}

// In metres.
const WIDTHS = {
  home: 0.8,
  other: 0.9,
  small: 0.75,
  lift: 1,
  french: 1.6,
  archway: 1.6,
  betweenHalls: 4,
  oneCar: 2.5,
  twoCars: 4.8,
  furnace: 0.7,
} as const;
const CORNER_GAP = 0.1; // m from a door to the corner of its room.
const WIDEST_LEAF = 1.3; // m
const NARROWEST_DOUBLE = 1.4; // m
const BESIDE_WIDE_DOOR = 0.25; // m of wall that French doors and garage doors leave at each side.
const PAST_CORNER = 0.001; // m by which an open wall is cut past each end, so that rounding leaves no skin there.
const DOWNSTAND = 0.1; // m of wall that is left over an archway that reaches up to the ceiling.
const SMALLEST_FOR_SWING = 3; // m². A door would fill a smaller room, so it opens outward.
const SMALLEST_FOR_MIDDLE = 12; // m². In a smaller room, a door in the middle leaves no wall for furniture.
const SMALL_BATHROOM = 4; // m²
const FURNACE_DOOR_AT = 0.33; // of the length of the closet's front
const GLAZED_EXITS: readonly RoomUse[] = ["lobby", "corridor", "stair", "shop"];
const OPENS_OUTWARD: readonly RoomUse[] = ["closet", "garage"]; // A leaf would strike the shelves, or the car.
const SKIPPED_WAY = "planned way";

/**
 * Makes the doors and archways that the plan asks for. A room that has none gets a door from a corridor, hall or lobby,
 * else from a neighbour, and the ground floor gets the entrances and exits that it lacks. No door strikes another or
 * bars another doorway: where that cannot be helped, one of them slides.
 *
 * @example
 * ```ts
 * import { addDoors, generate } from "@ductwright/ductwright";
 *
 * const house = generate({ seed: 7 });
 * const { openings } = addDoors({ ...house, openings: [] });
 * console.log(openings.map(({ kind, width }) => `${kind} ${width}`));
 * ```
 */
export function addDoors(input: Building): Building {
  const building = stageInput(input, "addDoors");
  const skipped = building.skipped.filter(({ what }) => what !== SKIPPED_WAY);
  const layouts = layoutsOf(building).filter(({ storey }) => storey.kind === "floor" || storey.kind === "basement");
  // From the top down, because a lobby can touch a lift on more sides than the corridors above it do.
  const liftDoors: Vec2[] = [];
  const doors = layouts.toReversed().map((layout) => doorsOf(building, layout, liftDoors, skipped)).reverse();
  const added = flatMap(layouts, (layout, i) => repeatOpenings(layout, doors[i]));
  const windows = building.openings.filter(({ kind }) => kind === "window");
  return showBuilding({ ...building, openings: [...windows, ...added], skipped });
}

function doorsOf(building: Building, layout: Layout, liftDoors: Vec2[], skipped: Skipped[]): PlannedOpening[] {
  const random = streamOf(building.options.seed, "doors", layout.storey.plan);
  const hanger = new DoorHanger();
  for (const shaft of building.shafts) {
    const door = furnaceDoor(shaft, layout, doorHeight(building, layout));
    if (door) hanger.hang(door);
  }
  const unmade = linkSpaces(layout, building, liftDoors, (site, room, way) => {
    const type = doorTypeAt(site, room, way, building, layout);
    const offsets = offsetsFor(site, room, type, way?.near, building, random.chance(0.5));
    // A lift's doors lie over each other, so a later door may not move one.
    const door = hanger.hang(
      choicesOf(site, room, type, room.use === "lift" ? offsets.slice(0, 1) : offsets, building),
    );
    if (door && room.use === "lift") liftDoors.push(besideWall(door.wall, door.offset, sideOf(site, room), 0));
    return door !== undefined;
  });
  for (const { room, way } of unmade) {
    const target = layout.spaces.find(({ id }) => id === way.to)?.name ?? "the street";
    const reason = `${room.name} has no free stretch of wall for its ${way.kind} to ${target}.`;
    skipped.push({ what: SKIPPED_WAY, space: room.id, reason });
  }
  return hanger.openings;
}

function doorHeight({ options }: Building, { storey }: Layout): number {
  return Math.min(options.doors.height, storey.ceilingHeight - 0.05);
}

function beyond(site: DoorSite, room: Space): Space | undefined {
  return site.left === room ? site.right : site.left;
}

/** 1 where a room lies to the left of a site's wall, and else −1. */
function sideOf(site: DoorSite, room: Space): number {
  return site.left === room ? 1 : -1;
}

function isInHome(site: DoorSite, { type }: Building): boolean {
  return type === "house" || (site.left.dwelling !== undefined && site.left.dwelling === site.right?.dwelling);
}

/** The kind of way into a room, where the plan names none. */
function usualWay(room: Space, other: Space | undefined, house: boolean): Way<string>["kind"] {
  if (!other) return room.use === "garage" ? "garage-door" : "door";
  if (isOutdoors(other.use)) return other.use === "porch" ? "door" : "glazed-door";
  const isOpenToOther = room.open && (other.id === room.enteredFrom || room.dwelling === other.dwelling);
  return isOpenToOther || joinsHalls(room, other, house) ? "archway" : "door";
}

function joinsHalls(room: Space, other: Space, house: boolean): boolean {
  return (house && room.use === "stair") ||
    (isCirculation(room) && isCirculation(other) && room.dwelling === other.dwelling);
}

function doorTypeAt(
  site: DoorSite,
  room: Space,
  way: Way<string> | undefined,
  building: Building,
  layout: Layout,
): DoorType {
  const other = beyond(site, room);
  const house = building.type === "house";
  const outside = site.wall.kind === "outside";
  const kind = way?.kind ?? usualWay(room, other, house);
  const height = doorHeight(building, layout);
  const widest = Math.max(NARROWEST_DOOR, Math.floor((lengthOf(site) - 2 * JAMB) * 100 + 1e-6) / 100);
  const fits = (width: number): boolean => width + 2 * BESIDE_WIDE_DOOR <= lengthOf(site);
  const unhinged = (width: number): DoorType => ({
    kind: "door",
    width: Math.min(width, widest),
    height,
    hinged: false,
  });

  if (room.use === "lift") return unhinged(WIDTHS.lift);
  if (kind === "garage-door") {
    const isOnlyOne = (room.ways?.filter((each) => each.kind === kind).length ?? 0) < 2;
    return { ...unhinged(isOnlyOne && fits(WIDTHS.twoCars) ? WIDTHS.twoCars : WIDTHS.oneCar), style: "garage" };
  }
  if (other && !outside && (kind === "open" || kind === "archway")) {
    const tall = Math.max(height, layout.storey.ceilingHeight - DOWNSTAND);
    if (kind === "open") {
      return { kind: "archway", width: lengthOf(site) + 2 * PAST_CORNER, height: tall, hinged: false };
    }
    const width = Math.min(widest, joinsHalls(room, other, house) ? WIDTHS.betweenHalls : WIDTHS.archway);
    const head = isCirculation(room) && isCirculation(other) ? tall : height;
    return { kind: "archway", width, height: head, hinged: false };
  }

  const leaf = building.options.doors.width ?? (!outside && isInHome(site, building) ? WIDTHS.home : WIDTHS.other);
  const isMainEntrance = outside && !house && (room.use === "lobby" || room.use === "workshop");
  const isFrench = outside && kind === "glazed-door" && other?.use !== "balcony" && fits(WIDTHS.french);
  const wanted = isMainEntrance && widest >= NARROWEST_DOUBLE
    ? 2 * leaf
    : isFrench
    ? WIDTHS.french
    : !outside && isSmall(room)
    ? WIDTHS.small
    : leaf;
  const isPublic = outside && !house && room.dwelling === undefined && GLAZED_EXITS.includes(room.use);
  const style = kind === "glazed-door" || isPublic || (isMainEntrance && wanted > leaf) ? "glazed" : undefined;
  return { kind: "door", style, width: Math.min(wanted, widest), height, hinged: true };
}

function isSmall({ use, outline }: Space): boolean {
  return use === "closet" || use === "wc" || (use === "bathroom" && areaOf(outline) < SMALL_BATHROOM);
}

/** The places for a door along its site at which a person can pass, the best first. */
function offsetsFor(
  site: DoorSite,
  room: Space,
  { width, hinged, style }: DoorType,
  near: Vec2 | undefined,
  building: Building,
  lowEndFirst: boolean,
): number[] {
  const { wall, low, high } = site;
  const middle = (low + high) / 2;
  const slack = Math.max(0, (lengthOf(site) - width) / 2 - (style === "garage" ? BESIDE_WIDE_DOOR : CORNER_GAP));
  const ends = lowEndFirst ? [middle - slack, middle + slack] : [middle + slack, middle - slack];
  const isAtCorner = (offset: number): boolean => {
    const past = offset + Math.sign(offset - middle) * (width / 2 + 0.3);
    return !contains(room.outline, besideWall(wall, past, sideOf(site, room), 0.2));
  };
  if (isAtCorner(ends[1]) && !isAtCorner(ends[0])) ends.reverse();

  const outside = wall.kind === "outside";
  const byCorner = outside
    ? room.use === "shop"
    : isInHome(site, building) || areaOf(room.outline) < SMALLEST_FOR_MIDDLE;
  const isEntrance = outside && room.use !== "shop" && room.use !== "workshop";
  const central = !hinged || isEntrance || isCirculation(room) || room.use === "stair" ||
    (building.options.doors.position ?? (byCorner ? "corner" : "middle")) === "middle";
  const offsets = central ? [middle, ...ends] : [...ends, middle];
  offsets.push(middle - slack / 2, middle + slack / 2);
  // The user's `doors.position` comes before the planner's point, for the doors of rooms.
  if (near && (outside || !hinged || !building.options.doors.position)) {
    const nearest = clamp(offsetAlong(wall, near), middle - slack, middle + slack);
    offsets.sort((a, b) => Math.abs(a - nearest) - Math.abs(b - nearest)).unshift(nearest);
  }
  return [...new Set(offsets)].filter((offset) => canPass(site, offset));
}

function choicesOf(
  site: DoorSite,
  room: Space,
  { kind, style, width, height, hinged }: DoorType,
  offsets: readonly number[],
  building: Building,
): DoorChoices {
  const { wall, left, right } = site;
  const outside = wall.kind === "outside";
  const spaces = right ? [left.id, right.id] : [left.id];
  const onto = outside ? right?.id : undefined;
  const at = (offset: number, swing?: Opening["swing"]): PlannedOpening => (
    { kind, wall, offset, width, sill: 0, height, swing, style, onto }
  );
  if (!hinged) return { spaces, usual: () => offsets.map((offset) => at(offset)), lastResorts: [] };

  const double = width > WIDEST_LEAF;
  // People who flee a block push open its exits, and the door at the foot of a stair.
  const isExit = outside && building.type !== "house" && left.dwelling === undefined && right?.use !== "balcony";
  const fillsBathroom = room.use === "bathroom" && width > WIDTHS.other;
  const leavesStair = room.use === "stair" && building.type !== "house" && wall.storey === 0;
  const outward = outside
    ? isExit || (double && right?.use === "terrace") || areaOf(room.outline) < SMALLEST_FOR_SWING
    : OPENS_OUTWARD.includes(room.use) || fillsBathroom || leavesStair || areaOf(room.outline) < SMALLEST_FOR_SWING;
  const usualSide = outward ? -sideOf(site, room) : sideOf(site, room);
  // A leaf that swung into so small a room would leave no place for a toilet or a shelf, so it slides instead.
  const isCramped = !outside && areaOf(room.outline) < SMALLEST_FOR_SWING;
  function* usual(): Iterable<PlannedOpening> {
    for (const side of isExit || isCramped ? [usualSide] : [usualSide, -usualSide]) {
      const into = side > 0 ? "left" : "right";
      const space = site[into];
      for (const hingedAtNearEnd of double ? [true] : [true, false]) {
        for (const offset of offsets) {
          const swept = floorBefore(wall, { offset, width }, side, double ? width / 2 : width);
          if (space && !isExit && !liesWithin(swept, space)) continue;
          const isFrom = offset <= (site.low + site.high) / 2 === hingedAtNearEnd;
          yield at(offset, { into, hinge: double ? "both" : isFrom ? "from" : "to" });
        }
      }
    }
  }
  const slides = !outside || (style === "glazed" && !isExit);
  const lastResorts = slides
    ? offsets.map((offset): PlannedOpening => ({ ...at(offset), style: style ?? "pocket" }))
    : [];
  return { spaces, usual, lastResorts };
}

function furnaceDoor(shaft: Shaft, { spaces, walls }: Layout, height: number): DoorChoices | undefined {
  const closet = spaces.find(({ use, outline }) => use === "closet" && standsIn(shaft, outline));
  const at = lerp2(...shaft.front, FURNACE_DOOR_AT);
  const wall = closet &&
    walls.find(({ left, right, from, to, thickness }) =>
      (left === closet.id || right === closet.id) && distanceToSegment(at, from, to) < thickness / 2 + 0.01
    );
  if (!wall) return undefined;
  const door = { kind: "door", wall, offset: offsetAlong(wall, at), width: WIDTHS.furnace, sill: 0, height } as const;
  const into = wall.left === closet.id ? "right" : "left";
  return {
    spaces: [wall[into] ?? closet.id],
    usual: () => [{ ...door, swing: { into, hinge: "from" } }, { ...door, swing: { into, hinge: "to" } }],
    lastResorts: [{ ...door, style: "pocket" }],
  };
}
