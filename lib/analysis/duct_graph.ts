import { lerp3, type Vec3 } from "../geometry/vec3.ts";
import { type AirPart, type AirSystem, isMover, isVent, type Section } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { requireAir } from "../model/require_building.ts";
import { lengthThrough, lossThrough, velocityAt } from "./losses.ts";
import { driversOf, flowOf, type MoverPort, portsOf } from "./movers.ts";
import { pressureView } from "./pressure.ts";

/** An air mover, a vent, a tee or an open end. */
export interface DuctGraphNode {
  /** The id of its part. */
  readonly id: string;
  /** The kind of its part, or `end`. */
  readonly kind: AirPart["kind"] | "end";
  /** What it carries. */
  readonly system: AirSystem;
  /** The id of its network. */
  readonly network: string;
  /** The level of its storey. */
  readonly storey: number;
  /** Its middle. */
  readonly at: Vec3;
  /** The id of the space that a vent serves or a mover stands in. */
  readonly space?: string;
  /** In m³/s. */
  readonly flow: number;
  /** The Pa lost between the air mover and here. A node that no duct reaches has none. */
  readonly pressure?: number;
}

/** The duct between two nodes, with its bends and dampers. */
export interface DuctGraphEdge {
  /** Such as `run-3`. */
  readonly id: string;
  /** The node nearer the air mover. Air runs from it in supply ducts, and toward it in return ducts. */
  readonly from: string;
  /** The node farther from the air mover. On a shared riser it may be another mover. */
  readonly to: string;
  /** What it carries. */
  readonly system: AirSystem;
  /** The id of its network. */
  readonly network: string;
  /** The ids of its parts, in order. */
  readonly parts: readonly string[];
  /** Its centreline. */
  readonly points: readonly Vec3[];
  /** The section of its longest part. */
  readonly section: Section;
  /** In m³/s. */
  readonly flow: number;
  /** In its longest part, in m/s. */
  readonly velocity: number;
  /** In metres. */
  readonly length: number;
  /** The number of its elbows. */
  readonly bends: number;
  /** In Pa, with the loss of the tee that it leaves. */
  readonly drop: number;
}

/** A building's duct networks as data. */
export interface DuctGraph {
  /** Movers, tees, vents and open ends. */
  readonly nodes: readonly DuctGraphNode[];
  /** The runs between them. */
  readonly edges: readonly DuctGraphEdge[];
}

/**
 * The duct networks as nodes (movers, tees and vents) and the runs between them.
 *
 * @example
 * ```ts
 * import { ductGraph, generate } from "@ductwright/ductwright";
 *
 * const { nodes, edges } = ductGraph(generate({ seed: 7 }));
 * console.log(nodes.length, edges[0]);
 * ```
 */
export function ductGraph(building: Pick<Building, "air">): DuctGraph {
  requireAir(building, "ductGraph");
  const { parts: flows } = pressureView(building);
  const byId = new Map(building.air.parts.map((part) => [part.id, part]));
  const drivers = driversOf(building.air);
  const nodes: DuctGraphNode[] = [];
  const edges: DuctGraphEdge[] = [];
  const addEnd = (part: AirPart, index: number, pressure?: number): string => {
    const { system, network, storey } = part;
    const { at, flow } = part.ports[index];
    const id = `${part.id}/end-${index + 1}`;
    nodes.push({ id, kind: "end", system, network, storey, at, flow, pressure });
    return id;
  };
  // Follows the duct from one port of `start` to the next node.
  const follow = (from: string, start: AirPart, index: number): void => {
    let part = start;
    let port = start.ports[index];
    const fitting = !isMover(start);
    const points = [isNode(start) ? centreOf(start) : start.ports[0].at];
    const through: AirPart[] = isNode(start) ? [] : [start];
    let length = fitting ? lengthThrough(start, port) : 0;
    let drop = fitting ? lossThrough(start, port) : 0;
    let sample = port;
    let longest = 0;
    let next = byId.get(port.joins!);
    points.push(...isNode(start) ? [] : bendsOf(start), port.at);
    for (; next && !isNode(next) && through.length < byId.size; next = byId.get(port.joins!)) {
      [part, port] = [next, next.ports[1]];
      const own = lengthThrough(part, port);
      if (own > longest) [sample, longest] = [port, own];
      length += own;
      drop += lossThrough(part, port);
      through.push(part);
      points.push(...bendsOf(part), port.at);
    }
    if (next) points.push(centreOf(next));
    const to = next?.id ?? addEnd(part, part.ports.indexOf(port), flows.get(part.id)?.pressure);
    const { system, network } = through[0] ?? (next && !isMover(next) ? next : start);
    const { section, flow } = sample;
    const bends = through.filter(({ kind }) => kind === "elbow").length;
    const parts = through.map(({ id }) => id);
    const id = `run-${edges.length + 1}`;
    const velocity = velocityAt(sample);
    edges.push({ id, from, to, system, network, parts, points, section, flow, velocity, length, bends, drop });
  };
  for (const part of building.air.parts) {
    const { id, kind, system, network, storey, ports } = part;
    const mover = drivers.has(id);
    if (isNode(part)) {
      const own = flows.get(id);
      const space = "space" in part ? part.space : undefined;
      const pressure = mover ? 0 : own && own.pressure - (kind === "tee" ? own.drop : 0);
      const driven = mover && isMover(part) ? portsOf(part, byId) : undefined;
      const flow = driven
        ? flowOf(part, driven)
        : ports.reduce((sum, port) => port.air === ports[0].air ? sum + port.flow : sum, 0);
      nodes.push({ id, kind, system, network, storey, at: centreOf(part), space, flow, pressure });
      for (let i = mover ? 0 : 1; i < ports.length; i++) {
        if (!driven || startsRun(driven[i], drivers)) follow(id, part, i);
      }
    } else if (!byId.has(ports[0].joins!)) follow(addEnd(part, 0, 0), part, 1);
  }
  return { nodes, edges };
}

/** A run that ends at a mover is followed from its other end. Where two movers touch, the air's way decides. */
function startsRun({ port, next, drives }: MoverPort, drivers: ReadonlySet<string | undefined>): boolean {
  return !next || drives || (drivers.has(next.id) && port.air === "out");
}

function isNode(part: AirPart): boolean {
  return isMover(part) || isVent(part) || part.kind === "tee";
}

function centreOf(part: AirPart): Vec3 {
  if ("body" in part) return part.body.centre;
  return "centre" in part ? part.centre : lerp3(part.ports[0].at, part.ports[1].at, 0.5);
}

function bendsOf(part: AirPart): readonly Vec3[] {
  if (part.kind === "flexible") return part.path.slice(1, -1);
  return part.kind === "elbow" ? [part.corner] : part.kind === "boot" ? [part.centre] : [];
}
