import { outdoorAirLoad } from "../../../analysis/thermal.ts";
import { clamp } from "../../../geometry/clamp.ts";
import { areaOf, centroidOf, type Segment } from "../../../geometry/polygon.ts";
import { distance2, type Vec2 } from "../../../geometry/vec2.ts";
import { flatten } from "../../../geometry/vec3.ts";
import type { SystemKind } from "../../../model/air.ts";
import type { Space, Storey } from "../../../model/building.ts";
import { Refusal } from "../../../model/errors.ts";
import { cheapest, flatMap, groupBy, sumOf } from "../../../model/lists.ts";
import { isWell } from "../../../model/uses.ts";
import type { AirDesign, AirPassage, AirStream, DuctLayer, Unit, VentRequest } from "../../design.ts";
import { passagesOf } from "../../passages.ts";
import type { Survey } from "../../survey.ts";
import { hoodsIn, roomVents } from "../../vents.ts";
import { RECOVERY } from "../heat_recovery.ts";
import { fanFor } from "../house.ts";
import { holds, layersFor } from "./band.ts";
import { balanced, isPassage, ownFlows, wantsAir } from "./flows.ts";
import { type Capacity, connectedSets, groupsOf, type Load } from "./groups.ts";
import { type Host, hungCasing } from "./hung_unit.ts";

/** A room, or one pair of the vents of a room that is too large for one unit. */
interface Served extends Load {
  readonly room: Space;
  readonly pair?: readonly [supply: VentRequest, extract: VentRequest];
}

/** The rooms of one storey and one dwelling, or of none, among which ducts can pass. */
interface Compartment {
  readonly survey: Survey;
  readonly rooms: readonly Space[];
  readonly layers: readonly DuctLayer[];
  readonly system: SystemKind;
}

/** How many rooms one unit serves. Smaller units stay nearer to their rooms, and their ducts cross less. */
export type UnitScale = "storey" | "rooms" | "neighbours";

const CAPACITIES: Record<UnitScale, Capacity & { height: number }> = {
  storey: { flow: 0.45, loads: 24, span: 45, height: 0.315 },
  rooms: { flow: 0.12, loads: 10, span: 18, height: 0.2 },
  neighbours: { flow: 0.08, loads: 4, span: 10, height: 0.16 },
};
const HOME_DUCT = 0.16; // m, the highest that a home needs.
const WIDEST_DUCT = 0.4; // m
const NEAR_PLANT = 5; // m from the middle of some rooms within which a plant room takes their unit.
const LEAST_CROSSED = 8; // m². In a smaller room no two places are far apart.
const SPARE = 0.8; // Of what a unit's duct carries, so that balancing may raise its flow.
const VENTS = { mostFlow: 0.06, mostArea: 80 } as const;

/**
 * Ventilates a building that was not planned for ducts. Flat heat-recovery units hang under its slabs or over its
 * ceilings, one for each dwelling or group of rooms on a storey, and breathe through the facade, so nothing needs a
 * shaft or a plant room. Heating and cooling are left to radiators.
 */
export function retrofitSystems(survey: Survey, scale: UnitScale): AirDesign {
  const { storeys, source } = survey.building;
  const designs = storeys.map((storey) => storeyDesign(survey, storey, scale));
  const hosts = new Set(flatMap(designs, ({ units }) => units.map(({ sites }) => sites[0]?.space)));
  const unused = source!.units.find(({ space }) => !hosts.has(space));
  if (unused) {
    throw new Refusal(
      `units: no unit can hang in ${survey.space(unused.space)!.name}. It is too small or too low, or ducts from it ` +
        "reach no room that needs air. Name another room.",
    );
  }
  return {
    units: flatMap(designs, ({ units }) => units),
    risers: [],
    layers: flatMap(designs, ({ layers }) => layers),
    passages: flatMap(designs, ({ passages }) => passages),
  };
}

function storeyDesign(survey: Survey, storey: Storey, scale: UnitScale): Omit<AirDesign, "risers"> {
  const all = survey.spacesOn(storey.level);
  const wanting = all.filter((room) => wantsAir(room) || room.use === "hall");
  if (!wanting.length) return { units: [], layers: [], passages: [] };
  const { height, ...most } = CAPACITIES[scale];
  const flow = sumOf(wanting, (room) => Math.max(ownFlows(survey, room).supply, ownFlows(survey, room).extract));
  const needed = wanting.every(({ dwelling }) => dwelling)
    ? HOME_DUCT
    : survey.sizers.small.sectionFor(flow, "main").height;
  const layers = layersFor(survey, storey, wanting, clamp(needed, HOME_DUCT, height));
  const usable = all.filter((room) => isOpenToDucts(room) && holds(survey, room, layers));
  const besides = (room: Space): (Space | undefined)[] =>
    survey.wallsOf(room).map(({ left, right }) => survey.space(left === room.id ? right : left))
      .filter((other) => other?.dwelling === room.dwelling);
  const units = flatMap(connectedSets(usable, besides), (rooms) => {
    const quiet = survey.sizers.small.quietFlow(survey.sizers.small.sectionFor(1, "main", limitIn(layers)));
    const capacity = { ...most, flow: Math.min(most.flow, SPARE * quiet) };
    const system = scale === "storey" && rooms[0].dwelling === undefined ? "outdoor-air" : "heat-recovery";
    return unitsIn({ survey, rooms, layers, system }, capacity);
  });
  const hoods = flatMap(usable, (room) =>
    hoodsIn(survey, room, storey.level).map((hood) => (
      { ...fanFor({ survey, layers, attic: survey.building.storeys.at(-1)! }, room, hood), group: groupOf(units, room) }
    )));
  return { units: [...hoods, ...units], layers, passages: passagesFor(survey, all, units) };
}

function isOpenToDucts({ use, dwelling }: Space): boolean {
  return use === "stair" ? dwelling !== undefined : !isWell(use) && use !== "closet";
}

// A hood competes for space with the unit that serves its kitchen.
function groupOf(units: readonly Unit[], room: Space): string {
  return units.find(({ zones }) => zones[0].spaces.includes(room.id))?.group ?? room.id;
}

function limitIn(layers: readonly DuctLayer[]): { width: number; height: number } {
  return { width: WIDEST_DUCT, height: layers[0].height };
}

function throughDoors(survey: Survey, room: Space): Space[] {
  return survey.openingsOf(room).flatMap(({ kind, beyond }) => {
    const other = kind === "window" ? undefined : survey.space(beyond);
    return other && other.dwelling === room.dwelling ? [other] : [];
  });
}

function unitsIn(compartment: Compartment, capacity: Capacity): Unit[] {
  const { survey, rooms } = compartment;
  const served = flatMap(rooms.filter(wantsAir), (room): Served[] => {
    const { supply, extract } = ownFlows(survey, room);
    if (supply <= capacity.flow) {
      return [{ room, at: centroidOf(room.outline.outer), flow: Math.max(supply, extract / 2) }];
    }
    const spacing = { mostFlow: Math.min(VENTS.mostFlow, capacity.flow), mostArea: Infinity };
    const [blown, drawn] = [true, false].map((supplies) =>
      roomVents(survey, room, supply, room.storey, { ...spacing, supplies })
    );
    return blown.map((vent, i) => ({
      room,
      at: flatten(vent.at!),
      flow: vent.flow,
      pair: [{ ...vent, hangs: true }, { ...drawn[i], hangs: true }],
    }));
  });
  const chosen = flatMap(survey.building.source!.units, ({ space, at }): Host[] => {
    const room = rooms.find(({ id }) => id === space);
    return room ? [{ room, at }] : [];
  });
  const placeOf = ({ room, at }: Host): Vec2 => at ?? centroidOf(room.outline.outer);
  const groups: [Host | undefined, Served[]][] = chosen.length
    ? [...groupBy(served, ({ at }) => cheapest(chosen, (host) => distance2(placeOf(host), at)))]
    : groupsOf(served, capacity).map((group) => [undefined, group]);

  // Rooms without a vent count toward the outdoor air of their dwelling or their storey.
  const { dwelling, storey } = rooms[0];
  const unvented = survey.spacesOn(storey).filter((room) => room.dwelling === dwelling && !wantsAir(room));
  const suites = connectedSets(survey.spacesOn(storey), (room) => throughDoors(survey, room));
  const suiteOf = new Map(flatMap(suites, (suite) => suite.map((room) => [room, suite] as const)));
  const whole = served.filter(({ pair }) => !pair);
  const extras = groupBy(
    unvented,
    (room) =>
      cheapest(
        whole,
        (each) =>
          distance2(each.at, centroidOf(room.outline.outer)) + (suiteOf.get(each.room) === suiteOf.get(room) ? 0 : 1e3),
      )
        ?.room,
  );
  return groups.map(([host, group]) => {
    const pairs = flatMap(group, ({ pair }) => pair ? [pair] : []);
    const supply = pairs.map((pair) => pair[0]);
    const back = pairs.map((pair) => pair[1]);
    const centre = meanOf(group.map(({ at }) => at));
    const hosts = new Set(group.map(({ room }) => room));
    for (
      const pool of groupBy(group.filter(({ pair }) => !pair).map(({ room }) => room), (room) => suiteOf.get(room))
        .values()
    ) {
      const passages = [...new Set(flatMap(pool, (room) => throughDoors(survey, room)))]
        .filter((room) => isPassage(room) && rooms.includes(room));
      const extra = sumOf(
        flatMap(pool, (room) => extras.get(room) ?? []),
        (room) => survey.loadOf(room)?.outdoorAir ?? 0,
      );
      for (const [room, flows] of balanced(survey, pool, passages, extra)) {
        hosts.add(room);
        const vents = (flow: number, supplies: boolean): VentRequest[] =>
          isPassage(room)
            ? passageVents(survey, room, flow, centre)
            : roomVents(survey, room, flow, storey, { ...VENTS, supplies });
        // Two grilles by one door would pass the fresh air straight back.
        const hangs = flows.extract > 0 && areaOf(room.outline) >= LEAST_CROSSED;
        supply.push(...vents(flows.supply, true).map((vent) => hangs ? { ...vent, hangs } : vent));
        back.push(...vents(flows.extract, false));
      }
    }
    for (const room of [...hosts]) {
      for (const other of throughDoors(survey, room)) {
        if (
          other.use === "plant" && rooms.includes(other) &&
          distance2(centroidOf(other.outline.outer), centre) < NEAR_PLANT
        ) hosts.add(other);
      }
    }
    return unitFor(compartment, supply, back, host ? [host] : [...hosts].map((room) => ({ room })), centre);
  });
}

// A long corridor passes the rooms of several units, so each has its vents in the stretch near its own.
function passageVents(survey: Survey, room: Space, flow: number, centre: Vec2): VentRequest[] {
  const count = Math.ceil(flow / VENTS.mostFlow - 1e-6);
  if (count < 1) return [];
  const places = roomVents(survey, room, flow, room.storey, { mostFlow: flow / count, mostArea: 8, supplies: true });
  return places.sort((a, b) => distance2(flatten(a.at!), centre) - distance2(flatten(b.at!), centre))
    .slice(0, count).map((vent) => ({ ...vent, flow: flow / count }));
}

function unitFor(
  { survey, rooms, layers, system }: Compartment,
  supply: readonly VentRequest[],
  back: readonly VentRequest[],
  hosts: readonly Host[],
  centre: Vec2,
): Unit {
  const [blown, drawn] = [supply, back].map((vents) => sumOf(vents, ({ flow }) => flow));
  const flow = Math.max(blown, drawn);
  const duct = survey.sizers.small.sectionFor(flow, "main", limitIn(layers));
  const facade = flatMap(rooms, (room) => survey.wallsOf(room).filter(({ kind }) => kind === "outside"))
    .map(({ from, to }): Segment => [from, to]);
  const { ports, ...casing } = hungCasing(layers, duct, flow, hosts, centre, facade);
  const stream = (
    system: AirStream["system"],
    air: "in" | "out",
    flow: number,
    vents: readonly VentRequest[],
  ): AirStream => (
    { id: survey.nextId(system), system, air, flow, duty: "small", port: ports[system], vents }
  );
  const id = survey.nextId("heatRecovery");
  return {
    id,
    kind: "heatRecovery",
    storey: rooms[0].storey,
    group: id,
    ...casing,
    // An outlet has the fewest places, because it must keep away from windows.
    streams: [
      { ...stream("exhaust", "out", drawn, []), outdoors: survey.nextId("vent") },
      { ...stream("outdoor", "in", blown, []), outdoors: survey.nextId("vent") },
      stream("supply", "out", blown, supply),
      stream("return", "in", drawn, back),
    ],
    zones: [{ system, spaces: [...new Set([...supply, ...back].map(({ space }) => space))] }],
    capacity: outdoorAirLoad(blown, survey.building.options, RECOVERY),
  };
}

function passagesFor(survey: Survey, rooms: readonly Space[], units: readonly Unit[]): AirPassage[] {
  const surplus = new Map<Space, number>();
  for (const { air, vents } of flatMap(units, ({ streams }) => streams)) {
    for (const { space, flow } of vents) {
      const room = survey.space(space)!;
      surplus.set(room, (surplus.get(room) ?? 0) + (air === "out" ? flow : -flow));
    }
  }
  const hubs = connectedSets(rooms, (room) => throughDoors(survey, room)).map((suite) =>
    suite.find(isPassage) ?? suite[0]
  );
  return passagesOf(survey, hubs, surplus);
}

function meanOf(points: readonly Vec2[]): Vec2 {
  return [sumOf(points, ([x]) => x) / points.length, sumOf(points, ([, y]) => y) / points.length];
}
