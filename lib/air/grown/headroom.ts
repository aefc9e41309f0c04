import type { Bounds3 } from "../../geometry/bounds3.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import { crossingsOf, type WoundTriangle } from "../../routing/grid/crossings.ts";
import { cellAt, type VoxelGrid } from "../../routing/grid/grid.ts";

/** The space over the floors of a region that is left to people. */
export interface Headroom {
  readonly grid: VoxelGrid;
  /** Over a floor, in metres. */
  readonly height: number;
  /** The heights of the floors in each column of the grid, in rising order. */
  readonly floors: ReadonlyMap<number, readonly number[]>;
  /** The usual depth of the region that is left above it, in metres. */
  readonly depth: number;
}

const THICKEST_FLOOR = 0.5; // m. Surfaces this near the lowest are the top of its slab, or a step.
const LEAST_DEPTH = 0.6; // m. A surface with less than this over a person's head is a table or a beam, and no floor.

/** Finds the floors of a mesh under and within some bounds: its lowest surface, and any other with room to stand on. */
export function headroomOver(
  mesh: readonly WoundTriangle[],
  grid: VoxelGrid,
  { min, max }: Bounds3,
  height: number,
): Headroom {
  const floors = new Map<number, number[]>();
  const depths: number[] = [];
  for (const [column, line] of crossingsOf(grid, mesh)) {
    const own: number[] = [];
    let deepest = 0;
    line.forEach(({ at }, i) => {
      const ceiling = Math.min(line[i + 1]?.at ?? Infinity, max[2]);
      // A line that meets nothing but a ceiling has its floor elsewhere.
      if (at >= max[2] - 1e-6) return;
      if (at > line[0].at + THICKEST_FLOOR && ceiling - at < height + LEAST_DEPTH) return;
      own.push(at);
      deepest = Math.max(deepest, ceiling - Math.max(at + height, min[2]));
    });
    floors.set(column, own);
    depths.push(deepest);
  }
  return { grid, height, floors, depth: depths.sort((a, b) => a - b)[depths.length >> 1] ?? 0 };
}

/** The height of the head of a person who stands under a point, or −Infinity where there is no floor. */
export function headUnder({ grid, height, floors }: Headroom, point: Vec3): number {
  const column = cellAt(grid, point) % (grid.counts[0] * grid.counts[1]);
  return (floors.get(column)?.findLast((floor) => floor <= point[2]) ?? -Infinity) + height;
}

/** Lowers `room` so that no duct reaches below head height. */
export function keepHeadroom(
  { grid: { origin, spacing, counts }, height, floors }: Headroom,
  room: Float32Array,
): void {
  for (const [column, own] of floors) {
    for (const floor of own) {
      for (let k = Math.max(0, Math.ceil((floor - origin[2]) / spacing)); k < counts[2]; k++) {
        const cell = column + k * counts[0] * counts[1];
        room[cell] = Math.min(room[cell], Math.max(0, origin[2] + k * spacing - floor - height));
      }
    }
  }
}
