import { type RoomLoad, thermalView } from "../analysis/thermal.ts";
import type { Building, Space } from "../model/building.ts";
import { groupBy, sumOf } from "../model/lists.ts";

/** The air that the vents of one room move, in m³/s. */
export interface RoomAir {
  readonly room: Space;
  readonly supply: number;
  readonly return: number;
  readonly exhaust: number;
}

/** A room with its design loads. */
export interface LoadedRoom {
  readonly room: Space;
  readonly load: RoomLoad;
  readonly outsideWall: boolean;
}

const LEAST_FLOW = 0.008; // m³/s. The smallest duct is idle below it.
const SUPPLY_OVER_EXHAUST = 1.5; // So that every storey has air left to return.
// m². Up to here, or with no outside wall, a room that air leaves by is served by the air drawn in under its door.
const SWEPT_AREA = { wet: 5, hall: 9 } as const;

/** The conditioned rooms of each storey, by level. */
export function loadedRooms(building: Building): Map<number, LoadedRoom[]> {
  const outside = new Set<string | undefined>(), { spaces } = building;
  for (const { kind, left } of building.walls) if (kind === "outside") outside.add(left);
  // The loads come in the order of the spaces.
  let next = 0;
  const loaded = thermalView(building).rooms.map((load) => {
    while (spaces[next].id !== load.space) next++;
    return { room: spaces[next], load, outsideWall: outside.has(load.space) };
  });
  return groupBy(loaded, ({ room }) => room.storey);
}

/**
 * Balances one storey. Its supply covers the loads of all rooms, those swept by others' air included. What is not
 * exhausted goes back through the rooms with a `returnShare`, in proportion to it.
 */
export function storeyAir(
  rooms: readonly LoadedRoom[],
  returnShare: (room: LoadedRoom) => number,
  exhaustScale = 1,
): RoomAir[] {
  const shares = rooms.map(returnShare), exhausts = rooms.map(({ load }) => wholeLitres(load.exhaust * exhaustScale));
  const own = rooms.map((each, i) => isSwept(each, shares[i] > 0) ? 0 : Math.max(LEAST_FLOW, each.load.supply));
  const needed = Math.max(sumOf(rooms, ({ load }) => load.supply), SUPPLY_OVER_EXHAUST * sum(exhausts));
  const scale = Math.max(1, needed / sum(own)), supplies = own.map((flow) => flow && wholeLitres(flow * scale));
  const perShare = Math.max(0, sum(supplies) - sum(exhausts)) / sum(shares);
  return rooms.map(({ room }, i) => ({
    room,
    supply: supplies[i],
    return: shares[i] && shares[i] * perShare,
    exhaust: exhausts[i],
  }));
}

/** The sum of one flow over some rooms. */
export function totalOf(rooms: readonly RoomAir[], system: "supply" | "return" | "exhaust"): number {
  return sumOf(rooms, (air) => air[system]);
}

/** The sum of some numbers. */
export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function isSwept({ room: { use }, load, outsideWall }: LoadedRoom, returns: boolean): boolean {
  const wet = (use === "bathroom" || use === "toilets") && load.exhaust > 0;
  return (wet || (use === "hall" && returns)) && (!outsideWall || load.area < SWEPT_AREA[wet ? "wet" : "hall"]);
}

function wholeLitres(flow: number): number {
  return Math.ceil(flow * 1000 - 1e-6) / 1000 + 0;
}
