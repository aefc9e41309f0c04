import { type Bounds2, edgesOf, type Polygon, type Segment } from "./polygon.ts";

const STEP = 0.3; // m, how finely a slanted edge is followed.

/**
 * A large axis-aligned rectangle inside a polygon: the largest, but that one narrower than `wide` counts for less.
 * It is exact where all edges lie along the axes.
 */
export function innerBox(polygon: Polygon, wide: number): Bounds2 {
  const edges = edgesOf(polygon).filter(([a, b]) => Math.abs(a[0] - b[0]) > 1e-6), xs = stations(edges);
  const slabs = xs.slice(1).map((to, i) => spansOver(edges, xs[i], to));
  let best = { min: polygon.outer[0], max: polygon.outer[0] }, most = 0;
  for (let first = 0; first < slabs.length; first++) {
    for (let start = 0; start < slabs[first].length; start += 2) {
      let low = slabs[first][start], high = slabs[first][start + 1];
      for (let last = first; last < slabs.length && high > low; last++) {
        const spans = slabs[last];
        let from = 0, to = 0;
        for (let k = 0; k < spans.length; k += 2) {
          const a = Math.max(low, spans[k]), b = Math.min(high, spans[k + 1]);
          if (b - a > to - from) [from, to] = [a, b];
        }
        [low, high] = [from, to];
        const length = xs[last + 1] - xs[first], share = Math.min(1, length / wide, (high - low) / wide);
        const worth = length * (high - low) * share * share;
        if (worth > most) [best, most] = [{ min: [xs[first], low], max: [xs[last + 1], high] }, worth];
      }
    }
  }
  return best;
}

function stations(edges: readonly Segment[]): number[] {
  const xs: number[] = [];
  for (const [a, b] of edges) {
    const steps = Math.ceil(Math.min(Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1])) / STEP) || 1;
    for (let i = 0; i <= steps; i++) xs.push(a[0] + (b[0] - a[0]) * i / steps);
  }
  return xs.sort((a, b) => a - b).filter((x, i) => !i || x - xs[i - 1] > 1e-6);
}

/** The low and high ends, in turn, of what is inside all the way from one x to the next. */
function spansOver(edges: readonly Segment[], from: number, to: number): number[] {
  const middle = (from + to) / 2, ends: number[] = [], heights: number[] = [];
  for (const [a, b] of edges) {
    if (a[0] < middle === b[0] < middle) continue;
    const slope = (b[1] - a[1]) / (b[0] - a[0]), height = a[1] + slope * (middle - a[0]);
    let at = heights.length;
    for (; at > 0 && heights[at - 1] > height; at--) [heights[at], ends[at]] = [heights[at - 1], ends[at - 1]];
    heights[at] = height;
    ends[at] = height + Math.sign(b[0] - a[0]) * Math.abs(slope) * (to - from) / 2;
  }
  return ends;
}
