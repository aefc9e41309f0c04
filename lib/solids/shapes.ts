import { type Frame, IDENTITY } from "../geometry/frame.ts";
import type { Polygon } from "../geometry/polygon.ts";
import { cross3, direction3, distance3, dot3, sub3, unit3, UP, type Vec3 } from "../geometry/vec3.ts";
import type { MaterialName } from "../model/fabric.ts";
import type { Extrusion, Profile } from "./solid.ts";

/** The x axis. */
export const EAST: Vec3 = IDENTITY.x;

/** How far a cut passes each face, in metres, so that no skin is left over it. */
export const OVERCUT = 0.02;

/** A profile swept along the z axis of a frame. */
export function extrusion(frame: Frame, profile: Profile, depth: number, material: MaterialName): Extrusion {
  return { kind: "extrusion", frame, profile, depth, material };
}

/** The axis-aligned box between two opposite corners. */
export function block(a: Vec3, b: Vec3, material: MaterialName): Extrusion {
  const origin: Vec3 = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, Math.min(a[2], b[2])];
  const profile: Profile = { kind: "rectangle", width: Math.abs(b[0] - a[0]), height: Math.abs(b[1] - a[1]) };
  return extrusion({ origin, x: EAST, z: UP }, profile, Math.abs(b[2] - a[2]), material);
}

/** An axis-aligned box, or an upright cylinder of diameter `size[0]`, about a centre. */
export function upright(shape: "box" | "cylinder", centre: Vec3, size: Vec3, material: MaterialName): Extrusion {
  const profile: Profile = shape === "box"
    ? { kind: "rectangle", width: size[0], height: size[1] }
    : { kind: "circle", diameter: size[0] };
  const origin: Vec3 = [centre[0], centre[1], centre[2] - size[2] / 2];
  return extrusion({ origin, x: EAST, z: UP }, profile, size[2], material);
}

/** A plan polygon, from the height `base` upward. */
export function prism(polygon: Polygon, base: number, height: number, material: MaterialName): Extrusion {
  return extrusion({ origin: [0, 0, base], x: EAST, z: UP }, { kind: "polygon", polygon }, height, material);
}

/** The frame in which a profile's y is up, swept from `origin` toward −y. */
export function elevationFrame(origin: Vec3): Frame {
  return { origin, x: EAST, z: [0, -1, 0] };
}

/** The frame at `from` whose z points to `to` and whose x is level. An upright one takes `fallback` as its x. */
export function frameAlong(from: Vec3, to: Vec3, fallback: Vec3 = EAST): Frame {
  const z = direction3(from, to), plumb = z[0] * z[0] + z[1] * z[1] < 1e-12;
  return { origin: from, x: plumb ? fallback : unit3(cross3(UP, z)), z };
}

/** A profile swept from one point to another, with its width level. */
export function bar(from: Vec3, to: Vec3, profile: Profile, material: MaterialName): Extrusion {
  return extrusion(frameAlong(from, to), profile, distance3(from, to), material);
}

/** A direction in the coordinates of a frame. */
export function directionIn({ x, z }: Frame, direction: Vec3): Vec3 {
  return [dot3(direction, x), dot3(direction, cross3(z, x)), dot3(direction, z)];
}

/** A point in the coordinates of a frame. */
export function pointIn(frame: Frame, point: Vec3): Vec3 {
  return directionIn(frame, sub3(point, frame.origin));
}

/** A key for `Solid.shared` that tells sizes apart to a hundredth of a millimetre. */
export function keyOf(label: string, numbers: readonly number[]): string {
  let key = label;
  for (const number of numbers) key += " " + Math.round(number * 1e5);
  return key;
}

/** A name such as `fireDamper` as a label: `Fire damper`. */
export function labelOf(kind: string): string {
  return kind[0].toUpperCase() + kind.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
