import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { MaterialName } from "./fabric.ts";

/** A kind of piece. Its origin is the middle of its footprint on the floor, its back is at −y and it faces +y. */
export interface FurnitureType {
  readonly name: string;
  /** `clutter` is what people keep in attics and basements. */
  readonly category: "furniture" | "sanitary" | "appliance" | "tank" | "clutter";
  /** Its width, depth and height. Every part lies within them. */
  readonly size: Vec3;
  readonly parts: readonly FurniturePart[];
  /** In kg. */
  readonly mass: number;
  /** In W. */
  readonly heatGain: number;
}

/** A box, or an upright cylinder of diameter `size[0]`. */
export interface FurniturePart {
  readonly shape: "box" | "cylinder";
  readonly centre: Vec3;
  readonly size: Vec3;
  readonly material: MaterialName;
}

/** A piece that stands on the floor of a space. */
export interface Furnishing {
  readonly id: string;
  readonly storey: number;
  readonly space: string;
  /** A key of `Building.furnitureTypes`. */
  readonly kind: string;
  /** The middle of its footprint. */
  readonly at: Vec2;
  readonly angle: number;
}
