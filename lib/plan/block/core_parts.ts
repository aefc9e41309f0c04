import type { Segment } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
import { distance2, type Vec2 } from "../../geometry/vec2.ts";
import type { Shaft } from "../../model/building.ts";
import { cheapest } from "../../model/lists.ts";
import { INSIDE_WALL, type StairPlan } from "../plan.ts";
import type { BlockReserve, ClearSize } from "../../systems/reserve.ts";
import { pointAt, uOf, vOf } from "./axes.ts";
import { type Berth, frontOf, type Offer, type Quay } from "./berths.ts";
import { type Face, liesOn } from "./corridors.ts";
import { gapsIn, middleOf, type Span } from "./spans.ts";

/** A stair, lift, shaft or air plant room, in the same place on every storey. */
export interface CorePart extends Berth {
  readonly use: "stair" | "lift" | "shaft" | "plant";
  readonly stair?: StairPlan;
}

/** A place that a part could take. */
export interface Choice {
  readonly offer: Offer;
  /** What speaks against it, in metres from the ideal place. */
  readonly drawback: number;
  /** What would stand there. */
  readonly parts: () => CorePart[];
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

const HALF_WALL = INSIDE_WALL / 2;
const LIFT: ClearSize = { length: 1.8, depth: 1.9 };
const PASSAGE = 1.5; // m beside a shaft, to the plant room behind it
const SHAFT_FROM_END = 1.05, SHAFT_FROM_JUNCTION = 1.6, SHAFT_FROM_SHAFT = 0.5; // m
const DARK_DEPTH = 6; // m of floor behind a stair
const LEAST_BEHIND_STAIR = 2.7; // m. Less than this becomes a deeper landing.
// What each drawback is worth, in metres from the ideal place. Those of a plant room are for each metre of its depth.
const SIDEWAYS = 9, BLOCKING = 3, DARK = 4, SLANTED_PLANT = 2, OVERSIZE_PLANT = 0.5;

/** Where a stair could stand near a target: square to the corridor, or sideways. */
export function stairChoices(quay: Quay, size: ClearSize, taken: readonly CorePart[], target: Vec2): Choice[] {
  const length = size.length + INSIDE_WALL, depth = size.depth + INSIDE_WALL;
  return [...quay.offers(length, depth, taken, target), ...quay.offers(depth, length, taken, target)].map((offer) => ({
    offer,
    drawback: (offer.depth < size.depth ? SIDEWAYS : 0) + backingCost(quay, offer),
    parts: () => [stairIn(quay, offer, size, taken)],
  }));
}

/** Where a lift could stand near a target. */
export function liftChoices(quay: Quay, taken: readonly CorePart[], target: Vec2): Choice[] {
  return quay.offers(LIFT.length + INSIDE_WALL, LIFT.depth + INSIDE_WALL, taken, target)
    .map((offer) => ({ offer, drawback: 0, parts: () => [{ ...offer, use: "lift" }] }));
}

/** Where a shaft could stand near a target, with its plant room if it has one. */
export function shaftChoices(
  quay: Quay,
  { shaft, plantRoom }: CoreNeeds["air"],
  taken: readonly CorePart[],
  target: Vec2,
): Choice[] {
  const length = shaft.length + INSIDE_WALL, depth = shaft.depth + INSIDE_WALL;
  const shafts = taken.filter(({ use }) => use === "shaft").map(frontOf);
  // Each takeoff needs its own stretch of trunk. The berth may reach past that, `before` and `after` the shaft.
  const clearOfTees = (before: number, after: number) => (face: Face, free: Span): Span[] => {
    const around = (points: readonly Vec2[], reach: number): Span[] =>
      points.filter((at) => Math.abs(vOf(face, at) + quay.width / 2) <= quay.width / 2 + 0.01)
        .map((at) => [uOf(face, at) - reach, uOf(face, at) + reach]);
    const tees = [...around(quay.junctions, SHAFT_FROM_JUNCTION), ...around(shafts, length / 2 + SHAFT_FROM_SHAFT)];
    return gapsIn([SHAFT_FROM_END, face.length - SHAFT_FROM_END], tees)
      .map(([from, to]) => [Math.max(from - before, free[0]), Math.min(to + after, free[1])]);
  };
  if (!plantRoom) {
    return quay.offers(length, depth, taken, target, clearOfTees(0, 0))
      .map((offer) => ({ offer, drawback: 0, parts: () => [{ ...offer, use: "shaft" }] }));
  }
  const margin = Math.max(0, (plantRoom.length - shaft.length) / 2), least = depth + plantRoom.depth + INSIDE_WALL;
  // A plant room runs to the outside wall, so in a deep plate only the outermost corridors can have one.
  const roomAt = (offer: Offer): CorePart => ({ ...offer, use: "plant", depth: quay.depthsBehind(offer)[1] });
  const getsOut = (offer: Offer): boolean => quay.isClear(roomAt(offer), taken);
  return [[PASSAGE, margin], [margin, PASSAGE]].flatMap(([before, after]) =>
    quay.offers(before + length + after, least, taken, target, clearOfTees(before, after), getsOut).map((offer) => {
      const [nearest, farthest] = quay.depthsBehind(offer);
      const riser: CorePart = { ...offer, use: "shaft", span: [offer.span[0] + before, offer.span[1] - after], depth };
      const drawback = SLANTED_PLANT * (farthest - nearest) + OVERSIZE_PLANT * (farthest - least);
      return { offer, drawback, parts: () => [riser, roomAt(offer)] };
    })
  );
}

/** Floor with no outside wall near suits a stair. In the mouth of a narrow wing, a stair would cut the wing off. */
function backingCost(quay: Quay, { face, span, depth }: Berth): number {
  const behindAt = (at: number): number => rayLength(pointAt(face, at), face.v, quay.walls) - depth;
  const behind = behindAt(middleOf(span));
  if (behind < LEAST_BEHIND_STAIR) return 0;
  return Math.min(behind, behindAt(span[0] - PASSAGE), behindAt(span[1] + PASSAGE)) > DARK_DEPTH ? -DARK : BLOCKING;
}

function stairIn(quay: Quay, offer: Berth, size: ClearSize, taken: readonly Berth[]): CorePart {
  const { face, span: [from, to] } = offer, shape = "half-turn";
  if (offer.depth < size.depth) {
    // Its landing, and so its door, is at the end that is nearer to the middle of the corridor.
    const front: Segment = from + to > face.length
      ? [pointAt(face, from + HALF_WALL, offer.depth - HALF_WALL), pointAt(face, from + HALF_WALL, HALF_WALL)]
      : [pointAt(face, to - HALF_WALL, HALF_WALL), pointAt(face, to - HALF_WALL, offer.depth - HALF_WALL)];
    return { ...offer, use: "stair", stair: { shape, front, depth: size.depth } };
  }
  const toWall = quay.deepest(offer) - 0.01;
  const deepens = toWall > offer.depth && toWall < offer.depth + LEAST_BEHIND_STAIR &&
    quay.isClear({ ...offer, depth: toWall }, taken);
  const depth = deepens ? toWall : offer.depth, start = depth - HALF_WALL - size.depth;
  const front: Segment = [pointAt(face, from + HALF_WALL, start), pointAt(face, to - HALF_WALL, start)];
  return { ...offer, depth, use: "stair", stair: { shape, front, depth: size.depth } };
}

/** The shafts of a core. */
export function shaftsOf(core: readonly CorePart[]): Shaft[] {
  return core.filter(({ use }) => use === "shaft").map(({ face, span, depth }, i) => ({
    id: `shaft-${i}`,
    front: [pointAt(face, span[0] + HALF_WALL, HALF_WALL), pointAt(face, span[1] - HALF_WALL, HALF_WALL)],
    depth: depth - INSIDE_WALL,
  }));
}

/** The points of the corridors' centrelines that they must reach to serve a core. */
export function reachOf(core: readonly CorePart[], quay: Quay): Vec2[] {
  return core.flatMap(({ face, span, use }) => {
    const past = use === "shaft" ? SHAFT_FROM_END : 0;
    return [span[0] - past, span[1] + past].map((along) => {
      const point = pointAt(face, along, -quay.width / 2);
      const own = quay.network.find((it) => liesOn(quay.centreAt(face, along), it))!;
      return liesOn(point, own) ? point : cheapest(own, (end) => distance2(end, point))!;
    });
  });
}
