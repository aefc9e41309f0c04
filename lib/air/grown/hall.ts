import type { Polygon } from "../../geometry/polygon.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import type { Space } from "../../model/building.ts";
import type { Emission } from "./levels.ts";

/** A building of one room, with its floor at z = 0. */
export interface Hall {
  readonly room: Space;
  /** The outer face of its walls. */
  readonly outline: Polygon;
  /** The height of the top of its roof. */
  readonly roof: number;
}

/** A machine that gives off fume or dust, and so needs a hood. */
export interface Emitter {
  /** What reports call it. */
  readonly name: string;
  readonly purpose: Emission;
  /** The middle of the hood's face. */
  readonly at: Vec3;
  /** Of that square face, in metres. */
  readonly side: number;
}
