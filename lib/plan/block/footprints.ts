import { clipHalf } from "../../geometry/convex.ts";
import { rectangle, type Ring } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import type { Random } from "../../model/random.ts";

const decimetres = (random: Random, low: number, high: number): number => rounded(random.between(low, high), 1);

/**
 * A seeded outline for an office or an apartment block: a bar, an L or, for offices, a T. Taller ones are larger, for
 * their core.
 */
export function blockOutline(random: Random, homes: boolean, storeys: number): Ring {
  const depth = (homes ? decimetres(random, 14.5, 17) : decimetres(random, 12.5, 15.5)) + (storeys > 10 ? 2.5 : 0);
  const length = decimetres(random, 22, 32) + Math.min(20, Math.round(storeys / 3));
  if (random.chance(homes ? 0.7 : 0.6)) return rectangle([0, 0], [length, depth]);
  const wing = decimetres(random, 10, 13), far = depth + decimetres(random, 7, 12);
  if (homes || random.chance(0.6)) return [[0, 0], [length, 0], [length, depth], [wing, depth], [wing, far], [0, far]];
  const from = Math.round((length - wing) / 2), to = from + wing;
  return [[0, 0], [length, 0], [length, depth], [to, depth], [to, far], [from, far], [from, depth], [0, depth]];
}

/** A seeded outline for a tower: a rectangle with one corner cut off. */
export function towerOutline(random: Random, storeys: number): Ring {
  const length = decimetres(random, 34, 40) + (storeys > 10 ? 6 : 0), depth = decimetres(random, 16, 18.5);
  const [x, y] = [random.pick([-1, 1]), random.pick([-1, 1])], cut = decimetres(random, 3, 5);
  const corner = Math.max(0, x * length) + Math.max(0, y * depth);
  return clipHalf(rectangle([0, 0], [length, depth]), [x, y], corner - cut);
}
