import type { HalfPlane } from "../../geometry/cut.ts";
import type { Bounds2, Ring, Segment } from "../../geometry/polygon.ts";
import { dot2, left2, scale2, type Vec2 } from "../../geometry/vec2.ts";

/** A stretch of one coordinate. */
export type Span = readonly [from: number, to: number];

/** The length of a span. */
export const extentOf = (span: Span): number => span[1] - span[0];

/** The middle of a span. */
export const middleOf = (span: Span): number => (span[0] + span[1]) / 2;

/** The length that two spans share, or minus the gap between them. */
export const overlapOf = (a: Span, b: Span): number => Math.min(a[1], b[1]) - Math.max(a[0], b[0]);

/** The metres within which two places on the corridors are one. */
export const TOUCH = 1e-4;

/** Whether a span holds a value, which may touch its end. */
export const holds = ([from, to]: Span, at: number): boolean => at > from - TOUCH && at < to + TOUCH;

/** What is left of a span when others, each grown by `margin`, are taken out. */
export function gapsIn([from, to]: Span, taken: readonly Span[], margin = 0): Span[] {
  const gaps: Span[] = [];
  for (const [start, end] of taken.toSorted((a, b) => a[0] - b[0])) {
    if (Math.min(to, start - margin) > from + 1e-6) gaps.push([from, Math.min(to, start - margin)]);
    from = Math.max(from, end + margin);
  }
  return to > from + 1e-6 ? [...gaps, [from, to]] : gaps;
}

/** Local coordinates: u along a corridor and v away from it, both unit vectors. */
export interface Axes {
  readonly origin: Vec2;
  readonly u: Vec2;
  readonly v: Vec2;
}

/** The axes with v to the left of u. */
export const axesAt = (origin: Vec2, u: Vec2): Axes => ({ origin, u, v: left2(u) });

/** A point's u. */
export const uOf = ({ origin, u }: Axes, p: Vec2): number => (p[0] - origin[0]) * u[0] + (p[1] - origin[1]) * u[1];

/** A point's v. */
export const vOf = ({ origin, v }: Axes, p: Vec2): number => (p[0] - origin[0]) * v[0] + (p[1] - origin[1]) * v[1];

/** The point with these local coordinates. */
export function pointAt({ origin, u, v }: Axes, along: number, away = 0): Vec2 {
  return [origin[0] + u[0] * along + v[0] * away, origin[1] + u[1] * along + v[1] * away];
}

/** The stretch of u that a segment takes. */
export function spanAlong(axes: Axes, [a, b]: Segment): Span {
  const from = uOf(axes, a);
  const to = uOf(axes, b);
  return [Math.min(from, to), Math.max(from, to)];
}

/** The half-plane up to a value of one coordinate. */
export const upTo = (axes: Axes, axis: "u" | "v", at: number): HalfPlane => [
  axes[axis],
  dot2(axes[axis], axes.origin) + at,
];

/** The half-plane from a value of one coordinate on. */
export const beyond = (axes: Axes, axis: "u" | "v", at: number): HalfPlane => [
  scale2(axes[axis], -1),
  -dot2(axes[axis], axes.origin) - at,
];

/** The half-planes around a local rectangle. */
export function boxPlanes(axes: Axes, [u0, u1]: Span, [v0, v1]: Span): HalfPlane[] {
  return [beyond(axes, "v", v0), upTo(axes, "v", v1), beyond(axes, "u", u0), upTo(axes, "u", u1)];
}

/** The corners of a local rectangle. */
export function boxRing(axes: Axes, [u0, u1]: Span, [v0, v1]: Span): Ring {
  return [pointAt(axes, u0, v0), pointAt(axes, u1, v0), pointAt(axes, u1, v1), pointAt(axes, u0, v1)];
}

/** The local bounds of some points. */
export function boundsIn(axes: Axes, points: readonly Vec2[]): Bounds2 {
  let u0 = Infinity;
  let v0 = Infinity;
  let u1 = -Infinity;
  let v1 = -Infinity;
  for (const point of points) {
    const u = uOf(axes, point);
    const v = vOf(axes, point);
    u0 = Math.min(u0, u), v0 = Math.min(v0, v), u1 = Math.max(u1, u), v1 = Math.max(v1, v);
  }
  return { min: [u0, v0], max: [u1, v1] };
}

/** The stretches of u over which the segments enter the strip between two values of v. */
export function spansInStrip(axes: Axes, segments: readonly Segment[], [low, high]: Span): Span[] {
  const spans: Span[] = [];
  for (const segment of segments) {
    const a = segment[0];
    const b = segment[1];
    const va = vOf(axes, a);
    const vb = vOf(axes, b);
    if (Math.max(va, vb) <= low || Math.min(va, vb) >= high) continue;
    const ua = uOf(axes, a);
    const ub = uOf(axes, b);
    const within = (u: number, v: number): number =>
      v >= low && v <= high ? u : ua + (ub - ua) * ((v < low ? low : high) - va) / (vb - va);
    const first = within(ua, va);
    const second = within(ub, vb);
    spans.push([Math.min(first, second), Math.max(first, second)]);
  }
  return spans;
}
