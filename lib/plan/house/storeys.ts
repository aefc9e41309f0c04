import { areaOf } from "../../geometry/polygon.ts";
import { welded } from "../../geometry/weld.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { streamOf } from "../../model/random.ts";
import type { SpacePlan, StoreyPlan } from "../plan.ts";
import type { HouseReserve } from "../../systems/reserve.ts";
import { spacesOf } from "./floor.ts";
import type { Design } from "./search.ts";

/** The thickness of a house's floors, in metres. */
export const SLAB = 0.15;

/** Stacks the floors of a design, the last of which repeats, over a basement or a crawlspace if there is one. */
export function stackStoreys(
  { seed, house: { ceilingHeight } }: ResolvedOptions,
  { shell, layouts }: Design,
  { plant, voidDepth, below }: HouseReserve,
  storeys: number,
): StoreyPlan[] {
  const { outline } = shell.plate;
  const random = streamOf(seed, "open plan"), common = { outline, beamDepth: 0, slabThickness: SLAB };
  const plans = layouts.map((layout, i) => ({
    plan: `floor-${i}`,
    corridors: layout.halls.map(({ centreline }) => centreline),
    spaces: spacesOf(layout, shell, i === 0 && plant === "closet" ? "closet" : "shaft", random),
  }));
  const floors = Array.from({ length: storeys }, (_, level): StoreyPlan => ({
    ...common,
    ...plans[Math.min(level, plans.length - 1)],
    level,
    kind: "floor",
    ceilingHeight,
    voidDepth: level < storeys - 1 ? voidDepth : 0,
  }));
  if (!below) return floors;
  const stair = below.kind === "basement" ? plans[0].spaces.find(({ stair }) => stair) : undefined;
  const spaces: SpacePlan[] = [{ use: below.kind, cell: outline, axis: 0 }];
  if (stair) {
    // What the stair cuts off from the basement becomes a part of its own space.
    const [open, ...cutOff] = welded([outline], [shell.stair!]).sort((a, b) => areaOf(b) - areaOf(a));
    spaces.splice(0, 1, { ...spaces[0], cell: open }, { ...stair, cell: welded([shell.stair!, ...cutOff])[0] });
  }
  return [{ ...common, ...below, level: -1, plan: below.kind, corridors: plans[0].corridors, spaces }, ...floors];
}
