const POWERS = Array.from({ length: 16 }, (_, decimals) => Number(`1e${decimals}`));

/** A number to so many decimals, and never −0. The default gives metres to the millimetre. */
export function rounded(value: number, decimals = 3): number {
  return Math.round(value * POWERS[decimals]) / POWERS[decimals] + 0;
}
