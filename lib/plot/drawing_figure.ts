import type { Bounds2 } from "../geometry/polygon.ts";
import { rounded } from "../geometry/rounded.ts";
import { add2, type Vec2 } from "../geometry/vec2.ts";
import { LAYERS } from "./drawing/layers.ts";
import { type Drawing, type DrawingLayer, type Mark, type Note, strokesOf, type Text } from "./drawing/marks.ts";
import { axisOf, type Figure, figureOf } from "./figure.ts";
import { PAGE, withOpacity } from "./palette.ts";
import type { PlotAnnotation, PlotTrace } from "./plotly.ts";
import { plotText } from "./wording.ts";

/** A drawing, moved to its place in a figure. */
export interface PlacedDrawing {
  readonly drawing: Drawing;
  readonly shift: Vec2;
}

interface PlacedMark {
  readonly mark: Mark;
  readonly shift: Vec2;
}

const SMALLEST_TEXT = 5.5; // Pixels. Smaller text is left to the hover labels.
const MOST_POINTED_ROOMS = 400; // More traces than this are slow to draw. A room then answers only near its middle.
const PIXELS_PER_MILLIMETRE = 4.2;
const WIDTH = PAGE.width;
const MOST_HEIGHT = 660; // Pixels.
const MARGIN = { l: 60, r: 165, t: 70, b: 55 }; // Pixels.

/** Lines as the `x` and `y` of one trace, with gaps between them. */
function joined(lines: readonly (readonly Vec2[])[], decimals = 3): Pick<PlotTrace, "x" | "y"> {
  const along = (i: number): (number | null)[] =>
    lines.flatMap((points) => [...points.map((point) => rounded(point[i], decimals)), null]);
  return { x: along(0), y: along(1) };
}

/** The metres-to-pixels scale and the size, in pixels, at which some bounds best fill a width and a height. */
function fitted({ min, max }: Bounds2, width: number, height: number): { scale: number; size: Vec2 } {
  const scale = Math.min(width / (max[0] - min[0]), height / (max[1] - min[1]));
  return { scale, size: [Math.ceil(scale * (max[0] - min[0])), Math.ceil(scale * (max[1] - min[1]))] };
}

/** Drawings as traces, at `scale` pixels a metre. A click in the legend hides all the layers that share a label. */
export function tracesOf(
  placed: readonly PlacedDrawing[],
  scale: number,
  decimals = 3,
): { data: PlotTrace[]; annotations: PlotAnnotation[] } {
  const data: PlotTrace[] = [];
  const hovers: PlotTrace[] = [];
  const annotations: PlotAnnotation[] = [];
  const listed = new Set();
  const pen = Math.min(PIXELS_PER_MILLIMETRE, scale * placed[0].drawing.millimetre * 1.5);
  for (const { layer, marks } of mergedLayers(placed)) {
    const { label, colour, weight, dashed, opacity } = layer;
    const group = { type: "scatter", name: label, legendgroup: label };
    const add = (trace: PlotTrace): void => {
      data.push({ ...group, hoverinfo: "skip", showlegend: !listed.has(label), ...trace });
      listed.add(label);
    };
    const line = {
      color: colour,
      width: rounded(weight * pen, 2),
      dash: dashed ? "4px,3px" : "solid",
      simplify: false,
    };
    const drawn = marks.filter(({ mark }) => mark.kind !== "text");
    const fillOf = ({ mark }: PlacedMark): string | undefined =>
      mark.kind === "area" ? mark.fill ?? layer.fill : undefined;
    // plotly has one hover text for a trace's whole fill, so a room that answers anywhere is a trace of its own.
    const apart = layer.name === "A-AREA" && drawn.length <= MOST_POINTED_ROOMS;
    const sets = apart ? drawn.map((own) => [own]) : [...Map.groupBy(drawn, fillOf).values()];
    for (const own of sets.sort(([a], [b]) => +!fillOf(a) - +!fillOf(b))) {
      const [{ mark: first }] = own;
      const fill = fillOf(own[0]);
      const note = apart && first.kind === "area" ? first.note : undefined;
      const pointing: Record<string, unknown> | undefined = note &&
        { hoveron: "fills", hoverinfo: "text", text: plotText(...note.lines) };
      const lines = own.flatMap(({ mark, shift }) =>
        strokesOf(mark).map((points) => points.map((p) => add2(p, shift)))
      );
      const filling = fill && { fill: "toself", fillcolor: withOpacity(fill, opacity) };
      add({ mode: "lines", ...joined(lines, decimals), line, ...filling, ...pointing });
    }

    const { level, turned } = letteringOf(marks, colour, scale);
    if (level) add(level);
    annotations.push(...turned);

    const notes = marks.flatMap(({ mark, shift }): Note[] =>
      mark.kind === "area" && mark.note ? [{ ...mark.note, at: add2(mark.note.at, shift) }] : []
    );
    if (!notes.length) continue;
    const hover = { hoverinfo: "text", hovertext: notes.map(({ lines }) => plotText(...lines)), showlegend: false };
    hovers.push({ ...group, mode: "markers", ...pointsOf(notes), marker: { color: colour, opacity: 0 }, ...hover });
  }
  return { data: [...data, ...hovers], annotations };
}

// Level text makes one trace. Only annotations can be turned.
function letteringOf(
  marks: readonly PlacedMark[],
  color: string,
  scale: number,
): { level?: PlotTrace; turned: PlotAnnotation[] } {
  const texts = marks.flatMap(({ mark, shift }): Text[] =>
    mark.kind === "text" && mark.size * scale >= SMALLEST_TEXT ? [{ ...mark, at: add2(mark.at, shift) }] : []
  );
  const isLevel = ({ angle }: Text): boolean => Math.abs(Math.sin(angle)) < 0.01;
  const level = texts.filter(isLevel);
  const pixels = ({ size }: Text): number => rounded(size * scale, 1);
  const turned = texts.filter((text) => !isLevel(text)).map((text) => {
    const [x, y] = text.at.map((value) => rounded(value));
    const textangle = rounded(-text.angle * 180 / Math.PI, 1);
    return { x, y, text: plotText(text.text), textangle, font: { color, size: pixels(text) }, showarrow: false };
  });
  if (!level.length) return { turned };
  const text = level.map(({ text }) => plotText(text));
  const textfont = { color, size: level.map(pixels) };
  return { level: { mode: "text", ...pointsOf(level), text, textfont }, turned };
}

function pointsOf(items: readonly { readonly at: Vec2 }[]): Pick<PlotTrace, "x" | "y"> {
  return { x: items.map(({ at }) => rounded(at[0], 2)), y: items.map(({ at }) => rounded(at[1], 2)) };
}

function mergedLayers(placed: readonly PlacedDrawing[]): { layer: DrawingLayer; marks: PlacedMark[] }[] {
  const all = placed.flatMap(({ drawing, shift }) => drawing.layers.map((layer) => ({ layer, shift })));
  return Object.keys(LAYERS).flatMap((name) => {
    const own = all.filter(({ layer }) => layer.name === name);
    const marks = own.flatMap(({ layer, shift }) => layer.marks.map((mark) => ({ mark, shift })));
    return own.length ? [{ layer: own[0].layer, marks }] : [];
  });
}

/** One drawing as a figure, to scale, with axes in metres. */
export function drawingFigure(heading: [string, string], drawing: Drawing, axes: [string, string]): Figure {
  const { bounds } = drawing;
  const { scale, size } = fitted(bounds, WIDTH - MARGIN.l - MARGIN.r, MOST_HEIGHT);
  const { data, annotations } = tracesOf([{ drawing, shift: [0, 0] }], scale, scale < 20 ? 2 : 3);
  const [xaxis, yaxis] = axes.map((title, i) =>
    axisOf(title, { range: [rounded(bounds.min[i]), rounded(bounds.max[i])], showgrid: false, constrain: "domain" })
  );
  const legendHeight = 21 * data.filter(({ showlegend }) => showlegend).length;
  return figureOf(heading, data, {
    width: WIDTH,
    height: Math.max(size[1], legendHeight) + MARGIN.t + MARGIN.b,
    margin: { ...MARGIN },
    xaxis,
    yaxis: { ...yaxis, scaleanchor: "x" },
    legend: { tracegroupgap: 0 },
    annotations,
    dragmode: "pan",
    // A duct or a chair would otherwise answer for the floor all around it.
    hoverdistance: 10,
  });
}
