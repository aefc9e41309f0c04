import { centroidOf, type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { along2, direction2, heading2, type Vec2 } from "../geometry/vec2.ts";
import { lift, type Vec3 } from "../geometry/vec3.ts";
import type { Network } from "../model/air.ts";
import type { Building, Space, Storey } from "../model/building.ts";
import type { Opening, Wall } from "../model/fabric.ts";
import type { Furnishing, FurnitureType } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import type { RoomUse } from "../model/uses.ts";

/** An opening in its wall. */
export interface Placed {
  readonly id: string;
  readonly storey: number;
  readonly opening: Opening;
  readonly wall: Wall;
  /** The direction of the wall, and the middle of the opening on its centreline. */
  readonly along: Vec2;
  readonly middle: Vec2;
}

/** A piece of furniture with its type, on its floor. */
export interface Standing {
  readonly id: string;
  readonly storey: number;
  readonly piece: Furnishing;
  readonly type: FurnitureType;
  readonly footprint: Ring;
}

/** A building, with the tables that several checks need. */
export interface Lookups {
  readonly building: Building;
  readonly storeys: ReadonlyMap<number, Storey>;
  readonly spaces: ReadonlyMap<string, Space>;
  readonly spacesOn: ReadonlyMap<number, readonly Space[]>;
  readonly walls: ReadonlyMap<string, Wall>;
  readonly networks: ReadonlyMap<string, Network>;
  /** The openings whose wall exists. */
  readonly openings: readonly Placed[];
  readonly openingsIn: ReadonlyMap<Wall, readonly Placed[]>;
  readonly furniture: readonly Standing[];
  /** The height of a storey's floor. */
  elevationOf(level: number): number;
}

/** Indexes a building. */
export function lookupsOf(building: Building): Lookups {
  const storeys = new Map(building.storeys.map((storey) => [storey.level, storey]));
  const walls = byId(building.walls);
  const openings: Placed[] = [];
  for (const opening of building.openings) {
    const wall = walls.get(opening.wall);
    if (!wall) continue;
    const along = direction2(wall.from, wall.to);
    const middle = along2(wall.from, along, opening.offset);
    openings.push({ id: opening.id, storey: wall.storey, opening, wall, along, middle });
  }
  const furniture = building.furniture.map((piece): Standing => {
    const type = building.furnitureTypes[piece.kind];
    const footprint = turnedRectangle(piece.at, heading2(piece.angle), type.size[0], type.size[1]);
    return { id: piece.id, storey: piece.storey, piece, type, footprint };
  });
  return {
    building,
    storeys,
    spaces: byId(building.spaces),
    spacesOn: groupBy(building.spaces, (space) => space.storey),
    walls,
    networks: byId(building.air.networks),
    openings,
    openingsIn: groupBy(openings, ({ wall }) => wall),
    furniture,
    elevationOf: (level) => storeys.get(level)?.elevation ?? 0,
  };
}

/** The middle of a room's floor, where its faults are shown. */
export function middleOfRoom({ elevationOf }: Lookups, { outline, storey }: Space): Vec3 {
  return lift(centroidOf(outline.outer), elevationOf(storey));
}

/** Whether a network is outside the building's air balance: a hood runs only at times, and a flue meets no room. */
export function isOutsideBalance(network: Network | undefined): boolean {
  return network?.purpose === "hood" || network?.purpose === "flue";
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
