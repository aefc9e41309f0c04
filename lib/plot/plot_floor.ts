import { check } from "../check/check.ts";
import type { Building } from "../model/building.ts";
import { counted } from "../model/display.ts";
import { drawStorey, type PlanOptions, storeyAt } from "./drawing/storey.ts";
import { drawingFigure } from "./drawing_figure.ts";
import type { Figure } from "./figure.ts";

/** The plan of a storey, to scale. Without `faults`, it marks those that `check` finds. */
export function plotFloor(building: Building, options: PlanOptions = {}): Figure {
  const { storey: level = 0, faults = check(building).faults } = options, storey = storeyAt(building, level);
  const drawing = drawStorey(building, { ...options, faults }, false);
  const here = faults.filter(({ storey }) => storey === level).length;
  const elsewhere = [...new Set(faults.map(({ storey }) => storey))].filter((other) => other !== level);
  const facts = [
    `Floor at ${storey.elevation.toFixed(2)} m`,
    ...drawing.layers.some(({ name }) => /^M-.*-BYND$/.test(name)) ? ["dashed ducts are above or below"] : [],
    ...here ? [`${counted(here, "fault")} here`] : [],
    ...elsewhere.length
      ? [`${counted(faults.length - here, "fault")} on level ${elsewhere.slice(0, 8).join(", ")}`]
      : [],
  ];
  return drawingFigure([drawing.title, facts.join(" · ")], drawing, ["x (m)", "y (m)"]);
}
