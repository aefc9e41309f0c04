import { type Bounds3, boundsAround, boundsOfAll, boundsOver, placedBounds } from "../../geometry/bounds3.ts";
import { indexByBounds3 } from "../../geometry/box_grid.ts";
import { convexOverlap } from "../../geometry/convex.ts";
import { meshBounds } from "../../geometry/faces.ts";
import { type Frame, place } from "../../geometry/frame.ts";
import { convexHull } from "../../geometry/hull.ts";
import type { Ring } from "../../geometry/polygon.ts";
import { add3, flatten, scale3, sub3, UP, type Vec3 } from "../../geometry/vec3.ts";
import { listOf } from "../../model/lists.ts";
import { outlineOf } from "../profiles.ts";
import { ringIn } from "../shapes.ts";
import type { Category, Shape, Solid } from "../solid.ts";

/** Something that trim keeps clear of. */
export interface TrimObstacle {
  readonly solid: Solid;
  /** Convex, as seen from above. */
  readonly outline: Ring;
}

/** Finds what reaches into a convex outline between two heights. */
export type Obstructions = (outline: Ring, bottom: number, top: number) => TrimObstacle[];

const OBSTRUCTING: readonly Category[] = [
  "doors",
  "windows",
  "stairs",
  "furniture",
  "obstacles",
  "ducts",
  "vents",
  "equipment",
  "insulation",
];
const TOUCHING = -1e-6; // m

/** The box around some shapes, in their own frame. */
export function boundsOfShapes(shapes: readonly Shape[]): Bounds3 {
  return boundsOfAll(shapes.map((shape) => {
    if (shape.kind === "loft") return boundsAround(shape.rings.flat());
    if (shape.kind === "mesh") return meshBounds([shape]);
    const { frame, profile, depth, direction = UP } = shape;
    const sweep = sub3(place(frame, scale3(direction, depth)), frame.origin);
    const { min, max } = boundsAround(ringIn(frame, outlineOf(profile).outer));
    return boundsAround([min, max, add3(min, sweep), add3(max, sweep)]);
  }));
}

/** The box around each solid: `own` is in its frame, and `placed` in the building's. */
export function boundsOfSolids(solids: readonly Solid[]): { solid: Solid; own: Bounds3; placed: Bounds3 }[] {
  const known = new Map<string | undefined, Bounds3>();
  return solids.map((solid) => {
    const own = known.get(solid.shared) ?? boundsOfShapes(solid.shapes);
    if (solid.shared) known.set(solid.shared, own);
    return { solid, own, placed: placedBounds(solid.frame, own) };
  });
}

/** Indexes the boxes around the openings and the contents of a building. */
export function obstructionsOf(all: readonly Solid[]): Obstructions {
  const solids = all.filter(({ category }) => OBSTRUCTING.includes(category));
  const near = indexByBounds3(boundsOfSolids(solids), ({ placed }) => placed);
  return (outline, bottom, top) =>
    near(boundsOver(outline, bottom - TOUCHING, top + TOUCHING))
      .map(({ solid, own }) => ({ solid, outline: planOfBox(own, solid.frame) }))
      .filter((found) => convexOverlap(found.outline, outline, TOUCHING));
}

function planOfBox({ min, max }: Bounds3, frame: Frame): Ring {
  const corner = (i: number): Vec3 => [(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]];
  return convexHull(listOf(8, (i) => flatten(place(frame, corner(i)))));
}
