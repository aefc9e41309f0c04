import { offsetOf } from "../../geometry/booleans.ts";
import { rayLength } from "../../geometry/cut.ts";
import { insetWhole } from "../../geometry/inset.ts";
import { contains, edgesOf, type Polygon, type Ring, ringEdges, type Segment } from "../../geometry/polygon.ts";
import { distanceToSegment, type Vec2 } from "../../geometry/vec2.ts";
import { INSIDE_WALL, OUTSIDE_WALL } from "../plan.ts";
import { boxRing, gapsIn, pointAt, type Span, spansInStrip, uOf } from "./axes.ts";
import { type Face, shapesOf } from "./corridors.ts";
import type { BandRules } from "./lanes.ts";

/** A rectangle against a corridor, between the centrelines of its walls. */
export interface Berth {
  readonly face: Face;
  readonly span: Span;
  readonly depth: number;
}

/** A place for a berth, and how much unusable floor it leaves beside it, from 0 for none. */
export interface Offer extends Berth {
  readonly waste: number;
}

/** What an outside wall takes from a cell, beyond what an inside wall would. */
export const OUTSIDE_EXTRA = OUTSIDE_WALL.block - INSIDE_WALL / 2;

const STEP = 1.6, CRACK = 1, NEAR = 15; // m
const FEW = 40; // With more places than this near the target, corridors further off are not searched.

/** The corners of a berth. */
export const ringOf = ({ face, span, depth }: Berth): Ring => boxRing(face, span, [0, depth]);

/** The middle of a berth's corridor wall. */
export const frontOf = ({ face, span }: Berth): Vec2 => pointAt(face, (span[0] + span[1]) / 2);

/** Finds room for rectangles along the corridors of a floor. */
export class Quay {
  readonly faces: readonly Face[];
  readonly walls: readonly Segment[];
  readonly width: number;
  /** How near to the outline an inside wall's centreline would be if the outside wall were one. */
  readonly #limits: readonly Segment[];
  readonly #narrowest: number;
  readonly #corridors: readonly Ring[];

  constructor(readonly outline: Polygon, readonly network: readonly Segment[], { width, narrowest }: BandRules) {
    this.width = width;
    this.#narrowest = narrowest;
    this.walls = edgesOf(outline);
    const inset = insetWhole(outline, OUTSIDE_EXTRA);
    this.#limits = (inset ? [inset] : offsetOf([outline], -OUTSIDE_EXTRA)).flatMap(edgesOf);
    this.faces = shapesOf(network, this.walls, width).sides;
    this.#corridors = this.faces.map((face) => boxRing(face, face.span, [-width / 2, 0]));
  }

  /** The point of a corridor's centreline that lies beside `along` on a face. */
  centreAt(face: Face, along: number): Vec2 {
    return pointAt(face, Math.max(0, Math.min(face.length, along)), -this.width / 2);
  }

  /** The stretches of a face that are clear to `depth`. */
  freeSpans(face: Face, depth: number, taken: readonly Berth[]): Span[] {
    const solid = [...this.#corridors, ...taken.map(ringOf)].flatMap((ring): Span[] => {
      const spans = spansInStrip(face, ringEdges(ring), [1e-3, depth - 1e-3]).flat();
      return spans.length ? [[Math.min(...spans), Math.max(...spans)]] : [];
    });
    const outside = spansInStrip(face, this.#limits, [1e-3, depth]);
    return gapsIn(face.span, [...solid, ...outside])
      .filter(([from, to]) => contains(this.outline, pointAt(face, (from + to) / 2, depth)));
  }

  /** Places for a rectangle: at the ends of each free stretch, nearest to `target`, and at steps between. */
  offers(
    length: number,
    depth: number,
    taken: readonly Berth[],
    target: Vec2,
    within: (face: Face, free: Span) => Span[] = (_, free) => [free],
  ): Offer[] {
    const wasted = (gap: number): number => gap < 0.01 || gap >= this.#narrowest ? 0 : gap < CRACK ? 3 : 1;
    const offersOn = (face: Face): Offer[] =>
      this.freeSpans(face, depth, taken).flatMap((free) =>
        within(face, free).flatMap(([from, to]) => {
          const last = to - length;
          if (last < from - 1e-9) return [];
          const starts = [from, last, Math.max(from, Math.min(last, uOf(face, target) - length / 2))];
          for (let at = from + STEP; at < last; at += STEP) starts.push(at);
          return starts.map((at): Offer => ({
            face,
            span: [at, at + length],
            depth,
            waste: wasted(at - free[0]) + wasted(free[1] - at - length),
          }));
        })
      );
    const isNear = (face: Face): boolean =>
      distanceToSegment(target, pointAt(face, 0), pointAt(face, face.length)) < NEAR;
    const near = this.faces.filter(isNear).flatMap(offersOn);
    return near.length > FEW ? near : [...near, ...this.faces.filter((face) => !isNear(face)).flatMap(offersOn)];
  }

  /** The least and the most distance from a berth's front straight back to the outline. */
  depthsBehind(berth: Berth): Span {
    return depthsTo(berth, this.walls);
  }

  /** The most depth that a berth can have inside the outside walls. */
  deepest(berth: Berth): number {
    return depthsTo(berth, this.#limits)[0];
  }

  /** Whether no corridor and no other berth lies in a berth. */
  isClear({ face, span, depth }: Berth, taken: readonly Berth[]): boolean {
    return [...this.#corridors, ...taken.map(ringOf)].every((ring) =>
      spansInStrip(face, ringEdges(ring), [1e-3, depth - 1e-3]).every(([from, to]) =>
        to < span[0] + 1e-3 || from > span[1] - 1e-3
      )
    );
  }
}

function depthsTo({ face, span }: Berth, walls: readonly Segment[]): Span {
  const corners = walls.map(([corner]) => uOf(face, corner)).filter((at) => at > span[0] && at < span[1]);
  const depths = [span[0] + 1e-3, span[1] - 1e-3, ...corners.flatMap((at) => [at - 1e-3, at + 1e-3])]
    .map((at) => rayLength(pointAt(face, at), face.v, walls));
  return [Math.min(...depths), Math.max(...depths)];
}
