import { boundsOf, type Polygon, type Ring } from "./polygon.ts";
import type { Vec2 } from "./vec2.ts";

// A short cut for rings whose edges all run along the axes, as those of most walls and slabs do. The lines through
// their corners make a small grid, whose cells are each wholly in or out. Tracing those spares a call to Clipper.

const UNITS_PER_METRE = 10_000; // As in the general booleans, so that both give the same corners.
const MOST_CELLS = 400; // Past this, the general booleans are as fast.

/** What `subject` shares with `limit`, if all their edges run along the axes and that is one piece without holes. */
export function squareIntersection(subject: Polygon, limit: Polygon): Polygon | undefined {
  return combine(subject, [limit.outer, ...limit.holes], true);
}

/** `subject` less some rings that do not overlap, if all edges run along the axes and one piece without holes is left. */
export function squareDifference(subject: Polygon, cutters: readonly Ring[]): Polygon | undefined {
  return combine(subject, cutters, false);
}

const unitsOf = (metres: number): number => Math.round(metres * UNITS_PER_METRE) | 0;

function combine({ outer, holes }: Polygon, others: readonly Ring[], within: boolean): Polygon | undefined {
  const own = uprightEdges([outer, ...holes]);
  const other = own && uprightEdges(others);
  if (!own || !other) return undefined;
  const { min, max } = boundsOf(outer);
  const xs = [unitsOf(min[0]), unitsOf(max[0])];
  const ys = [unitsOf(min[1]), unitsOf(max[1])];
  for (const edges of [own, other]) for (let i = 0; i < edges.length; i++) insert(i % 3 ? ys : xs, edges[i]);
  if (xs.length * ys.length > MOST_CELLS) return undefined;
  // A border of empty cells spares the tracing all tests of range.
  const stride = xs.length + 1;
  const filled = new Array<boolean>(stride * (ys.length + 1)).fill(false);
  for (let row = 1; row < ys.length; row++) {
    for (let column = 1; column < xs.length; column++) {
      const x = xs[column - 1];
      const y = ys[row - 1];
      filled[row * stride + column] = holds(own, x, y) && holds(other, x, y) === within;
    }
  }
  const ring = outlineOf(filled, xs, ys);
  return ring && { outer: ring, holes: [] };
}

/** The x, least y and greatest y of each edge that runs along y. Undefined if an edge runs along neither axis. */
function uprightEdges(rings: readonly Ring[]): number[] | undefined {
  const edges: number[] = [];
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
      const x = unitsOf(ring[i][0]);
      const from = unitsOf(ring[j][1]);
      const to = unitsOf(ring[i][1]);
      if (from === to) continue;
      if (x !== unitsOf(ring[j][0])) return undefined;
      edges.push(x, Math.min(from, to), Math.max(from, to));
    }
  }
  return edges;
}

/** Adds a value to a sorted list, unless it is there or lies beyond the ends. */
function insert(sorted: number[], value: number): void {
  let at = 0;
  while (at < sorted.length && sorted[at] < value) at++;
  if (at > 0 && at < sorted.length && sorted[at] !== value) sorted.splice(at, 0, value);
}

/** Whether the cell whose least corner is at a point lies inside the rings with these edges. */
function holds(edges: readonly number[], x: number, y: number): boolean {
  let inside = false;
  for (let i = 0; i < edges.length; i += 3) {
    if (edges[i] <= x && edges[i + 1] <= y && y < edges[i + 2]) inside = !inside;
  }
  return inside;
}

/** The anticlockwise outline of the filled cells, if it is their whole boundary and never touches itself. */
function outlineOf(filled: readonly boolean[], xs: readonly number[], ys: readonly number[]): Ring | undefined {
  const stride = xs.length + 1;
  const start = filled.indexOf(true);
  const ring: Vec2[] = [];
  if (start < 0) return undefined;
  let boundary = 0;
  for (let cell = stride; cell < filled.length; cell++) {
    boundary += Number(filled[cell] !== filled[cell - 1]) + Number(filled[cell] !== filled[cell - stride]);
  }
  // A grid point is known by the cell to its north-east.
  let at = start;
  let step = 0;
  do {
    const northEast = filled[at];
    const northWest = filled[at - 1];
    const southEast = filled[at - stride];
    const southWest = filled[at - stride - 1];
    if (northEast === southWest && northWest === southEast) return undefined;
    const next = northEast && !southEast
      ? 1
      : northWest && !northEast
      ? stride
      : southWest && !northWest
      ? -1
      : -stride;
    if (next !== step) {
      ring.push([xs[at % stride - 1] / UNITS_PER_METRE, ys[Math.floor(at / stride) - 1] / UNITS_PER_METRE]);
    }
    at += step = next;
    boundary--;
  } while (at !== start);
  return boundary === 0 ? ring : undefined;
}
