import type { Box } from "../geometry/frame.ts";
import type { Polygon } from "../geometry/polygon.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { MaterialName } from "./fabric.ts";

/** A closed piece of space. */
export type Volume =
  | ({ readonly shape: "box" } & Box)
  | { readonly shape: "prism"; readonly outline: Polygon; readonly base: number; readonly height: number }
  | { readonly shape: "cylinder"; readonly from: Vec3; readonly to: Vec3; readonly radius: number }
  | { readonly shape: "mesh"; readonly positions: readonly number[]; readonly indices: readonly number[] };

/** Something that ducts go around. */
export interface Obstacle {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** What plans and exports call it. */
  readonly name: string;
  /** `addAir` places the `outdoorUnit` of a furnace's coil, and each `beam`, `pipe` and `tray` of `air.congestion`. */
  readonly kind: "machine" | "tank" | "obstacle" | "outdoorUnit" | "beam" | "pipe" | "tray";
  /** The space in which it stands. */
  readonly space?: string;
  /** Whether a duct may end on it. */
  readonly connecting: boolean;
  /** The shapes that it is made of. */
  readonly parts: readonly { readonly volume: Volume; readonly material: MaterialName }[];
}
