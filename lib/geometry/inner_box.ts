import { type Bounds2, edgesOf, EVERYWHERE, type Polygon, type Segment } from "./polygon.ts";

/** An upright slice of an area. `spans` holds the low and the high end, in turn, of each stretch that is inside. */
export interface Slice {
  readonly from: number;
  readonly to: number;
  readonly spans: readonly number[];
}

const STEP = 0.3; // m, how finely a slanted edge is followed.

/** A polygon as slices from left to right. They are exact along square edges, and step along inside slanted ones. */
export function slicesOf(polygon: Polygon): Slice[] {
  const edges = edgesOf(polygon).filter(([a, b]) => Math.abs(a[0] - b[0]) > 1e-6), xs = stations(edges);
  return xs.slice(1).map((to, i) => ({ from: xs[i], to, spans: spansOver(edges, xs[i], to) }));
}

/** What is left of some slices when a rectangle is taken out. */
export function slicesWithout(slices: readonly Slice[], { min, max }: Bounds2): Slice[] {
  const left: Slice[] = [];
  for (const slice of slices) {
    const from = Math.max(slice.from, min[0]), to = Math.min(slice.to, max[0]), spans: number[] = [];
    if (to - from < 1e-6) {
      left.push(slice);
      continue;
    }
    for (let k = 0; k < slice.spans.length; k += 2) {
      const low = slice.spans[k], high = slice.spans[k + 1];
      if (low < min[1] - 1e-6) spans.push(low, Math.min(high, min[1]));
      if (high > max[1] + 1e-6) spans.push(Math.max(low, max[1]), high);
    }
    if (from > slice.from + 1e-6) left.push({ from: slice.from, to: from, spans: slice.spans });
    left.push({ from, to, spans });
    if (to < slice.to - 1e-6) left.push({ from: to, to: slice.to, spans: slice.spans });
  }
  return left;
}

/** The largest axis-aligned rectangle in some slices and `within`, but that one narrower than `wide` counts for less. */
export function largestBox(slices: readonly Slice[], wide: number, within: Bounds2 = EVERYWHERE): Bounds2 {
  const count = slices.length, left = within.min[0], bottom = within.min[1], top = within.max[1];
  const right = Math.min(within.max[0], count ? slices[count - 1].to : 0);
  let x0 = 0, y0 = 0, x1 = 0, y1 = 0, most = 0;
  for (let first = 0; first < count && slices[first].from < right; first++) {
    if (slices[first].to <= left) continue;
    const starts = slices[first].spans, start = Math.max(slices[first].from, left);
    for (let s = 0; s < starts.length; s += 2) {
      let low = Math.max(bottom, starts[s]), high = Math.min(top, starts[s + 1]);
      for (
        let last = first;
        last < count && slices[last].from < right && (right - start) * (high - low) > most;
        last++
      ) {
        const { spans } = slices[last], end = Math.min(slices[last].to, right);
        let newLow = 0, newHigh = 0;
        for (let k = 0; k < spans.length; k += 2) {
          const a = Math.max(low, spans[k]), b = Math.min(high, spans[k + 1]);
          if (b - a <= newHigh - newLow) continue;
          newLow = a;
          newHigh = b;
        }
        low = newLow;
        high = newHigh;
        const share = Math.min(1, Math.min(end - start, high - low) / wide);
        const worth = (end - start) * (high - low) * share * share;
        if (worth <= most) continue;
        most = worth, x0 = start, y0 = low, x1 = end, y1 = high;
      }
    }
  }
  return { min: [x0, y0], max: [x1, y1] };
}

/** A large axis-aligned rectangle inside a polygon, as `largestBox` chooses it. */
export function innerBox(polygon: Polygon, wide: number): Bounds2 {
  return largestBox(slicesOf(polygon), wide);
}

function stations(edges: readonly Segment[]): number[] {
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

function spansOver(edges: readonly Segment[], from: number, to: number): number[] {
  const middle = (from + to) / 2, ends: number[] = [], heights: number[] = [];
  for (const edge of edges) {
    const a = edge[0], b = edge[1];
    if (a[0] < middle === b[0] < middle) continue;
    const slope = (b[1] - a[1]) / (b[0] - a[0]), height = a[1] + slope * (middle - a[0]);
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
