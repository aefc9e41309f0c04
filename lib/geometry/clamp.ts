/** The nearest number to `value` from `low` to `high`. Where those cross, `low` wins. */
export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
