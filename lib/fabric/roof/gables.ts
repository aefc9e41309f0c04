import { piecesWithin } from "../../geometry/cut.ts";
import { innerBox } from "../../geometry/inner_box.ts";
import { boundsOf, type Polygon, spanAlong } from "../../geometry/polygon.ts";
import { dot2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { flatMap } from "../../model/lists.ts";

/** A pair of roof slopes that meet in a ridge. Heights are over the eaves. */
export interface Gable {
  /** The unit direction of the ridge, and the one across it. */
  readonly along: Vec2;
  readonly across: Vec2;
  /** The ridge lies where `across` · p is this. */
  readonly ridge: number;
  /** From the ridge to the outer face of the wall under the eaves. */
  readonly half: number;
  /** Rise over run. */
  readonly slope: number;
}

/** A main gable, and lesser ones over the wings. Each of those runs outward along its `along` from the main ridge. */
export interface RoofShape {
  readonly main: Gable;
  readonly wings: readonly Gable[];
}

const BODY_WIDTH = 8; // m
const LEAST_WING = 1.2; // m. The main roof is widened over anything that sticks out less.
const HIGHEST_RIDGE = 5; // m over the eaves, past which a seeded pitch is flattened.

/** Fits gables over any outline. A `fixed` slope is kept however high the ridge gets. */
export function roofShape(outline: Polygon, slope: number, fixed: boolean, overhang: number): RoofShape {
  const body = innerBox(outline, BODY_WIDTH), whole = boundsOf(outline.outer);
  const axis = body.max[0] - body.min[0] >= body.max[1] - body.min[1] ? 1 : 0;
  const across: Vec2 = axis ? [0, 1] : [1, 0], along: Vec2 = axis ? [1, 0] : [0, 1];
  const sides = [-1, 1].map((side) => {
    const outward = scale2(across, side), tip = side * (side > 0 ? whole.max : whole.min)[axis];
    const wall = side * (side > 0 ? body.max : body.min)[axis];
    const spans = stretchesBeyond(outline, outward, along, wall, overhang);
    // A part as wide as most of the house is a slanted or stepped front, and no wing.
    const isWing = ({ from, to, out }: Stretch): boolean =>
      out - wall > LEAST_WING && to - from < 0.8 * (whole.max[1 - axis] - whole.min[1 - axis]);
    const eaves = Math.min(tip, Math.max(wall, ...spans.filter((span) => !isWing(span)).map(({ out }) => out)));
    const wings = spans.filter((span) => isWing(span) && span.out > eaves + LEAST_WING / 2);
    return { outward, eaves: Math.max(eaves, reachBeside(wings, outline, outward, along)), spans: wings };
  });
  const half = (sides[0].eaves + sides[1].eaves) / 2, ridge = sides[1].eaves - half;
  const main = { along, across, ridge, half, slope: fixed ? slope : Math.min(slope, HIGHEST_RIDGE / half) };
  const wings = flatMap(sides, ({ outward, spans }) =>
    spans.map(({ from, to }) => {
      const own = (to - from) / 2;
      return {
        along: outward,
        across: along,
        ridge: from + own,
        half: own,
        slope: main.slope * Math.min(1, 0.95 * half / own),
      };
    }));
  return { main, wings };
}

interface Stretch {
  from: number;
  to: number;
  out: number;
}

/** The stretches along which an outline passes a line, joined where their roofs would touch. */
function stretchesBeyond(outline: Polygon, outward: Vec2, along: Vec2, line: number, overhang: number): Stretch[] {
  const parts = piecesWithin([outline], [[scale2(outward, -1), -line - 1e-3]]).map(({ outer }) => {
    const { low, high } = spanAlong(outer, along);
    return { from: low, to: high, out: spanAlong(outer, outward).high };
  }).sort((a, b) => a.from - b.from);
  const joined: Stretch[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (!last || part.from > last.to + 2 * overhang + 0.1) joined.push(part);
    else [last.to, last.out] = [Math.max(last.to, part.to), Math.max(last.out, part.out)];
  }
  return joined;
}

/** How far out the main roof must reach to cover all that the wings leave. */
function reachBeside(wings: readonly Stretch[], outline: Polygon, outward: Vec2, along: Vec2): number {
  const bare = outline.outer.filter((point) =>
    !wings.some(({ from, to }) => dot2(point, along) > from - 0.05 && dot2(point, along) < to + 0.05)
  );
  return spanAlong(bare, outward).high;
}

/** The height of one gable over the eaves at a point. */
export function gableHeight({ across, ridge, half, slope }: Gable, point: Vec2): number {
  return slope * (half - Math.abs(dot2(across, point) - ridge));
}

/** The height of the underside of a roof over its eaves. */
export function roofHeight({ main, wings }: RoofShape, point: Vec2): number {
  let height = gableHeight(main, point);
  for (const wing of wings) {
    if (dot2(wing.along, point) > startOf(wing, main)) height = Math.max(height, gableHeight(wing, point));
  }
  return height;
}

/** Where the main ridge lies along a wing. */
export function startOf(wing: Gable, main: Gable): number {
  return dot2(wing.along, main.across) * main.ridge;
}
