import type { Building, Space, Storey } from "../model/building.ts";
import type { Opening, Wall } from "../model/fabric.ts";
import { groupBy } from "../model/lists.ts";
import type { RoomUse } from "../model/uses.ts";

/** A building, with the tables that several checks need. */
export interface Lookups {
  readonly building: Building;
  readonly storeys: ReadonlyMap<number, Storey>;
  readonly spaces: ReadonlyMap<string, Space>;
  readonly spacesOn: ReadonlyMap<number, readonly Space[]>;
  readonly walls: ReadonlyMap<string, Wall>;
  readonly openingsIn: ReadonlyMap<string, readonly Opening[]>;
  /** The height of a storey's floor. */
  elevationOf(level: number): number;
}

/** Indexes a building. */
export function lookupsOf(building: Building): Lookups {
  const storeys = new Map(building.storeys.map((storey) => [storey.level, storey]));
  return {
    building,
    storeys,
    spaces: byId(building.spaces),
    spacesOn: groupBy(building.spaces, (space) => space.storey),
    walls: byId(building.walls),
    openingsIn: groupBy(building.openings, (opening) => opening.wall),
    elevationOf: (level) => storeys.get(level)?.elevation ?? 0,
  };
}

/** Whether people walk upright in spaces of this use. */
export function isWalked(use: RoomUse): boolean {
  return use !== "attic" && use !== "crawlspace" && use !== "shaft" && use !== "lift" && use !== "closet";
}

function byId<T extends { readonly id: string }>(elements: readonly T[]): Map<string, T> {
  const map = new Map<string, T>();
  for (const element of elements) map.set(element.id, element);
  return map;
}
