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

/** A growing set of strips that can be searched by place. */
export class StripGrid<T extends Strip> {
  readonly #cells = new Map<number, { strip: T; seen: number }[]>();
  #search = 0;

  add(strip: T): void {
    const entry = { strip, seen: 0 };
    this.#visit(strip, (key) => this.#cells.get(key)?.push(entry) ?? this.#cells.set(key, [entry]));
  }

  /** The strips that may touch another, each once. */
  near(strip: Strip): T[] {
    const found: T[] = [], search = ++this.#search;
    this.#visit(strip, (key) => {
      for (const entry of this.#cells.get(key) ?? []) {
        if (entry.seen !== search) found.push(entry.strip);
        entry.seen = search;
      }
    });
    return found;
  }

  #visit({ from, to, radius }: Strip, action: (key: number) => void): void {
    const lastX = Math.floor((Math.max(from[0], to[0]) + radius) / CELL),
      lastY = Math.floor((Math.max(from[1], to[1]) + radius) / CELL);
    for (let x = Math.floor((Math.min(from[0], to[0]) - radius) / CELL); x <= lastX; x++) {
      for (let y = Math.floor((Math.min(from[1], to[1]) - radius) / CELL); y <= lastY; y++) action(x * CELLS_A_ROW + y);
    }
  }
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
