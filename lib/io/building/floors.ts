import { differenceOf, intersectionOf, offsetOf, unionOf } from "../../geometry/booleans.ts";
import { indexByBounds } from "../../geometry/bounds_index.ts";
import type { MeshIndex } from "../../geometry/faces.ts";
import { innerBox } from "../../geometry/inner_box.ts";
import {
  areaOf,
  type Bounds2,
  boundsMeet,
  boundsOf,
  contains,
  type Polygon,
  polygonOf,
} from "../../geometry/polygon.ts";
import { lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { Refusal } from "../../model/errors.ts";
import { sumOf } from "../../model/lists.ts";
import type { ImportNote } from "../../model/source.ts";
import type { DrawnElement, DrawnSpace } from "./drawing.ts";
import { tidied, weightedMedian } from "./shadows.ts";

/** The plan of something that stands between two heights. */
export interface Upright {
  readonly outline: Polygon;
  readonly bottom: number;
  readonly top: number;
}

/** A room as it is found, before it has a use. */
export interface FoundRoom extends Upright {
  /** Unset for a room that only its walls show. */
  readonly space?: DrawnSpace;
}

/** The rooms that share a floor, within a step or two. */
export interface Floor {
  readonly elevation: number;
  readonly rooms: readonly FoundRoom[];
  /** The outer faces of its outside walls. A site may hold several buildings. */
  readonly outlines: readonly Polygon[];
  /** The walls that reach into it. */
  readonly walls: readonly Upright[];
}

const ONE_FLOOR = 0.65; // m. Floors that differ by no more are one storey.
const LOWEST_WALL = 1.8; // m, of a wall that shows where a floor is.
// Heights over a floor, in metres: what reaches between `low` and `high` encloses it, and what covers `eye` parts it.
const BAND = { low: 0.3, eye: 1.5, high: 2.4 } as const;
const LEAST_ROOM = { area: 0.3, unnamedArea: 1, width: 0.4 } as const; // m², m
const CRACK = { walled: 0.06, bare: 0.35 } as const; // m, half of the widest gap that the fabric is taken to close.
const REPEATED = 0.8; // The share of a space that smaller ones cover, from which it only repeats them.
const USUAL_HEIGHT = 2.7; // m

/** Sorts spaces into floors, cuts them back to their walls, and adds the rooms that only walls show. */
export function floorsOf(
  spaces: readonly FoundRoom[],
  walls: readonly Upright[],
  covers: MeshIndex<DrawnElement>,
  dropped: ImportNote[],
): Floor[] {
  const levels = spaces.length
    ? clustered(spaces).map((own) => ({ own, elevation: weightedMedian(own, bottomOf, areaOfUpright) }))
    : clustered(walls.filter(({ bottom, top }) => top - bottom >= LOWEST_WALL))
      .map((some) => ({ own: [], elevation: floorUnder(some, covers) }));
  const floors = levels.map(({ own, elevation }): Floor => {
    const inBand = ({ bottom, top }: Upright): boolean => bottom < elevation + BAND.high && top > elevation + BAND.low;
    const reaching = walls.filter(inBand);
    const standing = reaching.filter(({ bottom, top }) => bottom < elevation + BAND.eye && top > elevation + BAND.eye);
    const rooms = trimmed(own, standing, dropped);
    const others = spaces.filter((space) => !own.includes(space) && inBand(space) && space.top > elevation + BAND.eye);
    const crack = CRACK[standing.length ? "walled" : "bare"];
    const enclosing = reaching.filter(({ bottom }) => bottom < elevation + BAND.eye);
    const built = offsetOf([...rooms, ...others, ...enclosing].map(({ outline }) => outline), crack);
    const found: FoundRoom[] = [];
    const isCourtyard = (hole: Polygon): boolean => {
      const inside = offsetOf([hole], crack).map(tidied).filter((room) => isRoomy(room, LEAST_ROOM.unnamedArea));
      if (!inside.length) return false;
      // A storey that is set back stands inside its parapet, and its own roof does not cover the terrace around it.
      const islands = built.filter(({ outer }) => contains(hole, outer[0])).map(({ outer }) => polygonOf(outer));
      const free = islands.length ? differenceOf(inside, offsetOf(islands, -crack)) : inside;
      if (!free.length) return false;
      const cover = covers.above(middleOf(free[0]), elevation + BAND.eye).at(0);
      // A model without spaces may well have no roof either.
      if (!cover && spaces.length) return true;
      const top = cover?.z ?? elevation + USUAL_HEIGHT;
      found.push(...free.map((outline) => ({ outline, bottom: elevation, top })));
      return false;
    };
    const filled = built.map(({ outer, holes }) => ({ outer, holes: holes.filter((h) => isCourtyard(polygonOf(h))) }));
    const all = [...rooms, ...found];
    // Garden walls enclose no room.
    const outlines = offsetOf(unionOf(filled), -crack).map(tidied)
      .filter((outline) => all.some((room) => contains(outline, middleOf(room.outline))));
    return { elevation, rooms: all, outlines, walls: walls.filter(({ top }) => top > elevation) };
  }).filter(({ outlines }) => outlines.length);
  if (floors.length) return floors;
  throw new Refusal("The model has no spaces with a shape, and its walls enclose no room. Export it with its spaces.");
}

/** A point well inside a polygon. */
export function middleOf(polygon: Polygon): Vec2 {
  const { min, max } = innerBox(polygon, 1);
  return lerp2(min, max, 0.5);
}

function bottomOf({ bottom }: Upright): number {
  return bottom;
}

function areaOfUpright({ outline }: Upright): number {
  return areaOf(outline);
}

function clustered<T extends Upright>(things: readonly T[]): T[][] {
  const groups: T[][] = [];
  for (const thing of things.toSorted((a, b) => a.bottom - b.bottom)) {
    const last = groups.at(-1);
    if (last && thing.bottom - last[0].bottom <= ONE_FLOOR) last.push(thing);
    else groups.push([thing]);
  }
  return groups;
}

// Walls often start under the screed, so the floor is the top of what lies between them.
function floorUnder(walls: readonly Upright[], covers: MeshIndex<DrawnElement>): number {
  const foot = weightedMedian(walls, bottomOf, areaOfUpright);
  const tops = covers.all.filter(({ item }) => item.kind === "slab").map(({ bounds }) => bounds)
    .filter((bounds) => bounds.max[2] >= foot && bounds.max[2] <= foot + ONE_FLOOR);
  return tops.length
    ? weightedMedian(tops, ({ max }) => max[2], ({ min, max }) => (max[0] - min[0]) * (max[1] - min[1]))
    : foot;
}

function isRoomy(room: Polygon, leastArea: number): boolean {
  if (room.outer.length < 3 || areaOf(room) < leastArea) return false;
  return offsetOf([room], -LEAST_ROOM.width / 2).length > 0;
}

/** The spaces of a floor, less the walls that stand in them and less each other. */
function trimmed(spaces: readonly FoundRoom[], walls: readonly Upright[], dropped: ImportNote[]): FoundRoom[] {
  const wallsNear = indexByBounds(walls, ({ outline }) => boundsOf(outline.outer));
  const kept = new Map<FoundRoom, { rooms: FoundRoom[]; bounds: Bounds2 }>();
  for (const space of spaces.toSorted((a, b) => areaOfUpright(a) - areaOfUpright(b))) {
    const bounds = boundsOf(space.outline.outer);
    const { min, max } = bounds;
    const area = areaOfUpright(space);
    const smaller = [...kept.values()].filter((other) => boundsMeet(bounds, other.bounds, -0.01))
      .flatMap(({ rooms }) => rooms.map(({ outline }) => outline));
    const what = space.space!.name;
    if (smaller.length && sumOf(intersectionOf([space.outline], smaller), areaOf) > REPEATED * area) {
      dropped.push({ what, reason: "Other spaces fill it, so it is no room of its own." });
      continue;
    }
    const inside = wallsNear(min[0] + 0.01, min[1] + 0.01, max[0] - 0.01, max[1] - 0.01).map(({ outline }) => outline);
    const cutters = [...smaller, ...inside];
    const left = cutters.length ? differenceOf([space.outline], cutters) : [space.outline];
    // Shrinking the room and growing it again takes off the slivers that are left along walls.
    const pieces = sumOf(left, areaOf) > area - 0.01 ? [space.outline] : offsetOf(offsetOf(left, -0.03), 0.03);
    const rooms = pieces.map(tidied).sort((a, b) => areaOf(b) - areaOf(a))
      .filter((piece, i) => i ? isRoomy(piece, LEAST_ROOM.unnamedArea) : areaOf(piece) >= LEAST_ROOM.area);
    if (!rooms.length) dropped.push({ what, reason: "It is too small to be a room, or lies inside a wall." });
    kept.set(space, { rooms: rooms.map((outline) => ({ ...space, outline })), bounds });
  }
  return spaces.flatMap((space) => kept.get(space)?.rooms ?? []);
}
