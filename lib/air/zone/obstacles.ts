import { convexOverlap } from "../../geometry/convex.ts";
import { boxOutline } from "../../geometry/frame.ts";
import { type Bounds2, boundsMeet, boundsOf, contains, type Ring, turnedRectangle } from "../../geometry/polygon.ts";
import { along2, direction2, distance2, heading2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lerp3 } from "../../geometry/vec3.ts";
import type { Building, Space, Storey } from "../../model/building.ts";
import type { Hatch, Light, Member, Opening, Wall } from "../../model/fabric.ts";
import { type Barrier, barriersAround } from "../../routing/tracks/strips.ts";
import { type Track, TrackNet } from "../../routing/tracks/track_net.ts";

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
const HATCH_MARGIN = 0.1; // m

/** The storeys of a building, by level. */
export function floorsOf(building: Building): Map<number, Floor> {
  const byLevel = <T extends { storey: number }>(items: readonly T[]): (level: number) => T[] => {
    const groups = Map.groupBy(items, (item) => item.storey);
    return (level) => groups.get(level) ?? [];
  };
  const spaces = byLevel(building.spaces), walls = byLevel(building.walls), members = byLevel(building.members);
  const lights = byLevel(building.lights), hatches = byLevel(building.hatches);
  const openings = Map.groupBy(building.openings, (opening) => opening.wall);
  const inShafts = building.shafts.map(({ front: [from, to], depth }) =>
    along2(lerp2(from, to, 0.5), left2(direction2(from, to)), depth / 2)
  );
  const isClosed = ({ use, outline }: Space): boolean =>
    use === "stair" || use === "lift" || use === "shaft" ||
    (use === "closet" && inShafts.some((point) => contains(outline, point)));
  const closed = new Set(building.spaces.filter(isClosed).map(({ id }) => id));
  return new Map(building.storeys.map((storey) => {
    const { level } = storey, fixed = { members: members(level), lights: lights(level), hatches: hatches(level) };
    return [level, { storey, spaces: spaces(level), walls: walls(level), ...fixed, openings, closed }];
  }));
}

/** An empty net of tracks among all that a layer meets on its storey. */
export function netFor(floor: Floor, layer: Layer): TrackNet {
  const bottom = layer.z - layer.height / 2 - SPACING.toBarrier, top = layer.z + layer.height / 2 + SPACING.toBarrier;
  const barriers: Barrier[] = floor.walls.map(({ id, from, to, thickness, left, right }) => {
    const crossable = left !== undefined && right !== undefined && !floor.closed.has(left) && !floor.closed.has(right);
    return { id, kind: right ? "wall" : "outside wall", from, to, radius: thickness / 2, crossable };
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
export function sliceOf({ from, to, width, depth, angle = 0 }: Member, bottom: number, top: number): Ring | undefined {
  const run = distance2(flatten(from), flatten(to)), rise = to[2] - from[2];
  const half = run < 1e-6 ? 0 : depth / 2 * Math.sqrt(run * run + rise * rise) / run;
  if (Math.min(from[2], to[2]) - half >= top || Math.max(from[2], to[2]) + half <= bottom) return undefined;
  if (run < 1e-6) return turnedRectangle(flatten(from), heading2(angle), width, depth);
  const share = (z: number, flat: number): number => rise ? Math.max(0, Math.min(1, (z - from[2]) / rise)) : flat;
  const start = share(bottom - half, 0), end = share(top + half, 1), axis = direction2(flatten(from), flatten(to));
  return turnedRectangle(flatten(lerp3(from, to, (start + end) / 2)), axis, Math.abs(end - start) * run + depth, width);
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
  return !others.some((other) => boundsMeet(patch, other, gap) && convexOverlap(patch.outline, other.outline, gap));
}

/** What a storey's ceiling holds before it has vents: lights, columns, and the hatch to the storey above. */
export function ceilingPatches({ storey, lights, members }: Floor, above?: Floor): Patch[] {
  const z = storey.elevation + storey.ceilingHeight;
  const boxes = [...lights, ...above?.hatches ?? []].map(({ box }) => boxOutline(box));
  return [...boxes, ...members.flatMap((member) => [sliceOf(member, z - 0.1, z)].filter((ring) => !!ring))].map(
    patchOf,
  );
}
