import { areaOf } from "../../geometry/polygon.ts";
import { sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { PlannedRoom, Portion } from "../block/portions.ts";
import { adjustRows } from "./adjust_rows.ts";
import type { FlatStorey } from "./cut_bands.ts";
import { cutRooms } from "./cut_rooms.ts";
import { drawOpen } from "./draw_open.ts";
import { drawRows } from "./draw_rows.ts";
import { drawShallow } from "./draw_shallow.ts";
import { withFarRooms } from "./far_rooms.ts";
import { type FlatFloor, floorsOf } from "./floor.ts";
import { judge, type JudgedPlan } from "./judge.ts";
import { drawPrograms, type FlatFeatures, type FlatProgram } from "./program.ts";
import type { RowPlan } from "./rows.ts";

/** One flat, before it has its balconies. */
export interface Flat {
  /** The room with the front door comes first. */
  readonly rooms: readonly PlannedRoom[];
  readonly has: FlatFeatures;
  /** How badly its rooms fit, on the scale of `misfit`. */
  readonly cost: number;
}

const DRAWS = { least: 30, most: 70 } as const; // They go on past the least only while none is sound.
const ROUNDS = [{ plans: 3, adjustments: 22 }, { plans: 1, adjustments: 70 }] as const;
// A pass is made where the best plan so far is worse than a good one by its margin, so most flats need only the first.
// The handicap is the cost of having no hall, beside that of the doors which open off the living room.
const PASSES = [
  { draw: drawWithHall, handicap: 0, margin: 0 },
  { draw: drawWithHall, handicap: 0, margin: 10 },
  { draw: drawOpen, handicap: 16, margin: 0 },
] as const;
const FORGIVEN = 2.6; // of the cost of each room that is left out, when the plans of two programs are compared
const MOST_PROGRAMS = 4;
const SHALLOW = [4.6, 6.4] as const; // m. Below this range a floor has one row of rooms, and above it two.
const HOPELESS = 130; // The cost of a plan with more faults than adjustments could mend.
// The cost of a good plan beyond that of its program. A program that could not win with one is not tried.
const GOOD_PLAN = { least: 2.5, perBedroom: 1.3 } as const;
const LONGEST_FACADE_CHANCE = 0.4; // of a draw that faces it, beside its turn among the others

/** Draws the rooms of a flat and lays them out in a portion, if it holds one. */
export function planFlat(portion: Portion, storey: FlatStorey, random: Random): Flat | undefined {
  const { measure, rules } = storey;
  const floors = floorsOf(portion, storey);
  if (!floors.length) return undefined;
  const drawn = drawPrograms(areaOf(portion.cell), rules, random);
  let best: Flat | undefined;
  for (const { draw, handicap, margin } of PASSES) {
    let programs = drawn;
    for (let tries = 0; programs.length && (!best || tries < MOST_PROGRAMS); tries++) {
      const [program, ...others] = programs;
      const hopedFor = handicap + program.cost + GOOD_PLAN.least + GOOD_PLAN.perBedroom * program.bedrooms;
      if (best && best.cost < hopedFor + margin) break;
      const plans = plansFor(program, floors, draw, random);
      for (const judged of plans) {
        const cost = handicap + judged.cost - forgivenOf(judged);
        if (best && cost >= best.cost) break;
        const rooms = cutRooms(portion.cell, judged, measure);
        if (!rooms) continue;
        best = { rooms, has: program.has, cost };
        break;
      }
      // Where these bedrooms found no place, more would not.
      programs = plans.length ? others : others.filter(({ bedrooms }) => bedrooms < program.bedrooms);
    }
  }
  return best && { ...best, rooms: withFarRooms(best.rooms, rules, measure) };
}

/** A flat would sooner go without a store or a study that it drew than without a bedroom. */
function forgivenOf({ program, boxes }: JudgedPlan): number {
  return sumOf(program.rooms, (room) => room.worth > 0 && room.use !== "hall" && !boxes.has(room) ? FORGIVEN : 0);
}

function drawWithHall(floor: FlatFloor, program: FlatProgram, random: Random): RowPlan | undefined {
  const isShallow = floor.body.max[1] - floor.body.min[1] < random.between(...SHALLOW);
  return (isShallow ? drawShallow : drawRows)(floor, program, random);
}

/** Adjusts the best few of some draws, and then the best of those. Returns the sound plans, the best first. */
function plansFor(
  program: FlatProgram,
  floors: readonly FlatFloor[],
  draw: typeof drawWithHall,
  random: Random,
): JudgedPlan[] {
  let kept: JudgedPlan[] = [];
  for (let i = 0; i < DRAWS.most && (i < DRAWS.least || !kept[0]?.isSound); i++) {
    const plan = draw(random.chance(LONGEST_FACADE_CHANCE) ? floors[0] : random.pick(floors), program, random);
    const judged = plan && judge(plan, program, kept[ROUNDS[0].plans - 1]?.cost ?? program.cost + HOPELESS);
    if (judged) kept = bestFirst([...kept, judged]);
  }
  for (const { plans, adjustments } of ROUNDS) {
    const adjusted = kept.slice(0, plans).map((judged) => improved(judged, adjustments, random));
    kept = bestFirst([...adjusted, ...kept.slice(plans, ROUNDS[0].plans)]);
  }
  return kept.filter(({ isSound }) => isSound);
}

function improved(best: JudgedPlan, adjustments: number, random: Random): JudgedPlan {
  for (let i = 0; i < adjustments; i++) {
    const plan = adjustRows(best.plan, best.program, random);
    best = (plan && judge(plan, best.program, best.cost, best)) ?? best;
  }
  return best;
}

function bestFirst(plans: JudgedPlan[]): JudgedPlan[] {
  return plans.sort((a, b) => a.cost - b.cost);
}
