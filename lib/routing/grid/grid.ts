import type { Bounds3 } from "../../geometry/bounds3.ts";
import type { Vec3 } from "../../geometry/vec3.ts";

/** Cubic cells, numbered along x, then y, then z. The outermost layer lies outside the space, so no search leaves it. */
export interface VoxelGrid {
  /** The middle of cell 0. */
  readonly origin: Vec3;
  readonly spacing: number;
  /** The number of cells along each axis. */
  readonly counts: Vec3;
  readonly cells: number;
  /** What one step in each heading adds to a cell's number. */
  readonly steps: readonly number[];
}

/** Where a path meets the world outside the grid: a cell, and the heading in which a straight stub leaves it. */
export interface Gate {
  readonly cell: number;
  readonly heading: number;
}

/** The unit vectors of the six headings. Each is followed by its opposite. */
export const HEADINGS: readonly Vec3[] = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/** The heading along +z. */
export const UPWARD = 4;

/** The heading along −z. */
export const DOWNWARD = 5;

/** The axis along which a heading runs. */
export const axisOf = (heading: number): number => heading >> 1;

/** 1 for a heading that goes up its axis, and −1 for one that goes down it. */
export const signOf = (heading: number): number => heading & 1 ? -1 : 1;

/** The opposite heading. */
export const reverseOf = (heading: number): number => heading ^ 1;

/** Whether a heading is straight up or down. */
export const isVertical = (heading: number): boolean => heading >= UPWARD;

/** The vector whose coordinates are a function of the axis. */
export function byAxis(coordinate: (axis: number) => number): Vec3 {
  return [coordinate(0), coordinate(1), coordinate(2)];
}

/** The heading from one point to another on the same grid line. */
export function headingOf(from: Vec3, to: Vec3): number {
  const offsets = [0, 1, 2].map((axis) => Math.abs(to[axis] - from[axis]));
  const axis = offsets.indexOf(Math.max(...offsets));
  return 2 * axis + (to[axis] < from[axis] ? 1 : 0);
}

/** The grid that covers a box, centred on it. This allocates nothing, so the size can be judged first. */
export function gridOver({ min, max }: Bounds3, spacing: number): VoxelGrid {
  const counts = byAxis((axis) => Math.max(1, Math.ceil((max[axis] - min[axis]) / spacing - 1e-9)) + 2);
  const origin = byAxis((axis) => (min[axis] + max[axis] - (counts[axis] - 1) * spacing) / 2);
  const layer = counts[0] * counts[1];
  return { origin, spacing, counts, cells: layer * counts[2], steps: [1, -1, counts[0], -counts[0], layer, -layer] };
}

/** The middle of a cell. */
export function centreOf({ origin, spacing, counts: [columns, rows] }: VoxelGrid, cell: number): Vec3 {
  return [
    origin[0] + cell % columns * spacing,
    origin[1] + Math.floor(cell / columns) % rows * spacing,
    origin[2] + Math.floor(cell / (columns * rows)) * spacing,
  ];
}

/** The cell that holds a point, or else the nearest one. */
export function cellAt({ origin, spacing, counts }: VoxelGrid, point: Vec3): number {
  const [x, y, z] = byAxis((axis) =>
    Math.max(0, Math.min(counts[axis] - 1, Math.round((point[axis] - origin[axis]) / spacing)))
  );
  return x + counts[0] * (y + counts[1] * z);
}

/** A point moved level, onto the nearest upright line of a grid. */
export function onGridLine(grid: VoxelGrid, point: Vec3): Vec3 {
  const [x, y] = centreOf(grid, cellAt(grid, point));
  return [x, y, point[2]];
}

/** Calls a function for each cell whose middle lies within `margin` of a box. */
export function forCellsNear(grid: VoxelGrid, bounds: Bounds3, margin: number, visit: (cell: number) => void): void {
  const { min, max } = cellsNear(grid, bounds, margin);
  for (let k = min[2]; k <= max[2]; k++) {
    for (let j = min[1]; j <= max[1]; j++) {
      const row = grid.counts[0] * (j + grid.counts[1] * k);
      for (let cell = row + min[0]; cell <= row + max[0]; cell++) visit(cell);
    }
  }
}

/** The first and last index, along each axis, of the cells whose middles lie within `margin` of a box. */
export function cellsNear({ origin, spacing, counts }: VoxelGrid, { min, max }: Bounds3, margin: number): Bounds3 {
  return {
    min: byAxis((axis) => Math.max(0, Math.ceil((min[axis] - margin - origin[axis]) / spacing))),
    max: byAxis((axis) => Math.min(counts[axis] - 1, Math.floor((max[axis] + margin - origin[axis]) / spacing))),
  };
}
