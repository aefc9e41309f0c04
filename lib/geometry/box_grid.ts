const CELL_SCALE = 1.6; // Cells are this much wider than the spacing of evenly spread boxes.

// A corner is rounded down to one of 512 ticks along each axis, and the three are packed into one integer with a spare
// bit over each. One subtraction then compares all three: a spare bit is borrowed where a tick is the smaller.
const TICK_BITS = 9, LAST_TICK = (1 << TICK_BITS) - 1, Y = TICK_BITS + 1, Z = 2 * Y;
const SPARE_BITS = (1 | 1 << Y | 1 << Z) << TICK_BITS;

/** Finds the axis-aligned boxes that overlap another one. Building it and each search take time in step with size. */
export class BoxGrid {
  readonly #boxes: ArrayLike<number>;
  /** The least x, y and z, then the ticks in a metre along each. */
  readonly #scale: number[];
  /** For each axis, a cell is 2 to this power ticks wide. */
  readonly #shifts: number[];
  readonly #cells: number[];
  /** For each box: its least corner, its greatest one, and the last search that met it. */
  readonly #marks: Int32Array;
  readonly #starts: Int32Array;
  readonly #entries: Int32Array;
  #searches = 0;

  /** `boxes` holds the least x, y, z and the greatest x, y, z of each box in turn. They must be finite. */
  constructor(boxes: ArrayLike<number>, count: number) {
    const extent = extentOf(boxes, count), sizes = [0, 1, 2].map((axis) => extent[axis + 3] - extent[axis]);
    const longest = Math.max(sizes[0], sizes[1], sizes[2], 1e-3);
    const volume = sizes.reduce((all, size) => all * Math.max(size, longest / 100), 1);
    const perMetre = 1 / Math.max(CELL_SCALE * Math.cbrt(volume / (count || 1)), longest / LAST_TICK);
    this.#boxes = boxes;
    this.#cells = sizes.map((size) => Math.min(LAST_TICK, size * perMetre | 0) + 1);
    this.#shifts = this.#cells.map((cells) => TICK_BITS - 32 + Math.clz32(cells - 1));
    for (let axis = 0; axis < 3; axis++) extent[axis + 3] = perMetre * (1 << this.#shifts[axis]);
    this.#scale = extent;

    const marks = this.#marks = new Int32Array(3 * count);
    for (let box = 0, i = 0; box < count; box++, i += 6) {
      marks[3 * box] = this.#packed(boxes[i], boxes[i + 1], boxes[i + 2]);
      marks[3 * box + 1] = this.#packed(boxes[i + 3], boxes[i + 4], boxes[i + 5]);
    }
    const starts = this.#starts = new Int32Array(this.#cells[0] * this.#cells[1] * this.#cells[2] + 1);
    this.#spread(count, undefined);
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    this.#spread(count, this.#entries = new Int32Array(starts[starts.length - 1]));
  }

  /** The indices of the boxes that reach into this one, each once. */
  search(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): number[] {
    const found: number[] = [], boxes = this.#boxes, marks = this.#marks, starts = this.#starts;
    const entries = this.#entries, search = ++this.#searches, nx = this.#cells[0], ny = this.#cells[1];
    const low = this.#packed(x0, y0, z0), high = this.#packed(x1, y1, z1), raised = high | SPARE_BITS;
    const sx = this.#shifts[0], sy = this.#shifts[1], sz = this.#shifts[2];
    const firstX = cellOf(low, 0, sx), lastX = cellOf(high, 0, sx);
    for (let z = cellOf(low, Z, sz), lastZ = cellOf(high, Z, sz); z <= lastZ; z++) {
      for (let y = cellOf(low, Y, sy), lastY = cellOf(high, Y, sy); y <= lastY; y++) {
        const row = (z * ny + y) * nx;
        for (let entry = starts[row + firstX], end = starts[row + lastX + 1]; entry < end; entry++) {
          const box = entries[entry], mark = 3 * box, i = 6 * box;
          const near = (raised - marks[mark]) & ((marks[mark + 1] | SPARE_BITS) - low) & SPARE_BITS;
          if (near !== SPARE_BITS || marks[mark + 2] === search) continue;
          marks[mark + 2] = search;
          // One branch is cheaper than six that the processor cannot predict.
          const apart = +(boxes[i] >= x1) | +(boxes[i + 1] >= y1) | +(boxes[i + 2] >= z1) | +(boxes[i + 3] <= x0) |
            +(boxes[i + 4] <= y0) | +(boxes[i + 5] <= z0);
          if (!apart) found.push(box);
        }
      }
    }
    return found;
  }

  /** Counts the boxes in each cell or, once the counts are summed, lists them in `entries`. */
  #spread(count: number, entries: Int32Array | undefined): void {
    const marks = this.#marks, starts = this.#starts, nx = this.#cells[0], ny = this.#cells[1];
    const sx = this.#shifts[0], sy = this.#shifts[1], sz = this.#shifts[2];
    for (let box = count - 1; box >= 0; box--) {
      const low = marks[3 * box], high = marks[3 * box + 1], firstX = cellOf(low, 0, sx), lastX = cellOf(high, 0, sx);
      for (let z = cellOf(low, Z, sz), lastZ = cellOf(high, Z, sz); z <= lastZ; z++) {
        for (let y = cellOf(low, Y, sy), lastY = cellOf(high, Y, sy); y <= lastY; y++) {
          for (let row = (z * ny + y) * nx, cell = row + firstX; cell <= row + lastX; cell++) {
            if (entries) entries[--starts[cell]] = box;
            else starts[cell]++;
          }
        }
      }
    }
  }

  #packed(x: number, y: number, z: number): number {
    const scale = this.#scale, cells = this.#cells, shifts = this.#shifts;
    return tickOf((x - scale[0]) * scale[3], cells[0] << shifts[0]) |
      tickOf((y - scale[1]) * scale[4], cells[1] << shifts[1]) << Y |
      tickOf((z - scale[2]) * scale[5], cells[2] << shifts[2]) << Z;
  }
}

function tickOf(place: number, ticks: number): number {
  return place <= 0 ? 0 : place >= ticks ? ticks - 1 : place | 0;
}

function cellOf(packed: number, firstBit: number, shift: number): number {
  return (packed >> firstBit & LAST_TICK) >> shift;
}

/** The box around all boxes. */
function extentOf(boxes: ArrayLike<number>, count: number): number[] {
  let x0 = Infinity, y0 = Infinity, z0 = Infinity, x1 = -Infinity, y1 = -Infinity, z1 = -Infinity;
  for (let i = 0; i < 6 * count; i += 6) {
    if (boxes[i] < x0) x0 = boxes[i];
    if (boxes[i + 1] < y0) y0 = boxes[i + 1];
    if (boxes[i + 2] < z0) z0 = boxes[i + 2];
    if (boxes[i + 3] > x1) x1 = boxes[i + 3];
    if (boxes[i + 4] > y1) y1 = boxes[i + 4];
    if (boxes[i + 5] > z1) z1 = boxes[i + 5];
  }
  return count ? [x0, y0, z0, x1, y1, z1] : [0, 0, 0, 0, 0, 0];
}
