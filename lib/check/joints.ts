import { type AirPart, isMover, isVent, type Port, type Vent } from "../model/air.ts";
import { beyond, type ChainJoint, type ChainLink, join, type Stream } from "./chain.ts";
import type { VentLabel } from "./connections.ts";
import type { Faults } from "./faults.ts";
import { misshapenBy } from "./part_shapes.ts";

/** A part as a link in its chain. Parts come in many layouts, so what every check reads of them is copied here. */
export interface Link extends ChainLink {
  /** Its index among the parts, and among the bodies of the scene. */
  readonly index: number;
  readonly part: AirPart;
  readonly kind: AirPart["kind"];
  readonly ports: readonly Port[];
  readonly joints: (Joint | undefined)[];
  /** Whether its solid would miss its ports, so that it has no shape to trust. */
  misshapen: boolean;
}

/** Two parts that name each other. */
export type Joint = ChainJoint<Link>;

/** A duct system as its ports describe it. */
export interface Ductwork {
  readonly links: readonly Link[];
  readonly byId: ReadonlyMap<string | undefined, Link>;
  readonly joints: readonly Joint[];
  /** The ports that are joined to no part. */
  readonly loose: readonly { readonly link: Link; readonly port: Port }[];
}

/** Follows the ports of all parts, and reports the joints and parts that do not fit. */
export function joinParts(parts: readonly AirPart[], faults: Faults): Ductwork {
  const byId = new Map<string | undefined, Link>();
  const joints: Joint[] = [];
  const loose: { link: Link; port: Port }[] = [];
  const links = parts.map((part, index) => {
    const link = linkOf(part, index);
    const known = byId.size;
    const problem = byId.set(link.id, link).size === known ? "has the id of another part" : misshapenBy(link);
    if (problem) {
      link.misshapen = true;
      link.defect = faults.add("misshapen-part", part, [], link.ports[0]?.at ?? [0, 0, 0], `${link.id} ${problem}.`);
    }
    return link;
  });
  for (const link of links) {
    const { index, ports } = link;
    const next = links[Math.min(index + 1, links.length - 1)];
    for (let i = 0; i < ports.length; i++) {
      if (link.joints[i]) continue;
      // Most parts lead to the next in the list, which spares a look-up in a table that outgrows the cache.
      const port = ports[i];
      const other = next.id === port.joins ? next : byId.get(port.joins);
      const k = other && other.index > index ? portTo(other, link.id) : -1;
      if (!other || k < 0 || other.joints[k]) loose.push({ link, port });
      else joints.push(join(link, i, other, k, faults));
    }
    if (link.job === "vent") checkWay(link, faults);
    if (link.kind === "heatRecovery") link.streams = ports.map(({ joins }) => streamOf(byId.get(joins)));
  }
  return { links, byId, joints, loose };
}

/** Names a model's vent for its fault. */
export function ventLabelOf({ part }: Link, spaces: ReadonlyMap<string | undefined, { name: string }>): VentLabel {
  const { id, system, style, body, space, unrouted } = part as Vent;
  const room = spaces.has(space) ? ` in ${spaces.get(space)!.name}` : "";
  return { name: `The ${system} ${style} ${id}${room}`, at: body.centre, unrouted };
}

/** Whether two parts share a joint. */
export function areJoined(a: Link, b: Link): boolean {
  return a.joints.some((joint) => joint !== undefined && beyond(joint, a) === b);
}

function linkOf(part: AirPart, index: number): Link {
  const { id, kind, ports } = part;
  const joints = new Array<Joint | undefined>(ports.length);
  const job = isVent(part) ? "vent" : isMover(part) ? "mover" : "duct";
  return { index, part, id, kind, job, ports, joints, streams: undefined, misshapen: false, defect: undefined };
}

function streamOf(next?: Link): Stream {
  return next?.part.system === "return" || next?.part.system === "exhaust" ? "used" : "fresh";
}

function portTo({ ports }: Link, id: string): number {
  return ports.findIndex((port) => port.joins === id);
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
