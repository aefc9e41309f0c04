import { across, sizeOn } from "./boxes.ts";
import { hasFront, isFront } from "./halls.ts";
import { DOOR, type Side } from "./piece.ts";
import type { Plot } from "./plots.ts";
import { misfit, type RoomSizes } from "./program.ts";
import { areaOfWishes, suited, type Wish, worthOf } from "./wishes.ts";

/** A plot, the rooms that it should hold, and what they are likely to cost on the scale of `misfit`. */
export interface Lot {
  readonly plot: Plot;
  readonly wishes: readonly Wish[];
  readonly cost: number;
}

/** Lots that follow each other around a hall. */
export interface Allotment {
  readonly lots: readonly Lot[];
  /** 1 where they keep the order of their plots, and −1 where they go against it. */
  readonly sense: number;
  readonly cost: number;
}

const UNFIT = 5, NO_DOOR = 3.5, INNER = 0.25, OTHER_USE = 0.5;
const USUAL = 0.35; // What a room costs before its shape is known.
const WINDOW_WALL = 2.6, ROOM_FRONT = 2.3; // m of outside wall, and of hall, that a room takes.
const PAST_FRONT = 3; // m by which a room may reach past the end of a hall.
const ROOM_DEPTH = 5; // m. Floor that is further from a hall needs a branch, or is reached through another room.

/**
 * Shares wishes out among plots, keeping the order of both, unless that would cost more than `limit`. `hall` holds the
 * sides of the halls. Plots in a `ring` are tried from each start and both ways round.
 */
export function allot(
  plots: readonly Plot[],
  wishes: readonly Wish[],
  hall: readonly Side[],
  sizes: RoomSizes,
  limit: number,
  ring = false,
): Allotment | undefined {
  const count = plots.length, known: Lot[] = [], keys: number[] = [];
  let area = 0, tried = new Array<Lot>(count), best: Lot[] | undefined, bestSense = 1;
  for (let i = 0; i < count; i++) area += plots[i].area;
  const scale = area / areaOfWishes(wishes);
  for (let order = 0; order < (ring ? 2 * count : 1); order++) {
    const sense = order < count ? 1 : -1;
    let next = 0, wished = 0, filled = 0, cost = 0;
    for (let i = 0; i < count && cost <= limit; i++) {
      const at = (count + order + sense * i) % count, first = next;
      filled += plots[at].area;
      while (next < wishes.length && wished + scale * wishes[next].area / 2 < filled) {
        wished += scale * wishes[next++].area;
      }
      // Many orders give a plot the same wishes.
      const key = at + count * (first === next ? 0 : next + (wishes.length + 1) * first);
      let k = 0;
      while (k < keys.length && keys[k] !== key) k++;
      if (k === keys.length) {
        keys.push(key),
          known.push(lotOf(plots[at], next === first + 1 ? [wishes[first]] : wishes.slice(first, next), hall, sizes));
      }
      tried[i] = known[k];
      cost += known[k].cost;
    }
    if (!(cost <= limit)) continue;
    const spare = best ?? new Array<Lot>(count);
    best = tried, tried = spare, bestSense = sense, limit = cost;
  }
  return best && { lots: best, sense: bestSense, cost: limit };
}

/** Gives a plot as many of some wishes as it holds, and weighs the outcome. */
export function lotOf(plot: Plot, given: readonly Wish[], hall: readonly Side[], sizes: RoomSizes): Lot {
  const wishes = suited(given, plot.area, sizes), isSliver = plot.width < sizes.closet.leastWidth;
  let cost = 0;
  if (wishes !== given || isSliver) {
    for (let i = 0; i < given.length; i++) cost += worthOf(given[i]);
    for (let i = 0; !isSliver && i < wishes.length; i++) cost -= worthOf(wishes[i]);
  }
  if (isSliver) return { plot, wishes, cost: cost + Math.min(1.5, plot.area) };
  cost += wishes.length === 1 ? roomCost(plot, wishes[0], hasFront(plot, hall), sizes) : promise(plot, wishes, hall);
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

function promise(plot: Plot, wishes: readonly Wish[], hall: readonly Side[]): number {
  let wide = 0, light = 0;
  for (let i = 0; i < wishes.length; i++) {
    const { size } = wishes[i];
    wide = Math.max(wide, size.width);
    if (size.daylight > 1) light += WINDOW_WALL;
  }
  const off = Math.log(plot.area / areaOfWishes(wishes)), dark = Math.max(0, light - plot.facade);
  return wishes.length * (USUAL + 4 * off * off + 1.5 * Math.max(0, wide - plot.width)) + 0.8 * dark +
    (plot.isBox ? 0 : 0.4) + shortfall(plot, wishes, hall);
}

/** The cost of the rooms in a plot that the hall does not yet reach. */
export function shortfall({ bounds, area }: Plot, wishes: readonly Wish[], hall: readonly Side[]): number {
  let needed = 0, fronts = 0, doors = 0, served = 0;
  for (let i = 0; i < wishes.length; i++) if (wishes[i].onHall) needed++;
  for (let i = 0; i < hall.length; i++) {
    if (!isFront(bounds, hall[i])) continue;
    const { along } = hall[i], low = bounds.min[along], high = bounds.max[along];
    const from = Math.max(hall[i].from, low), to = Math.min(hall[i].to, high);
    const length = Math.min(to + PAST_FRONT, high) - Math.max(from - PAST_FRONT, low);
    served += length * Math.min(ROOM_DEPTH, sizeOn(bounds, across(along)));
    doors += Math.min(Math.floor((to - from) / DOOR + 0.01), Math.floor(length / ROOM_FRONT) || 1);
    fronts++;
  }
  if (!fronts) return NO_DOOR * needed;
  return 2 * Math.max(0, needed - doors) + 0.05 * Math.max(0, area - served) * needed / wishes.length;
}
