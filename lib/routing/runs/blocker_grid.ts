import type { Bounds2 } from "../../geometry/polygon.ts";
import { type Blocker, hitOf, type Sweep, type SweepHit } from "./blockers.ts";

const CELL = 2.5; // m

/** A changing set of blockers that can be searched by place. It has one plan grid for each band of heights. */
export class BlockerGrid {
  readonly #origin: readonly [number, number];
  readonly #columns: number;
  readonly #rows: number;
  readonly #splits: readonly number[];
  readonly #bands: (Blocker[] | undefined)[][] = [];
  /** What `add` has put in, with how many times. */
  readonly #added = new Map<Blocker, number>();
  #searches = 0;
  /** The kind of blocker that searches pass through for now. */
  ignoring: string | undefined;

  /** `splits` are the heights at which one band ends and the next begins, in rising order. */
  constructor({ min, max }: Bounds2, splits: readonly number[]) {
    this.#origin = min;
    this.#columns = Math.floor((max[0] - min[0]) / CELL) + 1;
    this.#rows = Math.floor((max[1] - min[1]) / CELL) + 1;
    this.#splits = splits;
  }

  /** Puts a blocker in the way of all later searches, for good. */
  addFixed(blocker: Blocker): void {
    this.#forCellsOf(blocker, (cell) => cell.push(blocker));
  }

  /** Puts a blocker in the way of later searches, until it is taken out. */
  add(blocker: Blocker): void {
    this.#added.set(blocker, (this.#added.get(blocker) ?? 0) + 1);
    this.addFixed(blocker);
  }

  /** Takes out all but the fixed blockers, and returns them, so that they can be added again. */
  removeAdded(): Blocker[] {
    const added: Blocker[] = [];
    for (const [blocker, times] of this.#added) for (let i = 0; i < times; i++) added.push(blocker);
    for (const blocker of added.toReversed()) this.remove(blocker);
    return added;
  }

  /** Takes a blocker out again. */
  remove(blocker: Blocker): void {
    const times = this.#added.get(blocker) ?? 0;
    if (times > 1) this.#added.set(blocker, times - 1);
    else this.#added.delete(blocker);
    this.#forCellsOf(blocker, (cell) => {
      const index = cell.lastIndexOf(blocker);
      if (index >= 0) cell.splice(index, 1);
    });
  }

  /** All that a moving box meets, in no order. */
  hits(sweep: Sweep): SweepHit[] {
    const { origin, direction, from, to, bottom, top } = sweep;
    const reach = sweep.half * (Math.abs(direction[0]) + Math.abs(direction[1]));
    const minX = origin[0] + Math.min(direction[0] * from, direction[0] * to) - reach;
    const maxX = origin[0] + Math.max(direction[0] * from, direction[0] * to) + reach;
    const minY = origin[1] + Math.min(direction[1] * from, direction[1] * to) - reach;
    const maxY = origin[1] + Math.max(direction[1] * from, direction[1] * to) + reach;
    const search = ++this.#searches;
    const hits: SweepHit[] = [];
    const firstColumn = this.#columnOf(minX);
    const lastColumn = this.#columnOf(maxX);
    for (let band = this.#bandOf(bottom + 1e-6), last = this.#bandOf(top - 1e-6); band <= last; band++) {
      const cells = this.#bands[band];
      if (!cells) continue;
      for (let row = this.#rowOf(minY), lastRow = this.#rowOf(maxY); row <= lastRow; row++) {
        for (let column = firstColumn; column <= lastColumn; column++) {
          const cell = cells[row * this.#columns + column];
          if (!cell) continue;
          for (let i = 0; i < cell.length; i++) {
            const blocker = cell[i];
            if (blocker.minX > maxX || blocker.maxX < minX || blocker.minY > maxY || blocker.maxY < minY) continue;
            if (blocker.seenBy === search || blocker.kind === this.ignoring) continue;
            blocker.seenBy = search;
            const hit = hitOf(blocker, sweep);
            if (hit) hits.push(hit);
          }
        }
      }
    }
    return hits;
  }

  #forCellsOf(blocker: Blocker, visit: (cell: Blocker[]) => void): void {
    for (let band = this.#bandOf(blocker.bottom + 1e-6); band <= this.#bandOf(blocker.top - 1e-6); band++) {
      const cells = this.#bands[band] ??= new Array(this.#columns * this.#rows).fill(undefined);
      for (let row = this.#rowOf(blocker.minY); row <= this.#rowOf(blocker.maxY); row++) {
        for (let column = this.#columnOf(blocker.minX); column <= this.#columnOf(blocker.maxX); column++) {
          visit(cells[row * this.#columns + column] ??= []);
        }
      }
    }
  }

  #columnOf(x: number): number {
    return Math.max(0, Math.min(this.#columns - 1, Math.floor((x - this.#origin[0]) / CELL)));
  }

  #rowOf(y: number): number {
    return Math.max(0, Math.min(this.#rows - 1, Math.floor((y - this.#origin[1]) / CELL)));
  }

  #bandOf(z: number): number {
    let low = 0;
    let high = this.#splits.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#splits[middle] <= z) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
