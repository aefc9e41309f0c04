import { distance3, dot3 } from "../geometry/vec3.ts";
import { type AirPart, isMover, isVent, type Port, type Vent } from "../model/air.ts";
import type { Fault } from "../model/report.ts";
import { type FaultKind, type Faults, millimetres } from "./faults.ts";
import { ALIGNED, misshapenBy, sameFace } from "./part_shapes.ts";
import { TOLERANCE } from "./roles.ts";

/** A part as a link in its chain. Parts come in many layouts, so what every check reads of them is copied here. */
export interface Link {
  /** Its index among the parts, and among the bodies of the scene. */
  readonly index: number;
  readonly part: AirPart;
  readonly id: string;
  readonly kind: AirPart["kind"];
  readonly job: "vent" | "mover" | "duct";
  readonly ports: readonly Port[];
  /** The joint at each port that has one. */
  readonly joints: (Joint | undefined)[];
  /** Whether its solid would miss its ports, so that it has no shape to trust. */
  misshapen: boolean;
  /** The first reason why it can carry no air. Clashes are added as they are found. */
  defect: Fault | undefined;
}

/** Two parts that name each other. Air runs from `from` to `to`, unless the joint has a fault. */
export interface Joint {
  readonly from: Link;
  readonly to: Link;
  readonly out: Port;
  readonly into: Port;
  readonly fault: Fault | undefined;
}

/** A duct system as its ports describe it. */
export interface Ductwork {
  readonly links: readonly Link[];
  readonly joints: readonly Joint[];
  /** The ports that are joined to no part. */
  readonly loose: readonly { readonly link: Link; readonly port: Port }[];
}

/** Follows the ports of all parts, and reports the joints and parts that do not fit. */
export function joinParts(parts: readonly AirPart[], faults: Faults): Ductwork {
  const byId = new Map<string | undefined, Link>(), joints: Joint[] = [], loose: { link: Link; port: Port }[] = [];
  const links = parts.map((part, index) => {
    const link = linkOf(part, index), known = byId.size;
    const problem = byId.set(link.id, link).size === known ? "has the id of another part" : misshapenBy(link);
    if (problem) {
      link.misshapen = true;
      link.defect = faults.add("misshapen-part", part, [], link.ports[0]?.at ?? [0, 0, 0], `${link.id} ${problem}.`);
    }
    return link;
  });
  for (const link of links) {
    const { index, ports } = link, next = links[Math.min(index + 1, links.length - 1)];
    for (let i = 0; i < ports.length; i++) {
      if (link.joints[i]) continue;
      // Most parts lead to the next in the list, which spares a look-up in a table that outgrows the cache.
      const port = ports[i], other = next.id === port.joins ? next : byId.get(port.joins);
      const k = other && other.index > index ? portTo(other, link.id) : -1;
      if (!other || k < 0 || other.joints[k]) loose.push({ link, port });
      else joints.push(link.joints[i] = other.joints[k] = jointOf(link, port, other, other.ports[k], faults));
    }
    if (link.job === "vent") checkWay(link, faults);
  }
  return { links, joints, loose };
}

/** The part on the other side of a joint. */
export function beyond({ from, to }: Joint, link: Link): Link {
  return from === link ? to : from;
}

/** Whether two parts share a joint. */
export function areJoined(a: Link, b: Link): boolean {
  return a.joints.some((joint) => joint !== undefined && beyond(joint, a) === b);
}

function linkOf(part: AirPart, index: number): Link {
  const { id, kind, ports } = part, joints = new Array<Joint | undefined>(ports.length);
  const job = isVent(part) ? "vent" : isMover(part) ? "mover" : "duct";
  return { index, part, id, kind, job, ports, joints, misshapen: false, defect: undefined };
}

function portTo({ ports }: Link, id: string): number {
  return ports.findIndex((port) => port.joins === id);
}

function jointOf(a: Link, port: Port, b: Link, mate: Port, faults: Faults): Joint {
  const misfit = misfitOf(a, port, b, mate);
  const fault = misfit &&
    faults.add(misfit[0], a.part, [b.id], port.at, `The ports of ${a.id} and ${b.id} ${misfit[1]}.`);
  return port.air === "out"
    ? { from: a, to: b, out: port, into: mate, fault }
    : { from: b, to: a, out: mate, into: port, fault };
}

function misfitOf(a: Link, port: Port, b: Link, mate: Port): [kind: FaultKind, words: string] | undefined {
  const gap = distance3(port.at, mate.at), one = a.part.system, other = b.part.system;
  if (!(gap <= TOLERANCE)) return ["gap", `are ${millimetres(gap)} apart`];
  if (!(dot3(port.direction, mate.direction) < -ALIGNED)) return ["direction-mismatch", "do not face each other"];
  if (!sameFace(port, mate)) return ["size-mismatch", `meet as ${sizeOf(port)} and ${sizeOf(mate)}`];
  if (port.air === mate.air) {
    return ["reversed-port", `both ${port.air === "in" ? "take air in" : "let air out"} there`];
  }
  if (one !== other && a.job !== "mover" && b.job !== "mover" && (spoils(one, other) || spoils(other, one))) {
    return ["mixed-systems", `join ${one} air to ${other} air`];
  }
}

// Outdoor air may join a return, and a return may spill into an exhaust. Supply air meets neither of the last two.
function spoils(used: AirPart["system"], fresh: AirPart["system"]): boolean {
  return fresh === "supply" && (used === "return" || used === "exhaust");
}

/** Reports a room's vent that blows where it should draw, or draws where it should blow. */
function checkWay(link: Link, faults: Faults): void {
  const { id, system, space, ports } = link.part as Vent;
  if (ports.length !== 1 || space === undefined) return;
  const { air, at } = ports[0];
  if (air !== (system === "supply" || system === "outdoor" ? "out" : "in")) return;
  const message = `${id} is for ${system} air, but it ${air === "in" ? "blows" : "draws"}.`;
  link.defect ??= faults.add("reversed-port", link.part, [], at, message);
}

function sizeOf({ section: { shape, width, height } }: Port): string {
  return shape === "round" ? `Ø${millimetres(width)}` : `${Math.round(width * 1000)} × ${millimetres(height)}`;
}
