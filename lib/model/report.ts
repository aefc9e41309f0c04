import type { Vec3 } from "../geometry/vec3.ts";

/** Something that is wrong with a building. */
export interface Fault {
  /** A short name, fit for counting, such as `unconnected-vent`. */
  readonly kind: string;
  /** Reach, rooms, stairs and furniture are `architecture`. */
  readonly area: "architecture" | "air";
  /** The elements concerned, the one at fault first. */
  readonly ids: readonly string[];
  /** Where to look. */
  readonly at: Vec3;
  /** The level of its storey. */
  readonly storey: number;
  /** What is wrong, as a sentence. */
  readonly message: string;
  /** For an unconnected vent, a short name for why, fit for counting. */
  readonly cause?: string;
}

/** The vents, ducts and faults of a building. */
export interface Report {
  /** All ducted terminals. */
  readonly vents: number;
  /** The vents that a sound, clash-free chain of parts joins to an air mover. */
  readonly connected: number;
  /** `connected` over `vents`, or 1 where there are none. */
  readonly rate: number;
  /** Those of them that needed no repair. */
  readonly connectedBeforeRepair: number;
  /** Supply vents alone. */
  readonly supplyVents: number;
  /** The supply vents that are connected. */
  readonly supplyConnected: number;
  /** As `rate`, for supply vents. */
  readonly supplyRate: number;
  /** The number of furnaces, air handlers, heat-recovery units and fans. */
  readonly airMovers: number;
  /** The centreline length of all ducts and fittings, in metres. */
  readonly ductLength: number;
  /** The number of elbows and boots that turn between two ducts. */
  readonly bends: number;
  /** The area of all spaces on the occupied floors, in m². */
  readonly floorArea: number;
  /** The longest walk from a room to a stair or an outside door, in metres. */
  readonly longestEgress: number;
  /** Empty for a sound building. */
  readonly faults: readonly Fault[];
}

/** What `check` finds. Beyond a `Report`, it has what only a model can tell: its flows, and how it keeps to practice. */
export interface CheckReport extends Report {
  /** The connected vents that get their design flow, with no part on the way over its velocity cap. */
  readonly served: number;
  /** The share of supply outlets in offices and meeting rooms whose duct passes through another room. */
  readonly fedThroughRooms: number;
  /** The share of supply outlets that lie within 1.5 m of a return grille. */
  readonly supplyNearReturn: number;
  /** What the rules in `Building.waived` find. These are not among the faults. */
  readonly waived: readonly Fault[];
}
