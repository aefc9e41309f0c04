import { type Bounds2, boundsMeet, boundsOf, edgesOf, type Segment, spanAlong } from "../../geometry/polygon.ts";
import { along2, distance2, dot2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { lift, type Vec3 } from "../../geometry/vec3.ts";
import type { Member } from "../../model/fabric.ts";
import { flatMap } from "../../model/lists.ts";
import { elementId } from "../ids.ts";
import type { Face } from "./faces.ts";
import { type Gable, gableHeight } from "./gables.ts";

/** The sections of roof timbers, in metres. */
export const RAFTER = { width: 0.05, depth: 0.14 }, PURLIN = { width: 0.1, depth: 0.16 };

/** What a roof's timbers must suit. */
export interface Framing {
  readonly level: number;
  /** The heights of the attic floor and of the eaves. */
  readonly floor: number;
  readonly eaves: number;
  readonly rafterSpacing: number;
  readonly postSpacing: number;
  /** No post stands in these, and no purlin passes over them lower than `headroom`. */
  readonly keptClear: readonly (Bounds2 & { readonly headroom: number })[];
}

const POST = 0.1; // m
const SHORTEST = { rafter: 0.3, purlin: 1.2 }; // m
const LOWEST_PURLIN = 0.95; // m over the floor, so that ducts pass under it.
const SMALLEST_PROPPED = 2.6; // m. Rafters span a smaller half gable alone.

/** How far a rafter hangs below a roof of this slope. */
export function rafterDrop(slope: number): number {
  return RAFTER.depth * Math.sqrt(1 + slope * slope);
}

/** Frames the faces of a roof inside its walls: rafters, also along the valleys, on rows of purlins, on posts. */
export function timbersOf(faces: readonly Face[], main: Gable, framing: Framing): Member[] {
  const members: Member[] = [], { level, floor, eaves, rafterSpacing, postSpacing, keptClear } = framing;
  const add = (kind: Member["kind"], from: Vec3, to: Vec3, width: number, depth: number): void => {
    const id = elementId(kind, level, members.length);
    members.push({ id, storey: level, kind, from, to, width, depth, material: "timber" });
  };
  for (const { gable, down, height, slope, parts } of faces) {
    const { along, half } = gable, drop = rafterDrop(gable.slope), edges = flatMap(parts, edgesOf);
    const under = (point: Vec2): number => eaves + height + dot2(slope, point);
    const inValley = (edge: Segment): boolean =>
      distance2(...edge) > SHORTEST.rafter &&
      edge.every((end) => Math.abs(gableHeight(gable, end) - gableHeight(main, end)) < 1e-4);
    const addRafter = (from: Vec2, to: Vec2, width: number): void =>
      add("rafter", lift(from, under(from) - drop / 2), lift(to, under(to) - drop / 2), width, RAFTER.depth);
    const { low, high } = spanAlong(edges.map((edge) => edge[0]), along);
    // Rafters stand on one grid, so that those of the two slopes meet in pairs.
    for (let i = Math.ceil((low + RAFTER.width) / rafterSpacing); i * rafterSpacing <= high - RAFTER.width; i++) {
      for (const run of crossings(edges, along, i * rafterSpacing, down)) {
        if (distance2(run[0], run[1]) >= SHORTEST.rafter) addRafter(run[1], run[0], RAFTER.width);
      }
    }
    for (const edge of edges) if (gable !== main && inValley(edge)) addRafter(edge[0], edge[1], 2 * RAFTER.width);
    const rows = half < SMALLEST_PROPPED ? 0 : Math.max(1, Math.ceil(half / postSpacing) - 1);
    for (let row = 1; row <= rows; row++) {
      const line = dot2(down, gable.across) * gable.ridge + half * row / (rows + 1);
      for (const [from, to] of crossings(edges, down, line, along)) {
        const foot = under(along2(from, down, PURLIN.width / 2)) - drop - PURLIN.depth, length = distance2(from, to);
        const tooLow = keptClear.some((zone) =>
          foot - floor < zone.headroom && boundsMeet(zone, boundsOf([from, to]), PURLIN.width)
        );
        if (length < SHORTEST.purlin || foot - floor < LOWEST_PURLIN || tooLow) continue;
        add("beam", lift(from, foot + PURLIN.depth / 2), lift(to, foot + PURLIN.depth / 2), PURLIN.width, PURLIN.depth);
        const bays = Math.ceil(length / postSpacing);
        for (let i = 1; i < bays; i++) {
          const at = lerp2(from, to, i / bays);
          if (keptClear.some((zone) => boundsMeet(zone, { min: at, max: at }, POST / 2))) continue;
          add("post", lift(at, floor), lift(at, foot), POST, POST);
        }
      }
    }
  }
  return members;
}

/** The stretches of the line `normal` · p = `offset` that lie inside some edges, each running along `direction`. */
function crossings(edges: readonly Segment[], normal: Vec2, offset: number, direction: Vec2): Segment[] {
  const cuts: number[] = [], stretches: Segment[] = [], origin = scale2(normal, offset);
  for (const edge of edges) {
    const a = edge[0], b = edge[1];
    const overA = dot2(normal, a) - offset, overB = dot2(normal, b) - offset;
    if (overA > 0 !== overB > 0) cuts.push(dot2(direction, lerp2(a, b, overA / (overA - overB))));
  }
  if (cuts.length > 2) cuts.sort((a, b) => a - b);
  else if (cuts[0] > cuts[1]) cuts.reverse();
  for (let i = 1; i < cuts.length; i += 2) {
    stretches.push([along2(origin, direction, cuts[i - 1]), along2(origin, direction, cuts[i])]);
  }
  return stretches;
}
