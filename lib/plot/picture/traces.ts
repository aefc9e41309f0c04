import { INK } from "../palette.ts";
import type { PlotLayout, PlotTrace, PlotValue } from "../plotly.ts";
import { colourOn, element, label, path, symbol, TEXT_SIZE } from "./elements.ts";
import { lengthAxis } from "./scales.ts";

/** Turns a value, moved by so many units of its axis, into a pixel. */
export type ToPixel = (value: PlotValue | undefined, by?: number) => number;

/** How the data lies on the page. */
export interface Placing {
  readonly x: ToPixel;
  readonly y: ToPixel;
}

const BAR_SHARE = 0.75; // Of a category's width.

/** The one colour that stands for a trace. */
export function colourOf({ marker, line }: PlotTrace): string {
  return typeof marker?.color === "string" ? marker.color : line?.color ?? INK;
}

/** Draws a scatter trace whose points lie at these pixels. */
export function drawScatter(trace: PlotTrace, points: readonly (readonly number[])[], layout: PlotLayout): string {
  const { mode = "lines+markers", marker = {}, text = [], textposition = "", textfont = {} } = trace;
  const colour = colourOf(trace);
  const drawn: string[] = [];
  const fill = trace.fill === "toself" ? trace.fillcolor : undefined;
  if (mode.includes("lines")) drawn.push(path(points, { color: colour, ...trace.line }, fill));
  points.forEach(([x, y], i) => {
    if (!Number.isFinite(x + y)) return;
    if (mode.includes("markers") && marker.opacity !== 0) {
      drawn.push(
        symbol(x, y, marker, Array.isArray(marker.color) ? colourOn(layout.coloraxis, marker.color[i]) : colour),
      );
    }
    if (!mode.includes("text")) return;
    const size = Array.isArray(textfont.size) ? textfont.size[i] : textfont.size ?? TEXT_SIZE;
    const gap = mode.includes("markers") ? (marker.size ?? 6) / 2 + 4 : 0;
    const side = (less: string, more: string): number => +textposition.includes(more) - +textposition.includes(less);
    const across = side("left", "right");
    const anchor = ["end", "middle", "start"][across + 1];
    drawn.push(
      label(x + across * gap, y + side("top", "bottom") * (gap + size / 2), text[i], anchor, { ...textfont, size }),
    );
  });
  return drawn.join("");
}

/** Draws a scatter trace's error bars. */
export function drawErrors(trace: PlotTrace, at: Placing): string {
  return (["x", "y"] as const).map((key) => {
    const errors = trace[`error_${key}`];
    const other = key === "x" ? "y" : "x";
    if (!errors) return "";
    const points = trace[key]!.flatMap((value, i) => {
      const low = at[key](Number(value) - (errors.arrayminus ?? errors.array)[i]);
      const high = at[key](Number(value) + errors.array[i]);
      const middle = at[other](trace[other]![i]);
      return [[low, -4], [low, 4], [low, 0], [high, 0], [high, -4], [high, 4], [NaN, NaN]]
        .map(([along, aside]) => key === "x" ? [along, middle + aside] : [middle + aside, along]);
    });
    return path(points, { color: colourOf(trace), width: 1.5 });
  }).join("");
}

/** The traces, with each bar given the `base` on which it stands in a stack. */
export function stacked(traces: readonly PlotTrace[]): PlotTrace[] {
  const tops = new Map<PlotValue, number>();
  return traces.map((trace) => {
    if (trace.type !== "bar") return trace;
    const along = lengthAxis(trace);
    const base = trace[along === "x" ? "y" : "x"]!.map((category, i) => {
      const foot = tops.get(category) ?? 0;
      tops.set(category, foot + Number(trace[along]![i]));
      return foot;
    });
    return { ...trace, base };
  });
}

/** Draws a trace's bars, in lane `lane` of the `lanes` that share each category. */
export function drawBars(trace: PlotTrace, at: Placing, lane: number, lanes: number): string {
  const along = lengthAxis(trace);
  const across = along === "x" ? "y" : "x";
  const base = trace.base as number[] | undefined;
  return trace[across]!.map((category, i) => {
    const foot = base?.[i] ?? 0;
    const ends = [foot, foot + Number(trace[along]![i])].map((value) => at[along](value));
    const sides = [lane, lane + 1].map((edge) => at[across](category, BAR_SHARE * (edge / lanes - 0.5)));
    const middle = (sides[0] + sides[1]) / 2;
    const text = trace.text?.[i];
    return along === "x"
      ? box(ends, sides, colourOf(trace)) + label(ends[1] + 5, middle, text, "start")
      : box(sides, ends, colourOf(trace)) + label(middle, ends[1] - 9, text);
  }).join("");
}

/** Draws a heat map over two category axes. */
export function drawHeatmap({ x = [], y = [], z = [] }: PlotTrace, at: Placing, { coloraxis }: PlotLayout): string {
  return (z as PlotValue[][]).flatMap((row, j) =>
    row.map((value, i) => {
      const xs = [-0.49, 0.49].map((by) => at.x(x[i], by));
      const ys = [-0.485, 0.485].map((by) => at.y(y[j], by));
      return value === null ? "" : box(xs, ys, colourOn(coloraxis, Number(value)));
    })
  ).join("");
}

function box([x0, x1]: readonly number[], [y0, y1]: readonly number[], fill: string): string {
  const width = Math.abs(x1 - x0);
  const height = Math.abs(y1 - y0);
  return element("rect", { x: Math.min(x0, x1), y: Math.min(y0, y1), width, height, fill });
}
