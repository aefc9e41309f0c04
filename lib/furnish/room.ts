import { besideWall } from "../fabric/door_sites.ts";
import type { Layout } from "../fabric/layouts.ts";
import { isUpright, memberOutline } from "../fabric/members.ts";
import { stairFootprint } from "../fabric/stairs.ts";
import { indexByBounds } from "../geometry/bounds_index.ts";
import { clamp } from "../geometry/clamp.ts";
import { areaOf, type Bounds2, boundsOf, contains, edgesOf } from "../geometry/polygon.ts";
import { along2, direction2, left2, length2, lerp2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { distance3, flatten } from "../geometry/vec3.ts";
import type { Building, Space } from "../model/building.ts";
import type { Member, Opening, Wall } from "../model/fabric.ts";
import { groupBy } from "../model/lists.ts";
import type { Volume } from "../model/region.ts";
import { isKitchen, isOutdoors, type RoomUse } from "../model/uses.ts";
import { overlaps, type Patch, patchAlong, patchAt, patchOf, patchUnder, SOLID } from "./patch.ts";
import { type Places, STAND_OFF } from "./paths.ts";

/** A space as the placer sees it. */
export interface BareRoom {
  readonly space: Space;
  readonly area: number;
  readonly bounds: Bounds2;
  /** One for each edge of its outline, without thickness. The room lies to their left. */
  readonly walls: readonly Patch[];
  /** What else takes floor or limits height. */
  readonly fixed: readonly Patch[];
  /** The floor in front of each door and each end of a stair. */
  readonly doors: readonly Patch[];
  readonly doorways: readonly RoomDoorway[];
  readonly windows: readonly Patch[];
  /** What is in the way of a cooker's hood and its duct: windows, lights, hatches and beams. */
  readonly overhead: () => Patch[];
  /** For each door, where a person may stand just inside it. */
  readonly entries: readonly Places[];
  /** The height of the tallest piece that fits on a patch. */
  readonly heightOver: (patch: Patch) => number;
}

/** A door or an archway of a room. */
export interface RoomDoorway {
  /** A line across it on the face of the wall, with the room to its left. */
  readonly threshold: Patch;
  /** The use of the space beyond it, or `outside` where it leads out of the home or the building. */
  readonly to: RoomUse | "outside";
}

/** One face of a door, an archway or a window. */
interface OpeningFace {
  readonly opening: Opening;
  readonly wall: Wall;
  readonly side: "left" | "right";
  /** The id of the space that it faces. */
  readonly space: string;
  readonly beyond: Space | undefined;
}

/** What the openings and stairs of a room ask of its floor. */
interface RoomWays {
  readonly doors: Patch[];
  readonly doorways: RoomDoorway[];
  readonly windows: Patch[];
  readonly entries: Places[];
  /** What else must stay free: thresholds, stairs and aisles. */
  readonly keptFree: Patch[];
}

const APPROACH = 0.7; // m of free floor in front of a door
const SHORT_APPROACH = 0.35; // m, in a small room or on a balcony, where the door opens the other way
const SMALL_ROOM = 4.5; // m²
const WIDEST_DOORWAY = 1.7; // m. Before a wider archway, only a way through the middle needs the whole approach.
const WAY_THROUGH = 0.9; // m wide
const THRESHOLD = 0.03; // m deep, which is enough to keep a piece from standing with its back to an opening
const MAIN_AISLE = 1.4; // m wide, where a corridor's line crosses an open office or a lobby
const DEEPEST_PORCH = 5; // m
const BEFORE_WINDOW = 0.35; // m in which only low pieces stand
const AROUND_HATCH = 0.45; // m
const RAILING = 0.08; // m from the edge of a deck to the inside of its railing
const GAP = 0.04; // m between a piece and what it must not touch
const UNDER_CEILING = 0.1; // m
const FEW_SPACES = 20; // Up to here, a scan for each beats an index.
const UNDER_WINDOW = { aboveSill: 0.3, least: 1.2, most: 1.4 }; // m, for the height of a piece at a window

/**
 * Describes the spaces of a layout, each around the floor that the air system takes there. `openingsIn` lists
 * openings by the id of their wall.
 */
export function roomFinder(
  building: Building,
  layout: Layout,
  openingsIn: ReadonlyMap<string, readonly Opening[]>,
): (space: Space, air: readonly Patch[]) => BareRoom {
  const { storey } = layout;
  const facesIn = groupBy(openingFacesOf(layout, openingsIn), ({ space }) => space);
  const standingIn = patchFinder(standingOn(building, layout), layout.spaces.length);
  const heightUnderRoof = storey.kind === "attic" ? underRoof(building, layout) : undefined;
  let overheadIn: ReturnType<typeof patchFinder> | undefined;
  return (space, air) => {
    const area = areaOf(space.outline);
    const { doors, doorways, windows, entries, keptFree } = waysOf(space, area, facesIn.get(space.id) ?? [], layout);
    const height = Math.min(space.height, storey.ceilingHeight) - UNDER_CEILING;
    return {
      space,
      area,
      bounds: boundsOf(space.outline.outer),
      walls: wallsOf(space),
      fixed: doors.concat(windows, keptFree, standingIn(space), hatchesIn(space, building), air),
      doors,
      doorways,
      windows,
      overhead: () => {
        overheadIn ??= patchFinder(overheadOf(building, layout), layout.spaces.length);
        return windows.concat(overheadIn(space));
      },
      entries,
      heightOver: heightUnderRoof ?? (() => height),
    };
  };
}

/** A space in the open air may have a railing just inside its edge, so pieces stand back from that. */
function wallsOf({ outline, use }: Space): Patch[] {
  const walls = edgesOf(outline).map((edge) => patchAlong(edge[0], edge[1], 0));
  return isOutdoors(use) ? walls.map((wall) => wall.moved(-wall.sin * RAILING, wall.cos * RAILING)) : walls;
}

function openingFacesOf({ walls, spaces }: Layout, openingsIn: ReadonlyMap<string, readonly Opening[]>): OpeningFace[] {
  const byId = new Map<string | undefined, Space>(spaces.map((space) => [space.id, space]));
  const decks = spaces.filter(({ use }) => isOutdoors(use));
  // Only a door names the deck that it leads onto, and a tall piece must keep off a window there too.
  const deckBefore = (wall: Wall, { kind, offset }: Opening): string | undefined =>
    decks.find(({ outline }) => kind === "window" && contains(outline, besideWall(wall, offset, -1, RAILING)))?.id;
  const faces: OpeningFace[] = [];
  for (const wall of walls) {
    for (const opening of openingsIn.get(wall.id) ?? []) {
      const { left } = wall;
      const right = opening.onto ?? wall.right ?? deckBefore(wall, opening);
      if (left) faces.push({ opening, wall, side: "left", space: left, beyond: byId.get(right) });
      if (right) faces.push({ opening, wall, side: "right", space: right, beyond: byId.get(left) });
    }
  }
  return faces;
}

function waysOf(space: Space, area: number, faces: readonly OpeningFace[], { stairs, storey }: Layout): RoomWays {
  const ways: RoomWays = { doors: [], doorways: [], windows: [], entries: [], keptFree: [] };
  // People reach into a closet from its door, so it needs no paths.
  const isWalkedInto = space.use !== "closet";
  const isTight = area < SMALL_ROOM || space.use === "balcony";
  const approach = !isWalkedInto ? THRESHOLD : isTight ? SHORT_APPROACH : APPROACH;
  const addWay = (at: Vec2, inward: Vec2, width: number, freeWidth: number, depth: number): void => {
    const across = left2(inward);
    const middle = along2(at, inward, STAND_OFF + (isOutdoors(space.use) ? RAILING : 0));
    const slack = width / 2 - STAND_OFF;
    ways.doors.push(patchAt(along2(at, inward, depth / 2), across, freeWidth + 2 * GAP, depth, 0));
    if (!isWalkedInto) return;
    ways.entries.push([...middle, ...along2(middle, across, slack), ...along2(middle, across, -slack)]);
  };
  for (const { opening: { kind, offset, width, sill, swing, style }, wall, side, beyond } of faces) {
    const sign = side === "left" ? 1 : -1;
    const along = scale2(direction2(wall.from, wall.to), sign);
    const inward = left2(along);
    const at = besideWall(wall, offset, sign, 0);
    if (kind === "window") {
      const headroom = clamp(sill + UNDER_WINDOW.aboveSill, UNDER_WINDOW.least, UNDER_WINDOW.most);
      ways.windows.push(
        patchAt(along2(at, inward, BEFORE_WINDOW / 2), along, width + 2 * GAP, BEFORE_WINDOW, headroom),
      );
      continue;
    }
    const threshold = patchAt(at, along, width, 2 * THRESHOLD, 0);
    ways.doorways.push({ threshold, to: leadsOut(space, beyond) ? "outside" : beyond!.use });
    // The counters of a galley kitchen run nearly up to its open end.
    const depth = kind === "archway" && isKitchen(space.use) ? SHORT_APPROACH : approach;
    if (style === "garage" || (space.use === "garage" && !swing && width > WIDEST_DOORWAY)) {
      addWay(at, inward, width, width, THRESHOLD);
    } else if (kind === "archway" && width > WIDEST_DOORWAY) {
      ways.keptFree.push(threshold);
      addWay(at, inward, width, WAY_THROUGH, depth);
    } else {
      const sweep = swing?.into === side ? (swing.hinge === "both" ? width / 2 : width) + GAP : 0;
      addWay(at, inward, width, width, Math.max(depth, sweep));
    }
  }
  for (const { stair, at, away } of stairs.get(space.id) ?? []) {
    const { width } = stair.flights[0];
    addWay(along2(at, away, 2 * GAP), away, width, width, width);
    ways.keptFree.push(...stairFootprint(stair).map((ring) => patchOf(ring).grown(1.5 * GAP)));
  }
  if (space.use === "openOffice" || space.use === "lobby") {
    ways.keptFree.push(...storey.corridors.map(([from, to]) => patchAlong(from, to, MAIN_AISLE, 0)));
  }
  // The way from the street to the front door crosses a porch.
  if (space.use === "porch") {
    for (const { x, y, cos, sin } of ways.doors) {
      ways.keptFree.push(patchAt([x, y], [cos, sin], WAY_THROUGH, 2 * DEEPEST_PORCH, 0));
    }
  }
  return ways;
}

/** Whether a door leads out of the home or the building. One onto a balcony or a terrace does not. */
function leadsOut({ dwelling }: Space, beyond: Space | undefined): boolean {
  if (!beyond || beyond.use === "porch") return true;
  return dwelling !== undefined && beyond.dwelling !== dwelling && !isOutdoors(beyond.use);
}

/**
 * The hatches in a room's floor, with space to kneel beside them. In a store, people kneel in the doorway. A hatch in
 * a roof may lie partly under a deck.
 */
function hatchesIn({ storey, outline, use }: Space, { hatches }: Building): Patch[] {
  const margin = use === "closet" || use === "storage" ? GAP : AROUND_HATCH;
  return hatches.filter((hatch) => hatch.storey === storey)
    .filter(({ box }) => isOutdoors(use) || contains(outline, flatten(box.centre)))
    .map(({ box }) => patchUnder(box, margin, 0));
}

/** The columns, low beams and machines of a storey. */
function standingOn({ obstacles }: Building, { storey, members }: Layout): Patch[] {
  const { level, elevation, ceilingHeight } = storey;
  const patches: Patch[] = [];
  for (const member of members) if (member.kind !== "rafter") patches.push(memberPatch(member, elevation));
  for (const obstacle of obstacles) {
    // What lies in the void over the ceiling is in the way of ducts alone.
    const inRooms = obstacle.parts.filter(({ volume }) => bottomOf(volume) < elevation + ceilingHeight);
    if (obstacle.storey === level) patches.push(...inRooms.map(({ volume }) => volumePatch(volume)));
  }
  return patches.filter(({ headroom }) => headroom < ceilingHeight);
}

/** Finds which of some patches reach into each of `count` spaces. */
export function patchFinder(patches: readonly Patch[], count: number): (space: Space) => Patch[] {
  const boundsOfPatch = ({ x, y, halfX, halfY }: Patch): Bounds2 => {
    const reach = halfX + halfY;
    return { min: [x - reach, y - reach], max: [x + reach, y + reach] };
  };
  const index = count > FEW_SPACES ? indexByBounds(patches, boundsOfPatch) : () => patches;
  return ({ outline }) => {
    if (patches.length === 0) return [];
    const bounds = boundsOf(outline.outer);
    const { min, max } = bounds;
    const box = patchOver(bounds);
    return index(min[0], min[1], max[0], max[1]).filter((patch) => overlaps(box, patch));
  };
}

function overheadOf({ lights, hatches }: Building, { storey, members, copies }: Layout): Patch[] {
  const boxes = [
    ...lights.filter((light) => light.storey === storey.level),
    ...hatches.filter((hatch) => copies.some((copy) => copy.storey.level === hatch.storey - 1)),
  ];
  return boxes.map(({ box }) => patchUnder(box, 0, 0))
    .concat(members.map((member) => memberPatch(member, storey.elevation)));
}

function memberPatch(member: Member, floor: number): Patch {
  const headroom = Math.min(member.from[2], member.to[2]) - verticalDepth(member) / 2 - floor - GAP;
  return isUpright(member) ? patchOf(memberOutline(member)).grown(GAP / 2) : patchAlong(
    flatten(member.from),
    flatten(member.to),
    member.width + GAP,
    headroom < 0 ? SOLID : headroom,
    GAP / 2,
  );
}

function verticalDepth(member: Member): number {
  const { from, to, depth } = member;
  return isUpright(member) ? 0 : depth * distance3(from, to) / length2([to[0] - from[0], to[1] - from[1]]);
}

function bottomOf(volume: Volume): number {
  if (volume.shape === "box") return volume.centre[2] - volume.size[2] / 2;
  if (volume.shape === "cylinder") return Math.min(volume.from[2], volume.to[2]) - volume.radius;
  if (volume.shape === "prism") return volume.base;
  return volume.positions.reduce((lowest, value, i) => i % 3 === 2 ? Math.min(lowest, value) : lowest, Infinity);
}

function volumePatch(volume: Volume): Patch {
  if (volume.shape === "box") return patchUnder(volume, GAP, SOLID);
  if (volume.shape === "cylinder") {
    return patchAlong(flatten(volume.from), flatten(volume.to), 2 * (volume.radius + GAP), SOLID, volume.radius + GAP);
  }
  const points = volume.shape === "prism"
    ? volume.outline.outer
    : volume.indices.map((i): Vec2 => [volume.positions[3 * i], volume.positions[3 * i + 1]]);
  return patchOver(boundsOf(points)).grown(GAP);
}

function patchOver({ min, max }: Bounds2): Patch {
  return patchAt(lerp2(min, max, 0.5), [1, 0], max[0] - min[0], max[1] - min[1]);
}

/** Every plane over a corner counts for the whole patch, so that a valley cannot dip into it between corners. */
function underRoof({ roofs }: Building, { members, storey }: Layout): BareRoom["heightOver"] {
  const rafters = members.filter(({ kind }) => kind === "rafter");
  const hanging = rafters.reduce((most, rafter) => Math.max(most, verticalDepth(rafter)), 0);
  return ({ x, y, cos, sin, halfX, halfY }) => {
    let lowest = Infinity;
    for (const { outline, height, slope } of roofs) {
      let over = false;
      for (let k = 0; k < 4 && !over; k++) {
        const u = k & 1 ? halfX : -halfX;
        const v = k & 2 ? halfY : -halfY;
        over = contains(outline, [x + cos * u - sin * v, y + sin * u + cos * v]);
      }
      if (!over) continue;
      const fall = Math.abs(slope[0] * cos + slope[1] * sin) * halfX +
        Math.abs(slope[1] * cos - slope[0] * sin) * halfY;
      lowest = Math.min(lowest, height + slope[0] * x + slope[1] * y - fall);
    }
    return lowest - hanging - storey.elevation - 2 * GAP;
  };
}
