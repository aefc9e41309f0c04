import { rounded } from "../../geometry/rounded.ts";
import { escapeXml } from "../../model/text.ts";
import { colourAt, LETTER_WIDTH, VIRIDIS } from "../palette.ts";
import type { PlotColourAxis, PlotFont, PlotLine, PlotMarker } from "../plotly.ts";

/** The size of text, in pixels, where a figure names none. */
export const TEXT_SIZE = 12;

/** An SVG element. Its attributes are escaped, and those without a value are left out. */
export function element(name: string, attributes: Record<string, string | number | undefined>, inner = ""): string {
  const written = Object.entries(attributes).filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${typeof value === "number" ? rounded(value, 2) : escapeXml(String(value))}"`);
  return `<${name}${written.join("")}${inner ? `>${inner}</${name}>` : "/>"}`;
}

/** The lines of plain text in a piece of plotly's markup. */
export function plainLines(markup: string): string[] {
  const named: Record<string, string> = { amp: "&", lt: "<", gt: ">", nbsp: " " };
  return String(markup).split(/<br ?\/?>/).map((line) =>
    line.replace(/<\/?(b|i|em|sub|sup|span|a)\b[^>]*>/g, "")
      .replace(/&#(\d+);|&(amp|lt|gt|nbsp);/g, (_, code, name) => named[name] ?? String.fromCharCode(code))
  );
}

/** About how wide the widest of some texts is, in pixels. */
export function widthOf(markups: readonly string[]): number {
  return markups.flatMap(plainLines).reduce((most, { length }) => Math.max(most, length), 0) * TEXT_SIZE * LETTER_WIDTH;
}

/** Text in plotly's markup, with `y` at half its height. */
export function label(x: number, y: number, markup = "", anchor = "middle", font: PlotFont = {}, angle = 0): string {
  const lines = plainLines(markup);
  const size = typeof font.size === "number" ? font.size : TEXT_SIZE;
  return lines.map((line, i) =>
    !line ? "" : element("text", {
      x,
      y: y + size * (0.35 + 1.25 * (i - (lines.length - 1) / 2)),
      "text-anchor": anchor === "start" ? undefined : anchor,
      "font-size": size === TEXT_SIZE ? undefined : size,
      fill: font.color,
      transform: angle ? `rotate(${rounded(angle, 1)} ${rounded(x, 1)} ${rounded(y, 1)})` : undefined,
    }, escapeXml(line))
  ).join("");
}

/** A path through pixels. A point that is not a number starts a new piece. */
export function path(points: readonly (readonly number[])[], line: PlotLine, fill = "none"): string {
  const { color, width = 2, dash = "solid" } = line;
  const tenth = (value: number): number => Math.round(value * 10);
  let d = "";
  let last: number[] | undefined;
  for (const point of points) {
    const next = point.every(Number.isFinite) ? point.map(tenth) : undefined;
    // Relative steps are half as long to write.
    if (next && !last) d += `M${next[0] / 10} ${next[1] / 10}`;
    else if (next && last) d += `l${(next[0] - last[0]) / 10} ${(next[1] - last[1]) / 10}`;
    last = next;
  }
  const dashes = dash === "solid" ? undefined : dash === "dot" ? "3 3" : dash.includes("px") ? dash : "9 6";
  return element("path", {
    d,
    fill,
    stroke: width ? color : undefined,
    "stroke-width": width,
    "stroke-dasharray": dashes,
  });
}

/** One point's marker. */
export function symbol(x: number, y: number, { size = 6, symbol, line, opacity }: PlotMarker, fill: string): string {
  const r = size / 2;
  const look = { fill, stroke: line?.color, "stroke-width": line?.width, opacity };
  if (symbol === "x") {
    return path([[x - r, y - r], [x + r, y + r], [NaN], [x - r, y + r], [x + r, y - r]], { color: fill, width: r / 2 });
  }
  if (symbol !== "square" && symbol !== "diamond") return element("circle", { cx: x, cy: y, r, ...look });
  const transform = symbol === "diamond" ? `rotate(45 ${rounded(x, 1)} ${rounded(y, 1)})` : undefined;
  return element("rect", { x: x - r, y: y - r, width: size, height: size, transform, ...look });
}

/** The colour of a value on a colour axis. */
export function colourOn(axis: PlotColourAxis | undefined, value: number): string {
  const { colorscale = VIRIDIS, cmin = 0, cmax = 1 } = axis ?? {};
  return colourAt(typeof colorscale === "string" ? VIRIDIS : colorscale, (value - cmin) / (cmax - cmin));
}
