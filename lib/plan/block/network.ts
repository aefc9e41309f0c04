import { edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { direction2, distance2 } from "../../geometry/vec2.ts";
import { cheapest, cheapestFirst, sumOf } from "../../model/lists.ts";
import { type Arm, armFrom, armsOn, JUNCTION_GAP, meeting, ROOM_GAP, type Run, segmentOf, withRun } from "./arms.ts";
import { axesAt, pointAt } from "./axes.ts";
import { deadEndsOf, junctionsOf, liesOn } from "./corridors.ts";
import { Coverage } from "./coverage.ts";
import { type BandRules, type Lane, lanesAlong, lanesOf } from "./lanes.ts";
import { walksOn } from "./walks.ts";

interface Move {
  readonly runs: readonly Run[];
  readonly gain: number;
}

interface Prices extends BandRules {
  /** The m² of served floor that a metre of corridor must earn. */
  readonly metreCost: number;
}

const METRE_COST = 2;
const LONG_WING = { metreCost: 0.3, leastGain: 32 }; // Even a poor corridor beats a long chain of rooms.
const LONGEST_DEAD_END = 20, LONGEST_CLOSER = 26, DETOUR = 3.5; // m, m, and the walk that a closer saves for each metre
const LINK_SPACING = 3, MOST_MOVES = 200, MOST_LINKS = 300, MOST_MAINS = 16;
const LENGTH_WORTH = { alongLongest: 1.5, otherwise: 0.5 } as const; // Of a main corridor's own floor.
const MOST_CROSS_LANES = 12; // for each corridor
const NEARLY_THERE = 2; // m short of its reach, from which an arm goes all the way
const CLOSER_PLACES = [1, 1.4, 0.6]; // How far from a dead end a link may leave, in usual bands.

/**
 * Corridor networks for an outline, the most promising first. Each starts from another main corridor, and grows by
 * the arm that serves the most new floor until none is worth its length.
 */
export function* networksOf(outline: Polygon, rules: BandRules, alongLongest: boolean): Generator<Segment[]> {
  const lanes = lanesOf(outline, rules), coverage = new Coverage(outline, rules);
  const mains = lanes.map((lane) => ({
    lane,
    worth: sumOf(coverage.gainsOf(lane), (gain) => gain) * lane.length / Math.ceil(lane.length) +
      lane.length * rules.width * (alongLongest ? LENGTH_WORTH.alongLongest : LENGTH_WORTH.otherwise),
  })).sort((a, b) => Math.round(10 * b.worth) - Math.round(10 * a.worth));
  const seen = new Set<string>();
  for (const { lane } of mains.slice(0, MOST_MAINS)) {
    let runs: readonly Run[] = [{ lane, span: [0, lane.length] }];
    for (let i = 0; i < MOST_MOVES; i++) {
      coverage.serve(runs);
      const move = bestMove(runs, lanes, outline, coverage, { ...rules, metreCost: METRE_COST }) ??
        bestMove(runs, lanes, outline, coverage, { ...rules, ...LONG_WING });
      if (!move) break;
      runs = move.runs;
    }
    runs = withRingsClosed(runs, outline, rules);
    const network = runs.map(segmentOf);
    const key = network.flat().map((end) => end.map((at) => Math.round(at))).sort().join();
    if (!seen.has(key)) yield network;
    seen.add(key);
  }
}

function bestMove(
  runs: readonly Run[],
  lanes: readonly Lane[],
  outline: Polygon,
  coverage: Coverage,
  rules: Prices,
): Move | undefined {
  const worthy = lanes.filter((lane) =>
    sumOf(coverage.gainsOf(lane), (gain) => Math.max(0, gain - rules.metreCost)) >= rules.leastGain
  );
  if (!worthy.length) return undefined;
  const arms = (some: readonly Lane[]): Arm[] => some.flatMap((lane) => armsOn(lane, runs, rules));
  return bestOf(arms(worthy).map((arm) => grown(arm, coverage, rules)), rules) ??
    bestOf(linkedMoves(arms([...lanes, ...crossLanes(runs, outline, rules)]), worthy, coverage, rules), rules);
}

function bestOf(moves: readonly Move[], { leastGain }: Prices): Move | undefined {
  return cheapest(moves, ({ gain }) => gain >= leastGain ? -gain : Infinity);
}

/** Moves of two arms: a link that earns nothing, and then a worthy lane that no corridor crosses yet. */
function linkedMoves(links: readonly Arm[], worthy: readonly Lane[], coverage: Coverage, rules: Prices): Move[] {
  const hopes = links.flatMap((link) =>
    worthy.flatMap((lane) => {
      const at = meeting(link.lane, lane), length = at ? (at[0] - link.from) * link.sign : 0;
      if (!at || length < JUNCTION_GAP || length > link.reach - (link.closes ? ROOM_GAP + rules.width : 0)) return [];
      return [1, -1].map((sign) => {
        const reach = sign > 0 ? lane.length - at[1] : at[1];
        const { gain } = profitOf({ lane, from: at[1], sign, reach }, coverage, rules);
        return { link, length, lane, from: at[1], sign, most: gain - rules.metreCost * length };
      });
    })
  ).filter(({ most }) => most >= rules.leastGain);
  const moves: Move[] = [];
  for (
    const { link, length, lane, from, sign, most } of cheapestFirst(hopes, ({ most }) => -most).slice(0, MOST_LINKS)
  ) {
    if (moves.some(({ gain }) => gain >= most - 1e-6)) break;
    const arm = armFrom(lane, from, sign, withRun(link, length), rules), move = arm && grown(arm, coverage, rules);
    if (move) moves.push({ runs: move.runs, gain: move.gain - rules.metreCost * length });
  }
  return moves;
}

/** Links long dead ends to a corridor nearby, where the walk between them is long. */
function withRingsClosed(runs: readonly Run[], outline: Polygon, rules: BandRules): readonly Run[] {
  const edges = edgesOf(outline);
  for (const [from, end] of runs.length > 2 ? deadEndsOf(runs.map(segmentOf)) : []) {
    const network = runs.map(segmentOf), back = axesAt(end, direction2(end, from)), walk = walksOn(network);
    if (junctionsOf(network).some((at) => liesOn(at, [from, end]) && distance2(at, end) < LONGEST_DEAD_END)) continue;
    const closers = CLOSER_PLACES.map((share) => pointAt(back, share * rules.usual + 1)).flatMap((start) =>
      lanesAlong(axesAt(start, back.v), outline, edges, rules.width).flatMap((lane) => armsOn(lane, runs, rules))
        .filter(({ lane, from, sign, reach, closes }) =>
          closes && reach <= LONGEST_CLOSER && distance2(pointAt(lane, from), start) < 1e-3 &&
          walk(start, pointAt(lane, from + sign * reach)) > DETOUR * reach
        )
    );
    if (closers.length) runs = withRun(closers[0], closers[0].reach);
  }
  return runs;
}

/** Lanes square to the corridors, which can link them to lanes that they do not cross. */
function crossLanes(runs: readonly Run[], outline: Polygon, { width }: BandRules): Lane[] {
  const edges = edgesOf(outline);
  return runs.flatMap(({ lane, span: [from, to] }) => {
    const count = Math.min(MOST_CROSS_LANES, Math.ceil((to - from) / LINK_SPACING));
    return Array.from({ length: count }, (_, i) => pointAt(lane, from + (to - from) * (i + 0.5) / count))
      .flatMap((point) => lanesAlong(axesAt(point, lane.v), outline, edges, width));
  });
}

/** An arm at its most profitable length. One that nearly reaches a corridor goes on to it, and so closes a ring. */
function grown(arm: Arm, coverage: Coverage, rules: Prices): Move {
  const { gain, length } = profitOf(arm, coverage, rules);
  const whole = arm.reach - length < (arm.closes ? rules.deepest + rules.width : NEARLY_THERE);
  return { gain, runs: withRun(arm, whole ? arm.reach : Math.max(length, JUNCTION_GAP)) };
}

function profitOf(
  { lane, from, sign, reach }: Pick<Arm, "lane" | "from" | "sign" | "reach">,
  coverage: Coverage,
  { metreCost }: Prices,
): { gain: number; length: number } {
  const gains = coverage.gainsOf(lane);
  let sum = 0, gain = 0, length = 0;
  for (let t = 0.5; t < reach; t++) {
    sum += gains[Math.floor(from + sign * t)] - metreCost;
    if (sum > gain) [gain, length] = [sum, t + 0.5];
  }
  return { gain, length };
}
