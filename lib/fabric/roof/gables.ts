import { type HalfPlane, piecesWithin } from "../../geometry/cut.ts";
import { innerBox } from "../../geometry/inner_box.ts";
import { boundsOf, type Polygon, spanAlong } from "../../geometry/polygon.ts";
import { dot2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { flatMap } from "../../model/lists.ts";
import { faceOf, type Plane, type RoofFace, type RoofShape, whereHigher } from "./faces.ts";

/** A pair of roof slopes that meet in a ridge. Heights are over the eaves. */
interface Gable {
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
interface Gables {
  readonly main: Gable;
  readonly wings: readonly Gable[];
}

const BODY_WIDTH = 8; // m
const LEAST_WING = 1.2; // m. The main roof is widened over anything that sticks out less.

/**
 * Fits gables over any outline, and divides `area` among them: the outline with its overhang. `slopeFor` gives the
 * slope of a gable from the distance between its ridge and its walls.
 */
export function gablesOver(
  outline: Polygon,
  area: Polygon,
  overhang: number,
  slopeFor: (run: number) => number,
): RoofShape {
  const gables = fitGables(outline, overhang, slopeFor);
  const { slope, half } = gables.main;
  return { slope, rise: slope * half, faces: facesOver(area, gables), heightAt: (point) => heightOver(gables, point) };
}

function fitGables(outline: Polygon, overhang: number, slopeFor: (run: number) => number): Gables {
  const body = innerBox(outline, BODY_WIDTH);
  const whole = boundsOf(outline.outer);
  const axis = body.max[0] - body.min[0] >= body.max[1] - body.min[1] ? 1 : 0;
  const across: Vec2 = axis ? [0, 1] : [1, 0];
  const along: Vec2 = axis ? [1, 0] : [0, 1];
  const sides = [-1, 1].map((side) => {
    const outward = scale2(across, side);
    const tip = side * (side > 0 ? whole.max : whole.min)[axis];
    const wall = side * (side > 0 ? body.max : body.min)[axis];
    const spans = projectionsBeyond(outline, outward, along, wall, overhang);
    // A part as wide as most of the house is a slanted or stepped front, and no wing.
    const isWing = ({ from, to, out }: ProjectingPart): boolean =>
      out - wall > LEAST_WING && to - from < 0.8 * (whole.max[1 - axis] - whole.min[1 - axis]);
    const eaves = Math.min(tip, Math.max(wall, ...spans.filter((span) => !isWing(span)).map(({ out }) => out)));
    const wings = spans.filter((span) => isWing(span) && span.out > eaves + LEAST_WING / 2);
    return { outward, eaves: Math.max(eaves, reachBeside(wings, outline, outward, along)), spans: wings };
  });
  const half = (sides[0].eaves + sides[1].eaves) / 2;
  const ridge = sides[1].eaves - half;
  const main = { along, across, ridge, half, slope: slopeFor(half) };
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

/** A part of an outline that sticks out from the main body, between two places along the ridge. */
interface ProjectingPart {
  from: number;
  to: number;
  /** How far its tip lies in the outward direction. */
  out: number;
}

/** The parts of an outline that pass a line, joined where their roofs would touch. */
function projectionsBeyond(
  outline: Polygon,
  outward: Vec2,
  along: Vec2,
  line: number,
  overhang: number,
): ProjectingPart[] {
  const parts = piecesWithin([outline], [[scale2(outward, -1), -line - 1e-3]]).map(({ outer }) => {
    const { low, high } = spanAlong(outer, along);
    return { from: low, to: high, out: spanAlong(outer, outward).high };
  }).sort((a, b) => a.from - b.from);
  const joined: ProjectingPart[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (!last || part.from > last.to + 2 * overhang + 0.1) joined.push(part);
    else [last.to, last.out] = [Math.max(last.to, part.to), Math.max(last.out, part.out)];
  }
  return joined;
}

/** How far out the main roof must reach to cover all that the wings leave. */
function reachBeside(wings: readonly ProjectingPart[], outline: Polygon, outward: Vec2, along: Vec2): number {
  const bare = outline.outer.filter((point) =>
    !wings.some(({ from, to }) => dot2(point, along) > from - 0.05 && dot2(point, along) < to + 0.05)
  );
  return spanAlong(bare, outward).high;
}

function gableHeight({ across, ridge, half, slope }: Gable, point: Vec2): number {
  return slope * (half - Math.abs(dot2(across, point) - ridge));
}

function heightOver({ main, wings }: Gables, point: Vec2): number {
  let height = gableHeight(main, point);
  for (const wing of wings) {
    if (dot2(wing.along, point) > startOf(wing, main)) height = Math.max(height, gableHeight(wing, point));
  }
  return height;
}

/** Where the main ridge lies along a wing. */
function startOf(wing: Gable, main: Gable): number {
  return dot2(wing.along, main.across) * main.ridge;
}

/** Divides an area among the slopes of the gables, along their ridges and valleys. */
function facesOver(area: Polygon, { main, wings }: Gables): RoofFace[] {
  return flatMap([-1, 1], (side) => {
    const own = slopeOf(main, side);
    const half = piecesWithin([area], [besideRidge(main, side)]);
    const crossing = wings.filter(({ along }) => side * dot2(along, main.across) > 0);
    const lesser = flatMap(crossing, (wing, i) =>
      [-1, 1].map((way) => {
        const plane = slopeOf(wing, way);
        const next = crossing[i + way];
        const pastMainRidge: HalfPlane = [scale2(wing.along, -1), -startOf(wing, main)];
        const sides = [besideRidge(wing, way), whereHigher(plane, own), pastMainRidge];
        if (next) sides.push(whereHigher(plane, slopeOf(next, -way)));
        return faceOf(plane, wing.slope * wing.half, piecesWithin(half, sides));
      }));
    const rest = lesser.length ? welded(half, flatMap(lesser, ({ parts }) => parts)) : half;
    return [faceOf(own, main.slope * main.half, rest), ...lesser];
  });
}

/** The slope of a gable on one side of its ridge: 1 is the side that `across` points to. */
function slopeOf({ across, ridge, half, slope }: Gable, side: number): Plane {
  return { height: slope * (half + side * ridge), slope: scale2(across, -side * slope) };
}

function besideRidge({ across, ridge }: Gable, side: number): HalfPlane {
  return [scale2(across, -side), -side * ridge];
}
