import { BoxGrid } from "../geometry/box_grid.ts";
import type { Ring } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";

/** An axis-aligned box. */
export type Extent = readonly [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

/** Finds the items that reach into a box. */
export type ExtentIndex<T> = (extent: Extent) => T[];

/** The box around an outline, between two heights. */
export function extentOver(outline: Ring, bottom: number, top: number): Extent {
  let x0 = Infinity, y0 = Infinity, x1 = -Infinity, y1 = -Infinity;
  for (let i = 0; i < outline.length; i++) {
    const x = outline[i][0], y = outline[i][1];
    x0 = Math.min(x0, x), y0 = Math.min(y0, y), x1 = Math.max(x1, x), y1 = Math.max(y1, y);
  }
  return [x0, y0, bottom, x1, y1, top];
}

/** The box around all that lies within `radius` of a line in plan, between two heights. */
export function extentAround(a: Vec2 | Vec3, b: Vec2 | Vec3, radius: number, bottom: number, top: number): Extent {
  const x0 = Math.min(a[0], b[0]), y0 = Math.min(a[1], b[1]), x1 = Math.max(a[0], b[0]), y1 = Math.max(a[1], b[1]);
  return [x0 - radius, y0 - radius, bottom, x1 + radius, y1 + radius, top];
}

/** Indexes a fixed list of items by their boxes. A search gives them in the order of that list. */
export function indexByExtent<T extends { readonly extent: Extent }>(items: readonly T[]): ExtentIndex<T> {
  const boxes: number[] = [];
  for (const { extent: box } of items) boxes.push(box[0], box[1], box[2], box[3], box[4], box[5]);
  const grid = new BoxGrid(boxes, items.length);
  return (box) => {
    const found = grid.search(box[0], box[1], box[2], box[3], box[4], box[5]);
    return (found.length > 1 ? found.sort((a, b) => a - b) : found).map((i) => items[i]);
  };
}
