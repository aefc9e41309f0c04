import { contains, edgesOf, type Polygon, ringEdges, type Segment } from "../../geometry/polygon.ts";
import { withoutCollinear } from "../../geometry/rings.ts";
import { rayLength } from "../../geometry/segments.ts";
import {
  add2,
  along2,
  cross2,
  direction2,
  distance2,
  dot2,
  left2,
  lerp2,
  scale2,
  sub2,
  type Vec2,
} from "../../geometry/vec2.ts";
import { INSIDE_WALL, OUTSIDE_WALL } from "../plan.ts";
import { type Axes, axesAt, gapsIn, holds, pointAt, type Span, spansInStrip, vOf } from "./axes.ts";

/** How deep the bands of rooms beside a corridor may be, in metres to the outer face of the outside wall. */
export interface BandRules {
  /** The width of a corridor between the centrelines of its walls. */
  readonly width: number;
  readonly shallowest: number;
  /** From here on a band is as good as any. */
  readonly ample: number;
  readonly usual: number;
  readonly deepest: number;
  /** The band along the outside of a plate that is deep enough for several corridors. */
  readonly outermost: number;
  /** The band that holds a stair square to the corridor. */
  readonly stairBand: number;
  /** The worth of floor without a window, beside floor with one. */
  readonly darkWorth: number;
  /** The m² that another corridor must open up. */
  readonly leastGain: number;
  /** The least length of a band that is of use. */
  readonly narrowest: number;
}

/** A straight line along which a corridor fits, from wall to wall. */
export interface Alignment extends Axes {
  readonly length: number;
}

/** The metres across from which a plate gets a grid of corridors. */
export const DEEP_PLATE = 60;

const LONG_WALL = 30; // m, from which a wall of a deep plate gets a corridor of its own
const DETAIL = 0.7; // m. Smaller bumps in the outline do not steer corridors.
const SHORTEST_WALL = 3.5; // m
const SHORTEST_ALIGNMENT = 3.5; // m
const NEARLY_PARALLEL = 0.07; // The sine within which a wall takes the direction of a longer one.
const PARALLEL = 0.05; // The sine under which two alignments do not cross.
const SAME_ALIGNMENT = 0.3; // m
const SAME_SIDE_ALIGNMENT = 0.1; // m
const MOST_OFF_CENTRE = 0.9; // m
const SAMPLE_STEP = 5;
const MOST_SAMPLES = 5; // m along a wall between the places where the wing behind it is measured
const TWO_SIDED_BAND = 5; // m. A wing with room for two bands this deep gets no corridor along its side.
const SIDE_SLACKS = [0, 0.3, DETAIL]; // m from the wall, so that such a corridor passes its bumps
const OUTER_SHARE = 0.6; // The most of its two bands that the outer corridor of a deep plate has toward the windows.

/**
 * The alignments worth trying: down the middle of each wing, along one side of a narrow one, several in a deep one.
 * With `hasGrid`, the deepest parts have their corridors already, and only a long wall proposes one more.
 */
export function alignmentsOf(outline: Polygon, rules: BandRules, hasGrid = false): Alignment[] {
  const edges = edgesOf(outline);
  const lines: Axes[] = [];
  const directions: Vec2[] = [[1, 0]];
  const alignments: Alignment[] = [];
  const simple = [outline.outer, ...outline.holes].flatMap((ring) => ringEdges(withoutCollinear(ring, DETAIL)));
  const walls = [...edges, ...simple].filter(([a, b]) => distance2(a, b) >= SHORTEST_WALL)
    .sort((a, b) => distance2(...b) - distance2(...a));
  const offer = (origin: Vec2, u: Vec2, tolerance: number): void => {
    const same = (line: Axes): boolean => Math.abs(cross2(line.u, u)) < 0.01 && Math.abs(vOf(line, origin)) < tolerance;
    if (lines.some(same)) return;
    lines.push(axesAt(origin, u));
    alignments.push(...alignmentsAlong(lines.at(-1)!, outline, edges, rules.width));
  };
  for (const [a, b] of walls) {
    const own = direction2(a, b);
    const inward = left2(own);
    const samples = Math.min(MOST_SAMPLES, Math.ceil(distance2(a, b) / SAMPLE_STEP));
    const square = directions.flatMap((d) => [d, left2(d)]).find((d) => Math.abs(cross2(d, own)) < NEARLY_PARALLEL);
    if (!square) directions.push(own);
    for (let i = 0; i < samples; i++) {
      const foot = lerp2(a, b, (i + 0.5) / samples);
      const across = DETAIL + rayLength(along2(foot, inward, DETAIL), inward, edges);
      if (across === Infinity) continue;
      const most = !hasGrid || across < DEEP_PLATE ? Infinity : distance2(a, b) >= LONG_WALL ? 1 : 0;
      for (const offset of offsetsAcross(across, rules).slice(0, most)) {
        offer(along2(foot, inward, offset), square ?? own, SAME_ALIGNMENT);
      }
      if (across > 2 * Math.max(rules.ample, TWO_SIDED_BAND) + rules.width) continue;
      for (const slack of SIDE_SLACKS) {
        offer(along2(foot, inward, halfClear(rules.width) + slack), own, SAME_SIDE_ALIGNMENT);
      }
    }
  }
  if (!walls.length) {
    const middle = scale2(outline.outer.reduce(add2), 1 / outline.outer.length);
    for (const u of [[1, 0], [0, 1]] as const) offer(middle, u, SAME_ALIGNMENT);
  }
  return alignments;
}

/** The distances from one wall of a wing at which corridors share its depth well. */
export function offsetsAcross(
  across: number,
  { width, deepest, outermost, shallowest, stairBand }: BandRules,
): number[] {
  const count = Math.ceil(across / (2 * deepest + width));
  if (count === 1) {
    // A stair that stands square to the corridor needs one deep band.
    const shift = stairBand - (across - width) / 2;
    if (shift <= 0 || across - width - stairBand < shallowest + 0.5) return [across / 2];
    return shift < MOST_OFF_CENTRE ? [stairBand + width / 2] : [across / 2, stairBand + width / 2];
  }
  const first = Math.min(outermost, OUTER_SHARE * (across / count - width)) + width / 2;
  return Array.from({ length: count }, (_, i) => first + i * (across - 2 * first) / (count - 1));
}

/** From a corridor's centreline to the outer face of an outside wall that it runs along. */
const halfClear = (width: number): number => (width - INSIDE_WALL) / 2 + OUTSIDE_WALL.block;

/** The stretches of a line along which a corridor stays inside the outline. */
export function alignmentsAlong(line: Axes, outline: Polygon, edges: readonly Segment[], width: number): Alignment[] {
  const half = halfClear(width) - 1e-3;
  const blocked = spansInStrip(line, edges, [-half, half]);
  const u = dot2(line.u, [1, 0.01]) < 0 ? scale2(line.u, -1) : line.u;
  return gapsIn([-1e6, 1e6], blocked, OUTSIDE_WALL.block).slice(1, -1)
    .filter(([from, to]) => to - from >= SHORTEST_ALIGNMENT && contains(outline, pointAt(line, (from + to) / 2)))
    .map(([from, to]) => ({ ...axesAt(pointAt(line, u === line.u ? from : to), u), length: to - from }));
}

/** How far along each of two alignments they cross. */
export function meeting(a: Alignment, b: Alignment): Span | undefined {
  const sine = cross2(a.u, b.u);
  const offset = sub2(b.origin, a.origin);
  if (Math.abs(sine) < PARALLEL) return undefined;
  const first = cross2(offset, b.u) / sine;
  const second = cross2(offset, a.u) / sine;
  return holds([0, a.length], first) && holds([0, b.length], second) ? [first, second] : undefined;
}
