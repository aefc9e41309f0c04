/** A stretch of one coordinate. */
export type Span = readonly [from: number, to: number];

/** The length of a span. */
export const extentOf = (span: Span): number => span[1] - span[0];

/** The middle of a span. */
export const middleOf = (span: Span): number => (span[0] + span[1]) / 2;

/** The length that two spans share, or minus the gap between them. */
export const overlapOf = (a: Span, b: Span): number => Math.min(a[1], b[1]) - Math.max(a[0], b[0]);

/** What is left of a span when others, each grown by `margin`, are taken out. */
export function gapsIn([from, to]: Span, taken: readonly Span[], margin = 0): Span[] {
  const gaps: Span[] = [];
  for (const [start, end] of taken.toSorted((a, b) => a[0] - b[0])) {
    if (Math.min(to, start - margin) > from + 1e-6) gaps.push([from, Math.min(to, start - margin)]);
    from = Math.max(from, end + margin);
  }
  return to > from + 1e-6 ? [...gaps, [from, to]] : gaps;
}
