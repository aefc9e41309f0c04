import FlatQueue from "flatqueue";
import type { Vec2 } from "../../geometry/vec2.ts";
import type { Terrain } from "./lanes.ts";
import { MAP_CELL, type RoomGrid } from "./room_grid.ts";

const PAST_ORIGIN = 4; // m of duct by which the map reaches beyond the place that it is made for.
const MOST_CELLS = 40_000;

/**
 * Roughly what it costs to get from each place of a storey to the nearest of some goals, round the rooms that are
 * forbidden and through the walls that are cheap. It knows no ducts. A search that steers by it leaves a dead end at
 * once, where one that steers by distance fills it first. It holds until the next map of the same grid is made.
 */
export class CostMap {
  readonly #grid: RoomGrid;
  readonly #neighbours: readonly number[];
  readonly #farthest: number;

  /** Spreads out from the goals until it has passed one of `origins`. */
  constructor(
    grid: RoomGrid,
    goals: Iterable<{ readonly at: Vec2; readonly cost: number }>,
    origins: readonly Vec2[],
    terrain: Terrain,
  ) {
    const { rooms, ids, costs, costed, columns } = this.#grid = grid;
    const neighbours = this.#neighbours = [1, -1, columns, -columns];
    for (const cell of costed.splice(0)) costs[cell] = Infinity;
    const queue = new FlatQueue<number>();
    const offer = (cell: number, cost: number): void => {
      if (!(cost < costs[cell])) return;
      if (costs[cell] === Infinity) costed.push(cell);
      costs[cell] = cost;
      queue.push(cell, cost);
    };
    const known = new Map<number, { step: number; entry: number }>();
    const costsIn = (room: number): { step: number; entry: number } => {
      let own = known.get(room);
      if (!own) {
        known.set(room, own = { step: MAP_CELL * terrain.lengthCost(ids[room]), entry: terrain.entryCost(ids[room]) });
      }
      return own;
    };
    for (const { at, cost } of goals) offer(grid.cellAt(at[0], at[1]), cost);
    const wanted = new Set(origins.flatMap(([x, y]) => [0, ...neighbours].map((step) => grid.cellAt(x, y) + step)));
    let bound = Infinity;
    let spent = 0;
    while (queue.length && (spent = queue.peekValue()!) <= bound && costed.length < MOST_CELLS) {
      const cell = queue.pop()!;
      if (spent > costs[cell]) continue;
      if (bound === Infinity && wanted.has(cell)) bound = 1.2 * spent + PAST_ORIGIN;
      const room = rooms[cell];
      const { step, entry } = costsIn(room);
      for (const offset of neighbours) {
        const other = rooms[cell + offset];
        if (!other) continue;
        if (other === room) offer(cell + offset, spent + step);
        // A goal may lie at the edge of a forbidden room, as the way out of a shaft does.
        else if (costsIn(other).entry < Infinity) offer(cell + offset, spent + step + (entry < Infinity ? entry : 0));
      }
    }
    this.#farthest = spent;
  }

  /** The cost from a place. Beyond the map it is that of its edge, and a little more. */
  at(x: number, y: number): number {
    const { costs } = this.#grid;
    const cell = this.#grid.cellAt(x, y);
    if (costs[cell] < Infinity) return costs[cell];
    let cost = this.#farthest + 1;
    for (const offset of this.#neighbours) cost = Math.min(cost, costs[cell + offset]);
    return cost + MAP_CELL;
  }
}
