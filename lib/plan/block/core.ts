import { type Bounds2, lengthOf, type Segment } from "../../geometry/polygon.ts";
import { distance2, lerp2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { Shaft } from "../../model/building.ts";
import { cheapest } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { BlockReserve, ClearSize } from "../../systems/reserve.ts";
import { CORE_SHARE, INSIDE_WALL, type StairPlan } from "../plan.ts";
import { gapsIn, middleOf, pointAt, type Span, uOf, vOf } from "./axes.ts";
import { type Bay, type BayOption, type Circulation, frontOf } from "./circulation.ts";
import { type CorridorFace, deadEndsOf, junctionsOf, liesOn, nearestOn, type Walk, walksOn } from "./corridors.ts";
import { isInRing } from "./forms.ts";
import { type LoadPoint, loadPointsOf, shaftTargets } from "./shaft_places.ts";

/** A stair, lift, shaft or air plant room, in the same place on every storey. */
export interface CorePart extends Bay {
  readonly use: "stair" | "lift" | "shaft" | "plant";
  readonly stair?: StairPlan;
}

/** A place that a part could take. */
export interface CorePlace {
  readonly option: BayOption;
  /** What speaks against it, in metres from the ideal place. */
  readonly drawback: number;
  /** What would stand there. */
  readonly parts: () => CorePart[];
}

/** What must stand in the core. */
export interface BlockCoreNeeds {
  readonly stairs: number;
  readonly stairSize: ClearSize;
  /** The least distance between the first two stairs. */
  readonly separation: number;
  readonly lifts: number;
  /** The corridor around a central core, inside which the parts should stand. */
  readonly ring?: Bounds2;
  readonly air: Pick<BlockReserve, "shafts" | "shaft" | "plantRoom">;
}

/** The size of the cell of a stair, a lift or a shaft with a clear size. */
export function withCoreWalls({ length, depth }: ClearSize): ClearSize {
  return { length: length + 2 * CORE_SHARE, depth: depth + 2 * CORE_SHARE };
}

/** The clear size of a lift's well, in metres. */
export const LIFT: ClearSize = { length: 1.8, depth: 1.9 };

const PASSAGE = 1.5; // m beside a shaft, to the plant room behind it
const SHAFT_FROM_END = 1.05; // m
const SHAFT_FROM_JUNCTION = 1.6; // m
const SHAFT_FROM_SHAFT = 0.5; // m
const STAIR_REACH = 30; // m that a stair may move from its ideal place, to keep its distance from another
const DARK_DEPTH = 6; // m of floor behind a stair
const LEAST_BEHIND_STAIR = 3.5; // m. Less than this holds no room, and becomes a deeper landing.
// What each drawback is worth, in metres from the ideal place. Those of a plant room are for each metre of its depth.
const SIDEWAYS = 9;
const BLOCKING = 3;
const DARK = 4;
const SLANTED_PLANT = 2;
const OVERSIZE_PLANT = 0.5;

/** Where a stair could stand near a target: square to the corridor, or sideways. */
export function stairChoices(
  circulation: Circulation,
  size: ClearSize,
  taken: readonly CorePart[],
  target: Vec2,
): CorePlace[] {
  const { length, depth } = withCoreWalls(size);
  return [[length, depth], [depth, length]]
    .flatMap(([along, away]) => circulation.options(along, away, taken, target, { leastReach: STAIR_REACH }))
    .map((option) => ({
      option,
      drawback: (option.depth < size.depth ? SIDEWAYS : 0) + backingCost(circulation, option),
      parts: () => [stairIn(circulation, option, size, taken)],
    }));
}

/** Where a lift could stand near a target. */
export function liftChoices(circulation: Circulation, taken: readonly CorePart[], target: Vec2): CorePlace[] {
  const { length, depth } = withCoreWalls(LIFT);
  return circulation.options(length, depth, taken, target)
    .map((option) => ({ option, drawback: 0, parts: () => [{ ...option, use: "lift" }] }));
}

/** Where a shaft could stand near a target, with its plant room if it has one. */
export function shaftChoices(
  circulation: Circulation,
  { shaft, plantRoom }: BlockCoreNeeds["air"],
  taken: readonly CorePart[],
  target: Vec2,
): CorePlace[] {
  const { length, depth } = withCoreWalls(shaft);
  const shafts = taken.filter(({ use }) => use === "shaft").map(frontOf);
  // Each takeoff needs its own stretch of trunk. The bay may reach past that, `before` and `after` the shaft.
  const clearOfTees = (before: number, after: number) => (face: CorridorFace, free: Span): Span[] => {
    const around = (points: readonly Vec2[], reach: number): Span[] =>
      points.filter((at) => Math.abs(vOf(face, at) + circulation.width / 2) <= circulation.width / 2 + 0.01)
        .map((at) => [uOf(face, at) - reach, uOf(face, at) + reach]);
    const tees = [
      ...around(circulation.junctions, SHAFT_FROM_JUNCTION),
      ...around(shafts, length / 2 + SHAFT_FROM_SHAFT),
    ];
    return gapsIn([SHAFT_FROM_END, face.length - SHAFT_FROM_END], tees)
      .map(([from, to]) => [Math.max(from - before, free[0]), Math.min(to + after, free[1])]);
  };
  if (!plantRoom) {
    return circulation.options(length, depth, taken, target, { within: clearOfTees(0, 0) })
      .map((option) => ({ option, drawback: 0, parts: () => [{ ...option, use: "shaft" }] }));
  }
  const margin = Math.max(0, (plantRoom.length - shaft.length) / 2);
  const least = depth + plantRoom.depth + INSIDE_WALL;
  // A plant room runs to the outside wall, so in a deep plate only the outermost corridors can have one.
  const roomAt = (option: BayOption): CorePart => ({
    ...option,
    use: "plant",
    depth: circulation.depthsBehind(option)[1],
  });
  const getsOut = (option: BayOption): boolean => circulation.isClear(roomAt(option), taken);
  return [[PASSAGE, margin], [margin, PASSAGE]].flatMap(([before, after]) =>
    circulation.options(before + length + after, least, taken, target, {
      within: clearOfTees(before, after),
      accepts: getsOut,
    }).map(
      (option) => {
        const [nearest, farthest] = circulation.depthsBehind(option);
        const riser: CorePart = {
          ...option,
          use: "shaft",
          span: [option.span[0] + before, option.span[1] - after],
          depth,
        };
        const drawback = SLANTED_PLANT * (farthest - nearest) + OVERSIZE_PLANT * (farthest - least);
        return { option, drawback, parts: () => [riser, roomAt(option)] };
      },
    )
  );
}

/** Floor with no outside wall near suits a stair. In the mouth of a narrow wing, a stair would cut the wing off. */
function backingCost(circulation: Circulation, { face, span, depth }: Bay): number {
  const behindAt = (at: number): number => circulation.toWall(pointAt(face, at), face.v) - depth;
  const behind = behindAt(middleOf(span));
  if (behind < LEAST_BEHIND_STAIR) return 0;
  return Math.min(behind, behindAt(span[0] - PASSAGE), behindAt(span[1] + PASSAGE)) > DARK_DEPTH ? -DARK : BLOCKING;
}

function stairIn(circulation: Circulation, option: Bay, size: ClearSize, taken: readonly Bay[]): CorePart {
  const { face, span: [from, to] } = option;
  const shape = "half-turn";
  if (option.depth < size.depth) {
    // Its landing, and so its door, is at the end that is nearer to the middle of the corridor.
    const front: Segment = from + to > face.length
      ? [pointAt(face, from + CORE_SHARE, option.depth - CORE_SHARE), pointAt(face, from + CORE_SHARE, CORE_SHARE)]
      : [pointAt(face, to - CORE_SHARE, CORE_SHARE), pointAt(face, to - CORE_SHARE, option.depth - CORE_SHARE)];
    return { ...option, use: "stair", stair: { shape, front, depth: size.depth } };
  }
  const toWall = circulation.deepest(option) - 0.01;
  const deepens = toWall > option.depth && toWall < option.depth + LEAST_BEHIND_STAIR &&
    circulation.isClear({ ...option, depth: toWall }, taken);
  const depth = deepens ? toWall : option.depth;
  const start = depth - CORE_SHARE - size.depth;
  const front: Segment = [pointAt(face, from + CORE_SHARE, start), pointAt(face, to - CORE_SHARE, start)];
  return { ...option, depth, use: "stair", stair: { shape, front, depth: size.depth } };
}

/** The shafts of a core. */
export function shaftsOf(core: readonly CorePart[]): Shaft[] {
  return core.filter(({ use }) => use === "shaft").map(({ face, span, depth }, i) => ({
    id: `shaft-${i}`,
    front: [pointAt(face, span[0] + CORE_SHARE, CORE_SHARE), pointAt(face, span[1] - CORE_SHARE, CORE_SHARE)],
    depth: depth - 2 * CORE_SHARE,
  }));
}

/** The points of the corridors' centrelines that they must reach to serve a core. */
export function reachOf(core: readonly CorePart[], circulation: Circulation): Vec2[] {
  return core.flatMap(({ face, span, use }) => {
    const past = use === "shaft" ? SHAFT_FROM_END : 0;
    return [span[0] - past, span[1] + past].map((along) => {
      const point = pointAt(face, along, -circulation.width / 2);
      const own = circulation.network.find((it) => liesOn(circulation.centreAt(face, along), it))!;
      return liesOn(point, own) ? point : cheapest(own, (end) => distance2(end, point))!;
    });
  });
}

const LONGEST_DEAD_END = 15.2; // m, in sprinklered buildings
const LONGEST_WALK = 45; // m along corridors, in sprinklered buildings
const LEEWAY = 2; // m by which a stair aims within a limit, because it may not get its ideal place
const FROM_FAR_END = 4; // m, of the second stair
const LONG_CORRIDOR = 70; // m. It will need a stair at each end, so the first stands in the middle.
const CROWDED_FRONTAGE = 0.45; // The share of the corridors' outer walls from which plant rooms are crowded.
const MOST_STAIRS = 40;
const SHAFT_PULL = 2; // How many times more their ideal places matter to shafts that share a floor.
// What each drawback is worth, in metres from the ideal place.
const SEEDED_SPREAD = 9;
const WASTE = 3.5;
const ACROSS = 3;
const TOO_CLOSE = 12;
const PAST_THE_ROOMS = 1.5;
const OUTSIDE_RING = 40;
const CROWDED_GAP = 20; // for each metre that a plant room leaves beside it, where they are crowded

/**
 * Places the core along the corridors of `circulation`, by preference on the stretches `inner`, and less strictly with
 * `random`. Gives the name of what did not fit instead, if anything.
 */
export function placeCore(
  circulation: Circulation,
  inner: readonly Segment[],
  needs: BlockCoreNeeds,
  shaftsFirst: boolean,
  random?: Random,
): CorePart[] | string {
  const core = new Core(circulation, inner, needs, random);
  if (shaftsFirst && !core.addShafts()) return "air shafts";
  if (!core.addStairs()) return needs.stairs > 1 ? `${needs.stairs} stairs` : "stair";
  for (let i = 0; i < needs.lifts; i++) if (!core.addLift()) return i ? `${needs.lifts} lifts` : "lift";
  return shaftsFirst || core.addShafts() ? core.parts : "air shafts";
}

/** A core while its parts are placed. Each `add` method says whether it found room. */
class Core {
  readonly parts: CorePart[] = [];
  readonly #loadPoints: readonly LoadPoint[];
  readonly #points: readonly Vec2[];
  /** The points on the corridors in front of the stairs. */
  readonly #doors: Vec2[] = [];
  readonly #deadEnds: readonly Vec2[];
  readonly #walk: Walk;
  /** The ends of the longest walk. */
  readonly #spine: Segment;

  constructor(
    readonly circulation: Circulation,
    readonly inner: readonly Segment[],
    readonly needs: BlockCoreNeeds,
    readonly random?: Random,
  ) {
    this.#loadPoints = loadPointsOf(inner, circulation.walls);
    this.#points = this.#loadPoints.map(({ at }) => at);
    this.#deadEnds = deadEndsOf(inner).map(([, end]) => end);
    this.#walk = walksOn(circulation.network);
    const farthestFrom = (from: Vec2): Vec2 =>
      cheapest([...this.#deadEnds, ...this.#points], (at) => -this.#walk(from, at))!;
    const last = farthestFrom(this.#points[0]);
    this.#spine = needs.ring ? [needs.ring.min, needs.ring.max] : [farthestFrom(last), last];
  }

  /** Two stairs go toward the ends of the longest walk, and more where a dead end or a walk would be too long. */
  addStairs(): boolean {
    const { stairs: fewest, separation } = this.needs;
    const length = this.#walk(...this.#spine);
    if (!fewest) return true;
    const first = fewest === 1 || length > LONG_CORRIDOR
      ? length / 2
      : Math.min(length / 2, LONGEST_DEAD_END - LEEWAY, Math.max(0, length - separation - LEEWAY));
    // The stairs of a central core stand at its opposite corners.
    const targets = this.needs.ring
      ? this.#spine
      : [first, Math.max(length - FROM_FAR_END, length / 2)].map((distance) => this.#onSpine(distance));
    if (!targets.slice(0, fewest).every((target) => this.#addStair(target))) return false;
    if (fewest === 1) return true;
    const junctions = junctionsOf(this.inner);
    for (const end of this.#deadEnds) {
      if (this.#toNearest(end, [...this.#doors, ...junctions]) > LONGEST_DEAD_END) this.#addStair(end);
    }
    const walks = new Map(this.#points.map((at) => [at, this.#toNearest(at, this.#doors)]));
    for (let i = 0; i < MOST_STAIRS; i++) {
      const [worst, longest] = cheapest(walks, ([, walk]) => -walk)!;
      if (this.#doors.length >= fewest && longest <= LONGEST_WALK || !this.#addStair(worst)) break;
      for (const [at, walk] of walks) walks.set(at, Math.min(walk, this.#walk(this.#doors.at(-1)!, at)));
    }
    return this.#stairs().length >= fewest;
  }

  /** A lift stands beside the first stair, on the side toward the middle. */
  addLift(): boolean {
    const { circulation } = this;
    const [main] = this.#stairs();
    const middle = this.#onSpine(this.#walk(...this.#spine) / 2);
    const target = main ? nearestOn(circulation.network, lerp2(frontOf(main), middle, 0.02)) : middle;
    return this.#take(
      liftChoices(circulation, this.parts, target),
      target,
      ({ face }) => face === main?.face ? 0 : ACROSS,
    );
  }

  /** Shafts share the floor evenly. Where their plant rooms fill much of the facade, they stand side by side. */
  addShafts(): boolean {
    const { air, ring } = this.needs;
    // Each takeoff needs its own stretch of trunk.
    if (air.shafts * air.shaft.length > lengthOf(this.circulation.network)) return false;
    const pull = air.shafts > 1 ? SHAFT_PULL : 1;
    const frontage = lengthOf(this.circulation.network) * (ring ? 1 : 2);
    const isCrowded = air.plantRoom && air.shafts * (air.shaft.length + PASSAGE) > CROWDED_FRONTAGE * frontage;
    const gapCost = ({ gap }: BayOption): number => isCrowded ? CROWDED_GAP * gap : 0;
    return shaftTargets(this.#loadPoints, air.shafts, this.#walk)
      .every((target) => this.#take(shaftChoices(this.circulation, air, this.parts, target), target, gapCost, pull));
  }

  #addStair(target: Vec2): boolean {
    const { stairSize, separation, ring } = this.needs;
    // From a long side of a central core, a stair runs right through it and leaves no corner over.
    const offSide = ({ face }: BayOption): number =>
      ring && face.length < Math.max(...sub2(ring.max, ring.min)) - 0.01 ? SIDEWAYS : 0;
    const others = this.#stairs().map(frontOf);
    const crowding = (option: BayOption): number =>
      others.length === 1 ? TOO_CLOSE * Math.max(0, separation + 0.5 - distance2(frontOf(option), others[0])) : 0;
    return this.#take(
      stairChoices(this.circulation, stairSize, this.parts, target),
      target,
      (option) => crowding(option) + offSide(option),
    );
  }

  #take(choices: readonly CorePlace[], target: Vec2, extraCost: (option: BayOption) => number, pull = 1): boolean {
    const { circulation, inner, random } = this;
    const best = cheapest(choices, ({ option, drawback }) => {
      const at = circulation.centreAt(option.face, middleOf(option.span));
      const outlying = inner === circulation.network ? 0 : distance2(nearestOn(inner, at), at);
      return pull * this.#walk(target, at) + WASTE * option.waste + (random?.between(0, SEEDED_SPREAD) ?? 0) +
        PAST_THE_ROOMS * outlying + drawback + extraCost(option) +
        (isInRing(this.needs.ring, frontOf(option)) ? 0 : OUTSIDE_RING);
    });
    for (const part of best?.parts() ?? []) {
      this.parts.push(part);
      if (part.stair) this.#doors.push(circulation.centreAt(part.face, middleOf(part.span)));
    }
    return best !== undefined;
  }

  /** The point that is nearest to a distance along the longest walk. */
  #onSpine(distance: number): Vec2 {
    const [first, last] = this.#spine;
    const walk = this.#walk;
    const rest = walk(first, last) - distance;
    return cheapest(this.#points, (at) => Math.abs(walk(first, at) - distance) + Math.abs(walk(last, at) - rest))!;
  }

  #toNearest(at: Vec2, places: readonly Vec2[]): number {
    return Math.min(...places.map((place) => this.#walk(place, at)));
  }

  #stairs(): CorePart[] {
    return this.parts.filter(({ use }) => use === "stair");
  }
}
