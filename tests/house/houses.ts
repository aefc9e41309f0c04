import * as fc from "fast-check";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { addRoof } from "../../lib/fabric/roof/add_roof.ts";
import type { Vec2 } from "../../lib/geometry/vec2.ts";
import type { Building } from "../../lib/model/building.ts";
import { type Options, resolveOptions } from "../../lib/model/options.ts";
import { planHouse } from "../../lib/plan/house/plan_house.ts";

/** A house with its roof, doors and windows, and nothing in it. */
export function emptyHouse(options: Options): Building {
  return addWindows(addDoors(addRoof(assemble(planHouse(resolveOptions(options))))));
}

export function seeds(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i + 1);
}

const metres = (min: number, max: number) => fc.integer({ min: 100 * min, max: 100 * max }).map((cm) => cm / 100);

/** Slanted and concave outlines: corners at uneven distances around a point. */
const jagged = fc.array(metres(5.5, 9), { minLength: 5, maxLength: 9 }).map((radii) => ({
  outer: radii.map((r, i): Vec2 => {
    const angle = 2 * Math.PI * i / radii.length;
    return [1.2 * r * Math.cos(angle), r * Math.sin(angle)];
  }),
}));

/** Square outlines with steps in both long walls. */
const stepped = fc.array(fc.tuple(metres(3, 5), metres(0, 3), metres(8, 12)), { minLength: 3, maxLength: 4 })
  .map((bays) => {
    const front: Vec2[] = [], back: Vec2[] = [];
    let x = 0;
    for (const [width, low, high] of bays) {
      front.push([x, low], [x + width, low]);
      back.unshift([x + width, high], [x, high]);
      x += width;
    }
    return { outer: [...front, ...back] };
  });

const courtyard = fc.tuple(metres(3, 6), metres(3, 5), metres(4, 6)).map(([x, y, wing]) => {
  const box = (from: number, by: number): Vec2[] => [[from, from], [by + x, from], [by + x, by + y], [from, by + y]];
  return { outer: box(0, 2 * wing), holes: [box(wing, wing)] };
});

const rounded = fc.tuple(metres(5, 8), fc.integer({ min: 12, max: 24 })).map(([r, count]) => ({
  outer: seeds(count).map((i): Vec2 => [r * Math.cos(2 * Math.PI * i / count), r * Math.sin(2 * Math.PI * i / count)]),
}));

export const onAnyOutline = fc.record({
  footprint: fc.oneof(jagged, stepped, courtyard, rounded),
  seed: fc.nat(),
  storeys: fc.integer({ min: 1, max: 3 }),
});
