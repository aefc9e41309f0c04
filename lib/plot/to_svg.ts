import type { Building } from "../model/building.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { requireBuilding } from "../model/require_building.ts";
import { drawStorey, PLAN_KEYS, type PlanOptions } from "./drawing/storey.ts";
import { drawingsToSvg } from "./drawing/svg.ts";

/**
 * The plan of a storey as an SVG document, with a group for each layer. Without `storey`, all of them side by side.
 *
 * @example
 * ```ts
 * import { generate, toSvg } from "@ductwright/ductwright";
 *
 * const svg = toSvg(generate({ seed: 7 }), { storey: 0, air: false });
 * console.log(svg.includes("A-WALL"));
 * ```
 */
export function toSvg(building: Building, options: PlanOptions = {}): string {
  requireBuilding(building, "toSvg");
  requireKnownKeys("toSvg", options, PLAN_KEYS);
  const levels = options.storey === undefined ? building.storeys.map(({ level }) => level) : [options.storey];
  return drawingsToSvg(building.name, levels.map((storey) => drawStorey(building, { ...options, storey })));
}
