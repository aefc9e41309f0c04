import type { ClearSize } from "../systems/reserve.ts";

/** The limits of a stair in metres, from the US model codes for houses and for other buildings. */
export const STAIR_RULES = {
  house: { riser: 0.196, going: 0.254, width: 0.92, well: 0.06 },
  block: { riser: 0.178, going: 0.28, width: 1.15, well: 0.1 },
} as const;

/**
 * The clear rectangle for a stair that climbs `rise`, with its landings: one at the front and one at the turn, or
 * one at each end of a straight flight. `length` is the side at which the climb starts.
 */
export function stairSize(kind: keyof typeof STAIR_RULES, shape: "straight" | "half-turn", rise: number): ClearSize {
  const { riser, going, width, well } = STAIR_RULES[kind];
  const risers = Math.ceil(rise / riser - 1e-9);
  return shape === "straight"
    ? { length: width, depth: (risers - 1) * going + 2 * width }
    : { length: 2 * width + well, depth: (Math.ceil(risers / 2) - 1) * going + 2 * width };
}
