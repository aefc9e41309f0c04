import { areaOf, centroidOf, contains } from "../geometry/polygon.ts";
import { direction2, distance2, left2 } from "../geometry/vec2.ts";
import type { Building, Space, Storey } from "../model/building.ts";
import type { Wall } from "../model/fabric.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import { isWell, type RoomUse } from "../model/uses.ts";
import { NO_SUN, sunAdder } from "./sun.ts";

/** What a room shows to the outdoors, with its share of the stairs and stores beside it. Areas are in m². */
export interface Exposure {
  readonly space: Space;
  /** Of its own floor. */
  readonly area: number;
  wall: number;
  glass: number;
  roof: number;
  ground: number;
  /** The volume into which outdoor air leaks, in m³. */
  leaky: number;
  /** What falls on its glass at each design hour, in W. */
  sun: readonly number[];
}

/** The exposure of each room that `isConditioned`, in the order of the building's spaces. */
export function exposuresOf(building: Building, isConditioned: (use: RoomUse) => boolean): Exposure[] {
  const storeys = new Map(building.storeys.map((storey) => [storey.level, storey]));
  const byId = new Map<string | undefined, Exposure>();
  const rooms: Exposure[] = [];
  const warmed: Exposure[] = [];
  for (const space of building.spaces) {
    const conditioned = isConditioned(space.use);
    if (!conditioned && !isWarmedByNeighbours(space.use)) continue;
    const area = areaOf(space.outline);
    const roof = isUnderRoof(space, storeys.get(space.storey), storeys.get(space.storey + 1)) ? area : 0;
    const ground = space.storey === 0 ? area : 0;
    const exposure = { space, area, wall: 0, glass: 0, roof, ground, leaky: 0, sun: NO_SUN };
    byId.set(space.id, exposure);
    (conditioned ? rooms : warmed).push(exposure);
  }
  addOutsideWalls(building, byId);
  passOn(warmed.filter(({ wall, roof, ground }) => wall + roof + ground > 0), rooms, building.walls, byId);
  return rooms;
}

function isWarmedByNeighbours(use: RoomUse): boolean {
  return isWell(use) || use === "closet" || use === "storage";
}

function isUnderRoof(space: Space, own?: Storey, above?: Storey): boolean {
  if (above?.kind !== "floor") return true;
  return above.outline !== own?.outline && !contains(above.outline, centroidOf(space.outline.outer));
}

/** A garage is as cold as the outdoors, so a wall against one counts too. */
function addOutsideWalls(building: Building, byId: ReadonlyMap<string | undefined, Exposure>): void {
  const glassIn = new Map<string, number>();
  for (const { kind, style, wall, width, height } of building.openings) {
    if (kind === "window" || style === "glazed") glassIn.set(wall, (glassIn.get(wall) ?? 0) + width * height);
  }
  const garages = building.spaces.filter(({ use }) => use === "garage").map(({ id }): string | undefined => id);
  const addSun = sunAdder(building);
  for (const { id, kind, left, right, from, to, height } of building.walls) {
    if (kind !== "outside" && garages.length === 0) continue;
    const inside = kind === "outside" || garages.includes(right) ? left : garages.includes(left) ? right : undefined;
    const exposure = inside && byId.get(inside);
    if (!exposure) continue;
    const glass = kind === "outside" ? glassIn.get(id) ?? 0 : 0;
    exposure.wall += distance2(from, to) * height - glass;
    exposure.glass += glass;
    exposure.leaky = exposure.area * exposure.space.height;
    if (glass) exposure.sun = addSun(exposure.sun, left2(direction2(to, from)), glass);
  }
}

/**
 * Shares out each of the `warmed` spaces among the rooms beside it, by the length of wall between them. One that
 * touches no room goes to all the rooms of its storey, by their areas.
 */
function passOn(
  warmed: readonly Exposure[],
  rooms: readonly Exposure[],
  walls: readonly Wall[],
  byId: ReadonlyMap<string | undefined, Exposure>,
): void {
  // Most inner stairs and shafts lose nothing, so whole storeys can be passed over.
  const levels = new Set(warmed.map(({ space }) => space.storey));
  const sharesOf = new Map<string | undefined, { room: Exposure; weight: number }[]>();
  for (const { space } of warmed) sharesOf.set(space.id, []);
  const addShare = (own: string | undefined, other: string | undefined, { from, to }: Wall): void => {
    const shares = sharesOf.get(own);
    const room = shares && byId.get(other);
    if (room && !isWarmedByNeighbours(room.space.use)) shares.push({ room, weight: distance2(from, to) });
  };
  for (const wall of walls) {
    if (wall.right === undefined || !levels.has(wall.storey)) continue;
    addShare(wall.left, wall.right, wall);
    addShare(wall.right, wall.left, wall);
  }
  let roomsOn: Map<number, Exposure[]> | undefined;
  for (const source of warmed) {
    let shares = sharesOf.get(source.space.id)!;
    if (shares.length === 0) {
      roomsOn ??= groupBy(rooms, ({ space }) => space.storey);
      shares = (roomsOn.get(source.space.storey) ?? []).map((room) => ({ room, weight: room.area }));
    }
    const total = sumOf(shares, ({ weight }) => weight);
    for (const { room, weight } of shares) addExposure(room, source, weight / total);
  }
}

function addExposure(room: Exposure, { wall, glass, roof, ground, leaky, sun }: Exposure, share: number): void {
  room.wall += share * wall;
  room.glass += share * glass;
  room.roof += share * roof;
  room.ground += share * ground;
  room.leaky += share * leaky;
  if (sun !== NO_SUN) room.sun = room.sun.map((watts, i) => watts + share * sun[i]);
}
