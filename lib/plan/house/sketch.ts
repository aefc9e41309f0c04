import { type Bounds2, boundsMeet, EVERYWHERE } from "../../geometry/polygon.ts";
import type { Random } from "../../model/random.ts";
import { common, SAME, sizeOn } from "./boxes.ts";
import type { Core } from "./core.ts";
import { divide, HALL_COST } from "./divide.ts";
import { around, mainHall, type Strip } from "./halls.ts";
import { allot, type Lot } from "./lots.ts";
import { DOOR } from "./piece.ts";
import { type Field, type Plot, plotIn } from "./plots.ts";
import type { Brief, RoomSizes } from "./program.ts";
import { type Wish, wishesFor, type WishList, worthOf } from "./wishes.ts";

/** What is asked of one floor. */
export interface FloorTask {
  readonly brief: Brief;
  readonly ground: boolean;
  readonly hallLength: number;
  /** Its rooms where the hall reaches the front door, and where it does not. */
  readonly withDoor: WishList;
  readonly withoutDoor: WishList;
}

/** A floor as rectangles, which the outline and the core have yet to trim, with its likely cost. */
export interface Sketch {
  readonly task: FloorTask;
  readonly halls: readonly Strip[];
  readonly wishes: readonly Wish[];
  readonly lots: readonly Lot[];
  /** 1 where the wishes go anticlockwise around the hall, and −1 where they go clockwise. */
  readonly sense: number;
  readonly cost: number;
}

const DAY_ROOMS = ["living", "dining", "kitchen"] as const;
const APART = 2;
const HALL_TO_DOOR = 0.3; // The chance that the ground floor's hall runs to the front door, in place of a foyer.

/**
 * Draws a main hall, and shares the rooms out around it in the order that promises most. A sketch that would cost more
 * than `limit` is left without lots, at an infinite cost.
 */
export function roughSketch(
  field: Field,
  core: Core,
  task: FloorTask,
  sizes: RoomSizes,
  random: Random,
  limit = Infinity,
): Sketch {
  const main = mainHall(field, core, task.hallLength, task.ground && random.chance(HALL_TO_DOOR), random);
  const { along, box } = main, hasDoor = box.min[along] === core.run[0] || box.max[along] === core.run[1];
  const boxes = around(EVERYWHERE, field.bounds, main, random), halls = [main], spent = hallCost(halls);
  if (spent > limit) return { task, halls, wishes: [], lots: [], sense: 1, cost: Infinity };
  const plots: Plot[] = [];
  let area = 0;
  for (let i = 0; i < boxes.length; i++) area += (plots[i] = plotIn(field, boxes[i])).area;
  const wishes = wishesFor(hasDoor ? task.withDoor : task.withoutDoor, sizes, area);
  const best = allot(plots, wishes, main.sides, sizes, limit - spent, true);
  return {
    task,
    halls,
    wishes,
    lots: best?.lots ?? [],
    sense: best?.sense ?? 1,
    cost: (best?.cost ?? Infinity) + spent,
  };
}

/** Divides the lots of a rough sketch into rooms. */
export function fineSketch(field: Field, rough: Sketch, sizes: RoomSizes, random: Random): Sketch {
  const { task, wishes, sense } = rough, halls = [...rough.halls], lots: Lot[] = [];
  const floor = { field, halls, sides: [...halls[0].sides], sizes, sense, random };
  for (const lot of rough.lots) divide(lot, floor, lots);
  let cost = lots.reduce((sum, { cost }) => sum + cost, hallCost(halls)) + apartCost(lots);
  for (const wish of wishes) if (!lots.some((lot) => lot.wishes[0] === wish)) cost += worthOf(wish);
  return { task, halls, wishes, lots, sense, cost };
}

/** The cost of a living room, a dining room and a kitchen that do not follow on from each other. */
function apartCost(lots: readonly Lot[]): number {
  const chain: Bounds2[] = [];
  for (const use of DAY_ROOMS) {
    const lot = lots.find(({ wishes }) => wishes[0].use === use);
    if (lot) chain.push(lot.plot.bounds);
  }
  let links = 0;
  for (let i = 0; i < chain.length; i++) {
    for (let j = 0; j < i; j++) {
      if (!boundsMeet(chain[i], chain[j], SAME)) continue;
      const both = common(chain[i], chain[j]);
      if (Math.max(sizeOn(both, 0), sizeOn(both, 1)) > DOOR) links++;
    }
  }
  return APART * Math.max(0, chain.length - 1 - links);
}

/** What the floor that halls take costs. */
export function hallCost(halls: readonly Strip[]): number {
  return halls.reduce((sum, { box }) => sum + HALL_COST * sizeOn(box, 0) * sizeOn(box, 1), 0);
}
