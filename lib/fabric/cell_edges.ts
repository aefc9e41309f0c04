import type { Polygon } from "../geometry/polygon.ts";
import { distance2, distanceToSegment, type Vec2 } from "../geometry/vec2.ts";
import { flatMap } from "../model/lists.ts";

/** A stretch of boundary with one cell on each side. Edges that meet share the same point object. */
export interface CellEdge {
  readonly from: Vec2;
  readonly to: Vec2;
  /** The indices of the cells on each side. */
  readonly left: number;
  right?: number;
  /** For an edge on the outline, the index of the outline's edge that it is a part of. */
  outer?: number;
}

// m. Neighbours agree to a millimetre, and each may have lost a nearly collinear point.
const TOLERANCE = 0.004;

/** Cuts the boundaries of cells that tile an outline wherever a neighbour changes, and pairs up the pieces. */
export function cellEdges(cells: readonly Polygon[], outline: Polygon): CellEdge[] {
  // The outline comes first, so that its corners win over those of cells.
  const points: Vec2[] = [];
  const rings = [outline, ...cells].map(({ outer, holes }) =>
    [outer, ...holes].map((ring) => ring.map((point) => points.push(point) - 1))
  );
  const byX = points.map((_, i) => i).sort((i, j) => points[i][0] - points[j][0]), nodeOf = points.map((_, i) => i);
  byX.forEach((i, k) => {
    for (let back = k - 1; back >= 0 && points[i][0] - points[byX[back]][0] < TOLERANCE; back--) {
      const j = byX[back];
      if (Math.abs(points[i][1] - points[j][1]) > TOLERANCE) continue;
      const one = rootOf(nodeOf, i), other = rootOf(nodeOf, j);
      nodeOf[Math.max(one, other)] = Math.min(one, other);
    }
  });
  const nodes = byX.filter((i) => nodeOf[i] === i), xs = nodes.map((i) => points[i][0]);
  const nodesAlong = (start: number, end: number): number[] => {
    const first = rootOf(nodeOf, start), last = rootOf(nodeOf, end), a = points[start], b = points[end];
    const minY = Math.min(a[1], b[1]) - TOLERANCE, maxY = Math.max(a[1], b[1]) + TOLERANCE, found = [first];
    const maxX = Math.max(a[0], b[0]) + TOLERANCE;
    for (let k = firstAbove(xs, Math.min(a[0], b[0]) - TOLERANCE); k < xs.length && xs[k] < maxX; k++) {
      const i = nodes[k], point = points[i];
      if (
        point[1] > minY && point[1] < maxY && i !== first && i !== last && distanceToSegment(point, a, b) < TOLERANCE
      ) found.push(i);
    }
    if (found.length > 2) found.sort((i, j) => distance2(a, points[i]) - distance2(a, points[j]));
    if (last !== first) found.push(last);
    return found;
  };
  const chainsOf = (polygon: number[][]): number[][] =>
    flatMap(polygon, (ring) => ring.map((start, i) => nodesAlong(start, ring[(i + 1) % ring.length])));
  const edges = new Map<number, CellEdge>(), key = (i: number, j: number): number => i * points.length + j;
  cells.forEach((_, index) => {
    for (const nodes of chainsOf(rings[index + 1])) {
      for (let k = 1; k < nodes.length; k++) {
        const i = nodes[k - 1], j = nodes[k], twin = edges.get(key(j, i));
        if (twin) twin.right = index;
        else edges.set(key(i, j), { from: points[i], to: points[j], left: index, right: undefined, outer: undefined });
      }
    }
  });
  chainsOf(rings[0]).forEach((nodes, index) => {
    for (let k = 1; k < nodes.length; k++) {
      const edge = edges.get(key(nodes[k - 1], nodes[k]));
      if (edge) edge.outer = index;
    }
  });
  return [...edges.values()].filter(({ left, right }) => left !== right);
}

function rootOf(parents: readonly number[], index: number): number {
  while (parents[index] !== index) index = parents[index];
  return index;
}

function firstAbove(sorted: readonly number[], value: number): number {
  let low = 0, high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}
