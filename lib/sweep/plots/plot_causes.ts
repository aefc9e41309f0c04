import { Refusal } from "../../model/errors.ts";
import { requireKnownKeys } from "../../model/known_keys.ts";
import { sumOf } from "../../model/lists.ts";
import { grouped } from "../../model/text.ts";
import { axisOf, type Figure, figureOf } from "../../plot/figure.ts";
import type { PlotTrace } from "../../plot/plotly.ts";
import { plotText } from "../../plot/wording.ts";
import type { SweepGroup, SweepResult } from "../result.ts";
import { groupName, legendOf, requireSweep, sampleOf, seriesColour } from "./groups.ts";

/** What to count. */
export interface CausesPlotOptions {
  /** `vents`, the default, counts unconnected vents by cause. `faults` counts all faults by kind. */
  readonly of?: "vents" | "faults";
}

/**
 * Why things failed: a bar for each cause and group, the commonest cause first.
 *
 * @example
 * ```ts
 * import { plotCauses, save, sweep } from "@ductwright/ductwright";
 *
 * const result = await sweep({ seeds: "1..3", storeys: 1, vary: { router: ["jog", "search"] }, workers: 1 });
 * await save(plotCauses(result), "causes.svg");
 * ```
 */
export function plotCauses(result: SweepResult, options: CausesPlotOptions = {}): Figure {
  requireSweep(result, "plotCauses");
  requireKnownKeys("plotCauses", options, ["of"]);
  const { of = "vents" } = options;
  if (of !== "vents" && of !== "faults") throw new Refusal(`Causes are of "vents" or "faults", not of "${of}".`);
  const { groups } = result;
  const keys = Object.keys(result.vary);
  const unit = of === "vents" ? "unconnected vents" : "faults";
  const countOf = (group: SweepGroup, cause: string): number => countsOf(group)[cause] ?? 0;
  const countsOf = (group: SweepGroup): SweepGroup["causes"] => of === "vents" ? group.causes : group.faultsByKind;
  const total = (cause: string): number => sumOf(groups, (group) => countOf(group, cause));
  const causes = [...new Set(groups.flatMap((group) => Object.keys(countsOf(group))))].sort((a, b) =>
    total(b) - total(a)
  );
  const data = groups.map((group, i): PlotTrace => ({
    type: "bar",
    orientation: "h",
    name: groupName(group),
    x: causes.map((cause) => countOf(group, cause)),
    y: causes.map((cause) => plotText(cause)),
    marker: { color: seriesColour(i) },
    text: causes.map((cause) => countOf(group, cause) ? grouped(countOf(group, cause)) : ""),
    textposition: "outside",
    constraintext: "none",
    cliponaxis: false,
    hoverinfo: "text",
    hovertext: causes.map((cause) => plotText(group.label, `${cause}: ${countOf(group, cause)} ${unit}`)),
  }));
  const most = Math.max(1, ...data.flatMap(({ x }) => x as number[]));
  const title = !causes.length ? `No ${unit}` : of === "vents" ? "Why vents are unconnected" : "Faults by kind";
  return figureOf([title, sampleOf(result)], data, {
    height: 140 + Math.max(30 + 20 * groups.length, causes.length * (10 + 12 * groups.length)),
    barmode: "group",
    bargap: 0.25,
    xaxis: axisOf(unit, { range: [0, 1.1 * most] }),
    yaxis: axisOf("", { type: "category", autorange: "reversed", showgrid: false, ticklabelstandoff: 6 }),
    legend: legendOf(keys),
  });
}
