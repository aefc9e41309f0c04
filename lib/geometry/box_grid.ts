import type { Bounds3 } from "./bounds3.ts";

/** Finds the items whose boxes reach into a box, in the order of their list. */
export type Bounds3Index<T> = (bounds: Bounds3) => T[];

const FEW = 400; // Up to here a scan beats building a grid.
const CELL_SCALE = 1.6; // Cells are this much wider than the spacing of evenly spread boxes.
const MOST_CELLS_ALONG = 1024;

/** Indexes a fixed list of items by their boxes, which must be finite. */
export function indexByBounds3<T>(items: readonly T[], boundsOf: (item: T) => Bounds3): Bounds3Index<T> {
  const boxes: number[] = [];
  for (const item of items) {
    const { min, max } = boundsOf(item);
    boxes.push(min[0], min[1], min[2], max[0], max[1], max[2]);
  }
  if (items.length <= FEW) return (bounds) => scan(items, boxes, bounds);
  const grid = new BoxGrid(boxes, items.length);
  return ({ min, max }) =>
    grid.search(min[0], min[1], min[2], max[0], max[1], max[2]).sort((a, b) => a - b).map((i) => items[i]);
}

function scan<T>(items: readonly T[], boxes: readonly number[], { min, max }: Bounds3): T[] {
  const found: T[] = [];
  for (let i = 0; i < boxes.length; i += 6) {
    if (boxes[i + 2] >= max[2] || boxes[i + 5] <= min[2] || boxes[i] >= max[0] || boxes[i + 3] <= min[0]) continue;
    if (boxes[i + 1] < max[1] && boxes[i + 4] > min[1]) found.push(items[i / 6]);
  }
  return found;
}

/**
 * A uniform grid over boxes that are packed in one array, for callers that have too many to make an object of each.
 * Flatbush, which `indexByBounds` uses, has no third axis, and a tower's storeys all lie over each other in plan.
 */
export class BoxGrid {
  readonly #boxes: ArrayLike<number>;
  readonly #origin = [Infinity, Infinity, Infinity];
  readonly #cells = [1, 1, 1];
  readonly #perMetre: number;
  readonly #starts: Int32Array;
  readonly #entries: Int32Array;
  readonly #seenBy: Int32Array;
  #searches = 0;

  /** `boxes` holds the least x, y, z and the greatest x, y, z of each box in turn. They must be finite. */
  constructor(boxes: ArrayLike<number>, count: number) {
    const origin = this.#origin;
    const cells = this.#cells;
    const sizes = [0, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let most = -Infinity;
      for (let i = 6 * count - 6 + axis; i >= 0; i -= 6) {
        if (boxes[i] < least) least = boxes[i];
        if (boxes[i + 3] > most) most = boxes[i + 3];
      }
      origin[axis] = count ? least : 0;
      sizes[axis] = count ? most - least : 0;
    }
    const longest = Math.max(...sizes, 1e-3);
    const volume = sizes.reduce((all, size) => all * Math.max(size, longest / 100), 1);
    this.#perMetre = 1 / Math.max(CELL_SCALE * Math.cbrt(volume / (count || 1)), longest / MOST_CELLS_ALONG);
    for (let axis = 0; axis < 3; axis++) cells[axis] = Math.floor(sizes[axis] * this.#perMetre) + 1;
    this.#boxes = boxes;
    this.#seenBy = new Int32Array(count);

    const [nx, ny, nz] = cells;
    const starts = this.#starts = new Int32Array(nx * ny * nz + 1);
    const spans = new Int16Array(6 * count);
    for (let i = 0; i < spans.length; i++) spans[i] = this.#cellOf(boxes[i], i % 3);
    for (let i = 0; i < spans.length; i += 6) {
      for (let z = spans[i + 2]; z <= spans[i + 5]; z++) {
        for (let y = spans[i + 1]; y <= spans[i + 4]; y++) {
          for (let x = spans[i]; x <= spans[i + 3]; x++) starts[(z * ny + y) * nx + x]++;
        }
      }
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    const entries = this.#entries = new Int32Array(starts[starts.length - 1]);
    for (let box = count - 1, i = 6 * box; box >= 0; box--, i -= 6) {
      for (let z = spans[i + 2]; z <= spans[i + 5]; z++) {
        for (let y = spans[i + 1]; y <= spans[i + 4]; y++) {
          for (let x = spans[i]; x <= spans[i + 3]; x++) entries[--starts[(z * ny + y) * nx + x]] = box;
        }
      }
    }
  }

  /** The indices of the boxes that reach into this one, each once. */
  search(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): number[] {
    const found: number[] = [];
    const boxes = this.#boxes;
    const starts = this.#starts;
    const entries = this.#entries;
    const seenBy = this.#seenBy;
    const search = ++this.#searches;
    const nx = this.#cells[0];
    const ny = this.#cells[1];
    const firstX = this.#cellOf(x0, 0);
    const firstY = this.#cellOf(y0, 1);
    const firstZ = this.#cellOf(z0, 2);
    const lastX = this.#cellOf(x1, 0);
    const lastY = this.#cellOf(y1, 1);
    const lastZ = this.#cellOf(z1, 2);
    for (let z = firstZ; z <= lastZ; z++) {
      for (let y = firstY; y <= lastY; y++) {
        const row = (z * ny + y) * nx;
        for (let entry = starts[row + firstX], end = starts[row + lastX + 1]; entry < end; entry++) {
          const box = entries[entry];
          const i = 6 * box;
          // One branch is cheaper than six that the processor cannot predict.
          const apart = +(boxes[i] >= x1) | +(boxes[i + 1] >= y1) | +(boxes[i + 2] >= z1) | +(boxes[i + 3] <= x0) |
            +(boxes[i + 4] <= y0) | +(boxes[i + 5] <= z0);
          if (apart || seenBy[box] === search) continue;
          seenBy[box] = search;
          found.push(box);
        }
      }
    }
    return found;
  }

  #cellOf(coordinate: number, axis: number): number {
    const cell = (coordinate - this.#origin[axis]) * this.#perMetre;
    const cells = this.#cells[axis];
    return cell <= 0 ? 0 : cell >= cells ? cells - 1 : cell | 0;
  }
}
