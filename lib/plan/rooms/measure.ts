import { innerBox } from "../../geometry/inner_box.ts";
import {
  areaOf,
  type Bounds2,
  boundsOf,
  edgesOf,
  lengthOf,
  type Polygon,
  type Segment,
} from "../../geometry/polygon.ts";
import { sharedStretches } from "../../geometry/segments.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { INSIDE_WALL } from "../plan.ts";

/** The sizes by which a room is judged, between the faces of its walls, in metres and m². */
export interface RoomMeasures {
  readonly floorArea: number;
  /** The short side of the largest rectangle in it. */
  readonly width: number;
  /** The long side of that rectangle. */
  readonly length: number;
  /** The length of its outside walls. */
  readonly facade: number;
}

const HALF_WALL = INSIDE_WALL / 2;
const ROOMY_WIDTH = 3; // m. A room is no better for being wider.
const SQUARE = 1e-4; // m by which the ends of an edge may differ while it still runs along an axis

/** Measures a rectangle whose sides are already clear of its walls. */
export function measureRectangle(x: number, y: number, facade: number): RoomMeasures {
  const width = Math.max(0, Math.min(x, y));
  const length = Math.max(0, x, y);
  return { floorArea: width * length, width, length, facade };
}

/**
 * Measures a cell whose main walls run along x and y. `outside` holds the edges of the storey's outline, or those
 * near the cell. Outside walls stand wholly inside the cell, and inside walls are centred on its edges.
 */
export function measureRoom(cell: Polygon, outside: readonly Segment[], outsideWall: number): RoomMeasures {
  const edges = edgesOf(cell);
  const facades = sharedStretches(edges, outside);
  const facade = lengthOf(facades);
  const isRectangle = edges.length === 4 &&
    edges.every(([a, b]) => Math.abs(a[0] - b[0]) < SQUARE || Math.abs(a[1] - b[1]) < SQUARE);
  const box = isRectangle ? boundsOf(cell.outer) : innerBox(cell, ROOMY_WIDTH);
  const clear = measureBox(box, facades, outsideWall);
  if (isRectangle) return clear;
  const withinWalls = areaOf(cell) - HALF_WALL * (lengthOf(edges) - facade) - outsideWall * facade;
  return { ...clear, floorArea: Math.max(clear.floorArea, withinWalls) };
}

/** Measures a rectangle between the centrelines of its walls. `facades` holds the outside walls of its room. */
export function measureBox(box: Bounds2, facades: readonly Segment[], outsideWall: number): RoomMeasures {
  return measureRectangle(
    clearSize(box, 0, facades, outsideWall),
    clearSize(box, 1, facades, outsideWall),
    lengthOf(facades),
  );
}

/** The size of a box along one axis, less the walls at its two ends. */
function clearSize({ min, max }: Bounds2, axis: 0 | 1, facades: readonly Segment[], outsideWall: number): number {
  const across = 1 - axis;
  const wallAt = (end: number): number => {
    let thickest = HALF_WALL;
    for (const [a, b] of facades) {
      const beside = Math.min(max[across], Math.max(a[across], b[across])) -
        Math.max(min[across], Math.min(a[across], b[across]));
      const gap = Math.max(0, Math.min(a[axis], b[axis]) - end, end - Math.max(a[axis], b[axis]));
      if (beside < SQUARE) continue;
      thickest = Math.max(thickest, outsideWall * Math.abs(a[across] - b[across]) / distance2(a, b) - gap);
    }
    return thickest;
  };
  return max[axis] - min[axis] - wallAt(min[axis]) - wallAt(max[axis]);
}
