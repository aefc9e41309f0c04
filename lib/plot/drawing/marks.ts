import type { Bounds2, Ring } from "../../geometry/polygon.ts";
import { along2, heading2, type Vec2 } from "../../geometry/vec2.ts";
import type { LayerName, LayerStyle } from "./layers.ts";

/** A drawing to scale, in metres. SVG, DXF and the plotly figures are all made from it. */
export interface Drawing {
  readonly title: string;
  /** Around everything, the title and the scale bar included. */
  readonly bounds: Bounds2;
  /** The metres that one millimetre of paper stands for. Line weights are in those millimetres. */
  readonly millimetre: number;
  /** From the back to the front. None is empty. */
  readonly layers: readonly DrawingLayer[];
}

/** Marks of one style. */
export interface DrawingLayer extends LayerStyle {
  readonly name: LayerName;
  readonly marks: readonly Mark[];
}

/** Something drawn. */
export type Mark = AreaMark | Line | Arc | Text;

/** A closed shape: an anticlockwise outline, then its clockwise holes. */
export interface AreaMark {
  readonly kind: "area";
  readonly rings: readonly Ring[];
  /** In place of the layer's fill. */
  readonly fill?: string;
  readonly note?: Note;
}

/** What a reader learns by pointing at a shape. */
export interface Note {
  readonly at: Vec2;
  readonly lines: readonly string[];
}

/** An open line. */
export interface Line {
  readonly kind: "line";
  readonly points: readonly Vec2[];
}

/** A part of a circle, anticlockwise from the angle `from` to the angle `to`. */
export interface Arc {
  readonly kind: "arc";
  readonly centre: Vec2;
  readonly radius: number;
  readonly from: number;
  readonly to: number;
}

/** One line of plain text, with `at` at half its height. */
export interface Text {
  readonly kind: "text";
  readonly at: Vec2;
  readonly text: string;
  /** The size of its font. Capitals are about 0.7 of that. */
  readonly size: number;
  readonly angle: number;
  readonly anchor: "start" | "middle";
}

/** Puts marks on a layer. */
export type Pen = (layer: LayerName, ...marks: Mark[]) => void;

/** A closed shape without holes. */
export const area = (ring: Ring, note?: Note): AreaMark => ({ kind: "area", rings: [ring], note });

/** An open line through some points. */
export const line = (...points: Vec2[]): Line => ({ kind: "line", points });

/** Text centred on a point. */
export function text(at: Vec2, words: string, size: number, angle = 0): Text {
  return { kind: "text", at, text: words, size, angle, anchor: "middle" };
}

const ARC_STEP = Math.PI / 12;

/** An arc as a line of short chords. */
function arcPoints({ centre, radius, from, to }: Omit<Arc, "kind">): Vec2[] {
  const steps = Math.ceil((to - from) / ARC_STEP - 1e-9);
  return Array.from({ length: steps + 1 }, (_, i) => along2(centre, heading2(from + (to - from) * i / steps), radius));
}

/** A circle as a ring. */
export function circle(centre: Vec2, radius: number): Ring {
  return arcPoints({ centre, radius, from: 0, to: 2 * Math.PI }).slice(1);
}

/** The lines that stroke a mark. A ring ends on its first point, and text has none. */
export function strokesOf(mark: Mark): (readonly Vec2[])[] {
  if (mark.kind === "area") return mark.rings.map((ring) => [...ring, ring[0]]);
  return mark.kind === "line" ? [mark.points] : mark.kind === "arc" ? [arcPoints(mark)] : [];
}
