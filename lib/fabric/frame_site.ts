import { type BoundsIndex, indexByBounds } from "../geometry/bounds_index.ts";
import { convexOverlap, entersConvex } from "../geometry/convex.ts";
import { type Interior, interiorOf } from "../geometry/interior.ts";
import {
  areaOf,
  boundsOf,
  contains,
  edgesOf,
  type Polygon,
  type Ring,
  ringEdges,
  type Segment,
  turnedRectangle,
} from "../geometry/polygon.ts";
import {
  along2,
  cross2,
  direction2,
  distance2,
  distanceToSegment,
  dot2,
  left2,
  lerp2,
  nearestOnSegment,
  scale2,
  sub2,
  type Vec2,
} from "../geometry/vec2.ts";
import type { Building, Shaft, Storey } from "../model/building.ts";
import type { Wall } from "../model/fabric.ts";
import { isWell, type RoomUse } from "../model/uses.ts";
import { behind } from "./shafts.ts";

/** A space, measured once. */
interface Room {
  readonly use: RoomUse;
  readonly outline: Polygon;
  readonly interior: Interior;
  readonly area: number;
  readonly walls: BoundsIndex<Segment>;
}

const DOOR_ROOM = 1.25; // m
const BESIDE_DOOR = 0.15; // m
const BESIDE_SHAFT = 0.3; // m
const TRUNK_ROOM = 0.72; // m
const WAY = 0.7; // m between a column and a wall, to pass
const FREE_OF_WALL = 0.03; // m between a column and a wall, from which it stands free
const FACING = -0.3; // The cosine under which two walls lie on opposite sides of a column.
const PLANT_REACH = 30; // m behind a shaft
const OPEN_USES: readonly RoomUse[] = ["office", "meeting", "shop", "storage", "openOffice", "lobby"];
const HOME_USES: readonly RoomUse[] = ["living", "dining", "bedroom"]; // No column stands free in these.
const ROOMY = { open: 13, other: 22 } as const; // m². Only a larger room may have a free-standing column.
const NARROW = 5.5; // m². A smaller room has space for no more than the edge of a column.

/** What the frame must keep clear of on the storeys that share one plan. */
export class FrameSite {
  readonly walls: readonly Wall[];
  readonly #rooms: BoundsIndex<Room>;
  readonly #solidWalls: BoundsIndex<Wall>;
  readonly #noColumns: BoundsIndex<Ring>;
  readonly #trunks: BoundsIndex<Segment>;
  readonly #fronts: readonly Ring[];
  readonly #outside: BoundsIndex<Segment>;
  readonly #interior: Interior;

  constructor(building: Building, readonly storey: Storey) {
    const spaces = building.spaces.filter((space) => space.storey === storey.level);
    this.walls = building.walls.filter((wall) => wall.storey === storey.level && wall.kind !== "parapet");
    this.#solidWalls = indexByBounds(this.walls, ({ from, to }) => boundsOf([from, to]));
    const wallsById = new Map(this.walls.map((wall) => [wall.id, wall]));
    const doorways = building.openings.flatMap(({ wall: id, offset, width }) => {
      const wall = wallsById.get(id);
      const along = wall && direction2(wall.from, wall.to);
      return along
        ? [turnedRectangle(along2(wall.from, along, offset), along, width + 2 * BESIDE_DOOR, 2 * DOOR_ROOM)]
        : [];
    });
    const hasPlantRoom = (shaft: Shaft): boolean =>
      spaces.some(({ use, outline }) => use === "plant" && contains(outline, behind(shaft, shaft.depth + 0.5)));
    const plants = building.shafts.filter(hasPlantRoom).map((shaft) => stripOf(shaft, 0, PLANT_REACH));
    this.#fronts = building.shafts.map((shaft) => stripOf(shaft, -building.options.plan.corridorWidth, shaft.depth));
    const rooms = spaces.map(({ use, outline }): Room => ({
      use,
      outline,
      interior: interiorOf(outline),
      area: areaOf(outline),
      walls: indexByBounds(edgesOf(outline), boundsOf),
    }));
    this.#rooms = indexByBounds(rooms, ({ outline }) => boundsOf(outline.outer));
    this.#noColumns = indexByBounds([...doorways, ...this.#fronts, ...plants], boundsOf);
    this.#trunks = indexByBounds(storey.corridors, boundsOf);
    this.#outside = indexByBounds(edgesOf(storey.outline), boundsOf);
    this.#interior = interiorOf(storey.outline);
  }

  /** Whether a column of this size is inside the storey. */
  holds(at: Vec2, size: number): boolean {
    return this.#interior(at, size / 2 - 1e-3);
  }

  /** How much a column is in the way: 0 against a wall, 1 where it stands free, and Infinity where none may stand. */
  nuisance(at: Vec2, axis: Vec2, size: number): number {
    const ring = turnedRectangle(at, axis, size, size);
    const reach = WAY + size;
    const box = [at[0] - size, at[1] - size, at[0] + size, at[1] + size] as const;
    if (this.#noColumns(...box).some((zone) => convexOverlap(zone, ring))) return Infinity;
    const nearTrunk = ([a, b]: Segment): boolean =>
      distanceToSegment(at, a, b) < TRUNK_ROOM + size &&
      (ring.some((corner) => distanceToSegment(corner, a, b) < TRUNK_ROOM) ||
        ringEdges(ring).some((side) => [a, b].some((end) => distanceToSegment(end, ...side) < TRUNK_ROOM)));
    const far = TRUNK_ROOM + size;
    if (this.#trunks(at[0] - far, at[1] - far, at[0] + far, at[1] + far).some(nearTrunk)) return Infinity;
    let worst = 0;
    for (const { use, interior, area, walls } of this.#rooms(...box)) {
      // A corridor has many walls, and only those within reach matter.
      const near = walls(at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach);
      const inside = interior(at);
      if (!inside && !near.some((wall) => entersConvex(ring, wall, 1e-3))) continue;
      const free = inside && !this.#solidWalls(...box).some((wall) => touches(at, size, wall));
      if (free && HOME_USES.includes(use)) return Infinity;
      const leastArea = free ? (OPEN_USES.includes(use) ? ROOMY.open : ROOMY.other) : inside ? NARROW : 0;
      if (use === "corridor" || isWell(use) || area < leastArea || plugs(at, axis, size, near)) return Infinity;
      if (free) worst = 1;
    }
    return worst;
  }

  /** Whether a column that is hidden in an outside wall leaves doors and the ways of ducts free. */
  allowsHidden(at: Vec2, axis: Vec2, size: number): boolean {
    const ring = turnedRectangle(at, axis, size, size);
    const { min, max } = boundsOf(ring);
    return !this.#noColumns(...min, ...max).some((zone) => convexOverlap(zone, ring));
  }

  /** Whether a beam stays inside the storey, and out of wells and of the way out of each shaft. */
  allowsBeam(from: Vec2, to: Vec2, width: number): boolean {
    const middle = lerp2(from, to, 0.5);
    const ring = turnedRectangle(middle, direction2(from, to), distance2(from, to), width);
    const { min, max } = boundsOf(ring);
    const enters = (edge: Segment): boolean => entersConvex(ring, edge, 1e-3);
    return this.#interior(middle) && !this.#outside(...min, ...max).some(enters) &&
      !this.#fronts.some((front) => convexOverlap(front, ring)) &&
      !this.#rooms(...min, ...max).some(({ use, walls }) => isWell(use) && walls(...min, ...max).some(enters));
  }
}

function touches(column: Vec2, size: number, { from, to, thickness }: Wall): boolean {
  return distanceToSegment(column, from, to) <= (size + thickness) / 2 + FREE_OF_WALL;
}

/** Whether a column stands between two walls with no way past it on either side. */
function plugs(at: Vec2, axis: Vec2, size: number, walls: readonly Segment[]): boolean {
  // The way goes round the column's corners too, so a wall's corner that lies diagonally from one must be further off.
  const way = turnedRectangle(at, axis, size + 2 * WAY, size + 2 * WAY);
  const toward = walls.filter((wall) => entersConvex(way, wall, 0)).map(([a, b]) => {
    const along = direction2(a, b);
    const within = cross2(along, sub2(at, a)) > 1e-6;
    return within ? direction2(at, nearestOnSegment(at, a, b)) : scale2(left2(along), -1);
  });
  return toward.some((one) => toward.some((other) => dot2(one, other) < FACING));
}

function stripOf(shaft: Shaft, from: number, to: number): Ring {
  const length = distance2(...shaft.front) + 2 * BESIDE_SHAFT;
  return turnedRectangle(behind(shaft, (from + to) / 2), direction2(...shaft.front), length, to - from);
}
