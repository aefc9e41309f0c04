import type { Random } from "../../model/random.ts";
import { common, EVERYWHERE, SAME, sizeOn } from "./boxes.ts";
import type { Core } from "./core.ts";
import { divide, HALL_COST } from "./divide.ts";
import { around, mainHall, type Strip } from "./halls.ts";
import { allot, type Lot } from "./lots.ts";
import { DOOR } from "./piece.ts";
import { type Field, plotIn } from "./plots.ts";
import { type Brief, type RoomSizes, type Wish, wishesFor, worthOf } from "./program.ts";

/** What is asked of one floor. */
export interface FloorTask {
  readonly brief: Brief;
  readonly ground: boolean;
  readonly hallLength: number;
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

/** Draws a main hall, and shares the rooms out around it in the order that promises most. */
export function roughSketch(field: Field, core: Core, task: FloorTask, sizes: RoomSizes, random: Random): Sketch {
  const main = mainHall(field, core, task.hallLength, task.ground && random.chance(HALL_TO_DOOR), random);
  const { along, box } = main, hasDoor = box.min[along] === core.run[0] || box.max[along] === core.run[1];
  const plots = around(EVERYWHERE, field.bounds, main, random).map((each) => plotIn(field, each));
  const area = plots.reduce((sum, plot) => sum + plot.area, 0);
  const wishes = wishesFor(task.brief, sizes, area, task.ground && !hasDoor);
  let lots: Lot[] = [], sense = 1, least = Infinity;
  for (const way of [1, -1]) {
    for (let start = 0; start < plots.length; start++) {
      const ring = plots.map((_, i) => plots[(plots.length + start + way * i) % plots.length]);
      const tried = allot(ring, wishes, main.sides, sizes, least);
      if (tried) lots = tried, sense = way, least = costOf(tried, []);
    }
  }
  return { task, halls: [main], wishes, lots, sense, cost: least + hallCost([main]) };
}

/** Divides the lots of a rough sketch into rooms. */
export function fineSketch(field: Field, rough: Sketch, sizes: RoomSizes, random: Random): Sketch {
  const { task, wishes, sense } = rough, halls = [...rough.halls], lots: Lot[] = [];
  const floor = { field, halls, sides: [...halls[0].sides], sizes, sense, random };
  for (const lot of rough.lots) divide(lot, floor, lots);
  let cost = costOf(lots, halls) + apartCost(lots);
  for (const wish of wishes) if (!lots.some((lot) => lot.wishes[0] === wish)) cost += worthOf(wish);
  return { task, halls, wishes, lots, sense, cost };
}

/** The cost of a living room, a dining room and a kitchen that do not follow on from each other. */
function apartCost(lots: readonly Lot[]): number {
  const chain = DAY_ROOMS.flatMap((use) => lots.find(({ wishes }) => wishes[0].use === use)?.plot.bounds ?? []);
  let links = 0;
  for (let i = 0; i < chain.length; i++) {
    for (let j = 0; j < i; j++) {
      const both = common(chain[i], chain[j]), x = sizeOn(both, 0), y = sizeOn(both, 1);
      if (Math.min(x, y) > -SAME && Math.max(x, y) > DOOR) links++;
    }
  }
  return APART * Math.max(0, chain.length - 1 - links);
}

/** What the floor that halls take costs. */
export function hallCost(halls: readonly Strip[]): number {
  return halls.reduce((sum, { box }) => sum + HALL_COST * sizeOn(box, 0) * sizeOn(box, 1), 0);
}

function costOf(lots: readonly Lot[], halls: readonly Strip[]): number {
  return lots.reduce((sum, { cost }) => sum + cost, hallCost(halls));
}
