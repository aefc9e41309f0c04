import { clamp } from "../../geometry/clamp.ts";
import { ringEdges } from "../../geometry/polygon.ts";
import { direction2, distance2, type Vec2 } from "../../geometry/vec2.ts";
import type { RouteObstacle } from "../problem.ts";

/** All that lies within `radius` of a line in plan. */
export interface Strip {
  readonly from: Vec2;
  readonly to: Vec2;
  readonly radius: number;
}

/** One side of an obstacle. */
export interface Barrier extends Strip {
  readonly obstacle: RouteObstacle;
  /** The unit direction of the obstacle's longest side, which a duct must cross at a good angle. */
  readonly grain: Vec2;
}

/** The sides of an obstacle. */
export function barriersAround(obstacle: RouteObstacle): Barrier[] {
  const sides = ringEdges(obstacle.outline);
  const grain = direction2(...sides.reduce((a, b) => distance2(...b) > distance2(...a) ? b : a));
  return sides.map(([from, to]) => ({ from, to, radius: 0, obstacle, grain }));
}

const CELL = 12; // m
const CELLS_A_ROW = 1 << 12;

/** The strips that reach into one square, and the least and greatest x and y of each in turn. */
interface StripBucket<T> {
  readonly strips: T[];
  readonly bounds: number[];
}

/** A growing set of strips that can be searched by place. */
export class StripGrid<T extends Strip> {
  readonly #cells = new Map<number, StripBucket<T>>();
  /** The first and last column and row that hold anything. */
  readonly #used = { left: 2 ** 20, right: -(2 ** 20), bottom: 2 ** 20, top: -(2 ** 20) };

  add(strip: T): void {
    // These bounds hold the strip however its square ends are turned.
    const { from, to } = strip;
    const reach = Math.SQRT2 * strip.radius;
    const used = this.#used;
    const minX = Math.min(from[0], to[0]) - reach;
    const maxX = Math.max(from[0], to[0]) + reach;
    const minY = Math.min(from[1], to[1]) - reach;
    const maxY = Math.max(from[1], to[1]) + reach;
    const left = cellOf(minX);
    const right = cellOf(maxX);
    const bottom = cellOf(minY);
    const top = cellOf(maxY);
    used.left = Math.min(used.left, left), used.right = Math.max(used.right, right);
    used.bottom = Math.min(used.bottom, bottom), used.top = Math.max(used.top, top);
    for (let x = left; x <= right; x++) {
      for (let y = bottom; y <= top; y++) {
        let cell = this.#cells.get(x * CELLS_A_ROW + y);
        if (!cell) this.#cells.set(x * CELLS_A_ROW + y, cell = { strips: [], bounds: [] });
        cell.strips.push(strip);
        cell.bounds.push(minX, minY, maxX, maxY);
      }
    }
  }

  /** The strips that may come within `radius` of the stretch of a line between two distances, each once. */
  near(origin: Vec2, direction: Vec2, start: number, end: number, radius: number): T[] {
    const found: T[] = [];
    const used = this.#used;
    const dx = direction[0];
    const dy = direction[1];
    const minX = origin[0] + Math.min(dx * start, dx * end) - radius;
    const maxX = origin[0] + Math.max(dx * start, dx * end) + radius;
    const minY = origin[1] + Math.min(dy * start, dy * end) - radius;
    const maxY = origin[1] + Math.max(dy * start, dy * end) + radius;
    const left = Math.max(used.left, cellOf(minX));
    const right = Math.min(used.right, cellOf(maxX));
    const bottom = Math.max(used.bottom, cellOf(minY));
    const top = Math.min(used.top, cellOf(maxY));
    for (let x = left; x <= right; x++) {
      for (let y = bottom; y <= top; y++) {
        const cell = this.#cells.get(x * CELLS_A_ROW + y);
        if (!cell) continue;
        for (let i = 0, { bounds } = cell; i < bounds.length; i += 4) {
          if (bounds[i] > maxX || bounds[i + 1] > maxY || bounds[i + 2] < minX || bounds[i + 3] < minY) continue;
          const metBefore = (x > left && cellOf(bounds[i]) < x) || (y > bottom && cellOf(bounds[i + 1]) < y);
          if (!metBefore) found.push(cell.strips[i >> 2]);
        }
      }
    }
    return found;
  }
}

// A building's corner lies near the origin, so a grid line there would cut off a sliver of every small one.
function cellOf(coordinate: number): number {
  return Math.floor((coordinate + 1) / CELL) | 0;
}

/** Where a strip lies beside a line. */
export interface Overlap {
  /** Distances along the line. */
  readonly start: number;
  readonly end: number;
  /** Of the angle between the two. */
  readonly sine: number;
}

/** The stretch of the line through `origin` that a strip comes within `reach` of, or undefined. */
export function overlapOf(
  { from, to, radius }: Strip,
  origin: Vec2,
  direction: Vec2,
  reach: number,
): Overlap | undefined {
  const dx = direction[0];
  const dy = direction[1];
  const half = reach + radius - 1e-9;
  const ax = from[0] - origin[0];
  const ay = from[1] - origin[1];
  const bx = to[0] - origin[0];
  const by = to[1] - origin[1];
  const sideA = dx * ay - dy * ax;
  const sideB = dx * by - dy * bx;
  if ((sideA > half && sideB > half) || (sideA < -half && sideB < -half)) return undefined;
  const alongA = dx * ax + dy * ay;
  const run = dx * bx + dy * by - alongA;
  const rise = sideB - sideA;
  const flat = Math.abs(rise) < 1e-9;
  const first = alongA + run * (flat ? 0 : clamp((-half - sideA) / rise, 0, 1));
  const second = alongA + run * (flat ? 1 : clamp((half - sideA) / rise, 0, 1));
  const sine = flat ? 0 : Math.abs(rise) / Math.sqrt(rise * rise + run * run);
  return { start: Math.min(first, second) - radius, end: Math.max(first, second) + radius, sine };
}
