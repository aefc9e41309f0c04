import { offsetOf } from "../../geometry/booleans.ts";
import { insetWhole } from "../../geometry/inset.ts";
import { contains, edgesOf, type Polygon, type Ring, ringEdges, type Segment } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
import { distance2, distanceToSegment, type Vec2 } from "../../geometry/vec2.ts";
import { INSIDE_WALL, OUTSIDE_WALL } from "../plan.ts";
import type { BandRules } from "./alignments.ts";
import { boxRing, gapsIn, middleOf, pointAt, type Span, spansInStrip, uOf } from "./axes.ts";
import { type CorridorFace, type CorridorShapes, junctionsOf, shapesOf } from "./corridors.ts";

/** A rectangle against a corridor, between the centrelines of its walls. */
export interface Bay {
  readonly face: CorridorFace;
  readonly span: Span;
  readonly depth: number;
}

/** A place for a bay, and how much unusable floor it leaves beside it, from 0 for none. */
export interface BayOption extends Bay {
  readonly waste: number;
}

/** What an outside wall takes from a cell, beyond what an inside wall would. */
export const OUTSIDE_EXTRA = OUTSIDE_WALL.block - INSIDE_WALL / 2;

const STEP = 1.6; // m between the places offered along a face
const CRACK = { width: 1, waste: 3 } as const; // A gap under this many metres is worse than one that is merely narrow.
const ON_A_BEND = 2; // The waste of a bay outside a bend, which keeps the floor on the corner from the corridor.
const NEAR = 15;
const FEW = 40; // With more places than this within so many metres, corridors further off are not searched.
const GRAZE = 1e-3; // m by which things may overlap and still only touch

/** The corners of a bay. */
export const ringOf = ({ face, span, depth }: Bay): Ring => boxRing(face, span, [0, depth]);

/** The middle of a bay's corridor wall. */
export const frontOf = ({ face, span }: Bay): Vec2 => pointAt(face, middleOf(span));

/** A bay's corridor wall. */
export const frontWallOf = ({ face, span }: Bay): Segment => [pointAt(face, span[0]), pointAt(face, span[1])];

/** Finds room for rectangles along the corridors of a floor. */
export class Circulation {
  readonly shapes: CorridorShapes;
  /** The sides of the corridors, the longest first. */
  readonly faces: readonly CorridorFace[];
  readonly walls: readonly Segment[];
  readonly junctions: readonly Vec2[];
  readonly width: number;
  /** How near to the outline an inside wall's centreline would be if the outside wall were one. */
  readonly #limits: readonly Segment[];
  readonly #inside: readonly Polygon[];
  readonly #narrowest: number;
  /** The edges of each half of each corridor. */
  readonly #corridors: readonly (readonly Segment[])[];
  readonly #bays = new Map<Bay, Segment[]>();

  constructor(readonly outline: Polygon, readonly network: readonly Segment[], { width, narrowest }: BandRules) {
    this.width = width;
    this.#narrowest = narrowest;
    this.walls = edgesOf(outline);
    this.junctions = junctionsOf(network);
    const inset = insetWhole(outline, OUTSIDE_EXTRA);
    this.#inside = inset ? [inset] : offsetOf([outline], -OUTSIDE_EXTRA);
    this.#limits = this.#inside.flatMap(edgesOf);
    this.shapes = shapesOf(network, this.walls, width);
    this.faces = this.shapes.sides;
    this.#corridors = this.faces.map((face) => ringEdges(boxRing(face, face.span, [-width / 2, 0])));
  }

  /** The point of a corridor's centreline that lies beside `along` on a face. */
  centreAt(face: CorridorFace, along: number): Vec2 {
    return pointAt(face, Math.max(0, Math.min(face.length, along)), -this.width / 2);
  }

  /** The stretches of a face that are clear to `depth`. */
  freeSpans(face: CorridorFace, depth: number, taken: readonly Bay[]): Span[] {
    const solid = this.#blockedSpans(face, depth, taken);
    const outside = spansInStrip(face, this.#limits, [GRAZE, depth]);
    // A stretch may also lie wholly outdoors, or along a slit in the outline.
    const indoors = (span: Span): boolean =>
      this.#inside.some((part) => contains(part, pointAt(face, middleOf(span), depth / 2)));
    return gapsIn(face.span, [...solid, ...outside]).filter(indoors);
  }

  /**
   * Places for a rectangle: at the ends of each free stretch, nearest to `target`, and at steps between. They lie
   * `within` the given parts of a free stretch, and pass `accepts`.
   */
  options(
    length: number,
    depth: number,
    taken: readonly Bay[],
    target: Vec2,
    within: (face: CorridorFace, free: Span) => Span[] = (_, free) => [free],
    accepts: (option: BayOption) => boolean = () => true,
  ): BayOption[] {
    const wasted = (gap: number, isBend: boolean): number => {
      if (gap >= this.#narrowest) return 0;
      if (gap < 0.01) return isBend ? ON_A_BEND : 0;
      return gap < CRACK.width ? CRACK.waste : 1;
    };
    const optionsOn = (face: CorridorFace): BayOption[] =>
      this.freeSpans(face, depth, taken).flatMap((free) =>
        within(face, free).flatMap(([from, to]) => {
          const last = to - length;
          if (last < from - 1e-9) return [];
          const [before, after] = free.map((end) => this.#isOutsideBend(face, end));
          const starts = [from, last, Math.max(from, Math.min(last, uOf(face, target) - length / 2))];
          for (let at = from + STEP; at < last; at += STEP) starts.push(at);
          return starts.map((at): BayOption => ({
            face,
            span: [at, at + length],
            depth,
            waste: wasted(at - free[0], before) + wasted(free[1] - at - length, after),
          })).filter(accepts);
        })
      );
    const isNear = (face: CorridorFace): boolean =>
      distanceToSegment(target, pointAt(face, 0), pointAt(face, face.length)) < NEAR;
    const near = this.faces.filter(isNear).flatMap(optionsOn);
    return near.length > FEW ? near : [...near, ...this.faces.filter((face) => !isNear(face)).flatMap(optionsOn)];
  }

  /** The least and the most distance from a bay's front straight back to the outline. */
  depthsBehind(bay: Bay): Span {
    return depthsTo(bay, this.walls);
  }

  /** The most depth that a bay can have inside the outside walls. */
  deepest(bay: Bay): number {
    return depthsTo(bay, this.#limits)[0];
  }

  /** Whether no corridor and no other bay lies in a bay. */
  isClear({ face, span, depth }: Bay, taken: readonly Bay[]): boolean {
    return this.#blockedSpans(face, depth, taken).every(([from, to]) => to < span[0] + GRAZE || from > span[1] - GRAZE);
  }

  /** Whether a face is, at `along`, past the end of its centreline on the outside of a bend. */
  #isOutsideBend(face: CorridorFace, along: number): boolean {
    if (along > -GRAZE && along < face.length + GRAZE) return false;
    const end = this.centreAt(face, along);
    return this.junctions.some((junction) => distance2(junction, end) < GRAZE);
  }

  #blockedSpans(face: CorridorFace, depth: number, taken: readonly Bay[]): Span[] {
    const edgesAround = (bay: Bay): Segment[] =>
      this.#bays.get(bay) ?? this.#bays.set(bay, ringEdges(ringOf(bay))).get(bay)!;
    const blocked: Span[] = [];
    for (const edges of [...this.#corridors, ...taken.map(edgesAround)]) {
      const spans = spansInStrip(face, edges, [GRAZE, depth - GRAZE]);
      if (spans.length) {
        blocked.push([
          Math.min(...spans.map(([from]) => from)),
          Math.max(...spans.map(([, to]) => to)),
        ]);
      }
    }
    return blocked;
  }
}

function depthsTo({ face, span }: Bay, walls: readonly Segment[]): Span {
  const corners = walls.map(([corner]) => uOf(face, corner)).filter((at) => at > span[0] && at < span[1]);
  const depths = [span[0] + GRAZE, span[1] - GRAZE, ...corners.flatMap((at) => [at - GRAZE, at + GRAZE])]
    .map((at) => rayLength(pointAt(face, at), face.v, walls));
  return [Math.min(...depths), Math.max(...depths)];
}
