import { outdoorAirLoad } from "../../analysis/thermal.ts";
import { areaOf, depthInside } from "../../geometry/polygon.ts";
import type { Shaft, Space } from "../../model/building.ts";
import { cheapestFirst, flatMap, sumOf } from "../../model/lists.ts";
import { ceilingCasing } from "../casings.ts";
import type { AirDesign, AirStream, Unit } from "../design.ts";
import { passagesOf } from "../passages.ts";
import { homeVentilation } from "../room_air.ts";
import type { Survey } from "../survey.ts";
import { roomVents } from "../vents.ts";
import { designHouse, houseOf, overhead, suppliedFrom } from "./house.ts";
import { type BlockStorey, type Home, type Service, ventilateStorey } from "./storey.ts";

/** The share of the heat in the extracted air that a unit gives to the incoming air. */
export const RECOVERY = 0.75;

/** The vents of rooms that are only ventilated. */
const VALVES = {
  supply: { mostFlow: 0.04, mostArea: Infinity, supplies: true },
  extract: { mostFlow: 0.04, mostArea: Infinity, supplies: false },
} as const;

/** A house with one heat-recovery unit, which supplies its living rooms and bedrooms and extracts from the wet ones. */
export function houseHeatRecovery(survey: Survey, shaft: Shaft | undefined): AirDesign {
  const house = houseOf(survey, shaft, 0);
  const air = homeVentilation(survey, flatMap(house.floors, ({ level }) => survey.spacesOn(level)));
  const supply = flatMap(
    air,
    ({ room, supply }) => roomVents(survey, room, supply, suppliedFrom(house, room), VALVES.supply),
  );
  const back = flatMap(
    air,
    ({ room, extract }) => roomVents(survey, room, extract, overhead(house, room), VALVES.extract),
  );
  const flow = sumOf(air, ({ supply }) => supply);
  const halls = survey.building.spaces.filter(({ use }) => use === "hall");
  const passages = passagesOf(survey, halls, new Map(air.map(({ room, supply, extract }) => [room, supply - extract])));
  const capacity = outdoorAirLoad(flow, survey.building.options, RECOVERY);
  const flows = { supply, back, outdoor: flow, exhaust: flow };
  const rooms = air.map(({ room }) => room);
  return designHouse(house, { kind: "heatRecovery", system: "heat-recovery", capacity, rooms, ...flows }, [], passages);
}

/**
 * A storey of flats, each with its own unit on mains that bring outdoor air and take the spent air away. The corridor
 * and the common rooms get their air from another unit.
 */
export function heatRecoveryStorey(storey: BlockStorey): Service[] {
  return ventilateStorey(storey, "corridor", (home, service) => {
    service.units.push(unitFor(storey, home, service));
  });
}

function unitFor({ survey, storey, layers }: BlockStorey, home: Home, { shared, group }: Service): Unit {
  const { rooms, air, door, supply, back } = home;
  const flow = sumOf(supply, (vent) => vent.flow);
  const duct = survey.sizers.small.sectionFor(flow, "main", {
    width: 0.4,
    height: Math.min(...layers.map(({ height }) => height)),
  });
  // Near the front door, the two ducts from the corridor are short and cross no living room.
  const rank = ({ use, voidDepth, outline }: Space): number =>
    (voidDepth ? 0 : 200) + (use === "hall" ? 0 : 100) - Math.min(8, areaOf(outline)) - 2 * depthInside(outline, door);
  const { ports, ...casing } = ceilingCasing(layers, duct, cheapestFirst(rooms, rank).slice(0, 3), door);
  const common = { flow, duty: "small" } as const;
  const streams: AirStream[] = [
    {
      id: survey.nextId("unit-port"),
      system: "outdoor",
      air: "in",
      ...common,
      port: ports.outdoor,
      vents: [],
      joins: shared.outdoor,
    },
    {
      id: survey.nextId("unit-port"),
      system: "exhaust",
      air: "out",
      ...common,
      port: ports.exhaust,
      vents: [],
      joins: shared.exhaust,
    },
    { id: survey.nextId("supply"), system: "supply", air: "out", ...common, port: ports.supply, vents: supply },
    {
      id: survey.nextId("return"),
      system: "return",
      air: "in",
      ...common,
      port: ports.return,
      vents: back,
      above: true,
    },
  ];
  const zones = [{ system: "heat-recovery", spaces: air.map(({ room }) => room.id) }] as const;
  const capacity = outdoorAirLoad(flow, survey.building.options, RECOVERY);
  return {
    id: survey.nextId("heatRecovery"),
    kind: "heatRecovery",
    storey: storey.level,
    group,
    ...casing,
    streams,
    zones,
    capacity,
  };
}
