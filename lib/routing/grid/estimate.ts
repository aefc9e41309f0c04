import { type Gate, reverseOf, type VoxelGrid } from "./grid.ts";

/** A function that gives the least that the rest of a path can cost, from a cell and a heading to any of the ends. */
export function estimateTo(
  grid: VoxelGrid,
  ends: readonly Gate[],
  turnCost: number,
): (cell: number, heading: number) => number {
  const { spacing, counts: [columns, rows] } = grid;
  const layer = columns * rows;
  const turns = leastTurns(ends);
  const [x0, x1] = rangeOf(ends, (cell) => cell % columns);
  const [y0, y1] = rangeOf(ends, (cell) => Math.floor(cell / columns) % rows);
  const [z0, z1] = rangeOf(ends, (cell) => Math.floor(cell / layer));
  return (cell, heading) => {
    const z = cell / layer | 0;
    const rest = cell - z * layer;
    const y = rest / columns | 0;
    const x = rest - y * columns;
    const distance = Math.max(x0 - x, x - x1, 0) + Math.max(y0 - y, y - y1, 0) + Math.max(z0 - z, z - z1, 0);
    // One bit for each heading that must still be travelled.
    const needed = +(x < x0) | +(x > x1) << 1 | +(y < y0) << 2 | +(y > y1) << 3 | +(z < z0) << 4 | +(z > z1) << 5;
    return distance * spacing + turnCost * turns[6 * needed + heading];
  };
}

function rangeOf(gates: readonly Gate[], indexOf: (cell: number) => number): [number, number] {
  // Small integers keep the arithmetic of the search off floating point.
  let low = 1 << 28;
  let high = 0;
  for (const { cell } of gates) {
    low = Math.min(low, indexOf(cell));
    high = Math.max(high, indexOf(cell));
  }
  return [low, high];
}

// For each set of headings that must still be travelled, and each present heading: the fewest turns in open space.
function leastTurns(ends: readonly Gate[]): Uint8Array {
  const last = ends.reduce((set, { heading }) => set | 1 << heading, 0);
  const turns = new Uint8Array(6 * 64);
  const between = (from: number, to: number): number => from === to ? 0 : from === reverseOf(to) ? 2 : 1;
  for (let needed = 0; needed < 64; needed++) {
    for (let heading = 0; heading < 6; heading++) {
      let least = Infinity;
      for (let next = 0; next < 6; next++) {
        if (!((needed || last) >> next & 1)) continue;
        least = Math.min(least, between(heading, next) + (needed ? turns[6 * (needed ^ 1 << next) + next] : 0));
      }
      turns[6 * needed + heading] = least;
    }
  }
  return turns;
}
