import type { Vec2 } from "../../geometry/vec2.ts";
import type { Vent } from "../../model/air.ts";
import type { TrackNet } from "../../routing/tracks/track_net.ts";
import type { Layer } from "./obstacles.ts";

/** The vents of one system, and the tracks to them. */
export interface VentRules {
  readonly system: "supply" | "return" | "exhaust";
  readonly mount: "ceiling" | "floor";
  /** The most air through one vent, in m³/s. */
  readonly mostFlow: number;
  /** The width of a branch's track. */
  readonly width: number;
  /** Whether tracks run as far as they can, as in an attic or a basement. */
  readonly open: boolean;
}

/** One system on one storey: its tracks, the nodes at which air enters or leaves them, and its vents. */
export interface Zone {
  readonly net: TrackNet;
  readonly layer: Layer;
  readonly rules: VentRules;
  readonly roots: readonly number[];
}

/** A place for a vent, in plan. */
export interface Spot {
  /** The index of its room among the storey's spaces. */
  readonly room: number;
  readonly at: Vec2;
  readonly direction: Vec2;
  readonly flow: number;
  /** The sides of its square neck and face. */
  readonly neck: number;
  readonly face: number;
  /** Its node in the net, unless no track could reach its room. */
  readonly node?: number;
  unrouted?: Vent["unrouted"];
  repaired?: boolean;
}

/** How far a track may run straight, in metres. */
export const RANGE = 60;
