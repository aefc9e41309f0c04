import { facetsOf, meshBounds, planPoints } from "../../geometry/faces.ts";
import { convexHull } from "../../geometry/hull.ts";
import { centroidOf, polygonOf, signedArea } from "../../geometry/polygon.ts";
import { unionOf } from "../../geometry/booleans.ts";
import { along3, flatten, UP } from "../../geometry/vec3.ts";
import type { Building, Storey } from "../../model/building.ts";
import type { ExistingElement, ExistingKind } from "../../model/source.ts";
import type { LayerName } from "./layers.ts";
import { area, type Pen } from "./marks.ts";
import { sliceOf } from "./slice.ts";

const LAYER_OF: Partial<Record<ExistingKind, LayerName>> = {
  beam: "S-BEAM",
  member: "S-BEAM",
  column: "S-COLS",
  furniture: "I-FURN",
  service: "Q-EQPM",
  light: "E-LITE",
};
const CUT_HEIGHT = 1.2; // m
const LEAST_TREAD = 0.03; // m²

/** Draws the walls, the frame, the stairs and the contents of an architect's model on one storey. */
export function drawExisting(draw: Pen, { source }: Building, { level, elevation }: Storey): void {
  for (const element of source?.ifc?.elements ?? []) {
    const { kind, storey, name, bodies } = element;
    if (
      kind === "stair" && (storey === level || (storey === level - 1 && meshBounds(bodies).max[2] > elevation - 0.3))
    ) {
      drawTreads(draw, element);
    }
    if (kind === "wall") drawCut(draw, element, elevation + CUT_HEIGHT);
    const layer = LAYER_OF[kind];
    const hull = layer && storey === level ? convexHull(planPoints(bodies)) : [];
    if (hull.length > 2) draw(layer!, area(hull, { at: centroidOf(hull), lines: [name] }));
  }
}

function drawCut(draw: Pen, { bodies }: ExistingElement, z: number): void {
  for (const body of bodies) {
    const { min: [, , bottom], max: [, , top] } = meshBounds([body]);
    const corners = bottom < z && top > z ? facetsOf(body).flat().map((at) => along3(at, UP, -z)) : [];
    const rings = sliceOf(corners, Uint32Array.from(corners.keys()));
    if (rings.length) draw("A-WALL", { kind: "area", rings });
  }
}

function drawTreads(draw: Pen, { bodies }: ExistingElement): void {
  const level = bodies.flatMap(facetsOf).filter((facet) => facet.every((corner) => corner[2] === facet[0][2]));
  for (const facets of Map.groupBy(level.sort((a, b) => a[0][2] - b[0][2]), ([corner]) => corner[2]).values()) {
    const upward = facets.map((facet) => facet.map(flatten)).filter((ring) => signedArea(ring) > 0);
    for (const { outer } of unionOf(upward.map((ring) => polygonOf(ring)))) {
      if (signedArea(outer) > LEAST_TREAD) draw("A-FLOR-STRS", area(outer));
    }
  }
}
