import { convexOverlap } from "../../geometry/convex.ts";
import { type Bounds2, boundsMeet, boundsOf, rectangle, type Ring, turnedRectangle } from "../../geometry/polygon.ts";
import { add2, along2, angle2, direction2, distance2, heading2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import type { Fault } from "../../model/report.ts";
import { LETTER_WIDTH } from "../palette.ts";
import { roundStep } from "../wording.ts";
import { AIR_LAYERS, type LayerName, LAYERS } from "./layers.ts";
import { area, circle, type Drawing, line, type Mark, type Pen, strokesOf, type Text, text } from "./marks.ts";

const PAPER = 200; // mm that the longer side of a small building takes.
const LARGEST_MILLIMETRE = 0.2; // m. Past 1:200 the paper grows, so that text still fits its room.
const TITLE_BLOCK = 150; // mm, the least width of the title, key and scale bar.

/** Collects the marks of one drawing, and keeps its labels apart. */
export class Sheet {
  /** The metres in one millimetre of paper. */
  readonly mm: number;
  readonly #marks = new Map<LayerName, Mark[]>();
  readonly #labels: { ring: Ring; bounds: Bounds2 }[] = [];

  /** Starts a drawing of something that lies within `subject`. */
  constructor(readonly subject: Bounds2) {
    const longer = Math.max(subject.max[0] - subject.min[0], subject.max[1] - subject.min[1], 1);
    this.mm = Math.min(longer / PAPER, Math.max(LARGEST_MILLIMETRE, longer / PAPER / 4));
  }

  /** Puts marks on a layer. */
  readonly draw: Pen = (layer, ...marks) => {
    if (!this.#marks.has(layer)) this.#marks.set(layer, []);
    this.#marks.get(layer)!.push(...marks.filter((mark) => mark.kind !== "area" || mark.rings[0].length > 2));
  };

  /** The marks that a layer has so far. */
  marksOn(layer: LayerName): readonly Mark[] {
    return this.#marks.get(layer) ?? [];
  }

  /** Keeps later labels off a convex shape. */
  reserve(ring: Ring): void {
    this.#labels.push({ ring, bounds: boundsOf(ring) });
  }

  /** Whether a convex shape covers no label. */
  isClear(ring: Ring): boolean {
    const bounds = boundsOf(ring);
    return !this.#labels.some((other) => boundsMeet(bounds, other.bounds, 0) && convexOverlap(ring, other.ring));
  }

  /** Writes the first of the choices that covers no other label, and else nothing. */
  label(layer: LayerName, choices: Iterable<Text>): void {
    const free = Iterator.from(choices).find((choice) => this.isClear(textBox(choice)));
    if (!free) return;
    this.reserve(textBox(free));
    this.draw(layer, free);
  }

  /** Rings a fault. */
  fault(at: Vec2, { kind, message }: Fault): void {
    this.draw("G-ANNO-FALT", area(circle(at, Math.max(0.3, 4 * this.mm)), { at, lines: [kind, message] }));
  }

  /** Draws a dimension line between two points, with its text on the left. */
  dimension(from: Vec2, to: Vec2): void {
    const along = direction2(from, to);
    const side = left2(along);
    const slash = add2(along, side);
    const { mm } = this;
    const words = `${distance2(from, to).toFixed(2)} m`;
    this.draw("G-ANNO-DIMS", line(along2(from, along, -2 * mm), along2(to, along, 2 * mm)));
    this.draw("G-ANNO-DIMS", text(along2(lerp2(from, to, 0.5), side, 2.2 * mm), words, 2.8 * mm, angle2(along)));
    for (const end of [from, to]) {
      this.draw("G-ANNO-DIMS", line(along2(end, side, -2 * mm), along2(end, side, 2 * mm)));
      this.draw("G-ANNO-DIMS", line(along2(end, slash, -mm), along2(end, slash, mm)));
    }
  }

  /** Adds the title, a key to the air systems, a scale bar and, given its direction, a north arrow. */
  titleBlock(title: string, subtitle: string, north?: Vec2): void {
    const { mm, subject } = this;
    const left = subject.min[0];
    const top = this.#bounds().min[1] - 10 * mm;
    const right = Math.max(subject.max[0], left + TITLE_BLOCK * mm);
    const write = (x: number, drop: number, words: string, size: number): void =>
      this.draw("G-ANNO-TTLB", { ...text([x, top - drop * mm], words, size * mm), anchor: "start" });
    write(left, 0, title, 4.6);
    write(left, 6, subtitle, 3);
    let x = left;
    for (const [system, layers] of Object.entries(AIR_LAYERS)) {
      if (!Object.values(layers).some((layer) => this.#marks.has(layer))) continue;
      const swatch = rectangle([x, top - 13.2 * mm], [x + 5 * mm, top - 10.8 * mm]);
      this.draw("G-ANNO-TTLB", { ...area(swatch), fill: LAYERS[layers.duct].fill });
      write(x + 6.5 * mm, 12, system, 2.8);
      x += 21 * mm;
    }
    const length = roundStep(18 * mm);
    const start = right - 18 * mm - length;
    const y = top - 13.2 * mm;
    for (let i = 0; i < 5; i++) {
      const block = rectangle([start + length * i / 5, y], [start + length * (i + 1) / 5, y + 1.2 * mm]);
      this.draw("G-ANNO-TTLB", { ...area(block), fill: i % 2 ? "#ffffff" : undefined });
    }
    this.draw("G-ANNO-TTLB", text([start, y + 3.4 * mm], "0", 2.6 * mm));
    this.draw("G-ANNO-TTLB", text([start + length, y + 3.4 * mm], `${Number(length.toPrecision(1))} m`, 2.6 * mm));
    if (north) this.#northArrow([right - 4.5 * mm, top - 8 * mm], north);
  }

  /** The finished drawing. */
  finish(title: string): Drawing {
    const layers = (Object.keys(LAYERS) as LayerName[])
      .map((name) => ({ name, ...LAYERS[name], marks: this.marksOn(name) })).filter(({ marks }) => marks.length);
    const { min, max } = this.#bounds();
    const margin = 6 * this.mm;
    const bounds = { min: add2(min, [-margin, -margin]), max: add2(max, [margin, margin]) };
    return { title, bounds, millimetre: this.mm, layers };
  }

  #northArrow(centre: Vec2, north: Vec2): void {
    const radius = 4.5 * this.mm;
    const tail = along2(centre, north, -0.7 * radius);
    const side = left2(north);
    const needle = [
      along2(centre, north, radius),
      along2(tail, side, 0.45 * radius),
      along2(centre, north, -0.3 * radius),
      along2(tail, side, -0.45 * radius),
    ];
    this.draw("G-ANNO-TTLB", { kind: "arc", centre, radius, from: 0, to: 2 * Math.PI }, area(needle));
    this.draw("G-ANNO-TTLB", text(along2(centre, north, 1.55 * radius), "N", 3 * this.mm));
  }

  #bounds(): Bounds2 {
    const points = [...this.#marks.values()].flat()
      .flatMap((mark) => mark.kind === "text" ? textBox(mark) : strokesOf(mark).flat());
    return boundsOf([this.subject.min, this.subject.max, ...points]);
  }
}

/** The rectangle that a text covers, with a little to spare at each end. */
export function textBox({ at, text, size, angle, anchor }: Text): Ring {
  const width = (text.length + 0.6) * size * LETTER_WIDTH;
  const along = heading2(angle);
  return turnedRectangle(anchor === "start" ? along2(at, along, width / 2) : at, along, width, size);
}
