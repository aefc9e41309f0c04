import type { Segment } from "../../geometry/polygon.ts";
import { cross2, distance2, dot2, length2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { pointAt, uOf, vOf } from "./axes.ts";
import type { BandRules, Lane } from "./lanes.ts";
import { extentOf, type Span } from "./spans.ts";

/** A corridor: a stretch of a lane. */
export interface Run {
  readonly lane: Lane;
  readonly span: Span;
}

/** A corridor that could start at `from` on its lane and go `reach` in the direction `sign`. */
export interface Arm {
  readonly lane: Lane;
  readonly from: number;
  readonly sign: number;
  readonly reach: number;
  /** Whether it then ends on another corridor. */
  readonly closes: boolean;
  /** The corridors once room is made for it. */
  readonly runs: readonly Run[];
}

/** The least distance between junctions, and the least floor between corridors that cross, in metres. */
export const JUNCTION_GAP = 2.4, ROOM_GAP = 2.8;

// The sines of the angles at which corridors may meet, just over 60°, and under which lanes are parallel.
const STEEP = Math.sqrt(3) / 2 + 1e-3, PARALLEL = 0.05;
const BAND_GAP = 5.2, END_GAP = 0.8; // m of floor beside another corridor, and past its end
const LONGEST_CUT_TAIL = 14, TOUCH = 1e-4; // m

/** The arms that could leave the corridors along a lane. */
export function armsOn(lane: Lane, runs: readonly Run[], rules: BandRules): Arm[] {
  const starts = runs.flatMap((run) => {
    if (run.lane === lane) return [...run.span];
    const at = meeting(lane, run.lane);
    return at && holds(run.span, at[1]) ? [at[0]] : [];
  });
  return starts.flatMap((from) => [1, -1].flatMap((sign) => armFrom(lane, from, sign, runs, rules) ?? []));
}

/** The arm from a point on the corridors, as far as it keeps its distance from the others. */
export function armFrom(
  lane: Lane,
  from: number,
  sign: number,
  all: readonly Run[],
  rules: BandRules,
): Arm | undefined {
  const start = pointAt(lane, from), runs = makeWay(start, scale2(lane.u, sign), all);
  if (!runs) return undefined;
  let reach = sign > 0 ? lane.length - from : from, closes = false;
  const others = runs.filter((run) => !touches(run, start)), gap = rules.width + ROOM_GAP;
  for (const run of others) {
    const at = meeting(lane, run.lane), length = at ? (at[0] - from) * sign : -1;
    const steep = Math.abs(cross2(lane.u, run.lane.u)) >= STEEP;
    if (steep && length > 0 && holds(run.span, at![1])) {
      const sound = length >= gap && makeWay(pointAt(lane, at![0]), scale2(lane.u, -sign), runs);
      const limit = sound ? length : length - gap;
      if (limit < reach) [reach, closes] = [limit, Boolean(sound)];
      continue;
    }
    // A corridor that stays well to one side crowds none of it.
    const sides = [start, pointAt(lane, from + sign * (reach + 1))].map((point) => vOf(run.lane, point));
    if (Math.min(...sides) > rules.width + BAND_GAP || Math.max(...sides) < -rules.width - BAND_GAP) continue;
    for (let t = rules.width; t <= reach + 1; t++) {
      if (!crowds(run, pointAt(lane, from + sign * t), rules.width)) continue;
      [reach, closes] = [t - 1, false];
      break;
    }
  }
  return reach >= JUNCTION_GAP ? { lane, from, sign, reach, closes, runs } : undefined;
}

/** Whether a corridor through a point would leave too little floor between itself and another. */
function crowds({ lane, span }: Run, point: Vec2, width: number): boolean {
  const along = uOf(lane, point), aside = vOf(lane, point);
  if (holds(span, along)) return Math.abs(aside) < width + BAND_GAP;
  return length2([Math.max(span[0] - along, along - span[1]), aside]) < width + END_GAP;
}

/** The corridors, if a new one may leave them at `point`. A dead end that it would graze is cut off, to make a bend. */
function makeWay(point: Vec2, heading: Vec2, runs: readonly Run[]): readonly Run[] | undefined {
  const junctions: Vec2[] = [];
  for (const run of runs) {
    for (const at of Math.abs(vOf(run.lane, point)) > LONGEST_CUT_TAIL ? [] : run.span) {
      const end = pointAt(run.lane, at), near = distance2(end, point) <= LONGEST_CUT_TAIL;
      if (near && runs.some((other) => other !== run && touches(other, end))) junctions.push(end);
    }
  }
  if (junctions.some((at) => distance2(at, point) > TOUCH && distance2(at, point) < JUNCTION_GAP)) return undefined;
  const met = runs.filter((run) => touches(run, point));
  for (const run of met) {
    const { lane, span } = run, at = uOf(lane, point), ahead = dot2(lane.u, heading) > 0;
    const tail: Span = ahead ? [at, span[1]] : [span[0], at], rest: Span = ahead ? [span[0], at] : [at, span[1]];
    if (Math.abs(cross2(lane.u, heading)) >= STEEP || extentOf(tail) < TOUCH) continue;
    const fixed = met.length > 1 || junctions.some((junction) => touches({ lane, span: tail }, junction));
    if (fixed || extentOf(tail) > LONGEST_CUT_TAIL || extentOf(rest) < JUNCTION_GAP) return undefined;
    if (Math.abs(cross2(lane.u, heading)) < TOUCH) return undefined;
    return runs.map((other) => other === run ? { lane, span: rest } : other);
  }
  return runs;
}

/** The corridors with `length` of an arm added. */
export function withRun({ lane, from, sign, runs }: Arm, length: number): Run[] {
  const to = from + sign * length, met = runs.filter((run) => touches(run, pointAt(lane, from)));
  // A corridor goes on as one, unless it would then cross another.
  const crosses = met.some((run) => segmentOf(run).every((end) => distance2(end, pointAt(lane, from)) > TOUCH));
  const own = crosses ? undefined : met.find((run) => run.lane === lane), ends = [from, to, ...own?.span ?? []];
  return [...runs.filter((run) => run !== own), { lane, span: [Math.min(...ends), Math.max(...ends)] }];
}

/** How far along each of two lanes they cross. */
export function meeting(a: Lane, b: Lane): Span | undefined {
  const sine = cross2(a.u, b.u), offset = sub2(b.origin, a.origin);
  if (Math.abs(sine) < PARALLEL) return undefined;
  const first = cross2(offset, b.u) / sine, second = cross2(offset, a.u) / sine;
  return holds([0, a.length], first) && holds([0, b.length], second) ? [first, second] : undefined;
}

const holds = ([from, to]: Span, at: number): boolean => at > from - TOUCH && at < to + TOUCH;

/** The centreline of a corridor. */
export const segmentOf = ({ lane, span }: Run): Segment => [pointAt(lane, span[0]), pointAt(lane, span[1])];

const touches = ({ lane, span }: Run, point: Vec2): boolean =>
  Math.abs(vOf(lane, point)) < TOUCH && holds(span, uOf(lane, point));
