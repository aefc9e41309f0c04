import Flatbush from "flatbush";
import type { Bounds2 } from "./polygon.ts";

/** Finds the items whose bounds meet a rectangle. */
export type BoundsIndex<T> = (minX: number, minY: number, maxX: number, maxY: number) => T[];

const FEW = 64; // Up to here a scan beats building a tree.

/** Indexes a fixed list of items by their bounds in plan. */
export function indexByBounds<T>(items: readonly T[], boundsOf: (item: T) => Bounds2): BoundsIndex<T> {
  const bounds = items.map(boundsOf);
  if (items.length <= FEW) {
    const ends: number[] = [];
    for (const { min, max } of bounds) ends.push(min[0], min[1], max[0], max[1]);
    return (minX, minY, maxX, maxY) => {
      const found: T[] = [];
      for (let i = 0; i < ends.length; i += 4) {
        if (ends[i] <= maxX && ends[i + 2] >= minX && ends[i + 1] <= maxY && ends[i + 3] >= minY) {
          found.push(items[i >> 2]);
        }
      }
      return found;
    };
  }
  const tree = new Flatbush(items.length);
  for (const { min, max } of bounds) tree.add(min[0], min[1], max[0], max[1]);
  tree.finish();
  return (minX, minY, maxX, maxY) => tree.search(minX, minY, maxX, maxY).map((i) => items[i]);
}
