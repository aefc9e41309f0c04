import type { Bounds2 } from "../../geometry/polygon.ts";
import { sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { INSIDE_WALL } from "../plan.ts";
import { across, type Axis, drawn, endOn, RIM, sizeOn, sliceOf } from "./boxes.ts";
import { type HouseRoomType, type WantedRoom, WITH_WALLS } from "./program.ts";

/** A kind of room, or a list that starts with how the others in it are arranged: `along`, `across` or `or`. */
export type Arrangement = string | readonly Arrangement[];

/** A room, or several that share a rectangle. */
export interface RoomBay {
  readonly room: WantedRoom | undefined;
  readonly parts: readonly RoomBay[];
  /** Whether its parts follow each other along the hall. Otherwise they lie one behind the other. */
  readonly isAlong: boolean;
  /** In m², with its walls. */
  readonly area: number;
  /** The least that it can be along the hall and across it, in metres between centrelines. */
  readonly leastAlong: number;
  readonly leastAcross: number;
  /** Whether some room in it is best entered from the hall, and whether one is a bathroom. */
  readonly needsHall: boolean;
  readonly hasBath: boolean;
}

/** A room with its rectangle. */
export interface SketchedRoom {
  readonly type: HouseRoomType;
  readonly box: Bounds2;
}

/** Stands for the stair in a row of bays. */
export const STAIR_BAY: RoomBay = bayOf([], true);

const ROUNDING = 0.05; // m that a room may lose when its walls are drawn on the grid.
const SIZE_SPREAD = 0.08; // The share by which a room may be drawn larger or smaller than it wants.

/** Takes the rooms of an arrangement out of `unplaced`. Those that are not there are left out. */
export function takeBay(
  arrangement: Arrangement,
  unplaced: WantedRoom[],
  withStair: boolean,
  random: Random,
): RoomBay | undefined {
  if (arrangement === "stair") return withStair ? STAIR_BAY : undefined;
  if (typeof arrangement === "string") {
    const at = unplaced.findIndex(({ type }) => type.kind === arrangement);
    if (at < 0) return undefined;
    const [room] = unplaced.splice(at, 1);
    const { size, use, enteredFrom } = room.type;
    const area = WITH_WALLS * size.area * (1 + random.between(-SIZE_SPREAD, SIZE_SPREAD));
    const least = size.leastWidth + INSIDE_WALL + ROUNDING;
    return {
      room,
      parts: STAIR_BAY.parts,
      isAlong: true,
      area,
      leastAlong: least,
      leastAcross: least,
      needsHall: enteredFrom.get("hall") === 0,
      hasBath: use === "bathroom",
    };
  }
  if (arrangement[0] === "or") {
    return takeBay(arrangement[random.integer(1, arrangement.length - 1)], unplaced, withStair, random);
  }
  const parts: RoomBay[] = [];
  for (let i = 1; i < arrangement.length; i++) {
    const part = takeBay(arrangement[i], unplaced, withStair, random);
    if (part) parts.push(part);
  }
  return parts.length > 1 ? bayOf(parts, arrangement[0] === "along") : parts[0];
}

/** The bay that some others make together. */
export function bayOf(parts: readonly RoomBay[], isAlong: boolean): RoomBay {
  let area = 0;
  let leastAlong = 0;
  let leastAcross = 0;
  for (const part of parts) {
    area += part.area;
    leastAlong = isAlong ? leastAlong + part.leastAlong : Math.max(leastAlong, part.leastAlong);
    leastAcross = isAlong ? Math.max(leastAcross, part.leastAcross) : leastAcross + part.leastAcross;
  }
  return {
    room: undefined,
    parts,
    isAlong,
    area,
    leastAlong,
    leastAcross,
    needsHall: parts.some((part) => part.needsHall),
    hasBath: parts.some((part) => part.hasBath),
  };
}

/** The length along the hall that a bay wants, where it is `depth` deep. */
export function lengthWanted(bay: RoomBay, depth: number): number {
  if (bay.room) return Math.max(bay.area / depth, bay.room.type.size.width + INSIDE_WALL);
  if (!bay.isAlong) return Math.max(bay.area / depth, bay.leastAlong + RIM);
  return sumOf(bay.parts, (part) => lengthWanted(part, depth));
}

/** Divides a rectangle among the rooms of a bay. Its parts follow `forward` along the hall, and `outward` across it. */
export function divideBay(
  bay: RoomBay,
  box: Bounds2,
  ways: { readonly along: Axis; readonly forward: number; readonly outward: number },
  rooms: SketchedRoom[],
): void {
  if (bay.room) {
    rooms.push({ type: bay.room.type, box });
    return;
  }
  const axis = bay.isAlong ? ways.along : across(ways.along);
  const way = bay.isAlong ? ways.forward : ways.outward;
  let at = endOn(box, axis, -way);
  sharesOf(bay.parts, sizeOn(box, axis), bay.isAlong).forEach((size, i) => {
    const from = at;
    at += way * size;
    divideBay(bay.parts[i], sliceOf(box, axis, from, at), ways, rooms);
  });
}

/** Shares a length among bays by their areas, but that each gets the least that its rooms need if there is enough. */
export function sharesOf(bays: readonly RoomBay[], length: number, isAlong: boolean): number[] {
  const last = bays.length - 1;
  // The first and the last may have an outside wall.
  const least = bays.map((bay, i) => (isAlong ? bay.leastAlong : bay.leastAcross) + (i % last ? 0 : RIM));
  const perArea = length / sumOf(bays, ({ area }) => area);
  let lacking = 0;
  let spare = 0;
  bays.forEach(({ area }, i) => {
    lacking += Math.max(0, least[i] - perArea * area);
    spare += Math.max(0, perArea * area - least[i]);
  });
  let left = length;
  return bays.map(({ area }, i) => {
    const wish = lacking > spare
      ? least[i] * length / (length + lacking - spare)
      : least[i] + Math.max(0, perArea * area - least[i]) * (1 - lacking / spare);
    const share = i === last ? left : drawn(wish);
    left -= share;
    return share;
  });
}
