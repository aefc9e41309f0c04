import type { Vec2 } from "./vec2.ts";

const MOST_STEPS = 24;
// The x, y and radius of grid points, by their distance from the middle.
const SPIRAL = Array.from({ length: (2 * MOST_STEPS + 1) ** 2 }, (_, i) => {
  const x = i % (2 * MOST_STEPS + 1) - MOST_STEPS;
  const y = Math.floor(i / (2 * MOST_STEPS + 1)) - MOST_STEPS;
  return [x, y, Math.sqrt(x * x + y * y)];
}).filter(([, , radius]) => radius <= MOST_STEPS).sort((a, b) => a[2] - b[2]);

/** The points of a square grid along a unit `axis`, nearest to `centre` first, for at most 24 steps outward. */
export function* spiralAround(centre: Vec2, [cos, sin]: Vec2, step: number, radius: number): Generator<Vec2> {
  for (let i = 0; i < SPIRAL.length && SPIRAL[i][2] * step <= radius; i++) {
    const x = SPIRAL[i][0];
    const y = SPIRAL[i][1];
    yield [centre[0] + (x * cos - y * sin) * step, centre[1] + (x * sin + y * cos) * step];
  }
}
