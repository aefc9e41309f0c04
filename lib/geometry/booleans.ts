import { booleanOpWithPolyTree, ClipType, EndType, FillRule, inflatePaths, JoinType, PolyTree64 } from "clipper2-ts";
import type { Path64, Paths64, PolyPath64 } from "clipper2-ts";
import { type Polygon, polygonOf, type Ring } from "./polygon.ts";

// Clipper works in integers. Each call costs 50 to 150 µs, so keep these out of inner loops.
const UNITS_PER_METRE = 10_000;

/** The area that any of the polygons covers. */
export function unionOf(polygons: readonly Polygon[]): Polygon[] {
  return combine(ClipType.Union, toPaths(polygons), []);
}

/** The area that `subject` covers and `cutters` do not. */
export function differenceOf(subject: readonly Polygon[], cutters: readonly Polygon[]): Polygon[] {
  return combine(ClipType.Difference, toPaths(subject), toPaths(cutters));
}

/** The area that both sets cover. */
export function intersectionOf(a: readonly Polygon[], b: readonly Polygon[]): Polygon[] {
  return combine(ClipType.Intersection, toPaths(a), toPaths(b));
}

/** The polygons grown by `distance`, or shrunk when it is negative, with mitred or round corners. */
export function offsetOf(
  polygons: readonly Polygon[],
  distance: number,
  corners: "mitre" | "round" = "mitre",
): Polygon[] {
  const join = corners === "mitre" ? JoinType.Miter : JoinType.Round;
  const moved = inflatePaths(toPaths(polygons), distance * UNITS_PER_METRE, join, EndType.Polygon, 4, 50);
  return combine(ClipType.Union, moved, []);
}

function combine(operation: ClipType, subject: Paths64, clip: Paths64): Polygon[] {
  const tree = new PolyTree64();
  booleanOpWithPolyTree(operation, subject, clip, tree, FillRule.NonZero);
  return childrenOf(tree).flatMap(toPolygons);
}

function toPolygons(outer: PolyPath64): Polygon[] {
  const holes = childrenOf(outer);
  const islands = holes.flatMap(childrenOf).flatMap(toPolygons);
  return [polygonOf(toRing(outer.poly!), holes.map((hole) => toRing(hole.poly!))), ...islands];
}

function childrenOf(node: PolyPath64): PolyPath64[] {
  return Array.from({ length: node.count }, (_, i) => node.child(i));
}

function toPaths(polygons: readonly Polygon[]): Paths64 {
  return polygons.flatMap(({ outer, holes }) => [outer, ...holes]).map((ring) =>
    ring.map(([x, y]) => ({ x: Math.round(x * UNITS_PER_METRE), y: Math.round(y * UNITS_PER_METRE) }))
  );
}

function toRing(path: Path64): Ring {
  return path.map(({ x, y }) => [x / UNITS_PER_METRE, y / UNITS_PER_METRE]);
}
