import { contains, type Polygon, type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { along2, direction2, distance2, left2, lerp2, type Vec2 } from "../geometry/vec2.ts";
import type { Shaft, Space } from "../model/building.ts";

/** The point some metres behind the middle of a shaft's front. */
export function behind({ front }: Shaft, distance: number): Vec2 {
  return along2(lerp2(...front, 0.5), left2(direction2(...front)), distance);
}

/** Whether a space is a shaft, or the closet in which a furnace stands under its risers. */
export function holdsRisers({ use, outline }: Pick<Space, "use" | "outline">, shafts: readonly Shaft[]): boolean {
  return use === "shaft" || (use === "closet" && shafts.some((shaft) => standsIn(shaft, outline)));
}

/** Whether the middle of a shaft lies within an outline. */
export function standsIn(shaft: Shaft, outline: Polygon): boolean {
  return contains(outline, behind(shaft, shaft.depth / 2));
}

/** A shaft's rectangle, lengthened by `beyond` to its front and its back. */
export function shaftStrip(shaft: Shaft, beyond: number): Ring {
  const { front, depth } = shaft;
  return turnedRectangle(behind(shaft, depth / 2), direction2(...front), distance2(...front), depth + 2 * beyond);
}
