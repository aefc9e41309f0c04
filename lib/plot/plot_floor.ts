import { check } from "../check/check.ts";
import type { Building } from "../model/building.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { requireBuilding } from "../model/require_building.ts";
import { counted } from "../model/text.ts";
import { drawStorey, faultsOnPlan, PLAN_KEYS, type PlanOptions, storeyAt } from "./drawing/storey.ts";
import { drawingFigure } from "./drawing_figure.ts";
import type { Figure } from "./figure.ts";

/**
 * The plan of a storey, to scale. Without `faults`, it marks those that `check` finds.
 *
 * @example
 * ```ts
 * import { generate, plotFloor } from "@ductwright/ductwright";
 *
 * const figure = plotFloor(generate({ seed: 7, storeys: 2 }), { storey: 1, air: false });
 * console.log(figure.layout.title);
 * ```
 */
export function plotFloor(building: Building, options: PlanOptions = {}): Figure {
  requireBuilding(building, "plotFloor");
  requireKnownKeys("plotFloor", options, PLAN_KEYS);
  const { storey: level = 0, faults = check(building).faults } = options;
  const storey = storeyAt(building, level);
  const drawing = drawStorey(building, { ...options, faults }, false);
  const here = new Set(faultsOnPlan(building, storey, faults));
  const others = faults.filter((fault) => !here.has(fault));
  const levels = [...new Set(others.map(({ storey }) => storey))].sort((a, b) => a - b);
  const facts = [
    `Floor at ${storey.elevation.toFixed(2)} m`,
    ...drawing.layers.some(({ name }) => /^M-.*-BYND$/.test(name)) ? ["dashed ducts are above or below"] : [],
    ...here.size ? [`${counted(here.size, "fault")} here`] : [],
    ...others.length
      ? [`${counted(others.length, "fault")} on ${levels.length > 4 ? "other levels" : `level ${levels.join(", ")}`}`]
      : [],
  ];
  return drawingFigure([drawing.title, facts.join(" · ")], drawing, ["x (m)", "y (m)"]);
}
