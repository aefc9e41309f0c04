import {
  type Bounds2,
  boundsMeet,
  boundsOf,
  depthInside,
  edgesOf,
  type Polygon,
  type Segment,
  spanAlong,
} from "../../geometry/polygon.ts";
import { along2, direction2, distance2, dot2, left2, length2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { lift, type Vec3 } from "../../geometry/vec3.ts";
import type { Member } from "../../model/fabric.ts";
import { flatMap, listOf } from "../../model/lists.ts";
import { heightOn, type RoofFace } from "./faces.ts";

/** A member before it has an id and a storey. */
export type Timber = Omit<Member, "id" | "storey">;

/** The width and the depth of a timber, in metres. */
export type TimberSize = Pick<Member, "width" | "depth">;

/** What an attic's timbers must suit. */
export interface Framing {
  /** The inner face of the walls. */
  readonly inside: Polygon;
  /** The heights of the attic floor and of the eaves. */
  readonly floor: number;
  readonly eaves: number;
  readonly rafterSpacing: number;
  readonly postSpacing: number;
  /** No post stands in these, and no purlin passes over them lower than `headroom`. */
  readonly keptClear: readonly (Bounds2 & { readonly headroom: number })[];
}

const RAFTER: TimberSize = { width: 0.05, depth: 0.14 };
const HIP_RAFTER: TimberSize = { width: 0.1, depth: RAFTER.depth };
const PURLIN: TimberSize = { width: 0.1, depth: 0.16 };
const POST: TimberSize = { width: 0.1, depth: 0.1 };
const SHORTEST = { rafter: 0.3, purlin: 1.2 }; // m
const LOWEST_PURLIN = 0.95; // m over the floor, so that ducts pass under it.
const LONGEST_UNPROPPED = 2.6; // m in plan, from the eaves to the ridge, that rafters span with no purlin.
const PURLIN_END = 0.3; // m by which a purlin that ends at a hip or a valley passes its last post.

/** How far a rafter hangs below a roof of this slope. */
export function rafterDrop(slope: number): number {
  return RAFTER.depth * Math.sqrt(1 + slope * slope);
}

/** A straight piece of timber. */
export function timber(kind: Member["kind"], from: Vec3, to: Vec3, { width, depth }: TimberSize): Timber {
  return { kind, from, to, width, depth, material: "timber" };
}

/** Frames a roof inside its walls: rafters, also along hips and valleys, on rows of purlins, on posts. */
export function timbersOf(faces: readonly RoofFace[], framing: Framing): Timber[] {
  const walls = edgesOf(framing.inside);
  return flatMap(faces, (face) => {
    const edges = flatMap(face.parts, edgesOf);
    return [...raftersOf(face, edges, walls, framing), ...purlinsOf(face, edges, walls, framing)];
  });
}

function raftersOf(face: RoofFace, edges: Segment[], walls: Segment[], { eaves, rafterSpacing }: Framing): Timber[] {
  const steepness = length2(face.slope);
  const uphill = scale2(face.slope, 1 / steepness);
  const level = left2(uphill);
  const centre = (at: Vec2): Vec3 => lift(at, eaves + heightOn(face, at) - rafterDrop(steepness) / 2);
  const rafters: Timber[] = [];
  const add = (runs: readonly Segment[], section: TimberSize): void => {
    for (const [from, to] of runs) {
      if (distance2(from, to) >= SHORTEST.rafter) rafters.push(timber("rafter", centre(from), centre(to), section));
    }
  };
  const { low, high } = spanAlong(edges.map((edge) => edge[0]), level);
  // Rafters stand on one grid, so that those of opposite slopes meet in pairs.
  for (let i = Math.ceil(low / rafterSpacing); i * rafterSpacing <= high; i++) {
    const origin = scale2(level, i * rafterSpacing);
    const runs = runsAlong(origin, uphill, crossings(edges, origin, uphill), walls);
    add(runs.filter((run) => !isAgainstWall(run, level, walls)), RAFTER);
  }
  // Two faces share each hip and valley. It goes with the one whose outline climbs it.
  for (const [from, to] of edges) {
    const along = direction2(from, to);
    if (dot2(along, uphill) > 0.01) add(runsAlong(from, along, [0, distance2(from, to)], walls), HIP_RAFTER);
  }
  return rafters;
}

/** Whether a rafter would lie partly in a gable wall. */
function isAgainstWall([from, to]: Segment, across: Vec2, walls: readonly Segment[]): boolean {
  return crossings(walls, lerp2(from, to, 0.5), across).some((distance) => Math.abs(distance) < RAFTER.width);
}

function purlinsOf(face: RoofFace, edges: Segment[], walls: Segment[], framing: Framing): Timber[] {
  const { inside, floor, eaves, postSpacing, keptClear } = framing;
  const steepness = length2(face.slope);
  const uphill = scale2(face.slope, 1 / steepness);
  const level = left2(uphill);
  const run = face.rise / steepness;
  const rows = run < LONGEST_UNPROPPED ? 0 : Math.max(1, Math.ceil(run / postSpacing) - 1);
  const timbers: Timber[] = [];
  for (let row = 1; row <= rows; row++) {
    const height = face.rise * (1 - row / (rows + 1));
    const origin = scale2(uphill, (height - face.height) / steepness);
    const foot = eaves + height - steepness * PURLIN.width / 2 - rafterDrop(steepness) - PURLIN.depth;
    if (foot - floor < LOWEST_PURLIN) continue;
    for (const [from, to] of runsAlong(origin, level, crossings(edges, origin, level), walls)) {
      const length = distance2(from, to);
      const isInTheWay = keptClear.some((zone) =>
        foot - floor < zone.headroom && boundsMeet(zone, boundsOf([from, to]), PURLIN.width)
      );
      if (length < SHORTEST.purlin || isInTheWay) continue;
      timbers.push(timber("beam", lift(from, foot + PURLIN.depth / 2), lift(to, foot + PURLIN.depth / 2), PURLIN));
      // An end rests on a wall, or else on a post. Where two purlins meet, the one that starts there has the post.
      const first = depthInside(inside, from) > PURLIN_END ? PURLIN_END : 0;
      const bays = Math.ceil((length - first) / postSpacing);
      for (
        const at of listOf(bays, (i) => along2(from, level, first + (length - first) * i / bays)).slice(first ? 0 : 1)
      ) {
        if (keptClear.some((zone) => boundsMeet(zone, { min: at, max: at }, POST.width / 2))) continue;
        timbers.push(timber("post", lift(at, floor), lift(at, foot), POST));
      }
    }
  }
  return timbers;
}

/** The parts of some stretches of a line that lie inside the walls. `ends` holds each one's start and end in turn. */
function runsAlong(origin: Vec2, direction: Vec2, ends: readonly number[], walls: readonly Segment[]): Segment[] {
  const limits = crossings(walls, origin, direction);
  const runs: Segment[] = [];
  for (let i = 1; i < ends.length; i += 2) {
    for (let k = 1; k < limits.length; k += 2) {
      const low = Math.max(ends[i - 1], limits[k - 1]);
      const high = Math.min(ends[i], limits[k]);
      if (high > low) runs.push([along2(origin, direction, low), along2(origin, direction, high)]);
    }
  }
  return runs;
}

/** How far along a line it crosses some edges, in order. */
function crossings(edges: readonly Segment[], origin: Vec2, direction: Vec2): number[] {
  const normal = left2(direction);
  const offset = dot2(normal, origin);
  const distances: number[] = [];
  for (const [a, b] of edges) {
    const overA = dot2(normal, a) - offset;
    const overB = dot2(normal, b) - offset;
    if (overA > 0 !== overB > 0) {
      distances.push(dot2(direction, lerp2(a, b, overA / (overA - overB))) - dot2(direction, origin));
    }
  }
  return distances.sort((a, b) => a - b);
}
