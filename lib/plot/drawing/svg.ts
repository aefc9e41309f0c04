import { rounded } from "../../geometry/rounded.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { escapeXml } from "../../model/text.ts";
import { FONT } from "../palette.ts";
import { type Drawing, type DrawingLayer, type Mark, strokesOf } from "./marks.ts";

const PIXELS_PER_MILLIMETRE = 96 / 25.4;
const MOST_IN_A_ROW = 4;

/** An SVG document of drawings side by side, at one scale. Its unit is the metre, and each layer is a group. */
export function drawingsToSvg(title: string, drawings: readonly Drawing[]): string {
  const columns = Math.min(drawings.length, Math.max(MOST_IN_A_ROW, Math.ceil(Math.sqrt(drawings.length))));
  const [cellWidth, cellHeight] = [0, 1].map((i) =>
    Math.max(...drawings.map(({ bounds }) => bounds.max[i] - bounds.min[i]))
  );
  const width = rounded(columns * cellWidth);
  const height = rounded(Math.ceil(drawings.length / columns) * cellHeight);
  const pixels = PIXELS_PER_MILLIMETRE / Math.max(...drawings.map(({ millimetre }) => millimetre));
  const groups = drawings.map(({ title, bounds, layers, millimetre }, i) => {
    const x = i % columns * cellWidth - bounds.min[0];
    const y = Math.floor(i / columns) * cellHeight + bounds.max[1];
    const body = layers.map((layer) => layerToSvg(layer, millimetre)).join("\n");
    return `<g aria-label="${escapeXml(title)}" transform="translate(${rounded(x)} ${rounded(y)})">\n${body}\n</g>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${Math.round(width * pixels)}" ` +
    `height="${Math.round(height * pixels)}" viewBox="0 0 ${width} ${height}" font-family="${FONT}" ` +
    `stroke-linejoin="round">`,
    `<title>${escapeXml(title)}</title>`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    ...groups,
    "</svg>\n",
  ].join("\n");
}

function layerToSvg({ name, colour, weight, fill = "none", opacity, dashed, marks }: DrawingLayer, mm: number): string {
  const style = `stroke="${colour}" stroke-width="${(weight * mm).toPrecision(2)}" fill="${fill}"` +
    (opacity ? ` fill-opacity="${opacity}"` : "") +
    (dashed ? ` stroke-dasharray="${rounded(1.2 * mm)} ${rounded(0.7 * mm)}"` : "");
  return `<g class="${name}" ${style}>\n${marks.map((mark) => markToSvg(mark, colour)).join("\n")}\n</g>`;
}

function markToSvg(mark: Mark, colour: string): string {
  const xy = ([x, y]: Vec2): string => `${rounded(x)} ${rounded(-y)}`;
  if (mark.kind === "text") {
    // Renderers round tiny font sizes, so text is set large and scaled down.
    const turn = mark.angle ? ` rotate(${rounded(-mark.angle * 180 / Math.PI)})` : "";
    return `<text transform="translate(${xy(mark.at)})${turn} scale(${(mark.size / 10).toPrecision(3)})" y="3.5" ` +
      `font-size="10" text-anchor="${mark.anchor}" fill="${colour}" stroke="#ffffff" stroke-opacity="0.7" ` +
      `stroke-width="2" paint-order="stroke">${escapeXml(mark.text)}</text>`;
  }
  if (mark.kind !== "area") return `<path d="M${strokesOf(mark)[0].map(xy).join("L")}" fill="none"/>`;
  const path = `<path d="${mark.rings.map((ring) => `M${ring.map(xy).join("L")}Z`).join("")}"` +
    (mark.fill ? ` fill="${mark.fill}"` : "");
  return mark.note ? `${path}><title>${escapeXml(mark.note.lines.join("\n"))}</title></path>` : `${path}/>`;
}
