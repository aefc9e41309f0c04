import { type Polygon, polygonOf, type Ring } from "../../geometry/polygon.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { HOUSE_SHAPES } from "../../model/options/house.ts";
import { streamOf } from "../../model/random.ts";

type Shape = (typeof HOUSE_SHAPES)[number];

const SHAPES: readonly Shape[] = ["rectangle", "rectangle", "rectangle", "L", "L", "L", "T", "T", "U"];
// m² of outline, for one, two and three storeys.
const AREAS = [[90, 165], [72, 118], [64, 96]] as const;
const ROOMIER: Record<Shape, number> = { rectangle: 1, L: 1.08, T: 1.08, U: 1.25 };
const WING_SHARE: Record<Shape, number> = { rectangle: 0, L: 0.17, T: 0.16, U: 0.18 };
const COURT = 2.8; // m, the least gap between the wings of a U.

/** The outline of a house that has no footprint: a main range, with a wing or two on one side. */
export function seededOutline({ seed, house }: ResolvedOptions, storeys: number): Polygon {
  const random = streamOf(seed, "outline"), picked = random.pick(SHAPES), shape = house.shape ?? picked;
  const [least, most] = AREAS[storeys - 1], drawn = random.between(least, most) * ROOMIER[shape];
  const area = house.area ?? drawn, wings = area * WING_SHARE[shape] * random.between(0.75, 1.2);
  const round = (length: number): number => Math.round(length * 10) / 10;
  const proportion = shape === "U" ? random.between(1.6, 2) : random.between(1.1, 1.75);
  const depth = round(Math.min(10.4, Math.sqrt((area - wings) / proportion))), length = round((area - wings) / depth);
  const widest = shape === "U" ? (length - COURT) / 2 : 0.55 * length;
  const width = round(Math.min(widest, depth, Math.max(3.9, Math.sqrt(wings) * random.between(0.9, 1.3))));
  const tip = round(depth + wings / width / (shape === "U" ? 2 : 1));
  const from = round((length - width) * random.between(0.35, 0.65)), to = round(from + width);
  const far = round(length - width);
  const backs: Record<Shape, Ring> = {
    rectangle: [[length, depth], [0, depth]],
    L: [[length, depth], [width, depth], [width, tip], [0, tip]],
    T: [[length, depth], [to, depth], [to, tip], [from, tip], [from, depth], [0, depth]],
    U: [[length, tip], [far, tip], [far, depth], [width, depth], [width, tip], [0, tip]],
  };
  const flipX = random.chance(0.5), flipY = random.chance(0.5), ring: Ring = [[0, 0], [length, 0], ...backs[shape]];
  return polygonOf(ring.map(([x, y]) => [flipX ? round(length - x) : x, flipY ? round(tip - y) : y]));
}
