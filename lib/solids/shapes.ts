import { type Frame, IDENTITY } from "../geometry/frame.ts";
import type { Polygon, Ring } from "../geometry/polygon.ts";
import { cross3, direction3, distance3, dot3, sub3, unit3, UP, type Vec3 } from "../geometry/vec3.ts";
import type { MaterialName } from "../model/fabric.ts";
import { capitalised } from "../model/text.ts";
import type { Extrusion, Profile } from "./solid.ts";

/** The x axis. */
export const EAST: Vec3 = IDENTITY.x;

/** How far a cut passes each face, in metres, so that no skin is left over it. */
export const OVERCUT = 0.02;

const NUMBERS_PER_CALL = 4096; // A call takes only so many arguments.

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
  const z = direction3(from, to);
  const plumb = z[0] * z[0] + z[1] * z[1] < 1e-12;
  return { origin: from, x: plumb ? fallback : unit3(cross3(UP, z)), z };
}

/** A profile swept from one point to another, with its width level. */
export function bar(from: Vec3, to: Vec3, profile: Profile, material: MaterialName): Extrusion {
  return extrusion(frameAlong(from, to), profile, distance3(from, to), material);
}

/** A ring in the xy plane of a frame, in the coordinates around that frame. */
export function ringIn({ origin: o, x, z }: Frame, ring: Ring): Vec3[] {
  const y = cross3(z, x);
  return ring.map((point): Vec3 => {
    const u = point[0];
    const v = point[1];
    return [o[0] + x[0] * u + y[0] * v, o[1] + x[1] * u + y[1] * v, o[2] + x[2] * u + y[2] * v];
  });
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
  // Each number becomes two characters, which is far quicker than printing its digits.
  let key = `${label} `;
  for (let start = 0; start < numbers.length; start += NUMBERS_PER_CALL) {
    const codes: number[] = [];
    for (let i = start; i < numbers.length && i < start + NUMBERS_PER_CALL; i++) {
      const steps = Math.round(numbers[i] * 1e5);
      codes.push(steps >> 16, steps & 0xffff);
    }
    key += String.fromCharCode(...codes);
  }
  return key;
}

/** A name such as `fireDamper` as a label: `Fire damper`. */
export function labelOf(kind: string): string {
  return capitalised(kind.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}
