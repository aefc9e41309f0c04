import { outdoorAirLoad, unitLoad } from "../../analysis/thermal.ts";
import type { AirSystem, SystemKind } from "../../model/air.ts";
import { Refusal } from "../../model/errors.ts";
import { flatMap, sumOf } from "../../model/lists.ts";
import {
  type Casing,
  type FourPorts,
  plantRoomCasing,
  roofFanCasing,
  roofUnitCasing,
  UNIT_FROM_SHAFT,
} from "../casings.ts";
import type { BlockPlant } from "../choices.ts";
import type { AirStream, Duty, Riser, Unit, VentRequest } from "../design.ts";
import { type RiserNeed, type RiserSlot, slotsIn } from "../risers.ts";
import { outdoorAirFor } from "../room_air.ts";
import { roomFacing, shaftWallOf } from "../shafts.ts";
import type { Sizer } from "../sizer.ts";
import type { Survey } from "../survey.ts";
import { RECOVERY } from "./heat_recovery.ts";
import type { Service, Share } from "./storey.ts";

/** The risers that a shaft may hold, in their order along its front. A unit in a plant room faces the last four. */
const SHAFT_RISERS = ["hood", "corridor", "exhaust", "outdoor", "return", "supply"] as const;

/** One of the risers of a shaft. */
export type RiserName = (typeof SHAFT_RISERS)[number];

/** The air in one riser: all of it, and the most that leaves on one storey by a trunk or through a grille. */
export interface RiserFlow {
  readonly flow: number;
  readonly trunk?: { readonly flow: number; readonly height: number };
  readonly grille?: { readonly flow: number; readonly height: number };
}

/** A unit that serves whole storeys, before it has a place. */
interface Central extends Pick<Unit, "kind" | "zones" | "capacity"> {
  readonly vents: { readonly supply: readonly VentRequest[]; readonly return: readonly VentRequest[] };
  readonly flows: Record<FourPorts, number>;
}

const DUTIES: Record<RiserName, Duty> = {
  hood: "shared",
  corridor: "block",
  exhaust: "shared",
  outdoor: "shared",
  return: "block",
  supply: "block",
};
const LEAST_RELIEF = 0.01; // m³/s. No duct is built for less.
const GRILLE_OVER_DUCT = 1.7; // A grille's area over its duct's, which slows a main's air to 4 m/s.

/** What the risers of a shaft must be sized for. Those that carry nothing are left out. */
export function shaftRiserNeeds(
  sizers: Record<Duty, Sizer>,
  flows: Partial<Record<RiserName, RiserFlow>>,
): (RiserNeed & { readonly name: RiserName })[] {
  return flatMap(SHAFT_RISERS, (name) => {
    const { flow = 0, trunk, grille } = flows[name] ?? {};
    const sizer = sizers[DUTIES[name]];
    const takeoffs = [trunk, grille && { ...grille, flow: GRILLE_OVER_DUCT * grille.flow }].filter((each) =>
      each?.flow
    );
    const widthOf = (each: RiserNeed["takeoff"]): number =>
      sizer.sectionFor(each!.flow, "main", { width: 2, height: each!.height }).width;
    return flow > 0
      ? [{
        name,
        flow,
        sizer,
        damper: name === "corridor" || (name === "supply" && !!grille?.flow),
        takeoff: takeoffs.sort((a, b) => widthOf(b) - widthOf(a))[0],
      }]
      : [];
  });
}

/** The units and the risers of one shaft, for what its storeys ask of it. `trunkOf` gives a storey's trunk height. */
export function shaftPlant(
  survey: Survey,
  services: readonly Service[],
  system: SystemKind,
  plant: BlockPlant,
  trunkOf: (level: number) => number,
): { units: Unit[]; risers: Riser[] } {
  const { shaft, shared, group } = services[0];
  const roof = survey.building.storeys.at(-1)!;
  const served = services.filter(({ central }) => central.supply.length);
  const indoors = plant === "room" ? served.map((service) => centralOf(survey, system, [service.central])) : [];
  const onRoof = plant === "roof" && served.length
    ? centralOf(survey, system, served.map(({ central }) => central))
    : undefined;
  const corridor = centralOf(survey, undefined, services.map((service) => service.corridor));
  const flats = (service: Service): number => sumOf(service.units, ({ streams }) => streams[0].flow);

  const riserFlow = (
    ventsOf: (service: Service) => readonly VentRequest[],
    ofUnits = (_: Service): number => 0,
  ): RiserFlow => {
    const each = services.map((service) => {
      const vents = ventsOf(service);
      const inFront = vents.filter(({ kind }) => kind === "riser" || kind === "plenum");
      const { level, voidDepth } = service.storey;
      const grille = { flow: flowOf(inFront), height: inFront[0]?.kind === "plenum" ? voidDepth - 0.15 : 0.6 };
      return { trunk: { flow: flowOf(vents) - grille.flow + ofUnits(service), height: trunkOf(level) }, grille };
    });
    const busiest = (key: "trunk" | "grille"): RiserFlow["trunk"] =>
      each.map((flows) => flows[key]).reduce((a, b) => b.flow / b.height > a.flow / a.height ? b : a);
    return {
      flow: sumOf(each, ({ trunk, grille }) => trunk.flow + grille.flow),
      trunk: busiest("trunk"),
      grille: busiest("grille"),
    };
  };
  const withUnits = (riser: RiserFlow, port: FourPorts): RiserFlow => (
    { ...riser, flow: riser.flow + sumOf(indoors, ({ flows }) => flows[port]) }
  );
  const ofOneUnit = (riser: RiserFlow, port: FourPorts): RiserFlow =>
    indoors.length ? { ...riser, flow: Math.max(...indoors.map(({ flows }) => flows[port])) } : riser;
  const flows = {
    hood: riserFlow(({ hoods }) => hoods),
    corridor: riserFlow((service) => service.corridor.supply),
    exhaust: withUnits(riserFlow(({ exhaust }) => exhaust, flats), "exhaust"),
    outdoor: withUnits(riserFlow(() => [], flats), "outdoor"),
    return: ofOneUnit(riserFlow(({ central }) => central.back), "return"),
    supply: ofOneUnit(riserFlow(({ central }) => central.supply), "supply"),
  };
  const needs = shaftRiserNeeds(survey.sizers, flows);
  const placed = needs.length
    ? slotsIn(shaft, shaftWallOf(survey, shaft), needs, system === "vav" ? "outdoor-air" : undefined)
    : [];
  const slots = Object.fromEntries(needs.map(({ name }, i) => [name, placed[i]])) as Record<RiserName, RiserSlot>;

  const risers: Riser[] = [];
  const riserFor = (
    id: string,
    name: RiserName,
    bottom = services[0].storey.elevation,
    top = roof.elevation,
  ): string => {
    risers.push({ id: `riser-${id}`, ...slots[name], bottom, top });
    return `riser-${id}`;
  };
  const roofFan = (name: "hood" | "exhaust" | "outdoor", id: string, vents: readonly VentRequest[]): Unit[] => {
    if (!slots[name]) return [];
    const { ports, ...casing } = roofFanCasing(roof.elevation, slots[name]);
    const system: AirSystem = name === "outdoor" ? name : "exhaust";
    const stream = {
      id,
      system,
      purpose: name === "hood" ? name : undefined,
      flow: flows[name].flow,
      duty: DUTIES[name],
    };
    const [below, above] = name === "outdoor" ? ["out", "in"] as const : ["in", "out"] as const;
    const streams: AirStream[] = [
      { ...stream, above: true, air: below, port: ports.riser, vents, riser: riserFor(id, name), facesRiser: true },
      { ...stream, air: above, port: ports.outdoors, vents: [], outdoors: survey.nextId("vent") },
    ];
    return [{ id: survey.nextId("fan"), kind: "fan", storey: roof.level, group, ...casing, streams, zones: [] }];
  };
  const unitOf = (
    { kind, zones, capacity, vents, flows }: Central,
    storey: number,
    { ports, ...casing }: Casing<FourPorts>,
    inside: (id: string, port: "supply" | "return") => string,
    outside: (port: "outdoor" | "exhaust") => Partial<AirStream>,
  ): Unit => {
    const streams = (["supply", "return", "outdoor", "exhaust"] as const).filter((port) => flows[port] > 0)
      .map((system): AirStream => {
        const id = survey.nextId(system);
        const air = system === "return" || system === "outdoor" ? "in" : "out";
        const stream = { id, system, air, flow: flows[system], duty: "block", port: ports[system] } as const;
        return system === "supply" || system === "return"
          ? { ...stream, above: system === "return", vents: vents[system], riser: inside(id, system), facesRiser: true }
          : { ...stream, vents: [], ...outside(system) };
      });
    return { id: survey.nextId(kind), kind, storey, group, ...casing, streams, zones, capacity };
  };
  const roofUnit = (central: Central, supply: RiserName, back: RiserName): Unit =>
    unitOf(
      central,
      roof.level,
      roofUnitCasing(roof.elevation, slots[supply], slots[back] ?? slots[supply], central.flows.supply),
      (id, port) => riserFor(id, port === "supply" ? supply : back),
      () => ({ outdoors: survey.nextId("vent") }),
    );
  const roomUnits = indoors.map((central, i) => {
    const { level, elevation, name } = served[i].storey;
    const room = roomFacing(survey, level, shaft, -shaft.depth - UNIT_FROM_SHAFT);
    if (room?.use !== "plant") {
      throw new Refusal(
        `air.plant is "room", and ${name} has no plant room behind ${shaft.id}. Set air.plant to "roof".`,
      );
    }
    const facing = { ...slots, exhaust: slots.exhaust ?? slots.outdoor, return: slots.return ?? slots.supply };
    const { supply, outdoor, exhaust } = facing;
    return unitOf(
      central,
      level,
      plantRoomCasing(
        served[i].storey,
        room.id,
        { supply, return: facing.return, outdoor, exhaust },
        central.flows.supply,
      ),
      (id, port) => riserFor(id, port, elevation, survey.soffitOf(served[i].storey)),
      (port) => ({ joins: shared[port], facesRiser: true }),
    );
  });
  const units = [
    ...roomUnits,
    ...onRoof ? [roofUnit(onRoof, "supply", "return")] : [],
    ...roofFan("hood", survey.nextId("exhaust"), flatMap(services, ({ hoods }) => hoods)),
    ...roofFan("exhaust", shared.exhaust, flatMap(services, ({ exhaust }) => exhaust)),
    ...roofFan("outdoor", shared.outdoor, []),
    ...slots.corridor ? [roofUnit(corridor, "corridor", "corridor")] : [],
    ...flatMap(services, (service) => service.units),
  ];
  return { units, risers };
}

// Without a system, it is the unit that only blows outdoor air into corridors.
function centralOf(survey: Survey, system: SystemKind | undefined, shares: readonly Share[]): Central {
  const { options } = survey.building;
  const vents = { supply: flatMap(shares, ({ supply }) => supply), return: flatMap(shares, ({ back }) => back) };
  const zones = flatMap(shares, (share) => share.zones);
  const supply = flowOf(vents.supply);
  const back = flowOf(vents.return);
  if (system !== "vav") {
    const capacity = outdoorAirLoad(supply, options, system ? RECOVERY : 0);
    const flows = { supply, return: back, outdoor: supply, exhaust: back };
    return { kind: system ? "heatRecovery" : "airHandler", vents, zones, flows, capacity };
  }
  // Outdoor air makes up for what is extracted. Where the rooms need more than that, return air is let out for it.
  const rooms = new Map(flatMap(shares, (share) => [...share.rooms]));
  const excess = back + outdoorAirFor(rooms) - supply;
  const relief = excess > 0 ? Math.min(back, Math.max(LEAST_RELIEF, excess)) : 0;
  const flows = { supply, return: back, outdoor: supply + relief - back, exhaust: relief };
  const loads = [...rooms.keys(), ...flatMap(shares, ({ swept }) => swept)].map(({ load }) => load);
  return { kind: "airHandler", vents, zones, flows, capacity: unitLoad(loads, flows.outdoor, options) };
}

function flowOf(vents: readonly VentRequest[]): number {
  return sumOf(vents, ({ flow }) => flow);
}
