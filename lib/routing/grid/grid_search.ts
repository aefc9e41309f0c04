import FlatQueue from "flatqueue";
import { estimateTo } from "./estimate.ts";
import { type Gate, reverseOf, type VoxelGrid } from "./grid.ts";

/** What a path must do. */
export interface GridPathRequest<G extends Gate> {
  /** It may take any one of the starts, and any one of the ends. */
  readonly starts: readonly G[];
  readonly ends: readonly G[];
  /** The room that each of its cells must have. */
  readonly reach: number;
  /** In metres of the cheapest cell. */
  readonly turnCost: number;
  /** The fewest steps from one turn to the next. */
  readonly leg: number;
  /** The number of states after which the search gives up. */
  readonly budget?: number;
}

/** A path of least cost. */
export interface GridPath<G extends Gate> {
  readonly start: G;
  readonly end: G;
  /** The cells in which it turns, in order. */
  readonly corners: readonly number[];
  /** In metres of the cheapest cell, turns included. */
  readonly cost: number;
}

/** Finds a path through the room that is free when it is called. */
export type GridSearch = <G extends Gate>(request: GridPathRequest<G>) => GridPath<G> | undefined;

// For each state, `trail` holds the heading before it plus one, or STARTED, and the SETTLED bit. 0 is unseen.
const STARTED = 7;
const SETTLED = 8;
// Breaks ties toward the end, so that a plateau of equal paths is crossed and not flooded.
const EAGERNESS = 1.0001;
// States for each cell, after which a plain flood, which is far cheaper, asks whether there is any way at all.
const DOUBT = 0.1;
const PAGE_BITS = 12; // Only the pages of `trail` that a search wrote to are cleared for the next.

/** A* over cells and headings. Its 30 bytes a cell are shared by all searches. */
export function searchOn(grid: VoxelGrid, room: Float32Array, costs: Float32Array): GridSearch {
  const { spacing, cells } = grid;
  const steps = Int32Array.from(grid.steps);
  const spent = new Float32Array(6 * cells);
  const trail = new Uint8Array(6 * cells);
  const written = new Uint8Array((6 * cells >> PAGE_BITS) + 1);
  const queue = new FlatQueue<number>();
  let cheapest = Infinity;
  for (let cell = 0; cell < cells; cell++) if (costs[cell] < cheapest && room[cell] > 0) cheapest = costs[cell];
  const scale = spacing / cheapest;
  const doubtAt = Math.ceil(DOUBT * cells);

  return <G extends Gate>({ starts, ends, reach, turnCost, leg, budget = Infinity }: GridPathRequest<G>) => {
    written.forEach((dirty, page) => dirty && trail.fill(0, page << PAGE_BITS, page + 1 << PAGE_BITS));
    written.fill(0);
    queue.clear();
    const endsAt = Map.groupBy(ends, (end) => end.cell);
    const estimate = estimateTo(grid, ends, turnCost);

    const offer = (cell: number, heading: number, cost: number, before: number): void => {
      const state = 6 * cell + heading;
      if (trail[state] && spent[state] <= cost + 1e-4) return;
      spent[state] = cost;
      trail[state] = before;
      written[state >> PAGE_BITS] = 1;
      queue.push(state, cost + EAGERNESS * estimate(cell, heading));
    };

    for (const { cell, heading } of starts) if (room[cell] >= reach) offer(cell, reverseOf(heading), 0, STARTED);
    let best: { state: number; end: G } | undefined;
    let least = Infinity;
    for (let taken = 0; taken < budget && queue.length && queue.peekValue()! < least; taken++) {
      if (taken === doubtAt && !areLinked(grid, room, reach, starts, ends)) return undefined;
      const state = queue.pop()!;
      if (trail[state] & SETTLED) continue;
      trail[state] |= SETTLED;
      const cell = state / 6 | 0;
      const heading = state - 6 * cell;
      const cost = spent[state];
      if (endsAt.has(cell)) {
        for (const end of endsAt.get(cell)!) {
          const total = cost + (end.heading === heading ? 0 : turnCost);
          if (end.heading !== reverseOf(heading) && total < least) [best, least] = [{ state, end }, total];
        }
      }
      for (let next = 0; next < 6; next++) {
        if (next === reverseOf(heading)) continue;
        // A turn takes its whole first leg in one move, so every state is free to turn.
        const step = steps[next];
        let to = cell;
        let sum = 0;
        let remaining = next === heading ? 1 : leg;
        for (; remaining && room[to + step] >= reach; remaining--) sum += costs[to += step];
        if (!remaining) offer(to, next, cost + sum * scale + (next === heading ? 0 : turnCost), heading + 1);
      }
    }
    if (!best) return undefined;
    const { first, corners } = traceBack(trail, steps, best.state, leg);
    const last = Math.floor(best.state / 6);
    const start = starts.find(({ cell, heading }) => 6 * cell + reverseOf(heading) === first)!;
    return {
      start,
      end: best.end,
      corners: best.state % 6 === best.end.heading ? corners : [...corners, last],
      cost: least,
    };
  };
}

/** The state in which the path to a state began, and the cells in which it has turned since. */
function traceBack(
  trail: Uint8Array,
  steps: Int32Array,
  state: number,
  leg: number,
): { first: number; corners: number[] } {
  const corners: number[] = [];
  let cell = Math.floor(state / 6);
  let heading = state % 6;
  for (let before: number; (before = trail[6 * cell + heading] & ~SETTLED) !== STARTED; heading = before - 1) {
    if (before - 1 === heading) cell -= steps[heading];
    else corners.push(cell -= leg * steps[heading]);
  }
  return { first: 6 * cell + heading, corners: corners.reverse() };
}

function areLinked(
  grid: VoxelGrid,
  room: Float32Array,
  reach: number,
  starts: readonly Gate[],
  ends: readonly Gate[],
): boolean {
  const seen = new Uint8Array(grid.cells);
  const todo = starts.map(({ cell }) => cell).filter((cell) => room[cell] >= reach);
  for (const cell of todo) seen[cell] = 1;
  while (todo.length) {
    const cell = todo.pop()!;
    for (const step of grid.steps) {
      if (seen[cell + step] || room[cell + step] < reach) continue;
      seen[cell + step] = 1;
      todo.push(cell + step);
    }
  }
  return ends.some(({ cell }) => seen[cell]);
}
