import { displayed } from "../model/display.ts";
import { figureToSvg, isDrawable } from "./figure_to_svg.ts";
import { FONT, GRID_COLOUR, INK, MUTED, PAGE, PALETTE } from "./palette.ts";
import type { PlotAxis, PlotLayout, PlotTrace } from "./plotly.ts";
import { plotText } from "./wording.ts";

/** A plotly figure. Change it freely: it displays and saves as it then stands. */
export interface Figure {
  /** Its traces. */
  data: PlotTrace[];
  /** Its title, axes and legend. */
  layout: PlotLayout;
}

/** plotly's settings. Its "Share chart" button would upload the figure. */
export const PLOT_CONFIG = { displaylogo: false, showSendToCloud: false } as const;

/** A figure in the house style, which displays itself as a cell's value. The heading is plain text. */
export function figureOf(
  heading: readonly [title: string, subtitle: string],
  data: PlotTrace[],
  own: PlotLayout,
): Figure {
  const [title, subtitle] = heading.map((text) => plotText(text));
  const layout: PlotLayout = {
    title: {
      text: title,
      subtitle: { text: subtitle, font: { size: 12, color: MUTED } },
      font: { size: 17 },
      x: 0.02,
      xref: "container",
    },
    ...structuredClone(PAGE),
    font: { family: FONT, size: 12, color: INK },
    colorway: [...PALETTE],
    paper_bgcolor: "#ffffff",
    plot_bgcolor: "#ffffff",
    hovermode: "closest",
    hoverlabel: { bgcolor: "#ffffff", font: { color: INK }, align: "left" },
    ...own,
  };
  return displayed({ data, layout }, (figure) => ({
    "application/vnd.plotly.v1+json": { config: PLOT_CONFIG, ...figure },
    "image/svg+xml": figureToSvg({ data: figure.data.filter(isDrawable), layout: figure.layout }),
    "text/plain": `Figure: ${heading[0]}`,
  }));
}

/** An axis in the house style. */
export function axisOf(title: string, own: PlotAxis = {}): PlotAxis {
  return {
    title: { text: plotText(title), standoff: 10 },
    gridcolor: GRID_COLOUR,
    zeroline: false,
    automargin: true,
    ...own,
  };
}
