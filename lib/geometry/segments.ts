import { SAME_POINT } from "./nest.ts";
import type { Segment } from "./polygon.ts";
import { distance2, lerp2, type Vec2 } from "./vec2.ts";

/** The stretches of the edges `own` along which the edges `others` run, either way. */
export function sharedStretches(own: readonly Segment[], others: readonly Segment[]): Segment[] {
  const shared: Segment[] = [];
  for (let i = 0; others.length && i < own.length; i++) {
    const a = own[i][0], b = own[i][1], x = a[0], y = a[1];
    const length = distance2(a, b), dx = (b[0] - x) / length, dy = (b[1] - y) / length;
    for (let k = 0; k < others.length; k++) {
      const start = others[k][0],
        end = others[k][1];
      const cx = start[0] - x,
        cy = start[1] - y,
        ex = end[0] - x,
        ey = end[1] - y;
      const asideC = cy * dx - cx * dy, asideE = ey * dx - ex * dy;
      if (asideC * asideE > 0 && Math.abs(asideC) > 5 * SAME_POINT && Math.abs(asideE) > 5 * SAME_POINT) continue;
      const c = cx * dx + cy * dy, e = ex * dx + ey * dy;
      const from = Math.max(0, Math.min(c, e)), to = Math.min(length, Math.max(c, e));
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
    const ax = segment[0][0] - origin[0], ay = segment[0][1] - origin[1];
    const bx = segment[1][0] - origin[0], by = segment[1][1] - origin[1];
    const a = direction[0] * ay - direction[1] * ax, b = direction[0] * by - direction[1] * bx;
    if (a * b > 0 || a === b) continue;
    const t = a / (a - b), at = (ax + (bx - ax) * t) * direction[0] + (ay + (by - ay) * t) * direction[1];
    if (at > SAME_POINT && at < least) least = at;
  }
  return least;
}
