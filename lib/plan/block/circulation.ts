import { offsetOf } from "../../geometry/booleans.ts";
import { type BoundsIndex, indexByBounds } from "../../geometry/bounds_index.ts";
import { insetWhole } from "../../geometry/inset.ts";
import {
  type Bounds2,
  boundsMeet,
  boundsOf,
  contains,
  edgesOf,
  type Polygon,
  type Ring,
  ringEdges,
  type Segment,
} from "../../geometry/polygon.ts";
import { type RayCaster, rayCasterOf, rayLength } from "../../geometry/segments.ts";
import { distance2, distanceToSegment, type Vec2 } from "../../geometry/vec2.ts";
import { INSIDE_WALL, OUTSIDE_WALL } from "../plan.ts";
import type { BandRules } from "./alignments.ts";
import { boxRing, gapsIn, middleOf, overlapOf, pointAt, type Span, spansInStrip, uOf } from "./axes.ts";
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
  /** The metres to the nearer end of the free stretch in which it lies. */
  readonly gap: number;
}

/** What narrows or widens a search for bays. */
export interface BaySearch {
  /** The parts of a free stretch in which they must lie. */
  readonly within?: (face: CorridorFace, free: Span) => Span[];
  readonly accepts?: (option: BayOption) => boolean;
  /** How far along the corridors near the target to search in any case, in metres. */
  readonly leastReach?: number;
  /** The metres from the target beyond which no bay is of use. */
  readonly farthest?: number;
}

/** What an outside wall takes from a cell, beyond what an inside wall would. */
export const OUTSIDE_EXTRA = OUTSIDE_WALL.block - INSIDE_WALL / 2;

const STEP = 1.6; // m between the places offered along a face
const CRACK = { width: 1, waste: 3 } as const; // A gap under this many metres is worse than one that is merely narrow.
const ON_A_BEND = 2; // The waste of a bay outside a bend, which keeps the floor on the corner from the corridor.
// m from a target within which corridors are searched, one ring after another until they offer more than a few places
const SEARCH_RADII = [15, 45, Infinity];
const FEW = 16;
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
  readonly toWall: RayCaster;
  readonly junctions: readonly Vec2[];
  readonly width: number;
  /** How near to the outline an inside wall's centreline would be if the outside wall were one. */
  readonly #limits: readonly Segment[];
  readonly #inside: readonly Polygon[];
  readonly #narrowest: number;
  readonly #diagonal: number;
  /** Finds faces, by their places in `faces`. */
  readonly #facesIn: BoundsIndex<number>;
  /** Each half of each corridor. */
  readonly #corridors: readonly Bay[];
  readonly #outlines = new Map<Bay, { edges: Segment[]; bounds: Bounds2 }>();
  /** For each face and depth, the stretches that are free while no bay is taken. */
  readonly #openSpans = new Map<CorridorFace, Map<number, Span[]>>();

  constructor(readonly outline: Polygon, readonly network: readonly Segment[], { width, narrowest }: BandRules) {
    this.width = width;
    this.#narrowest = narrowest;
    const { min, max } = boundsOf(outline.outer);
    this.#diagonal = distance2(min, max);
    this.walls = edgesOf(outline);
    this.toWall = rayCasterOf(this.walls);
    this.junctions = junctionsOf(network);
    const inset = insetWhole(outline, OUTSIDE_EXTRA);
    this.#inside = inset ? [inset] : offsetOf([outline], -OUTSIDE_EXTRA);
    this.#limits = this.#inside.flatMap(edgesOf);
    this.shapes = shapesOf(network, this.walls, width);
    this.faces = this.shapes.sides;
    this.#facesIn = indexByBounds([...this.faces.keys()], (i) => boundsOf(sideOf(this.faces[i])));
    this.#corridors = this.faces.map((face) => ({ face, span: face.span, depth: -width / 2 }));
  }

  /** The point of a corridor's centreline that lies beside `along` on a face. */
  centreAt(face: CorridorFace, along: number): Vec2 {
    return pointAt(face, Math.max(0, Math.min(face.length, along)), -this.width / 2);
  }

  /** The stretches of a face that are clear to `depth`. */
  freeSpans(face: CorridorFace, depth: number, taken: readonly Bay[]): Span[] {
    const known = this.#openSpans.get(face) ?? this.#openSpans.set(face, new Map()).get(face)!;
    if (!known.has(depth)) {
      const outside = spansInStrip(face, this.#limits, [GRAZE, depth]);
      // A stretch may also lie wholly outdoors, or along a slit in the outline.
      const indoors = (span: Span): boolean =>
        this.#inside.some((part) => contains(part, pointAt(face, middleOf(span), depth / 2)));
      const corridors = this.#blockedSpans({ face, span: face.span, depth }, this.#corridors);
      known.set(depth, gapsIn(face.span, [...corridors, ...outside]).filter(indoors));
    }
    const blocked = this.#blockedSpans({ face, span: face.span, depth }, taken);
    return known.get(depth)!.flatMap((span) => gapsIn(span, blocked));
  }

  /** Places for a rectangle near `target`: at the ends of each free stretch, nearest to it, and at steps between. */
  options(
    length: number,
    depth: number,
    taken: readonly Bay[],
    target: Vec2,
    { within = (_, free) => [free], accepts = () => true, leastReach = 0, farthest = this.#diagonal }: BaySearch = {},
  ): BayOption[] {
    const wasted = (gap: number, isBend: boolean): number => {
      if (gap >= this.#narrowest) return 0;
      if (gap < 0.01) return isBend ? ON_A_BEND : 0;
      return gap < CRACK.width ? CRACK.waste : 1;
    };
    const optionsOn = (face: CorridorFace, reach: number, near: readonly Bay[]): BayOption[] => {
      const ideal = uOf(face, target) - length / 2;
      const isNear = (at: number): boolean => Math.abs(at - ideal) <= reach;
      return this.freeSpans(face, depth, near).filter((free) => overlapOf(free, [ideal, ideal]) >= -reach).flatMap((
        free,
      ) =>
        within(face, free).flatMap(([from, to]) => {
          const last = to - length;
          if (last < from - 1e-9) return [];
          const [before, after] = free.map((end) => this.#isOutsideBend(face, end));
          const starts = [from, last, Math.max(from, Math.min(last, ideal))];
          for (let at = from + STEP; at < last; at += STEP) starts.push(at);
          return starts.filter(isNear).map((at): BayOption => ({
            face,
            span: [at, at + length],
            depth,
            waste: wasted(at - free[0], before) + wasted(free[1] - at - length, after),
            gap: Math.min(at - free[0], free[1] - at - length),
          })).filter(accepts);
        })
      );
    };
    let found: BayOption[] = [];
    for (const radius of SEARCH_RADII) {
      const reach = Math.max(leastReach, radius);
      const faces = this.#facesIn(target[0] - radius, target[1] - radius, target[0] + radius, target[1] + radius)
        .sort((a, b) => a - b).map((i) => this.faces[i])
        .filter((face) => distanceToSegment(target, ...sideOf(face)) < radius);
      // Bays further off neither block a place nor leave a gap beside it.
      const margin = radius + reach + length + depth + this.#narrowest;
      const near = taken.filter((bay) => boundsMeet(this.#outlineOf(bay).bounds, { min: target, max: target }, margin));
      found = faces.flatMap((face) => optionsOn(face, reach, near));
      if (found.length > FEW || radius >= farthest) break;
    }
    return found;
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
  isClear(bay: Bay, taken: readonly Bay[]): boolean {
    return [this.#corridors, taken].flatMap((others) => this.#blockedSpans(bay, others))
      .every(([from, to]) => to < bay.span[0] + GRAZE || from > bay.span[1] - GRAZE);
  }

  /** Whether a face is, at `along`, past the end of its centreline on the outside of a bend. */
  #isOutsideBend(face: CorridorFace, along: number): boolean {
    if (along > -GRAZE && along < face.length + GRAZE) return false;
    const end = this.centreAt(face, along);
    return this.junctions.some((junction) => distance2(junction, end) < GRAZE);
  }

  /** The stretches of a bay's face that those of `others` near it block, to its depth. */
  #blockedSpans(bay: Bay, others: readonly Bay[]): Span[] {
    const near = boundsOf(ringOf(bay));
    const blocked: Span[] = [];
    for (const other of others) {
      const outline = this.#outlineOf(other);
      if (!boundsMeet(near, outline.bounds, GRAZE)) continue;
      const ends = spansInStrip(bay.face, outline.edges, [GRAZE, bay.depth - GRAZE]).flat();
      if (ends.length) blocked.push([Math.min(...ends), Math.max(...ends)]);
    }
    return blocked;
  }

  #outlineOf(bay: Bay): { edges: Segment[]; bounds: Bounds2 } {
    let outline = this.#outlines.get(bay);
    if (!outline) {
      const ring = ringOf(bay);
      this.#outlines.set(bay, outline = { edges: ringEdges(ring), bounds: boundsOf(ring) });
    }
    return outline;
  }
}

/** The stretch of a face that lies beside its centreline. */
function sideOf(face: CorridorFace): Segment {
  return [pointAt(face, 0), pointAt(face, face.length)];
}

function depthsTo({ face, span }: Bay, walls: readonly Segment[]): Span {
  const corners = walls.map(([corner]) => uOf(face, corner)).filter((at) => at > span[0] && at < span[1]);
  const depths = [span[0] + GRAZE, span[1] - GRAZE, ...corners.flatMap((at) => [at - GRAZE, at + GRAZE])]
    .map((at) => rayLength(pointAt(face, at), face.v, walls));
  return [Math.min(...depths), Math.max(...depths)];
}
