import { check } from "../check/check.ts";
import { rounded } from "../geometry/rounded.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { described, requireBuilding, requireSettled } from "../model/require_building.ts";
import { counted } from "../model/text.ts";
import type { LayerName } from "./drawing/layers.ts";
import type { Drawing } from "./drawing/marks.ts";
import { drawStorey } from "./drawing/storey.ts";
import { tracesOf } from "./drawing_figure.ts";
import { type Figure, figureOf } from "./figure.ts";
import { FAULT_COLOUR, INK, PAGE } from "./palette.ts";
import { plotText } from "./wording.ts";

/** What a contact sheet shows. */
export interface ContactSheetOptions {
  /** The level, 0 by default. A building that lacks it shows its nearest. */
  readonly storey?: number;
  /** The plans in a row. */
  readonly columns?: number;
  /** With `false`, no ducts, vents or air movers. */
  readonly air?: boolean;
  /** With `true`, furniture too. */
  readonly furniture?: boolean;
  /** The text over each plan, in place of the building's name. */
  readonly captions?: readonly string[];
}

// In pixels.
const WIDTH = PAGE.width;
const MARGIN = { l: 15, r: 15, t: 65, b: 10 };
const CAPTION = 22;
const TOO_FINE: readonly LayerName[] = ["A-DOOR", "E-LITE", "S-BEAM", "A-FLOR-OVHD"];

/**
 * Small plans of many buildings at one scale, with their faults marked.
 *
 * @example
 * ```ts
 * import { generate, plotContactSheet } from "@ductwright/ductwright";
 *
 * const figure = plotContactSheet([1, 2, 3].map((seed) => generate({ seed })), { columns: 3 });
 * console.log(figure.data.length);
 * ```
 */
export function plotContactSheet(buildings: readonly Building[], options: ContactSheetOptions = {}): Figure {
  requireKnownKeys("plotContactSheet", options, ["storey", "columns", "air", "furniture", "captions"]);
  requireSettled(buildings, "plotContactSheet");
  if (!Array.isArray(buildings as unknown)) {
    throw new Refusal(`plotContactSheet takes a list of buildings, and was given ${described(buildings)}.`);
  }
  for (const building of buildings) requireBuilding(building, "plotContactSheet");
  if (!buildings.length) throw new Refusal("A contact sheet needs at least one building.");
  const { storey = 0, air, furniture, captions } = options;
  const { columns = buildings.length <= 3 ? buildings.length : Math.ceil(Math.sqrt(buildings.length)) } = options;
  if (!Number.isInteger(columns) || columns < 1) throw new Refusal(`columns must be 1 or more, not ${columns}.`);
  const faults = buildings.map((building) => check(building).faults);
  const drawings = buildings.map((building, i) => {
    const level = Math.max(building.storeys[0].level, Math.min(storey, building.storeys.at(-1)!.level));
    const drawing = drawStorey(building, { storey: level, air, faults: faults[i], labels: false });
    return simplified(drawing, furniture ? TOO_FINE : [...TOO_FINE, "I-FURN"]);
  });
  const sizes = drawings.map(({ bounds: { min, max } }): Vec2 => [max[0] - min[0], max[1] - min[1]]);
  const cell = 1.03 * Math.max(...sizes.map(([width, height]) => Math.max(width, height / 2)));
  const scale = (WIDTH - MARGIN.l - MARGIN.r) / (columns * cell);
  const caption = CAPTION / scale;
  const tops = [0];
  for (let i = 0; i < sizes.length; i += columns) {
    tops.push(tops.at(-1)! - 1.4 * caption - Math.max(...sizes.slice(i, i + columns).map((size) => size[1])));
  }
  const heads = sizes.map((_, i): Vec2 => [(i % columns + 0.5) * cell, tops[Math.floor(i / columns)] - caption]);
  const placed = drawings.map((drawing, i) => {
    const { min, max } = drawing.bounds;
    return { drawing, shift: [heads[i][0] - (min[0] + max[0]) / 2, heads[i][1] - max[1]] as const };
  });
  const annotations = buildings.map(({ name }, i) => ({
    x: rounded(heads[i][0]),
    y: rounded(heads[i][1] + caption / 3),
    text: plotText((captions?.[i] ?? name) + (faults[i].length ? ` · ${counted(faults[i].length, "fault")}` : "")),
    font: { size: 11, color: faults[i].length ? FAULT_COLOUR : INK },
    showarrow: false,
  }));
  const subtitle = `Level ${storey}, at one scale: each column is ${Math.round(cell)} m wide`;
  return figureOf([counted(buildings.length, "building"), subtitle], tracesOf(placed, scale, scale < 4 ? 1 : 2).data, {
    width: WIDTH,
    height: Math.ceil(-tops.at(-1)! * scale) + MARGIN.t + MARGIN.b,
    margin: { ...MARGIN },
    xaxis: { visible: false, range: [0, rounded(columns * cell)] },
    yaxis: { visible: false, range: [rounded(tops.at(-1)!), 0], scaleanchor: "x" },
    showlegend: false,
    annotations,
  });
}

// Only rooms and faults keep their hover text, which would otherwise be most of the figure.
function simplified(drawing: Drawing, hidden: readonly LayerName[]): Drawing {
  const layers = drawing.layers.filter(({ name }) => !hidden.includes(name)).map((layer) =>
    layer.name === "A-AREA" || layer.name === "G-ANNO-FALT"
      ? layer
      : { ...layer, marks: layer.marks.map((mark) => ({ ...mark, note: undefined })) }
  );
  return { ...drawing, layers };
}
