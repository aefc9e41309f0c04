import { rayLength } from "../../geometry/cut.ts";
import type { Segment } from "../../geometry/polygon.ts";
import { distance2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import type { Shaft } from "../../model/building.ts";
import type { Random } from "../../model/random.ts";
import { INSIDE_WALL, type StairPlan } from "../plan.ts";
import type { BlockReserve, ClearSize } from "../reserve.ts";
import { cheapest, gapsIn, pointAt, type Span, uOf, vOf } from "./axes.ts";
import { type Berth, frontOf, type Offer, type Quay } from "./berths.ts";
import { deadEndsOf, type Face, junctionsOf, liesOn, nearestOn, walksOn } from "./corridors.ts";
import { shaftTargets, stationsOf } from "./stations.ts";

/** A stair, lift, shaft or air plant room, in the same place on every storey. */
export interface CorePart extends Berth {
  readonly use: "stair" | "lift" | "shaft" | "plant";
  readonly stair?: StairPlan;
}

/** What must stand in the core. */
export interface CoreNeeds {
  readonly stairs: number;
  readonly stairSize: ClearSize;
  /** The least distance between the first two stairs. */
  readonly separation: number;
  readonly lifts: number;
  readonly air: Pick<BlockReserve, "shafts" | "shaft" | "plantRoom">;
}

const HALF = INSIDE_WALL / 2;
const LIFT: ClearSize = { length: 1.8, depth: 1.9 };
const LONGEST_DEAD_END = 15.2, LONGEST_WALK = 45; // m along corridors, in sprinklered buildings
const MOST_STAIRS = 40;
const SHAFT_PULL = 1; // How much more their ideal places matter to shafts that share a floor.
const PASSAGE = 1.5; // m beside a shaft, to the plant room behind it
const SHAFT_FROM_END = 1.05, SHAFT_FROM_JUNCTION = 1.6; // m
const DARK_DEPTH = 6; // m of floor behind a stair
const LEAST_BEHIND_STAIR = 2.7; // m. Less than this becomes a deeper landing.
// What each drawback is worth, in metres from the ideal place.
const WHIM = 9, WASTE = 3.5, SIDEWAYS = 9, BLOCKING = 3, DARK = 4, ACROSS = 3, TOO_CLOSE = 12, PAST_THE_ROOMS = 1.5;

/**
 * Places the core along the corridors of `quay`, by preference on the stretches `inner`, and less strictly with `random`. Gives the name of what did
 * not fit instead, if anything.
 */
export function placeCore(
  quay: Quay,
  inner: readonly Segment[],
  needs: CoreNeeds,
  shaftsFirst: boolean,
  random?: Random,
): CorePart[] | string {
  const parts: CorePart[] = [], stations = stationsOf(inner, quay.walls), walk = walksOn(quay.network);
  const points = stations.map(({ at }) => at), ends = deadEndsOf(inner).map(([, end]) => end);
  const farthestFrom = (from: Vec2): Vec2 => cheapest([...ends, ...points], (at) => -walk(from, at))!;
  const last = farthestFrom(points[0]), first = farthestFrom(last), length = walk(first, last);
  const onTheWay = (from: number): Vec2 =>
    cheapest(points, (at) => Math.abs(walk(first, at) - from) + Math.abs(walk(at, last) - length + from))!;
  const middle = onTheWay(length / 2);
  const away = (offer: Offer, target: Vec2, pull = 0): number => {
    const at = quay.centreAt(offer.face, (offer.span[0] + offer.span[1]) / 2);
    const outlying = inner === quay.network ? 0 : distance2(nearestOn(inner, at), at);
    return (1 + pull) * walk(at, target) + WASTE * offer.waste + (random?.between(0, WHIM) ?? 0) +
      PAST_THE_ROOMS * outlying;
  };
  const stairs = (): CorePart[] => parts.filter(({ use }) => use === "stair");
  const toStair = (at: Vec2): number =>
    Math.min(...stairs().map(({ face, span }) => walk(at, quay.centreAt(face, (span[0] + span[1]) / 2))));

  const addStair = (target: Vec2): boolean => {
    const { length, depth } = needs.stairSize, others = stairs().map(frontOf);
    const square = quay.offers(length + INSIDE_WALL, depth + INSIDE_WALL, parts, target);
    const sideways = quay.offers(depth + INSIDE_WALL, length + INSIDE_WALL, parts, target);
    const best = cheapest([...square, ...sideways], (offer) => {
      const apart = others.length === 1 ? distance2(frontOf(offer), others[0]) : Infinity;
      return away(offer, target) + (offer.depth < depth ? SIDEWAYS : 0) + backingCost(quay, offer) +
        TOO_CLOSE * Math.max(0, needs.separation + 0.5 - apart);
    });
    if (best) parts.push(stairIn(quay, best, needs.stairSize, parts));
    return best !== undefined;
  };
  const addStairs = (): boolean => {
    if (!needs.stairs) return true;
    const room = Math.max(0, length - needs.separation - 2);
    const central = needs.stairs === 1 || length > 2 * LONGEST_WALK - 20;
    if (!addStair(central ? middle : onTheWay(Math.min(length / 2, LONGEST_DEAD_END - 2, room)))) return false;
    if (needs.stairs === 1) return true;
    if (!addStair(onTheWay(Math.max(length - 4, length / 2)))) return false;
    const junctions = junctionsOf(inner);
    for (const end of ends) {
      const toChoice = Math.min(toStair(end), ...junctions.map((at) => walk(end, at)));
      if (toChoice > LONGEST_DEAD_END) addStair(end);
    }
    for (let i = 0; i < MOST_STAIRS; i++) {
      const worst = cheapest(points, (at) => -toStair(at))!;
      if (stairs().length >= needs.stairs && toStair(worst) <= LONGEST_WALK || !addStair(worst)) break;
    }
    return stairs().length >= needs.stairs;
  };
  const addLift = (): boolean => {
    const [main] = stairs(), target = main ? nearestOn(quay.network, lerp2(frontOf(main), middle, 0.02)) : middle;
    const offers = quay.offers(LIFT.length + INSIDE_WALL, LIFT.depth + INSIDE_WALL, parts, target);
    const best = cheapest(offers, (offer) => away(offer, target) + (offer.face === main?.face ? 0 : ACROSS));
    if (best) parts.push({ ...best, use: "lift" });
    return best !== undefined;
  };
  const addShafts = (): boolean =>
    shaftTargets(stations, needs.air.shafts, walk).every((target) => {
      const options = shaftOptions(quay, needs.air, parts, target);
      const pull = needs.air.shafts > 1 ? SHAFT_PULL : 0;
      const best = cheapest(options, ({ offer, extra }) => away(offer, target, pull) + extra);
      if (best) parts.push(...best.parts);
      return best !== undefined;
    });

  if (shaftsFirst && !addShafts()) return "air shafts";
  if (!addStairs()) return needs.stairs > 1 ? `${needs.stairs} stairs` : "stair";
  for (let i = 0; i < needs.lifts; i++) if (!addLift()) return "lift";
  return shaftsFirst || addShafts() ? parts : "air shafts";
}

/** Floor with no outside wall near suits a stair. In the mouth of a narrow wing, a stair would cut the wing off. */
function backingCost(quay: Quay, { face, span, depth }: Berth): number {
  const behindAt = (at: number): number => rayLength(pointAt(face, at), face.v, quay.walls) - depth;
  const behind = behindAt((span[0] + span[1]) / 2);
  if (behind < LEAST_BEHIND_STAIR) return 0;
  return Math.min(behind, behindAt(span[0] - PASSAGE), behindAt(span[1] + PASSAGE)) > DARK_DEPTH ? -DARK : BLOCKING;
}

function stairIn(quay: Quay, offer: Berth, size: ClearSize, taken: readonly Berth[]): CorePart {
  const { face, span: [from, to] } = offer, shape = "half-turn";
  if (offer.depth < size.depth) {
    // Its landing, and so its door, is at the end that is nearer to the middle of the corridor.
    const front: Segment = from + to > face.length
      ? [pointAt(face, from + HALF, offer.depth - HALF), pointAt(face, from + HALF, HALF)]
      : [pointAt(face, to - HALF, HALF), pointAt(face, to - HALF, offer.depth - HALF)];
    return { ...offer, use: "stair", stair: { shape, front, depth: size.depth } };
  }
  const toWall = quay.deepest(offer) - 0.01;
  const deepens = toWall > offer.depth && toWall < offer.depth + LEAST_BEHIND_STAIR &&
    quay.isClear({ ...offer, depth: toWall }, taken);
  const depth = deepens ? toWall : offer.depth, start = depth - HALF - size.depth;
  const front: Segment = [pointAt(face, from + HALF, start), pointAt(face, to - HALF, start)];
  return { ...offer, depth, use: "stair", stair: { shape, front, depth: size.depth } };
}

function shaftOptions(
  quay: Quay,
  { shaft, plantRoom }: CoreNeeds["air"],
  taken: readonly CorePart[],
  target: Vec2,
): { offer: Offer; parts: CorePart[]; extra: number }[] {
  const length = shaft.length + INSIDE_WALL, depth = shaft.depth + INSIDE_WALL, junctions = junctionsOf(quay.network);
  const allowed = (face: Face): Span[] => {
    const near = (at: Vec2): boolean => Math.abs(vOf(face, at) + quay.width / 2) <= quay.width / 2 + 0.01;
    const shafts = taken.filter((part) => part.use === "shaft" && near(frontOf(part)));
    const around = (at: Vec2, reach: number): Span => [uOf(face, at) - reach, uOf(face, at) + reach];
    return gapsIn([SHAFT_FROM_END, face.length - SHAFT_FROM_END], [
      ...junctions.filter(near).map((at) => around(at, SHAFT_FROM_JUNCTION)),
      ...shafts.map((part) => around(frontOf(part), length / 2 + 0.5)),
    ]);
  };
  const meet = (free: Span, spans: readonly Span[]): Span[] =>
    spans.map(([from, to]) => [Math.max(from, free[0]), Math.min(to, free[1])]);
  if (!plantRoom) {
    return quay.offers(length, depth, taken, target, (face, free) => meet(free, allowed(face)))
      .map((offer) => ({ offer, parts: [{ ...offer, use: "shaft" }], extra: 0 }));
  }
  const margin = Math.max(0, (plantRoom.length - shaft.length) / 2), least = depth + plantRoom.depth + INSIDE_WALL;
  return [[PASSAGE, margin], [margin, PASSAGE]].flatMap(([before, after]) => {
    const within = (face: Face, free: Span): Span[] =>
      meet(free, allowed(face).map(([from, to]) => [from - before, to + after]));
    return quay.offers(before + length + after, least, taken, target, within).flatMap((offer) => {
      const [nearest, farthest] = quay.depthsBehind(offer),
        room: CorePart = { ...offer, use: "plant", depth: farthest };
      if (!quay.isClear(room, taken)) return [];
      const riser: CorePart = { ...offer, use: "shaft", span: [offer.span[0] + before, offer.span[1] - after], depth };
      return [{ offer, parts: [riser, room], extra: 2 * (farthest - nearest) + 0.5 * (farthest - least) }];
    });
  });
}

/** The shafts of a core. */
export function shaftsOf(core: readonly CorePart[]): Shaft[] {
  return core.filter(({ use }) => use === "shaft").map(({ face, span, depth }, i) => ({
    id: `shaft-${i}`,
    front: [pointAt(face, span[0] + HALF, HALF), pointAt(face, span[1] - HALF, HALF)],
    depth: depth - INSIDE_WALL,
  }));
}

/** The points of the corridors' centrelines that they must reach to serve a core. */
export function reachOf(core: readonly CorePart[], quay: Quay): Vec2[] {
  return core.flatMap(({ face, span, use }) => {
    const past = use === "shaft" ? SHAFT_FROM_END : 0;
    return [span[0] - past, span[1] + past].map((along) => {
      const point = pointAt(face, along, -quay.width / 2),
        own = quay.network.find((it) => liesOn(quay.centreAt(face, along), it))!;
      return liesOn(point, own) ? point : cheapest(own, (end) => distance2(end, point))!;
    });
  });
}
