import { piecesWithin } from "../../geometry/cut.ts";
import { edgesOf, type Polygon } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
import { cross2, direction2, distance2 } from "../../geometry/vec2.ts";
import type { BandRules } from "./alignments.ts";
import {
  type Axes,
  beyond,
  boxPlanes,
  extentOf,
  overlapOf,
  pointAt,
  type Span,
  spanAlong,
  uOf,
  upTo,
  vOf,
} from "./axes.ts";
import type { Circulation } from "./circulation.ts";
import type { CorridorFace, CorridorShapes } from "./corridors.ts";
import type { StoreyMeasure } from "./measure.ts";
import type { Portion, UnassignedFloor } from "./portions.ts";

/** What lies between two cuts across a band. */
export interface BandSlice {
  readonly width: number;
  readonly area: number;
  /** Its longest corridor wall. */
  readonly frontage: number;
  /** The length of its outside walls. */
  readonly facade: number;
}

/** How a band is cut up. */
export interface Slicer {
  viable(slice: BandSlice): boolean;
  /**
   * How far a slice is from the next one wanted, in about metres: less up to some width, and then more. Undefined to
   * leave the rest whole.
   */
  next(rest: BandSlice): ((slice: BandSlice) => number) | undefined;
}

const CUT_STEP = 0.1; // m
const FROM_ENDS = 2; // m
const SMALLEST_JOG = 1.2; // m from a cut to a corner
const ON_A_CORNER = 0.7; // m that a cut would move to meet a corner
const BY_A_CORNER = 2; // m that a cut would move to keep clear of one
const FARTHEST_END = 14; // m from a dead end
const SAMPLE_STEP = 1.5; // m
const MOST_SAMPLES = 30;
const SHALLOWEST_HALF = 3.2; // m. Less between two corridors is one band.
const FARTHEST_CORRIDOR = 2.5; // times the deepest band

/** How far back the rooms on a face reach: to the outside wall, or halfway to the next corridor. */
export function bandDepth(
  face: CorridorFace,
  { network, toWall }: Circulation,
  rules: BandRules,
): number {
  const parallel = network.filter((own) => Math.abs(cross2(direction2(...own), face.u)) < 0.5);
  const count = Math.min(MOST_SAMPLES, Math.ceil(face.length / SAMPLE_STEP));
  const toWalls: number[] = [];
  const toCorridors: number[] = [];
  for (let i = 0; i < count; i++) {
    const at = pointAt(face, face.length * (i + 0.5) / count);
    const wall = toWall(at, face.v);
    const corridor = rayLength(at, face.v, parallel) - rules.width / 2;
    if (corridor < Math.min(wall, FARTHEST_CORRIDOR * rules.deepest)) toCorridors.push(corridor);
    else if (wall <= rules.deepest + 1) toWalls.push(wall);
  }
  if (toCorridors.length <= toWalls.length) return toWalls.length ? Math.max(...toWalls) : rules.usual;
  const gap = toCorridors.sort((a, b) => a - b)[toCorridors.length >> 1];
  return gap < 2 * SHALLOWEST_HALF ? gap : gap / 2;
}

/** Gives each face of the corridors the free floor in front of it. The longer corridor gets an inside corner. */
export function claimBands(
  freeFloor: UnassignedFloor,
  { sides, ends }: CorridorShapes,
  depthOf: (face: CorridorFace) => number,
  measure: StoreyMeasure,
  rules: BandRules,
): Portion[] {
  const claim = (face: CorridorFace, span: Span, depth: number): Portion[] =>
    freeFloor.take(freeFloor.within(boxPlanes(face, span, [0, depth])).filter((cell) => measure.isEntered(cell)))
      .map((cell) => ({ cell, axes: face }));
  const sideDepth = (end: CorridorFace, at: number): number => {
    const side = sides.find((face) => Math.abs(vOf(face, pointAt(end, at))) + Math.abs(cross2(face.u, end.v)) < 1e-3);
    return side ? depthOf(side) : rules.usual;
  };
  return [
    ...ends.flatMap((end) => claim(end, [-sideDepth(end, 0), rules.width + sideDepth(end, rules.width)], FARTHEST_END)),
    ...sides.flatMap((face) => claim(face, face.span, depthOf(face))),
  ];
}

/** Parts the free floor around a landing into four corners. `splitOf` gives the place on each side where two meet. */
export function claimCorners(
  freeFloor: UnassignedFloor,
  { sides }: CorridorShapes,
  splitOf: (face: CorridorFace) => number,
  measure: StoreyMeasure,
  { width }: BandRules,
): Portion[] {
  return sides.flatMap((face) =>
    [upTo, beyond].flatMap((side) => {
      const pieces = freeFloor.within([beyond(face, "v", -width / 2), side(face, "u", splitOf(face))]);
      return freeFloor.take(pieces.filter((cell) => measure.frontage(cell).length)).map((cell) => ({
        cell,
        axes: face,
      }));
    })
  );
}

/** Cuts a band square to its corridor, on corners of its outline where one is near. */
export function cutBand({ cell, axes }: Portion, measure: StoreyMeasure, slicer: Slicer): Portion[] {
  const sliceOf = slicesOf(cell, axes, measure);
  const corners = cell.outer.map((point) => uOf(axes, point));
  const end = Math.max(...corners);
  const cells: Polygon[] = [];
  const cutAfter = (from: number, missOf: (slice: BandSlice) => number): number | undefined => {
    let best: number | undefined;
    let least = Infinity;
    const tryAt = (at: number): number => {
      const slice = sliceOf(from, at);
      const miss = missOf(slice);
      if (miss - ON_A_CORNER > least || !slicer.viable(slice) || !slicer.viable(sliceOf(at, end))) return miss;
      const jog = Math.min(...corners.map((corner) => Math.abs(corner - at)));
      const cost = miss + (jog < 1e-9 ? -ON_A_CORNER : jog < SMALLEST_JOG ? BY_A_CORNER : 0);
      if (cost < least - 1e-9) best = at, least = cost;
      return miss;
    };
    for (const at of corners) if (at > from && at < end) tryAt(at);
    for (let at = from + FROM_ENDS, before = Infinity; at < end - FROM_ENDS; at += CUT_STEP) {
      const miss = tryAt(at);
      if (miss > before + 1e-9 && miss > least + ON_A_CORNER) break;
      before = miss;
    }
    return best;
  };
  let rest = [cell];
  for (let from = Math.min(...corners);;) {
    const missOf = slicer.next(sliceOf(from, end));
    const cut = missOf && cutAfter(from, missOf);
    if (cut === undefined) break;
    cells.push(...piecesWithin(rest, [upTo(axes, "u", cut)]));
    rest = piecesWithin(rest, [beyond(axes, "u", cut)]);
    from = cut;
  }
  return [...cells, ...rest].map((cell) => ({ cell, axes }));
}

function slicesOf(cell: Polygon, axes: Axes, measure: StoreyMeasure): (from: number, to: number) => BandSlice {
  const fronts = measure.frontage(cell).map((wall) => spanAlong(axes, wall));
  const areaBefore = areasBefore(cell, axes);
  const facades = measure.facades(cell).map((wall) => ({ span: spanAlong(axes, wall), length: distance2(...wall) }));
  return (from, to) => {
    const span: Span = [from, to];
    let frontage = 0;
    let facade = 0;
    for (const front of fronts) frontage = Math.max(frontage, overlapOf(front, span));
    for (const wall of facades) {
      const extent = extentOf(wall.span);
      const shared = overlapOf(wall.span, span);
      if (shared > -1e-6) facade += wall.length * (extent < 1e-3 ? 1 : shared / extent);
    }
    return { width: to - from, area: areaBefore(to) - areaBefore(from), frontage, facade };
  };
}

/** A function that gives the area of a cell up to a value of u. */
export function areasBefore(cell: Polygon, axes: Axes): (at: number) => number {
  const edges: number[] = [];
  const handed = cross2(axes.u, axes.v);
  for (const edge of edgesOf(cell)) {
    const from = uOf(axes, edge[0]);
    const to = uOf(axes, edge[1]);
    const v = vOf(axes, edge[0]);
    if (Math.abs(to - from) > 1e-9) edges.push(from, to, v, vOf(axes, edge[1]) - v);
  }
  return (at) => {
    let area = 0;
    for (let i = 0; i < edges.length; i += 4) {
      const start = edges[i];
      const end = edges[i + 1];
      const from = Math.min(at, start);
      const to = Math.min(at, end);
      if (from !== to) area -= (to - from) * (edges[i + 2] + edges[i + 3] * ((from + to) / 2 - start) / (end - start));
    }
    return handed * area;
  };
}
