import { depthInside, edgesOf, type Polygon, type Ring, ringEdges, type Segment } from "../../geometry/polygon.ts";
import { withoutCollinear } from "../../geometry/rings.ts";
import { along2, cross2, direction2, distance2, distanceToSegment, dot2, lerp2, sub2 } from "../../geometry/vec2.ts";
import type { RoofPlane, Wall } from "../../model/fabric.ts";
import { flatMap } from "../../model/lists.ts";
import type { Stretch } from "../stretches.ts";
import { heightOn } from "./faces.ts";

/** A straight piece of the outline of a wing or a porch. */
export interface WingSide {
  readonly edge: Segment;
  /** Whether it lies against the wall of a taller part of the house. */
  readonly abuts: boolean;
}

const TOUCH = 0.005; // m

/** How far a lower roof stays under the sill of a window, for its flashing, in metres. */
export const FLASHING = 0.05;

/** The sides of a ring, split where they leave the outline of a taller part. */
export function sidesOf(ring: Ring, taller: Polygon): WingSide[] {
  const corners = [taller.outer, ...taller.holes].flat();
  return flatMap(ringEdges(withoutCollinear(ring, TOUCH / 5)), ([from, to]) => {
    const along = direction2(from, to);
    const length = distance2(from, to);
    const cuts = corners.filter((corner) => distanceToSegment(corner, from, to) < TOUCH)
      .map((corner) => dot2(sub2(corner, from), along))
      .filter((distance) => distance > TOUCH && distance < length - TOUCH)
      .sort((a, b) => a - b);
    const points = [from, ...cuts.map((distance) => along2(from, along, distance)), to];
    const sides: WingSide[] = [];
    for (let i = 1; i < points.length; i++) {
      const abuts = depthInside(taller, lerp2(points[i - 1], points[i], 0.5)) > -TOUCH;
      const start = sides.at(-1)?.abuts === abuts ? sides.pop()!.edge[0] : points[i - 1];
      sides.push({ edge: [start, points[i]], abuts });
    }
    return sides;
  });
}

/** The stretches of an outside wall against which a lower roof rises past `sill`, a height over the wall's base. */
export function underRoofs(roofs: readonly Omit<RoofPlane, "id">[], wall: Wall, sill: number): Stretch[] {
  const along = direction2(wall.from, wall.to);
  const covered: Stretch[] = [];
  for (const roof of roofs) {
    if (roof.storey >= wall.storey) continue;
    for (const edge of edgesOf(roof.outline)) {
      if (edge.some((end) => Math.abs(cross2(along, sub2(end, wall.from)) + wall.thickness / 2) > TOUCH)) continue;
      const [a, b] = edge.map((end) => dot2(sub2(end, wall.from), along));
      const [overA, overB] = edge.map((end) => heightOn(roof, end) + roof.thickness + FLASHING - wall.base - sill);
      if (Math.max(overA, overB) < TOUCH) continue;
      const crossing = a + (b - a) * overA / (overA - overB);
      const ends = [overA < 0 ? crossing : a, overB < 0 ? crossing : b];
      covered.push([Math.min(...ends), Math.max(...ends)]);
    }
  }
  return covered;
}
