import type { Box } from "../geometry/frame.ts";
import type { Polygon, Ring } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";

/** The name of a material in `data/materials.json`. */
export type MaterialName = string;

/** A straight wall with one space, or the outdoors, on each side. */
export interface Wall {
  readonly id: string;
  readonly storey: number;
  /** The ends of its centreline. Openings and holes are measured from `from`. */
  readonly from: Vec2;
  readonly to: Vec2;
  readonly thickness: number;
  /** Its convex plan shape, with the ends cut to meet its neighbours. */
  readonly outline: Ring;
  /** The height of its foot. */
  readonly base: number;
  readonly height: number;
  /** A sloping top, as a gable has: points of (distance from `from`, height above `base`), in order. */
  readonly top?: readonly Vec2[];
  /** The ids of the spaces on each side, looking from `from` to `to`. An outside wall has no `right`. */
  readonly left?: string;
  readonly right?: string;
  readonly kind: "outside" | "partition" | "core" | "parapet";
  readonly material: MaterialName;
}

/** A rectangle in a wall, as seen from the front. */
export interface WallRectangle {
  /** From the wall's `from` to the middle of the rectangle. */
  readonly offset: number;
  readonly width: number;
  /** From the wall's base to the bottom of the rectangle. */
  readonly sill: number;
  readonly height: number;
}

/** A door, a window or an open archway. */
export interface Opening extends WallRectangle {
  readonly id: string;
  readonly kind: "door" | "window" | "archway";
  readonly wall: string;
  /** The side of the wall into which a door opens, and its hinged end. A double door is hinged at both. */
  readonly swing?: { readonly into: "left" | "right"; readonly hinge: "from" | "to" | "both" };
}

/** A horizontal plate: a floor, a flat roof, or the suspended ceiling of one space. */
export interface Slab {
  readonly id: string;
  readonly storey: number;
  readonly kind: "ground" | "floor" | "roof" | "ceiling";
  /** Stairwells, lift wells and hatches are left out of it. Duct holes are in `Building.holes`. */
  readonly outline: Polygon;
  /** The height of its upper face. */
  readonly top: number;
  readonly thickness: number;
  readonly material: MaterialName;
  /** The space under a ceiling. */
  readonly space?: string;
}

/** One flat face of a pitched roof. */
export interface RoofPlane {
  readonly id: string;
  readonly storey: number;
  /** Seen from above, overhang included. */
  readonly outline: Polygon;
  /** The underside lies at z = `height` + `slope` · (x, y). Rafters hang below it. */
  readonly height: number;
  readonly slope: Vec2;
  /** Measured vertically. */
  readonly thickness: number;
  readonly material: MaterialName;
  /** What shows between the rafters. */
  readonly lining: MaterialName;
}

/** A trapdoor that fills a hole in a slab. */
export interface Hatch {
  readonly id: string;
  /** The level of the attic or floor above it. */
  readonly storey: number;
  readonly slab: string;
  /** The room below it. */
  readonly space: string;
  readonly box: Box;
}

/** A straight structural member of rectangular section. */
export interface Member {
  readonly id: string;
  readonly storey: number;
  readonly kind: "column" | "beam" | "post" | "rafter" | "truss";
  /** The ends of its centreline. */
  readonly from: Vec3;
  readonly to: Vec3;
  /** Its horizontal size across the centreline. */
  readonly width: number;
  readonly depth: number;
  /** For an upright member, the direction in which `width` is measured. */
  readonly angle?: number;
  readonly material: MaterialName;
}

/** A straight run of steps. */
export interface Flight {
  /** The middle of the foot of its first riser. */
  readonly start: Vec3;
  /** The unit direction of climb, in plan. */
  readonly direction: Vec2;
  readonly width: number;
  /** It has one tread fewer than risers: the last riser meets a landing or a floor. */
  readonly risers: number;
  readonly riserHeight: number;
  readonly going: number;
}

/** The way up from one storey to the next. */
export interface Stair {
  readonly id: string;
  /** The level at its foot. */
  readonly storey: number;
  readonly space: string;
  readonly shape: "straight" | "half-turn";
  readonly flights: readonly Flight[];
  readonly landings: readonly { readonly outline: Ring; readonly top: number; readonly thickness: number }[];
  /** Each is a line along the foot of a railing. */
  readonly railings: readonly (readonly Vec3[])[];
  readonly material: MaterialName;
}

/** A light fixed to the underside of a ceiling. */
export interface Light {
  readonly id: string;
  readonly storey: number;
  readonly space: string;
  readonly shape: "round" | "panel";
  readonly box: Box;
  readonly watts: number;
}

/** A passage for a duct, 10 mm clear of it all round. Holes in one host may overlap each other or its edge. */
export type Hole = WallHole | PlateHole;

/** A hole square through a wall. */
export interface WallHole extends WallRectangle {
  readonly id: string;
  readonly kind: "wall";
  readonly host: string;
}

/** A hole straight down through a slab, a ceiling or a roof plane. */
export interface PlateHole {
  readonly id: string;
  readonly kind: "plate";
  readonly host: string;
  /** Convex and anticlockwise. */
  readonly outline: Ring;
}
