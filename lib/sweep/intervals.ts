import type { Interval } from "./result.ts";

const Z = 1.959964; // The normal distribution's 97.5th percentile.

/** The ratio of two sums over buildings, such as connected vents over vents, in constant memory. */
export class Ratio {
  count = 0;
  numerator = 0;
  denominator = 0;
  #numeratorSquares = 0;
  #denominatorSquares = 0;
  #products = 0;

  /** Counts one building. One with nothing to divide by says nothing. */
  add(numerator: number, denominator = 1): void {
    if (!denominator) return;
    this.count++;
    this.numerator += numerator;
    this.denominator += denominator;
    this.#numeratorSquares += numerator * numerator;
    this.#denominatorSquares += denominator * denominator;
    this.#products += numerator * denominator;
  }

  get value(): number {
    return this.numerator / this.denominator;
  }

  /** The 95 % interval of a mean or of a difference. */
  get interval(): Interval {
    const reach = this.#reach();
    return [this.value - reach, this.value + reach];
  }

  /**
   * The 95 % interval of a share. It is Wilson's, on the number of independent trials that would scatter as much as
   * these buildings do (Korn and Graubard's effective sample size).
   */
  get shareInterval(): Interval {
    const share = this.value;
    const unseen = this.unseenShare;
    if (!this.count) return [NaN, NaN];
    if (share === 1) return [1 - unseen, 1];
    if (share === 0) return [0, unseen];
    const trials = Math.max(
      this.count,
      Math.min(this.denominator, share * (1 - share) * (Z / this.#reach()) ** 2 || 0),
    );
    const pull = Z * Z / trials;
    const middle = (share + pull / 2) / (1 + pull);
    const half = Math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    // A few failed vents must not give a better bound than none.
    return [Math.min(middle - half, 1 - unseen), Math.max(middle + half, unseen)];
  }

  /** The 95 % upper bound on the share of buildings of a kind that never turned up: about 3 over their number. */
  get unseenShare(): number {
    return 1 - 0.05 ** (1 / this.count);
  }

  // Half the width of Student's interval, from the scatter of whole buildings about the ratio.
  #reach(): number {
    const { value, count } = this;
    const scatter = Math.max(
      0,
      this.#numeratorSquares - 2 * value * this.#products + value * value * this.#denominatorSquares,
    );
    return count < 2 ? NaN : studentQuantile(count - 1) * Math.sqrt(scatter * count / (count - 1)) / this.denominator;
  }
}

// The 97.5th percentile: tabled where Fisher's expansion is more than 1 % out.
function studentQuantile(freedom: number): number {
  return [12.706, 4.303, 3.182, 2.776][freedom - 1] ??
    Z + (Z ** 3 + Z) / (4 * freedom) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2);
}
