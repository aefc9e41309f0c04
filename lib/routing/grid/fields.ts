import { type Convex, planesOf } from "./convex.ts";
import { crossingsOf, type WoundTriangle } from "./crossings.ts";
import { cellsNear, type VoxelGrid } from "./grid.ts";

/** Stops of (position, value) in rising order of position, joined by straight lines and level past both ends. */
export type Ramp = readonly (readonly [number, number])[];

/** The value of a ramp at a position. */
export function rampAt(ramp: Ramp, position: number): number {
  const next = ramp.findIndex(([at]) => at > position);
  if (next <= 0) return ramp.at(next)![1];
  const [from, low] = ramp[next - 1];
  const [to, high] = ramp[next];
  return low + (high - low) * (position - from) / (to - from);
}

/**
 * Lowers `room` around a body. The room of a cell is half the side of the largest free cube around its middle. It is
 * kept exact only up to `most`, so that the work stays near the body.
 */
export function takeRoom(grid: VoxelGrid, room: Float32Array, body: Convex, most: number): void {
  const planes = body.planes ?? planesOf(body);
  const { origin, spacing, counts } = grid;
  const { min, max } = cellsNear(grid, body.bounds, most);
  const count = planes.length / 4;
  const atFirst = new Array<number>(count);
  const perCell = new Array<number>(count);
  for (let k = min[2]; k <= max[2]; k++) {
    for (let j = min[1]; j <= max[1]; j++) {
      const y = origin[1] + j * spacing;
      const z = origin[2] + k * spacing;
      const row = counts[0] * (j + counts[1] * k);
      // A slanted body fills little of its bounds, so each row is first cut down to where it is near.
      let first = min[0];
      let last = max[0];
      for (let p = 0; p < count && first <= last; p++) {
        const over = planes[4 * p] * origin[0] + planes[4 * p + 1] * y + planes[4 * p + 2] * z - planes[4 * p + 3];
        const rate = planes[4 * p] * spacing;
        atFirst[p] = over;
        perCell[p] = rate;
        if (rate > 1e-12) last = Math.min(last, Math.floor((most - over) / rate));
        else if (rate < -1e-12) first = Math.max(first, Math.ceil((most - over) / rate));
        else if (over > most) last = -1;
      }
      for (let i = first; i <= last; i++) {
        const before = room[row + i];
        let half = 0;
        for (let p = 0; p < count && half < before; p++) half = Math.max(half, atFirst[p] + perCell[p] * i);
        if (half < before) room[row + i] = half;
      }
    }
  }
}

/**
 * Sets the cells inside a mesh to a value. By `parity`, the way that triangles face does not matter. By `winding`,
 * shells may overlap, and one that is open or faces inward is hollow.
 */
export function fillInside(
  grid: VoxelGrid,
  field: Float32Array,
  triangles: readonly WoundTriangle[],
  rule: "parity" | "winding",
  value: number,
): void {
  const { origin, spacing, counts } = grid;
  const layer = counts[0] * counts[1];
  for (const [column, crossings] of crossingsOf(grid, triangles)) {
    if (rule === "winding" && crossings.reduce((sum, { enters }) => sum + enters, 0)) continue;
    let depth = 0;
    for (let i = 0; i + 1 < crossings.length; i++) {
      depth = rule === "parity" ? 1 - depth : depth + crossings[i].enters;
      if (depth <= 0) continue;
      const last = Math.min(counts[2] - 1, Math.floor((crossings[i + 1].at - origin[2]) / spacing));
      for (let k = Math.max(0, Math.ceil((crossings[i].at - origin[2]) / spacing)); k <= last; k++) {
        field[column + k * layer] = value;
      }
    }
  }
}

/** The cost of a metre in each cell: the ramp at its distance from walls, which is 1 where it is greatest. */
export function costsByDistance(grid: VoxelGrid, room: Float32Array, ramp: Ramp): Float32Array {
  const { cells, steps: [, , row, , layer] } = grid;
  const wall = grid.spacing / 2 + 1e-6;
  // Two sweeps give the number of steps to the nearest cell that touches a wall.
  const field = new Float32Array(cells);
  for (let cell = layer; cell < cells - layer; cell++) {
    if (room[cell] > wall) field[cell] = 1 + Math.min(field[cell - 1], field[cell - row], field[cell - layer]);
  }
  let farthest = 1;
  for (let cell = cells - layer - 1; cell >= layer; cell--) {
    if (!field[cell]) continue;
    field[cell] = Math.min(field[cell], 1 + Math.min(field[cell + 1], field[cell + row], field[cell + layer]));
    if (field[cell] > farthest) farthest = field[cell];
  }
  const costs = Float32Array.from({ length: farthest + 1 }, (_, steps) => rampAt(ramp, steps / farthest));
  for (let cell = 0; cell < cells; cell++) field[cell] = costs[field[cell]];
  return field;
}
