import { differenceOf, unionOf } from "../../lib/geometry/booleans.ts";
import { largestOf, type Polygon, polygonOf, rectangle, turnedRectangle } from "../../lib/geometry/polygon.ts";
import { along2, heading2, rotate2, type Vec2 } from "../../lib/geometry/vec2.ts";
import { streamOf } from "../../lib/model/random.ts";

/** A bar with wings at any angle, a star-shaped blob, or a slanted block around a courtyard. */
export function randomOutline(seed: number): Polygon {
  const random = streamOf(seed, "test outline"), turn = random.between(0, 7);
  const turned = (ring: readonly Vec2[]) => ring.map((point) => rotate2(point, turn));
  if (seed % 3 === 0) {
    const corners = random.integer(5, 12);
    const corner = (i: number) => along2([0, 0], heading2(2 * Math.PI * i / corners), random.between(10, 18));
    return polygonOf(turned(Array.from({ length: corners }, (_, i) => corner(i))));
  }
  if (seed % 3 === 1) {
    const [length, depth] = [random.between(30, 38), random.between(26, 32)], wing = random.between(7, 11);
    const outer: Vec2[] = [[0, 0], [length, 0], [length + random.between(-2, 4), depth], [
      0,
      depth + random.between(0, 3),
    ]];
    return polygonOf(turned(outer), [turned(rectangle([wing, wing], [length - wing, depth - wing]))]);
  }
  const bar = polygonOf(rectangle([0, 0], [30, random.between(10, 16)]));
  const wings = [6, 24].map((x) => {
    const way = heading2(Math.PI / 2 + random.between(-0.5, 0.5)), length = random.between(12, 24);
    return polygonOf(turnedRectangle(along2([x, 5], way, length / 2), way, length, random.between(2, 10)));
  });
  const notch = polygonOf(rectangle([14, -1], [14 + random.between(1, 4), random.between(0.5, 3)]));
  return polygonOf(turned(largestOf(differenceOf(unionOf([bar, ...wings]), [notch]))!.outer));
}

/** A round outline whose every other corner stands out by `tooth` metres. */
export function roundOutline(radius: number, sides: number, tooth = 0): Polygon {
  return polygonOf(Array.from({ length: sides }, (_, i) => {
    const reach = radius + i % 2 * tooth;
    return [reach * Math.cos(2 * Math.PI * i / sides), reach * Math.sin(2 * Math.PI * i / sides)];
  }));
}
