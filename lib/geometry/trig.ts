// Engines differ in the last bit of Math.sin, Math.cos and Math.atan2, and a model would differ with them. These use
// only arithmetic and square roots, which all engines round alike.

const SERIES_TERMS = 9;
const QUARTER = Math.PI / 2;

/** The sine of an angle. */
export function sine(angle: number): number {
  return turnedSine(angle, 0);
}

/** The cosine of an angle. */
export function cosine(angle: number): number {
  return turnedSine(angle, 1);
}

/** The tangent of an angle. */
export function tangent(angle: number): number {
  return sine(angle) / cosine(angle);
}

/** The angle of the vector (x, y), from −π to π. Quarter turns are exact. */
export function arcTangent(y: number, x: number): number {
  if (x === 0 || y === 0) return y === 0 && x > 0 ? y : Math.atan2(y, x);
  const steep = Math.abs(y) > Math.abs(x);
  let slope = Math.abs(steep ? x / y : y / x);
  let sum = 0;
  // Three halvings of the angle bring the slope under 0.1, where the series is short.
  for (let i = 0; i < 3; i++) slope /= 1 + Math.sqrt(1 + slope * slope);
  for (let n = 2 * SERIES_TERMS - 1; n > 0; n -= 2) sum = 1 / n - slope * slope * sum;
  const acute = steep ? QUARTER - 8 * slope * sum : 8 * slope * sum;
  return Math.sign(y) * (x < 0 ? Math.PI - acute : acute);
}

// Taylor's series about the nearest quarter turn.
function turnedSine(angle: number, moreQuarters: number): number {
  const nearest = Math.round(angle / QUARTER);
  const rest = angle - nearest * QUARTER;
  const quarters = nearest + moreQuarters;
  const odd = quarters & 1;
  let sum = 1;
  for (let n = 2 * SERIES_TERMS - odd; n > 1 - odd; n -= 2) sum = 1 - rest * rest * sum / (n * (n + 1));
  const value = odd ? sum : rest * sum;
  return quarters & 2 ? -value : value;
}
