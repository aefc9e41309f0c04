import type { RoomLoad } from "../analysis/thermal.ts";
import type { Space } from "../model/building.ts";
import { sumOf } from "../model/lists.ts";
import { isKitchen, isWet } from "../model/uses.ts";
import { isCirculation, type Survey } from "./survey.ts";

/** The air that the ducts of one room bring and take, in m³/s. Hoods and returns are not in it. */
export interface RoomAir {
  readonly room: Space;
  readonly load: RoomLoad;
  readonly supply: number;
  readonly extract: number;
}

// In m³/s. With less air, even the smallest duct would be almost idle.
const LEAST_SUPPLY = 0.008;
const LEAST_VENTILATION = 0.005;
const SUPPLY_OVER_EXTRACT = 1.5; // So that every storey has air left to return.
const WET_SUPPLY_SHARE = 0.75; // Of its extract, so that a wet room stays under suction.
const SWEPT_AREA = { wet: 5, hall: 9 } as const; // m². Up to here, the air that is drawn through a room serves it.
const MOST_OUTDOOR_SHARE = 0.4; // Of a room's supply. A room that needs more would drive the unit's intake up.

/**
 * The air of one storey that is heated and cooled by air. Its supply covers the loads of all its rooms, those that
 * are swept by the air of others included. `extractScale` raises the extract of the wet rooms.
 */
export function conditioningAir(survey: Survey, rooms: readonly Space[], extractScale = 1): RoomAir[] {
  const loaded = loadedRooms(survey, rooms);
  const extracts = loaded.map(({ room, load }) => isWet(room.use) ? wholeLitres(load.exhaust * extractScale) : 0);
  // On a storey that has only halls and wet rooms, no other room's air sweeps the halls.
  const sweepsHalls = loaded.some(({ room }, i) => !extracts[i] && room.use !== "hall");
  const own = loaded.map(({ room, load }, i) => {
    const supply = Math.max(LEAST_SUPPLY, load.supply, load.outdoorAir / MOST_OUTDOOR_SHARE);
    if (!extracts[i]) {
      return room.use === "hall" && sweepsHalls && isSwept(survey, room, load, SWEPT_AREA.hall) ? 0 : supply;
    }
    const most = WET_SUPPLY_SHARE * extracts[i];
    return isSwept(survey, room, load, SWEPT_AREA.wet) || most < LEAST_SUPPLY ? 0 : Math.min(supply, most);
  });
  const needed = Math.max(sumOf(loaded, ({ load }) => load.supply), SUPPLY_OVER_EXTRACT * sum(extracts));
  const wet = sumOf(own.filter((_, i) => extracts[i] > 0), (flow) => flow);
  const scale = Math.max(1, (needed - wet) / (sum(own) - wet || Infinity));
  return loaded.map(({ room, load }, i) => {
    const supply = extracts[i] ? Math.floor(own[i] * 1000 + 1e-6) / 1000 : wholeLitres(own[i] * scale);
    return { room, load, supply, extract: extracts[i] };
  });
}

/**
 * The air of a home that is only ventilated: in through its living rooms and bedrooms, across its halls, and out
 * through its kitchen and wet rooms. The lesser of the two is raised until they balance.
 */
export function homeVentilation(survey: Survey, rooms: readonly Space[]): RoomAir[] {
  const loaded = loadedRooms(survey, rooms).filter(({ room }) => room.use !== "hall");
  const drawn = loaded.map(({ room, load }) =>
    isWet(room.use) || isKitchen(room.use) ? Math.max(LEAST_VENTILATION, load.exhaust) : 0
  );
  const blown = loaded.map(({ load }, i) => drawn[i] ? 0 : Math.max(LEAST_VENTILATION, load.outdoorAir));
  const needed = sumOf(loadedRooms(survey, rooms), ({ load }) => load.outdoorAir);
  const flow = wholeLitres(Math.max(needed, sum(drawn), sum(blown)));
  const share = (flows: number[], i: number): number => flows[i] && flow * flows[i] / sum(flows);
  return loaded.map(({ room, load }, i) => ({ room, load, supply: share(blown, i), extract: share(drawn, i) }));
}

/** The air of rooms outside any home that are only ventilated. Some is always left for the corridor to take back. */
export function commonVentilation(survey: Survey, rooms: readonly Space[]): RoomAir[] {
  const loaded = loadedRooms(survey, rooms);
  const extracts = loaded.map(({ room, load }) => isWet(room.use) ? wholeLitres(load.exhaust) : 0);
  const own = loaded.map(({ load }, i) => extracts[i] ? 0 : wholeLitres(Math.max(LEAST_VENTILATION, load.outdoorAir)));
  // The corridor makes up for what the toilets draw, and for their share of the outdoor air.
  const needed = Math.max(SUPPLY_OVER_EXTRACT * sum(extracts), sumOf(loaded, ({ load }) => load.outdoorAir));
  const short = Math.max(0, needed - sum(own));
  const maker = Math.max(0, loaded.findIndex(({ room }) => isCirculation(room)));
  return loaded.map(({ room, load }, i) => {
    return { room, load, supply: own[i] + (i === maker ? wholeLitres(short) : 0), extract: extracts[i] };
  });
}

/**
 * The outdoor air that a unit must take in so that its worst room gets its share: Vou / Ev of ASHRAE 62.1. `supplied`
 * gives the air that the unit brings to each room.
 */
export function outdoorAirFor(supplied: ReadonlyMap<RoomAir, number>): number {
  let supply = 0;
  let uncorrected = 0;
  let worst = 0;
  for (const [{ load, supply: whole }, flow] of supplied) {
    supply += flow;
    uncorrected += load.outdoorAir * flow / whole;
    worst = Math.max(worst, load.outdoorAir / whole);
  }
  return Math.min(supply, wholeLitres(uncorrected / Math.min(1, 1 + uncorrected / supply - worst)));
}

/** A flow, rounded up to whole litres a second. */
export function wholeLitres(flow: number): number {
  return Math.ceil(flow * 1000 - 1e-6) / 1000 + 0;
}

function loadedRooms(survey: Survey, rooms: readonly Space[]): Pick<RoomAir, "room" | "load">[] {
  return rooms.map((room) => ({ room, load: survey.loadOf(room)! })).filter(({ load }) => load);
}

function isSwept(survey: Survey, room: Space, { area }: RoomLoad, mostArea: number): boolean {
  return area < mostArea || !survey.wallsOf(room).some(({ kind }) => kind === "outside");
}

function sum(numbers: readonly number[]): number {
  return sumOf(numbers, (number) => number);
}
