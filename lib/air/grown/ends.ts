import { rounded } from "../../geometry/rounded.ts";
import { add3, along3, distance3, scale3, type Vec3 } from "../../geometry/vec3.ts";
import { axisOf, byAxis, cellAt, centreOf, DOWNWARD, HEADINGS, reverseOf } from "../../routing/grid/grid.ts";
import { barAround, elbowRoom, type End, type Spot } from "./duct.ts";
import { BOUNDARY, type Ground } from "./ground.ts";
import type { Level } from "./levels.ts";

const COLLAR = 0.03; // m by which a tee's arm passes its trunk.
const LONGEST_STUB = 2; // m beyond what an elbow and the duct's own room need
const MOST_SLANT = 1.9; // The depth of a surface across a duct, in half widths: a little under 45° from square.
const SHORT_OF_SURFACE = 0.03; // m
const CORNERS = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/** The nearest free cell, `least` or more behind the end of a stub that arrives in a heading, and not much more. */
function cellBehind(ground: Ground, level: Level, at: Vec3, heading: number, least: number): number | undefined {
  const { grid, room } = ground, reach = ground.reachOf(level), most = least + 2 * reach + LONGEST_STUB;
  for (let back = least + grid.spacing / 2; back <= most; back += grid.spacing) {
    const cell = cellAt(grid, along3(at, HEADINGS[heading], -back));
    if (room[cell] >= reach) return cell;
  }
}

/** A point moved into line with another along each axis on which they nearly agree, which saves a duct a jog. */
export function linedUp(point: Vec3, other: Vec3, within: number): Vec3 {
  return byAxis((axis) => Math.abs(point[axis] - other[axis]) < within ? other[axis] : point[axis]);
}

/** The end of a duct that leaves a free cell in a heading, if what it meets is connecting and faces it well enough. */
export function surfaceEnd(ground: Ground, level: Level, free: number, heading: number): End | undefined {
  const { grid, scene, clearance } = ground, { half } = level, from = centreOf(grid, free), ahead = HEADINGS[heading];
  const hit = ground.room[free] >= ground.reachOf(level) ? scene.cast(from, heading) : undefined;
  if (!hit?.owner.connecting) return undefined;
  const u = HEADINGS[(heading + 2) % 6], v = HEADINGS[(heading + 4) % 6];
  let nearest = hit.distance, farthest = hit.distance;
  const corners = CORNERS.map(([a, b]) => add3(from, add3(scale3(u, a * half), scale3(v, b * half))));
  for (const point of corners) {
    const corner = scene.cast(point, heading);
    if (corner?.owner !== hit.owner) return undefined;
    if (Math.abs(corner.distance - hit.distance) > MOST_SLANT * (half - level.insulation)) return undefined;
    nearest = Math.min(nearest, corner.distance);
    farthest = Math.max(farthest, corner.distance);
  }
  // On a slanted or curved surface the duct runs on until no gap shows, and must not come out behind a thin obstacle.
  const comesOut = (corner: Vec3): boolean =>
    !scene.cast(along3(corner, ahead, farthest - 1e-4), heading, (owner) => owner !== hit.owner);
  if (hit.owner !== BOUNDARY && corners.some(comesOut)) return undefined;
  const touch = along3(from, ahead, nearest), at = along3(from, ahead, rounded(farthest, 6));
  const cell = cellBehind(ground, level, touch, heading, elbowRoom(ground, level));
  if (cell === undefined) return undefined;
  const start = centreOf(grid, cell);
  const clear = scene.isClear(barAround(start, touch, half, 0, -SHORT_OF_SURFACE)) &&
    scene.isClear(barAround(start, at, half + clearance, 0, -1e-3), (owner) => owner === hit.owner);
  return clear ? { cell, heading, at, meets: hit.owner.id, buried: farthest - nearest, bodies: [] } : undefined;
}

/** Whether a stub from a spot on a duct to a point misses all but that duct's own leg. */
export function leavesClear({ scene, clearance }: Ground, level: Level, { leg, at }: Spot, to: Vec3): boolean {
  return scene.isClear(barAround(at, to, level.half + clearance, leg.duct.level.half), (owner) => owner.leg === leg);
}

/** The start of a duct at a tee, which it leaves in a heading. `cell` is where it may first turn. */
export function teeStart({ leg, at }: Spot, heading: number, cell: number): End {
  return { cell, heading: reverseOf(heading), at, buried: leg.duct.level.half + COLLAR, bodies: [] };
}

/** The ways in which a branch can leave a spot on a duct. */
export function teeStarts(ground: Ground, level: Level, spot: Spot): End[] {
  const least = spot.leg.duct.level.half + COLLAR + elbowRoom(ground, level);
  return HEADINGS.flatMap((_, heading) => {
    if (axisOf(heading) === axisOf(spot.leg.heading)) return [];
    const cell = cellBehind(ground, level, spot.at, reverseOf(heading), least);
    const clear = cell !== undefined && leavesClear(ground, level, spot, centreOf(ground.grid, cell));
    return clear ? [teeStart(spot, heading, cell)] : [];
  });
}

/** Joins an upright stub to the nearest free cell over it. It may cross the boundary on the way. */
export function reachedFromAbove(ground: Ground, level: Level, end: Omit<End, "cell"> | undefined): End | undefined {
  const least = elbowRoom(ground, level), cell = end && cellBehind(ground, level, end.at, DOWNWARD, least);
  if (cell === undefined) return undefined;
  const top = centreOf(ground.grid, cell), stub = barAround(top, end!.at, level.half + ground.clearance);
  const clear = top[2] > end!.at[2] && distance3(top, end!.at) >= least &&
    ground.scene.isClear(stub, (owner) => owner === BOUNDARY);
  return clear ? { ...end!, cell } : undefined;
}
