import { Refusal } from "../model/errors.ts";
import { escapeXml } from "../model/text.ts";
import { FONT, INK, PAGE, PALETTE } from "./palette.ts";
import { element, label, plainLines, TEXT_SIZE } from "./picture/elements.ts";
import { drawKeys } from "./picture/keys.ts";
import { drawDeepPanel, drawFlatPanel } from "./picture/panels.ts";
import type { PlotLayout, PlotTrace } from "./plotly.ts";

const DRAWABLE = ["scatter", "scatter3d", "bar", "heatmap"];

/** Whether the static picture can show a trace. */
export function isDrawable({ type = "scatter" }: PlotTrace): boolean {
  return DRAWABLE.includes(type);
}

/** A static picture of a figure as it now stands. plotly's own needs a browser, so this draws the common attributes. */
export function figureToSvg({ data, layout }: { data: PlotTrace[]; layout: PlotLayout }): string {
  const other = data.find((trace) => !isDrawable(trace));
  if (other) throw new Refusal(`An SVG shows ${DRAWABLE.join(", ")} traces, not ${other.type}. Save it as .html.`);
  const { width = PAGE.width, height = PAGE.height, title = {}, font } = layout;
  const { l, r, t, b } = { ...PAGE.margin, ...layout.margin };
  const traces = data.map((trace, i) => ({ ...trace, line: { color: PALETTE[i % PALETTE.length], ...trace.line } }))
    .filter(({ visible = true }) => visible === true);
  const keys = drawKeys(traces, layout);
  const right = width - Math.max(r, keys.width && keys.width + 30);
  const drawPanel = traces.some(({ type }) => type === "scatter3d") ? drawDeepPanel : drawFlatPanel;
  const body = [
    element("title", {}, escapeXml(plainLines(title.text ?? "").join(" "))),
    element("rect", { width, height, fill: layout.paper_bgcolor ?? "#ffffff" }),
    label(18, 26, title.text, "start", title.font),
    label(18, 48, title.subtitle?.text, "start", title.subtitle?.font),
    drawPanel(traces, layout, { left: l, right, top: t, bottom: height - b }),
    element("g", { transform: `translate(${Math.round(right + 18)} ${t})` }, keys.svg),
  ];
  return element("svg", {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": font?.family ?? FONT,
    "font-size": TEXT_SIZE,
    fill: font?.color ?? INK,
    "stroke-linejoin": "round",
  }, body.join("\n")) + "\n";
}
