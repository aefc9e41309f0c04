import { BoxGrid } from "../../geometry/box_grid.ts";
import { convexOverlap } from "../../geometry/convex.ts";
import { type Frame, place } from "../../geometry/frame.ts";
import { convexHull } from "../../geometry/hull.ts";
import { boundsOf, type Ring } from "../../geometry/polygon.ts";
import { add3, cross3, flatten, lerp3, scale3, sub3, UP, type Vec3 } from "../../geometry/vec3.ts";
import { listOf } from "../../model/lists.ts";
import { outlineOf } from "../profiles.ts";
import { ringIn } from "../shapes.ts";
import type { Category, Shape, Solid } from "../solid.ts";

/** The least and the greatest corner of a box that is square to some frame. */
export type Extent = readonly [min: Vec3, max: Vec3];

/** Something that trim keeps clear of. */
export interface Obstruction {
  readonly solid: Solid;
  /** Convex, as seen from above. */
  readonly outline: Ring;
}

/** Finds what reaches into a convex outline between two heights. */
export type Obstructions = (outline: Ring, bottom: number, top: number) => Obstruction[];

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
export function extentOf(shapes: readonly Shape[]): Extent {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  const hold = (point: Vec3): void => {
    for (let axis = 0; axis < 3; axis++) {
      if (point[axis] < min[axis]) min[axis] = point[axis];
      if (point[axis] > max[axis]) max[axis] = point[axis];
    }
  };
  for (const shape of shapes) {
    if (shape.kind === "loft") shape.rings.forEach((ring) => ring.forEach(hold));
    else if (shape.kind === "mesh") {
      const { positions } = shape;
      for (let i = 0; i < positions.length; i += 3) hold([positions[i], positions[i + 1], positions[i + 2]]);
    } else {
      const { frame, profile, depth, direction = UP } = shape;
      const sweep = sub3(place(frame, scale3(direction, depth)), frame.origin);
      for (const point of ringIn(frame, outlineOf(profile).outer)) {
        hold(point);
        hold(add3(point, sweep));
      }
    }
  }
  return [min, max];
}

/** The box around each solid: in its own frame, and in the building's as `BoxGrid` takes it. */
export function boxesOf(solids: readonly Solid[]): { extents: Extent[]; boxes: Float64Array } {
  const known = new Map<string | undefined, Extent>();
  const boxes = new Float64Array(6 * solids.length);
  const extents = solids.map(({ shared, shapes, frame }, i) => {
    let extent = known.get(shared);
    if (!extent) {
      extent = extentOf(shapes);
      if (shared) known.set(shared, extent);
    }
    writeBounds(extent, frame, boxes, 6 * i);
    return extent;
  });
  return { extents, boxes };
}

/** Indexes the boxes around the openings and the contents of a building. */
export function obstructionsOf(all: readonly Solid[]): Obstructions {
  const solids = all.filter(({ category }) => OBSTRUCTING.includes(category));
  const { extents, boxes } = boxesOf(solids);
  const grid = new BoxGrid(boxes, solids.length);
  return (outline, bottom, top) => {
    const { min, max } = boundsOf(outline);
    return grid.search(min[0], min[1], bottom - TOUCHING, max[0], max[1], top + TOUCHING)
      .sort((a, b) => a - b)
      .map((i) => ({ solid: solids[i], outline: shadowOf(extents[i], solids[i].frame) }))
      .filter((found) => convexOverlap(found.outline, outline, TOUCHING));
  };
}

function writeBounds([min, max]: Extent, frame: Frame, boxes: Float64Array, at: number): void {
  const { x, z } = frame;
  const y = cross3(z, x);
  const middle = place(frame, lerp3(min, max, 0.5));
  const size = sub3(max, min);
  for (let axis = 0; axis < 3; axis++) {
    const reach = (Math.abs(x[axis]) * size[0] + Math.abs(y[axis]) * size[1] + Math.abs(z[axis]) * size[2]) / 2;
    boxes[at + axis] = middle[axis] - reach;
    boxes[at + axis + 3] = middle[axis] + reach;
  }
}

function shadowOf(extent: Extent, frame: Frame): Ring {
  const corner = (i: number): Vec3 => [extent[i & 1][0], extent[i >> 1 & 1][1], extent[i >> 2][2]];
  return convexHull(listOf(8, (i) => flatten(place(frame, corner(i)))));
}
