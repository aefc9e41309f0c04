import type { Box } from "../geometry/frame.ts";
import { polygonOf, rectangle, type Ring, spanAlong } from "../geometry/polygon.ts";
import { along2, angle2, direction2, left2 } from "../geometry/vec2.ts";
import { lift, UP } from "../geometry/vec3.ts";
import type { Hole, RoofPlane, Slab, Wall, WallRectangle } from "../model/fabric.ts";
import { wallElevation } from "../solids/wall_solids.ts";
import type { Face, Plate } from "./plates.ts";

/** The layer of a wall, drawn in elevation. */
export function wallFace({ from, to, outline, base }: Wall): Face {
  const along = direction2(from, to);
  const side = left2(along);
  const { low, high } = spanAlong(outline, side);
  return { normal: lift(side, 0), low, high, elevation: { origin: lift(from, base), along } };
}

/** The layer of a slab or a roof plane, drawn in plan. Distances in it are measured straight up. */
export function flatFace(host: Slab | RoofPlane): Face {
  if ("top" in host) return { normal: UP, low: host.top - host.thickness, high: host.top, elevation: undefined };
  const { slope, height, thickness } = host;
  return { normal: [-slope[0], -slope[1], 1], low: height, high: height + thickness, elevation: undefined };
}

/** The least and the greatest distance from `from` that a wall reaches along its centreline. */
export function wallSpan({ from, to, outline }: Wall): { low: number; high: number } {
  return spanAlong(outline, direction2(from, to), from);
}

/** A wall, less some rectangles. */
export function wallPlate(wall: Wall, voids: readonly WallRectangle[]): Plate {
  const span = wallSpan(wall);
  const { normal, low, high, elevation } = wallFace(wall);
  const outline = { outer: wallElevation(wall, span.low, span.high), holes: [] };
  return { normal, low, high, elevation, plan: wall.outline, outline, cuts: voids.map(elevationOf) };
}

/** A slab or a roof plane, less its holes. */
export function flatPlate(host: Slab | RoofPlane, holes: readonly Hole[]): Plate {
  const { normal, low, high, elevation } = flatFace(host);
  const cuts = holes.filter(({ kind }) => kind === "plate").map(cutOf);
  return { normal, low, high, elevation, plan: undefined, outline: host.outline, cuts };
}

/** A hole as its host draws it, anticlockwise. */
export function cutOf(hole: Hole): Ring {
  return hole.kind === "wall" ? elevationOf(hole) : polygonOf(hole.outline).outer;
}

/** The box that a rectangle takes out of a wall, grown by `extra` on each face. */
export function boxIn(wall: Wall, { offset, width, sill, height }: WallRectangle, extra = 0): Box {
  const along = direction2(wall.from, wall.to);
  const centre = lift(along2(wall.from, along, offset), wall.base + sill + height / 2);
  return { centre, size: [width, wall.thickness + 2 * extra, height], angle: angle2(along) };
}

function elevationOf({ offset, width, sill, height }: WallRectangle): Ring {
  return rectangle([offset - width / 2, sill], [offset + width / 2, sill + height]);
}
