import { indexByBounds } from "../geometry/bounds_index.ts";
import { edgesOf, type Polygon, type Segment } from "../geometry/polygon.ts";
import { distance2, distanceToSegment, type Vec2 } from "../geometry/vec2.ts";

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
  const points = [outline, ...cells].flatMap(({ outer, holes }) => outer.concat(...holes));
  const near = indexByBounds(points.map((_, i) => i), (i) => ({ min: points[i], max: points[i] }));
  const nodeOf = new Int32Array(points.length).fill(-1);
  points.forEach(([x, y], i) => {
    if (nodeOf[i] >= 0) return;
    for (const j of near(x - TOLERANCE, y - TOLERANCE, x + TOLERANCE, y + TOLERANCE)) if (nodeOf[j] < 0) nodeOf[j] = i;
  });
  const nodesAlong = ([a, b]: Segment): number[] => {
    const minX = Math.min(a[0], b[0]) - TOLERANCE, maxX = Math.max(a[0], b[0]) + TOLERANCE;
    const minY = Math.min(a[1], b[1]) - TOLERANCE, maxY = Math.max(a[1], b[1]) + TOLERANCE;
    const nodes: number[] = [];
    for (const i of near(minX, minY, maxX, maxY)) {
      if (!nodes.includes(nodeOf[i]) && distanceToSegment(points[i], a, b) < TOLERANCE) nodes.push(nodeOf[i]);
    }
    return nodes.sort((i, j) => distance2(a, points[i]) - distance2(a, points[j]));
  };
  const edges = new Map<number, CellEdge>(), key = (i: number, j: number): number => i * points.length + j;
  cells.forEach((cell, index) => {
    for (const nodes of edgesOf(cell).map(nodesAlong)) {
      for (let k = 1; k < nodes.length; k++) {
        const i = nodes[k - 1], j = nodes[k], twin = edges.get(key(j, i));
        if (twin) twin.right = index;
        else edges.set(key(i, j), { from: points[i], to: points[j], left: index });
      }
    }
  });
  edgesOf(outline).map(nodesAlong).forEach((nodes, index) => {
    for (let k = 1; k < nodes.length; k++) {
      const edge = edges.get(key(nodes[k - 1], nodes[k]));
      if (edge) edge.outer = index;
    }
  });
  return [...edges.values()].filter(({ left, right }) => left !== right);
}
