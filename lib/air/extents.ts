import { BoxGrid } from "../geometry/box_grid.ts";
import type { Ring } from "../geometry/polygon.ts";

/** An axis-aligned box. */
export type Extent = readonly [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

/** Finds the items that reach into a box. */
export type ExtentIndex<T> = (extent: Extent) => T[];

const FEW = 400; // Up to here a scan beats building a grid.

/** The box around an outline, between two heights. */
export function extentOver(outline: Ring, bottom: number, top: number): Extent {
  let x0 = Infinity;
  let y0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  for (let i = 0; i < outline.length; i++) {
    const x = outline[i][0];
    const y = outline[i][1];
    x0 = Math.min(x0, x), y0 = Math.min(y0, y), x1 = Math.max(x1, x), y1 = Math.max(y1, y);
  }
  return [x0, y0, bottom, x1, y1, top];
}

/** Indexes a fixed list of items by their boxes. A search gives them in the order of that list. */
export function indexByExtent<T extends { readonly extent: Extent }>(items: readonly T[]): ExtentIndex<T> {
  const boxes: number[] = [];
  for (const { extent: box } of items) boxes.push(box[0], box[1], box[2], box[3], box[4], box[5]);
  if (items.length <= FEW) return (box) => scan(items, boxes, box);
  const grid = new BoxGrid(boxes, items.length);
  return (box) =>
    grid.search(box[0], box[1], box[2], box[3], box[4], box[5]).sort((a, b) => a - b).map((i) => items[i]);
}

function scan<T>(items: readonly T[], boxes: readonly number[], box: Extent): T[] {
  const found: T[] = [];
  const x0 = box[0];
  const y0 = box[1];
  const z0 = box[2];
  const x1 = box[3];
  const y1 = box[4];
  const z1 = box[5];
  for (let i = 0; i < boxes.length; i += 6) {
    if (boxes[i + 2] >= z1 || boxes[i + 5] <= z0) continue;
    if (boxes[i] < x1 && boxes[i + 3] > x0 && boxes[i + 1] < y1 && boxes[i + 4] > y0) found.push(items[i / 6]);
  }
  return found;
}
