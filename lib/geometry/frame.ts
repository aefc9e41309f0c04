import { type Ring, turnedRectangle } from "./polygon.ts";
import { heading2 } from "./vec2.ts";
import { cross3, flatten, lift, UP, type Vec3 } from "./vec3.ts";

/** A right-handed placement. `x` and `z` are perpendicular unit vectors, and y is z × x. */
export interface Frame {
  readonly origin: Vec3;
  readonly x: Vec3;
  readonly z: Vec3;
}

/** The placement that moves nothing. */
export const IDENTITY: Frame = { origin: [0, 0, 0], x: [1, 0, 0], z: UP };

/** An upright placement at `origin`, turned anticlockwise about z. */
export function uprightFrame(origin: Vec3, angle: number): Frame {
  return { origin, x: lift(heading2(angle), 0), z: UP };
}

/** A point given in a frame, in the coordinates around that frame. */
export function place({ origin, x, z }: Frame, point: Vec3): Vec3 {
  const y = cross3(z, x);
  return [
    origin[0] + x[0] * point[0] + y[0] * point[1] + z[0] * point[2],
    origin[1] + x[1] * point[0] + y[1] * point[1] + z[1] * point[2],
    origin[2] + x[2] * point[0] + y[2] * point[1] + z[2] * point[2],
  ];
}

/** An upright box, turned anticlockwise about z by `angle`. */
export interface Box {
  /** Its middle. */
  readonly centre: Vec3;
  /** Along x, y and z, before it is turned. */
  readonly size: Vec3;
  /** Anticlockwise about z, in radians. */
  readonly angle: number;
}

/** A box seen from above. */
export function boxOutline(box: Box): Ring {
  return turnedRectangle(flatten(box.centre), heading2(box.angle), box.size[0], box.size[1]);
}
