import type { Building } from "../model/building.ts";
import { ShaftRefusal } from "../systems/choices.ts";

const MOST_PLANS = 4;
const SPARE = 1.1; // A new plan has other rooms, and so other loads.

/**
 * Builds with shafts that are sized from the outline, because the loads are not known before there is a plan. Where
 * the real loads need more, it plans again with shafts that take `surplus` times as much.
 */
export function withRoomForAir(build: (surplus: number) => Building): Building {
  for (let plans = 1, surplus = 1;; plans++) {
    try {
      return build(surplus);
    } catch (error) {
      if (!(error instanceof ShaftRefusal) || error.factor <= 1 || plans === MOST_PLANS) throw error;
      surplus *= SPARE * error.factor ** 2;
    }
  }
}
