import standardSizes from "../../../data/duct_sizes.json" with { type: "json" };
import type { RoomLoad } from "../../analysis/thermal.ts";
import { clamp } from "../../geometry/clamp.ts";
import { sectionArea } from "../../model/air.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { GrownSystem } from "./centreline.ts";
import { HALL_VELOCITY } from "./flows.ts";
import { type Levels, levelsOf, standardDiameter, usualTrunks } from "./levels.ts";

/** The air that each system of trunks moves in a hall, in m³/s. The hoods of machines draw the difference. */
export type HallFlows = Readonly<Record<GrownSystem, number>>;

const CHANGES = { fewest: 2, most: 6 } as const; // of a hall's air in an hour, as is customary for make-up air
// Supply as a multiple of what hoods draw. The rest takes what they miss out through the roof.
const OVER_HOODS = { usual: 1.2, least: 1.05 } as const;
const TRUNK_DIAMETERS = { least: 0.315, most: 0.8 } as const; // m
const TRUNKS_ACROSS = 2.5; // A default trunk fits so many times between people's heads and the trusses.
const FULL = 0.9; // Of the most velocity. A trunk that would run faster gets another beside it.

/** The air of a hall: enough for its loads, for its fewest air changes, and to replace what its hoods draw. */
export function hallFlowsOf(load: RoomLoad, height: number, hoods: number): HallFlows {
  const oneChange = load.area * height / 3600;
  const forHoods = clamp(CHANGES.most * oneChange, OVER_HOODS.least * hoods, OVER_HOODS.usual * hoods);
  const supply = Math.max(load.supply, CHANGES.fewest * oneChange, forHoods) + load.exhaust;
  return { supply, exhaust: supply - hoods };
}

/**
 * Settles a hall's levels of ducts, and the system of each trunk. Trunks are as large as their air needs, within the
 * free `depth` under the trusses, and there are more of them where that is not enough.
 */
export function hallLevelsOf(
  options: ResolvedOptions,
  area: number,
  depth: number,
  flows: HallFlows,
): { levels: Levels; systems: GrownSystem[] } {
  const { count } = options.ducts.trunks;
  const fewest = { supply: Math.ceil((count ?? usualTrunks(area)) / 2), exhaust: Math.floor((count ?? 2) / 2) };
  const each = Math.max(flows.supply / fewest.supply, count === undefined ? 0 : flows.exhaust / fewest.exhaust);
  const needed = Math.sqrt(4 * each / HALL_VELOCITY.usual / Math.PI);
  const wanted = standardSizes.diameters.find((size) => size >= 1000 * Math.max(needed, TRUNK_DIAMETERS.least));
  const diameter = standardDiameter(Math.min((wanted ?? Infinity) / 1000, TRUNK_DIAMETERS.most, depth / TRUNKS_ACROSS));
  const defaults = { area, diameter, varied: true };
  const most = FULL * HALL_VELOCITY.most * sectionArea(levelsOf(options, defaults).routed[0].section);
  // Each system's trunks are spread evenly over the lanes, and the first of each comes before any second.
  const lanes = (["supply", "exhaust"] as const).flatMap((system) => {
    const length = Math.max(fewest[system], Math.ceil(flows[system] / most));
    return Array.from({ length }, (_, i) => ({ system, order: i / length }));
  });
  const systems = lanes.sort((a, b) => a.order - b.order).map(({ system }) => system);
  return { levels: levelsOf(options, defaults, systems.length), systems };
}
