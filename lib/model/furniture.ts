import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { MaterialName } from "./fabric.ts";

/** A kind of piece. Its origin is the middle of its footprint on the floor, its back is at −y and it faces +y. */
export interface FurnitureType {
  /** What plans and exports call it. */
  readonly name: string;
  /** `clutter` is what people keep in attics and basements. */
  readonly category: "furniture" | "sanitary" | "appliance" | "tank" | "clutter";
  /** Its width, depth and height. Every part lies within them. */
  readonly size: Vec3;
  /** The shapes that it is drawn with. */
  readonly parts: readonly FurniturePart[];
  /** In kg. */
  readonly mass: number;
  /** In W. */
  readonly heatGain: number;
}

/** A box, or an upright cylinder of diameter `size[0]`. */
export interface FurniturePart {
  /** Its form. */
  readonly shape: "box" | "cylinder";
  /** Its middle. */
  readonly centre: Vec3;
  /** Its width, depth and height. */
  readonly size: Vec3;
  /** What it is made of. */
  readonly material: MaterialName;
}

/** A piece that stands on the floor of a space. */
export interface Furnishing {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** The id of the space that it is in. */
  readonly space: string;
  /** A key of `Building.furnitureTypes`. */
  readonly kind: string;
  /** The middle of its footprint. */
  readonly at: Vec2;
  /** Anticlockwise about z, in radians. */
  readonly angle: number;
}
