import { areaOf } from "../../geometry/polygon.ts";
import { welded } from "../../geometry/weld.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { SpacePlan, StoreyPlan } from "../plan.ts";
import type { HouseReserve } from "../../systems/reserve.ts";
import type { HouseFloors } from "./plan_floors.ts";

/** The thickness of a house's floors, in metres. */
export const SLAB = 0.15;

/** Stacks the floors of a house, over a basement or a crawlspace if there is one. */
export function stackStoreys(
  { house: { ceilingHeight } }: ResolvedOptions,
  { floors }: HouseFloors,
  { voidDepth, below }: HouseReserve,
): StoreyPlan[] {
  const structure = { beamDepth: 0, slabThickness: SLAB };
  const storeys = floors.map((floor, level): StoreyPlan => ({
    ...structure,
    ...floor,
    plan: `floor-${level}`,
    level,
    kind: "floor",
    ceilingHeight,
    voidDepth: level < floors.length - 1 ? voidDepth : 0,
  }));
  if (!below) return storeys;
  const { outline, corridors } = floors[0];
  const stair = below.kind === "basement" ? floors[0].spaces.find(({ stair }) => stair) : undefined;
  const spaces: SpacePlan[] = [{ use: below.kind, cell: outline, axis: 0 }];
  if (stair) {
    // What the stair cuts off from the basement becomes a part of its own space.
    const [open, ...cutOff] = welded([outline], [stair.cell]).sort((a, b) => areaOf(b) - areaOf(a));
    spaces.splice(0, 1, { ...spaces[0], cell: open }, { ...stair, cell: welded([stair.cell, ...cutOff])[0] });
  }
  return [{ ...structure, ...below, outline, level: -1, plan: below.kind, corridors, spaces }, ...storeys];
}
