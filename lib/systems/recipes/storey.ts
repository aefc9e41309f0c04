import { distance2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift } from "../../geometry/vec3.ts";
import type { Shaft, Space, Storey } from "../../model/building.ts";
import { cheapest, flatMap, groupBy, sumOf } from "../../model/lists.ts";
import type { AirPassage, DuctLayer, Unit, UnitZone, VentRequest } from "../design.ts";
import { passagesOf } from "../passages.ts";
import { commonVentilation, homeVentilation, type RoomAir } from "../room_air.ts";
import { beforeShaft } from "../shafts.ts";
import { isCirculation, type Survey } from "../survey.ts";
import { type Demand, territoriesOf } from "../territories.ts";
import { hoodsIn, roomVents } from "../vents.ts";

/** The vents and zones that one storey gives to one unit. */
export interface Share {
  readonly supply: VentRequest[];
  readonly back: VentRequest[];
  readonly zones: UnitZone[];
  /** For a unit that heats and cools: the air that it brings to each room, and the rooms that others' air sweeps. */
  readonly rooms: Map<RoomAir, number>;
  readonly swept: RoomAir[];
}

/** What one storey asks of one shaft. */
export interface Service {
  readonly storey: Storey;
  readonly shaft: Shaft;
  /** The room that the shaft faces. */
  readonly hall: Space;
  readonly group: string;
  /** The ids of the streams of the shaft's fans, which the units of its storeys join. */
  readonly shared: { readonly outdoor: string; readonly exhaust: string };
  /** For the unit that serves the whole storey. */
  readonly central: Share;
  /** For the unit that serves the corridors between flats. */
  readonly corridor: Share;
  /** For the fans on the roof. */
  readonly exhaust: VentRequest[];
  readonly hoods: VentRequest[];
  /** The units of its flats. */
  readonly units: Unit[];
}

/** A storey of an office, an apartment block or a tower, for a recipe to fill in. */
export interface BlockStorey {
  readonly survey: Survey;
  readonly storey: Storey;
  readonly layers: readonly DuctLayer[];
  /** One for each shaft. */
  readonly services: Service[];
  readonly passages: AirPassage[];
}

/** A flat that is only ventilated. */
export interface Home {
  readonly rooms: readonly Space[];
  readonly air: readonly RoomAir[];
  /** Its front door. */
  readonly door: Vec2;
  readonly supply: VentRequest[];
  readonly back: VentRequest[];
}

const HOME_VENTS = { mostFlow: 0.04, mostArea: Infinity } as const;
const COMMON_VENTS = { mostFlow: 0.07, mostArea: 120 } as const;
const GRILLE_TOP = { underCeiling: 0.1, overFloor: 0.75 } as const; // m. Supply is high and extract low, far apart.

/** Shares some demands among the shafts. `nearest` gives the shaft of whichever demand is nearest to a point. */
export function shareOut(
  { storey, services }: BlockStorey,
  demands: readonly Demand[],
): { ofDemand: Service[]; nearest: (at: Vec2) => Service } {
  const shafts = services.map(({ shaft }) => beforeShaft(shaft));
  const ofDemand = territoriesOf(storey.corridors, shafts, demands).map((i) => services[i]);
  const nearest = (at: Vec2): Service =>
    ofDemand[cheapest(demands.keys(), (i) => distance2(demands[i].at, at))!] ?? services[0];
  return { ofDemand, nearest };
}

/**
 * Ventilates a storey. `serveHome` joins each flat to its system. The other rooms are supplied by the unit named in
 * `common`, and their air leaves through the toilets and through a grille at each shaft.
 */
export function ventilateStorey(
  block: BlockStorey,
  common: "central" | "corridor",
  serveHome: (home: Home, service: Service) => void,
): Service[] {
  const { survey, storey, services, passages } = block;
  const { level, elevation, ceilingHeight } = storey;
  const byDwelling = groupBy(survey.spacesOn(level), ({ dwelling }) => dwelling);
  const homes = flatMap([...byDwelling], ([dwelling, rooms]) => dwelling === undefined ? [] : [homeOf(survey, rooms)]);
  const air = commonVentilation(survey, byDwelling.get(undefined) ?? []);
  // Where mains fill the corridor, its own air comes straight out of the shafts.
  const fromShafts = (room: Space): Service[] => homes.length ? services.filter(({ hall }) => hall === room) : [];
  const ducted = flatMap(
    air,
    ({ room, supply }) =>
      fromShafts(room).length ? [] : roomVents(survey, room, supply, level, { ...COMMON_VENTS, supplies: true }),
  );
  const placeOf = ({ space, at }: VentRequest): Vec2 =>
    isCirculation(survey.space(space)!) ? flatten(at!) : survey.entranceOf(survey.space(space)!);
  const { ofDemand, nearest } = shareOut(block, [
    ...homes.map(({ door, supply }) => ({ at: door, flow: sumOf(supply, ({ flow }) => flow) })),
    ...ducted.map((vent) => ({ at: placeOf(vent), flow: homes.length ? 0 : vent.flow })),
  ]);

  homes.forEach((home, i) => {
    serveHome(home, ofDemand[i]);
    ofDemand[i].hoods.push(...flatMap(home.rooms, (room) => hoodsIn(survey, room, level)));
    const hall = home.rooms.find(({ use }) => use === "hall") ?? home.rooms[0];
    passages.push(...passagesOf(survey, [hall], surplusOf(home.air)));
  });
  ducted.forEach((vent, i) => ofDemand[homes.length + i][common].supply.push(vent));
  const onShaft = ({ shaft, hall }: Service, flow: number, top: number): VentRequest => (
    {
      id: survey.nextId("vent"),
      space: hall.id,
      flow,
      kind: "riser",
      at: lift(beforeShaft(shaft), elevation + top),
      via: level,
    }
  );
  const extractsOf = (service: Service): VentRequest[] => common === "central" ? service.central.back : service.exhaust;
  for (const { room, supply, extract } of air) {
    const facing = fromShafts(room);
    for (const each of facing) {
      each[common].supply.push(onShaft(each, supply / facing.length, ceilingHeight - GRILLE_TOP.underCeiling));
    }
    const service = nearest(survey.entranceOf(room));
    extractsOf(service).push(...roomVents(survey, room, extract, level, { ...COMMON_VENTS, supplies: false }));
    service.hoods.push(...hoodsIn(survey, room, level));
  }
  const share = 1 - sumOf(air, ({ extract }) => extract) / sumOf(air, ({ supply }) => supply);
  for (const service of services) {
    const vents = service[common].supply.filter(({ space }) => survey.space(space)!.dwelling === undefined);
    if (!vents.length) continue;
    extractsOf(service).push(onShaft(service, share * sumOf(vents, ({ flow }) => flow), GRILLE_TOP.overFloor));
    service[common].zones.push({ system: "outdoor-air", spaces: [...new Set(vents.map(({ space }) => space))] });
  }
  passages.push(...passagesOf(survey, services.map(({ hall }) => hall), surplusOf(air)));
  return services;
}

function homeOf(survey: Survey, rooms: readonly Space[]): Home {
  const air = homeVentilation(survey, rooms);
  const vents = (flow: "supply" | "extract"): VentRequest[] =>
    flatMap(
      air,
      (each) =>
        roomVents(survey, each.room, each[flow], each.room.storey, { ...HOME_VENTS, supplies: flow === "supply" }),
    );
  return {
    rooms,
    air,
    door: survey.entranceOf(rooms[0]),
    supply: vents("supply"),
    back: vents("extract"),
  };
}

function surplusOf(air: readonly RoomAir[]): Map<Space, number> {
  return new Map(air.map(({ room, supply, extract }) => [room, supply - extract]));
}
