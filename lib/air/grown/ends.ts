import { rounded } from "../../geometry/rounded.ts";
import { add3, along3, scale3, type Vec3 } from "../../geometry/vec3.ts";
import { axisOf, byAxis, cellAt, centreOf, HEADINGS, reverseOf, signOf } from "../../routing/grid/grid.ts";
import type { RayHit } from "../../routing/grid/scene.ts";
import { barAround, elbowRoom } from "./duct.ts";
import type { LegPoint, Stub } from "./centreline.ts";
import { BOUNDARY, type FreeSpace, isAir, type Owner } from "./free_space.ts";
import type { DuctRank } from "./levels.ts";

const COLLAR = 0.03; // m by which a tee's arm passes its trunk.
const LONGEST_STUB = 2; // m beyond what an elbow and the duct's own room need
const MOST_SLANT = 1.9; // The depth of a surface across a duct, in half widths: a little under 45° from square.
const SHORT_OF_SURFACE = 0.03; // m
const CORNERS = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/** The nearest free cell, `least` or more behind the end of a stub that arrives in a heading, and not much more. */
function cellBehind(
  freeSpace: FreeSpace,
  level: DuctRank,
  at: Vec3,
  heading: number,
  least: number,
): number | undefined {
  const { grid, room } = freeSpace;
  const reach = freeSpace.reachOf(level);
  const most = least + 2 * reach + LONGEST_STUB;
  for (let back = least + grid.spacing / 2; back <= most; back += grid.spacing) {
    const cell = cellAt(grid, along3(at, HEADINGS[heading], -back));
    if (room[cell] >= reach) return cell;
  }
}

/** A point moved into line with another along each axis on which they nearly agree, which saves a duct a jog. */
export function linedUp(point: Vec3, other: Vec3, within: number): Vec3 {
  return byAxis((axis) => Math.abs(point[axis] - other[axis]) < within ? other[axis] : point[axis]);
}

/** The first real surface that a ray meets. */
export function castToSurface(freeSpace: FreeSpace, from: Vec3, heading: number): RayHit<Owner> | undefined {
  return freeSpace.scene.cast(from, heading, (owner) => isAir(freeSpace, owner));
}

/** The end of a duct that leaves a free cell in a heading, if what it meets is connecting and faces it well enough. */
export function surfaceEnd(freeSpace: FreeSpace, level: DuctRank, free: number, heading: number): Stub | undefined {
  const { grid, scene, clearance, surroundings: { shell } } = freeSpace;
  const { half } = level;
  const from = centreOf(grid, free);
  const ahead = HEADINGS[heading];
  const hit = freeSpace.room[free] >= freeSpace.reachOf(level) ? castToSurface(freeSpace, from, heading) : undefined;
  if (!hit?.owner.connecting) return undefined;
  const onShell = hit.owner === shell?.owner;
  const isMet = (owner: Owner): boolean => owner === hit.owner || (onShell && owner === BOUNDARY);
  const u = HEADINGS[(heading + 2) % 6];
  const v = HEADINGS[(heading + 4) % 6];
  let nearest = hit.distance;
  let farthest = hit.distance;
  const corners = CORNERS.map(([a, b]) => add3(from, add3(scale3(u, a * half), scale3(v, b * half))));
  for (const point of corners) {
    const corner = castToSurface(freeSpace, point, heading);
    if (corner?.owner !== hit.owner) return undefined;
    if (Math.abs(corner.distance - hit.distance) > MOST_SLANT * (half - level.insulation)) return undefined;
    // A duct that leaves the region on its way to the shell counts as buried from there on.
    nearest = Math.min(nearest, onShell ? scene.cast(point, heading)!.distance : corner.distance);
    farthest = Math.max(farthest, corner.distance);
  }
  if (onShell && farthest - nearest > 2 * MOST_SLANT * (half - level.insulation)) return undefined;
  // On a slanted or curved surface the duct runs on until no gap shows, and must not come out behind a thin obstacle.
  const comesOut = (corner: Vec3): boolean =>
    !scene.cast(along3(corner, ahead, farthest - 1e-4), heading, (owner) => owner !== hit.owner);
  if (hit.owner !== BOUNDARY && !onShell && corners.some(comesOut)) return undefined;
  const touch = along3(from, ahead, nearest);
  const at = along3(from, ahead, rounded(farthest, 6));
  const cell = cellBehind(freeSpace, level, touch, heading, elbowRoom(freeSpace, level));
  if (cell === undefined) return undefined;
  const start = centreOf(grid, cell);
  const clear = scene.isClear(barAround(start, touch, half, 0, -SHORT_OF_SURFACE)) &&
    scene.isClear(barAround(start, at, half + clearance, 0, -1e-3), isMet);
  return clear ? { cell, heading, at, meets: hit.owner.id, buried: farthest - nearest, bodies: [] } : undefined;
}

/** Whether a stub from a spot on a duct to a point misses all but that duct's own leg. */
export function leavesClear(
  { scene, clearance }: FreeSpace,
  level: DuctRank,
  { leg, at }: LegPoint,
  to: Vec3,
): boolean {
  return scene.isClear(barAround(at, to, level.half + clearance, leg.duct.level.half), (owner) => owner.leg === leg);
}

/** The start of a duct at a tee, which it leaves in a heading. `cell` is where it may first turn. */
export function teeStart({ leg, at }: LegPoint, heading: number, cell: number): Stub {
  return { cell, heading: reverseOf(heading), at, buried: leg.duct.level.half + COLLAR, bodies: [] };
}

/** The ways in which a branch can leave a spot on a duct. */
export function teeStarts(freeSpace: FreeSpace, level: DuctRank, spot: LegPoint): Stub[] {
  const least = spot.leg.duct.level.half + COLLAR + elbowRoom(freeSpace, level);
  return HEADINGS.flatMap((_, heading) => {
    if (axisOf(heading) === axisOf(spot.leg.heading)) return [];
    const cell = cellBehind(freeSpace, level, spot.at, reverseOf(heading), least);
    const clear = cell !== undefined && leavesClear(freeSpace, level, spot, centreOf(freeSpace.grid, cell));
    return clear ? [teeStart(spot, heading, cell)] : [];
  });
}

/** Joins an upright stub to the nearest free cell over or under it. It may cross the boundary on the way. */
export function reachedUpright(
  freeSpace: FreeSpace,
  level: DuctRank,
  end: Omit<Stub, "cell"> | undefined,
): Stub | undefined {
  if (!end) return undefined;
  const least = elbowRoom(freeSpace, level);
  const cell = cellBehind(freeSpace, level, end.at, end.heading, least);
  if (cell === undefined) return undefined;
  const from = centreOf(freeSpace.grid, cell);
  const clear = signOf(end.heading) * (end.at[2] - from[2]) >= least &&
    freeSpace.scene.isClear(barAround(from, end.at, level.half + freeSpace.clearance), (owner) => owner === BOUNDARY);
  return clear ? { ...end, cell } : undefined;
}
