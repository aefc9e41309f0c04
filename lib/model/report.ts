import type { Vec3 } from "../geometry/vec3.ts";

/** Something that is wrong with a building. */
export interface Fault {
  readonly kind: string;
  readonly area: "architecture" | "air";
  /** The elements concerned, the one at fault first. */
  readonly ids: readonly string[];
  readonly at: Vec3;
  readonly storey: number;
  readonly message: string;
  /** For an unconnected vent, a short name for why, fit for counting. */
  readonly cause?: string;
}

/** What `check` finds. */
export interface Report {
  /** All ducted terminals. */
  readonly vents: number;
  readonly connected: number;
  /** `connected` over `vents`, or 1 where there are none. */
  readonly rate: number;
  readonly connectedBeforeRepair: number;
  readonly supplyVents: number;
  readonly supplyConnected: number;
  readonly supplyRate: number;
  readonly airMovers: number;
  /** The centreline length of all ducts and fittings, in metres. */
  readonly ductLength: number;
  /** The number of elbows and boots that turn between two ducts. */
  readonly bends: number;
  /** The area of all spaces on the occupied floors, in m². */
  readonly floorArea: number;
  /** The longest walk from a room to a stair or an outside door, in metres. */
  readonly longestEgress: number;
  readonly faults: readonly Fault[];
}
