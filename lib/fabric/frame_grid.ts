import { rounded } from "../geometry/rounded.ts";

/** The spans between grid lines, in metres. */
export const SPAN = { least: 2.5, usual: 6.5, most: 9.2 } as const;

const CLOSEST = 0.8; // m between two fixed lines
const STEP = 0.75; // m between the places tried where no wall suggests one
const OFF_USUAL = 0.06;
const PER_LINE = 0.5; // The cost of a span's square metres of difference, and of a line.

/**
 * The places of one family of grid lines. They include every `fixed` one, and between those keep near the usual span
 * at the least total cost. `suggested` are tried beside even steps.
 */
export function gridLines(
  fixed: readonly number[],
  suggested: readonly number[],
  costOf: (at: number) => number,
): number[] {
  const posts = [...new Set(fixed.map((at) => rounded(at)))].sort((a, b) => a - b);
  const lines = [posts[0]];
  const offered = [...new Set(suggested.map((at) => rounded(at)))];
  for (const last of posts.slice(1)) {
    const first = lines.at(-1)!;
    const places = offered.filter((at) => at >= first + SPAN.least && at <= last - SPAN.least);
    if (last - first < CLOSEST) continue;
    for (let at = first + SPAN.least; at <= last - SPAN.least; at += STEP) places.push(rounded(at));
    lines.push(...cheapestStops([first, ...places.sort((a, b) => a - b), last], costOf));
  }
  return lines;
}

/** The stops that lead from the first to the last at the least cost, without the first. */
function cheapestStops(stops: readonly number[], costOf: (at: number) => number): number[] {
  const totals = [0];
  const before = [-1];
  const chosen: number[] = [];
  for (let i = 1; i < stops.length; i++) {
    const own = i < stops.length - 1 ? costOf(stops[i]) + PER_LINE : 0;
    totals[i] = Infinity;
    for (let j = i - 1; j >= 0 && stops[i] - stops[j] <= SPAN.most; j--) {
      const span = stops[i] - stops[j];
      const total = totals[j] + own + OFF_USUAL * (span - SPAN.usual) ** 2;
      if ((span >= SPAN.least - 1e-3 || stops.length === 2) && total < totals[i]) [totals[i], before[i]] = [total, j];
    }
  }
  for (let i = stops.length - 1; i > 0; i = before[i]) chosen.unshift(stops[i]);
  return chosen;
}
