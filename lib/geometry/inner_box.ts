import { type Bounds2, edgesOf, EVERYWHERE, type Polygon, type Segment } from "./polygon.ts";

/** A strip of an area between two values of x. `spans` holds the least and the greatest y of each part of it, in turn. */
export interface Slice {
  readonly from: number;
  readonly to: number;
  readonly spans: readonly number[];
}

const STEP = 0.3; // m, how finely a slanted edge is followed.

/** A polygon as slices from left to right. They are exact along square edges, and step along inside slanted ones. */
export function slicesOf(polygon: Polygon): Slice[] {
  const edges = edgesOf(polygon).filter(([a, b]) => Math.abs(a[0] - b[0]) > 1e-6);
  const xs = sliceEnds(edges);
  return xs.slice(1).map((to, i) => ({ from: xs[i], to, spans: spansOver(edges, xs[i], to) }));
}

/** What is left of some slices when a rectangle is taken out. */
export function slicesWithout(slices: readonly Slice[], { min, max }: Bounds2): Slice[] {
  const left: Slice[] = [];
  for (const slice of slices) {
    const from = Math.max(slice.from, min[0]);
    const to = Math.min(slice.to, max[0]);
    const spans: number[] = [];
    if (to - from < 1e-6) {
      left.push(slice);
      continue;
    }
    for (let k = 0; k < slice.spans.length; k += 2) {
      const low = slice.spans[k];
      const high = slice.spans[k + 1];
      if (low < min[1] - 1e-6) spans.push(low, Math.min(high, min[1]));
      if (high > max[1] + 1e-6) spans.push(Math.max(low, max[1]), high);
    }
    if (from > slice.from + 1e-6) left.push({ from: slice.from, to: from, spans: slice.spans });
    left.push({ from, to, spans });
    if (to < slice.to - 1e-6) left.push({ from: to, to: slice.to, spans: slice.spans });
  }
  return left;
}

/**
 * The best axis-aligned rectangle that lies in some slices and in `within`. The best has the most area, except that a
 * rectangle narrower than `wide` counts for less, by the square of its share of that width.
 */
export function largestBox(slices: readonly Slice[], wide: number, within: Bounds2 = EVERYWHERE): Bounds2 {
  const count = slices.length;
  const left = within.min[0];
  const bottom = within.min[1];
  const top = within.max[1];
  const right = Math.min(within.max[0], count ? slices[count - 1].to : 0);
  let best: Bounds2 = { min: [0, 0], max: [0, 0] };
  let most = 0;
  for (let first = 0; first < count && slices[first].from < right; first++) {
    if (slices[first].to <= left) continue;
    const starts = slices[first].spans;
    const start = Math.max(slices[first].from, left);
    for (let s = 0; s < starts.length; s += 2) {
      let low = Math.max(bottom, starts[s]);
      let high = Math.min(top, starts[s + 1]);
      for (
        let last = first;
        last < count && slices[last].from < right && (right - start) * (high - low) > most;
        last++
      ) {
        const { spans } = slices[last];
        const end = Math.min(slices[last].to, right);
        let newLow = 0;
        let newHigh = 0;
        for (let k = 0; k < spans.length; k += 2) {
          const a = Math.max(low, spans[k]);
          const b = Math.min(high, spans[k + 1]);
          if (b - a <= newHigh - newLow) continue;
          newLow = a;
          newHigh = b;
        }
        low = newLow;
        high = newHigh;
        const share = Math.min(1, Math.min(end - start, high - low) / wide);
        const worth = (end - start) * (high - low) * share * share;
        if (worth <= most) continue;
        most = worth;
        best = { min: [start, low], max: [end, high] };
      }
    }
  }
  return best;
}

/** A large axis-aligned rectangle inside a polygon, as `largestBox` chooses it. */
export function innerBox(polygon: Polygon, wide: number): Bounds2 {
  return largestBox(slicesOf(polygon), wide);
}

/** The x of every corner, and of even steps along each slanted edge, in order and without repeats. */
function sliceEnds(edges: readonly Segment[]): number[] {
  const xs: number[] = [];
  const add = (x: number): void => {
    let at = xs.length;
    while (at > 0 && xs[at - 1] > x + 1e-6) at--;
    if (at === 0 || xs[at - 1] < x - 1e-6) xs.splice(at, 0, x);
  };
  for (const [a, b] of edges) {
    const steps = Math.ceil(Math.min(Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1])) / STEP) || 1;
    for (let i = 0; i <= steps; i++) add(a[0] + (b[0] - a[0]) * i / steps);
  }
  return xs;
}

/** The `spans` of a slice. A slanted edge is taken where it leaves the least inside. */
function spansOver(edges: readonly Segment[], from: number, to: number): number[] {
  const middle = (from + to) / 2;
  const ends: number[] = [];
  const heights: number[] = [];
  for (const edge of edges) {
    const a = edge[0];
    const b = edge[1];
    if (a[0] < middle === b[0] < middle) continue;
    const slope = (b[1] - a[1]) / (b[0] - a[0]);
    const height = a[1] + slope * (middle - a[0]);
    let at = heights.length;
    for (; at > 0 && heights[at - 1] > height; at--) {
      heights[at] = heights[at - 1];
      ends[at] = ends[at - 1];
    }
    heights[at] = height;
    ends[at] = height + Math.sign(b[0] - a[0]) * Math.abs(slope) * (to - from) / 2;
  }
  return ends;
}
