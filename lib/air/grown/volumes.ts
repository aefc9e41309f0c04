import { type Bounds3, boundsAround } from "../../geometry/bounds3.ts";
import { type Box, boxOutline, type Frame, place, uprightFrame } from "../../geometry/frame.ts";
import { arcTangent } from "../../geometry/trig.ts";
import { angle2, rotate2 } from "../../geometry/vec2.ts";
import { cross3, dot3, flatten, length3, lift, sub3, type Vec3 } from "../../geometry/vec3.ts";
import type { Volume } from "../../model/region.ts";
import { type Convex, sweptRing, triangle } from "../../routing/grid/convex.ts";
import { crossingsOf, type WoundTriangle } from "../../routing/grid/crossings.ts";
import type { VoxelGrid } from "../../routing/grid/grid.ts";
import { volumeShape } from "../../solids/content_solids.ts";
import { outlineOf } from "../../solids/profiles.ts";
import type { Extrusion } from "../../solids/solid.ts";
import { trianglesOf } from "../../solids/triangles.ts";

/** Something solid, as the grid takes it. */
export interface GridSolid {
  readonly bodies: readonly Convex[];
  /** Where the bodies are only a skin: the triangles whose inside is solid too. */
  readonly skin?: readonly WoundTriangle[];
}

const STEEPEST_NORMAL = 0.01; // The sine of the tilt up to which a triangle is a wall.
const SAME_DIRECTION = 1 / 500; // radians
const MAIN_SHARE = 0.2; // Of all the walls, that must be square to one direction.

/** A vector turned anticlockwise about the z axis. */
export function turned(vector: Vec3, angle: number): Vec3 {
  return angle ? lift(rotate2(flatten(vector), angle), vector[2]) : vector;
}

/** The surface of a volume as the exports draw it, turned about the origin. */
export function surfaceOf(volume: Volume, angle = 0): WoundTriangle[] {
  const { positions, indices } = trianglesOf(volumeShape(volume, "concrete"));
  const surface: WoundTriangle[] = [];
  const corner = (i: number): Vec3 =>
    turned([positions[3 * indices[i]], positions[3 * indices[i] + 1], positions[3 * indices[i] + 2]], angle);
  for (let i = 0; i < indices.length; i += 3) surface.push([corner(i), corner(i + 1), corner(i + 2)]);
  return surface;
}

/** A volume as convex bodies, turned about the origin. */
export function bodiesOf(volume: Volume, angle = 0): GridSolid {
  const shape = volumeShape(volume, "concrete");
  if (shape.kind === "extrusion" && shape.profile.kind !== "polygon") {
    return { bodies: [convexOf(shape, uprightFrame([0, 0, 0], angle))] };
  }
  const skin = surfaceOf(volume, angle);
  return { bodies: skin.map((corners) => triangle(...corners)), skin };
}

/** An extrusion of a convex profile, placed by a frame. */
export function convexOf({ frame, profile, depth }: Extrusion, outer: Frame): Convex {
  const placed = (point: Vec3): Vec3 => place(outer, place(frame, point));
  const ring = outlineOf(profile).outer.map((point) => placed(lift(point, 0)));
  return sweptRing(ring, sub3(placed([0, 0, depth]), placed([0, 0, 0])));
}

/** The axis-aligned box around a turned one. */
export function boundsOfBox(box: Box): Bounds3 {
  const { centre: [, , z], size: [, , height] } = box;
  return boundsAround(boxOutline(box).flatMap((at) => [lift(at, z - height / 2), lift(at, z + height / 2)]));
}

/** Whether a closed surface holds a point, by the solid angle that it takes up from there. */
export function surrounds(surface: readonly WoundTriangle[], point: Vec3): boolean {
  let halfAngle = 0;
  for (const corners of surface) {
    const [a, b, c] = corners.map((corner) => sub3(corner, point));
    const [la, lb, lc] = [a, b, c].map(length3);
    halfAngle += arcTangent(dot3(a, cross3(b, c)), la * lb * lc + dot3(a, b) * lc + dot3(b, c) * la + dot3(c, a) * lb);
  }
  return Math.abs(halfAngle) > Math.PI;
}

/** The area of a surface seen from above, to the nearest cells of a grid. */
export function planArea(surface: readonly WoundTriangle[], grid: VoxelGrid): number {
  return crossingsOf(grid, surface).size * grid.spacing ** 2;
}

/** The direction of the main walls of a surface, within an eighth of a turn of x. A round one has none, and gives 0. */
export function mainAngle(surface: readonly WoundTriangle[]): number {
  const walls = new Map<number, { angle: number; area: number }>();
  let total = 0;
  let main = { angle: 0, area: 0 };
  for (const normal of surface.map(normalOf)) {
    const area = length3(normal);
    const full = angle2(flatten(normal));
    if (Math.abs(normal[2]) >= STEEPEST_NORMAL * area) continue;
    const angle = full - Math.floor(full / (Math.PI / 2) + 0.5001) * Math.PI / 2;
    const key = Math.round(angle / SAME_DIRECTION);
    const alike = walls.get(key) ?? { angle, area: 0 };
    walls.set(key, alike);
    alike.area += area;
    total += area;
    if (alike.area > main.area) main = alike;
  }
  return main.area > MAIN_SHARE * total && Math.abs(main.angle) > 1e-6 ? main.angle : 0;
}

// Its length is twice the triangle's area.
function normalOf([a, b, c]: WoundTriangle): Vec3 {
  return cross3(sub3(b, a), sub3(c, a));
}
