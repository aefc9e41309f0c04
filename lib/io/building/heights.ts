import { intersectionOf } from "../../geometry/booleans.ts";
import { convexPieces } from "../../geometry/convex.ts";
import { type Facet, facetsOf, type MeshIndex } from "../../geometry/faces.ts";
import { boundsOf, centroidOf, depthInside, polygonOf, signedArea } from "../../geometry/polygon.ts";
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
const LEAST_SLOPE = 0.02; // Rise over run.
const STEEPEST_SLOPE = 5;
const LEAST_FACET = 0.01; // m²
const OVER_FLOOR = 0.2; // m
const SAMPLES = [0.2, 0.5, 0.8]; // Shares of a room's length and width, at which what is overhead is looked for.

/** Measures a room against the slabs, roofs and ceilings over it, since spaces stop short of them or run through. */
export function overheadOf(room: FoundRoom, covers: MeshIndex<DrawnElement>, beams: MeshIndex<DrawnElement>): Overhead {
  const { outline, bottom, top } = room;
  const { min, max } = boundsOf(outline.outer);
  const grid = SAMPLES.flatMap((u) =>
    SAMPLES.map((v): Vec2 => [min[0] + u * (max[0] - min[0]), min[1] + v * (max[1] - min[1])])
  ).filter((at) => depthInside(outline, at) > 0.1);
  const beamSoffits = beams.near(min[0], min[1], max[0], max[1]).map(({ bounds }) => bounds.min[2]);
  const samples = grid.length > 2 ? grid : [middleOf(outline), ...grid];
  const columns = samples.map((at) => {
    const hits = covers.above(at, bottom + LOWEST_COVER);
    const first = hits.at(0);
    if (!first || (room.space && first.z > top + STOPS_SHORT)) return { ceiling: top };
    const soffit = hits.find(({ item }) => item.kind !== "ceiling")?.z;
    if (first.item.kind !== "ceiling" || soffit === undefined) return { ceiling: first.z };
    const upper = hits.findLast(({ z }) => z <= Math.min(soffit, first.z + THICKEST_CEILING))!.z;
    if (soffit - upper < LEAST_VOID) return { ceiling: first.z };
    const crossing = beamSoffits.filter((z) => z > upper + LEAST_VOID);
    return { ceiling: first.z, suspended: { top: upper, soffit, free: Math.min(soffit, ...crossing) } };
  }).sort((a, b) => a.ceiling - b.ceiling);
  const usual = columns[(columns.length - 1) >> 1];
  if (usual.suspended) return { ...usual, slopes: [] };
  const own = (room.space?.bodies ?? []).flatMap(facetsOf).flatMap((facet) => slopeOf(facet, bottom) ?? []);
  if (own.length) return { ceiling: columns.at(-1)!.ceiling, slopes: own };
  const slopes = roofSlopesOver(room, covers);
  const ridge = Math.max(
    ...slopes.flatMap(({ outline, height, slope }) => outline.map((at) => height + dot2(slope, at))),
  );
  return { ceiling: Math.max(usual.ceiling, Math.min(ridge, room.space ? top + STOPS_SHORT : ridge)), slopes };
}

// Many programs draw a room under a pitched roof as a plain box, which runs through the roof at the eaves.
function roofSlopesOver({ outline, bottom, top, space }: FoundRoom, covers: MeshIndex<DrawnElement>): CeilingSlope[] {
  const { min, max } = boundsOf(outline.outer);
  const roofs = covers.near(min[0], min[1], max[0], max[1])
    .filter(({ item, bounds }) => item.kind === "roof" && bounds.min[2] < top + (space ? STOPS_SHORT : 0.01));
  return roofs.flatMap(({ item }) => item.bodies.flatMap(facetsOf)).flatMap((facet) => {
    const plane = slopeOf(facet, bottom);
    if (!plane) return [];
    return intersectionOf([polygonOf(plane.outline)], [outline]).flatMap(convexPieces).filter((ring) => {
      const at = centroidOf(ring);
      const first = signedArea(ring) > LEAST_FACET ? covers.above(at, bottom + OVER_FLOOR).at(0) : undefined;
      return first && Math.abs(first.z - plane.height - dot2(plane.slope, at)) < 0.01;
    }).map((ring) => ({ ...plane, outline: ring }));
  });
}

function slopeOf(facet: Facet, floor: number): CeilingSlope | undefined {
  const normal = cross3(sub3(facet[1], facet[0]), sub3(facet[2], facet[0]));
  const ring = facet.map(flatten);
  if (Math.abs(signedArea(ring)) < LEAST_FACET || facet.every((corner) => corner[2] < floor + LOWEST_COVER)) {
    return undefined;
  }
  const slope: Vec2 = [rounded(-normal[0] / normal[2], 6) + 0, rounded(-normal[1] / normal[2], 6) + 0];
  if (length2(slope) < LEAST_SLOPE || length2(slope) > STEEPEST_SLOPE) return undefined;
  return { outline: polygonOf(ring).outer, height: rounded(facet[0][2] - dot2(slope, ring[0]), 4), slope };
}
