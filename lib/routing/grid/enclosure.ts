import { crossingsOf, type WoundTriangle } from "./crossings.ts";
import type { VoxelGrid } from "./grid.ts";

/** The groups of cells between which a cube of some size can move. */
export interface Pockets {
  /** For each cell, the index of its pocket, or −1. */
  readonly labels: Int32Array;
  /** The number of cells in each pocket. */
  readonly sizes: readonly number[];
}

// Of a cell's six headings. A room that lacks its roof and one wall still has so many.
const FEWEST_SIDES = 4;

/**
 * Marks with 1 the cells that a mesh walls in: it lies over or under them, and in at least four of their six headings.
 * The mesh may be open, and may face either way.
 */
export function walledIn(grid: VoxelGrid, mesh: readonly WoundTriangle[]): Uint8Array {
  const { origin, spacing, counts, steps } = grid;
  const sides = new Uint8Array(grid.cells);
  for (const axis of [2, 0, 1]) {
    for (const [first, line] of crossingsOf(grid, mesh, axis)) {
      for (let i = 0; i < counts[axis]; i++) {
        const cell = first + i * steps[2 * axis];
        const at = origin[axis] + i * spacing;
        if (axis === 2 || sides[cell]) sides[cell] += Number(line[0].at < at) + Number(line.at(-1)!.at > at);
      }
    }
  }
  return sides.map((count) => Number(count >= FEWEST_SIDES));
}

/** Groups the cells that have at least `reach` of room. */
export function pocketsOf(grid: VoxelGrid, room: Float32Array, reach: number): Pockets {
  const labels = new Int32Array(grid.cells).fill(-1);
  const sizes: number[] = [];
  for (let seed = 0; seed < grid.cells; seed++) {
    if (labels[seed] >= 0 || room[seed] < reach) continue;
    const todo = [seed];
    const label = labels[seed] = sizes.push(0) - 1;
    while (todo.length) {
      const cell = todo.pop()!;
      sizes[label]++;
      for (const step of grid.steps) {
        if (labels[cell + step] >= 0 || !(room[cell + step] >= reach)) continue;
        labels[cell + step] = label;
        todo.push(cell + step);
      }
    }
  }
  return { labels, sizes };
}

/**
 * Takes the insides of a mesh's props and thick walls out of `room`, which must be lowered around the mesh already.
 * They are the pockets from which the mesh is seen from behind. The largest pocket always stays, because that is how
 * the inside of a plain closed volume looks too.
 */
export function fillProps(grid: VoxelGrid, room: Float32Array, mesh: readonly WoundTriangle[]): void {
  const { origin, spacing, counts } = grid;
  const { labels, sizes } = pocketsOf(grid, room, spacing / 2);
  const behind = sizes.map(() => 0);
  for (const [column, line] of crossingsOf(grid, mesh)) {
    for (let k = 0; k < counts[2]; k++) {
      const label = labels[column + k * counts[0] * counts[1]];
      if (label >= 0 && line.find(({ at }) => at > origin[2] + k * spacing)?.enters === -1) behind[label]++;
    }
  }
  const largest = sizes.reduce((best, size, label) => size > sizes[best] ? label : best, 0);
  const isSolid = (label: number): boolean => behind[label] > sizes[label] / 2;
  const stays = sizes.map((_, label) => label === largest || !(isSolid(label) || isSolid(largest)));
  for (let cell = 0; cell < grid.cells; cell++) if (!stays[labels[cell]]) room[cell] = 0;
}
