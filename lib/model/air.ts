import type { Box } from "../geometry/frame.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";

/** What a network carries. `outdoor` feeds an air mover from an intake, and `exhaust` includes relief air. */
export type AirSystem = "supply" | "return" | "exhaust" | "outdoor";

/** Everything that moves air in a building. */
export interface Air {
  /** One for each system of each air mover. */
  readonly networks: readonly Network[];
  /** Ducts, fittings, vents and air movers. */
  readonly parts: readonly AirPart[];
  /** What carries the ducts. */
  readonly hangers: readonly Hanger[];
  /** Service space, which ducts, furniture and clutter keep clear. */
  readonly clearances: readonly Box[];
  /** The ways from attic hatches to furnaces, 0.6 m wide. Only ducts that are low enough to step over cross them. */
  readonly walkways: readonly (readonly Vec2[])[];
  /** The ids of the vents that only repair connected. */
  readonly repaired: readonly string[];
}

/** The parts of one system that one air mover serves. */
export interface Network {
  /** Unique in the building. */
  readonly id: string;
  /** What plans and exports call it. */
  readonly name: string;
  /** What air it carries. */
  readonly system: AirSystem;
  /** The id of its air mover. Ducts grown in a bare region have none. */
  readonly mover?: string;
}

/** The cross-section of a duct. A round one has its diameter as both width and height. */
export interface Section {
  /** Its form. */
  readonly shape: "round" | "rectangular";
  /** Along the port's `across`, in metres. */
  readonly width: number;
  /** Square to the width, in metres. */
  readonly height: number;
}

/** An open face of a part, where it meets the next one. */
export interface Port {
  /** The middle of the face. */
  readonly at: Vec3;
  /** The unit vector that points out of the part. */
  readonly direction: Vec3;
  /** The unit vector along which the section's width is measured. */
  readonly across: Vec3;
  /** The shape of the face. */
  readonly section: Section;
  /** Whether air enters or leaves the part here. */
  readonly air: "in" | "out";
  /** In m³/s. */
  readonly flow: number;
  /** The id of the part that it is joined to. Two parts share at most one joint. */
  readonly joins?: string;
}

/** What every part of an air system has. */
export interface PartBase {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** The id of its network. A furnace or an air handler gives its supply network. */
  readonly network: string;
  /** What air it carries. */
  readonly system: AirSystem;
  /** In a duct, a fitting or a vent, the port toward the air mover comes first. */
  readonly ports: readonly Port[];
  /** The velocity that it was sized to stay under, in m/s. */
  readonly velocityCap?: number;
  /** How much it is rusted, from 0 to 1, at even steps from its first port to its second. */
  readonly rust?: readonly number[];
}

/** A straight duct between two ports. */
export interface DuctSegment extends PartBase {
  /** Which kind it is. */
  readonly kind: "segment";
  /** Insulation around it: the stretches that are left, in metres from the first port. */
  readonly wrap?: {
    readonly thickness: number;
    readonly stretches: readonly (readonly [number, number])[];
    /** Further stretches, where it is missing over `arc` radians around `angle`, measured from the port's `across`. */
    readonly tears?: readonly {
      readonly from: number;
      readonly to: number;
      readonly angle: number;
      readonly arc: number;
    }[];
  };
}

/** A round duct that follows a curve. */
export interface FlexibleDuct extends PartBase {
  /** Which kind it is. */
  readonly kind: "flexible";
  /** Its centreline, from the first port to the second. */
  readonly path: readonly Vec3[];
}

/** A bend of one section. Its two ports are equally far from `corner`, where their axes meet. */
export interface Elbow extends PartBase {
  /** Which kind it is. */
  readonly kind: "elbow";
  /** Where the axes of its ports meet. */
  readonly corner: Vec3;
  /** Whether the bend is curved or cut straight. */
  readonly style: "radius" | "chamfer";
}

/**
 * A fitting made of one arm for each port, each running from its port to `centre`. A tee has three arms or more. A
 * boot has two: it turns a duct into the neck of a vent, or into another section.
 */
export interface Junction extends PartBase {
  /** Which kind it is. */
  readonly kind: "tee" | "boot";
  /** Where its arms meet. */
  readonly centre: Vec3;
}

/** A straight change from one section to another. */
export interface Transition extends PartBase {
  /** Which kind it is. */
  readonly kind: "transition";
}

/** A module in a straight run, between two ports of one section. Its casing is up to 15 mm proud of the duct. */
export interface InlineModule extends PartBase {
  /** Which kind it is. */
  readonly kind: "fireDamper" | "balancingDamper" | "filter" | "silencer";
}

/** An air mover. Its ports lie on the faces of `body`. A fan counts only when it has a vent on each side. */
export interface AirMover extends PartBase {
  /** Which kind it is. */
  readonly kind: "furnace" | "airHandler" | "fan";
  /** Its casing. */
  readonly body: Box;
  /** The space in which it stands. */
  readonly space?: string;
}

/** A ducted terminal, with one port on a face of `body`. */
export interface Vent extends PartBase {
  /** Which kind it is. */
  readonly kind: "vent";
  /** What it looks like. */
  readonly style: "diffuser" | "register" | "grille" | "hood" | "louvre";
  /** What it is fixed to. */
  readonly mount: "ceiling" | "floor" | "wall" | "roof" | "duct";
  /** Its casing. */
  readonly body: Box;
  /** The room that it serves. An intake or an outlet outdoors has none. */
  readonly space?: string;
  /** Why the router left it unconnected, and the ids of what stood in the way. */
  readonly unrouted?: { readonly cause: string; readonly blockedBy: readonly string[] };
}

/** One physical piece of an air system. */
export type AirPart = DuctSegment | FlexibleDuct | Elbow | Junction | Transition | InlineModule | AirMover | Vent;

/** A bar under a duct, on two rods that reach up to the structure. */
export interface Hanger {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** The id of the duct that it carries. */
  readonly part: string;
  /** The middle of the top of the bar. */
  readonly at: Vec3;
  /** The direction of the bar. */
  readonly angle: number;
  /** The distance between the rods. */
  readonly span: number;
  /** The height that the rods reach. Below the bar, they are legs that stand on an attic floor. */
  readonly top: number;
}

/** The open area of a section, in m². */
export function sectionArea({ shape, width, height }: Section): number {
  return shape === "round" ? Math.PI * width * width / 4 : width * height;
}

/** Whether a part is a furnace, an air handler or a fan. */
export function isMover(part: AirPart): part is AirMover {
  return part.kind === "furnace" || part.kind === "airHandler" || part.kind === "fan";
}

/** Whether a part is a vent. */
export function isVent(part: AirPart): part is Vent {
  return part.kind === "vent";
}
