import { rounded } from "../../geometry/rounded.ts";
import { Refusal } from "../../model/errors.ts";
import { requireKnownKeys } from "../../model/known_keys.ts";
import { axisOf, type Figure, figureOf } from "../../plot/figure.ts";
import { withOpacity } from "../../plot/palette.ts";
import type { PlotTrace } from "../../plot/plotly.ts";
import { plotText, roundStep } from "../../plot/wording.ts";
import type { SweepResult } from "../result.ts";
import { groupName, legendOf, requireSweep, sampleOf, seriesColour } from "./groups.ts";

/** What to plot the distribution of. */
export interface DistributionOptions {
  /** A numeric column of the rows: `ductLength` (the default), `bends`, `fanPressure`, `ms` or a metric of your own. */
  readonly of?: string;
}

const AXIS_TITLES = new Map([
  ["ductLength", "duct length (m)"],
  ["fanPressure", "fan pressure (Pa)"],
  ["ms", "time to generate and check (ms)"],
  ["floorArea", "floor area (m²)"],
  ["supplyFlow", "supply flow (m³/s)"],
  ["sheetMetalArea", "sheet metal (m²)"],
]);

/**
 * A histogram of one column for each group, over the same bins. Times go on a log axis.
 *
 * @example
 * ```ts
 * import { plotDistribution, save, sweep } from "@ductwright/ductwright";
 *
 * const result = await sweep({ seeds: "1..3", storeys: 1, vary: { router: ["jog", "search"] }, workers: 1 });
 * await save(plotDistribution(result, { of: "fanPressure" }), "pressures.svg");
 * ```
 */
export function plotDistribution(result: SweepResult, options: DistributionOptions = {}): Figure {
  requireSweep(result, "plotDistribution");
  requireKnownKeys("plotDistribution", options, ["of"]);
  const { of = "ductLength" } = options;
  const { groups, rows } = result;
  const keys = Object.keys(result.vary);
  const log = of === "ms";
  if (!rows.length) throw new Refusal("The sweep's rows went to a file. Read them back with readSweep.");
  const built = rows.filter(({ status }) => status === "ok" || status === "faulty");
  const measured = built.filter((row) => Number.isFinite(row[of]) && (!log || row.ms > 0));
  if (!measured.length) {
    const row = built[0] ?? rows[0];
    const known = Object.keys(row).filter((key) => typeof row[key] === "number");
    throw new Refusal(`No building has a number for ${of}. Choose from ${known.join(", ")}.`);
  }
  const all = measured.map((row) => row[of] as number);
  const byGroup = Map.groupBy(measured, ({ group }) => group);
  const { edges, binOf } = binsOf(all, Math.min(50, 2 * Math.sqrt(all.length / groups.length) + 4), log);
  const data = groups.flatMap((group, i): PlotTrace[] => {
    const values = Float64Array.from(byGroup.get(i) ?? [], (row) => row[of] as number).sort();
    if (!values.length) return [];
    const counts = edges.slice(1).map(() => 0);
    const color = seriesColour(i);
    for (const value of values) counts[binOf(value)]++;
    const heights = counts.map((count) => rounded(100 * count / values.length));
    const median = (values[values.length - 1 >> 1] + values[values.length >> 1]) / 2;
    const notes = counts.map((count, k) =>
      plotText(group.label, `${edges[k]} to ${edges[k + 1]}: ${count} of ${values.length}`)
    );
    return [{
      type: "scatter",
      mode: "lines",
      name: `${groupName(group)} (median ${Number(median.toPrecision(3))})`,
      x: edges.flatMap((edge) => [edge, edge]),
      y: [0, ...heights.flatMap((height) => [height, height]), 0],
      line: { color, width: 1.8 },
      fill: "toself",
      fillcolor: withOpacity(color, groups.length > 1 ? 0.15 : 0.35),
      hoveron: "points",
      hoverinfo: "text",
      hovertext: [notes[0], ...notes.flatMap((note) => [note, note]), notes.at(-1)],
    }];
  });
  const title = AXIS_TITLES.get(of) ?? of;
  return figureOf([`Distribution of ${title.replace(/ \(.*/, "")}`, sampleOf(result)], data, {
    height: 380,
    xaxis: axisOf(title, { type: log ? "log" : "linear" }),
    yaxis: axisOf("share of buildings (%)", { rangemode: "tozero" }),
    showlegend: true,
    legend: legendOf(keys),
  });
}

// Bins have round edges, and are at least 1 wide where all values are whole.
function binsOf(
  values: readonly number[],
  most: number,
  log: boolean,
): { edges: number[]; binOf(value: number): number } {
  const even = log ? Math.log10 : Number;
  const [low, high] = [Math.min, Math.max].map((pick) => even(values.reduce((a, b) => pick(a, b))));
  const step = Math.max(roundStep((high - low || 1) / most), !log && values.every(Number.isInteger) ? 1 : 0);
  const stepsTo = (at: number): number => Math.floor(at / step + 1e-9);
  const first = stepsTo(low);
  const edges = Array.from({ length: stepsTo(high) - first + 2 }, (_, i) => (first + i) * step)
    .map((at) => Number((log ? 10 ** at : at).toPrecision(log ? 3 : 12)));
  return { edges, binOf: (value) => stepsTo(even(value)) - first };
}
