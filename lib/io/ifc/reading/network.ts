import { distance3, type Vec3 } from "../../../geometry/vec3.ts";
import type { Entity, IfcModel } from "./ifc_model.ts";
import type { Relations } from "./relations.ts";

/** An element that air passes through. */
export interface Part {
  readonly entity: Entity;
  /** Its class, such as `IfcDuctSegment`. */
  readonly kind: string;
  readonly ports: PartPort[];
}

/** One of a part's ports. */
export interface PartPort {
  readonly entity: Entity;
  readonly part: Part;
  readonly air: "in" | "out" | "either";
  readonly at?: Vec3;
  readonly axis?: Vec3;
  joint?: Joint;
}

/** Two ports that the file connects. */
export interface Joint {
  readonly ports: readonly [PartPort, PartPort];
  /** Why it carries no air. */
  readonly flaw?: { readonly kind: "gap" | "reversed-port" | "size-mismatch"; readonly detail: string };
}

/** The air systems of a file. */
export interface Network {
  readonly parts: readonly Part[];
  readonly joints: readonly Joint[];
}

const JOINT_GAP = 0.005; // m
const SIZE_TOLERANCE = 0.002; // m

const ALWAYS_AIR = /^Ifc(Duct|AirTerminal|Damper$|Fan$|UnitaryEquipment$)/;
const NEVER_AIR = /^Ifc(Pipe|Cable|Valve|Pump)/;
const AIR_WAYS: Record<string, PartPort["air"]> = { SINK: "in", SOURCE: "out" };

/** Rebuilds the ducts from their ports. Coils, filters and the like belong to it where ducts lead to them. */
export function networkOf(model: IfcModel, relations: Relations): Network {
  const candidates = new Map<number, Part>(), ports = new Map<number, PartPort>();
  for (const entity of model.all("IfcDistributionElement", "IfcBuildingElementProxy")) {
    const kind = relations.classOf(entity);
    if (!NEVER_AIR.test(kind)) candidates.set(entity.id, { entity, kind, ports: [] });
  }
  const attach = (element: number, port: number): void => {
    const part = candidates.get(element), entity = part && model.get(port);
    if (!entity || entity.class !== "IfcDistributionPort" || ports.has(port)) return;
    if (/^(PIPE|CABLE)/.test(entity.PredefinedType)) return;
    ports.set(port, { entity, part, air: AIR_WAYS[entity.FlowDirection] ?? "either", ...model.placementOf(entity) });
    part.ports.push(ports.get(port)!);
  };
  for (const { RelatingObject, RelatedObjects } of model.all("IfcRelNests")) {
    for (const port of RelatedObjects) attach(RelatingObject, port);
  }
  for (const link of model.all("IfcRelConnectsPortToElement")) attach(link.RelatedElement, link.RelatingPort);

  const joints: Joint[] = [];
  for (const { RelatingPort, RelatedPort } of model.all("IfcRelConnectsPorts")) {
    const a = ports.get(RelatingPort), b = ports.get(RelatedPort);
    // Some programs state each joint twice, once each way.
    if (!a || !b || a.joint?.ports.includes(b)) continue;
    joints.push(a.joint = b.joint = { ports: [a, b], flaw: flawOf(a, b, relations, model.unit) });
  }
  const parts = new Set([...candidates.values()].filter(({ kind }) => ALWAYS_AIR.test(kind)));
  for (const part of parts) for (const port of part.ports) if (port.joint) parts.add(mateOf(port)!.part);
  return { parts: [...parts], joints: joints.filter(({ ports }) => parts.has(ports[0].part)) };
}

/** The port that a port is joined to. */
export function mateOf(port: PartPort): PartPort | undefined {
  return port.joint?.ports[port.joint.ports[0] === port ? 1 : 0];
}

function flawOf(a: PartPort, b: PartPort, relations: Relations, unit: number): Joint["flaw"] {
  if (a.air === b.air && a.air !== "either") {
    return { kind: "reversed-port", detail: `both ports ${a.air === "in" ? "take air in" : "give air out"}` };
  }
  const gap = a.at && b.at ? distance3(a.at, b.at) : 0;
  if (gap > JOINT_GAP) return { kind: "gap", detail: `their ports are ${Math.round(gap * 1000)} mm apart` };
  const [first, second] = [a, b].map(({ entity }) =>
    ["NominalWidth", "NominalHeight"].map((name) => relations.valueOf(entity, "Pset_DistributionPortTypeDuct", name))
      .filter(Boolean).map((side) => side * unit).sort((x, y) => x - y)
  );
  const agree = first.length === second.length &&
    first.every((side, i) => Math.abs(side - second[i]) <= SIZE_TOLERANCE);
  if (first.length && second.length && !agree) return { kind: "size-mismatch", detail: "their ports differ in size" };
}

/** Where a duct that was grown in a region properly ends: `region`, or the Tag of an obstacle. */
export function endOf({ entity }: PartPort): string | undefined {
  return entity.ObjectType === "end" ? entity.Description : undefined;
}
