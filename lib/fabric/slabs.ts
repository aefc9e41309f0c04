import { differenceOf } from "../geometry/booleans.ts";
import { convexHull } from "../geometry/hull.ts";
import {
  areaOf,
  depthInside,
  largestOf,
  perimeterOf,
  type Polygon,
  polygonOf,
  type Ring,
  spanAlong,
} from "../geometry/polygon.ts";
import { squareDifference } from "../geometry/square_booleans.ts";
import { along2, direction2 } from "../geometry/vec2.ts";
import type { Wall } from "../model/fabric.ts";
import { elementId } from "./ids.ts";
import { wallBand } from "./wall_shapes.ts";

const PARAPET_THICKNESS = 0.25;

/** The height of a parapet: that of a guard, in metres. */
export const PARAPET_HEIGHT = 1.1;

/** What is left of a plate once wells, which do not touch each other, are taken out. */
export function withWells(plate: Polygon, wells: readonly Ring[]): Polygon[] {
  if (wells.length === 0) return [plate];
  if (wells.every((well) => well.every((point) => depthInside(plate, point) > 0.01))) {
    return [polygonOf(plate.outer, [...plate.holes, ...wells])];
  }
  const notched = squareDifference(plate, wells);
  return notched ? [notched] : differenceOf([plate], wells.map((well) => polygonOf(well)));
}

/** Whether two outlines have the same points. */
export function isSameOutline(one: Polygon, other: Polygon): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/** The parts of a storey's outline that the next storey leaves under the sky. */
export function uncoveredParts(lower: Polygon, upper: Polygon): Polygon[] {
  if (isSameOutline(lower, upper)) return [];
  return differenceOf([lower], [upper]).filter((part) => areaOf(part) > 0.005 * perimeterOf(part));
}

/** A parapet around the edge of a flat roof, except where the outline of a higher storey covers it. */
export function parapetsOf(roof: Polygon, level: number, base: number, material: string, cover?: Polygon): Wall[] {
  return wallBand(roof, PARAPET_THICKNESS).flatMap(({ from, to, outline, thickness }) => {
    if (!cover) return [{ from, to, outline, thickness }];
    const along = direction2(from, to);
    return differenceOf([polygonOf(outline)], [cover]).flatMap((part) => {
      const hull = convexHull(part.outer);
      const { low, high } = spanAlong(hull, along, from);
      const overlap = largestOf(differenceOf([polygonOf(hull)], [part]));
      if (areaOf(part) < 0.05 || (overlap && areaOf(overlap) > 0.01)) return [];
      return [{ from: along2(from, along, low), to: along2(from, along, high), outline: hull, thickness }];
    });
  }).map((shape, i) => ({
    id: elementId("parapet", level, i),
    storey: level,
    ...shape,
    base,
    height: PARAPET_HEIGHT,
    kind: "parapet",
    material,
  }));
}
