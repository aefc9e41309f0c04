// The attributes of plotly's schema that the static picture draws. All others pass through to plotly untouched.

/** A coordinate: a number, a category, or `null` for a gap in a line. */
export type PlotValue = number | string | null;

/** The look of some text. */
export interface PlotFont {
  /** In pixels: one size, or one for each point. */
  size?: number | number[];
  /** A CSS colour. */
  color?: string;
  /** A CSS font family. */
  family?: string;
}

/** A title of a figure, an axis, a legend or a colour bar. */
export interface PlotTitle {
  /** In plotly's markup. */
  text?: string;
  /** Its look. */
  font?: PlotFont;
  /** A second line, under a figure's title. */
  subtitle?: PlotTitle;
  /** Any other attribute of plotly's. */
  [attribute: string]: unknown;
}

/** The look of a line. */
export interface PlotLine {
  /** A CSS colour. */
  color?: string;
  /** In pixels. */
  width?: number;
  /** `solid`, `dot` or `dash`. */
  dash?: string;
  /** Any other attribute of plotly's. */
  [attribute: string]: unknown;
}

/** The look of points and bars. */
export interface PlotMarker {
  /** A CSS colour, or a value on the colour axis for each point. */
  color?: string | number[];
  /** In pixels. */
  size?: number;
  /** `circle`, `square`, `diamond` or `x`. */
  symbol?: string;
  /** From 0 to 1. */
  opacity?: number;
  /** Their outline. */
  line?: PlotLine;
  /** Any other attribute of plotly's. */
  [attribute: string]: unknown;
}

/** Error bars. */
export interface PlotErrors {
  /** How far each reaches above its point. */
  array: number[];
  /** How far each reaches below. */
  arrayminus?: number[];
  /** Any other attribute of plotly's. */
  [attribute: string]: unknown;
}

/** One series of a figure. */
export interface PlotTrace {
  /** The static picture draws `scatter`, `scatter3d`, `bar` and `heatmap`. */
  type?: string;
  /** In the legend. */
  name?: string;
  /** Across. */
  x?: PlotValue[];
  /** Up, or in 3D, away. */
  y?: PlotValue[];
  /** Heights in 3D, or the rows of a heat map. */
  z?: PlotValue[] | PlotValue[][];
  /** Any of `lines`, `markers` and `text`, joined by `+`. */
  mode?: string;
  /** A label for each point. */
  text?: string[];
  /** Where labels stand, such as `middle right`. */
  textposition?: string;
  /** The look of labels. */
  textfont?: PlotFont;
  /** The look of its line. */
  line?: PlotLine;
  /** The look of its points or bars. */
  marker?: PlotMarker;
  /** `toself` fills each closed line. */
  fill?: string;
  /** A CSS colour. */
  fillcolor?: string;
  /** `h` lays bars on their side. */
  orientation?: string;
  /** Horizontal error bars. */
  error_x?: PlotErrors;
  /** Vertical error bars. */
  error_y?: PlotErrors;
  /** With `false`, it has no entry in the legend. */
  showlegend?: boolean;
  /** With `false` or `legendonly`, it is hidden. */
  visible?: boolean | "legendonly";
  /** Any other attribute of plotly's. */
  [attribute: string]: unknown;
}

/** One axis. */
export interface PlotAxis {
  /** Its name and unit. */
  title?: PlotTitle;
  /** `linear`, `log` or `category`. */
  type?: string;
  /** Its two ends. On a log axis, as powers of ten. */
  range?: number[];
  /** With `reversed`, it runs the other way. */
  autorange?: boolean | string;
  /** With `tozero`, it includes 0. */
  rangemode?: string;
  /** With `false`, no ticks, grid or title. */
  visible?: boolean;
  /** With `false`, no grid. */
  showgrid?: boolean;
  /** With `x` on the y axis, both have one scale. */
  scaleanchor?: string;
  /** Any other attribute of plotly's. */
  [attribute: string]: unknown;
}

/** Text at a point of the data. */
export interface PlotAnnotation {
  /** Across. */
  x: number | string;
  /** Up. */
  y: number | string;
  /** In plotly's markup. */
  text: string;
  /** In degrees, clockwise. */
  textangle?: number;
  /** `left`, `center` or `right`. */
  xanchor?: string;
  /** Its look. */
  font?: PlotFont;
  /** Any other attribute of plotly's. */
  [attribute: string]: unknown;
}

/** The scale on which values become colours. */
export interface PlotColourAxis {
  /** Pairs of a share from 0 to 1 and a `#rrggbb` colour. The static picture draws a named scale as viridis. */
  colorscale: string | (readonly [number, string])[];
  /** The value at the bottom of the scale. */
  cmin: number;
  /** The value at its top. */
  cmax: number;
  /** The key to it. */
  colorbar?: { title?: PlotTitle; [attribute: string]: unknown };
}

/** Everything in a figure but its traces. */
export interface PlotLayout {
  /** At the top left. */
  title?: PlotTitle;
  /** In pixels. */
  width?: number;
  /** In pixels. */
  height?: number;
  /** Around the axes, in pixels. */
  margin?: { l?: number; r?: number; t?: number; b?: number };
  /** The look of all text. */
  font?: PlotFont;
  /** The horizontal axis. */
  xaxis?: PlotAxis;
  /** The vertical axis. */
  yaxis?: PlotAxis;
  /** The view of 3D traces. */
  scene?: { camera?: { eye?: { x: number; y: number; z: number } }; [attribute: string]: unknown };
  /** The colours of quantities. */
  coloraxis?: PlotColourAxis;
  /** Text on the plot. */
  annotations?: PlotAnnotation[];
  /** `group` or `stack`. */
  barmode?: string;
  /** With `false`, no legend. */
  showlegend?: boolean;
  /** The key to the traces. */
  legend?: { title?: PlotTitle; [attribute: string]: unknown };
  /** Behind everything. */
  paper_bgcolor?: string;
  /** Any other attribute of plotly's. */
  [attribute: string]: unknown;
}
