import { angle2 } from "../../geometry/vec2.ts";
import { add3, along3, distance3, DOWN, flatten, scale3, type Vec3 } from "../../geometry/vec3.ts";
import type { Vent } from "../../model/air.ts";
import { byAxis, cellAt, centreOf, DOWNWARD, HEADINGS } from "../../routing/grid/grid.ts";
import { barAround, elbowRoom, type End, type GrownSystem, type Spot, type Terminal } from "./duct.ts";
import { BOUNDARY, type Ground, type Owner } from "./ground.ts";
import type { Level } from "./levels.ts";

/** A vent that hangs from the foot of a duct. */
export interface HangingVent {
  readonly style: Vent["style"];
  /** Without it, the vent is a little wider than its duct. */
  readonly side?: number;
  readonly depth: number;
  readonly space?: string;
}

const COLLAR = 0.03; // m by which a tee's arm passes its trunk.
const VENT_RIM = 0.1, VENT_DEPTH = 0.25; // m
const FLOOR_GAP = 0.02; // m between a vent and the bottom of the region.

/** The nearest free cell, `least` or more behind the end of a stub that arrives in a heading, and not much more. */
function cellBehind(ground: Ground, level: Level, at: Vec3, heading: number, least: number): number | undefined {
  const { grid, room } = ground, reach = ground.reachOf(level), most = least + 2 * reach + 2;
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
  for (const [a, b] of [[1, 1], [1, -1], [-1, 1], [-1, -1]]) {
    const corner = scene.cast(add3(from, add3(scale3(u, a * half), scale3(v, b * half))), heading);
    if (corner?.owner !== hit.owner || Math.abs(corner.distance - hit.distance) > 1.9 * (half - level.insulation)) {
      return;
    }
    nearest = Math.min(nearest, corner.distance);
    farthest = Math.max(farthest, corner.distance);
  }
  // On a slanted or curved surface the duct runs on until no gap shows.
  const touch = along3(from, ahead, nearest), at = along3(from, ahead, Math.round(farthest * 1e6) / 1e6);
  const cell = cellBehind(ground, level, touch, heading, elbowRoom(ground, level));
  if (cell === undefined) return undefined;
  const start = centreOf(grid, cell),
    clear = scene.isClear(barAround(start, touch, half, 0, -0.03)) &&
      scene.isClear(barAround(start, at, half + clearance, 0, -1e-3), (owner) => owner === hit.owner);
  return clear ? { cell, heading, at, meets: hit.owner.id, buried: farthest - nearest, bodies: [] } : undefined;
}

/** Whether a stub from a spot on a duct to a point misses all but that duct's own leg. */
export function leavesClear({ scene, clearance }: Ground, level: Level, { leg, at }: Spot, to: Vec3): boolean {
  return scene.isClear(barAround(at, to, level.half + clearance, leg.duct.level.half), (owner) => owner.leg === leg);
}

/** The start of a duct at a tee, which it leaves in a heading. `cell` is where it may first turn. */
export function teeStart({ leg, at }: Spot, heading: number, cell: number): End {
  return { cell, heading: heading ^ 1, at, buried: leg.duct.level.half + COLLAR, bodies: [] };
}

/** The ways in which a branch can leave a spot on a duct. */
export function teeStarts(ground: Ground, level: Level, spot: Spot): End[] {
  const least = spot.leg.duct.level.half + COLLAR + elbowRoom(ground, level);
  return HEADINGS.flatMap((_, heading) => {
    if (heading >> 1 === spot.leg.heading >> 1) return [];
    const cell = cellBehind(ground, level, spot.at, heading ^ 1, least);
    const clear = cell !== undefined && leavesClear(ground, level, spot, centreOf(ground.grid, cell));
    return clear ? [teeStart(spot, heading, cell)] : [];
  });
}

/** A diffuser or a small hood under a point, where the way down to the bottom of the region is clear. */
export function outletUnder(
  ground: Ground,
  level: Level,
  from: Vec3,
  system: GrownSystem,
  space?: string,
  ignored?: (owner: Owner) => boolean,
): Omit<End, "cell"> | undefined {
  const hit = ground.scene.cast(from, DOWNWARD, ignored), { height } = ground.options.ducts.vents;
  if (hit?.owner !== BOUNDARY) return undefined;
  const vent = { style: system === "supply" ? "diffuser" : "hood", depth: VENT_DEPTH, space } as const;
  const half = level.half + VENT_RIM, bottom = along3(from, DOWN, hit.distance);
  // Over a sloping bottom a vent hangs higher, so that its rim stays inside.
  for (const raise of [0, half, 2 * half]) {
    const length = hit.distance - height - FLOOR_GAP - VENT_DEPTH - raise, at = along3(from, DOWN, length);
    if (length <= 0 || !ground.scene.isClear(barAround(at, bottom, half), (owner) => owner === BOUNDARY)) {
      return undefined;
    }
    const end = ventEnd(ground, level, at, vent);
    if (end) return end;
  }
}

/** The end of a duct that comes down on a vent at a point, if the vent has room. Only a wide hood may leave the region. */
export function ventEnd(ground: Ground, level: Level, at: Vec3, vent: HangingVent): Omit<End, "cell"> | undefined {
  const { style, depth, space } = vent, foot = along3(at, DOWN, depth);
  const half = Math.max(level.half + VENT_RIM, (vent.side ?? 0) / 2), around = barAround(at, foot, half + 0.03, 0.03);
  if (!ground.scene.isClear(around, (owner) => vent.side !== undefined && owner === BOUNDARY)) return undefined;
  const meets: Terminal = {
    kind: "vent",
    fit(id, port, { id: network, system }) {
      const sideFor = (side: number): number => Math.max(side + 2 * VENT_RIM, vent.side ?? 0);
      const size: Vec3 = [sideFor(port.section.width), sideFor(port.section.height), depth];
      const body = { centre: along3(at, DOWN, depth / 2), size, angle: angle2(flatten(port.across)) };
      const own = { style, mount: "duct", body, ...space && { space } } as const;
      return { parts: [{ id, kind: "vent", storey: 0, network, system, ports: [port], ...own }] };
    },
  };
  return { at, heading: DOWNWARD, meets, buried: 0, bodies: [barAround(at, foot, half)] };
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
