import { innerBox } from "../../geometry/inner_box.ts";
import { areaOf, type Bounds2, boundsOf, contains, type Polygon } from "../../geometry/polygon.ts";
import type { Random } from "../../model/random.ts";
import { type Axis, boxOn, pointOn, reach } from "./boxes.ts";
import { type Core, type CoreNeeds, placeCore } from "./core.ts";
import { HALL_COST } from "./divide.ts";
import { type Layout, layOut, type Shell, shellOf } from "./floor.ts";
import { plateOf } from "./piece.ts";
import { type Field, fieldOf, fieldWithout } from "./plots.ts";
import type { RoomSizes } from "./program.ts";
import { fineSketch, type FloorTask, roughSketch, type Sketch } from "./sketch.ts";

/** A core, and a layout around it for each of the floors that were asked for. */
export interface Design {
  readonly shell: Shell;
  readonly layouts: readonly Layout[];
  readonly cost: number;
}

/** A core with a sketch for each floor. */
interface Scheme {
  readonly core: Core;
  readonly field: Field;
  readonly sketches: readonly Sketch[];
  readonly cost: number;
}

const BODY_WIDTH = 8; // m. A narrower rectangle counts for less as the body of a house.
// In one round: the cores that are roughly sketched, the best of those that are divided, and the halls tried for each.
const CORES = 6, SHORTLIST = 1, HALLS = 3, DIVIDED = 2;
const FUSSY_ROUNDS = 2, MOST_ROUNDS = 60, PLACES_A_ROUND = 60;
// The cost for each room that ends the search, how much each round eases that, and a room's floor over a bedroom's.
const GOOD = 0.85, PATIENCE = 0.08, ROOM_AREA = 1.2;

/**
 * Searches in rounds, each of which sketches many cores roughly, a few in full, and lays out the best. It ends when a
 * design is good enough, and what is good enough eases from round to round.
 */
export function searchDesign(
  outline: Polygon,
  needs: CoreNeeds,
  tasks: readonly FloorTask[],
  sizes: RoomSizes,
  random: Random,
): Design | undefined {
  const whole = fieldOf(outline), plate = plateOf(outline), body = innerBox(outline, BODY_WIDTH);
  const rooms = areaOf(outline) / (ROOM_AREA * sizes.bedroom.area), patience = PATIENCE * Math.max(1, rooms / 15);
  const cheapest = <T extends { cost: number }>(items: T[]): T[] => items.sort((a, b) => a.cost - b.cost);
  let best: Design | undefined;
  for (let round = 0; whole && round < MOST_ROUNDS; round++) {
    const rough: Scheme[] = [];
    for (let place = 0; place < PLACES_A_ROUND && rough.length < CORES; place++) {
      const area = round === 0 || random.chance(0.3) ? body : someBox(outline, random);
      const core = area && placeCore(outline, area, needs, round >= FUSSY_ROUNDS && random.chance(0.5), random);
      if (!core) continue;
      const field = fieldWithout(whole, [core.stair, core.shaft].flatMap((bay) => bay?.box ?? []));
      rough.push(schemeOf(core, field, tasks.map((task) => roughSketch(field, core, task, sizes, random))));
    }
    const fine = cheapest(rough).slice(0, SHORTLIST).map(({ core, field, sketches }) =>
      schemeOf(
        core,
        field,
        sketches.map((first) => {
          const others = Array.from({ length: HALLS - 1 }, () => roughSketch(field, core, first.task, sizes, random));
          const tried = cheapest([first, ...others]).slice(0, DIVIDED);
          return cheapest(tried.map((sketch) => fineSketch(field, sketch, sizes, random)))[0];
        }),
      )
    );
    const enough = (GOOD + patience * round) * rooms * tasks.length;
    for (const { core, sketches, cost: likely } of cheapest(fine)) {
      if (best && (best.cost <= enough || best.cost < likely)) break;
      const shell = shellOf(plate, core), layouts = sketches.map((sketch) => layOut(shell, sketch, sizes));
      const cost = layouts.reduce((sum, layout) => sum + (layout?.cost ?? Infinity), tasks.length * wasteCost(core));
      if (cost < (best?.cost ?? Infinity)) best = { shell, layouts: layouts as Layout[], cost };
    }
    if (best && best.cost <= enough) break;
  }
  return best;
}

function schemeOf(core: Core, field: Field, sketches: readonly Sketch[]): Scheme {
  return { core, field, sketches, cost: sketches.reduce((sum, { cost }) => sum + cost + wasteCost(core), 0) };
}

function wasteCost({ stair, shaft }: Core): number {
  return HALL_COST * (2 * (stair?.waste ?? 0) + 4 * (shaft?.waste ?? 0));
}

/** A rectangle that is grown from a random point until it meets the outline on all sides. */
function someBox(outline: Polygon, random: Random): Bounds2 | undefined {
  const { min, max } = boundsOf(outline.outer), axis: Axis = random.pick([0, 1]), other = axis ? 0 : 1;
  const u = random.between(min[axis], max[axis]), v = random.between(min[other], max[other]);
  if (!contains(outline, pointOn(axis, u, v))) return undefined;
  const half = random.between(1, 3), [v0, v1] = [-1, 1].map((way) => reach(outline, other, v, way, u - half, u + half));
  if (v1 - v0 < 2) return undefined;
  return boxOn(axis, reach(outline, axis, u, -1, v0, v1), reach(outline, axis, u, 1, v0, v1), v0, v1);
}
