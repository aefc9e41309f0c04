import { rounded } from "../geometry/rounded.ts";
import { along2, direction2, distance2, left2, scale2 } from "../geometry/vec2.ts";
import type { Shaft } from "../model/building.ts";
import { sumOf } from "../model/lists.ts";
import type { SectionLimit } from "../routing/runs/lanes.ts";
import { ShaftRefusal } from "./choices.ts";
import type { Riser } from "./design.ts";
import type { Sizer } from "./sizer.ts";

/** What one riser must carry. */
export interface RiserNeed {
  /** In m³/s. */
  readonly flow: number;
  readonly sizer: Sizer;
  /** The most air that leaves it on one storey, and the height that the duct for that may have. */
  readonly takeoff?: { readonly flow: number; readonly height: number };
  /** The thickness of the insulation that it has in an attic or a crawlspace. */
  readonly wrap?: number;
  /** Whether a balancing damper must fit between it and the front of its shaft. */
  readonly damper?: boolean;
  /** Whether it stands at the far end of its shaft, where its grille is clear of a closet's door. */
  readonly atEnd?: boolean;
}

/** The place of a riser in its shaft, on every storey. */
export type RiserSlot = Pick<Riser, "at" | "front" | "throughWall" | "limit">;

/** What a riser keeps from the front and the back of its shaft, in metres. */
const FROM_SHAFT_WALL = 0.05;

const BETWEEN_RISERS = 0.12; // m
const FROM_SHAFT_END = 0.06; // m
const ROOM_FOR_DAMPER = 0.13; // m
const MOST_EXTRA_GAP = 0.06; // m
const WIDEST = 2; // m, of the standard rectangular ducts.

/** The section of a riser in a shaft of some depth. It is as wide as the duct that leaves it. */
export function riserLimit({ flow, sizer, takeoff, damper }: RiserNeed, depth: number): SectionLimit {
  const height = rounded(depth - 2 * (FROM_SHAFT_WALL + (damper ? ROOM_FOR_DAMPER : 0)));
  const leaving = takeoff ? sizer.sectionFor(takeoff.flow, "main", { width: WIDEST, height: takeoff.height }).width : 0;
  const flat = sizer.sectionFor(flow, "main", { width: WIDEST, height });
  // A riser stands on its edge where that makes the shaft shorter.
  const onEdge = flat.width > flat.height && flat.width <= height && flat.height >= leaving;
  const section = onEdge ? { width: flat.height, height: flat.width } : flat;
  const width = Math.max(section.width, leaving);
  return {
    width,
    height: width > section.width ? Math.min(height, Math.max(section.height, width / 4)) : section.height,
  };
}

/** The length of the shaft that holds some risers side by side. */
export function shaftLength(needs: readonly RiserNeed[], depth: number): number {
  const widths = sumOf(needs, (need) => riserLimit(need, depth).width + 2 * (need.wrap ?? 0));
  return rounded(widths + BETWEEN_RISERS * (needs.length - 1) + 2 * FROM_SHAFT_END);
}

/** Stands risers side by side along the front of a shaft, whose wall is `wall` thick. `other` is a system that fits. */
export function slotsIn(shaft: Shaft, wall: number, needs: readonly RiserNeed[], other?: string): RiserSlot[] {
  const { front: [from, to], depth } = shaft;
  const along = direction2(from, to);
  const inward = left2(along);
  const length = distance2(from, to);
  const limits = needs.map((need) => riserLimit(need, depth));
  const needed = shaftLength(needs, depth);
  const overload = Math.max(...needs.map(({ flow, sizer }, i) => flow / sizer.capacity(limits[i])));
  if (needed > length + 1e-6 || overload > 1 + 1e-6) {
    const factor = Math.max(needed / length, overload);
    throw new ShaftRefusal(
      `The risers need a shaft of ${(length * factor).toFixed(2)} × ${depth.toFixed(2)} m, and ${shaft.id} is ` +
        `${length.toFixed(2)} m long. Generate the building again with these options` +
        (other ? `, or set air.system to "${other}", whose ducts are smaller.` : "."),
      factor,
    );
  }
  const extra = Math.min(MOST_EXTRA_GAP, (length - needed) / (needs.length + 1));
  let done = FROM_SHAFT_END + extra;
  return limits.map((limit, i) => {
    const width = limit.width + 2 * (needs[i].wrap ?? 0);
    const middle = needs[i].atEnd ? length - FROM_SHAFT_END - extra - width / 2 : done + width / 2;
    done += width + BETWEEN_RISERS + extra;
    const at = along2(along2(from, along, middle), inward, depth / 2);
    return { at, front: scale2(inward, -1), throughWall: wall && depth / 2 + wall, limit };
  });
}
