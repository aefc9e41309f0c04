import { innerBox } from "../../geometry/inner_box.ts";
import { areaOf, edgesOf, lengthOf, polygonOf, type Segment } from "../../geometry/polygon.ts";
import { sharedStretches } from "../../geometry/segments.ts";
import { rotate2, sub2 } from "../../geometry/vec2.ts";
import type { SpacePlan } from "../plan.ts";
import { type FlatRules, sizesOf } from "./program.ts";

const LIT_DEPTH = 8.2; // m of flat behind each metre of its outside wall
const ROOMY_WIDTH = 6; // m. A narrower flat has no space for two rows of rooms.
// How much a square metre counts as waste, by what is wrong with it.
const WEIGHT = { dark: 1, outsideBody: 0.6, narrow: 0.6, offSize: 0.6, rareSize: 0.3 } as const;
const COMMON_SHARE = 0.15; // of the mix. A size with less is rare.
const LEEWAY = 0.1; // The share of its area by which a flat may miss every size in the mix.

/** The square metres that the cell of a whole flat is likely to waste, judged before it has rooms. */
export function flatWaste({ cell, axis }: SpacePlan, outside: readonly Segment[], rules: FlatRules): number {
  const area = areaOf(cell);
  const { min, max } = innerBox(polygonOf(cell.outer.map((corner) => rotate2(corner, -axis))), ROOMY_WIDTH);
  const [x, y] = sub2(max, min);
  const dark = area - LIT_DEPTH * lengthOf(sharedStretches(edgesOf(cell), outside));
  const narrow = area * (1 - Math.min(x, y) / ROOMY_WIDTH);
  const offMix = sizesOf(rules).map((size) =>
    WEIGHT.offSize * Math.max(0, Math.abs(area - size.area) - LEEWAY * area) +
    WEIGHT.rareSize * area * Math.max(0, 1 - size.share / COMMON_SHARE)
  );
  return WEIGHT.dark * Math.max(0, dark) + WEIGHT.outsideBody * (area - x * y) + WEIGHT.narrow * Math.max(0, narrow) +
    Math.min(...offMix);
}
