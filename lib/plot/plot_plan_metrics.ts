import type { PlanMetric } from "../analysis/plan_metrics.ts";
import { Refusal } from "../model/errors.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { axisOf, type Figure, figureOf } from "./figure.ts";
import { INK, PALETTE } from "./palette.ts";
import type { PlotTrace } from "./plotly.ts";
import { plotText } from "./wording.ts";

const AIM_COLOUR = "#d9dde3";
// In pixels.
const AIM_WIDTH = 16;
const ROW_HEIGHT = 30;
const MARGINS = 170;

/**
 * The shares among some plan metrics, one in each row: the aim as a band, the buildings as a dot, and real plans as
 * diamonds, which show their credit when you point at them. Metrics in other units than % are left out.
 *
 * @example
 * ```ts
 * import { generate, planMetrics, plotPlanMetrics, save } from "@ductwright/ductwright";
 *
 * const metrics = planMetrics([1, 2, 3].map((seed) => generate({ type: "house", seed })));
 * await save(plotPlanMetrics(metrics.filter(({ real }) => real.length)), "shares.svg");
 * ```
 */
export function plotPlanMetrics(metrics: readonly PlanMetric[], options: Record<string, never> = {}): Figure {
  requireKnownKeys("plotPlanMetrics", options, []);
  const shares = Array.isArray(metrics as unknown) ? metrics.filter((metric) => metric?.unit === "%") : [];
  if (!shares.length) throw new Refusal("plotPlanMetrics takes what planMetrics returns, with at least one share.");
  const rows = shares.map((metric) => ({ ...metric, row: plotText(`${metric.label} (${metric.id.split(".")[0]})`) }));
  const aims = rows.map(({ row, aim: { min = 0, max = 100 } }, i): PlotTrace => ({
    type: "scatter",
    mode: "lines",
    name: "aim",
    legendgroup: "aim",
    showlegend: i === 0,
    x: [min, max],
    y: [row, row],
    line: { color: AIM_COLOUR, width: AIM_WIDTH },
  }));
  // A real figure that is a range has a diamond at each end.
  const real = rows.flatMap(({ row, real }) =>
    real.flatMap(({ low, high, source, credit }) => [...new Set([low, high])].map((x) => ({ row, x, source, credit })))
  );
  const sources = [...Map.groupBy(real, ({ source }) => source)].map(([source, points], i): PlotTrace => ({
    type: "scatter",
    mode: "markers",
    name: plotText(source),
    x: points.map(({ x }) => x),
    y: points.map(({ row }) => row),
    text: points.map(({ credit }) => plotText(credit)),
    marker: { color: PALETTE[i % PALETTE.length], symbol: "diamond", size: 12 },
  }));
  const generated: PlotTrace = {
    type: "scatter",
    mode: "markers",
    name: "generated",
    x: rows.map(({ value }) => value),
    y: rows.map(({ row }) => row),
    text: rows.map(({ count }) => `measured on ${count}`),
    marker: { color: INK, size: 9 },
  };
  const met = rows.filter(({ met }) => met).length;
  const heading = ["Generated plans beside real ones", `${met} of these ${rows.length} aims are met.`] as const;
  return figureOf(heading, [...aims, ...sources, generated], {
    height: MARGINS + ROW_HEIGHT * rows.length,
    xaxis: axisOf("Share (%)", { range: [-3, 103] }),
    yaxis: axisOf("", { type: "category", range: [rows.length - 0.5, -0.5] }),
  });
}
