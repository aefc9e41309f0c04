import { type Polygon, polygonOf, type Ring } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { HOUSE_SHAPES } from "../../model/options/house.ts";
import { streamOf } from "../../model/random.ts";

type Shape = (typeof HOUSE_SHAPES)[number];

const SHAPES: readonly Shape[] = ["rectangle", "rectangle", "rectangle", "L", "L", "L", "T", "T", "U", "U"];
// m² of outline, for one, two and three storeys. Wings need more, because each must hold a room.
const AREAS = [[90, 160], [70, 112], [62, 92]] as const;
const LEAST_AREA: Record<Shape, number> = { rectangle: 0, L: 78, T: 84, U: 125 };
const WING = { width: [3.9, 5.2], depth: [2.6, 4.4], share: 0.26 } as const; // m, and at most this share of the area.
const BEDROOM = 20; // m² of outline for each bedroom, with its share of halls and bathrooms.
const COURT = 2.8; // m, the least gap between the wings of a U.
const DEEPEST = 10.2; // m

/** The outline of a house that has no footprint: a main range, with a wing or two on one side. */
export function seededOutline({ seed, house }: ResolvedOptions, storeys: number): Polygon {
  const random = streamOf(seed, "outline"), [least, most] = areasFor(storeys, house.bedrooms);
  const suitable = SHAPES.filter((shape) => LEAST_AREA[shape] <= (house.area ?? most));
  const picked = random.pick(suitable), shape = house.shape ?? picked, smallest = Math.max(least, LEAST_AREA[shape]);
  const seeded = random.between(smallest, Math.max(most, 1.2 * smallest)), area = house.area ?? seeded;
  const round = (length: number): number => rounded(length, 1);
  const count = shape === "rectangle" ? 0 : shape === "U" ? 2 : 1, usual = random.between(...WING.width);
  const wings = Math.min(WING.share * area, count * usual * random.between(...WING.depth));
  const proportion = shape === "U" ? random.between(1.7, 2.1) : random.between(1.1, 1.7);
  const depth = round(Math.min(DEEPEST, Math.sqrt((area - wings) / proportion))),
    length = round((area - wings) / depth);
  const width = round(Math.min(usual, shape === "U" ? (length - COURT) / 2 : 0.55 * length));
  const tip = round(depth + wings / width / (count || 1));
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

function areasFor(storeys: number, bedrooms?: number): readonly [least: number, most: number] {
  if (!bedrooms) return AREAS[storeys - 1];
  const onOneFloor = Math.ceil(bedrooms / Math.max(1, storeys - 1));
  const least = Math.max(storeys > 1 ? AREAS[storeys - 1][0] : 0, (storeys > 1 ? 32 : 60) + BEDROOM * onOneFloor);
  return [least, 1.12 * least];
}
