import { Refusal } from "../../model/errors.ts";
import { requireKnownKeys } from "../../model/known_keys.ts";
import { capitalised } from "../../model/text.ts";
import { axisOf, type Figure, figureOf } from "../../plot/figure.ts";
import { INK, VIRIDIS } from "../../plot/palette.ts";
import { plotText } from "../../plot/wording.ts";
import type { SweepResult } from "../result.ts";
import { percent, type RateKind, rateName, rateOf, requireSweep, sampleOf, valueText, variedOption } from "./groups.ts";

/** The axes of a heat map, and its rate. */
export interface HeatMapOptions {
  /** The varied option across. Without it, the last that is not `y` or in `where`. */
  readonly x?: string;
  /** The varied option upward. Without it, the first that is left. */
  readonly y?: string;
  /** The rate, `vents` by default. */
  readonly of?: RateKind;
  /** A value for each other varied option, such as `{ router: "jog" }`. */
  readonly where?: Readonly<Record<string, unknown>>;
}

/**
 * A connection rate over two varied options.
 *
 * @example
 * ```ts
 * import { plotHeatMap, save, sweep } from "@ductwright/ductwright";
 *
 * const vary = { router: ["jog", "search"], "air.shape": ["round", "rectangular"] };
 * const result = await sweep({ seeds: 1, storeys: 1, vary, workers: 1 });
 * await save(plotHeatMap(result, { x: "router", y: "air.shape" }), "rates.svg");
 * ```
 */
export function plotHeatMap(result: SweepResult, options: HeatMapOptions = {}): Figure {
  requireSweep(result, "plotHeatMap");
  requireKnownKeys("plotHeatMap", options, ["x", "y", "of", "where"]);
  const { of = "vents", where = {} } = options;
  const { vary, groups } = result;
  const name = rateName(of);
  const given = [options.x, options.y, ...Object.keys(where)].flatMap((key) => key ? [variedOption(result, key)] : []);
  const free = Object.keys(vary).filter((key) => !given.includes(key));
  const { x = free.pop(), y = free.shift() } = options;
  if (!x || !y || x === y) {
    throw new Refusal("A heat map needs two varied options. Give `vary` two, or use plotConnection.");
  }
  if (free.length) {
    throw new Refusal(
      `Choose one value of ${free[0]} too, as in where: { "${free[0]}": ${JSON.stringify(vary[free[0]][0])} }.`,
    );
  }
  const cells = vary[y].map((row) =>
    vary[x].map((column) => {
      const wanted = Object.entries({ ...where, [x]: column, [y]: row });
      const group = groups.find(({ options }) =>
        wanted.every(([key, value]) => valueText(options[key]) === valueText(value))
      );
      if (!group) throw new Refusal(`The sweep has no group where ${JSON.stringify(where)}.`);
      return { ...rateOf(group, of), unbuilt: group.refused + group.crashed, crashed: group.crashed };
    })
  );
  const cmin = Math.floor(Math.min(99, ...cells.flat().map(({ rate }) => rate ?? 100)));
  const [xs, ys] = [x, y].map((key) => vary[key].map((value) => plotText(valueText(value))));
  const annotations = cells.flatMap((row, j) =>
    row.map(({ rate, unbuilt, crashed }, i) => ({
      x: i,
      y: j,
      text: plotText(
        ...rate === null ? [] : [percent(rate)],
        ...unbuilt ? [`${unbuilt} ${crashed ? "not built" : "refused"}`] : [],
      ),
      font: { color: rate !== null && rate < cmin + 0.6 * (100 - cmin) ? "#ffffff" : INK },
      showarrow: false,
    }))
  );
  const heatmap = {
    type: "heatmap",
    x: xs,
    y: ys,
    z: cells.map((row) => row.map(({ rate }) => rate)),
    coloraxis: "coloraxis",
    xgap: 2,
    ygap: 2,
    hoverinfo: "text",
    hovertext: cells.map((row) => row.map(({ note }) => note)),
  };
  const fixed = Object.entries(where).map(([key, value]) => `, ${key}=${valueText(value)}`).join("");
  const colorbar = { title: { text: "rate (%)" }, thickness: 14, outlinewidth: 0 };
  return figureOf([capitalised(name) + fixed, sampleOf(result)], [heatmap], {
    height: Math.max(350, 135 + 55 * ys.length),
    xaxis: axisOf(x, { type: "category", showgrid: false }),
    yaxis: axisOf(y, { type: "category", showgrid: false }),
    coloraxis: { colorscale: [...VIRIDIS], cmin, cmax: 100, colorbar },
    annotations,
  });
}
