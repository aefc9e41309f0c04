import { boundsMeet } from "../../geometry/polygon.ts";
import { sortedBy } from "../../geometry/sorted.ts";
import { hasDoorway, type Piece, type Side } from "./piece.ts";
import { type Brief, type HouseUse, misfit, type RoomSizes } from "./program.ts";

/** A room, and the use that it was sized for. */
export interface Room {
  readonly piece: Piece;
  readonly wish: HouseUse;
}

/** A room with its use, and the index of the room from which it is entered: −1 for the hall. */
export interface UsedRoom extends Room {
  use?: HouseUse;
  parent?: number;
  readonly neighbours: number[];
  readonly onHall: boolean;
}

const MOST_CANDIDATES = 8; // Rooms that are tried as the living room, and as the kitchen.
const HALL = -1; // The `parent` of a room that is entered from the hall.
const DAY_ROOMS: readonly (HouseUse | undefined)[] = ["living", "dining", "kitchen"];
const OTHER_ROOMS: readonly HouseUse[] = ["bedroom", "office", "bathroom", "living", "storage", "closet"];
const EN_SUITE: readonly (HouseUse | undefined)[] = ["bathroom", "closet", "storage"];
// Costs, on the scale of `misfit`.
const AS_WISHED = -0.3, NO_DINING = 1.1, KITCHEN_APART = 1.5, NO_ENTRANCE = 1.2, OFF_HALL = 1;
const LONE_BEDROOM = 0.3, NO_BEDROOM = 0.9;
// Of each room past those that the floor wished for.
const SURPLUS: Record<HouseUse, number> = {
  bedroom: 0.25,
  office: 0.8,
  bathroom: 1.3,
  living: 1.8,
  dining: Infinity,
  kitchen: Infinity,
  hall: 1,
  storage: 1,
  closet: 0.5,
};

/** Gives each room the use that suits it and its neighbours, and says what that costs. Undefined when none will do. */
export function assignUses(
  lots: readonly Room[],
  hall: readonly Side[],
  brief: Brief,
  wished: readonly HouseUse[],
  sizes: RoomSizes,
): { rooms: UsedRoom[]; cost: number } | undefined {
  const rooms = linked(lots, hall), left = [...wished];
  const otherwise = rooms.map((room) => costOtherwise(room, sizes));
  const gain = (i: number, use: HouseUse): number => fit(rooms[i], use, sizes[use]) - otherwise[i];
  let cost = 0;
  const give = (i: number, use: HouseUse, extra = 0): void => {
    cost += misfit(rooms[i].piece, sizes[use]) + extra;
    rooms[i].use = use;
    if (left.includes(use)) left.splice(left.indexOf(use), 1);
  };
  const giveBest = (use: HouseUse, extraFor: (room: UsedRoom, i: number) => number, most = Infinity): boolean => {
    let best = -1, least = most;
    for (let i = 0; i < rooms.length; i++) {
      const each = rooms[i].use ? Infinity : gain(i, use) + extraFor(rooms[i], i);
      if (each < least) best = i, least = each;
    }
    if (best >= 0) give(best, use, extraFor(rooms[best], best));
    return best >= 0;
  };

  const day = dayRooms(rooms, brief, left.includes("dining"), gain);
  if (!day) return undefined;
  for (const [i, use] of day.uses) give(i, use);
  cost += day.extra;
  const entrance = ({ onHall, piece, neighbours }: UsedRoom): number =>
    !onHall || piece.facade < 1.6 ? Infinity : neighbours.some((j) => rooms[j].use === "living") ? 0 : 0.6;
  if (left.includes("hall") && !giveBest("hall", entrance, NO_ENTRANCE)) cost += NO_ENTRANCE;

  const order = setParents(rooms);
  if (order.length < rooms.length) return undefined;
  const childrenOf = (i: number): UsedRoom[] => rooms.filter(({ parent }) => parent === i);
  if (left.includes("bathroom")) {
    const shared = (room: UsedRoom, i: number): number => childrenOf(i).length ? Infinity : room.onHall ? 0 : 3.5;
    if (!giveBest("bathroom", shared, brief.needs.includes("bathroom") ? Infinity : 1.5)) cost += 1.5;
  }
  const surplus = { ...SURPLUS, bedroom: brief.bedrooms === undefined ? SURPLUS.bedroom : Infinity };
  for (const i of order.reverse()) {
    const room = rooms[i];
    if (room.use) continue;
    const children = childrenOf(i), from = room.parent === HALL ? undefined : rooms[room.parent!];
    let best: HouseUse | undefined, least = Infinity;
    for (
      const use of children.some(({ use }) => !EN_SUITE.includes(use)) ? [...OTHER_ROOMS, "hall" as const] : OTHER_ROOMS
    ) {
      const each = misfit(room.piece, sizes[use]) + (left.includes(use) ? 0 : surplus[use]) +
        passing(use, children) + (from ? entering(use, from.use) : 0);
      if (each < least) best = use, least = each;
    }
    if (!best) return undefined;
    if (!left.includes(best)) surplus[best] += SURPLUS[best] / 2;
    give(i, best, least - misfit(room.piece, sizes[best]));
  }
  for (const { use, neighbours } of rooms) {
    const beside = (other: HouseUse): boolean => neighbours.some((j) => rooms[j].use === other);
    if (use === "bedroom" && !beside("bedroom") && !beside("bathroom")) cost += LONE_BEDROOM;
  }
  if (brief.bedrooms !== undefined && left.includes("bedroom")) return undefined;
  cost += NO_BEDROOM * left.filter((use) => use === "bedroom").length;
  return brief.needs.every((need) => rooms.some(({ use }) => use === need)) ? { rooms, cost } : undefined;
}

function fit({ piece, wish }: Room, use: HouseUse, size: RoomSizes[HouseUse]): number {
  return misfit(piece, size) + (wish === use ? AS_WISHED : 0) - AS_WISHED;
}

/** What a room costs if it is not chosen for a use that the floor needs. */
function costOtherwise(room: UsedRoom, sizes: RoomSizes): number {
  let least = Math.min(6, fit(room, "bedroom", sizes.bedroom) + (room.onHall ? 0 : 2));
  for (const use of OTHER_ROOMS) {
    const surplus = SURPLUS[use];
    if (use !== "bedroom" && surplus < least) least = Math.min(least, fit(room, use, sizes[use]) + surplus);
  }
  return least;
}

function linked(lots: readonly Room[], hall: readonly Side[]): UsedRoom[] {
  const rooms = lots.map(({ piece, wish }): UsedRoom => (
    { piece, wish, neighbours: [], onHall: hasDoorway(piece, hall), use: undefined, parent: undefined }
  ));
  rooms.forEach(({ piece: a, neighbours }, i) => {
    for (let j = 0; j < i; j++) {
      const b = rooms[j].piece;
      if (!boundsMeet(a.bounds, b.bounds, 0.01) || !hasDoorway(a, b.sides, b)) continue;
      neighbours.push(j);
      rooms[j].neighbours.push(i);
    }
  });
  return rooms;
}

/** Chooses the living room, the kitchen and perhaps a dining room, so that they open into each other and the hall. */
function dayRooms(
  rooms: readonly UsedRoom[],
  { needs }: Brief,
  dines: boolean,
  gain: (i: number, use: HouseUse) => number,
): { uses: [number, HouseUse][]; extra: number } | undefined {
  if (!needs.includes("living") && !needs.includes("kitchen")) return { uses: [], extra: dines ? NO_DINING : 0 };
  const NONE = -1, gains = (use: HouseUse): number[] => rooms.map((_, i) => gain(i, use));
  const asLiving = gains("living"), asKitchen = gains("kitchen"), asDining = gains("dining");
  const costAs = (costs: number[], i: number): number => i === NONE ? 0 : costs[i];
  const bestOf = (use: HouseUse, costs: number[]): number[] =>
    !needs.includes(use)
      ? [NONE]
      : sortedBy(rooms.map((_, i) => i).filter((i) => costs[i] < Infinity), (a, b) => costs[a] - costs[b]).slice(
        0,
        MOST_CANDIDATES,
      );
  const touch = (a: number, b: number): boolean => a !== NONE && rooms[a].neighbours.includes(b);
  const onHall = (i: number): boolean => i !== NONE && rooms[i].onHall;
  const reached = (i: number, a: number, b: number): boolean =>
    i === NONE || onHall(i) || (touch(i, a) && (onHall(a) || (touch(a, b) && onHall(b)))) ||
    (touch(i, b) && (onHall(b) || (touch(b, a) && onHall(a))));
  let best: ReturnType<typeof dayRooms>, least = Infinity;
  const kitchens = bestOf("kitchen", asKitchen);
  for (const living of bestOf("living", asLiving)) {
    for (const kitchen of kitchens) {
      if (kitchen === living && kitchen !== NONE) continue;
      for (let k = kitchen === NONE ? 0 : rooms[kitchen].neighbours.length, i = -1; i < k; i++) {
        const dining = i < 0 ? NONE : rooms[kitchen].neighbours[i];
        if (dining === living && dining !== NONE) continue;
        if (costAs(asLiving, living) + costAs(asKitchen, kitchen) + costAs(asDining, dining) >= least) continue;
        if (!reached(living, kitchen, dining) || !reached(kitchen, living, dining)) continue;
        const together = living === NONE || kitchen === NONE || touch(living, kitchen) || touch(living, dining);
        const extra = (together ? 0 : KITCHEN_APART) + (living === NONE || onHall(living) ? 0 : OFF_HALL) +
          (dines === (dining !== NONE) ? 0 : NO_DINING);
        const cost = extra + costAs(asLiving, living) + costAs(asKitchen, kitchen) + costAs(asDining, dining);
        if (cost >= least) continue;
        const uses: [number, HouseUse][] = [[living, "living"], [kitchen, "kitchen"], [dining, "dining"]];
        best = { uses: uses.filter(([i]) => i !== NONE), extra }, least = cost;
      }
    }
  }
  return best;
}

/** Decides from where each room is entered, and lists those that can be reached, outward from the hall. */
function setParents(rooms: readonly UsedRoom[]): number[] {
  const order: number[] = [];
  for (let i = 0; i < rooms.length; i++) if (rooms[i].onHall) order.push(i), rooms[i].parent = HALL;
  const welcome = (room: UsedRoom, from: UsedRoom): number => {
    if (room.use) return DAY_ROOMS.includes(from.use) ? 0 : 100;
    const small = room.piece.width < 2.2 || room.piece.floorArea < 7;
    if (from.use) return from.use === "hall" ? 0 : from.use === "kitchen" ? 3 : 2;
    return (small ? 1 : 4) + 10 / from.piece.floorArea + (from.parent === HALL ? 0 : 2);
  };
  for (let pending = rooms.filter(({ onHall }) => !onHall); pending.length;) {
    let best: UsedRoom | undefined, parent = HALL, least = Infinity;
    for (const room of pending) {
      for (const j of room.neighbours) {
        const cost = rooms[j].parent === undefined ? Infinity : welcome(room, rooms[j]);
        if (cost < least) best = room, parent = j, least = cost;
      }
    }
    if (!best) break;
    best.parent = parent;
    order.push(rooms.indexOf(best));
    pending = pending.filter((room) => room !== best);
  }
  return order;
}

/** The cost of walking through a room of this use to reach some others. */
function passing(use: HouseUse, children: readonly UsedRoom[]): number {
  if (!children.length || DAY_ROOMS.includes(use) || use === "hall") return 0;
  if (use === "closet") return Infinity;
  if (use === "bathroom") return children.every((child) => child.use === "closet") ? 2 : Infinity;
  const own = children.every((child) => EN_SUITE.includes(child.use));
  return use === "bedroom" ? (own ? 0 : Infinity) : own ? 1 : 2;
}

/** The cost of entering a room of this use from another room, which may not have its use yet. */
function entering(use: HouseUse, from: HouseUse | undefined): number {
  if (from === "hall" || use === "closet" || use === "storage") return 0;
  if (use === "bathroom") return from === "kitchen" ? 5 : from ? 3 : 0;
  return (use === "bedroom" ? 2 : 0.5) + (from === "kitchen" ? 1 : from ? 0 : 2);
}
