import type { Box } from "../geometry/frame.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";

/**
 * What a network carries. `outdoor` feeds an air mover from an intake, and `exhaust` includes relief air. `return` is
 * all room air on its way to a unit: a furnace or an air handler blows it in again, and a heat-recovery unit does not.
 */
export type AirSystem = "supply" | "return" | "exhaust" | "outdoor";

/** The kinds of system that the option `air.system` chooses among. */
export const SYSTEM_KINDS = ["furnace", "heat-recovery", "outdoor-air", "vav"] as const;

/** A kind of system. A `furnace` and `vav` heat and cool with air, and the other two only ventilate. */
export type SystemKind = (typeof SYSTEM_KINDS)[number];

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
  /** Every move that repair made. */
  readonly repairs: readonly Repair[];
  /** The ids of the vents to which the free space leaves no way, whatever the router. Most buildings have none. */
  readonly unreachable?: readonly string[];
  /** The grilles through which air passes without a duct. */
  readonly transfers: readonly Transfer[];
  /** The groups of rooms that share a unit and a control. */
  readonly zones: readonly AirZone[];
}

/** A change that was made because the first attempt left a vent unconnected. */
export interface Repair {
  /**
   * A vent or a unit left its first place, the ducts to a vent were ripped up and laid again, or the building was
   * planned again with another shaft.
   */
  readonly kind: "vent-moved" | "unit-moved" | "re-routed" | "shaft-added";
  /** The id of that vent, unit or shaft. */
  readonly part: string;
}

/** A grille in a wall or a ceiling that lets air pass without a duct. It is no vent. */
export interface Transfer {
  /** Unique in the building. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** A `wall` one joins two rooms, a `ceiling` one a room to its own void, and a `void` one two voids. */
  readonly mount: "wall" | "ceiling" | "void";
  /** The id of the space that the air leaves. */
  readonly from: string;
  /** The id of the space that it enters, which in a ceiling is the same. */
  readonly to: string;
  /** In m³/s. */
  readonly flow: number;
  /** The id of the wall or the ceiling that it sits in. `Building.holes` has its hole. */
  readonly host: string;
  /** Its casing, which passes through the host. In a wall, its x runs along the wall. */
  readonly body: Box;
}

/** Rooms that one unit supplies under one control. */
export interface AirZone {
  /** Unique in the building. */
  readonly id: string;
  /** What schedules and exports call it. */
  readonly name: string;
  /** The kind of system that serves it. */
  readonly system: SystemKind;
  /** The id of its air mover. */
  readonly unit: string;
  /** The ids of its rooms. */
  readonly spaces: readonly string[];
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
  /** For exhaust that is no ventilation: a cooker's hood, a furnace's flue, or the fume or dust of machines. */
  readonly purpose?: "hood" | "flue" | "fume" | "dust";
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
  /**
   * In a duct, a fitting or a vent, the port toward the network's air mover comes first. A network ends at vents, or
   * at the ports of other air movers, as a riser does that brings outdoor air to many units.
   */
  readonly ports: readonly Port[];
  /** The velocity that it was sized to stay under, in m/s. */
  readonly velocityCap?: number;
  /** How much it is rusted, from 0 to 1, at even steps from its first port to its second. */
  readonly rust?: readonly number[];
  /** The insulation of a duct or a fitting. Vents, air movers and flexible ducts have none. */
  readonly wrap?: Wrap;
}

/** A straight duct between two ports. */
export interface DuctSegment extends PartBase {
  /** Which kind it is. */
  readonly kind: "segment";
}

/** Insulation around a duct or a fitting. */
export interface Wrap {
  /** In metres. */
  readonly thickness: number;
  /** On a straight duct, the stretches that are left, in metres from the first port. Without them it is whole. */
  readonly stretches?: readonly (readonly [number, number])[];
  /** Further stretches, where it is missing over `arc` radians around `angle`, measured from the port's `across`. */
  readonly tears?: readonly {
    readonly from: number;
    readonly to: number;
    readonly angle: number;
    readonly arc: number;
  }[];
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

/** The kinds of module that a straight run can hold. */
export const MODULE_KINDS = ["fireDamper", "balancingDamper", "filter", "silencer", "vavBox", "coil", "pump"] as const;

/** The kinds of air mover. */
export const MOVER_KINDS = ["furnace", "airHandler", "heatRecovery", "fan"] as const;

/** A module in a straight run, between two ports of one section. Its casing is up to 15 mm proud of the duct. */
export interface InlineModule extends PartBase {
  /** A `vavBox` throttles the air of one thermal zone, and a `coil` cools a furnace's air. */
  readonly kind: (typeof MODULE_KINDS)[number];
}

/** An air mover. Its ports lie on the faces of `body`. A fan counts only when it has a vent on each side. */
export interface AirMover extends PartBase {
  /** In a `heatRecovery` unit outdoor air becomes supply and return air becomes exhaust, and the two do not mix. */
  readonly kind: (typeof MOVER_KINDS)[number];
  /** What it can give the air, in W. */
  readonly capacity?: { readonly heating: number; readonly cooling: number };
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
  /** Set on a return inlet that lies in the void over its room, and takes the air of all the voids that join that. */
  readonly plenum?: boolean;
  /** Why the router left it unconnected. */
  readonly unrouted?: Unrouted;
}

/** Why a vent has no duct. */
export interface Unrouted {
  /** A short name, fit for counting: the kind of what stood in the way, or another reason. */
  readonly cause: string;
  /** The ids of what stood in the way, where those are elements. */
  readonly blockedBy: readonly string[];
  /** The first few ways that were tried. */
  readonly tried?: readonly TriedRoute[];
  /** Set where the failure is that of the duct to the vent's riser, and the rest is about that duct. */
  readonly upstream?: boolean;
}

/** A way from a vent that a router tried in vain, in plan. */
export interface TriedRoute {
  /** The whole of it, from the vent. `search` tries too many to keep, and leaves this empty. */
  readonly route: readonly Vec2[];
  /** The point of it at which the duct was stopped. */
  readonly stoppedAt: Vec2;
  /** The kind of what stopped it, such as `post` or `other ducts`. */
  readonly cause: string;
  /** The outline of that, at the height of the duct. */
  readonly blocker: readonly Vec2[];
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

/** Whether a part is a furnace, an air handler, a heat-recovery unit or a fan. */
export function isMover(part: AirPart): part is AirMover {
  const { kind } = part;
  return kind === "furnace" || kind === "airHandler" || kind === "heatRecovery" || kind === "fan";
}

/** The air of a building that has no ducts. */
export function emptyAir(): Air {
  const repair = { repaired: [], repairs: [] };
  return { networks: [], parts: [], hangers: [], clearances: [], walkways: [], ...repair, transfers: [], zones: [] };
}

/** Whether a part is a vent. */
export function isVent(part: AirPart): part is Vent {
  return part.kind === "vent";
}
