import { clamp } from "../../geometry/clamp.ts";
import { areaOf, boundsOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { distance2, type Vec2 } from "../../geometry/vec2.ts";
import { Refusal } from "../../model/errors.ts";
import { sumOf } from "../../model/lists.ts";
import { streamOf } from "../../model/random.ts";
import { isOutdoors } from "../../model/uses.ts";
import { FlatPlanner } from "../flats/divide_floor.ts";
import { INSIDE_WALL, OUTSIDE_WALL, type SpacePlan } from "../plan.ts";
import { hasBlockedRoom } from "./access.ts";
import type { BandRules } from "./alignments.ts";
import { Circulation, frontOf } from "./circulation.ts";
import { type BlockCoreNeeds, type CorePart, LIFT, placeCore, reachOf, withCoreWalls } from "./core.ts";
import { trimmed, withoutStubs } from "./corridors.ts";
import { type Entrance, LOBBY_WIDTHS } from "./entrances.ts";
import { type BlockForm, corridorsOf, landingIn, ringIn } from "./forms.ts";
import { networkAround, networksOf } from "./network.ts";
import { type FloorProgram, openShareOf } from "./program.ts";
import { steppedBack } from "./set_back.ts";
import { type PlanSizes, planStorey, type StoreyBrief } from "./storey.ts";
import { wasteOf } from "./waste.ts";

/** Storeys that share a plan. */
export interface Tier {
  readonly name: string;
  readonly program: FloorProgram;
  readonly entrance?: Entrance;
  /** How far it steps back from the footprint, where the core lets it. */
  readonly setBack?: number;
}

/** The plan of one tier. */
export interface TierPlan {
  readonly outline: Polygon;
  readonly corridors: readonly Segment[];
  readonly spaces: readonly SpacePlan[];
}

/** Plans for all tiers, around one core. */
export interface BlockLayout {
  readonly core: readonly CorePart[];
  readonly tiers: readonly TierPlan[];
}

/** A core, with the plan of the typical tier around it. */
export interface Scheme {
  readonly core: readonly CorePart[];
  readonly briefOf: (tier: Tier) => StoreyBrief;
  readonly spaces: readonly SpacePlan[];
  readonly waste: number;
  /** Whether its flats are still single spaces, with no rooms. */
  readonly isSketch: boolean;
}

const ROOMS = {
  shallowest: 2.75,
  ample: 3.4,
  usual: 6,
  deepest: 9.5,
  outermost: 7.5,
  darkWorth: 0.8,
  leastGain: 12,
  narrowest: 2.9,
};
const HOMES = {
  shallowest: 3.3,
  ample: 5.8,
  usual: 7,
  deepest: 10,
  outermost: 9,
  darkWorth: 0.4,
  leastGain: 26,
  narrowest: 6.8,
};
// m between a dead end and the outside wall, in the order in which they are tried
const END_GAPS = { homes: [7.2, 0, 6, 4.5], landing: [4, 0], rooms: [0] } as const;
// An open office may take the end of a wing: how often it does, and its depth in m and as a share of the floor's length.
const OPEN_END = { chance: 0.6, least: 5, most: 8.5, share: 0.22 } as const;
const OPEN_END_FLOOR = { one: 300, all: 520 } as const; // m², so that the corridor stays long enough for closed rooms
const FLAT_DOORS = 4; // m of a landing's side that the doors of two flats take
const LONGER_LANDINGS = [0, 1.5, 3]; // m more than the core and the doors need, in the order in which they are tried
const STUB = 3.5; // m. A shorter dead end serves no room.
const LANDING_FLOOR = 230; // m² up to which a corridor of rooms shrinks to a landing
const PAST_A_HOME = 2; // m beyond the usual band, within which an apartment on the corner reaches the corridor
const CROWN_GAP = { least: 3, spare: 0.5 } as const; // m that the core keeps from the ends, for a crown
const CROWDED_STAIRS = 0.2; // The share of a floor that it is worth to have the stairs far enough apart.

/** Plans the tiers of one block around any network of corridors. What does not fit is given by name instead. */
export class BlockPlanner {
  readonly #rules: BandRules;
  /** Whether the typical tier holds apartments. */
  readonly #homes: boolean;
  readonly #typical: Tier;
  readonly #needs: BlockCoreNeeds;
  readonly #flats: FlatPlanner;

  constructor(
    readonly outline: Polygon,
    readonly tiers: readonly Tier[],
    needs: Omit<BlockCoreNeeds, "separation" | "ring">,
    readonly sizes: PlanSizes,
    readonly seed: string,
    readonly form: BlockForm = "slab",
  ) {
    const { min, max } = boundsOf(outline.outer);
    const stairDepth = withCoreWalls(needs.stairSize).depth;
    const stairBand = needs.stairs ? stairDepth + OUTSIDE_WALL.block : 0;
    this.#typical = tiers.findLast(({ setBack }) => !setBack) ?? tiers[0];
    const width = sizes.corridorWidth + INSIDE_WALL;
    const ring = form === "central-core" ? ringIn(outline, width, stairDepth) : undefined;
    // The way between the stairs of a central core leads around it, so they may stand closer.
    this.#needs = { ...needs, ring, separation: distance2(min, max) / (ring ? 4 : 3) };
    this.#flats = new FlatPlanner(seed);
    this.#homes = this.#typical.program.dwellings !== undefined;
    this.#rules = { ...this.#homes ? HOMES : ROOMS, width, stairBand };
  }

  /** The networks of corridors that suit the form, the most promising first. */
  networks(): Iterator<Segment[]> {
    const { outline } = this;
    const { ring, stairs, stairSize, lifts, air } = this.#needs;
    if (ring) return [networkAround(corridorsOf(ring), outline, this.#rules)].values();
    if (this.form === "slab") return networksOf(outline, this.#rules, !this.#homes);
    const wells = stairs * stairSize.length + lifts * LIFT.length + air.shafts * air.shaft.length + LOBBY_WIDTHS.least;
    return LONGER_LANDINGS.map((extra) => [landingIn(outline, wells / 2 + FLAT_DOORS + extra)]).values();
  }

  /** One variant of the core on a network, and the typical tier around it. Variant 0 is not seeded. */
  scheme(grown: readonly Segment[], variant: number): Scheme | string {
    const { outline, sizes, form } = this;
    const rules = this.#rules;
    const homes = this.#homes;
    const longestStub = homes && END_GAPS.homes[variant % END_GAPS.homes.length] ? rules.usual + PAST_A_HOME : STUB;
    const circulation = new Circulation(outline, withoutStubs(grown, longestStub), rules);
    const core = this.#coreOn(circulation, variant);
    if (typeof core === "string") return core;
    const keep = reachOf(core, circulation);
    const briefOf = ({ program, entrance, setBack = 0 }: Tier): StoreyBrief => {
      const plate = steppedBack(circulation, core, setBack);
      const network = trimmed(plate.network, plate.walls, this.#endGaps(program, variant), keep);
      return {
        outline: plate.outline,
        footprint: outline,
        network,
        core,
        program,
        sizes,
        rules,
        entrance,
        form,
        ring: this.#needs.ring,
      };
    };
    const brief = briefOf(this.#typical);
    const spaces = this.#plan(this.#typical, brief, "sketch");
    if (typeof spaces === "string") return spaces;
    const waste = wasteOf(spaces, brief) + crowdingOf(core, this.#needs.separation);
    return waste < Infinity ? { core, briefOf, spaces, waste, isSketch: homes } : homes ? "apartments" : "rooms";
  }

  /** A sketch with the rooms of its flats. The floor that turns out to hold no flat adds to its waste. */
  detailed(sketch: Scheme): Scheme | string {
    const spaces = this.#plan(this.#typical, sketch.briefOf(this.#typical));
    if (typeof spaces === "string") return spaces;
    const inFlats = (all: readonly SpacePlan[]): number =>
      sumOf(all, ({ cell, dwelling, use }) => dwelling && !isOutdoors(use) ? areaOf(cell) : 0);
    const lost = Math.max(0, (inFlats(sketch.spaces) - inFlats(spaces)) / areaOf(this.outline) - GOOD_ENOUGH);
    return inFlats(spaces) ? { ...sketch, spaces, waste: sketch.waste + lost, isSketch: false } : "apartments";
  }

  /** A scheme with all its tiers. */
  completed({ core, briefOf, spaces: typical }: Scheme): BlockLayout | string {
    const blocked = "core and the rooms";
    // The typical tier is planned already, so a flaw in it saves planning the others.
    const typicalBrief = briefOf(this.#typical);
    if (hasBlockedRoom(typical, typicalBrief.outline)) return blocked;
    const tiers: TierPlan[] = [];
    for (const tier of this.tiers) {
      if (tier === this.#typical) {
        tiers.push({ outline: typicalBrief.outline, corridors: typicalBrief.network, spaces: typical });
        continue;
      }
      const brief = briefOf(tier);
      const spaces = this.#plan(tier, { ...brief, typical });
      if (typeof spaces === "string") return spaces;
      if (hasBlockedRoom(spaces, brief.outline)) return blocked;
      tiers.push({ outline: brief.outline, corridors: brief.network, spaces });
    }
    return { core, tiers };
  }

  // The core keeps to the corridors that every tier has, if it can.
  #coreOn(whole: Circulation, variant: number): CorePart[] | string {
    const setBack = Math.max(...this.tiers.map((tier) => tier.setBack ?? 0));
    const needs = this.#needs;
    const crownGap = setBack && Math.max(setBack, CROWN_GAP.least) + CROWN_GAP.spare;
    const gapToward = this.#endGaps(this.#typical.program, variant);
    const inner = trimmed(whole.network, whole.walls, (direction) => Math.max(gapToward(direction), crownGap), []);
    const random = variant ? streamOf(this.seed, "core", variant) : undefined;
    const shaftsFirst = needs.air.plantRoom !== undefined;
    const core = placeCore(new Circulation(this.outline, inner, this.#rules), inner, needs, shaftsFirst, random);
    return typeof core === "string"
      ? placeCore(whole, inner, needs, shaftsFirst !== (variant % 2 === 1), random)
      : core;
  }

  /** How far short of the outside wall a dead end stops, by the direction in which it points. */
  #endGaps(program: FloorProgram, variant: number): (direction: Vec2) => number {
    const area = areaOf(this.outline);
    if (this.form === "point-block") return () => 0;
    if (openShareOf(program) && area >= OPEN_END_FLOOR.one && variant % 3 < 2) {
      const gap = clamp(OPEN_END.share * boundsOf(this.outline.outer).max[0], OPEN_END.least, OPEN_END.most);
      const onlyEnd = area < OPEN_END_FLOOR.all ? streamOf(this.seed, "open end").pick([-1, 1]) : undefined;
      return (direction) => {
        const isOpen = onlyEnd
          ? Math.sign(direction[0] + direction[1]) === onlyEnd
          : streamOf(this.seed, "open end", ...direction.map(Math.round)).chance(OPEN_END.chance);
        return isOpen ? gap : 0;
      };
    }
    const isLanding = area < LANDING_FLOOR && program.corridor.use !== "lobby";
    const gaps = program.dwellings ? END_GAPS.homes : isLanding ? END_GAPS.landing : END_GAPS.rooms;
    return () => gaps[variant % gaps.length];
  }

  #plan(tier: Tier, brief: StoreyBrief, flats: "sketch" | "divide" = "divide"): SpacePlan[] | string {
    return planStorey(
      brief,
      (bands, storey) => this.#flats[flats](bands, storey),
      streamOf(this.seed, "plan", tier.name),
    );
  }
}

/** What it counts against a core, as a share of the floor, that no two of its stairs are `separation` apart. */
function crowdingOf(core: readonly CorePart[], separation: number): number {
  const stairs = core.filter(({ stair }) => stair).map(frontOf);
  const apart = Math.max(...stairs.flatMap((a) => stairs.map((b) => distance2(a, b))));
  return stairs.length > 1 && apart < separation ? CROWDED_STAIRS + 1 - apart / separation : 0;
}

/** A network, its place among the networks, and the number of a variant of its core. */
interface Try {
  readonly network: readonly Segment[];
  readonly rank: number;
  readonly variant: number;
}

const MOST_NETWORKS = 8;
const MOST_VARIANTS = 6;
// m² of floor planned in all, and bounds on the plans compared. The third is another core on the best network, which
// makes little difference to a floor that is larger than the whole budget. Over a vast one, all cores average out.
const SEARCH_AREA = 5000;
const VAST_FLOOR = 12_000; // m²
const COMPARED = { vast: 1, large: 2, fewest: 3, most: 14 } as const;
const GIVE_UP_AREA = 400_000; // m² of floor tried in all, so that a huge footprint is refused sooner
// Shares of a floor: waste that ends the search, and what each try forgives.
const GOOD_ENOUGH = 0.05;
const LATER_TRY = 0.006;
const LATER_NETWORK = 0.04; // The share of a floor that each less promising network must save.

/**
 * Plans the tiers of a block. It tries corridor networks and seeded variants of the core in turn, until the typical
 * storey wastes little floor, and keeps the best.
 */
export function layOut(planner: BlockPlanner): BlockLayout {
  const { outline } = planner;
  const area = areaOf(outline);
  const most = plansCompared(area);
  const found: { scheme: Scheme; cost: number }[] = [];
  let missing: string | undefined;
  // Returns the cheapest scheme that also fits the other tiers. It empties the list, so that none is tried twice.
  const bestFound = (): BlockLayout | undefined => {
    while (found.length) {
      const { scheme, cost } = found.sort((a, b) => a.cost - b.cost).shift()!;
      const next = scheme.isSketch ? planner.detailed(scheme) : planner.completed(scheme);
      if (typeof next === "string") missing = next;
      else if ("tiers" in next) return next;
      else found.unshift({ scheme: next, cost: cost + (next.waste - scheme.waste) });
    }
  };
  for (
    const { network, variant, rank } of inTurn(planner.networks()).take(Math.ceil(GIVE_UP_AREA / area))
  ) {
    const scheme = planner.scheme(network, variant);
    if (typeof scheme === "string") missing ??= scheme;
    else found.push({ scheme, cost: scheme.waste + LATER_NETWORK * rank + LATER_TRY / 2 * variant });
    const enough = found.length >= most || found.some(({ cost }) => cost <= GOOD_ENOUGH + LATER_TRY * found.length);
    const layout = enough && bestFound();
    if (layout) return layout;
  }
  return bestFound() ?? refuse(outline, missing);
}

function plansCompared(area: number): number {
  if (area > VAST_FLOOR) return COMPARED.vast;
  return area > SEARCH_AREA ? COMPARED.large : clamp(SEARCH_AREA / area, COMPARED.fewest, COMPARED.most);
}

function refuse(outline: Polygon, missing: string | undefined): never {
  const { min, max } = boundsOf(outline.outer);
  const size = `${(max[0] - min[0]).toFixed(1)} by ${(max[1] - min[1]).toFixed(1)} m, ${areaOf(outline).toFixed(0)} m²`;
  throw new Refusal(
    `The footprint (${size}) is too small or too narrow: it has no room for ` +
      `${missing ? `the ${missing} beside a corridor` : "a corridor"}. ` +
      "Use a larger one, fewer storeys, a smaller plan.corridorWidth or the type house.",
  );
}

/** What to try, with the more promising networks sooner and more often. */
function* inTurn(networks: Iterator<Segment[]>): Generator<Try> {
  const known: Segment[][] = [];
  for (let round = 0; round < MOST_NETWORKS + MOST_VARIANTS - 1; round++) {
    const next = round < MOST_NETWORKS ? networks.next() : undefined;
    if (next && !next.done) known.push(next.value);
    for (let rank = Math.min(round, known.length - 1); rank >= 0; rank--) {
      if (round - rank < MOST_VARIANTS) yield { network: known[rank], rank, variant: round - rank };
    }
  }
}
