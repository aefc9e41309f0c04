import { intersectionOf, offsetOf } from "./booleans.ts";
import {
  areaOf,
  boundsOf,
  centroidOf,
  clipHalf,
  contains,
  edgesOf,
  type Polygon,
  type Ring,
  type Segment,
} from "./polygon.ts";
import { squareIntersection } from "./square_booleans.ts";
import {
  along2,
  cross2,
  direction2,
  distance2,
  distanceToSegment,
  dot2,
  left2,
  lerp2,
  sub2,
  type Vec2,
} from "./vec2.ts";

/** A ring without the points that lie within `tolerance` of the line between their neighbours. */
export function withoutCollinear(ring: Ring, tolerance: number): Ring {
  const kept = ring.slice();
  while (kept.length > 2) {
    let flattest = -1, least = tolerance;
    for (let i = 0, last = kept.length - 1; i <= last; i++) {
      const point = kept[i], a = kept[i ? i - 1 : last], b = kept[i < last ? i + 1 : 0];
      const dx = b[0] - a[0], dy = b[1] - a[1], aside = dx * (point[1] - a[1]) - dy * (point[0] - a[0]);
      // Most corners are plainly off the line.
      if (aside * aside > 4 * tolerance * tolerance * (dx * dx + dy * dy)) continue;
      const away = distanceToSegment(point, a, b);
      if (away < least) flattest = i, least = away;
    }
    if (flattest < 0) break;
    kept.splice(flattest, 1);
  }
  return kept;
}

/** Where two edges of a polygon that are not neighbours cross or touch, if anywhere. */
export function selfCrossing({ outer, holes }: Polygon): Vec2 | undefined {
  const rings = [outer, ...holes];
  for (let r = 0; r < rings.length; r++) {
    for (let s = r; s < rings.length; s++) {
      const one = rings[r], other = rings[s];
      for (let i = 0; i < one.length; i++) {
        const last = r === s && i === 0 ? other.length - 1 : other.length;
        for (let j = r === s ? i + 2 : 0; j < last; j++) {
          const at = meeting(one[i], one[(i + 1) % one.length], other[j], other[(j + 1) % other.length]);
          if (at) return at;
        }
      }
    }
  }
}

function meeting(a: Vec2, b: Vec2, c: Vec2, d: Vec2): Vec2 | undefined {
  const ux = b[0] - a[0], uy = b[1] - a[1], vx = d[0] - c[0], vy = d[1] - c[1], wx = c[0] - a[0], wy = c[1] - a[1];
  const turn = ux * vy - uy * vx;
  if (Math.abs(turn) < 1e-12) return undefined;
  const s = (wx * vy - wy * vx) / turn, t = (wx * uy - wy * ux) / turn;
  return s >= 0 && s <= 1 && t >= 0 && t <= 1 ? [a[0] + ux * s, a[1] + uy * s] : undefined;
}

/**
 * Where each corner of a ring ends up when every edge moves `distance` to its left. The two ends of an edge that
 * vanishes on the way give the same point. Undefined when a part of the ring is too thin for that.
 */
export function insetCorners(ring: Ring, distance: number): Vec2[] | undefined {
  const count = ring.length, directions = ring.map((point, i) => direction2(point, ring[(i + 1) % count]));
  const alive = ring.map((_, i) => i);
  while (alive.length > 2) {
    const corners: Vec2[] = [];
    for (let k = 0; k < alive.length; k++) {
      const before = alive[(k + alive.length - 1) % alive.length], edge = alive[k];
      const u = directions[before], v = directions[edge], start = along2(ring[edge], left2(v), distance);
      const gap = distance - cross2(u, sub2(start, ring[before])), turn = cross2(u, v);
      if (Math.abs(turn) < 1e-9 && Math.abs(gap) > 1e-6) return undefined;
      corners.push(Math.abs(turn) < 1e-9 ? start : along2(start, v, gap / turn));
    }
    let first = -1, least = 0;
    for (let k = 0; k < alive.length; k++) {
      const edge = alive[k], length = dot2(sub2(corners[(k + 1) % alive.length], corners[k]), directions[edge]);
      const share = length / distance2(ring[edge], ring[(edge + 1) % count]);
      if (share < least) [first, least] = [k, share];
    }
    if (first < 0) return ring.map((_, i) => corners[Math.max(0, alive.findIndex((edge) => edge >= i))]);
    alive.splice(first, 1);
  }
}

/** A polygon shrunk with mitred corners, or undefined when it would fall apart or lose a spur. */
export function insetWhole(polygon: Polygon, distance: number): Polygon | undefined {
  const rings = [polygon.outer, ...polygon.holes].map((ring) => insetCorners(ring, distance));
  if (rings.includes(undefined)) return undefined;
  const [outer, ...holes] = rings.map((ring) => [...new Set(ring)]);
  return outer.length + holes.length > 4 && selfCrossing({ outer, holes }) ? undefined : { outer, holes };
}

/** The largest part of a polygon shrunk with mitred corners, if any is left. */
export function insetOf(polygon: Polygon, distance: number): Polygon | undefined {
  return insetWhole(polygon, distance) ?? largestOf(offsetOf([polygon], -distance));
}

/** The polygon with the most area. */
export function largestOf(polygons: readonly Polygon[]): Polygon | undefined {
  return polygons.length ? polygons.reduce((a, b) => areaOf(b) > areaOf(a) ? b : a) : undefined;
}

/** Trims polygons that stick out of `limit` by a little. Most need no boolean. */
export function trimmerTo(limit: Polygon): (polygon: Polygon) => Polygon[] {
  const edges = edgesOf(limit), starts = new Map(edges.map(([from, to]) => [from, to]));
  const reflex = edges.filter(([a, b]) => cross2(sub2(b, a), sub2(starts.get(b)!, b)) < 0).map(([, b]) => b);
  return (polygon) => {
    const { min, max } = boundsOf(polygon.outer);
    const near = edges.filter(([a, b]) =>
      Math.min(a[0], b[0]) < max[0] && Math.max(a[0], b[0]) > min[0] &&
      Math.min(a[1], b[1]) < max[1] && Math.max(a[1], b[1]) > min[1]
    );
    if (near.length === 0) return contains(limit, lerp2(min, max, 0.5)) ? [polygon] : [];
    const convex = polygon.holes.length === 0 && turnsLeft(polygon.outer);
    if (convex && !reflex.some((corner) => entersConvex(polygon.outer, [corner, corner], -1e-6))) {
      let outer = polygon.outer;
      for (const [a, b] of near.filter((edge) => entersConvex(polygon.outer, edge))) {
        const outward = left2(direction2(b, a));
        outer = clipHalf(outer, outward, dot2(outward, a));
      }
      if (outer.length && contains(limit, centroidOf(outer))) return [{ outer, holes: [] }];
    }
    const square = squareIntersection(polygon, limit);
    return square ? [square] : intersectionOf([polygon], [limit]);
  };
}

/** Whether an anticlockwise ring is convex. */
export function turnsLeft(ring: Ring): boolean {
  for (let i = 0, j = ring.length - 1, k = j - 1; i < ring.length; k = j, j = i++) {
    const a = ring[k], b = ring[j], c = ring[i];
    if ((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) < -1e-9) return false;
  }
  return true;
}

/** Whether a segment gets more than `depth` into a convex, anticlockwise ring. */
export function entersConvex(ring: Ring, [from, to]: Segment, depth = 1e-7): boolean {
  let enter = 0, leave = 1;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const a = ring[j], dx = ring[i][0] - a[0], dy = ring[i][1] - a[1], margin = depth * Math.sqrt(dx * dx + dy * dy);
    const start = dx * (from[1] - a[1]) - dy * (from[0] - a[0]) - margin;
    const end = dx * (to[1] - a[1]) - dy * (to[0] - a[0]) - margin;
    if (start < 0 && end < 0) return false;
    if (start < 0) enter = Math.max(enter, start / (start - end));
    else if (end < 0) leave = Math.min(leave, start / (start - end));
  }
  return enter < leave;
}
