import { lerp3, type Vec3 } from "../../geometry/vec3.ts";
import type { Fault, Report } from "../../model/report.ts";
import { needsVent, type RoomUse } from "../../model/uses.ts";
import { extentOfAll } from "./reading/body.ts";
import { clashesOf } from "./reading/clashes.ts";
import { type Block, connectionOf } from "./reading/connection.ts";
import { bends, floorAreaOf, lengthOf, supplies } from "./reading/figures.ts";
import { type Entity, type IfcModel, withIfc } from "./reading/ifc_model.ts";
import { endOf, networkOf } from "./reading/network.ts";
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

const CAUSES: Record<string, (names: string) => string> = {
  "reversed-intake": (names) => `the intake ${names} is reversed, so the fan has nothing to draw from`,
  "reversed-outlet": (names) => `the outlet ${names} is reversed, so the fan has nowhere to blow`,
  "reversed-port": (names) => `the flow is reversed between ${names}`,
  "gap": (names) => `there is a gap between ${names}`,
  "size-mismatch": (names) => `the size changes between ${names}`,
  "clash": (names) => `${names} clashes`,
  "idle-fan": (names) => `the fan ${names} has no vent on one of its sides`,
  "against-the-flow": () => "its ducts reach an air mover only against the flow",
  "no-air-mover": () => "no ducts lead from it to an air mover",
};

/**
 * Rebuilds the duct network of any IFC file from its ports, and reports connected vents, open ends, flawed joints and
 * clashes. It throws a `Refusal` when the bytes are not a whole IFC file.
 */
export function inspectIfc(bytes: Uint8Array): Promise<IfcReport> {
  return withIfc(bytes, inspect);
}

function inspect(model: IfcModel): IfcReport {
  const relations = new Relations(model), network = networkOf(model, relations), { parts, joints } = network;
  const foreign = !model.origin.startsWith("Ductwright"), found = clashesOf(model, relations, parts);
  const clashing = new Set(found.flatMap(({ part, other }) => [part.entity, other]));
  const blocked = new Set(foreign ? [] : parts.filter(({ entity }) => clashing.has(entity)));
  const { vents, movers, connected, blocks } = connectionOf(network, blocked);
  const fault = (kind: string, entities: Entity[], message: string, at = middleOf(model, entities[0])): Fault => {
    const ids = [...new Set(entities)].map(({ GlobalId }) => GlobalId);
    return { kind, area: "air", ids, at, storey: relations.levelOf(entities[0]), message };
  };

  const clashes = found.map(({ part: { entity }, other, at }) =>
    fault("clash", [entity, other], `${labelOf(entity)} enters ${labelOf(other)}.`, at)
  );
  const flawed = joints.flatMap(({ flaw, ports }) => {
    const owners = ports.map(({ part }) => part.entity);
    if (!flaw) return [];
    const message = `${owners.map(labelOf).join(" and ")} are joined, but ${flaw.detail}.`;
    return fault(flaw.kind, owners, message, ports[0].at);
  });
  const open = parts.filter(({ kind }) => /^IfcDuct(Segment|Fitting)$/.test(kind)).flatMap(({ entity, ports }) =>
    ports.length
      ? ports.filter((port) => !port.joint && !endOf(port))
        .map(({ at }) => fault("open-end", [entity], `${labelOf(entity)} has an open end.`, at))
      : fault("open-end", [entity], `${labelOf(entity)} has no ports.`)
  );
  const unconnected = Array.from(blocks, ([{ entity }, block]) => ({
    ...fault("unconnected-vent", [entity, ...block.parts.map((part) => part.entity)], sentenceFor(entity, block)),
    cause: block.cause,
  }));
  // Only in our own files is a space's ObjectType its use.
  const vented = new Set(vents.map(({ entity }) => relations.holderOf(entity, "IfcSpace")));
  const airless = (foreign ? [] : model.all("IfcSpace"))
    .filter((space) => needsVent(space.ObjectType as RoomUse) && !vented.has(space))
    .map((space) => fault("room-without-vent", [space], `${labelOf(space)} has no vent.`));

  const supply = vents.filter((vent) => supplies(vent, relations));
  const supplyConnected = supply.filter((vent) => connected.has(vent)).length;
  const repaired = [...connected].filter(({ entity }) => relations.valueOf(entity, "Ductwright_Vent", "Repaired"));
  return {
    foreign,
    vents: vents.length,
    connected: connected.size,
    rate: vents.length ? connected.size / vents.length : 1,
    connectedBeforeRepair: connected.size - repaired.length,
    supplyVents: supply.length,
    supplyConnected,
    supplyRate: supply.length ? supplyConnected / supply.length : 1,
    airMovers: movers.length,
    ductLength: parts.reduce((sum, part) => sum + lengthOf(part, relations, model.unit), 0),
    bends: parts.filter((part) => bends(part, relations)).length,
    floorArea: floorAreaOf(model, relations),
    openEnds: open.length,
    faults: [...flawed, ...open, ...foreign ? [] : clashes, ...unconnected, ...airless],
    clashes: foreign ? clashes : [],
  };
}

function sentenceFor(vent: Entity, { cause, parts }: Block): string {
  const names = parts.map(({ entity }) => labelOf(entity)).join(" and ");
  return `${labelOf(vent)} is not connected: ${CAUSES[cause](names)}.`;
}

function middleOf(model: IfcModel, entity: Entity): Vec3 {
  const bodies = model.bodiesOf(entity), { min, max } = extentOfAll(bodies);
  return bodies.length ? lerp3(min, max, 0.5) : model.placementOf(entity)?.at ?? [0, 0, 0];
}
