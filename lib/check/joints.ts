import { distance3, dot3 } from "../geometry/vec3.ts";
import { type AirPart, isMover, isVent, type Port } from "../model/air.ts";
import type { Fault } from "../model/report.ts";
import { type FaultKind, type Faults, millimetres } from "./faults.ts";
import { ALIGNED, misshapenBy, sameFace } from "./part_shapes.ts";
import { TOLERANCE } from "./scene.ts";

/** Two parts that name each other, by their indices. Air runs from `from` to `to`, unless the joint has a fault. */
export interface Joint {
  readonly from: number;
  readonly to: number;
  readonly out: Port;
  readonly into: Port;
  readonly fault: Fault | undefined;
}

/** A duct system as its ports describe it. Parts are known by their index in `parts`. */
export interface Ductwork {
  readonly parts: readonly AirPart[];
  readonly joints: readonly Joint[];
  /** The joints of each part. */
  readonly jointsOf: readonly (readonly Joint[])[];
  /** For each part that can carry no air, the first reason. Clashes are added as they are found. */
  readonly defects: (Fault | undefined)[];
  readonly misshapen: ReadonlySet<AirPart>;
  /** The ports that are joined to no part. */
  readonly loose: readonly { readonly part: number; readonly port: Port }[];
}

/** Follows the ports of all parts, and reports the joints and parts that do not fit. */
export function joinParts(parts: readonly AirPart[], faults: Faults): Ductwork {
  const indices = new Map<string, number>(), joints: Joint[] = [], jointsOf: Joint[][] = [];
  const defects = new Array<Fault | undefined>(parts.length), misshapen = new Set<AirPart>();
  const loose: { part: number; port: Port }[] = [];
  parts.forEach((part, index) => {
    const before = indices.size;
    indices.set(part.id, index);
    jointsOf.push([]);
    const problem = indices.size === before ? "has the id of another part" : misshapenBy(part);
    if (!problem) return;
    misshapen.add(part);
    defects[index] = faults.add("misshapen-part", part, [], part.ports[0]?.at ?? [0, 0, 0], `${part.id} ${problem}.`);
  });
  // Most parts lead to the next in the list, which spares a look-up in a table that outgrows the cache.
  const indexOf = (id: string | undefined, likely: number): number | undefined =>
    id === undefined ? undefined : likely < parts.length && parts[likely].id === id ? likely : indices.get(id);
  parts.forEach((part, index) => {
    const { id, ports } = part;
    for (const port of ports) {
      if (hasJoint(jointsOf[index], port)) continue;
      const other = indexOf(port.joins, index + 1);
      const mate = other !== undefined && other > index ? portTo(parts[other], id) : undefined;
      if (!mate || hasJoint(jointsOf[other!], mate)) loose.push({ part: index, port });
      else {
        const fault = faultOf(part, port, parts[other!], mate, faults);
        const joint = port.air === "out"
          ? { from: index, to: other!, out: port, into: mate, fault }
          : { from: other!, to: index, out: mate, into: port, fault };
        joints.push(joint);
        jointsOf[index].push(joint);
        jointsOf[other!].push(joint);
      }
    }
    const way = ports[0]?.air, room = ports.length === 1 && isVent(part) && part.space !== undefined;
    if (room && way === (part.system === "supply" || part.system === "outdoor" ? "out" : "in")) {
      const message = `${part.id} is for ${part.system} air, but it ${way === "in" ? "blows" : "draws"}.`;
      defects[index] ??= faults.add("reversed-port", part, [], part.ports[0].at, message);
    }
  });
  return { parts, joints, jointsOf, defects, misshapen, loose };
}

/** Whether two parts share a joint. */
export function areJoined({ jointsOf }: Ductwork, a: number, b: number): boolean {
  for (const { from, to } of jointsOf[a]) if (from === b || to === b) return true;
  return false;
}

function hasJoint(joints: readonly Joint[], port: Port): boolean {
  for (const joint of joints) if (joint.out === port || joint.into === port) return true;
  return false;
}

function portTo({ ports }: AirPart, id: string): Port | undefined {
  for (const port of ports) if (port.joins === id) return port;
}

function faultOf(a: AirPart, port: Port, b: AirPart, mate: Port, faults: Faults): Fault | undefined {
  const gap = distance3(port.at, mate.at);
  let kind: FaultKind, problem: string;
  if (!(gap <= TOLERANCE)) [kind, problem] = ["gap", `are ${millimetres(gap)} apart`];
  else if (!(dot3(port.direction, mate.direction) < -ALIGNED)) {
    [kind, problem] = ["direction-mismatch", "do not face each other"];
  } else if (!sameFace(port, mate)) [kind, problem] = ["size-mismatch", `meet as ${sizeOf(port)} and ${sizeOf(mate)}`];
  else if (port.air === mate.air) {
    [kind, problem] = ["reversed-port", `both ${port.air === "in" ? "take air in" : "let air out"} there`];
  } else if (a.system !== b.system && (mixes(a, b) || mixes(b, a))) {
    [kind, problem] = ["mixed-systems", `join ${a.system} air to ${b.system} air`];
  } else return undefined;
  return faults.add(kind, a, [b.id], port.at, `The ports of ${a.id} and ${b.id} ${problem}.`);
}

// Outdoor air may join a return, and a return may spill into an exhaust. Supply air meets neither of the last two.
function mixes(a: AirPart, b: AirPart): boolean {
  return a.system === "supply" && (b.system === "return" || b.system === "exhaust") && !isMover(a) && !isMover(b);
}

function sizeOf({ section: { shape, width, height } }: Port): string {
  return shape === "round" ? `Ø${millimetres(width)}` : `${Math.round(width * 1000)} × ${millimetres(height)}`;
}
