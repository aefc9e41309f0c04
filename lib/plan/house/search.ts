import { innerBox } from "../../geometry/inner_box.ts";
import { areaOf, type Bounds2, boundsOf, contains, type Polygon } from "../../geometry/polygon.ts";
import type { Random } from "../../model/random.ts";
import { type Axis, boxOn, pointOn, reach } from "./boxes.ts";
import { type Core, type CoreNeeds, placeCore } from "./core.ts";
import { HALL_COST } from "./divide.ts";
import { type Layout, layOut, type Shell, shellOf } from "./floor.ts";
import { type Plate, plateOf } from "./piece.ts";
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
// In one round: the cores that are sketched, the halls tried on each floor of the best, and those that are divided.
const CORES = 6, HALLS = 3, DIVIDED = 2;
const NEAR_MISS = 1.3; // Of the cost that is good enough.
const FUSSY_ROUNDS = 2, MOST_ROUNDS = 60, PLACES_A_ROUND = 60;
// The cost for each room that ends the search, how much each round eases that, and a room's floor over a bedroom's.
const GOOD = 0.85, PATIENCE = 0.08, ROOM_AREA = 1.2;
const MANY_ROOMS = 15; // Past this, each round costs so much that patience runs out sooner.

/**
 * Searches in rounds, each of which sketches some cores roughly and lays out the best. It ends when a design is good
 * enough, and what is good enough eases from round to round.
 */
export function searchDesign(
  outline: Polygon,
  needs: CoreNeeds,
  tasks: readonly FloorTask[],
  sizes: RoomSizes,
  random: Random,
): Design | undefined {
  const plate = plateOf(outline), whole = fieldOf(plate), body = innerBox(outline, BODY_WIDTH);
  const rooms = areaOf(outline) / (ROOM_AREA * sizes.bedroom.area),
    patience = PATIENCE * Math.max(1, rooms / MANY_ROOMS);
  let best: Design | undefined;
  for (let round = 0; whole && round < MOST_ROUNDS; round++) {
    if (best && best.cost <= (GOOD + patience * (round - 1)) * rooms * tasks.length) break;
    const schemes: Scheme[] = [], fussy = round < FUSSY_ROUNDS;
    // While nothing has worked, what looks best has misled, so every other round leaves the choice to chance.
    const byChance = !best && !fussy && round % 2 === 1;
    let cheapest: Scheme | undefined;
    for (let place = 0; place < PLACES_A_ROUND && schemes.length < CORES; place++) {
      const box = fussy || random.chance(0.3) ? body : someBox(outline, random);
      const core = box && placeCore(whole, box, needs, !fussy && random.chance(0.5), random);
      if (!core) continue;
      const scheme = schemeOf(whole, core, tasks, sizes, byChance ? Infinity : cheapest?.cost ?? Infinity, random);
      schemes.push(scheme);
      if (!cheapest || scheme.cost < cheapest.cost) cheapest = scheme;
    }
    if (!cheapest) continue;
    const scheme = byChance ? random.pick(schemes) : cheapest;
    const toBeat = best?.cost ?? Infinity, enough = (GOOD + patience * round) * rooms * tasks.length;
    best = designOf(scheme, plate, sizes, enough, toBeat, random) ?? best;
  }
  return best;
}

/** Sketches each floor around a core, but stops sharing out rooms once that would cost more than `limit`. */
function schemeOf(
  whole: Field,
  core: Core,
  tasks: readonly FloorTask[],
  sizes: RoomSizes,
  limit: number,
  random: Random,
): Scheme {
  const taken: Bounds2[] = [], sketches: Sketch[] = [];
  if (core.stair) taken.push(core.stair.box);
  if (core.shaft) taken.push(core.shaft.box);
  const field = fieldWithout(whole, taken);
  let left = limit - tasks.length * wasteCost(core);
  for (const task of tasks) {
    const sketch = roughSketch(field, core, task, sizes, random, left);
    sketches.push(sketch);
    if (left < Infinity) left -= sketch.cost;
  }
  return { core, field, sketches, cost: costOf(core, sketches) };
}

/** Lays a scheme out, if that costs less than `toBeat`. A near miss of `enough` has its worst floor tried again. */
function designOf(
  { core, field, sketches: rough }: Scheme,
  plate: Plate,
  sizes: RoomSizes,
  enough: number,
  toBeat: number,
  random: Random,
): Design | undefined {
  const refined = (first: Sketch): Sketch => {
    const halls = [first];
    while (halls.length < HALLS) {
      const limit = halls.length < DIVIDED ? Infinity : halls[DIVIDED - 1].cost;
      insertByCost(halls, roughSketch(field, core, first.task, sizes, random, limit));
    }
    let best = fineSketch(field, halls[0], sizes, random);
    for (let i = 1; i < DIVIDED; i++) {
      const other = fineSketch(field, halls[i], sizes, random);
      if (other.cost < best.cost) best = other;
    }
    return best;
  };
  const sketches = rough.map(refined);
  if (costOf(core, sketches) >= toBeat) return undefined;
  const shell = shellOf(plate, core), layouts: Layout[] = [];
  for (const sketch of sketches) {
    const layout = layOut(shell, sketch, sizes);
    if (!layout) return undefined;
    layouts.push(layout);
  }
  if (costOf(core, layouts) > enough && costOf(core, layouts) < NEAR_MISS * enough) {
    const worst = layouts.reduce((most, { cost }, i) => cost >= layouts[most].cost ? i : most, 0);
    const sketch = refined(roughSketch(field, core, rough[worst].task, sizes, random));
    const layout = sketch.cost < layouts[worst].cost ? layOut(shell, sketch, sizes) : undefined;
    if (layout && layout.cost < layouts[worst].cost) layouts[worst] = layout;
  }
  const cost = costOf(core, layouts);
  return cost < toBeat ? { shell, layouts, cost } : undefined;
}

function insertByCost(sketches: Sketch[], sketch: Sketch): void {
  let at = sketches.length;
  for (; at > 0 && sketches[at - 1].cost > sketch.cost; at--) sketches[at] = sketches[at - 1];
  sketches[at] = sketch;
}

function costOf(core: Core, floors: readonly { cost: number }[]): number {
  return floors.reduce((sum, { cost }) => sum + cost + wasteCost(core), 0);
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
