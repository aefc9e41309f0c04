import { edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { cross2, distance2, distanceToSegment, dot2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { axesAt, cheapest, pointAt, type Span, uOf, vOf } from "./axes.ts";
import { Coverage } from "./coverage.ts";
import { type BandRules, type Lane, lanesAlong, lanesOf } from "./lanes.ts";

/** A corridor: a stretch of a lane. */
interface Run {
  readonly lane: Lane;
  readonly span: Span;
}

/** A corridor that could start at `from` on its lane and go `reach` in the direction `sign`. */
interface Arm {
  readonly lane: Lane;
  readonly from: number;
  readonly sign: number;
  readonly reach: number;
  /** Whether it then ends on another corridor. */
  readonly closes: boolean;
  /** The corridors once room is made for it. */
  readonly runs: readonly Run[];
}

interface Move {
  readonly runs: readonly Run[];
  readonly gain: number;
}

const METRE_COST = 2; // m² of served floor that a metre of corridor must earn.
const STEEP = Math.sin(Math.PI / 3) + 1e-3;
const JUNCTION_GAP = 2.4, ROOM_GAP = 2.8, TOUCH = 1e-4; // m
const LONGEST_CUT_TAIL = 14, LINK_SPACING = 3, MOST_MOVES = 200, MOST_MAINS = 16;

/**
 * Corridor networks for an outline, the most promising first. Each starts from another main corridor, and grows by
 * the arm that serves the most new floor until none is worth its length.
 */
export function* networksOf(outline: Polygon, rules: BandRules, alongLongest: boolean): Generator<Segment[]> {
  const lanes = lanesOf(outline, rules), coverage = new Coverage(outline, rules);
  const mains = lanes.map((lane) => ({
    lane,
    worth: coverage.gainsOf(lane).reduce((sum, gain) => sum + gain, 0) * lane.length / Math.ceil(lane.length) +
      lane.length * rules.width * (alongLongest ? 1.5 : 0.5),
  })).sort((a, b) => Math.round(10 * b.worth) - Math.round(10 * a.worth));
  const seen = new Set<string>();
  for (const { lane } of mains.slice(0, MOST_MAINS)) {
    let runs: readonly Run[] = [{ lane, span: [0, lane.length] }];
    for (let i = 0; i < MOST_MOVES; i++) {
      coverage.serve(runs);
      const move = bestMove(runs, lanes, outline, coverage, rules);
      if (!move) break;
      runs = move.runs;
    }
    const network = runs.map(segmentOf),
      key = network.flat().map((end) => end.map((at) => Math.round(at))).sort().join();
    if (!seen.has(key) && seen.add(key)) yield network;
  }
}

function bestMove(
  runs: readonly Run[],
  lanes: readonly Lane[],
  outline: Polygon,
  coverage: Coverage,
  rules: BandRules,
): Move | undefined {
  const worthy = lanes.filter((lane) =>
    coverage.gainsOf(lane).reduce((sum, gain) => sum + Math.max(0, gain - METRE_COST), 0) >= rules.leastGain
  );
  if (!worthy.length) return undefined;
  const best = (moves: Move[]): Move | undefined =>
    cheapest(moves, ({ gain }) => gain >= rules.leastGain ? -gain : Infinity);
  const direct = best(worthy.flatMap((lane) => armsOn(lane, runs, rules)).map((arm) => grown(arm, coverage, rules)));
  if (direct) return direct;
  const links = [...lanes, ...crossLanes(runs, outline, rules)].flatMap((lane) => armsOn(lane, runs, rules));
  return best(links.flatMap((link) =>
    worthy.flatMap((lane) => {
      const at = meeting(link.lane, lane), length = at && (at[0] - link.from) * link.sign;
      if (!at || length! < JUNCTION_GAP || length! > link.reach - (link.closes ? ROOM_GAP + rules.width : 0)) return [];
      const linked = withRun(link, length!);
      return [1, -1].flatMap((sign) => armFrom(lane, at[1], sign, linked, rules) ?? []).map((arm) => {
        const { runs, gain } = grown(arm, coverage, rules);
        return { runs, gain: gain - METRE_COST * length! };
      });
    })
  ));
}

/** Lanes square to the corridors, which can link them to lanes that they do not cross. */
function crossLanes(runs: readonly Run[], outline: Polygon, { width }: BandRules): Lane[] {
  const edges = edgesOf(outline);
  return runs.flatMap(({ lane, span: [from, to] }) => {
    const count = Math.min(12, Math.ceil((to - from) / LINK_SPACING));
    return Array.from({ length: count }, (_, i) => pointAt(lane, from + (to - from) * (i + 0.5) / count))
      .flatMap((point) => lanesAlong(axesAt(point, lane.v), outline, edges, width));
  });
}

function armsOn(lane: Lane, runs: readonly Run[], rules: BandRules): Arm[] {
  const starts = runs.flatMap((run) => {
    if (run.lane === lane) return [...run.span];
    const at = meeting(lane, run.lane);
    return at && holds(run.span, at[1]) ? [at[0]] : [];
  });
  return starts.flatMap((from) => [1, -1].flatMap((sign) => armFrom(lane, from, sign, runs, rules) ?? []));
}

function armFrom(lane: Lane, from: number, sign: number, all: readonly Run[], rules: BandRules): Arm | undefined {
  const start = pointAt(lane, from), runs = makeWay(start, [lane.u[0] * sign, lane.u[1] * sign], all);
  if (!runs) return undefined;
  let reach = sign > 0 ? lane.length - from : from, closes = false;
  const others = runs.filter((run) => !touches(run, start)), gap = rules.width + ROOM_GAP;
  for (const run of others) {
    const at = meeting(lane, run.lane), length = at ? (at[0] - from) * sign : -1;
    const steep = Math.abs(cross2(lane.u, run.lane.u)) >= STEEP;
    if (steep && length > 0 && holds(run.span, at![1])) {
      const sound = length >= gap && makeWay(pointAt(lane, at![0]), [-lane.u[0] * sign, -lane.u[1] * sign], runs);
      const limit = sound ? length : length - gap;
      if (limit < reach) [reach, closes] = [limit, Boolean(sound)];
      continue;
    }
    const [a, b] = segmentOf(run);
    for (let t = rules.width; t <= reach + 1; t++) {
      const point = pointAt(lane, from + sign * t), beside = holds(run.span, uOf(run.lane, point));
      if (beside ? Math.abs(vOf(run.lane, point)) < gap : distanceToSegment(point, a, b) < rules.width + 0.8) {
        [reach, closes] = [t - 1, false];
        break;
      }
    }
  }
  return reach >= JUNCTION_GAP ? { lane, from, sign, reach, closes, runs } : undefined;
}

/** The corridors, if a new one may leave them at `point`. A dead end that it would graze is cut off, to make a bend. */
function makeWay(point: Vec2, heading: Vec2, runs: readonly Run[]): readonly Run[] | undefined {
  const joined = (run: Run, end: Vec2): boolean => runs.some((other) => other !== run && touches(other, end));
  const junctions = runs.flatMap((run) => segmentOf(run).filter((end) => joined(run, end)));
  if (junctions.some((at) => distance2(at, point) > TOUCH && distance2(at, point) < JUNCTION_GAP)) return undefined;
  const met = runs.filter((run) => touches(run, point));
  for (const run of met) {
    const { lane, span } = run, at = uOf(lane, point), ahead = dot2(lane.u, heading) > 0;
    const tail: Span = ahead ? [at, span[1]] : [span[0], at], rest: Span = ahead ? [span[0], at] : [at, span[1]];
    if (Math.abs(cross2(lane.u, heading)) >= STEEP || tail[1] - tail[0] < TOUCH) continue;
    const fixed = met.length > 1 || junctions.some((junction) => touches({ lane, span: tail }, junction));
    if (fixed || tail[1] - tail[0] > LONGEST_CUT_TAIL || rest[1] - rest[0] < JUNCTION_GAP) return undefined;
    if (Math.abs(cross2(lane.u, heading)) < TOUCH) return undefined;
    return runs.map((other) => other === run ? { lane, span: rest } : other);
  }
  return runs;
}

/** An arm at its most profitable length. One that nearly reaches a corridor goes on to it, and so closes a ring. */
function grown(arm: Arm, coverage: Coverage, rules: BandRules): Move {
  const gains = coverage.gainsOf(arm.lane);
  let sum = 0, gain = 0, length = 0;
  for (let t = 0.5; t < arm.reach; t++) {
    sum += gains[Math.floor(arm.from + arm.sign * t)] - METRE_COST;
    if (sum > gain) [gain, length] = [sum, t + 0.5];
  }
  const whole = arm.reach - length < (arm.closes ? rules.deepest + rules.width : 2);
  return { gain, runs: withRun(arm, whole ? arm.reach : Math.max(length, JUNCTION_GAP)) };
}

function withRun({ lane, from, sign, runs }: Arm, length: number): Run[] {
  const to = from + sign * length, met = runs.filter((run) => touches(run, pointAt(lane, from)));
  // A corridor goes on as one, unless it would then cross another.
  const crosses = met.some((run) => segmentOf(run).every((end) => distance2(end, pointAt(lane, from)) > TOUCH));
  const own = crosses ? undefined : met.find((run) => run.lane === lane), ends = [from, to, ...own?.span ?? []];
  return [...runs.filter((run) => run !== own), { lane, span: [Math.min(...ends), Math.max(...ends)] }];
}

/** How far along each of two lanes they cross. */
function meeting(a: Lane, b: Lane): Span | undefined {
  const sine = cross2(a.u, b.u), offset = sub2(b.origin, a.origin);
  if (Math.abs(sine) < 0.05) return undefined;
  const first = cross2(offset, b.u) / sine, second = cross2(offset, a.u) / sine;
  return holds([0, a.length], first) && holds([0, b.length], second) ? [first, second] : undefined;
}

const holds = ([from, to]: Span, at: number): boolean => at > from - TOUCH && at < to + TOUCH;

const segmentOf = ({ lane, span }: Run): Segment => [pointAt(lane, span[0]), pointAt(lane, span[1])];

const touches = ({ lane, span }: Run, point: Vec2): boolean =>
  Math.abs(vOf(lane, point)) < TOUCH && holds(span, uOf(lane, point));
