import { type Ring, ringEdges } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";

/** All that lies within `radius` of a line in plan. */
export interface Strip {
  readonly from: Vec2;
  readonly to: Vec2;
  readonly radius: number;
}

/** Something in the way of level ducts. */
export interface Barrier extends Strip {
  readonly id: string;
  /** What it is, as a cause of failure. */
  readonly kind: string;
  /** Whether a duct may pass squarely through it, as it may through a partition. */
  readonly crossable: boolean;
}

/** The edges of an outline, as barriers that nothing crosses. */
export function barriersAround(outline: Ring, id: string, kind: string, radius = 0): Barrier[] {
  return ringEdges(outline).map(([from, to]) => ({ from, to, radius, id, kind, crossable: false }));
}

const CELL = 12; // m
const CELLS_A_ROW = 1 << 12;

/** A strip with bounds that hold it however its square ends are turned. */
class Entry<T extends Strip> {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
  seen = 0;

  constructor(readonly strip: T) {
    const { from, to } = strip, reach = Math.SQRT2 * strip.radius;
    this.minX = Math.min(from[0], to[0]) - reach;
    this.minY = Math.min(from[1], to[1]) - reach;
    this.maxX = Math.max(from[0], to[0]) + reach;
    this.maxY = Math.max(from[1], to[1]) + reach;
  }
}

/** A growing set of strips that can be searched by place. */
export class StripGrid<T extends Strip> {
  readonly #cells = new Map<number, Entry<T>[]>();
  /** The first and last column and row that hold anything. */
  readonly #used = { left: 2 ** 20, right: -(2 ** 20), bottom: 2 ** 20, top: -(2 ** 20) };
  #search = 0;

  add(strip: T): void {
    const entry = new Entry(strip), used = this.#used;
    const left = cellOf(entry.minX), right = cellOf(entry.maxX), bottom = cellOf(entry.minY), top = cellOf(entry.maxY);
    used.left = Math.min(used.left, left), used.right = Math.max(used.right, right);
    used.bottom = Math.min(used.bottom, bottom), used.top = Math.max(used.top, top);
    for (let x = left; x <= right; x++) {
      for (let y = bottom; y <= top; y++) {
        const key = x * CELLS_A_ROW + y;
        if (!this.#cells.get(key)?.push(entry)) this.#cells.set(key, [entry]);
      }
    }
  }

  /** The strips that may come within `radius` of the stretch of a line between two distances, each once. */
  near(origin: Vec2, direction: Vec2, start: number, end: number, radius: number): T[] {
    const found: T[] = [], search = ++this.#search, used = this.#used, dx = direction[0], dy = direction[1];
    const minX = origin[0] + Math.min(dx * start, dx * end) - radius,
      maxX = origin[0] + Math.max(dx * start, dx * end) + radius;
    const minY = origin[1] + Math.min(dy * start, dy * end) - radius,
      maxY = origin[1] + Math.max(dy * start, dy * end) + radius;
    const right = Math.min(used.right, cellOf(maxX)), top = Math.min(used.top, cellOf(maxY));
    for (let x = Math.max(used.left, cellOf(minX)); x <= right; x++) {
      for (let y = Math.max(used.bottom, cellOf(minY)); y <= top; y++) {
        const entries = this.#cells.get(x * CELLS_A_ROW + y);
        if (!entries) continue;
        for (const entry of entries) {
          if (entry.minX > maxX || entry.maxX < minX || entry.minY > maxY || entry.maxY < minY) continue;
          if (entry.seen !== search) found.push(entry.strip);
          entry.seen = search;
        }
      }
    }
    return found;
  }
}

// A building's corner lies near the origin, so a grid line there would cut off a sliver of every small one.
function cellOf(coordinate: number): number {
  return Math.floor((coordinate + 1) / CELL);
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
  const dx = direction[0], dy = direction[1], half = reach + radius - 1e-9;
  const ax = from[0] - origin[0], ay = from[1] - origin[1], bx = to[0] - origin[0], by = to[1] - origin[1];
  const sideA = dx * ay - dy * ax, sideB = dx * by - dy * bx;
  if ((sideA > half && sideB > half) || (sideA < -half && sideB < -half)) return undefined;
  const alongA = dx * ax + dy * ay, run = dx * bx + dy * by - alongA, rise = sideB - sideA;
  const flat = Math.abs(rise) < 1e-9;
  const first = alongA + run * (flat ? 0 : Math.max(0, Math.min(1, (-half - sideA) / rise)));
  const second = alongA + run * (flat ? 1 : Math.max(0, Math.min(1, (half - sideA) / rise)));
  const sine = flat ? 0 : Math.abs(rise) / Math.sqrt(rise * rise + run * run);
  return { start: Math.min(first, second) - radius, end: Math.max(first, second) + radius, sine };
}
