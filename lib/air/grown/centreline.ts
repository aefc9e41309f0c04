import type { Bounds3 } from "../../geometry/bounds3.ts";
import type { Box } from "../../geometry/frame.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import type { AirPart, Network, Port } from "../../model/air.ts";
import type { Gate } from "../../routing/grid/grid.ts";
import type { DuctRank } from "./levels.ts";

/** What a whole tree of ducts carries. */
export type GrownSystem = "supply" | "exhaust";

/** What stands at the end of a duct. */
export interface Fitted {
  readonly parts: readonly AirPart[];
  readonly networks?: readonly Network[];
  readonly clearances?: readonly Box[];
}

/** Makes a vent or an air mover once its port is known. */
export interface EndPartMaker {
  /** The kind of the part that the duct meets. */
  readonly kind: "vent" | "balancingDamper" | "airHandler" | "fan";
  /** For a machine's hood: the air that it must draw, in m³/s. */
  readonly flow?: number;
  fit(id: string, port: Port, network: Network, nextId: (kind: string) => string): Fitted;
}

/** One end of a duct: a straight stub from a cell of the grid to `at`. */
export interface Stub extends Gate {
  readonly at: Vec3;
  /** The id of the surface that it ends on, or the part to be made there. The start of a branch has neither. */
  readonly meets?: string | EndPartMaker;
  /** How much of the stub lies within what it meets. */
  readonly buried: number;
  /** The space that its terminal takes. */
  readonly bodies: readonly Bounds3[];
}

/** A straight stretch of a duct. Distances along it are from `from`. */
export interface Leg {
  readonly duct: GrownDuct;
  readonly index: number;
  readonly from: Vec3;
  readonly to: Vec3;
  readonly heading: number;
  readonly length: number;
  /** The stretches that fittings and modules need. */
  readonly taken: [from: number, to: number][];
  readonly tees: { readonly along: number; readonly duct: GrownDuct }[];
  readonly modules: { readonly along: number; readonly length: number; readonly kind: AirPart["kind"] }[];
}

/** A centreline from one end to another. */
export interface GrownDuct {
  readonly level: DuctRank;
  readonly system: GrownSystem;
  readonly start: Stub;
  readonly end: Stub;
  readonly legs: Leg[];
}

/** A point of the grid on a leg. */
export interface LegPoint {
  readonly leg: Leg;
  readonly along: number;
  readonly at: Vec3;
}
