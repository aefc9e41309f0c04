import { rounded } from "../../geometry/rounded.ts";
import { requireKnownKeys } from "../../model/known_keys.ts";
import { sumOf } from "../../model/lists.ts";
import { capitalised } from "../../model/text.ts";
import { axisOf, type Figure, figureOf } from "../../plot/figure.ts";
import type { PlotTrace } from "../../plot/plotly.ts";
import type { SweepGroup, SweepResult } from "../result.ts";
import {
  groupName,
  legendOf,
  percent,
  type RateKind,
  rateName,
  rateOf,
  requireSweep,
  sampleOf,
  seriesColour,
  variedOption,
} from "./groups.ts";

/** Which rate to plot, and against what. */
export interface ConnectionPlotOptions {
  /** The rate, `vents` by default. `served` also asks for the design flow within the velocity caps, and `buildings` is the share in which every vent is connected. */
  readonly of?: RateKind;
  /** The varied option on the axis. Without it, the first whose values are numbers, or else all of them. */
  readonly by?: string;
}

/**
 * Connection rates with their 95 % intervals: lines over a numeric option, or else a row for each group.
 *
 * @example
 * ```ts
 * import { plotConnection, save, sweep } from "@ductwright/ductwright";
 *
 * const result = await sweep({ seeds: "1..3", storeys: 1, vary: { router: ["jog", "search"] }, workers: 1 });
 * await save(plotConnection(result, { of: "buildings" }), "rates.svg");
 * ```
 */
export function plotConnection(result: SweepResult, options: ConnectionPlotOptions = {}): Figure {
  requireSweep(result, "plotConnection");
  requireKnownKeys("plotConnection", options, ["of", "by"]);
  const { of = "vents", by } = options;
  const { vary, groups } = result;
  const keys = Object.keys(vary);
  const name = rateName(of);
  const numeric = (key: string): boolean => vary[key].every((value) => typeof value === "number");
  const key = by === undefined ? keys.find((key) => vary[key].length > 2 && numeric(key)) : variedOption(result, by);
  const heading = [
    capitalised(name),
    `${sampleOf(result)}. Bars are 95 % intervals, with the building as the unit.`,
  ] as const;
  const rateAxis = axisOf(`${name} (%)`);

  if (key === undefined) {
    const data = groups.map((group, i): PlotTrace => {
      const { rates, errors, look } = seriesOf([group], of, i % (vary[keys.at(-1)!]?.length ?? 1));
      const text = rates.map((rate) => rate === null ? "" : percent(rate));
      return {
        ...look,
        mode: "markers+text",
        x: rates,
        y: [groupName(group)],
        error_x: errors,
        text,
        textposition: "top center",
      };
    });
    return figureOf(heading, data, {
      height: 150 + 52 * groups.length,
      xaxis: rateAxis,
      yaxis: axisOf(keys.length === 1 ? keys[0] : "", { type: "category", range: [groups.length - 0.5, -0.7] }),
      showlegend: false,
    });
  }
  const others = keys.filter((other) => other !== key);
  const line = numeric(key);
  const data = [...Map.groupBy(groups, (group) => groupName(group, others))].map(([name, own], i): PlotTrace => {
    if (line) own.sort((a, b) => Number(a.options[key]) - Number(b.options[key]));
    const { rates, errors, look } = seriesOf(own, of, i);
    const x = own.map((group) => line ? Number(group.options[key]) : groupName(group, [key]));
    return { ...look, name, mode: line ? "lines+markers" : "markers", x, y: rates, error_y: errors };
  });
  if (line && (of === "vents" || of === "served") && groups.some(({ reachableRate }) => reachableRate < 1)) {
    data.push(reachableLine(groups, key));
  }
  return figureOf(heading, data, {
    xaxis: axisOf(key, { type: line ? "linear" : "category" }),
    yaxis: rateAxis,
    legend: legendOf(others),
  });
}

// What no router could pass.
function reachableLine(groups: readonly SweepGroup[], key: string): PlotTrace {
  const steps = [...Map.groupBy(groups, ({ options }) => Number(options[key]))].sort(([a], [b]) => a - b);
  const shareOf = (own: readonly SweepGroup[]): number =>
    rounded(100 * sumOf(own, ({ reachable }) => reachable) / sumOf(own, ({ vents }) => vents), 6);
  return {
    type: "scatter",
    name: "reachable",
    mode: "lines",
    x: steps.map(([value]) => value),
    y: steps.map(([, own]) => shareOf(own)),
    line: { color: "#8a8f98", width: 1.5, dash: "dot" },
  };
}

function seriesOf(
  groups: readonly SweepGroup[],
  kind: RateKind,
  index: number,
): { rates: (number | null)[]; errors: PlotTrace["error_x"]; look: PlotTrace } {
  const figures = groups.map((group) => rateOf(group, kind));
  const color = seriesColour(index);
  const reach = (end: 0 | 1): number[] =>
    figures.map(({ rate, interval }) => rounded(Math.abs(interval[end] - (rate ?? 0)), 6));
  return {
    rates: figures.map(({ rate }) => rate),
    errors: { type: "data", array: reach(1), arrayminus: reach(0), color, thickness: 1.5, width: 4 },
    look: {
      type: "scatter",
      marker: { color, size: 9, symbol: ["circle", "square", "diamond"][index % 3] },
      line: { color, width: 2 },
      cliponaxis: false,
      hoverinfo: "text",
      hovertext: figures.map(({ note }) => note),
    },
  };
}
