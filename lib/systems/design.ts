import type { Box } from "../geometry/frame.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { AirMover, AirSystem, Network, SystemKind } from "../model/air.ts";
import type { SectionLimit } from "../routing/runs/lanes.ts";

/**
 * Which unit serves which rooms, through which risers and at which heights. It is plain data, and holds no duct:
 * `addAir` finds those.
 */
export interface AirDesign {
  /** In the order in which their ducts are laid. */
  readonly units: readonly Unit[];
  /** The upright ducts that join the storeys. */
  readonly risers: readonly Riser[];
  /** The heights at which ducts run level. The first of a storey holds its trunks. */
  readonly layers: readonly DuctLayer[];
  /** The air that has to get from room to room without a duct. */
  readonly passages: readonly AirPassage[];
}

/** An air mover, with all that it is joined to. */
export interface Unit {
  /** The id that it gets in the model. */
  readonly id: string;
  /** What it is built as. */
  readonly kind: AirMover["kind"];
  /** The level of the storey that it stands or hangs in. */
  readonly storey: number;
  /** Units with the same key compete for the same space, and are repaired together. */
  readonly group: string;
  /** The length, width and height of its casing. */
  readonly size: Vec3;
  /** Places where it could stand, best first. */
  readonly sites: readonly UnitSite[];
  /** Whether it is small enough to look for a place of its own after the trunks have been laid. */
  readonly hung: boolean;
  /** One for each of its ports. */
  readonly streams: readonly AirStream[];
  /** The rooms that it supplies, by thermal zone. */
  readonly zones: readonly UnitZone[];
  /** What it must be able to give the air, in W. */
  readonly capacity?: AirMover["capacity"];
}

/** A place for a unit. */
export interface UnitSite {
  /** The middle of the underside of its casing. */
  readonly at: Vec3;
  /** The direction of its length. */
  readonly angle: number;
  /** The id of the space that it is in. A roof is none. */
  readonly space?: string;
  /** The space from which it is serviced. */
  readonly service?: Box;
}

/** Rooms under one control. */
export interface UnitZone {
  /** The kind of system that the unit is part of. */
  readonly system: SystemKind;
  /** The ids of the rooms. */
  readonly spaces: readonly string[];
}

/** What ducts are sized for: the velocities and friction of a house, of a flat, of a larger building or of fumes. */
export type Duty = "house" | "small" | "block" | "shared";

/** The air through one port of a unit, and where it goes to or comes from. */
export interface AirStream {
  /** The id that its network gets in the model. */
  readonly id: string;
  /** What air it carries. */
  readonly system: AirSystem;
  /** Set for a hood or a flue. */
  readonly purpose?: Network["purpose"];
  /** Whether the air enters or leaves the unit. */
  readonly air: "in" | "out";
  /** In m³/s. */
  readonly flow: number;
  /** What its ducts are sized for. */
  readonly duty: Duty;
  /** Its port, measured from the middle of the casing's underside, with x along the casing's length. */
  readonly port: { readonly at: Vec3; readonly direction: Vec3; readonly limit?: SectionLimit };
  /** Whether its ducts keep to the upper layer, over those of the supply. Mains between flats share the lower one. */
  readonly above?: boolean;
  /** What sits in its duct next to the unit. */
  readonly module?: "filter" | "coil";
  /** Its vents in rooms. */
  readonly vents: readonly VentRequest[];
  /** The id of its louvre or cowl, if it ends outdoors. */
  readonly outdoors?: string;
  /** The id of the riser that takes it to other storeys. */
  readonly riser?: string;
  /** Whether its port faces that riser, so that no duct has to be found between the two. */
  readonly facesRiser?: boolean;
  /** The id of another unit's stream whose network it joins, in place of having its own. */
  readonly joins?: string;
}

/** A vent that a room needs. */
export interface VentRequest {
  /** The id that it gets in the model. */
  readonly id: string;
  /** The id of its room. */
  readonly space: string;
  /** In m³/s. */
  readonly flow: number;
  /** A `room` vent goes where its duct can reach. A `riser` one is in the front of its shaft, and so is a `plenum`. */
  readonly kind: "room" | "hood" | "riser" | "plenum";
  /** Where it would best sit. A hood has no other place, and one without this sits before its unit's port. */
  readonly at?: Vec3;
  /** The level of the storey that its duct runs in, which may be the attic over its room or the basement under it. */
  readonly via: number;
  /** In a room with no void: whether it hangs near `at` on the end of its duct, rather than sits in a wall. */
  readonly hangs?: boolean;
  /** Vents with the same key lie behind one VAV box. */
  readonly box?: string;
}

/** The room that is kept for one upright duct. */
export interface Riser {
  /** Unique in the design. */
  readonly id: string;
  /** Its centreline in plan. */
  readonly at: Vec2;
  /** The unit direction in which ducts leave it, toward the corridor or hall. */
  readonly front: Vec2;
  /** From its centreline to the far face of the wall in front of it, or 0 where it stands free. */
  readonly throughWall: number;
  /** Its width lies across `front`. */
  readonly limit: SectionLimit;
  /** The lower of the heights between which it is kept free. */
  readonly bottom: number;
  /** The upper of those heights. */
  readonly top: number;
}

/** A level slice in which ducts run. */
export interface DuctLayer {
  /** The level of its storey. */
  readonly storey: number;
  /** The height of their centrelines. */
  readonly z: number;
  /** The most that a duct may measure from bottom to top, without its insulation. */
  readonly height: number;
  /** The thickness of the insulation on supply and return ducts. */
  readonly wrap: number;
}

/** Air that needs a transfer grille. */
export interface AirPassage {
  /** As in `Transfer`. */
  readonly mount: "wall" | "ceiling" | "void";
  /** The id of the room that it leaves. */
  readonly from: string;
  /** The id of the room that it enters. */
  readonly to: string;
  /** In m³/s. */
  readonly flow: number;
}
