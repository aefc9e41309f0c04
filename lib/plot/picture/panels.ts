import { boundsOf } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { cross3, dot3, unit3, UP, type Vec3 } from "../../geometry/vec3.ts";
import { GRID_COLOUR, MUTED } from "../palette.ts";
import type { PlotLayout, PlotTrace } from "../plotly.ts";
import { element, label, path, widthOf } from "./elements.ts";
import { type Scale, scaleOf } from "./scales.ts";
import { drawBars, drawErrors, drawHeatmap, drawScatter, type Placing, stacked, type ToPixel } from "./traces.ts";

/** The part of the page that the data fills, in pixels. */
export interface Panel {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** Draws flat traces, with their axes and annotations. */
export function drawFlatPanel(given: readonly PlotTrace[], layout: PlotLayout, room: Panel): string {
  const { xaxis = {}, yaxis = {}, annotations = [] } = layout;
  const stack = layout.barmode === "stack";
  const traces = stack ? stacked(given) : given;
  const xs = scaleOf(xaxis, "x", traces);
  const ys = scaleOf(yaxis, "y", traces);
  const labels = yaxis.visible === false
    ? 0
    : widthOf(ys.ticks.map(({ text }) => text)) + (yaxis.title?.text ? 44 : 20);
  const inner = { ...room, left: Math.max(room.left, labels) };
  const panel = yaxis.scaleanchor ? toOneScale(inner, xs.range, ys.range) : inner;
  const { left, right, top, bottom } = panel;
  const pixel = (at: number, [from, to]: Scale["range"], start: number, end: number): number =>
    start + (end - start) * (at - from) / (to - from);
  const toPixel = (scale: Scale, start: number, end: number): ToPixel => (value, by = 0) =>
    pixel(scale.linear(value) + by, scale.range, start, end);
  const at: Placing = { x: toPixel(xs, left, right), y: toPixel(ys, bottom, top) };

  const drawn: string[] = [];
  const grid = { color: GRID_COLOUR, width: 1 };
  const muted = { color: MUTED };
  if (xaxis.visible !== false) {
    for (const tick of xs.ticks) {
      const x = pixel(tick.at, xs.range, left, right);
      if (xaxis.showgrid !== false) drawn.push(path([[x, top], [x, bottom]], grid));
      drawn.push(label(x, bottom + 14, tick.text, "middle", xs.categorical ? {} : muted));
    }
    drawn.push(label((left + right) / 2, bottom + 38, xaxis.title?.text, "middle", { size: 13 }));
  }
  if (yaxis.visible !== false) {
    for (const tick of ys.ticks) {
      const y = pixel(tick.at, ys.range, bottom, top);
      if (yaxis.showgrid !== false) drawn.push(path([[left, y], [right, y]], grid));
      drawn.push(label(left - 8, y, tick.text, "end", ys.categorical ? {} : muted));
    }
    drawn.push(label(left - labels + 20, (top + bottom) / 2, yaxis.title?.text, "middle", { size: 13 }, -90));
  }

  const bars = traces.filter(({ type }) => type === "bar");
  const marks = traces.map((trace) => {
    if (trace.type === "heatmap") return drawHeatmap(trace, at, layout);
    if (trace.type === "bar") return drawBars(trace, at, stack ? 0 : bars.indexOf(trace), stack ? 1 : bars.length);
    const points = (trace.x ?? []).map((x, i) => [at.x(x), at.y(trace.y?.[i])]);
    return drawErrors(trace, at) + drawScatter(trace, points, layout);
  });
  // As in plotly, an annotation's number is the index of a category, or a power of ten on a log axis.
  const inRange = (value: number | string, scale: Scale): number =>
    typeof value === "number" ? value : scale.linear(value);
  const notes = annotations.map(({ x, y, text, xanchor, font, textangle }) =>
    label(
      pixel(inRange(x, xs), xs.range, left, right),
      pixel(inRange(y, ys), ys.range, bottom, top),
      text,
      { left: "start", right: "end" }[xanchor!],
      font,
      textangle,
    )
  );
  // An inner picture clips what lies outside the axes.
  const [x, y, width, height] = [left - 6, top - 6, right - left + 12, bottom - top + 12].map(Math.round);
  const clipped = element("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }, marks.join("\n"));
  return [drawn.join(""), clipped, notes.join("")].join("\n");
}

/** Draws 3D traces to scale, as the scene's camera sees them. */
export function drawDeepPanel(traces: readonly PlotTrace[], layout: PlotLayout, room: Panel): string {
  const { x, y, z } = layout.scene?.camera?.eye ?? { x: 1, y: 1, z: 1 };
  const eye = unit3([x, y, z]);
  const across = unit3(cross3(UP, [x || 1e-9, y, z]));
  const up = cross3(eye, across);
  const seen = traces.map((trace) =>
    (trace.x ?? []).map((x, i): Vec2 => {
      const point = [x ?? NaN, trace.y![i], trace.z![i]] as Vec3;
      return [dot3(point, across), dot3(point, up)];
    })
  );
  const { min, max } = boundsOf(seen.flat().filter(([x]) => Number.isFinite(x)));
  const { left, right, top, bottom } = toOneScale(room, [min[0], max[0]], [min[1], max[1]]);
  const scale = Math.max(right - left, bottom - top) / Math.max(max[0] - min[0], max[1] - min[1]);
  return traces.map((trace, i) => {
    const points = seen[i].map(([x, y]) => [left + (x - min[0]) * scale, bottom - (y - min[1]) * scale]);
    // In 3D, plotly draws lines thinner and markers larger than their nominal sizes.
    const line = { ...trace.line, width: (trace.line?.width ?? 2) * 0.6 };
    return drawScatter(
      { ...trace, line, marker: { ...trace.marker, size: (trace.marker?.size ?? 4) * 1.7 } },
      points,
      layout,
    );
  }).join("\n");
}

// The largest centred part of a panel in which both ranges have one scale.
function toOneScale({ left, right, top, bottom }: Panel, xs: Scale["range"], ys: Scale["range"]): Panel {
  const width = Math.abs(xs[1] - xs[0]);
  const height = Math.abs(ys[1] - ys[0]);
  const scale = Math.min((right - left) / width, (bottom - top) / height);
  const spareX = (right - left - scale * width) / 2;
  const spareY = (bottom - top - scale * height) / 2;
  return { left: left + spareX, right: right - spareX, top: top + spareY, bottom: bottom - spareY };
}
