import type { ChainLink, ChainPort, Stream } from "../../../check/chain.ts";
import type { Frame } from "../../../geometry/frame.ts";
import { MODULE_KINDS, type Section } from "../../../model/air.ts";
import type { Entity, IfcModel } from "./ifc_model.ts";
import type { Relations } from "./relations.ts";

/** An element that air passes through. */
export interface IfcPart {
  readonly entity: Entity;
  /** Its class, such as `IfcDuctSegment`. */
  readonly kind: string;
  readonly job: ChainLink["job"];
  readonly ports: PartPort[];
}

/** One of a part's ports. */
export interface PartPort extends ChainPort {
  readonly entity: Entity;
  readonly part: IfcPart;
  /** Its z axis runs along the duct, but programs differ on which way. */
  readonly frame?: Frame;
  /** The ports that it is joined to: one, in a sound file. */
  readonly mates: PartPort[];
}

/** The air systems of a file. */
export interface IfcNetwork {
  /** In the order of the file. */
  readonly parts: readonly IfcPart[];
}

const MOVERS = ["IfcFan", "IfcUnitaryEquipment", "IfcAirToAirHeatRecovery"];
const USED_AIR = /exhaust|extract|return|relief/i;
const ALWAYS_AIR = /^Ifc(Duct|AirTerminal|Damper$|Fan$|UnitaryEquipment$|AirToAirHeatRecovery$)/;
const NEVER_AIR = /^Ifc(Pipe|Cable|Valve|Pump)/;
const AIR_WAYS: Record<string, PartPort["air"]> = { SINK: "in", SOURCE: "out" };

/** Rebuilds the ducts from their ports. Coils, filters and the like belong to it where ducts lead to them. */
export function networkOf(model: IfcModel, relations: Relations): IfcNetwork {
  const candidates = new Map<number, IfcPart>();
  const ports = new Map<number, PartPort>();
  for (const entity of model.all("IfcDistributionElement", "IfcBuildingElementProxy")) {
    const kind = relations.classOf(entity);
    const job = kind === "IfcAirTerminal" ? "vent" : MOVERS.includes(kind) ? "mover" : "duct";
    // A transfer grille has no duct, and is no vent.
    if (job === "vent" && entity.ObjectType === "transfer") continue;
    if (!NEVER_AIR.test(kind) || isModule(model, entity)) candidates.set(entity.id, { entity, kind, job, ports: [] });
  }
  const attach = (element: number, port: number): void => {
    const part = candidates.get(element);
    const entity = part && model.get(port);
    if (!entity || entity.class !== "IfcDistributionPort" || ports.has(port)) return;
    if (/^(PIPE|CABLE)/.test(entity.PredefinedType)) return;
    const frame = model.placementOf(entity);
    ports.set(port, {
      entity,
      part,
      air: AIR_WAYS[entity.FlowDirection] ?? "either",
      section: sectionOf(entity, relations, model.unit),
      mates: [],
      at: frame?.origin,
      frame,
    });
    part.ports.push(ports.get(port)!);
  };
  for (const { RelatingObject, RelatedObjects } of model.all("IfcRelNests")) {
    for (const port of RelatedObjects) attach(RelatingObject, port);
  }
  for (const link of model.all("IfcRelConnectsPortToElement")) attach(link.RelatedElement, link.RelatingPort);

  for (const { RelatingPort, RelatedPort } of model.all("IfcRelConnectsPorts")) {
    const a = ports.get(RelatingPort);
    const b = ports.get(RelatedPort);
    // Some programs state each joint twice, once each way.
    if (!a || !b || a === b || a.mates.includes(b)) continue;
    a.mates.push(b);
    b.mates.push(a);
  }
  const parts = new Set(
    [...candidates.values()].filter(({ kind, entity }) => ALWAYS_AIR.test(kind) || isModule(model, entity)),
  );
  for (const part of parts) for (const { mates } of part.ports) for (const mate of mates) parts.add(mate.part);
  return { parts: [...parts].sort((a, b) => a.entity.id - b.entity.id) };
}

/** Whether an element is one of our own in-line modules, which may be of a class that other files use for water. */
export function isModule(model: IfcModel, { ObjectType }: Entity): boolean {
  return MODULE_KINDS.includes(ObjectType) && isOurs(model);
}

function sectionOf(port: Entity, relations: Relations, unit: number): Section | undefined {
  const [width, height] = ["NominalWidth", "NominalHeight"].map((name) =>
    relations.valueOf(port, "Pset_DistributionPortTypeDuct", name) * unit
  );
  if (!width) return undefined;
  return height ? { shape: "rectangular", width, height } : { shape: "round", width, height: width };
}

/** Which side of a heat-recovery unit a port is on. IFC names those of the used air ExhaustInlet and ExhaustOutlet. */
export function streamOf({ entity: { Name, Description, SystemType } }: PartPort): Stream {
  return USED_AIR.test(`${Name} ${Description} ${SystemType}`) ? "used" : "fresh";
}

/** Whether Ductwright wrote a file. */
export function isOurs({ origin }: IfcModel): boolean {
  return origin.startsWith("Ductwright");
}
