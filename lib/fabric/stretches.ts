import { clipHalf } from "../geometry/convex.ts";
import { type Ring, spanAlong } from "../geometry/polygon.ts";
import { direction2, distance2, dot2, left2, scale2 } from "../geometry/vec2.ts";
import type { Space } from "../model/building.ts";
import type { Wall } from "../model/fabric.ts";

/** A stretch of a wall, in metres from its `from`. */
export type Stretch = readonly [low: number, high: number];

/** The longest stretch along which a wall's face bounds a space. */
export function faceStretch(wall: Wall, space: Space): Stretch | undefined {
  const { from, to } = wall;
  const { outer, holes } = space.outline;
  const x = from[0];
  const y = from[1];
  const length = distance2(from, to);
  const ux = (to[0] - x) / length;
  const uy = (to[1] - y) / length;
  const face = (space.id === wall.left ? 1 : -1) * wall.thickness / 2;
  let best: Stretch | undefined;
  for (let k = -1; k < holes.length; k++) {
    const ring = k < 0 ? outer : holes[k];
    for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
      const ax = ring[j][0] - x;
      const ay = ring[j][1] - y;
      const bx = ring[i][0] - x;
      const by = ring[i][1] - y;
      const start = ux * ax + uy * ay;
      const end = ux * bx + uy * by;
      const low = Math.max(0, Math.min(start, end));
      const high = Math.min(length, Math.max(start, end));
      if (high - low <= (best ? best[1] - best[0] : 0)) continue;
      const offA = ux * ay - uy * ax - face;
      const slope = (ux * by - uy * bx - face - offA) / (end - start);
      const off = Math.max(Math.abs(offA + slope * (low - start)), Math.abs(offA + slope * (high - start)));
      if (off < 0.01) best = [low, high];
    }
  }
  return best;
}

/** What is left of some stretches where no convex ring comes within `reach` of the wall's faces. */
export function clearOf(stretches: Stretch[], wall: Wall, rings: readonly Ring[], reach: number): Stretch[] {
  if (rings.length === 0) return stretches;
  const along = direction2(wall.from, wall.to);
  const side = left2(along);
  const half = wall.thickness / 2 + reach;
  const line = dot2(side, wall.from);
  const start = dot2(along, wall.from);
  for (const ring of rings) {
    const near = clipHalf(clipHalf(ring, side, line + half), scale2(side, -1), half - line);
    if (near.length === 0) continue;
    const { low, high } = spanAlong(near, along);
    stretches = without(stretches, [low - start, high - start]);
  }
  return stretches;
}

/** What is left of some stretches when one is taken out. */
export function without(stretches: readonly Stretch[], taken: Stretch): Stretch[] {
  const left: Stretch[] = [];
  for (const stretch of stretches) {
    const low = stretch[0];
    const high = stretch[1];
    const before = Math.min(high, taken[0]);
    const after = Math.max(low, taken[1]);
    if (before > low) left.push([low, before]);
    if (high > after) left.push([after, high]);
  }
  return left;
}
