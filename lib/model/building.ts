import type { Polygon, Ring, Segment } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { type Air, emptyAir } from "./air.ts";
import type { BuildingType } from "./building_type.ts";
import type { Hatch, Hole, Light, Member, Opening, RoofPlane, Slab, Stair, Wall } from "./fabric.ts";
import type { Furnishing, FurnitureType } from "./furniture.ts";
import { identityOf } from "./identity.ts";
import type { ResolvedOptions } from "./option_types.ts";
import type { PracticeRule } from "./practice.ts";
import type { Obstacle, Volume } from "./region.ts";
import type { Source } from "./source.ts";
import type { RoomUse } from "./uses.ts";

/** The version of the generator. The same options give the same bytes within one version. */
export const VERSION = "0.2.0";

/**
 * A whole building as JSON data: metres, radians, m³/s, Pa and W, with z up and the ground floor at z = 0.
 * Coordinates are in a frame aligned with the main walls, which `site` places in the world. Ids are unique across
 * all lists.
 */
export interface Building {
  /** The version of this structure. */
  readonly format: 2;
  /** The version that made it. */
  readonly generator: string;
  /** Stays the same through edits and differs between buildings. Exported GlobalIds come from it. */
  readonly identity: string;
  /** The options that make it again. */
  readonly options: ResolvedOptions;
  /** The kind of building. */
  readonly type: BuildingType;
  /** What plans and exports call it. */
  readonly name: string;
  /** Where its frame lies in the world. */
  readonly site: Site;
  /** From the lowest to the highest. */
  readonly storeys: readonly Storey[];
  /** Rooms, shafts and attics. */
  readonly spaces: readonly Space[];
  /** The rectangles kept free for risers. */
  readonly shafts: readonly Shaft[];
  /** Outside and inside walls. */
  readonly walls: readonly Wall[];
  /** Doors, windows and archways. */
  readonly openings: readonly Opening[];
  /** Floors, ceilings and flat roofs. */
  readonly slabs: readonly Slab[];
  /** The faces of pitched roofs. */
  readonly roofs: readonly RoofPlane[];
  /** Trapdoors to attics. */
  readonly hatches: readonly Hatch[];
  /** Columns, beams, posts, rafters and trusses. */
  readonly members: readonly Member[];
  /** One for each climb from a storey to the next. */
  readonly stairs: readonly Stair[];
  /** Ceiling lights. */
  readonly lights: readonly Light[];
  /** Where ducts pass through walls, slabs, ceilings and roofs. */
  readonly holes: readonly Hole[];
  /** Ducts, vents and air movers. */
  readonly air: Air;
  /** The kinds of furniture that `furniture` uses, so that a saved model needs no catalogue. */
  readonly furnitureTypes: Readonly<Record<string, FurnitureType>>;
  /** Furniture, appliances and clutter. */
  readonly furniture: readonly Furnishing[];
  /** Machines, tanks and the user's own obstacles. */
  readonly obstacles: readonly Obstacle[];
  /** The space that ducts were grown in, for the type `region`. */
  readonly region?: Volume;
  /** The file that it was read from, where it was not generated. */
  readonly source?: Source;
  /** What was asked for and not made, such as a wardrobe or a fifth trunk, with the reason. */
  readonly skipped: readonly Skipped[];
  /** The rules of practice that it is not held to. `check` lists what they find, and does not fail it for that. */
  readonly waived: readonly PracticeRule[];
}

/** Places the building's frame in the footprint's own coordinates (x east, y north): turn by `angle`, then move. */
export interface Site {
  /** Where the frame's point (0, 0) lies. */
  readonly origin: Vec2;
  /** Anticlockwise about z, in radians. */
  readonly angle: number;
  /** Where the point (0, 0) of the footprint's coordinates lies on Earth, in WGS 84 degrees. */
  readonly geo?: { readonly longitude: number; readonly latitude: number };
}

/** One level of a building. */
export interface Storey {
  /** Unique in the building. */
  readonly id: string;
  /** 0 is the ground floor and −1 the basement. An attic or a flat roof counts as the level above the top floor. */
  readonly level: number;
  /** What plans and exports call it. */
  readonly name: string;
  /** Only a `floor` is occupied. */
  readonly kind: "crawlspace" | "basement" | "floor" | "attic" | "roof";
  /** The height of the top of its floor. */
  readonly elevation: number;
  /** From its floor to the next one. For an attic, to the ridge. */
  readonly height: number;
  /** From its floor to the underside of its ceilings. A room that has none is higher. */
  readonly ceilingHeight: number;
  /** The depth above `ceilingHeight` that is free for ducts. Beams and the next slab lie above it. */
  readonly voidDepth: number;
  /** The outer face of its outside walls. */
  readonly outline: Polygon;
  /** The centrelines of its corridors and halls, which trunks follow. They meet end to end or in a T. */
  readonly corridors: readonly Segment[];
  /** Storeys with the same key have the same rooms, walls and openings, in the same order. */
  readonly plan: string;
}

/** A part of a storey: a room, a shaft or an attic, or a balcony, a terrace or a porch outside its walls. */
export interface Space {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** What it is for. */
  readonly use: RoomUse;
  /** What plans and exports call it. */
  readonly name: string;
  /** Runs along the faces of its walls. */
  readonly outline: Polygon;
  /** From the floor to its ceiling, or to the slab above where it has none. */
  readonly height: number;
  /** The depth above its ceiling that is free for ducts under any beams: 0 where it has no ceiling. */
  readonly voidDepth: number;
  /** The direction of its main walls, to which lights, vents and ducts are square. */
  readonly axis: number;
  /** Shared by the rooms of one apartment. */
  readonly dwelling?: string;
  /** The id of the space from which the plan has it entered. `addDoors` chooses where this is unset. */
  readonly enteredFrom?: string;
  /** Whether it is entered through a wide archway in place of a door. */
  readonly open?: boolean;
  /** The ways out of it that the plan asks for. `addDoors` makes these before any that it chooses. */
  readonly ways?: readonly Way<string>[];
  /** How far its floor lies over that of its storey, where it is a step or two off. */
  readonly step?: number;
  /** The sloping parts of its ceiling. `height` is then that of the highest point. */
  readonly slopes?: readonly CeilingSlope[];
  /** The air that the user wants it to get or to lose, in m³/s, in place of what its use and size give. */
  readonly airflow?: number;
  /** That of the IfcSpace that it was read from. */
  readonly globalId?: string;
}

/** A planned way from one space into another, or out of the building. Only one of the two spaces lists it. */
export interface Way<To> {
  /** The space that it leads to. Without it, the street. */
  readonly to?: To;
  /** An `archway` is about as wide as a double door, and `open` leaves out the whole wall between the two spaces. */
  readonly kind: "door" | "glazed-door" | "garage-door" | "archway" | "open";
  /** It is made as near to this point as the wall allows. */
  readonly near?: Vec2;
}

/** A flat, sloping part of a ceiling. It lies at z = `height` + `slope` · (x, y). */
export interface CeilingSlope {
  /** Convex and anticlockwise, seen from above. */
  readonly outline: Ring;
  /** In metres. */
  readonly height: number;
  /** Its rise for each metre of x and of y. */
  readonly slope: Vec2;
}

/** A rectangle kept free for risers from the ground floor to the top floor. Its spaces have the use `shaft`. */
export interface Shaft {
  /** Unique in the building. */
  readonly id: string;
  /** The inside face of the wall that it shares with a corridor or hall. The shaft lies to the left of it. */
  readonly front: Segment;
  /** The clear depth behind `front`. */
  readonly depth: number;
}

/** Something that was asked for and not made. */
export interface Skipped {
  /** The name of the thing. */
  readonly what: string;
  /** The id of the space concerned. */
  readonly space?: string;
  /** Why it was left out. */
  readonly reason: string;
}

/** A building with nothing in it yet. */
export function emptyBuilding(options: ResolvedOptions, type: BuildingType, site: Site): Building {
  return {
    format: 2,
    generator: VERSION,
    identity: identityOf(options),
    options,
    type,
    name: options.name ?? `${type} ${options.seed}`,
    site,
    storeys: [],
    spaces: [],
    shafts: [],
    walls: [],
    openings: [],
    slabs: [],
    roofs: [],
    hatches: [],
    members: [],
    stairs: [],
    lights: [],
    holes: [],
    air: emptyAir(),
    furnitureTypes: {},
    furniture: [],
    obstacles: [],
    skipped: [],
    waived: options.air.waive ?? [],
  };
}
