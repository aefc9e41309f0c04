import { edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { cross2, direction2, distance2, dot2, length2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapest, cheapestFirst, sumOf } from "../../model/lists.ts";
import { type Alignment, alignmentsAlong, alignmentsOf, type BandRules, meeting } from "./alignments.ts";
import { axesAt, extentOf, holds, pointAt, type Span, TOUCH, uOf, vOf } from "./axes.ts";
import { deadEndsOf, junctionsOf, liesOn, type Walk, walksOn } from "./corridors.ts";
import { type CorridorRun, Coverage } from "./coverage.ts";
import { gridIn, isDeep } from "./grid.ts";

interface Move {
  readonly runs: readonly CorridorRun[];
  readonly gain: number;
}

interface Prices extends BandRules {
  /** The m² of served floor that a metre of corridor must earn. */
  readonly metreCost: number;
}

const METRE_COST = 2;
const LONG_WING = { metreCost: 0.3, leastGain: 32 }; // Even a poor corridor beats a long chain of rooms.
const LEAST_WING = 170; // m² that are worth an arm from a ring. The rooms on its corners need none.
const LEAST_BESIDE_GRID = 60; // m² that are worth an arm from a grid
const LONGEST_DEAD_END = 20; // m
const LONGEST_CLOSER = 26; // m, of a link that closes a loop
const DETOUR = 3.5; // m of walk that each metre of such a link must save
const LINK_SPACING = 3; // m
const MOST_MOVES = 200;
const MOST_LINKS = 300;
const MOST_MAINS = 16;
const LENGTH_WORTH = { alongLongest: 1.5, otherwise: 0.5 } as const; // Of a main corridor's own floor.
const MOST_CROSS_ALIGNMENTS = 12; // for each corridor
const NEARLY_THERE = 2; // m short of its reach, from which an arm goes all the way
const CLOSER_PLACES = [1, 1.4, 0.6]; // How far from a dead end a link may leave, in usual bands.

/**
 * Corridor networks for an outline, the most promising first. Each starts from another main corridor, and grows by
 * the arm that serves the most new floor until none is worth its length. A deep plate has one, a grid.
 */
export function* networksOf(outline: Polygon, rules: BandRules, alongLongest: boolean): Generator<Segment[]> {
  if (isDeep(outline)) {
    yield networkOnGrid(outline, rules);
    return;
  }
  const alignments = alignmentsOf(outline, rules);
  const coverage = new Coverage(outline, rules);
  const mains = alignments.map((alignment) => ({
    alignment,
    worth: sumOf(coverage.gainsOf(alignment), (gain) => gain) * alignment.length / Math.ceil(alignment.length) +
      alignment.length * rules.width * (alongLongest ? LENGTH_WORTH.alongLongest : LENGTH_WORTH.otherwise),
  })).sort((a, b) => Math.round(10 * b.worth) - Math.round(10 * a.worth));
  const seen = new Set<string>();
  for (const { alignment } of mains.slice(0, MOST_MAINS)) {
    const network = grownFrom([wholeOf(alignment)], alignments, outline, coverage, rules);
    const key = network.flat().map((end) => end.map((at) => Math.round(at))).sort().join();
    if (!seen.has(key)) yield network;
    seen.add(key);
  }
}

/** A ring of corridors, with arms into the wings that it does not reach. */
export function networkAround(ring: readonly Segment[], outline: Polygon, rules: BandRules): Segment[] {
  const sides = ring.map((side) => ({ ...axesAt(side[0], direction2(...side)), length: distance2(...side) }));
  const wingRules = { ...rules, leastGain: LEAST_WING };
  return grownFrom(sides.map(wholeOf), alignmentsOf(outline, rules), outline, new Coverage(outline, rules), wingRules);
}

function networkOnGrid(outline: Polygon, rules: BandRules): Segment[] {
  const grid = gridIn(outline, rules);
  const alignments = [...new Set(grid.map(({ alignment }) => alignment)), ...alignmentsOf(outline, rules, true)];
  // The bands of a grid meet back to back, so each serves its whole depth.
  const coverage = new Coverage(outline, { ...rules, usual: rules.deepest });
  return grownFrom(grid, alignments, outline, coverage, { ...rules, leastGain: LEAST_BESIDE_GRID });
}

function wholeOf(alignment: Alignment): CorridorRun {
  return { alignment, span: [0, alignment.length] };
}

function grownFrom(
  first: readonly CorridorRun[],
  alignments: readonly Alignment[],
  outline: Polygon,
  coverage: Coverage,
  rules: BandRules,
): Segment[] {
  const leastGain = Math.max(rules.leastGain, LONG_WING.leastGain);
  let runs = first;
  for (let i = 0; i < MOST_MOVES; i++) {
    coverage.serve(runs);
    const move = bestMove(runs, alignments, outline, coverage, { ...rules, metreCost: METRE_COST }) ??
      bestMove(runs, alignments, outline, coverage, { ...rules, metreCost: LONG_WING.metreCost, leastGain });
    if (!move) break;
    runs = move.runs;
  }
  return withRingsClosed(runs, outline, rules).map(segmentOf);
}

function bestMove(
  runs: readonly CorridorRun[],
  alignments: readonly Alignment[],
  outline: Polygon,
  coverage: Coverage,
  rules: Prices,
): Move | undefined {
  const worthy = alignments.filter((alignment) =>
    sumOf(coverage.gainsOf(alignment), (gain) => Math.max(0, gain - rules.metreCost)) >= rules.leastGain
  );
  if (!worthy.length) return undefined;
  // No arm gains more than it would with nothing in its way, so most need no closer look.
  const hopes = worthy.flatMap((alignment) => headingsOn(alignment, runs))
    .map((heading) => ({ heading, most: profitOf(heading, coverage, rules).gain }))
    .filter(({ most }) => most >= rules.leastGain);
  let best: Move | undefined;
  for (const { heading: { alignment, from, sign }, most } of cheapestFirst(hopes, ({ most }) => -most)) {
    if (best && best.gain >= most - 1e-6) break;
    const arm = armFrom(alignment, from, sign, runs, rules);
    if (arm) best = bestOf([...best ? [best] : [], grown(arm, coverage, rules)], rules);
  }
  if (best) return best;
  const links = [...alignments, ...crossAlignments(runs, outline, rules)]
    .filter((alignment) => worthy.some((aim) => meeting(alignment, aim)))
    .flatMap((alignment) => armsOn(alignment, runs, rules));
  return bestOf(linkedMoves(links, worthy, coverage, rules), rules);
}

function bestOf(moves: readonly Move[], { leastGain }: Prices): Move | undefined {
  return cheapest(moves, ({ gain }) => gain >= leastGain ? -gain : Infinity);
}

/** Moves of two arms: a link that earns nothing, and then a worthy alignment that no corridor crosses yet. */
function linkedMoves(links: readonly Arm[], worthy: readonly Alignment[], coverage: Coverage, rules: Prices): Move[] {
  const hopes = links.flatMap((link) =>
    worthy.flatMap((alignment) => {
      const at = meeting(link.alignment, alignment);
      const length = at ? (at[0] - link.from) * link.sign : 0;
      if (!at || length < JUNCTION_GAP || length > link.reach - (link.closes ? ROOM_GAP + rules.width : 0)) return [];
      return [1, -1].map((sign) => {
        const reach = sign > 0 ? alignment.length - at[1] : at[1];
        const { gain } = profitOf({ alignment, from: at[1], sign, reach }, coverage, rules);
        return { link, length, alignment, from: at[1], sign, most: gain - rules.metreCost * length };
      });
    })
  ).filter(({ most }) => most >= rules.leastGain);
  const moves: Move[] = [];
  for (
    const { link, length, alignment, from, sign, most } of cheapestFirst(hopes, ({ most }) => -most).slice(
      0,
      MOST_LINKS,
    )
  ) {
    if (moves.some(({ gain }) => gain >= most - 1e-6)) break;
    const arm = armFrom(alignment, from, sign, withRun(link, length), rules);
    const move = arm && grown(arm, coverage, rules);
    if (move) moves.push({ runs: move.runs, gain: move.gain - rules.metreCost * length });
  }
  return moves;
}

/** Links long dead ends to a corridor nearby, where the walk between them is long. */
function withRingsClosed(runs: readonly CorridorRun[], outline: Polygon, rules: BandRules): readonly CorridorRun[] {
  const edges = edgesOf(outline);
  let network = runs.map(segmentOf);
  let junctions = junctionsOf(network);
  let walk: Walk | undefined;
  for (const [from, end] of runs.length > 2 ? deadEndsOf(network) : []) {
    if (junctions.some((at) => liesOn(at, [from, end]) && distance2(at, end) < LONGEST_DEAD_END)) continue;
    const back = axesAt(end, direction2(end, from));
    const closer = CLOSER_PLACES.map((share) => pointAt(back, share * rules.usual + 1)).filter((start) =>
      network.some((own) => liesOn(start, own))
    ).flatMap((start) =>
      alignmentsAlong(axesAt(start, back.v), outline, edges, rules.width)
        .filter((alignment) => holds([0, alignment.length], uOf(alignment, start)))
        .flatMap((alignment) =>
          [1, -1].flatMap((sign) => armFrom(alignment, uOf(alignment, start), sign, runs, rules) ?? [])
        )
    ).find(({ alignment, from, sign, reach, closes }) =>
      closes && reach <= LONGEST_CLOSER &&
      (walk ??= walksOn(network))(pointAt(alignment, from), pointAt(alignment, from + sign * reach)) > DETOUR * reach
    );
    if (!closer) continue;
    runs = withRun(closer, closer.reach);
    network = runs.map(segmentOf);
    junctions = junctionsOf(network);
    walk = undefined;
  }
  return runs;
}

/** Alignments square to the corridors, which can link them to alignments that they do not cross. */
function crossAlignments(runs: readonly CorridorRun[], outline: Polygon, { width }: BandRules): Alignment[] {
  const edges = edgesOf(outline);
  return runs.flatMap(({ alignment, span: [from, to] }) => {
    const count = Math.min(MOST_CROSS_ALIGNMENTS, Math.ceil((to - from) / LINK_SPACING));
    return Array.from({ length: count }, (_, i) => pointAt(alignment, from + (to - from) * (i + 0.5) / count))
      .flatMap((point) => alignmentsAlong(axesAt(point, alignment.v), outline, edges, width));
  });
}

/** An arm at its most profitable length. One that nearly reaches a corridor goes on to it, and so closes a ring. */
function grown(arm: Arm, coverage: Coverage, rules: Prices): Move {
  const { gain, length } = profitOf(arm, coverage, rules);
  const whole = arm.reach - length < (arm.closes ? rules.deepest + rules.width : NEARLY_THERE);
  return { gain, runs: withRun(arm, whole ? arm.reach : Math.max(length, JUNCTION_GAP)) };
}

function profitOf(
  { alignment, from, sign, reach }: Heading,
  coverage: Coverage,
  { metreCost }: Prices,
): { gain: number; length: number } {
  const gains = coverage.gainsOf(alignment);
  let sum = 0;
  let gain = 0;
  let length = 0;
  for (let t = 0.5; t < reach; t++) {
    sum += gains[Math.floor(from + sign * t)] - metreCost;
    if (sum > gain) [gain, length] = [sum, t + 0.5];
  }
  return { gain, length };
}

/** The stretch of an alignment that starts at `from` and goes `reach` in the direction `sign`. */
interface Heading {
  readonly alignment: Alignment;
  readonly from: number;
  readonly sign: number;
  readonly reach: number;
}

/** A corridor that could be added. */
export interface Arm extends Heading {
  /** Whether it then ends on another corridor. */
  readonly closes: boolean;
  /** The corridors once room is made for it. */
  readonly runs: readonly CorridorRun[];
}

/** The least distance between junctions, and the least floor between corridors that cross, in metres. */
export const JUNCTION_GAP = 2.4;
export const ROOM_GAP = 2.8;

const STEEP = Math.sqrt(3) / 2 + 1e-3; // The sine of the least angle at which corridors may meet, just over 60°.
const BAND_GAP = 5.2; // m of floor beside another corridor
const END_GAP = 0.8; // m of floor past the end of another corridor
const LONGEST_CUT_TAIL = 14; // m

/** The arms that could leave the corridors along an alignment. */
export function armsOn(alignment: Alignment, runs: readonly CorridorRun[], rules: BandRules): Arm[] {
  return headingsOn(alignment, runs).flatMap(({ from, sign }) => armFrom(alignment, from, sign, runs, rules) ?? []);
}

/** Where an arm could start along an alignment, each with its reach to the next corridor that it would meet. */
function headingsOn(alignment: Alignment, runs: readonly CorridorRun[]): Heading[] {
  const starts = runs.flatMap((run) => {
    if (run.alignment === alignment) return [...run.span];
    const at = meeting(alignment, run.alignment);
    return at && holds(run.span, at[1]) ? [at[0]] : [];
  });
  return starts.flatMap((from) =>
    [1, -1].map((sign) => {
      const ahead = [...starts, sign > 0 ? alignment.length : 0].map((at) => (at - from) * sign);
      return {
        alignment,
        from,
        sign,
        reach: Math.min(...ahead.filter((by, i) => by > JUNCTION_GAP || i === starts.length)),
      };
    })
  );
}

/** The arm from a point on the corridors, as far as it keeps its distance from the others. */
export function armFrom(
  alignment: Alignment,
  from: number,
  sign: number,
  all: readonly CorridorRun[],
  rules: BandRules,
): Arm | undefined {
  const start = pointAt(alignment, from);
  const runs = makeWay(start, scale2(alignment.u, sign), all);
  if (!runs) return undefined;
  let reach = sign > 0 ? alignment.length - from : from;
  let closes = false;
  const others = runs.filter((run) => !touches(run, start));
  const gap = rules.width + ROOM_GAP;
  for (const run of others) {
    const at = meeting(alignment, run.alignment);
    const length = at ? (at[0] - from) * sign : -1;
    const steep = Math.abs(cross2(alignment.u, run.alignment.u)) >= STEEP;
    if (steep && length > 0 && holds(run.span, at![1])) {
      const sound = length >= gap && makeWay(pointAt(alignment, at![0]), scale2(alignment.u, -sign), runs);
      const limit = sound ? length : length - gap;
      if (limit < reach) [reach, closes] = [limit, Boolean(sound)];
      continue;
    }
    // A corridor that stays well to one side crowds none of it.
    const sides = [start, pointAt(alignment, from + sign * (reach + 1))].map((point) => vOf(run.alignment, point));
    if (Math.min(...sides) > rules.width + BAND_GAP || Math.max(...sides) < -rules.width - BAND_GAP) continue;
    for (let t = rules.width; t <= reach + 1; t++) {
      if (!crowds(run, pointAt(alignment, from + sign * t), rules.width)) continue;
      [reach, closes] = [t - 1, false];
      break;
    }
  }
  return reach >= JUNCTION_GAP ? { alignment, from, sign, reach, closes, runs } : undefined;
}

/** Whether a corridor through a point would leave too little floor between itself and another. */
function crowds({ alignment, span }: CorridorRun, point: Vec2, width: number): boolean {
  const along = uOf(alignment, point);
  const aside = vOf(alignment, point);
  if (holds(span, along)) return Math.abs(aside) < width + BAND_GAP;
  return length2([Math.max(span[0] - along, along - span[1]), aside]) < width + END_GAP;
}

/** The corridors, if a new one may leave them at `point`. A dead end that it would graze is cut off, to make a bend. */
function makeWay(point: Vec2, heading: Vec2, runs: readonly CorridorRun[]): readonly CorridorRun[] | undefined {
  const junctions: Vec2[] = [];
  for (const run of runs) {
    for (const at of Math.abs(vOf(run.alignment, point)) > LONGEST_CUT_TAIL ? [] : run.span) {
      const end = pointAt(run.alignment, at);
      const near = distance2(end, point) <= LONGEST_CUT_TAIL;
      if (near && runs.some((other) => other !== run && touches(other, end))) junctions.push(end);
    }
  }
  if (junctions.some((at) => distance2(at, point) > TOUCH && distance2(at, point) < JUNCTION_GAP)) return undefined;
  const met = runs.filter((run) => touches(run, point));
  for (const run of met) {
    const { alignment, span } = run;
    const at = uOf(alignment, point);
    const ahead = dot2(alignment.u, heading) > 0;
    const tail: Span = ahead ? [at, span[1]] : [span[0], at];
    const rest: Span = ahead ? [span[0], at] : [at, span[1]];
    if (Math.abs(cross2(alignment.u, heading)) >= STEEP || extentOf(tail) < TOUCH) continue;
    const fixed = met.length > 1 || junctions.some((junction) => touches({ alignment, span: tail }, junction));
    if (fixed || extentOf(tail) > LONGEST_CUT_TAIL || extentOf(rest) < JUNCTION_GAP) return undefined;
    if (Math.abs(cross2(alignment.u, heading)) < TOUCH) return undefined;
    return runs.map((other) => other === run ? { alignment, span: rest } : other);
  }
  return runs;
}

/** The corridors with `length` of an arm added. */
export function withRun({ alignment, from, sign, runs }: Arm, length: number): CorridorRun[] {
  const to = from + sign * length;
  const met = runs.filter((run) => touches(run, pointAt(alignment, from)));
  // A corridor goes on as one, unless it would then cross another.
  const crosses = met.some((run) => segmentOf(run).every((end) => distance2(end, pointAt(alignment, from)) > TOUCH));
  const own = crosses ? undefined : met.find((run) => run.alignment === alignment);
  const ends = [from, to, ...own?.span ?? []];
  return [...runs.filter((run) => run !== own), { alignment, span: [Math.min(...ends), Math.max(...ends)] }];
}

/** The centreline of a corridor. */
export const segmentOf = (
  { alignment, span }: CorridorRun,
): Segment => [pointAt(alignment, span[0]), pointAt(alignment, span[1])];

const touches = ({ alignment, span }: CorridorRun, point: Vec2): boolean =>
  Math.abs(vOf(alignment, point)) < TOUCH && holds(span, uOf(alignment, point));
