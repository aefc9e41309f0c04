import type { Brief, HouseUse, RoomSizes } from "./program.ts";

/** A room that a floor should have. */
export interface Wish {
  readonly use: HouseUse;
  readonly size: RoomSizes[HouseUse];
  /** Of its cell, walls included. */
  readonly area: number;
  /** Lower ones are kept when the floor runs out. */
  readonly rank: number;
  /** Whether it needs a door from the hall. */
  readonly onHall: boolean;
}

/** Every room of a brief at its full size, and the area that those of each rank take. */
export interface WishList {
  readonly wishes: readonly Wish[];
  readonly rankAreas: Float64Array;
  readonly mayAddBedrooms: boolean;
}

const WITH_WALLS = 1.08; // A cell's area over its floor's.
const MORE_ROOMS: readonly HouseUse[] = ["bedroom", "bathroom", "bedroom", "office", "living", "bedroom", "storage"];
const FILLED = 0.72; // The share of its area from which a spare room is worth adding.
const LAST_RANK = 12;

/** Sizes the rooms of a brief, with its foyer or without. */
export function wishListOf({ rooms, bedrooms }: Brief, sizes: RoomSizes, foyer: boolean): WishList {
  const wishes: Wish[] = [], rankAreas = new Float64Array(LAST_RANK + 1);
  for (const { use, rank, scale = 1, inner } of rooms) {
    if (use === "hall" && !foyer) continue;
    const size = sizes[use], area = size.area * scale * WITH_WALLS;
    wishes.push({ use, size, rank, area, onHall: !inner && use !== "dining" && use !== "kitchen" });
    rankAreas[rank] += area;
  }
  return { wishes, rankAreas, mayAddBedrooms: bedrooms === undefined };
}

/** The rooms that fill an area, in their order around the hall. Where it is tight, the essential ones shrink. */
export function wishesFor(list: WishList, sizes: RoomSizes, area: number): Wish[] {
  let left = area, last = -1;
  for (; last < LAST_RANK; last++) {
    const more = list.rankAreas[last + 1];
    if (last >= 0 && more > 0 && left < 0.85 * more) break;
    left -= more;
  }
  const squeeze = Math.min(1, area / (area - left)), wishes: Wish[] = [];
  for (const wish of list.wishes) {
    if (wish.rank > last) continue;
    const { use, size, rank, onHall } = wish, own = Math.max(squeeze * wish.area, WITH_WALLS * size.leastArea);
    wishes.push(own === wish.area ? wish : { use, size, rank, area: own, onHall });
  }
  for (let i = 0; left > 2 * sizes.bedroom.area; i++) {
    const usual = MORE_ROOMS[i % MORE_ROOMS.length],
      use = usual === "bedroom" && !list.mayAddBedrooms ? "office" : usual;
    const wish = spareWish(use, sizes[use]);
    wishes.push(wish);
    left -= wish.area;
  }
  return wishes;
}

/** Drops or adds wishes until they about fill an area. */
export function suited(wishes: readonly Wish[], area: number, sizes: RoomSizes): readonly Wish[] {
  let kept: Wish[] | undefined, count = wishes.length, wished = areaOfWishes(wishes);
  for (; count > 1 && 0.75 * wished > area; count--) {
    kept ??= wishes.slice();
    let last = 0;
    for (let i = 1; i < count; i++) if (kept[i].rank >= kept[last].rank) last = i;
    wished -= kept[last].area;
    for (let i = last + 1; i < count; i++) kept[i - 1] = kept[i];
    kept.pop();
  }
  for (; !count || (1.45 * wished < area && area > 1.3 * sizes.bedroom.area); count++) {
    const wish = fillerFor(area - wished, sizes);
    if (count) (kept ??= wishes.slice()).push(wish);
    else kept = [wish];
    wished += wish.area;
  }
  return kept ?? wishes;
}

/** What it costs to go without a wished room. */
export function worthOf({ rank, use }: Wish): number {
  if (rank === LAST_RANK) return use === "bedroom" ? -0.3 : -0.9;
  return rank === 0 ? 4 : rank < 4 ? 1.3 : use === "bedroom" ? 0.9 : 0.1;
}

/** The area that some wishes take. */
export function areaOfWishes(wishes: readonly Wish[]): number {
  let area = 0;
  for (let i = 0; i < wishes.length; i++) area += wishes[i].area;
  return area;
}

function fillerFor(area: number, { bedroom, bathroom, storage, closet }: RoomSizes): Wish {
  if (area > FILLED * bedroom.area) return spareWish("bedroom", bedroom);
  if (area > FILLED * bathroom.area) return spareWish("bathroom", bathroom);
  return area > FILLED * storage.area ? spareWish("storage", storage) : spareWish("closet", closet);
}

function spareWish(use: HouseUse, size: Wish["size"]): Wish {
  return { use, size, rank: LAST_RANK, area: size.area * WITH_WALLS, onHall: use === "bedroom" };
}
