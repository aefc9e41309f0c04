import { boundsOf, contains, depthInside, type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { sortedBy } from "../geometry/sorted.ts";
import { along2, direction2, dot2, left2, lerp2, sub2, type Vec2 } from "../geometry/vec2.ts";
import type { Shaft, Space } from "../model/building.ts";
import type { Wall, WallRectangle } from "../model/fabric.ts";
import { flatMap } from "../model/lists.ts";
import { isOutdoors } from "../model/uses.ts";
import type { Layout, StairEnd } from "./layouts.ts";
import { columnFinder } from "./members.ts";
import { behind, shaftStrip } from "./shafts.ts";
import { stairFootprint } from "./stairs.ts";
import { clearOf, faceStretch, type Stretch, without } from "./stretches.ts";

/** A stretch of wall that could take a door. */
export interface DoorSite {
  readonly wall: Wall;
  readonly low: number;
  readonly high: number;
  readonly left: Space;
  /** In an outside wall, the balcony, terrace or porch that lies before it, if any. */
  readonly right?: Space;
}

/** The wall that is left on each side of a door, in metres. */
export const JAMB = 0.05;

/** The narrowest door, in metres. */
export const NARROWEST_DOOR = 0.65;

const APPROACH = 0.7; // m of free floor in front of a door
const BODY_RADIUS = 0.29; // m
const BODY_OUT = 0.4; // m from the wall to the middle of a person who stands before a door
const HANDLER_REACH = 3; // m behind a shaft, where a plant room holds an air handler

/** Finds the stretches of a wall that columns, stairs and shafts leave free for a door, the longest first. */
export function doorSiteFinder(layout: Layout, shafts: readonly Shaft[]): (wall: Wall) => DoorSite[] {
  const spaces = new Map(layout.spaces.map((space) => [space.id, space]));
  const known = new Map<Wall, DoorSite[]>();
  const columnsNear = columnFinder(layout.members);
  const addBlockers = ({ id, use, outline }: Space, blockers: Ring[]): void => {
    for (const { stair } of layout.stairs.get(id) ?? []) blockers.push(...stairFootprint(stair));
    for (const shaft of shafts) {
      if (use === "basement") blockers.push(shaftStrip(shaft, 0));
      if (use === "plant" && contains(outline, behind(shaft, shaft.depth + 0.3))) {
        blockers.push(shaftStrip(shaft, HANDLER_REACH));
      }
    }
  };
  const onLandings = (sites: DoorSite[], space?: Space): DoorSite[] => {
    const ends = space?.use === "stair" ? layout.stairs.get(space.id) : undefined;
    return ends ? flatMap(sites, (site) => landingsOf(ends).map((end) => onLanding(site, end))) : sites;
  };
  const outdoors = layout.spaces.filter(({ use }) => isOutdoors(use));
  const partedByDecks = (site: DoorSite): DoorSite[] => {
    const parts: DoorSite[] = [];
    let rest: Stretch[] = [[site.low, site.high]];
    for (const right of outdoors) {
      const front = faceStretch(site.wall, right);
      if (!front) continue;
      parts.push({ ...site, low: Math.max(site.low, front[0]), high: Math.min(site.high, front[1]), right });
      rest = without(rest, front);
    }
    return [...parts, ...rest.map(([low, high]) => ({ ...site, low, high }))];
  };
  const sitesIn = (wall: Wall): DoorSite[] => {
    const left = spaces.get(wall.left!);
    const right = spaces.get(wall.right!);
    if (!left || (!right && wall.kind !== "outside")) return [];
    const one = faceStretch(wall, left);
    const other = right ? faceStretch(wall, right) : one;
    if (!one || !other) return [];
    const { min, max } = boundsOf(wall.outline);
    const blockers = columnsNear(min[0] - APPROACH, min[1] - APPROACH, max[0] + APPROACH, max[1] + APPROACH);
    addBlockers(left, blockers);
    if (right) addBlockers(right, blockers);
    const shared: Stretch = [Math.max(one[0], other[0]), Math.min(one[1], other[1])];
    const sites = clearOf([shared], wall, blockers, APPROACH).map((free) => ({
      wall,
      low: free[0],
      high: free[1],
      left,
      right,
    }));
    const parted = right ? sites : flatMap(sites, partedByDecks);
    const usable = onLandings(onLandings(parted, left), right).filter((site) =>
      lengthOf(site) >= NARROWEST_DOOR + JAMB
    );
    return sortedBy(usable, (a, b) => lengthOf(b) - lengthOf(a));
  };
  return (wall) => known.get(wall) ?? known.set(wall, sitesIn(wall)).get(wall)!;
}

/** One stair end for each landing: a half-turn stair arrives where the next one starts. */
export function landingsOf(ends: readonly StairEnd[]): StairEnd[] {
  return ends.filter((end, i) => ends.findIndex(({ away }) => dot2(away, end.away) > 0.9) === i);
}

/** The part of a site that lies beyond the end of a stair. Its length is negative when there is none. */
export function onLanding(site: DoorSite, { at, away }: StairEnd): DoorSite {
  const { from, to } = site.wall;
  const slope = dot2(direction2(from, to), away);
  const start = dot2(sub2(from, at), away);
  if (Math.abs(slope) < 1e-6) return start > 0 ? site : { ...site, high: -Infinity };
  return slope > 0
    ? { ...site, low: Math.max(site.low, -start / slope) }
    : { ...site, high: Math.min(site.high, -start / slope) };
}

/** The length of a site. */
export function lengthOf({ low, high }: DoorSite): number {
  return high - low;
}

/** The point `offset` along a wall and `out` from its left face, or from its right face when `side` is −1. */
export function besideWall(wall: Wall, offset: number, side: number, out: number): Vec2 {
  const along = direction2(wall.from, wall.to);
  return along2(along2(wall.from, along, offset), left2(along), side * (wall.thickness / 2 + out));
}

/** How far along a wall a point lies, from its `from`. */
export function offsetAlong({ from, to }: Wall, point: Vec2): number {
  return dot2(sub2(point, from), direction2(from, to));
}

/** The floor in front of an opening, on one side of its wall. */
export function floorBefore(
  wall: Wall,
  { offset, width }: Pick<WallRectangle, "offset" | "width">,
  side: number,
  depth: number,
): Ring {
  return turnedRectangle(besideWall(wall, offset, side, depth / 2), direction2(wall.from, wall.to), width, depth);
}

/** Whether a person can stand on both sides of a door at `offset`. Nobody needs to stand in a closet. */
export function canPass({ wall, left, right }: DoorSite, offset: number): boolean {
  const hasRoom = ({ use, outline }: Space, side: number): boolean =>
    use === "closet" || depthInside(outline, besideWall(wall, offset, side, BODY_OUT)) >= BODY_RADIUS;
  return hasRoom(left, 1) && (!right || hasRoom(right, -1));
}

/** Whether the rectangle that a door sweeps lies in a room. */
export function liesWithin(swept: Ring, room: Space): boolean {
  const middle = lerp2(swept[0], swept[2], 0.5);
  return swept.every((corner) => contains(room.outline, lerp2(corner, middle, 0.05)));
}
