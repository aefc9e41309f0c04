import type { Box } from "../geometry/frame.ts";
import type { Polygon, Ring } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";

/** The name of a material in `data/materials.json`. */
export type MaterialName = string;

/** A straight wall with one space, or the outdoors, on each side. */
export interface Wall {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** The ends of its centreline. Openings and holes are measured from `from`. */
  readonly from: Vec2;
  /** The other end. */
  readonly to: Vec2;
  /** In metres. */
  readonly thickness: number;
  /** Its convex plan shape, with the ends cut to meet its neighbours. */
  readonly outline: Ring;
  /** The height of its foot. */
  readonly base: number;
  /** From its base to its top. */
  readonly height: number;
  /** A sloping top, as a gable has: points of (distance from `from`, height above `base`), in order. */
  readonly top?: readonly Vec2[];
  /** The ids of the spaces on each side, looking from `from` to `to`. An outside wall has no `right`. */
  readonly left?: string;
  /** The space on the other side. */
  readonly right?: string;
  /** A `core` wall encloses a block's stair, lift or shaft, and a `parapet` guards a flat roof. */
  readonly kind: "outside" | "partition" | "core" | "parapet";
  /** The minutes for which it must hold back a fire. A duct through it needs a fire damper. */
  readonly fireRating?: number;
  /** What it is made of. */
  readonly material: MaterialName;
}

/** A rectangle in a wall, as seen from the front. */
export interface WallRectangle {
  /** From the wall's `from` to the middle of the rectangle. */
  readonly offset: number;
  /** Along the wall. */
  readonly width: number;
  /** From the wall's base to the bottom of the rectangle. */
  readonly sill: number;
  /** Up from the sill. */
  readonly height: number;
}

/** A door, a window or an open archway. */
export interface Opening extends WallRectangle {
  /** Unique in the building. */
  readonly id: string;
  /** An archway has nothing in it. */
  readonly kind: "door" | "window" | "archway";
  /** The id of its wall. */
  readonly wall: string;
  /** The side of the wall into which a door opens, and its hinged end. A double door is hinged at both. */
  readonly swing?: { readonly into: "left" | "right"; readonly hinge: "from" | "to" | "both" };
  /** For a door that is no plain leaf: one of glass, one that rolls up, or one that slides into its wall. */
  readonly style?: "glazed" | "garage" | "pocket";
  /** For a door in an outside wall, the id of the balcony, terrace or porch that lies before it. */
  readonly onto?: string;
}

/** A horizontal plate: a floor, a flat roof, or the suspended ceiling or the deck of one space. */
export interface Slab {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** The `ground` slab is the lowest floor, and a `deck` is the floor of a balcony, a terrace or a porch. */
  readonly kind: "ground" | "floor" | "roof" | "ceiling" | "deck";
  /** Stairwells, lift wells and hatches are left out of it. Duct holes are in `Building.holes`. */
  readonly outline: Polygon;
  /** The height of its upper face. */
  readonly top: number;
  /** In metres. */
  readonly thickness: number;
  /** What it is made of. */
  readonly material: MaterialName;
  /** The minutes for which it must hold back a fire. Outside a shaft, a duct through it needs a fire damper. */
  readonly fireRating?: number;
  /** The space under a ceiling, or on a deck. */
  readonly space?: string;
  /** For a deck above the ground, the lines along which its railings stand. */
  readonly railings?: readonly (readonly Vec2[])[];
}

/** One flat face of a pitched roof. */
export interface RoofPlane {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** Seen from above, overhang included. */
  readonly outline: Polygon;
  /** The underside lies at z = `height` + `slope` · (x, y). Rafters hang below it. */
  readonly height: number;
  /** Its rise for each metre of x and of y. */
  readonly slope: Vec2;
  /** Measured vertically. */
  readonly thickness: number;
  /** What it is made of. */
  readonly material: MaterialName;
  /** What shows between the rafters. */
  readonly lining: MaterialName;
}

/** A trapdoor that fills a hole in a slab. */
export interface Hatch {
  /** Unique in the building. */
  readonly id: string;
  /** The level of the attic or floor above it. */
  readonly storey: number;
  /** The id of the slab that it lies in. */
  readonly slab: string;
  /** The room below it. */
  readonly space: string;
  /** The space that it fills. */
  readonly box: Box;
  /** Whether a loft ladder lies folded on its lid, inside `box`. */
  readonly ladder?: boolean;
}

/** A straight structural member of rectangular section. */
export interface Member {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** Columns and beams make the frame of a block or a hall, and the others carry a roof. */
  readonly kind: "column" | "beam" | "post" | "rafter" | "truss";
  /** The ends of its centreline. */
  readonly from: Vec3;
  /** The other end. */
  readonly to: Vec3;
  /** Its horizontal size across the centreline. */
  readonly width: number;
  /** Its other size across the centreline. */
  readonly depth: number;
  /** For an upright member, the direction in which `width` is measured. */
  readonly angle?: number;
  /** What it is made of. */
  readonly material: MaterialName;
}

/** A straight run of steps. */
export interface Flight {
  /** The middle of the foot of its first riser. */
  readonly start: Vec3;
  /** The unit direction of climb, in plan. */
  readonly direction: Vec2;
  /** In metres. */
  readonly width: number;
  /** It has one tread fewer than risers: the last riser meets a landing or a floor. */
  readonly risers: number;
  /** The rise of one step. */
  readonly riserHeight: number;
  /** The run of one step. */
  readonly going: number;
}

/** The way up from one storey to the next. */
export interface Stair {
  /** Unique in the building. */
  readonly id: string;
  /** The level at its foot. */
  readonly storey: number;
  /** The id of the space that it is in. */
  readonly space: string;
  /** One flight, or two with a landing between them. */
  readonly shape: "straight" | "half-turn";
  /** From the bottom up. */
  readonly flights: readonly Flight[];
  /** The level parts between flights. */
  readonly landings: readonly { readonly outline: Ring; readonly top: number; readonly thickness: number }[];
  /** Each is a line along the foot of a railing. */
  readonly railings: readonly (readonly Vec3[])[];
  /** What it is made of. */
  readonly material: MaterialName;
}

/** A light fixed to the underside of a ceiling. */
export interface Light {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** The id of the space that it is in. */
  readonly space: string;
  /** Its form. */
  readonly shape: "round" | "panel";
  /** The space that it fills. */
  readonly box: Box;
  /** The power that it draws. */
  readonly watts: number;
}

/** A passage for a duct, 10 mm clear of it all round. Holes in one host may overlap each other or its edge. */
export type Hole = WallHole | PlateHole;

/** A hole square through a wall. */
export interface WallHole extends WallRectangle {
  /** Unique in the building. */
  readonly id: string;
  /** Tells it from a `PlateHole`. */
  readonly kind: "wall";
  /** The id of what it passes through. */
  readonly host: string;
}

/** A hole straight down through a slab, a ceiling or a roof plane. */
export interface PlateHole {
  /** Unique in the building. */
  readonly id: string;
  /** Tells it from a `WallHole`. */
  readonly kind: "plate";
  /** The id of what it passes through. */
  readonly host: string;
  /** Convex and anticlockwise. */
  readonly outline: Ring;
}
