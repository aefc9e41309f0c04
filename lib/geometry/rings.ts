import { indexByBounds } from "./bounds_index.ts";
import {
  boundsOf,
  edgesOf,
  lengthOf,
  type Polygon,
  type Ring,
  ringContains,
  ringEdges,
  type Segment,
  signedArea,
} from "./polygon.ts";
import { direction2, distance2, distanceToSegment, left2, lerp2, type Vec2 } from "./vec2.ts";

/** Points that are nearer than this are one, for cutting and welding, in metres. */
export const SAME_POINT = 2e-5;

const MANY_EDGES = 64; // Up to here, trying every pair beats an index.

/** A ring without the points that lie within `tolerance` of the line between their neighbours. */
export function withoutCollinear(ring: Ring, tolerance: number): Ring {
  let kept = ring;
  while (kept.length > 2) {
    let flattest = -1;
    let least = tolerance;
    for (let i = 0, last = kept.length - 1; i <= last; i++) {
      const point = kept[i];
      const a = kept[i ? i - 1 : last];
      const b = kept[i < last ? i + 1 : 0];
      const dx = b[0] - a[0];
      const dy = b[1] - a[1];
      const aside = dx * (point[1] - a[1]) - dy * (point[0] - a[0]);
      // Most corners are plainly off the line.
      if (aside * aside > 4 * tolerance * tolerance * (dx * dx + dy * dy)) continue;
      const away = distanceToSegment(point, a, b);
      if (away >= least) continue;
      flattest = i;
      least = away;
    }
    if (flattest < 0) break;
    kept = kept.toSpliced(flattest, 1);
  }
  return kept;
}

/** The corners that come within `gap` of another ring, or of a part of their own that is `detour` away along it. */
export function contactsOf({ outer, holes }: Polygon, gap: number, detour: number): Vec2[] {
  const edges = [outer, ...holes].flatMap((ring) => {
    const perimeter = lengthOf(ringEdges(ring));
    let along = 0;
    return ringEdges(ring).map(([a, b]) => {
      const from = along;
      along += distance2(a, b);
      return { a, b, ring, perimeter, from };
    });
  });
  const edgesIn = indexByBounds(edges, ({ a, b }) => boundsOf([a, b]));
  return edges.filter(({ a: corner, ring, perimeter, from: at }) =>
    edgesIn(corner[0] - gap, corner[1] - gap, corner[0] + gap, corner[1] + gap).some((edge) => {
      if (distanceToSegment(corner, edge.a, edge.b) > gap) return false;
      const apart = Math.abs(edge.from + distance2(edge.a, corner) - at);
      return edge.ring !== ring || Math.min(apart, perimeter - apart) > detour;
    })
  ).map(({ a }) => a);
}

/** Where two edges of a polygon that are not neighbours cross or touch, if anywhere that is not `excused`. */
export function selfCrossing(polygon: Polygon, excused?: (at: Vec2) => boolean): Vec2 | undefined {
  const edges = edgesOf(polygon);
  const all = [...edges.keys()];
  const index = edges.length > MANY_EDGES ? indexByBounds(all, (i) => boundsOf(edges[i])) : undefined;
  const nearEdge = (edge: Segment): number[] => {
    const { min, max } = boundsOf(edge);
    return index!(min[0], min[1], max[0], max[1]).sort((a, b) => a - b);
  };
  let first = 0;
  for (const ring of [polygon.outer, ...polygon.holes]) {
    const last = first + ring.length - 1;
    for (let i = first; i <= last; i++) {
      for (const j of index ? nearEdge(edges[i]) : all) {
        const areNeighbours = j <= last && (j === i + 1 || i === first && j === last);
        if (j <= i || areNeighbours) continue;
        const at = meeting(edges[i][0], edges[i][1], edges[j][0], edges[j][1]);
        if (at && !excused?.(at)) return at;
      }
    }
    first = last + 1;
  }
}

function meeting(a: Vec2, b: Vec2, c: Vec2, d: Vec2): Vec2 | undefined {
  const ux = b[0] - a[0];
  const uy = b[1] - a[1];
  const vx = d[0] - c[0];
  const vy = d[1] - c[1];
  const wx = c[0] - a[0];
  const wy = c[1] - a[1];
  const turn = ux * vy - uy * vx;
  if (Math.abs(turn) < 1e-12) return undefined;
  const s = (wx * vy - wy * vx) / turn;
  const t = (wx * uy - wy * ux) / turn;
  return s >= 0 && s <= 1 && t >= 0 && t <= 1 ? [a[0] + ux * s, a[1] + uy * s] : undefined;
}

/** The corners at which a polygon turns inward by more than about 27°, which leaves out the kinks of a curve. */
export function innerCorners({ outer, holes }: Polygon): Vec2[] {
  const corners: Vec2[] = [];
  for (const ring of [outer, ...holes]) {
    for (let i = 0, j = ring.length - 1, k = j - 1; i < ring.length; k = j, j = i++) {
      const a = ring[k];
      const b = ring[j];
      const c = ring[i];
      const turn = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
      const ahead = (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]);
      if (turn < 0 && -turn > 0.5 * ahead) corners.push(b);
    }
  }
  return corners;
}

/** The polygons that some rings bound: each clockwise one is a hole in the smallest anticlockwise one around it. */
export function nested(rings: readonly Ring[]): Polygon[] {
  const outers: Ring[] = [];
  const holes: Ring[] = [];
  for (const ring of rings) {
    const clean = withoutCollinear(ring, SAME_POINT);
    const area = signedArea(clean);
    if (Math.abs(area) > 1e-8) (area > 0 ? outers : holes).push(clean);
  }
  if (outers.length === 1 && !holes.length) return [{ outer: outers[0], holes }];
  const hosts = holes.map((hole) =>
    outers.filter((outer) => ringContains(outer, justLeftOf(hole))).sort((a, b) => signedArea(a) - signedArea(b))[0]
  );
  return outers.map((outer) => ({ outer, holes: holes.filter((_, i) => hosts[i] === outer) }));
}

function justLeftOf([a, b]: Ring): Vec2 {
  const [x, y] = lerp2(a, b, 0.5);
  const [dx, dy] = left2(direction2(a, b));
  return [x + dx * SAME_POINT, y + dy * SAME_POINT];
}
