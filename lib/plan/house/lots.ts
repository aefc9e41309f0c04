import { sizeOn } from "./boxes.ts";
import { frontsOf } from "./halls.ts";
import { DOOR, type Side } from "./piece.ts";
import type { Plot } from "./plots.ts";
import { areaOfWishes, misfit, type RoomSizes, suited, type Wish, worthOf } from "./program.ts";

/** A plot, the rooms that it should hold, and what they are likely to cost on the scale of `misfit`. */
export interface Lot {
  readonly plot: Plot;
  readonly wishes: readonly Wish[];
  readonly cost: number;
}

const UNFIT = 5, NO_DOOR = 3.5, INNER = 0.25, OTHER_USE = 0.5;
const USUAL = 0.35; // What a room costs before its shape is known.
const ROOM_DEPTH = 5; // m. Floor that is further from a hall needs a branch, or is reached through another room.

/**
 * Shares wishes out among plots, keeping the order of both, unless that would cost more than `limit`. `hall` holds the
 * sides of the halls.
 */
export function allot(
  plots: readonly Plot[],
  wishes: readonly Wish[],
  hall: readonly Side[],
  sizes: RoomSizes,
  limit: number,
): Lot[] | undefined {
  const scale = plots.reduce((sum, { area }) => sum + area, 0) / areaOfWishes(wishes), lots: Lot[] = [];
  let next = 0, wished = 0, filled = 0, cost = 0;
  for (const plot of plots) {
    const first = next;
    filled += plot.area;
    while (next < wishes.length && wished + scale * wishes[next].area / 2 < filled) {
      wished += scale * wishes[next++].area;
    }
    const lot = lotOf(plot, wishes.slice(first, next), hall, sizes);
    if ((cost += lot.cost) > limit) return undefined;
    lots.push(lot);
  }
  return lots;
}

/** Gives a plot as many of some wishes as it holds, and weighs the outcome. */
export function lotOf(plot: Plot, given: readonly Wish[], hall: readonly Side[], sizes: RoomSizes): Lot {
  const wishes = suited(given, plot.area, sizes), isSliver = plot.width < sizes.closet.leastWidth;
  let cost = 0;
  if (wishes !== given || isSliver) {
    for (const wish of given) cost += worthOf(wish);
    for (const wish of isSliver ? [] : wishes) cost -= worthOf(wish);
  }
  if (isSliver) return { plot, wishes, cost: cost + Math.min(1.5, plot.area) };
  const fronts = frontsOf(plot, hall);
  cost += wishes.length === 1 ? roomCost(plot, wishes[0], fronts.length > 0, sizes) : promise(plot, wishes, fronts);
  return { plot, wishes, cost };
}

function roomCost(plot: Plot, wish: Wish, hasDoor: boolean, sizes: RoomSizes): number {
  const own = misfit(plot, wish.size) + (hasDoor ? 0 : wish.onHall ? NO_DOOR : INNER), swap = OTHER_USE + worthOf(wish);
  if (own <= swap) return own;
  const other = plot.floorArea > 8
    ? misfit(plot, sizes.bedroom) + (hasDoor ? 0 : NO_DOOR)
    : OTHER_USE + Math.min(misfit(plot, sizes.storage), misfit(plot, sizes.closet));
  return Math.min(own, swap + Math.min(UNFIT, other));
}

function promise(plot: Plot, wishes: readonly Wish[], fronts: readonly Side[]): number {
  let wide = 0, light = 0;
  for (const { size } of wishes) {
    wide = Math.max(wide, size.width);
    if (size.daylight > 1) light += 2.6;
  }
  const off = Math.log(plot.area / areaOfWishes(wishes)), dark = Math.max(0, light - plot.facade);
  return wishes.length * (USUAL + 4 * off * off + 1.5 * Math.max(0, wide - plot.width)) + 0.8 * dark +
    (plot.isBox ? 0 : 0.4) + shortfall(plot, wishes, fronts);
}

/** The cost of the rooms in a plot that the hall does not yet reach. */
export function shortfall({ bounds, area }: Plot, wishes: readonly Wish[], fronts: readonly Side[]): number {
  let needed = 0, doors = 0, served = 0;
  for (const { onHall } of wishes) if (onHall) needed++;
  if (!fronts.length) return NO_DOOR * needed;
  for (const { along, from, to } of fronts) {
    const length = Math.min(to + 3, bounds.max[along]) - Math.max(from - 3, bounds.min[along]);
    served += length * Math.min(ROOM_DEPTH, sizeOn(bounds, along ? 0 : 1));
    doors += Math.min(Math.floor((to - from) / DOOR + 0.01), Math.floor(length / 2.3) || 1);
  }
  return 2 * Math.max(0, needed - doors) + 0.05 * Math.max(0, area - served) * needed / wishes.length;
}
