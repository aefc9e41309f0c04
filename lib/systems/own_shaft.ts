import { areaOf, depthInside, ringEdges, turnedRectangle } from "../geometry/polygon.ts";
import { along2, angle2, direction2, distance2, left2, lerp2, type Vec2 } from "../geometry/vec2.ts";
import { lift } from "../geometry/vec3.ts";
import type { Shaft, Space, Storey } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { cheapestFirst, flatMap, listOf } from "../model/lists.ts";
import type { RoomUse } from "../model/uses.ts";
import { obstaclesOf } from "../solids/obstacles.ts";
import type { ClearSize } from "./reserve.ts";
import { isCirculation, type Survey } from "./survey.ts";

// What it costs to stand risers in a room of each use, in metres from the best place. Others are never used.
const ROOM_COSTS: Partial<Record<RoomUse, number>> = {
  plant: 0,
  storage: 0,
  lobby: 3,
  corridor: 3,
  hall: 3,
  office: 5,
  openOffice: 4,
  meeting: 5,
  shop: 5,
  dining: 6,
  living: 6,
  bedroom: 7,
};
const FROM_WALL = 0.02; // m
const STEP = 0.3; // m
const PASSAGE = 0.95; // m that stay free in front of the risers.
const FROM_OPENING = 0.15; // m, beyond the leaf of a door.
const MOST_TRIED = 600;

/**
 * Finds `count` places for risers in a building that has no shaft: rectangles against a wall that are free on every
 * storey, outside every dwelling, and spread along the corridors. The risers stand free in those rooms. `plenums`
 * are the levels whose air comes back through the ceiling void, so that the room must have one.
 */
export function ownShafts(survey: Survey, size: ClearSize, count: number, plenums: readonly number[] = []): Shaft[] {
  const floors = survey.building.storeys.filter(({ kind }) => kind === "floor");
  const obstacles = obstaclesOf(survey.building);
  for (const { level } of survey.building.storeys) obstacles.load(level);
  const largest = floors.reduce((a, b) => areaOf(b.outline) > areaOf(a.outline) ? b : a);
  const candidates = flatMap(survey.spacesOn(floors.at(-1)!.level).filter(isUsable), (room) => alongWalls(room, size));

  const fits = ({ middle, along }: ShaftPlace): boolean =>
    floors.every((storey) => {
      const room = survey.spaceAt(storey.level, middle);
      const front = along2(middle, left2(along), -(size.depth + PASSAGE) / 2);
      const corners = [
        ...turnedRectangle(middle, along, size.length, size.depth),
        ...turnedRectangle(front, along, size.length, PASSAGE),
      ];
      if (!room || !isUsable(room) || corners.some((corner) => depthInside(room.outline, corner) < 0)) return false;
      if (plenums.includes(storey.level) && storey.voidDepth && !room.voidDepth) return false;
      const box = { centre: lift(middle, storey.elevation + storey.height / 2), angle: angle2(along) };
      const inTheWay = obstacles.near({ ...box, size: [size.length, size.depth, storey.height + 0.2] }).length > 0;
      const before = {
        centre: lift(front, storey.elevation + 1),
        size: [size.length, PASSAGE, 1.8] as const,
        angle: box.angle,
      };
      return !inTheWay && !obstacles.near(before).length && survey.openingsOf(room).every(({ at, kind, width }) => {
        const reach = width / 2 + FROM_OPENING + (kind === "window" ? 0 : width / 2);
        return depthInside({ outer: corners.slice(0, 4), holes: [] }, at) < -reach;
      });
    });

  const shafts: Shaft[] = [];
  for (const target of targetsOn(largest, count)) {
    const isApart = ({ middle }: ShaftPlace): boolean =>
      shafts.every(({ front }) => distance2(lerp2(...front, 0.5), middle) > size.length + 2 * size.depth + PASSAGE);
    const best = cheapestFirst(candidates.filter(isApart), ({ middle, cost }) => cost + distance2(middle, target))
      .slice(0, MOST_TRIED).find(fits);
    if (!best) {
      throw new Refusal(
        `${survey.building.name} has no shaft, and no wall outside its dwellings has ${size.length.toFixed(2)} × ` +
          `${size.depth.toFixed(2)} m free on every storey for risers. Add one to building.shafts, or choose an ` +
          "air.system with smaller ducts: heat-recovery for homes, or outdoor-air.",
      );
    }
    const front = along2(best.middle, left2(best.along), -size.depth / 2);
    const ends = [along2(front, best.along, -size.length / 2), along2(front, best.along, size.length / 2)] as const;
    shafts.push({ id: `own-shaft-${shafts.length}`, front: ends, depth: size.depth });
  }
  return shafts;
}

/** A rectangle with its back to a wall. The wall lies to the left of `along`. */
interface ShaftPlace {
  readonly middle: Vec2;
  readonly along: Vec2;
  readonly cost: number;
}

function isUsable({ use, dwelling }: Space): boolean {
  return dwelling === undefined && ROOM_COSTS[use] !== undefined;
}

function alongWalls(room: Space, { length, depth }: ClearSize): ShaftPlace[] {
  return flatMap([room.outline.outer, ...room.outline.holes].flatMap(ringEdges), ([from, to]) => {
    const spare = distance2(from, to) - length - 2 * FROM_WALL;
    const along = direction2(from, to);
    const count = spare < 0 ? 0 : Math.floor(spare / STEP) + 2;
    return listOf(count, (i) => {
      const onWall = along2(from, along, FROM_WALL + length / 2 + spare * i / (count - 1));
      const inCorner = i === 0 || i === count - 1 || isCirculation(room);
      const middle = along2(onWall, left2(along), FROM_WALL + depth / 2);
      return { middle, along: direction2(to, from), cost: ROOM_COSTS[room.use]! + (inCorner ? 0 : 1) };
    });
  });
}

// Evenly along the corridors, in the order of their longest direction.
function targetsOn({ corridors, outline }: Storey, count: number): Vec2[] {
  const lines = corridors.length ? corridors : ringEdges(outline.outer);
  const points = flatMap(lines, ([from, to]) => {
    const steps = Math.ceil(distance2(from, to));
    return listOf(steps, (i) => lerp2(from, to, (i + 0.5) / steps));
  });
  const spread = (axis: number): number =>
    Math.max(...points.map((at) => at[axis])) - Math.min(...points.map((at) => at[axis]));
  const axis = spread(0) >= spread(1) ? 0 : 1;
  const ordered = cheapestFirst(points, (at) => at[axis]);
  return listOf(count, (i) => ordered[Math.floor((i + 0.5) * ordered.length / count)]);
}
