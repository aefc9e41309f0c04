import type { Segment } from "../../geometry/polygon.ts";
import { distance2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapest } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { frontOf, type Offer, type Quay } from "./berths.ts";
import { type Choice, type CoreNeeds, type CorePart, liftChoices, shaftChoices, stairChoices } from "./core_parts.ts";
import { deadEndsOf, junctionsOf, nearestOn } from "./corridors.ts";
import { middleOf } from "./spans.ts";
import { shaftTargets, type Station, stationsOf } from "./stations.ts";
import { type Walk, walksOn } from "./walks.ts";

const LONGEST_DEAD_END = 15.2, LONGEST_WALK = 45; // m along corridors, in sprinklered buildings
const LEEWAY = 2; // m by which a stair aims within a limit, because it may not get its ideal place
const FROM_FAR_END = 4; // m, of the second stair
const LONG_CORRIDOR = 70; // m. It will need a stair at each end, so the first stands in the middle.
const MOST_STAIRS = 40;
const SHAFT_PULL = 2; // How many times more their ideal places matter to shafts that share a floor.
// What each drawback is worth, in metres from the ideal place.
const WHIM = 9, WASTE = 3.5, ACROSS = 3, TOO_CLOSE = 12, PAST_THE_ROOMS = 1.5;

/**
 * Places the core along the corridors of `quay`, by preference on the stretches `inner`, and less strictly with
 * `random`. Gives the name of what did not fit instead, if anything.
 */
export function placeCore(
  quay: Quay,
  inner: readonly Segment[],
  needs: CoreNeeds,
  shaftsFirst: boolean,
  random?: Random,
): CorePart[] | string {
  const core = new Core(quay, inner, needs, random);
  if (shaftsFirst && !core.addShafts()) return "air shafts";
  if (!core.addStairs()) return needs.stairs > 1 ? `${needs.stairs} stairs` : "stair";
  for (let i = 0; i < needs.lifts; i++) if (!core.addLift()) return "lift";
  return shaftsFirst || core.addShafts() ? core.parts : "air shafts";
}

/** A core while its parts are placed. Each `add` method says whether it found room. */
class Core {
  readonly parts: CorePart[] = [];
  readonly #stations: readonly Station[];
  readonly #points: readonly Vec2[];
  readonly #deadEnds: readonly Vec2[];
  readonly #walk: Walk;
  /** The ends of the longest walk. */
  readonly #spine: Segment;

  constructor(
    readonly quay: Quay,
    readonly inner: readonly Segment[],
    readonly needs: CoreNeeds,
    readonly random?: Random,
  ) {
    this.#stations = stationsOf(inner, quay.walls);
    this.#points = this.#stations.map(({ at }) => at);
    this.#deadEnds = deadEndsOf(inner).map(([, end]) => end);
    this.#walk = walksOn(quay.network);
    const farthestFrom = (from: Vec2): Vec2 =>
      cheapest([...this.#deadEnds, ...this.#points], (at) => -this.#walk(from, at))!;
    const last = farthestFrom(this.#points[0]);
    this.#spine = [farthestFrom(last), last];
  }

  /** Two stairs go toward the ends of the longest walk, and more where a dead end or a walk would be too long. */
  addStairs(): boolean {
    const { stairs: fewest, separation } = this.needs, length = this.#walk(...this.#spine);
    if (!fewest) return true;
    const first = fewest === 1 || length > LONG_CORRIDOR
      ? length / 2
      : Math.min(length / 2, LONGEST_DEAD_END - LEEWAY, Math.max(0, length - separation - LEEWAY));
    if (!this.#addStair(this.#onSpine(first))) return false;
    if (fewest === 1) return true;
    if (!this.#addStair(this.#onSpine(Math.max(length - FROM_FAR_END, length / 2)))) return false;
    const junctions = junctionsOf(this.inner);
    for (const end of this.#deadEnds) {
      if (this.#toNearest(end, [...this.#stairDoors(), ...junctions]) > LONGEST_DEAD_END) this.#addStair(end);
    }
    for (let i = 0; i < MOST_STAIRS; i++) {
      const doors = this.#stairDoors(), worst = cheapest(this.#points, (at) => -this.#toNearest(at, doors))!;
      if (doors.length >= fewest && this.#toNearest(worst, doors) <= LONGEST_WALK || !this.#addStair(worst)) break;
    }
    return this.#stairs().length >= fewest;
  }

  /** A lift stands beside the first stair, on the side toward the middle. */
  addLift(): boolean {
    const { quay } = this, [main] = this.#stairs(), middle = this.#onSpine(this.#walk(...this.#spine) / 2);
    const target = main ? nearestOn(quay.network, lerp2(frontOf(main), middle, 0.02)) : middle;
    return this.#take(liftChoices(quay, this.parts, target), target, ({ face }) => face === main?.face ? 0 : ACROSS);
  }

  /** Shafts share the floor evenly. */
  addShafts(): boolean {
    const { air } = this.needs, pull = air.shafts > 1 ? SHAFT_PULL : 1;
    return shaftTargets(this.#stations, air.shafts, this.#walk)
      .every((target) => this.#take(shaftChoices(this.quay, air, this.parts, target), target, () => 0, pull));
  }

  #addStair(target: Vec2): boolean {
    const { stairSize, separation } = this.needs, others = this.#stairs().map(frontOf);
    const crowding = (offer: Offer): number =>
      others.length === 1 ? TOO_CLOSE * Math.max(0, separation + 0.5 - distance2(frontOf(offer), others[0])) : 0;
    return this.#take(stairChoices(this.quay, stairSize, this.parts, target), target, crowding);
  }

  #take(choices: readonly Choice[], target: Vec2, extraCost: (offer: Offer) => number, pull = 1): boolean {
    const { quay, inner, random } = this;
    const best = cheapest(choices, ({ offer, drawback }) => {
      const at = quay.centreAt(offer.face, middleOf(offer.span));
      const outlying = inner === quay.network ? 0 : distance2(nearestOn(inner, at), at);
      return pull * this.#walk(target, at) + WASTE * offer.waste + (random?.between(0, WHIM) ?? 0) +
        PAST_THE_ROOMS * outlying + drawback + extraCost(offer);
    });
    if (best) this.parts.push(...best.parts());
    return best !== undefined;
  }

  /** The station that is nearest to a distance along the longest walk. */
  #onSpine(distance: number): Vec2 {
    const [first, last] = this.#spine, walk = this.#walk, rest = walk(first, last) - distance;
    return cheapest(this.#points, (at) => Math.abs(walk(first, at) - distance) + Math.abs(walk(last, at) - rest))!;
  }

  #toNearest(at: Vec2, places: readonly Vec2[]): number {
    return Math.min(...places.map((place) => this.#walk(place, at)));
  }

  #stairs(): CorePart[] {
    return this.parts.filter(({ use }) => use === "stair");
  }

  #stairDoors(): Vec2[] {
    return this.#stairs().map(({ face, span }) => this.quay.centreAt(face, middleOf(span)));
  }
}
