import Flatbush from "flatbush";
import type { Bounds2 } from "./polygon.ts";

/** Finds the items whose bounds meet a rectangle. */
export type BoundsIndex<T> = (minX: number, minY: number, maxX: number, maxY: number) => T[];

const FEW = 64; // Up to here a scan beats building a tree.

/** Indexes a fixed list of items by their bounds in plan. */
export function indexByBounds<T>(items: readonly T[], boundsOf: (item: T) => Bounds2): BoundsIndex<T> {
  const bounds = items.map(boundsOf);
  if (items.length <= FEW) {
    return (minX, minY, maxX, maxY) =>
      items.filter((_, i) => {
        const { min, max } = bounds[i];
        return min[0] <= maxX && max[0] >= minX && min[1] <= maxY && max[1] >= minY;
      });
  }
  const tree = new Flatbush(items.length);
  for (const { min, max } of bounds) tree.add(min[0], min[1], max[0], max[1]);
  tree.finish();
  return (minX, minY, maxX, maxY) => tree.search(minX, minY, maxX, maxY).map((i) => items[i]);
}
