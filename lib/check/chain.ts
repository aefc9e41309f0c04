import { distance3, dot3, type Vec3 } from "../geometry/vec3.ts";
import type { AirSystem, Port, Section } from "../model/air.ts";
import type { Fault } from "../model/report.ts";
import { type Element, type FaultKind, type Faults, millimetres } from "./faults.ts";
import { ALIGNED, sameFace } from "./part_shapes.ts";
import { TOLERANCE } from "./roles.ts";

/** A port, as far as it is known. Another program's file may leave out its place, its size or the way of its air. */
export interface ChainPort extends Partial<Pick<Port, "at" | "direction" | "across" | "section">> {
  readonly air: "in" | "out" | "either";
}

/** The two sides of a heat-recovery unit: outdoor air that becomes supply, and return air that becomes exhaust. */
export type Stream = "fresh" | "used";

/** A part of a model or of an IFC file, with all that is needed to follow the air through it. */
export interface ChainLink {
  /** Its index among all links. */
  readonly index: number;
  readonly id: string;
  readonly part: Element & { readonly system?: AirSystem };
  /** A mover of the kind `fan` needs a vent on each side. */
  readonly kind: string;
  readonly job: "vent" | "mover" | "duct";
  readonly ports: readonly ChainPort[];
  /** The joint at each port that has one. */
  readonly joints: (ChainJoint | undefined)[];
  /** In a heat-recovery unit, the stream of each port. Air passes only between ports of one stream. */
  streams: readonly Stream[] | undefined;
  /** The first reason why it can carry no air. Clashes are added as they are found. */
  defect: Fault | undefined;
}

/** Two joined ports. Air runs from `from` to `to`, and back too if neither port has a way, unless there is a fault. */
export interface ChainJoint<L extends ChainLink = ChainLink> {
  readonly from: L;
  readonly to: L;
  readonly out: L["ports"][number];
  readonly into: L["ports"][number];
  readonly fault: Fault | undefined;
}

const NOWHERE: Vec3 = [0, 0, 0];

/** Joins port `i` of one link to port `k` of another, and reports it if the two do not fit. */
export function join<L extends ChainLink>(a: L, i: number, b: L, k: number, faults: Faults): ChainJoint<L> {
  const port = a.ports[i];
  const mate = b.ports[k];
  const misfit = misfitOf(a, port, b, mate);
  const fault = misfit &&
    faults.add(misfit[0], a.part, [b.id], port.at ?? NOWHERE, `The ports of ${a.id} and ${b.id} ${misfit[1]}.`);
  return a.joints[i] = b.joints[k] = port.air === "out" || mate.air === "in"
    ? { from: a, to: b, out: port, into: mate, fault }
    : { from: b, to: a, out: mate, into: port, fault };
}

/** The part on the other side of a joint. */
export function beyond<L extends ChainLink>({ from, to }: ChainJoint<L>, link: L): L {
  return from === link ? to : from;
}

function misfitOf(a: ChainLink, port: ChainPort, b: ChainLink, mate: ChainPort): [FaultKind, string] | undefined {
  const gap = port.at && mate.at ? distance3(port.at, mate.at) : 0;
  if (!(gap <= TOLERANCE)) return ["gap", `are ${millimetres(gap)} apart`];
  if (port.direction && mate.direction && !(dot3(port.direction, mate.direction) < -ALIGNED)) {
    return ["direction-mismatch", "do not face each other"];
  }
  if (port.section && mate.section && !sameFace(port.section, port.across, mate.section, mate.across)) {
    return ["size-mismatch", `meet as ${sizeOf(port.section)} and ${sizeOf(mate.section)}`];
  }
  if (port.air === mate.air && port.air !== "either") {
    return ["reversed-port", `both ${port.air === "in" ? "take air in" : "let air out"} there`];
  }
  const one = a.part.system;
  const other = b.part.system;
  if (one !== other && a.job !== "mover" && b.job !== "mover" && (spoils(one, other) || spoils(other, one))) {
    return ["mixed-systems", `join ${one} air to ${other} air`];
  }
}

// Outdoor air may join a return, and a return may spill into an exhaust. Supply air meets neither of the last two.
function spoils(used?: AirSystem, fresh?: AirSystem): boolean {
  return fresh === "supply" && (used === "return" || used === "exhaust");
}

function sizeOf({ shape, width, height }: Section): string {
  return shape === "round" ? `Ø${millimetres(width)}` : `${Math.round(width * 1000)} × ${millimetres(height)}`;
}
