import { memberOutline } from "../../fabric/members.ts";
import { holdsRisers } from "../../fabric/shafts.ts";
import { clamp } from "../../geometry/clamp.ts";
import { convexOverlap } from "../../geometry/convex.ts";
import { boxOutline } from "../../geometry/frame.ts";
import { type Bounds2, boundsMeet, boundsOf, type Ring, turnedRectangle } from "../../geometry/polygon.ts";
import { direction2, distance2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import type { Building, Space, Storey } from "../../model/building.ts";
import type { Hatch, Light, Member, Opening, Wall } from "../../model/fabric.ts";
import { byStorey, groupBy } from "../../model/lists.ts";
import { isWell } from "../../model/uses.ts";
import type { Track } from "../../routing/tracks/rays.ts";
import { type Barrier, barriersAround } from "../../routing/tracks/strips.ts";
import { TrackNet } from "../../routing/tracks/track_net.ts";

/** What stands on one storey. */
export interface Floor {
  readonly storey: Storey;
  readonly spaces: readonly Space[];
  readonly walls: readonly Wall[];
  readonly members: readonly Member[];
  readonly lights: readonly Light[];
  readonly hatches: readonly Hatch[];
  /** By the id of their wall. */
  readonly openings: ReadonlyMap<string, readonly Opening[]>;
  /** The ids of the spaces that level ducts stay out of. */
  readonly closed: ReadonlySet<string | undefined>;
}

/** A level slice in which the ducts of one system run. */
export interface Layer {
  readonly storey: number;
  /** The height of their centrelines, and the most that they may measure from bottom to top. */
  readonly z: number;
  readonly height: number;
}

/** A convex patch of a plan that vents and plant keep off. */
export interface Patch extends Bounds2 {
  readonly outline: Ring;
  /** Whether a vent that has no other place may use it. */
  readonly yields?: boolean;
}

// The gap to barriers covers a rounded throat and a damper's casing. The collar covers the arm of a tee.
const SPACING = { toBarrier: 0.035, collar: 0.05 } as const;
const UNDER_CEILING = 0.1; // m. A member that comes this near the ceiling is in the way of its vents.

/** How far ducts and plant keep from a hatch, in metres. */
export const HATCH_MARGIN = 0.1;

/** The storeys of a building, by level. */
export function floorsOf(building: Building): Map<number, Floor> {
  const spacesOn = byStorey(building.spaces),
    wallsOn = byStorey(building.walls),
    membersOn = byStorey(building.members);
  const lightsOn = byStorey(building.lights), hatchesOn = byStorey(building.hatches);
  const openings = groupBy(building.openings, (opening) => opening.wall);
  const isClosed = (space: Space): boolean => isWell(space.use) || holdsRisers(space, building.shafts);
  const closed = new Set(building.spaces.filter(isClosed).map(({ id }) => id));
  return new Map(building.storeys.map((storey) => {
    const { level } = storey, spaces = spacesOn(level), walls = wallsOn(level), members = membersOn(level);
    return [level, {
      storey,
      spaces,
      walls,
      members,
      lights: lightsOn(level),
      hatches: hatchesOn(level),
      openings,
      closed,
    }];
  }));
}

/** An empty net of tracks among all that a layer meets on its storey. */
export function netFor(floor: Floor, layer: Layer): TrackNet {
  const bottom = layer.z - layer.height / 2 - SPACING.toBarrier, top = layer.z + layer.height / 2 + SPACING.toBarrier;
  const barriers: Barrier[] = floor.walls.map(({ id, from, to, thickness, left, right }) => {
    const crossable = left !== undefined && right !== undefined && !floor.closed.has(left) && !floor.closed.has(right);
    return { from, to, radius: thickness / 2, id, kind: right ? "wall" : "outside wall", crossable };
  });
  for (const member of floor.members) {
    const outline = sliceOf(member, bottom, top);
    if (outline) barriers.push(...barriersAround(outline, member.id, member.kind));
  }
  for (const { id, box } of floor.lights) {
    if (box.centre[2] + box.size[2] / 2 <= bottom || box.centre[2] - box.size[2] / 2 >= top) continue;
    barriers.push(...barriersAround(boxOutline(box), id, "light"));
  }
  for (const { id, box } of floor.hatches) barriers.push(...barriersAround(boxOutline(box), id, "hatch", HATCH_MARGIN));
  return new TrackNet(barriers, SPACING);
}

/** The plan of the part of a member that lies between two heights, if any does. */
function sliceOf(member: Member, bottom: number, top: number): Ring | undefined {
  const { from, to, depth } = member, dx = to[0] - from[0], dy = to[1] - from[1], rise = to[2] - from[2];
  const run = Math.sqrt(dx * dx + dy * dy);
  const half = run < 1e-6 ? 0 : depth / 2 * Math.sqrt(run * run + rise * rise) / run;
  if (Math.min(from[2], to[2]) - half >= top || Math.max(from[2], to[2]) + half <= bottom) return undefined;
  if (run < 1e-6) return memberOutline(member);
  const start = rise ? clamp((bottom - half - from[2]) / rise, 0, 1) : 0;
  const end = rise ? clamp((top + half - from[2]) / rise, 0, 1) : 1, middle = (start + end) / 2;
  const centre: Vec2 = [from[0] + dx * middle, from[1] + dy * middle];
  return turnedRectangle(centre, [dx / run, dy / run], Math.abs(end - start) * run + depth, member.width);
}

/** The patch that a convex outline covers. */
export function patchOf(outline: Ring): Patch {
  const { min, max } = boundsOf(outline);
  return { min, max, outline };
}

/** The patch that a strip covers, with square ends half its width past its points. */
export function stripPatch(from: Vec2, to: Vec2, width: number, axis: Vec2 = direction2(from, to)): Patch {
  return patchOf(turnedRectangle(lerp2(from, to, 0.5), axis, distance2(from, to) + width, width));
}

/** The patch that the widest duct on a track would cover. */
export function trackPatch({ from, to, width, direction }: Track): Patch {
  return stripPatch(from, to, width, direction);
}

/** Whether a patch stays `gap` away from all of some others. */
export function isClear(patch: Patch, others: readonly Patch[], gap: number): boolean {
  for (let i = 0; i < others.length; i++) {
    if (boundsMeet(patch, others[i], gap) && convexOverlap(patch.outline, others[i].outline, gap)) return false;
  }
  return true;
}

/** What a storey's ceiling holds before it has vents: lights, columns, and the hatch to the storey above. */
export function ceilingPatches({ storey, lights, members }: Floor, above?: Floor): Patch[] {
  const z = storey.elevation + storey.ceilingHeight;
  const boxes = [...lights, ...above?.hatches ?? []].map(({ box }) => patchOf(boxOutline(box)));
  return boxes.concat(memberPatches(members, z - UNDER_CEILING, z));
}

/** The patches of the parts of some members that lie between two heights. */
export function memberPatches(members: readonly Member[], bottom: number, top: number): Patch[] {
  const patches: Patch[] = [];
  for (const member of members) {
    const outline = sliceOf(member, bottom, top);
    if (outline) patches.push(patchOf(outline));
  }
  return patches;
}
