import type { Ring } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { along3, cross3, dot3, type Vec3 } from "../geometry/vec3.ts";
import type { Extrusion } from "../solids/solid.ts";
import { shrunk } from "./hulls.ts";
import { drawn, type Face, type Plate } from "./plates.ts";

/** What a box or a straight bar covers of a plate that it passes, as the plate draws it. It needs no corners. */
export interface Shadow {
  readonly centre: Vec2;
  /** From the centre to two sides of the section. */
  readonly x: Vec2;
  readonly y: Vec2;
  /** Whether the section is the ellipse on `x` and `y`, or else the parallelogram. */
  readonly round: boolean;
  /** How far the section slides from the middle of the plate to its faces. */
  readonly slide: Vec2;
}

const LEAST_SLOPE = 0.1; // The sine of the least angle at which a bar counts as crossing a plate.
const STILL: Vec2 = [0, 0];

/** Whether the box whose bounds start at `i` passes a plate wholly within one of its cuts. */
export function boxPassesCut(bounds: Float64Array, i: number, plate: Plate): boolean {
  if (!plate.cuts.length) return false;
  const x = (bounds[i + 3] - bounds[i]) / 2;
  const y = (bounds[i + 4] - bounds[i + 1]) / 2;
  const z = (bounds[i + 5] - bounds[i + 2]) / 2;
  const along = plate.elevation?.along;
  const centre = drawn(plate, bounds[i] + x, bounds[i + 1] + y, bounds[i + 2] + z);
  const width = along ? Math.abs(along[0]) * x + Math.abs(along[1]) * y : x;
  return passesCut({ centre, x: [width, 0], y: [0, along ? z : y], round: false, slide: STILL }, plate);
}

/** Whether a bar or a tube, shrunk by `inset`, lies to one side of a plate or passes it within one of its cuts. */
export function barClears(
  { frame: { origin, x, z }, profile, depth }: Extrusion,
  inset: number,
  plate: Plate,
): boolean {
  if (profile.kind === "polygon") return false;
  const round = profile.kind === "circle";
  const { normal } = plate;
  const slope = dot3(normal, z);
  const width = round ? profile.diameter : profile.width;
  const height = round ? profile.diameter : profile.height;
  const a = dot3(normal, x) * shrunk(width, inset);
  const b = dot3(normal, cross3(z, x)) * shrunk(height, inset);
  const reach = (reachOf(a, b, round) + Math.abs(slope) * shrunk(depth, inset)) / 2;
  const middle = dot3(normal, origin) + slope * depth / 2;
  if (middle - reach > plate.high || middle + reach < plate.low) return true;
  const shadow = barShadow(plate, origin, x, z, width, height, round);
  return shadow !== undefined && passesCut(shadow, plate);
}

/** The shadow of an endless bar along `z`, whose width lies along `x`. One that runs along the plate has none. */
export function barShadow(
  face: Face,
  at: Vec3,
  x: Vec3,
  z: Vec3,
  width: number,
  height: number,
  round: boolean,
): Shadow | undefined {
  const { normal, low, high } = face;
  const slope = dot3(normal, z);
  const y = cross3(z, x);
  if (!(Math.abs(slope) > LEAST_SLOPE)) return undefined;
  const middle = along3(at, z, ((low + high) / 2 - dot3(normal, at)) / slope);
  return {
    centre: drawn(face, middle[0], middle[1], middle[2]),
    x: drawnStep(face, along3(x, z, -dot3(normal, x) / slope), width / 2),
    y: drawnStep(face, along3(y, z, -dot3(normal, y) / slope), height / 2),
    round,
    slide: drawnStep(face, z, (high - low) / 2 / slope),
  };
}

/** Whether a shadow stays between `least` and `most` inside every side of a convex, anticlockwise ring. */
export function liesWithin({ centre, x, y, round, slide }: Shadow, ring: Ring, least: number, most: number): boolean {
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const a = ring[j];
    const u = a[1] - ring[i][1];
    const v = ring[i][0] - a[0]; // Points inward.
    const depth = u * (centre[0] - a[0]) + v * (centre[1] - a[1]);
    if (depth < 0) return false;
    const reach = reachOf(u * x[0] + v * x[1], u * y[0] + v * y[1], round) + Math.abs(u * slide[0] + v * slide[1]);
    const gap = (depth - reach) / Math.sqrt(u * u + v * v);
    if (!(gap >= least && gap <= most)) return false;
  }
  return true;
}

function passesCut(shadow: Shadow, { cuts }: Plate): boolean {
  for (let i = 0; i < cuts.length; i++) if (liesWithin(shadow, cuts[i], 0, Infinity)) return true;
  return false;
}

/** How far a section reaches in a direction in which its two half axes reach `a` and `b`. */
function reachOf(a: number, b: number, round: boolean): number {
  return round ? Math.sqrt(a * a + b * b) : Math.abs(a) + Math.abs(b);
}

function drawnStep({ elevation }: Face, step: Vec3, scale: number): Vec2 {
  const u = elevation ? step[0] * elevation.along[0] + step[1] * elevation.along[1] : step[0];
  return [u * scale, step[elevation ? 2 : 1] * scale];
}
