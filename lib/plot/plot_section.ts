import { check } from "../check/check.ts";
import type { Building } from "../model/building.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { requireBuilding } from "../model/require_building.ts";
import { cutOf } from "./drawing/cut.ts";
import { drawSection, type SectionOptions } from "./drawing/section.ts";
import { drawingFigure } from "./drawing_figure.ts";
import type { Figure } from "./figure.ts";

/**
 * An upright cut through a building, to scale. Without `faults`, it marks those that `check` finds.
 *
 * @example
 * ```ts
 * import { generate, plotSection } from "@ductwright/ductwright";
 *
 * const figure = plotSection(generate({ seed: 7 }), { along: "x", depth: 3 });
 * console.log(figure.layout.title);
 * ```
 */
export function plotSection(building: Building, options: SectionOptions = {}): Figure {
  requireBuilding(building, "plotSection");
  requireKnownKeys("plotSection", options, ["along", "at", "depth", "storeys", "faults"]);
  const { faults = check(building).faults } = options;
  const cut = cutOf(building, options);
  const { along, depth } = cut;
  const drawing = drawSection(building, { ...options, ...cut, faults });
  const subtitle = `Looking toward ${along === "x" ? "+y" : "−x"}, with the ducts within ${depth} m of the cut`;
  return drawingFigure([drawing.title, subtitle], drawing, [`${along} (m)`, "height (m)"]);
}
