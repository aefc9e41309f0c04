import { convexPieces } from "../geometry/convex.ts";
import { type Box, boxOutline } from "../geometry/frame.ts";
import { convexHull } from "../geometry/hull.ts";
import { boundsOf, turnedRectangle } from "../geometry/polygon.ts";
import { along2, direction2, distance2, dot2, heading2, left2, lerp2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { flatten, lift, type Vec3 } from "../geometry/vec3.ts";
import type { Building } from "../model/building.ts";
import type { Member, RoofPlane, Wall } from "../model/fabric.ts";
import { byStorey, flatMap, groupBy, listOf } from "../model/lists.ts";
import type { Volume } from "../model/region.ts";
import { BlockerGrid } from "../routing/runs/blocker_grid.ts";
import { Blocker, type Sweep } from "../routing/runs/blockers.ts";
import { existingBlockers } from "./existing/blockers.ts";

/** All that ducts must keep out of: the fabric, the frame, the fittings and the user's own obstacles. */
export interface Obstacles {
  /** What has been loaded. Whoever lays ducts adds them here too. */
  readonly grid: BlockerGrid;
  /** Puts what stands on a storey into the grid. A tower's storeys that repeat another one are never needed. */
  load(level: number): void;
  /** What reaches into a box, or comes within `gap` of its sides. */
  near(box: Box, gap?: number): Blocker[];
}

const AROUND_OPENING = 0.02; // m, for the lintel and the jambs, which a hole must not cut.
const HATCH = { around: 0.1, under: 1, over: 0.8 } as const; // m that stay free, for the person who climbs through.
const OUTDOORS = 2; // m around the building that the grid covers. What lies beyond shares its outermost cells.

/** The obstacles of a building. Slabs and ceilings are none: ducts keep to their layers, and pass straight through. */
export function obstaclesOf(building: Building): Obstacles {
  const { storeys, furnitureTypes } = building;
  const { min, max } = boundsOf(flatMap(storeys, ({ outline }) => outline.outer));
  const bounds = { min: along2(min, [-1, -1], OUTDOORS), max: along2(max, [1, 1], OUTDOORS) };
  const grid = new BlockerGrid(bounds, storeys.slice(1).map(({ elevation }) => elevation));
  const wallsOn = byStorey(building.walls);
  const membersOn = byStorey(building.members);
  const lightsOn = byStorey(building.lights);
  const furnitureOn = byStorey(building.furniture);
  const openings = groupBy(building.openings, ({ wall }) => wall);
  const add = (blocker: Blocker): void => grid.addFixed(blocker);

  for (const { id, box: { centre, size, angle } } of building.hatches) {
    const outline = boxOutline({ centre, size: [size[0] + 2 * HATCH.around, size[1] + 2 * HATCH.around, 0], angle });
    add(new Blocker(id, "hatch", outline, centre[2] - HATCH.under, centre[2] + size[2] / 2 + HATCH.over));
  }
  existingBlockers(building).forEach(add);
  for (const roof of building.roofs) roofBlockers(roof).forEach(add);
  for (const { id, kind, parts } of building.obstacles) {
    for (const { volume } of parts) volumeBlockers(id, kind, volume).forEach(add);
  }

  const loaded = new Set<number>();
  const load = (level: number): void => {
    const floor = storeys.find((storey) => storey.level === level)?.elevation;
    if (floor === undefined || loaded.has(level)) return;
    loaded.add(level);
    for (const wall of wallsOn(level)) {
      add(wallBlocker(wall));
      const along = direction2(wall.from, wall.to);
      for (const { id, kind, offset, width, sill, height } of openings.get(wall.id) ?? []) {
        const outline = turnedRectangle(
          along2(wall.from, along, offset),
          along,
          width + 2 * AROUND_OPENING,
          wall.thickness,
        );
        add(new Blocker(id, kind, outline, wall.base + sill, wall.base + sill + height));
      }
    }
    for (const member of membersOn(level)) add(memberBlocker(member));
    for (const { id, box } of lightsOn(level)) add(boxBlocker(id, "light", box));
    for (const { id, kind, at, angle } of furnitureOn(level)) {
      const { size } = furnitureTypes[kind];
      add(boxBlocker(id, "furniture", { centre: lift(at, floor + size[2] / 2), size, angle }));
    }
  };
  return { grid, load, near: (box, gap = 0) => grid.hits(sweepOf(box, gap)).map(({ blocker }) => blocker) };
}

/** The blocker that fills a box. */
export function boxBlocker(id: string, kind: string, box: Box): Blocker {
  return new Blocker(id, kind, boxOutline(box), box.centre[2] - box.size[2] / 2, box.centre[2] + box.size[2] / 2);
}

function sweepOf({ centre, size, angle }: Box, gap: number): Sweep {
  const heading = heading2(angle);
  const slide = Math.abs(size[0] - size[1]) / 2;
  return {
    origin: flatten(centre),
    direction: size[0] >= size[1] ? heading : left2(heading),
    half: Math.min(size[0], size[1]) / 2 + gap,
    bottom: centre[2] - size[2] / 2,
    top: centre[2] + size[2] / 2,
    from: -slide,
    to: slide,
  };
}

function wallBlocker({ id, from, to, outline, base, height, left, right, fireRating }: Wall): Blocker {
  const partition = { from, along: direction2(from, to), left, right, rated: fireRating !== undefined };
  return new Blocker(id, right ? "wall" : "outside wall", outline, base, base + height, undefined, partition);
}

function memberBlocker({ id, kind, from, to, width, depth, angle = 0 }: Member): Blocker {
  return barBlocker(id, kind, from, to, width, depth, angle);
}

/** The blocker of a straight bar. `angle` turns the section of an upright one. */
export function barBlocker(
  id: string,
  kind: string,
  from: Vec3,
  to: Vec3,
  width: number,
  depth: number,
  angle = 0,
): Blocker {
  const start = flatten(from);
  const run = distance2(start, flatten(to));
  const rise = to[2] - from[2];
  const low = Math.min(from[2], to[2]);
  const high = Math.max(from[2], to[2]);
  if (run < 1e-6) return new Blocker(id, kind, turnedRectangle(start, heading2(angle), width, depth), low, high);
  const along = direction2(start, flatten(to));
  const length = Math.sqrt(run * run + rise * rise);
  // The ends of a sloping bar lean out past its centreline.
  const outline = turnedRectangle(lerp2(start, flatten(to), 0.5), along, run + depth * Math.abs(rise) / length, width);
  const slope = scale2(along, rise / run);
  const middle = from[2] - dot2(slope, start);
  const half = depth / 2 * length / run;
  const tilt = rise ? { slope, low: middle - half, high: middle + half } : undefined;
  return new Blocker(id, kind, outline, low - depth / 2 * run / length, high + depth / 2 * run / length, tilt);
}

function roofBlockers({ id, outline, height, slope, thickness }: RoofPlane): Blocker[] {
  return convexPieces(outline).map((ring) => {
    const heights = ring.map((point) => height + dot2(slope, point));
    const tilt = { slope, low: height, high: height + thickness };
    return new Blocker(id, "roof", ring, Math.min(...heights), Math.max(...heights) + thickness, tilt);
  });
}

// A mesh counts as the upright prism around it.
function volumeBlockers(id: string, kind: string, volume: Volume): Blocker[] {
  switch (volume.shape) {
    case "box":
      return [boxBlocker(id, kind, volume)];
    case "cylinder":
      return [barBlocker(id, kind, volume.from, volume.to, 2 * volume.radius, 2 * volume.radius)];
    case "prism":
      return convexPieces(volume.outline).map((ring) =>
        new Blocker(id, kind, ring, volume.base, volume.base + volume.height)
      );
    case "mesh": {
      const { positions } = volume;
      const hull = convexHull(listOf(positions.length / 3, (i): Vec2 => [positions[3 * i], positions[3 * i + 1]]));
      const heights = positions.filter((_, i) => i % 3 === 2);
      const bottom = heights.reduce((a, b) => Math.min(a, b), Infinity);
      return hull.length ? [new Blocker(id, kind, hull, bottom, heights.reduce((a, b) => Math.max(a, b)))] : [];
    }
  }
}
