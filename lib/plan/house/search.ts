import { innerBox } from "../../geometry/inner_box.ts";
import { areaOf, type Bounds2, boundsOf, contains, type Polygon } from "../../geometry/polygon.ts";
import type { Random } from "../../model/random.ts";
import { type Axis, boxOn, pointOn, reach } from "./boxes.ts";
import { type Core, type CoreNeeds, placeCore } from "./core.ts";
import { type FloorTask, type Layout, layOut, shellOf } from "./floor.ts";
import { plateOf } from "./piece.ts";
import type { RoomSizes } from "./program.ts";

/** A core, and a layout around it for each of the floors that were asked for. */
export interface Design {
  readonly core: Core;
  readonly layouts: readonly Layout[];
}

const BODY_WIDTH = 8; // m. A narrower rectangle counts for less as the body of a house.
const MOST_PLACES = 1500, PLACES_IN_BODY = 60, MOST_CORES = 150, TRIES_A_FLOOR = 3;
// The cost for each 15 m² of floor that ends the search, and how much that is relaxed with each core.
const GOOD = 0.85, PATIENCE = 0.035, ROOM_AREA = 15;

/** Tries cores and layouts until one is good enough, and returns the best. What is good enough eases on the way. */
export function searchDesign(
  outline: Polygon,
  needs: CoreNeeds,
  tasks: readonly FloorTask[],
  sizes: RoomSizes,
  random: Random,
): Design | undefined {
  const plate = plateOf(outline), body = innerBox(outline, BODY_WIDTH), rooms = areaOf(outline) / ROOM_AREA;
  const patience = PATIENCE * Math.max(1, rooms / 15);
  let best: Design | undefined, least = Infinity, cores = 0;
  for (let place = 0; place < MOST_PLACES && cores < MOST_CORES; place++) {
    const area = place < PLACES_IN_BODY || random.chance(0.2) ? body : someBox(outline, random);
    const core = area && placeCore(outline, area, needs, random);
    if (!core) continue;
    const shell = shellOf(plate, core, sizes), enough = (GOOD + patience * cores++) * rooms, layouts: Layout[] = [];
    let total = 0;
    for (const task of tasks) {
      let chosen: Layout | undefined;
      for (let i = 0; i < TRIES_A_FLOOR && !(chosen && chosen.cost <= enough); i++) {
        const layout = layOut(shell, task, random);
        if (layout && (!chosen || layout.cost < chosen.cost)) chosen = layout;
      }
      total += chosen?.cost ?? Infinity;
      if (total >= least) break;
      layouts.push(chosen!);
    }
    if (total < least) [best, least] = [{ core, layouts }, total];
    if (least <= enough * tasks.length) break;
  }
  return best;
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
