import { indexByBounds } from "./bounds_index.ts";
import { boundsOf, type Segment } from "./polygon.ts";
import { SAME_POINT } from "./rings.ts";
import { along2, distance2, lerp2, type Vec2 } from "./vec2.ts";

/** The stretches of the edges `own` along which the edges `others` run, either way. */
export function sharedStretches(own: readonly Segment[], others: readonly Segment[]): Segment[] {
  const shared: Segment[] = [];
  for (let i = 0; others.length && i < own.length; i++) {
    const a = own[i][0];
    const b = own[i][1];
    const x = a[0];
    const y = a[1];
    const length = distance2(a, b);
    const dx = (b[0] - x) / length;
    const dy = (b[1] - y) / length;
    for (let k = 0; k < others.length; k++) {
      const start = others[k][0];
      const end = others[k][1];
      const cx = start[0] - x;
      const cy = start[1] - y;
      const ex = end[0] - x;
      const ey = end[1] - y;
      const asideC = cy * dx - cx * dy;
      const asideE = ey * dx - ex * dy;
      if (asideC * asideE > 0 && Math.abs(asideC) > 5 * SAME_POINT && Math.abs(asideE) > 5 * SAME_POINT) continue;
      const c = cx * dx + cy * dy;
      const e = ex * dx + ey * dy;
      const from = Math.max(0, Math.min(c, e));
      const to = Math.min(length, Math.max(c, e));
      if (to - from < 10 * SAME_POINT) continue;
      const slope = (asideE - asideC) / (e - c);
      if (
        Math.abs(asideC + slope * (from - c)) < 5 * SAME_POINT && Math.abs(asideC + slope * (to - c)) < 5 * SAME_POINT
      ) {
        shared.push([lerp2(a, b, from / length), lerp2(a, b, to / length)]);
      }
    }
  }
  return shared;
}

/** How far a ray with a unit `direction` goes before it meets one of the segments. */
export function rayLength(origin: Vec2, direction: Vec2, segments: readonly Segment[]): number {
  let least = Infinity;
  for (const segment of segments) {
    const ax = segment[0][0] - origin[0];
    const ay = segment[0][1] - origin[1];
    const bx = segment[1][0] - origin[0];
    const by = segment[1][1] - origin[1];
    const a = direction[0] * ay - direction[1] * ax;
    const b = direction[0] * by - direction[1] * bx;
    if (a * b > 0 || a === b) continue;
    const t = a / (a - b);
    const at = (ax + (bx - ax) * t) * direction[0] + (ay + (by - ay) * t) * direction[1];
    if (at > SAME_POINT && at < least) least = at;
  }
  return least;
}

/** How far a ray with a unit direction goes before it meets one of a fixed list of segments. */
export type RayCaster = (origin: Vec2, direction: Vec2) => number;

const MANY_SEGMENTS = 64; // Up to here a scan beats an index.
const SHORT_RAY = 25; // m

/** As `rayLength`, for many rays among the same segments. Most rays are short, so it looks nearby first. */
export function rayCasterOf(segments: readonly Segment[]): RayCaster {
  if (segments.length <= MANY_SEGMENTS) return (origin, direction) => rayLength(origin, direction, segments);
  const index = indexByBounds(segments, boundsOf);
  const { min, max } = boundsOf(segments.flat());
  return (origin, direction) => {
    const within = (reach: number): number => {
      const box = boundsOf([origin, along2(origin, direction, reach)]);
      return rayLength(origin, direction, index(box.min[0], box.min[1], box.max[0], box.max[1]));
    };
    const near = within(SHORT_RAY);
    return near <= SHORT_RAY ? near : within(distance2(origin, min) + distance2(min, max));
  };
}
