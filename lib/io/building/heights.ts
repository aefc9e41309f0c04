import { facetsOf, type MeshIndex } from "../../geometry/faces.ts";
import { boundsOf, depthInside, polygonOf, signedArea } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { dot2, length2, type Vec2 } from "../../geometry/vec2.ts";
import { cross3, flatten, sub3 } from "../../geometry/vec3.ts";
import type { CeilingSlope } from "../../model/building.ts";
import type { DrawnElement } from "./drawing.ts";
import { type FoundRoom, middleOf } from "./floors.ts";

/** What is over a room, as heights in the building's frame. */
export interface Overhead {
  /** The underside of its ceiling, or of the slab where it has none. Under a slope, the highest point. */
  readonly ceiling: number;
  /** For a ceiling with room for ducts over it: its upper face, the slab's underside, and how high ducts can pass. */
  readonly suspended?: { readonly top: number; readonly soffit: number; readonly free: number };
  readonly slopes: readonly CeilingSlope[];
}

const LOWEST_COVER = 1.5; // m over the floor. What is lower is a step, a platform or the eaves.
const STOPS_SHORT = 0.75; // m by which a space may end under its slab and still be taken to reach it.
const LEAST_VOID = 0.25; // m. A shallower void holds no duct, and ducts then hang under the ceiling.
const THICKEST_CEILING = 0.15; // m
const LEAST_SLOPE = 0.02, STEEPEST_SLOPE = 5;
const SAMPLES = [0.2, 0.5, 0.8];

/** Measures a room against the slabs, roofs and ceilings over it, since spaces stop short of them or run through. */
export function overheadOf(room: FoundRoom, covers: MeshIndex<DrawnElement>, beams: MeshIndex<DrawnElement>): Overhead {
  const { outline, bottom, top } = room;
  const { min, max } = boundsOf(outline.outer);
  const grid = SAMPLES.flatMap((u) =>
    SAMPLES.map((v): Vec2 => [min[0] + u * (max[0] - min[0]), min[1] + v * (max[1] - min[1])])
  ).filter((at) => depthInside(outline, at) > 0.1);
  const beamSoffits = beams.near(min[0], min[1], max[0], max[1]).map(({ bounds }) => bounds[2]);
  const columns = (grid.length > 2 ? grid : [middleOf(outline), ...grid]).map((at) => {
    const hits = covers.above(at, bottom + LOWEST_COVER);
    const first = hits.at(0);
    if (!first || (room.space && first.z > top + STOPS_SHORT)) return { ceiling: top, sloping: false };
    const soffit = hits.find(({ item }) => item.kind !== "ceiling")?.z;
    const sloping = first.item.kind === "roof";
    if (first.item.kind !== "ceiling" || soffit === undefined) return { ceiling: first.z, sloping };
    const upper = hits.findLast(({ z }) => z <= Math.min(soffit, first.z + THICKEST_CEILING))!.z;
    if (soffit - upper < LEAST_VOID) return { ceiling: first.z, sloping };
    const crossing = beamSoffits.filter((z) => z > upper + LEAST_VOID);
    return { ceiling: first.z, sloping, suspended: { top: upper, soffit, free: Math.min(soffit, ...crossing) } };
  }).sort((a, b) => a.ceiling - b.ceiling);
  const slopes = slopesOf(room);
  const usual = columns[(columns.length - 1) >> 1];
  const pitched = slopes.length || (usual.sloping && columns.at(-1)!.ceiling > columns[0].ceiling + 0.3);
  if (!pitched || usual.suspended) return { ceiling: usual.ceiling, suspended: usual.suspended, slopes };
  return { ceiling: columns.at(-1)!.ceiling, slopes };
}

function slopesOf({ space, bottom }: FoundRoom): CeilingSlope[] {
  return (space?.bodies ?? []).flatMap(facetsOf).flatMap((facet) => {
    const normal = cross3(sub3(facet[1], facet[0]), sub3(facet[2], facet[0]));
    const ring = facet.map(flatten);
    if (Math.abs(signedArea(ring)) < 0.01 || facet.every((corner) => corner[2] < bottom + LOWEST_COVER)) return [];
    const slope: Vec2 = [rounded(-normal[0] / normal[2], 6), rounded(-normal[1] / normal[2], 6)];
    if (length2(slope) < LEAST_SLOPE || length2(slope) > STEEPEST_SLOPE) return [];
    return [{ outline: polygonOf(ring).outer, height: rounded(facet[0][2] - dot2(slope, ring[0]), 4), slope }];
  });
}
