import { velocityAt } from "../../analysis/losses.ts";
import { type FanDuty, type PartFlow, pressureView } from "../../analysis/pressure.ts";
import { sheetAreaOf } from "../../analysis/sheet_area.ts";
import { addAirBodies } from "../../check/air_bodies.ts";
import { sceneOf } from "../../check/check.ts";
import { checkEnds, type ModelEnds } from "../../check/ends.ts";
import { Faults } from "../../check/faults.ts";
import { centrelineLength } from "../../check/figures.ts";
import { beyond } from "../../check/chain.ts";
import { type Ductwork, joinParts, type Joint } from "../../check/joints.ts";
import { lookupsOf } from "../../check/lookups.ts";
import { crossingsOf } from "../../check/practice/crossings.ts";
import { Scene } from "../../check/scene.ts";
import { whyNoDucts } from "../../check/service.ts";
import { rounded } from "../../geometry/rounded.ts";
import { scale3, type Vec3 } from "../../geometry/vec3.ts";
import {
  type AirMover,
  type AirPart,
  type AirSystem,
  isMover,
  MODULE_KINDS,
  type Network,
  type Port,
  sectionArea,
  type Vent,
} from "../../model/air.ts";
import type { Building } from "../../model/building.ts";
import type { IfcFile, Product } from "./ifc_file.ts";
import type { Properties } from "./properties.ts";
import { append, type Ref, text } from "./step.ts";

// IFC has no value for supply or return, so a system's ObjectType tells them apart.
const SYSTEM_TYPES: Record<AirSystem, string> = {
  supply: "AIRCONDITIONING",
  return: "AIRCONDITIONING",
  exhaust: "EXHAUST",
  outdoor: "VENTILATION",
};

const AIRFLOW_TYPES: Record<AirSystem, string> = {
  supply: "SUPPLYAIR",
  return: "RETURNAIR",
  exhaust: "EXHAUSTAIR",
  outdoor: "OTHER",
};

const MOVER_PORT_NAMES: Record<AirSystem, string> = {
  supply: "SupplyAir",
  return: "ReturnAir",
  exhaust: "ExhaustAir",
  outdoor: "OutsideAir",
};

const VENT_LOCATIONS: Record<Vent["mount"], string> = {
  ceiling: "CEILINGINTERIOR",
  floor: "FLOOR",
  wall: "OTHER",
  roof: "OTHER",
  duct: "OTHER",
};

/** Writes the ports, joints, properties and systems of air parts whose bodies are among `products`. */
export function writeNetworks(
  file: IfcFile,
  p: Properties,
  model: Building,
  products: ReadonlyMap<string, Product>,
  building: Ref,
): void {
  const { air } = model;
  const { parts: flows, fans } = pressureView(model);
  const ductwork = joinParts(air.parts, new Faults());
  const { proper, outside } = regionEndsOf(model, ductwork);
  const systems = new Map(air.networks.map(({ id, system }) => [id, system]));
  const repaired = new Set(air.repaired);
  const members = new Map<string, Ref[]>();
  const firstPorts = new Map<Joint, Ref>();
  for (const link of ductwork.links) {
    const { part } = link;
    const { ref, placement } = products.get(part.id)!;
    const refs = part.ports.map((port, index) => {
      const joint = link.joints[index];
      const system = isMover(part) && joint ? beyond(joint, link).part.system : part.system;
      const z = port.air === "out" ? port.direction : scale3(port.direction, -1);
      const at = file.place({ origin: port.at, x: withoutSign(port.across), z }, placement).ref;
      const name = portName(part, index, system);
      const way = port.air === "out" ? "SOURCE" : "SINK";
      // A duct that was grown in a region ends on its boundary or on an obstacle, which is no open end.
      const end = proper.has(port) ? `${text(port.joins!)},'end'` : "$,$";
      const kinds = `.${way}.,.DUCT.,.${SYSTEM_TYPES[system]}.`;
      const own = file.rooted(
        "IFCDISTRIBUTIONPORT",
        `port ${index} of ${part.id}`,
        `'${name}',${end},${at},$,${kinds}`,
      );
      describePort(p, own, port);
      const other = joint && firstPorts.get(joint);
      if (other) {
        file.relate("IFCRELCONNECTSPORTS", [own], port.air === "out" ? `${own},${other},$` : `${other},${own},$`);
      } else if (joint) firstPorts.set(joint, own);
      return own;
    });
    if (refs.length) file.relate("IFCRELNESTS", [ref], `${ref},(${refs})`);
    append(members, part.network, ref);
    describePart(p, ref, part, flows.get(part.id));
    if (part.kind === "vent") describeRouting(p, ref, part, repaired.has(part.id));
    const unusual = outside.has(link) ? [p.flag("OutsideRegion", true)] : [];
    if (!isMover(part) && part.system !== systems.get(part.network)) unusual.push(p.label("System", part.system));
    if (unusual.length) p.attach(ref, "Ductwright_Part", unusual);
  }
  const noDucts = whyNoDucts(model);
  if (noDucts) p.attach(building, "Ductwright_Building", [p.words("NoDucts", noDucts)]);
  for (const duty of fans) {
    describeMover(p, products.get(duty.id)!.ref, ductwork.byId.get(duty.id)!.part as AirMover, duty);
  }
  for (const [id, minutes] of damperRatingsOf(model, ductwork)) {
    p.attach(products.get(id)!.ref, "Pset_DamperTypeFireDamper", [p.label("FireResistanceRating", `${minutes} min`)]);
  }
  for (const { id, flow } of air.transfers) {
    p.attach(products.get(id)!.ref, "Pset_AirTerminalOccurrence", [p.number("AirFlowRate", "flow", flow)]);
  }
  for (const network of air.networks) {
    const own = new Set(members.get(network.id));
    const source = products.get(network.mover!);
    writeSystem(file, network, source ? own.add(source.ref) : own, building);
  }
}

/** Where ducts meet the boundary of a region, whose volume the file does not hold. */
function regionEndsOf(model: Building, ductwork: Ductwork): Pick<ModelEnds, "proper" | "outside"> {
  if (!model.region) return { proper: new Set(), outside: new Set() };
  return checkEnds(model, ductwork, sceneOf(lookupsOf(model), ductwork.links), new Faults());
}

/** For each fire damper in a rated wall or floor, the minutes for which that must hold. */
function damperRatingsOf(building: Building, { links }: Ductwork): Map<string, number> {
  const ratings = new Map<string, number>();
  if (!links.some(({ kind }) => kind === "fireDamper")) return ratings;
  const lookups = lookupsOf(building);
  const scene = new Scene(links.length);
  addAirBodies(scene, links, { hangers: [], transfers: [] });
  scene.finish();
  for (const { link, host } of crossingsOf({ ...lookups, links, scene }, ({ fireRating }) => !!fireRating)) {
    if (link.kind === "fireDamper") ratings.set(link.id, Math.max(host.fireRating!, ratings.get(link.id) ?? 0));
  }
  return ratings;
}

function describeMover(p: Properties, ref: Ref, { kind, capacity }: AirMover, { flow, pressure }: FanDuty): void {
  const duty = [p.number("NominalAirFlowRate", "flow", flow)];
  duty.push(p.number(kind === "fan" ? "NominalTotalPressure" : "ExternalPressure", "pressure", rounded(pressure, 2)));
  if (capacity && kind !== "fan") {
    duty.push(p.number("HeatingCapacity", "power", rounded(capacity.heating, 1)));
    duty.push(p.number("CoolingCapacity", "power", rounded(capacity.cooling, 1)));
  }
  p.attach(ref, kind === "fan" ? "Pset_FanTypeCommon" : "Ductwright_AirMover", duty);
}

function describeRouting(p: Properties, ref: Ref, { unrouted }: Vent, repaired: boolean): void {
  const properties = repaired ? [p.flag("Repaired", true)] : [];
  if (unrouted) properties.push(p.words("Unrouted", unrouted.cause));
  if (unrouted?.blockedBy.length) properties.push(p.words("BlockedBy", unrouted.blockedBy.join("\n")));
  if (properties.length) p.attach(ref, "Ductwright_Vent", properties);
}

function writeSystem(
  file: IfcFile,
  { id, name, system, purpose }: Network,
  members: ReadonlySet<Ref>,
  building: Ref,
): void {
  const ref = file.rooted(
    "IFCDISTRIBUTIONSYSTEM",
    id,
    `${text(name)},${purpose ? text(purpose) : "$"},'${system}',$,.${SYSTEM_TYPES[system]}.`,
  );
  if (members.size) file.relate("IFCRELASSIGNSTOGROUP", [ref], `(${[...members]}),$,${ref}`);
  file.relate("IFCRELSERVICESBUILDINGS", [ref], `${ref},(${building})`);
}

/** The same one of two opposite directions, whichever is given, so that joined ports share their x axis. */
function withoutSign(v: Vec3): Vec3 {
  const leading = Math.abs(v[0]) > 0.01 ? v[0] : Math.abs(v[1]) > 0.01 ? v[1] : v[2];
  return leading < 0 ? scale3(v, -1) : v;
}

function portName(part: AirPart, index: number, system: AirSystem): string {
  const entering = part.ports[index].air === "in";
  if (part.kind === "vent") return "Air";
  if (isMover(part)) return MOVER_PORT_NAMES[system] + (entering ? "In" : "Out");
  if (part.kind === "fireDamper" || part.kind === "balancingDamper") return entering ? "AirIn" : "AirOut";
  return (entering ? "Inlet" : "Outlet") + (part.ports.length > 2 && index > 0 ? `#${index}` : "");
}

function describePort(p: Properties, ref: Ref, port: Port): void {
  const { shape, width, height } = port.section;
  const properties = [
    p.number("NominalWidth", "length", width),
    p.setPoint("VolumetricFlowRate", "flow", port.flow),
    p.setPoint("Velocity", "velocity", rounded(velocityAt(port), 2)),
  ];
  if (shape !== "round") properties.push(p.number("NominalHeight", "length", height));
  p.attach(ref, "Pset_DistributionPortTypeDuct", properties);
}

function describePart(p: Properties, ref: Ref, part: AirPart, flow?: PartFlow): void {
  if (isMover(part)) return;
  const [{ section, flow: rate }] = part.ports;
  const straight = part.kind === "segment" || part.kind === "flexible";
  if (flow) {
    p.attach(ref, "Ductwright_Pressure", [
      p.number("PressureDrop", "pressure", rounded(flow.drop, 2)),
      p.number("PressureDropFromMover", "pressure", rounded(flow.pressure, 2)),
    ]);
  }
  if (part.kind === "vent") {
    p.attach(ref, "Pset_AirTerminalOccurrence", [
      p.number("AirFlowRate", "flow", rate),
      p.choice("AirflowType", AIRFLOW_TYPES[part.system]),
      p.choice("Location", VENT_LOCATIONS[part.mount]),
    ]);
    p.attach(ref, "Pset_AirTerminalTypeCommon", [p.number("NeckArea", "area", rounded(sectionArea(section), 6))]);
  } else if (part.kind === "fireDamper" || part.kind === "balancingDamper") {
    p.attach(ref, "Pset_DamperTypeCommon", [p.number("NominalAirFlowRate", "flow", rate)]);
  } else if (!(MODULE_KINDS as readonly string[]).includes(part.kind)) {
    p.attach(ref, straight ? "Qto_DuctSegmentBaseQuantities" : "Qto_DuctFittingBaseQuantities", [
      p.quantity("Length", "LENGTH", centrelineLength(part)),
      p.quantity("GrossCrossSectionArea", "AREA", sectionArea(section)),
      p.quantity("OuterSurfaceArea", "AREA", sheetAreaOf(part)),
    ]);
  }
  if (!straight) return;
  const size = [
    p.choice("Shape", section.shape.toUpperCase()),
    p.number("NominalDiameterOrWidth", "length", section.width),
  ];
  if (section.shape !== "round") size.push(p.number("NominalHeight", "length", section.height));
  p.attach(ref, "Pset_DuctSegmentTypeCommon", size);
}
