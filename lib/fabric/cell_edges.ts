import type { Polygon } from "../geometry/polygon.ts";
import { distance2, distanceToSegment, type Vec2 } from "../geometry/vec2.ts";

/** A stretch of boundary with one cell on each side. Edges that meet share the same point object. */
export interface CellEdge {
  readonly from: Vec2;
  readonly to: Vec2;
  /** The indices of the cells on each side. */
  left: number;
  right?: number;
  /** Which edge of each of those cells it is a part of, counted along the cell's outline and then its holes. */
  leftEdge: number;
  rightEdge?: number;
  /** For an edge on the outline, the index of the outline's edge that it is a part of. */
  outer?: number;
}

// m. Neighbours agree to a millimetre, and each may have lost a nearly collinear point.
const TOLERANCE = 0.004;

/** Cuts the boundaries of cells that tile an outline wherever a neighbour changes, and pairs up the pieces. */
export function cellEdges(cells: readonly Polygon[], outline: Polygon): CellEdge[] {
  // The outline comes first, so that its corners win over those of cells.
  const points: Vec2[] = [];
  const face = edgeEnds(outline, points);
  const ends = cells.map((cell) => edgeEnds(cell, points));
  const nodesAlong = nodeFinder(points);
  const edges: CellEdge[] = [];
  const leaving = points.map((): CellEdge[] => []);
  const edgeBetween = (i: number, j: number): CellEdge | undefined => leaving[i].find(({ to }) => to === points[j]);
  const eachPiece = (own: readonly number[], visit: (i: number, j: number, edge: number) => void): void => {
    for (let e = 0; e < own.length; e += 2) {
      const nodes = nodesAlong(own[e], own[e + 1]);
      for (let k = 1; k < nodes.length; k++) visit(nodes[k - 1], nodes[k], e / 2);
    }
  };
  ends.forEach((own, index) =>
    eachPiece(own, (i, j, side) => {
      const twin = edgeBetween(j, i);
      if (twin) return void Object.assign(twin, { right: index, rightEdge: side });
      const same = edgeBetween(i, j);
      if (same) return void Object.assign(same, { left: index, leftEdge: side });
      const edge = {
        from: points[i],
        to: points[j],
        left: index,
        right: undefined,
        leftEdge: side,
        rightEdge: undefined,
        outer: undefined,
      };
      edges.push(edge);
      leaving[i].push(edge);
    })
  );
  eachPiece(face, (i, j, index) => {
    const edge = edgeBetween(i, j);
    if (edge) edge.outer = index;
  });
  return edges.filter(({ left, right }) => left !== right);
}

/** Adds a polygon's corners to `points`, and gives the indices of the two ends of each of its edges in turn. */
function edgeEnds({ outer, holes }: Polygon, points: Vec2[]): number[] {
  const ends: number[] = [];
  for (let r = -1; r < holes.length; r++) {
    const ring = r < 0 ? outer : holes[r];
    const first = points.length;
    for (let i = 0; i < ring.length; i++) {
      points.push(ring[i]);
      ends.push(first + i, first + (i + 1) % ring.length);
    }
  }
  return ends;
}

/** Finds the nodes on the way between two points. Of points that nearly coincide, the first is the node. */
function nodeFinder(points: readonly Vec2[]): (start: number, end: number) => number[] {
  const nodeOf = points.map((_, i) => i);
  const byX = nodeOf.toSorted((i, j) => points[i][0] - points[j][0]);
  byX.forEach((i, k) => {
    for (let back = k - 1; back >= 0 && points[i][0] - points[byX[back]][0] < TOLERANCE; back--) {
      const j = byX[back];
      if (Math.abs(points[i][1] - points[j][1]) > TOLERANCE) continue;
      const one = rootOf(nodeOf, i);
      const other = rootOf(nodeOf, j);
      nodeOf[Math.max(one, other)] = Math.min(one, other);
    }
  });
  const nodes = byX.filter((i) => nodeOf[i] === i);
  const xs = nodes.map((i) => points[i][0]);
  return (start, end) => {
    const first = rootOf(nodeOf, start);
    const last = rootOf(nodeOf, end);
    const a = points[start];
    const b = points[end];
    const minY = Math.min(a[1], b[1]) - TOLERANCE;
    const maxY = Math.max(a[1], b[1]) + TOLERANCE;
    const found = [first];
    const maxX = Math.max(a[0], b[0]) + TOLERANCE;
    for (let k = firstAbove(xs, Math.min(a[0], b[0]) - TOLERANCE); k < xs.length && xs[k] < maxX; k++) {
      const i = nodes[k];
      const point = points[i];
      if (point[1] <= minY || point[1] >= maxY || i === first || i === last) continue;
      if (distanceToSegment(point, a, b) < TOLERANCE) found.push(i);
    }
    if (found.length > 2) found.sort((i, j) => distance2(a, points[i]) - distance2(a, points[j]));
    if (last !== first) found.push(last);
    return found;
  };
}

function rootOf(parents: readonly number[], index: number): number {
  while (parents[index] !== index) index = parents[index];
  return index;
}

function firstAbove(sorted: readonly number[], value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}
