import FlatQueue from "flatqueue";
import type { Vec2 } from "../../geometry/vec2.ts";
import type { Terrain } from "./lanes.ts";

/** The side of a cell of a cost map, in metres. */
export const MAP_CELL = 0.5;

const ROW = 1 << 13; // Cells. A storey is at most 1,000 m across.
const NEIGHBOURS = [1, -1, ROW, -ROW];
const PAST_ORIGIN = 4; // m of duct by which the map reaches beyond the place that it is made for.
const MOST_CELLS = 40_000;

/** The number of the cell that holds a point. */
export function cellAt(x: number, y: number): number {
  return (Math.floor(y / MAP_CELL) + ROW / 2) * ROW + Math.floor(x / MAP_CELL) + ROW / 2;
}

/** The middle of a cell. */
export function middleOfCell(cell: number): Vec2 {
  return [(cell % ROW - ROW / 2 + 0.5) * MAP_CELL, (Math.floor(cell / ROW) - ROW / 2 + 0.5) * MAP_CELL];
}

/**
 * Roughly what it costs to get from each place of a storey to the nearest of some goals, round the rooms that are
 * forbidden and through the walls that are cheap. It knows no ducts. A search that steers by it leaves a dead end at
 * once, where one that steers by distance fills it first.
 */
export class CostMap {
  readonly #costs = new Map<number, number>();
  readonly #farthest: number;

  /** Spreads out from the goals until it has passed one of `origins`. */
  constructor(
    goals: Iterable<{ readonly at: Vec2; readonly cost: number }>,
    origins: readonly Vec2[],
    terrain: Terrain,
  ) {
    const costs = this.#costs;
    const queue = new FlatQueue<number>();
    const offer = (cell: number, cost: number): void => {
      if (cost >= (costs.get(cell) ?? Infinity)) return;
      costs.set(cell, cost);
      queue.push(cell, cost);
    };
    for (const { at, cost } of goals) offer(cellAt(at[0], at[1]), cost);
    const wanted = new Set(origins.flatMap(([x, y]) => [0, ...NEIGHBOURS].map((step) => cellAt(x, y) + step)));
    let bound = Infinity;
    let spent = 0;
    while (queue.length && (spent = queue.peekValue()!) <= bound && costs.size < MOST_CELLS) {
      const cell = queue.pop()!;
      if (spent > costs.get(cell)!) continue;
      if (bound === Infinity && wanted.has(cell)) bound = 1.2 * spent + PAST_ORIGIN;
      const room = terrain.roomIn(cell);
      const step = MAP_CELL * terrain.lengthCost(room);
      const entry = terrain.entryCost(room);
      for (const offset of NEIGHBOURS) {
        const other = terrain.roomIn(cell + offset);
        if (other === room) offer(cell + offset, spent + step);
        // A goal may lie at the edge of a forbidden room, as the way out of a shaft does.
        else if (terrain.entryCost(other) < Infinity) {
          offer(cell + offset, spent + step + (entry < Infinity ? entry : 0));
        }
      }
    }
    this.#farthest = spent;
  }

  /** The cost from a place. Beyond the map it is that of its edge, and a little more. */
  at(x: number, y: number): number {
    const cell = cellAt(x, y);
    let cost = this.#costs.get(cell);
    if (cost !== undefined) return cost;
    cost = this.#farthest + 1;
    for (const offset of NEIGHBOURS) cost = Math.min(cost, this.#costs.get(cell + offset) ?? Infinity);
    return cost + MAP_CELL;
  }
}
