import earcut from "earcut";
import { turnsLeft } from "./convex.ts";
import type { Polygon, Ring } from "./polygon.ts";

/** A polygon as convex rings: itself where it is convex, and else its triangles. */
export function convexPieces({ outer, holes }: Polygon): Ring[] {
  if (!holes.length && turnsLeft(outer)) return [outer];
  const points = [outer, ...holes].flat();
  let count = outer.length;
  const starts = holes.map((hole) => (count += hole.length) - hole.length);
  const corners = earcut(points.flat(), starts);
  return Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(3 * i, 3 * i + 3).map((k) => points[k]));
}
