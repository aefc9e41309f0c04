import { boundsAround } from "../../geometry/bounds3.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import { cellsNear, type VoxelGrid } from "./grid.ts";

/** The corners of a triangle, anticlockwise from outside. */
export type WoundTriangle = readonly [Vec3, Vec3, Vec3];

/** Where the line through a row of cells meets a triangle. */
export interface RowHit {
  /** The coordinate along the line. */
  readonly at: number;
  /** 1 where the line meets the triangle's front on its way up the axis, and −1 where it meets its back. */
  readonly enters: number;
}

// In metres. These odd offsets keep a line off edges that lie on grid lines or their diagonals.
const OFF_GRID = [1.3719e-6, 0.7243e-6] as const;

/**
 * The crossings of each line of the grid along an axis, in rising order, by the number of the line's first cell. The
 * lines run on past the grid.
 */
export function crossingsOf(grid: VoxelGrid, triangles: readonly WoundTriangle[], axis = 2): Map<number, RowHit[]> {
  const { origin, spacing, steps } = grid;
  const lines = new Map<number, RowHit[]>();
  const p = (axis + 1) % 3;
  const q = (axis + 2) % 3;
  for (const corners of triangles) {
    const [a, b, c] = corners;
    const area = (b[p] - a[p]) * (c[q] - a[q]) - (b[q] - a[q]) * (c[p] - a[p]);
    if (!area) continue;
    const { min, max } = cellsNear(grid, boundsAround(corners), 1e-5);
    for (let j = min[q]; j <= max[q]; j++) {
      for (let i = min[p]; i <= max[p]; i++) {
        const x = origin[p] + i * spacing + OFF_GRID[0] - a[p];
        const y = origin[q] + j * spacing + OFF_GRID[1] - a[q];
        const u = (x * (c[q] - a[q]) - y * (c[p] - a[p])) / area;
        const v = (y * (b[p] - a[p]) - x * (b[q] - a[q])) / area;
        if (u < 0 || v < 0 || u + v > 1) continue;
        const at = a[axis] + u * (b[axis] - a[axis]) + v * (c[axis] - a[axis]);
        const crossing = { at, enters: area > 0 ? -1 : 1 };
        const first = i * steps[2 * p] + j * steps[2 * q];
        if (!lines.get(first)?.push(crossing)) lines.set(first, [crossing]);
      }
    }
  }
  for (const line of lines.values()) line.sort((a, b) => a.at - b.at);
  return lines;
}
