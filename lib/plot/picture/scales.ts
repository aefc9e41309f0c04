import { rounded } from "../../geometry/rounded.ts";
import type { PlotAxis, PlotTrace, PlotValue } from "../plotly.ts";
import { roundStep } from "../wording.ts";

/** An axis, before it has a place on the page. */
export interface Scale {
  /** Its ends, in the units of `linear`. */
  readonly range: readonly [number, number];
  /** A value as a number that grows evenly along the axis. A gap gives NaN. */
  readonly linear: (value: PlotValue | undefined) => number;
  readonly ticks: readonly Tick[];
  readonly categorical: boolean;
}

/** A labelled place on an axis. */
export interface Tick {
  readonly at: number;
  readonly text: string;
}

const PADDING = 0.05; // The share of its length that an axis runs past its data.

/** The scale that an axis takes for some traces. */
export function scaleOf(axis: PlotAxis, key: "x" | "y", traces: readonly PlotTrace[]): Scale {
  const values = traces.flatMap((trace) => reachOf(trace, key)).filter((value) => value !== null);
  const categorical = axis.type === "category" || !axis.type && values.some((value) => typeof value === "string");
  const names = categorical ? [...new Set(values.map(String))] : [];
  const log = axis.type === "log";
  const linear = (value: PlotValue | undefined): number => {
    if (value === null || value === undefined) return NaN;
    return categorical ? names.indexOf(String(value)) : log ? Math.log10(Number(value)) : Number(value);
  };
  const fromZero = !log &&
    (axis.rangemode === "tozero" || traces.some((trace) => trace.type === "bar" && lengthAxis(trace) === key));
  const fitted = categorical ? [-0.5, names.length - 0.5] : padded(values.map(linear), fromZero);
  const [from, to] = axis.range ?? (axis.autorange === "reversed" ? fitted.reverse() : fitted);
  const ticks = categorical ? names.map((text, at) => ({ at, text })) : log ? logTicks(from, to) : evenTicks(from, to);
  return { range: [from, to], linear, ticks, categorical };
}

/** The axis along which a trace's bars grow. */
export function lengthAxis({ orientation }: PlotTrace): "x" | "y" {
  return orientation === "h" ? "x" : "y";
}

/** About six round numbers between two ends. */
export function evenTicks(from: number, to: number): Tick[] {
  const low = Math.min(from, to);
  const high = Math.max(from, to);
  const step = roundStep((high - low || 1) / 8);
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, i) => tickAt((first + i) * step, (first + i) * step));
}

function logTicks(from: number, to: number): Tick[] {
  const low = Math.min(from, to);
  const high = Math.max(from, to);
  const ticks: Tick[] = [];
  for (let power = Math.floor(low); power <= high; power++) {
    for (const factor of high - low > 3 ? [1] : [1, 2, 5]) {
      ticks.push(tickAt(power + Math.log10(factor), factor * 10 ** power));
    }
  }
  return ticks.filter(({ at }) => at >= low && at <= high);
}

function tickAt(at: number, value: number): Tick {
  return { at, text: rounded(value, 9).toLocaleString("en", { maximumFractionDigits: 9 }) };
}

function padded(values: readonly number[], fromZero: boolean): number[] {
  const finite = values.filter(Number.isFinite);
  const start = fromZero ? 0 : finite[0] ?? 0;
  const low = finite.reduce((a, b) => Math.min(a, b), start);
  const high = finite.reduce((a, b) => Math.max(a, b), start);
  const padding = (high - low) * PADDING || 1;
  return [fromZero && low === 0 ? 0 : low - padding, high + padding];
}

// A trace's values, with the ends of its error bars and the tops of stacked bars.
function reachOf(trace: PlotTrace, key: "x" | "y"): PlotValue[] {
  const values = trace[key] ?? [];
  const errors = trace[`error_${key}`];
  const base = trace.base as number[] | undefined;
  if (Array.isArray(base) && lengthAxis(trace) === key) return values.map((value, i) => Number(value) + base[i]);
  if (!errors) return values;
  const { array, arrayminus = array } = errors;
  return values.flatMap((value, i) => value === null ? [] : [Number(value) - arrayminus[i], Number(value) + array[i]]);
}
