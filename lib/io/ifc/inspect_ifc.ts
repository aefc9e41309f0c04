import type { ChainLink } from "../../check/chain.ts";
import { checkConnections, type VentLabel } from "../../check/connections.ts";
import { type Element, Faults } from "../../check/faults.ts";
import { requireKnownKeys } from "../../model/known_keys.ts";
import type { Fault, Report } from "../../model/report.ts";
import { needsVent, type RoomUse } from "../../model/uses.ts";
import { clashesAgainst } from "./reading/clashes.ts";
import { bends, floorAreaOf, lengthOf, middleOf, supplies } from "./reading/figures.ts";
import { type Entity, type IfcModel, withIfc } from "./reading/ifc_model.ts";
import { judgeAny, judgeOwn } from "./reading/judge.ts";
import { isOurs, networkOf } from "./reading/network.ts";
import { ownPartsOf } from "./reading/own_parts.ts";
import { labelOf, Relations } from "./reading/relations.ts";

/** What `inspectIfc` finds. Its faults name elements by GlobalId, and are all of the area `air`. */
export interface IfcReport extends Omit<Report, "longestEgress"> {
  /** Whether another program wrote the file. */
  readonly foreign: boolean;
  /** The ports of ducts and fittings that lead nowhere. */
  readonly openEnds: number;
  /** The clashes of a foreign file, which unconnect no vent. In a file of ours they are faults, and do. */
  readonly clashes: readonly Fault[];
}

/** What else a file of ducts is judged by. */
export interface InspectOptions {
  /** The bytes of another IFC file in the same coordinates. Each clash with one of its elements is a fault. */
  readonly against?: Uint8Array;
}

/**
 * Rebuilds the duct network of any IFC file from its ports, and reports connected vents, open ends, flawed joints and
 * clashes. It throws a `Refusal` when the bytes are not a whole IFC file.
 *
 * @example
 * ```ts
 * import { generate, inspectIfc, toIfc } from "@ductwright/ductwright";
 *
 * const bytes = new TextEncoder().encode(toIfc(generate({ seed: 7 })));
 * const { connected, vents, openEnds } = await inspectIfc(bytes);
 * console.log(`${connected} of ${vents} vents, ${openEnds} open ends`);
 * ```
 */
export async function inspectIfc(bytes: Uint8Array, options: InspectOptions = {}): Promise<IfcReport> {
  requireKnownKeys("inspectIfc", options, ["against"]);
  const { against } = options;
  return await withIfc(bytes, async (model) => {
    const report = inspect(model);
    if (against === undefined) return report;
    const clashes = await withIfc(against, (other) => clashesAgainst(model, other));
    return { ...report, faults: [...report.faults, ...clashes] };
  });
}

function inspect(model: IfcModel): IfcReport {
  const relations = new Relations(model);
  const network = networkOf(model, relations);
  const { parts } = network;
  const foreign = !isOurs(model);
  const faults = new Faults();
  const overlaps = new Faults();
  const own = foreign ? undefined : ownPartsOf(model, relations, network);
  const { links, ends } = own
    ? judgeOwn(model, relations, network, own, faults)
    : judgeAny(model, relations, network, faults, foreign ? overlaps : faults);
  const products = model.all("IfcElement", "IfcSpace", "IfcProject");
  const byTag = new Map(products.map((product) => [product.Tag, product]));
  const entityOf = ({ index }: ChainLink): Entity => parts[index].entity;
  const ventLabelOf = (vent: ChainLink): VentLabel => {
    const entity = entityOf(vent);
    const cause = relations.valueOf(entity, "Ductwright_Vent", "Unrouted");
    const tags: string[] = relations.valueOf(entity, "Ductwright_Vent", "BlockedBy")?.split("\n") ?? [];
    const blockedBy = tags.map((tag) => byTag.has(tag) ? labelOf(byTag.get(tag)!) : tag);
    return { name: vent.id, at: middleOf(model, entity), unrouted: cause ? { cause, blockedBy } : undefined };
  };
  const { vents, connected, airMovers } = checkConnections(links, ends, ventLabelOf, faults);
  if (!links.some(({ job }) => job === "duct")) reportNoDucts(model, relations, faults);
  // Only in our own files is a space's ObjectType its use.
  if (!foreign) reportAirlessRooms(model, relations, vents.map(entityOf), faults);

  // Messages call elements by their labels, and `ids` by their GlobalIds.
  const globalIds = new Map(products.map((product) => [labelOf(product), product.GlobalId]));
  const listed = ({ list }: Faults): Fault[] =>
    list.map((fault) => ({ ...fault, ids: [...new Set(fault.ids)].map((id) => globalIds.get(id) ?? id) }));
  const isSupply = ({ index }: ChainLink): boolean => supplies(parts[index], relations);
  const supplyVents = vents.filter(isSupply).length;
  const supplyConnected = connected.filter(isSupply).length;
  const repaired = connected.filter((vent) => relations.valueOf(entityOf(vent), "Ductwright_Vent", "Repaired"));
  return {
    foreign,
    vents: vents.length,
    connected: connected.length,
    rate: vents.length ? connected.length / vents.length : 1,
    connectedBeforeRepair: connected.length - repaired.length,
    supplyVents,
    supplyConnected,
    supplyRate: supplyVents ? supplyConnected / supplyVents : 1,
    airMovers,
    ductLength: parts.reduce((sum, part) => sum + lengthOf(part, relations, model), 0),
    bends: parts.filter((part) => bends(part, relations)).length,
    floorArea: floorAreaOf(model, relations),
    openEnds: faults.list.filter(({ kind }) => kind === "open-end").length,
    faults: listed(faults),
    clashes: listed(overlaps),
  };
}

function reportNoDucts(model: IfcModel, relations: Relations, faults: Faults): void {
  const [project] = model.all("IfcProject");
  const stated = model.all("IfcBuilding").map((each) => relations.valueOf(each, "Ductwright_Building", "NoDucts"));
  const message = stated.find(Boolean) ?? "The file holds no ducts.";
  faults.add("no-ducts", elementOf(project, relations), [], [0, 0, 0], message);
}

function reportAirlessRooms(model: IfcModel, relations: Relations, vents: readonly Entity[], faults: Faults): void {
  const vented = new Set(vents.map((vent) => relations.holderOf(vent, "IfcSpace")));
  for (const space of model.all("IfcSpace")) {
    // The air that passes through the hall of a home serves it.
    if (!needsVent(space.ObjectType as RoomUse) || space.ObjectType === "hall" || vented.has(space)) continue;
    const room = elementOf(space, relations);
    faults.add("room-without-vent", room, [], middleOf(model, space), `${room.id} has no vent.`);
  }
}

function elementOf(entity: Entity, relations: Relations): Element {
  return { id: labelOf(entity), storey: relations.levelOf(entity) };
}
