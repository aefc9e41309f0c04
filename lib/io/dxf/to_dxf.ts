import {
  DxfWriter,
  HatchBoundaryPaths,
  HatchPolylineBoundary,
  HatchPredefinedPatterns,
  LWPolylineFlags,
  TextHorizontalAlignment,
  TextVerticalAlignment,
  TrueColor,
  Units,
} from "@tarikjabiri/dxf";
import { rounded } from "../../geometry/rounded.ts";
import { add2, type Vec2 } from "../../geometry/vec2.ts";
import type { Building } from "../../model/building.ts";
import { requireKnownKeys } from "../../model/known_keys.ts";
import { requireBuilding } from "../../model/require_building.ts";
import type { DrawingLayer, Mark } from "../../plot/drawing/marks.ts";
import { drawStorey, PLAN_KEYS, type PlanOptions } from "../../plot/drawing/storey.ts";
import { INK } from "../../plot/palette.ts";

const FOREGROUND = 7; // The colour that CAD programs show as black on paper, and as white on a dark screen.
const CAPITAL_HEIGHT = 0.7; // Of a font's size. DXF measures text by its capitals.
const DEGREES = 180 / Math.PI;
const POCHE_LAYERS: readonly string[] = ["A-WALL", "S-COLS"];

/**
 * The plan of a storey as an AutoCAD 2007 DXF file, in metres and in the building's own frame. Without `storey`, all
 * storeys stand in a row, from the lowest on the left.
 *
 * @example
 * ```ts
 * import { generate, toDxf } from "@ductwright/ductwright";
 *
 * const dxf = toDxf(generate({ seed: 7 }), { storey: 0 });
 * console.log(dxf.includes("M-HVAC-SUPP"));
 * ```
 */
export function toDxf(building: Building, options: PlanOptions = {}): string {
  requireBuilding(building, "toDxf");
  requireKnownKeys("toDxf", options, PLAN_KEYS);
  const levels = options.storey === undefined ? building.storeys.map(({ level }) => level) : [options.storey];
  const drawings = levels.map((storey) => drawStorey(building, { ...options, storey }));
  const dxf = new DxfWriter();
  const [{ millimetre }] = drawings;
  dxf.setUnits(Units.Meters);
  // The text is UTF-8, but some readers work that out only from a header that names a code page too.
  dxf.setVariable("$DWGCODEPAGE", { 3: "ANSI_1252" });
  dxf.addLType("DASHED", "Dashed", [1.2 * millimetre, -0.7 * millimetre]);
  let edge = drawings[0].bounds.min[0];
  for (const { bounds, layers } of drawings) {
    for (const layer of layers) {
      if (!dxf.layer(layer.name)) addLayer(dxf, layer);
      for (const mark of layer.marks) addMark(dxf, mark, layer.name, [edge - bounds.min[0], 0]);
    }
    edge += bounds.max[0] - bounds.min[0];
  }
  return `${dxf.stringify()}\n`;
}

function addLayer(dxf: DxfWriter, { name, colour, dashed }: DrawingLayer): void {
  const layer = dxf.addLayer(name, FOREGROUND, dashed ? "DASHED" : "Continuous");
  if (colour !== INK) layer.trueColor = TrueColor.fromHex(colour);
}

function addMark(dxf: DxfWriter, mark: Mark, layerName: string, shift: Vec2): void {
  const point = (at: Vec2): { x: number; y: number; z: number } => {
    const [x, y] = add2(at, shift);
    return { x: short(x), y: short(y), z: 0 };
  };
  const polyline = (points: readonly Vec2[], flags: LWPolylineFlags): void =>
    void dxf.addLWPolyline(points.map((at) => ({ point: point(at) })), { layerName, flags });
  if (mark.kind === "line") return polyline(mark.points, LWPolylineFlags.None);
  if (mark.kind === "arc") {
    const [from, to] = [mark.from, mark.to].map((angle) => short(angle * DEGREES));
    return void dxf.addArc(point(mark.centre), short(mark.radius), from, to, { layerName });
  }
  if (mark.kind === "text") {
    return void dxf.addText(point(mark.at), short(mark.size * CAPITAL_HEIGHT), literal(mark.text), {
      layerName,
      rotation: short(mark.angle * DEGREES),
      secondAlignmentPoint: point(mark.at),
      horizontalAlignment: mark.anchor === "middle" ? TextHorizontalAlignment.Center : TextHorizontalAlignment.Left,
      verticalAlignment: TextVerticalAlignment.Middle,
    });
  }
  for (const ring of mark.rings) polyline(ring, LWPolylineFlags.Closed);
  if (!POCHE_LAYERS.includes(layerName)) return;
  const paths = new HatchBoundaryPaths();
  for (const ring of mark.rings) paths.addPolylineBoundary(new HatchPolylineBoundary(ring.map(point)));
  dxf.addHatch(paths, { name: HatchPredefinedPatterns.SOLID }, { layerName });
}

function short(value: number): number {
  return rounded(value, 4);
}

/** Text that DXF shows as it is. A line break would end the value, and `^`, `%%` and `\U+` begin codes. */
function literal(text: string): string {
  return text.toWellFormed().replace(/\p{Cc}/gu, " ").replaceAll("^", "^ ")
    .replace(/%{2,}/g, (signs) => "%%%".repeat(signs.length)).replace(/\\(?=[UM]\+)/gi, "\\U+005C");
}
