import { convexPieces } from "../../geometry/convex.ts";
import { clipFacet, type Facet, facetsOf, type IndexedMesh, meshBounds, planPoints } from "../../geometry/faces.ts";
import { convexHull } from "../../geometry/hull.ts";
import { boundsOf, perimeterOf, rectangle, signedArea } from "../../geometry/polygon.ts";
import { dot2, length2, type Vec2 } from "../../geometry/vec2.ts";
import { cross3, flatten, sub3 } from "../../geometry/vec3.ts";
import type { Building, Space } from "../../model/building.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import type { ExistingElement, ExistingKind } from "../../model/source.ts";
import { Blocker } from "../../routing/runs/blockers.ts";

// Ducts never pass through the open parts of these, so one prism serves for each.
const COMPACT: readonly ExistingKind[] = ["door", "window", "furniture", "light", "column"];
const OVER_STAIR = 2.05; // m that stay free over a stair.
const STRAPPED = 0.014; // m of the usual gap that a duct may give up, to lie close under a slab or a ceiling.
const SNUG = 0.8; // The share of a blocker that its body must fill.
const SLENDER = { width: 0.25, depth: 0.7 } as const; // m. Nothing passes through the hollows of so small a section.
const MOST_SPLITS = 7;
const STEEPEST = 3;

/** The kind of blocker that lies over a low room, where a duct of its storey would be in the slab or out of doors. */
export const OVER_ROOM = "roof or open air";

/**
 * What ducts keep out of in an architect's model: convex prisms that closely hold its elements, and all that is over
 * its low rooms. Its walls are not among them, because the building's own walls stand for those.
 */
export function existingBlockers({ source, spaces, storeys }: Building): Blocker[] {
  if (!source?.ifc) return [];
  const lids = storeys.flatMap(({ level, elevation, height }) => {
    const rooms = spaces.filter(({ storey }) => storey === level);
    const tallest = Math.min(height, Math.max(...rooms.map((room) => room.height + room.voidDepth)));
    return rooms.flatMap((room) => lidsOver(room, elevation, elevation + tallest));
  });
  return [...source.ifc.elements.flatMap(elementBlockers), ...lids];
}

/** Whether a plumb duct may pass through a kind of blocker. */
export function isPlate(kind: string): boolean {
  return kind === "roof" || kind === "slab" || kind === "ceiling" || kind === OVER_ROOM;
}

function elementBlockers({ id, kind, bodies }: ExistingElement): Blocker[] {
  if (kind === "wall" || kind === "panel") return [];
  if (kind === "stair") return prismAround(id, kind, bodies, OVER_STAIR);
  if (COMPACT.includes(kind)) return prismAround(id, kind, bodies, 0);
  if (kind === "railing") return bodies.flatMap((body) => prismAround(id, kind, [body], 0));
  return bodies.flatMap((body) => snugBlockers(id, kind, facetsOf(body), MOST_SPLITS));
}

function lidsOver({ id, outline, height, voidDepth, slopes = [] }: Space, floor: number, top: number): Blocker[] {
  const ceiling = floor + height + STRAPPED;
  const flat = voidDepth || ceiling >= top ? [] : convexPieces(outline);
  return [
    ...flat.map((ring) => new Blocker(id, OVER_ROOM, ring, ceiling, top)),
    ...slopes.map(({ outline, height, slope }) => {
      const lowest = Math.min(...outline.map((at) => height + dot2(slope, at)));
      return new Blocker(id, OVER_ROOM, outline, lowest, top, { slope, low: height, high: height + top - lowest });
    }),
  ];
}

function prismAround(id: string, kind: string, bodies: readonly IndexedMesh[], over: number): Blocker[] {
  const { min: [x0, y0, bottom], max: [x1, y1, top] } = meshBounds(bodies);
  const hull = convexHull(planPoints(bodies));
  return [new Blocker(id, kind, hull.length > 2 ? hull : rectangle([x0, y0], [x1, y1]), bottom, top + over)];
}

/** The tilted prism around a piece of a body. One that is mostly air is halved in plan, until the prisms fit. */
function snugBlockers(id: string, kind: string, facets: readonly Facet[], splits: number): Blocker[] {
  const corners = facets.flat();
  const outline = convexHull(corners.map(flatten));
  if (outline.length < 3) return [];
  const between = (slope: Vec2): { slope: Vec2; low: number; high: number } => {
    let low = Infinity;
    let high = -Infinity;
    for (const [x, y, z] of corners) {
      low = Math.min(low, z - slope[0] * x - slope[1] * y);
      high = Math.max(high, z - slope[0] * x - slope[1] * y);
    }
    return { slope, low, high };
  };
  const shadows = facets.map((facet) => ({ facet, area: signedArea(facet.map(flatten)) }));
  const level = between([0, 0]);
  const tilt = cheapest(
    [level, between(slopeOf(cheapest(shadows, ({ area }) => -Math.abs(area))!.facet))],
    (t) => t.high - t.low,
  )!;
  const area = signedArea(outline);
  const depth = tilt.high - tilt.low;
  const volume = Math.abs(
    sumOf(shadows, ({ facet, area }) => area * sumOf(facet, (at) => at[2] - level.low) / facet.length),
  );
  const isSlender = 2 * area / perimeterOf({ outer: outline, holes: [] }) < SLENDER.width && depth < SLENDER.depth;
  const { min, max } = boundsOf(outline);
  const axis = max[0] - min[0] > max[1] - min[1] ? 0 : 1;
  if (!splits || isSlender || volume >= SNUG * area * depth || max[axis] - min[axis] < 2 * SLENDER.width) {
    const bottom = isPlate(kind) ? Math.min(level.low + STRAPPED, level.high) : level.low;
    return [new Blocker(id, kind, outline, bottom, level.high, tilt === level ? undefined : tilt)];
  }
  return ([1, -1] as const).flatMap((side) => {
    const half = facets.map((facet) => clipFacet(facet, axis, (min[axis] + max[axis]) / 2, side));
    return snugBlockers(id, kind, half.filter((facet) => facet.length > 2), splits - 1);
  });
}

function slopeOf([a, b, c]: Facet): Vec2 {
  const normal = cross3(sub3(b, a), sub3(c, a));
  const slope: Vec2 = [-normal[0] / normal[2], -normal[1] / normal[2]];
  return length2(slope) <= STEEPEST ? slope : [0, 0];
}
