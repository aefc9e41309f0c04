import { boundsOf, edgesOf, type Polygon } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";

/** The side of a cell of a room grid, in metres. */
export const MAP_CELL = 0.5;

const BORDER = 2; // Empty cells around the rooms, so that every cell of a room has four neighbours.
// A cell whose middle lies in a wall goes to the room at one of these offsets, in metres. A later one wins.
const SAMPLES: readonly Vec2[] = [[-0.12, -0.24], [0.24, 0.12], [0, 0]];

/** The rooms of a storey as a grid of square cells, numbered row by row. */
export class RoomGrid {
  readonly columns: number;
  /** For each cell, the index in `ids` of its room. */
  readonly rooms: Int32Array;
  /** The first stands for the outdoors. */
  readonly ids: readonly (string | undefined)[];
  /** The costs of the latest cost map, and the cells that it gave one. A storey's searches run one after another. */
  readonly costs: Float64Array;
  readonly costed: number[] = [];
  readonly #rows: number;
  readonly #origin: Vec2;

  constructor(spaces: readonly { readonly id: string; readonly outline: Polygon }[]) {
    const { min, max } = boundsOf(spaces.flatMap(({ outline }) => outline.outer));
    const first = (low: number): number => (Math.floor(low / MAP_CELL) - BORDER) * MAP_CELL;
    this.#origin = [first(min[0]), first(min[1])];
    this.columns = Math.ceil((max[0] - this.#origin[0]) / MAP_CELL) + BORDER;
    this.#rows = Math.ceil((max[1] - this.#origin[1]) / MAP_CELL) + BORDER;
    this.rooms = new Int32Array(this.columns * this.#rows);
    this.costs = new Float64Array(this.rooms.length).fill(Infinity);
    this.ids = [undefined, ...spaces.map(({ id }) => id)];
    for (const offset of SAMPLES) spaces.forEach(({ outline }, i) => this.#paint(outline, offset, i + 1));
  }

  /** The cell that holds a point. A point beyond the grid gets an empty cell near its edge. */
  cellAt(x: number, y: number): number {
    const column = Math.max(1, Math.min(this.columns - 2, Math.floor((x - this.#origin[0]) / MAP_CELL)));
    const row = Math.max(1, Math.min(this.#rows - 2, Math.floor((y - this.#origin[1]) / MAP_CELL)));
    return row * this.columns + column;
  }

  // Along each row, the cells between the first and the second crossing of an edge are inside, and so on.
  #paint(outline: Polygon, offset: Vec2, room: number): void {
    const columnOf = (x: number): number => Math.ceil((x - offset[0] - this.#origin[0]) / MAP_CELL - 0.5);
    const rowOf = (y: number): number => Math.ceil((y - offset[1] - this.#origin[1]) / MAP_CELL - 0.5);
    const crossings: number[] = [];
    for (const [a, b] of edgesOf(outline)) {
      for (let row = rowOf(Math.min(a[1], b[1])), end = rowOf(Math.max(a[1], b[1])); row < end; row++) {
        const y = this.#origin[1] + (row + 0.5) * MAP_CELL + offset[1];
        crossings.push(row * this.columns + columnOf(a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])));
      }
    }
    crossings.sort((a, b) => a - b);
    for (let i = 0; i < crossings.length; i += 2) this.rooms.fill(room, crossings[i], crossings[i + 1]);
  }
}
