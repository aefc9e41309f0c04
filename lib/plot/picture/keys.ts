import type { PlotColourAxis, PlotLayout, PlotTrace } from "../plotly.ts";
import { colourOn, element, label, path, widthOf } from "./elements.ts";
import { evenTicks } from "./scales.ts";
import { colourOf, drawScatter } from "./traces.ts";

// In pixels.
const ROW = 20;
const SWATCH = 26;
const BAR_HEIGHT = 180;
const BAR_STEPS = 45; // The number of bands in a colour bar.

/** The legend and the colour bar, one above the other, drawn from (0, 0), and their width. */
export function drawKeys(traces: readonly PlotTrace[], layout: PlotLayout): { svg: string; width: number } {
  const named = traces.filter(({ name, showlegend }) => name && showlegend !== false);
  const entries = layout.showlegend ?? named.length > 1 ? named : [];
  const { coloraxis } = layout;
  const heading = entries.length ? layout.legend?.title?.text : undefined;
  const top = heading ? ROW : 0;
  const legend = entries.map((trace, i) => drawEntry(trace, top + ROW * (i + 0.5)));
  const bar = coloraxis ? drawColourBar(coloraxis, top + ROW * (entries.length + 0.5)) : "";
  const width = Math.max(
    entries.length ? SWATCH + 8 + widthOf(entries.map(({ name }) => name!)) : 0,
    widthOf([heading ?? "", coloraxis?.colorbar?.title?.text ?? ""]),
    coloraxis ? 60 : 0,
  );
  return { svg: label(0, ROW / 2, heading, "start") + legend.join("") + bar, width };
}

function drawEntry(trace: PlotTrace, y: number): string {
  const name = label(SWATCH + 8, y, trace.name, "start");
  const { mode = "lines+markers" } = trace;
  if (trace.type === "bar" || trace.fill === "toself") {
    const corners = [[3, y - 5], [SWATCH - 3, y - 5], [SWATCH - 3, y + 5], [3, y + 5], [3, y - 5]];
    return path(corners, { color: colourOf(trace), width: 0.7 }, trace.fillcolor ?? colourOf(trace)) + name;
  }
  if (mode === "text") return label(SWATCH / 2, y, "Aa", "middle", { color: trace.textfont?.color }) + name;
  const line = { color: colourOf(trace), ...trace.line, width: Math.min(trace.line?.width ?? 2, 4) };
  return (mode.includes("lines") ? path([[0, y], [SWATCH, y]], line) : "") +
    (mode.includes("markers") ? drawScatter({ ...trace, mode: "markers" }, [[SWATCH / 2, y]], {}) : "") + name;
}

function drawColourBar(axis: PlotColourAxis, top: number): string {
  const { cmin, cmax } = axis;
  const foot = top + ROW + BAR_HEIGHT;
  const band = BAR_HEIGHT / BAR_STEPS;
  const bands = Array.from({ length: BAR_STEPS }, (_, i) => {
    const fill = colourOn(axis, cmin + (cmax - cmin) * (i + 0.5) / BAR_STEPS);
    return element("rect", { y: foot - (i + 1) * band, width: 14, height: band + 0.5, fill });
  });
  const ticks = evenTicks(cmin, cmax)
    .map(({ at, text }) => label(20, foot - BAR_HEIGHT * (at - cmin) / (cmax - cmin || 1), text, "start"));
  return label(0, top, axis.colorbar?.title?.text, "start") + bands.join("") + ticks.join("");
}
