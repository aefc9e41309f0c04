import { areaOf, boundsOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { streamOf } from "../../model/random.ts";
import { INSIDE_WALL, OUTSIDE_WALL, type SpacePlan } from "../plan.ts";
import { Dwellings } from "./apartments.ts";
import { frontOf, Quay } from "./berths.ts";
import { placeCore } from "./core.ts";
import { type CoreNeeds, type CorePart, reachOf } from "./core_parts.ts";
import { trimmed, withoutStubs } from "./corridors.ts";
import type { BandRules } from "./lanes.ts";
import type { FloorProgram } from "./program.ts";
import { steppedBack } from "./set_back.ts";
import { type PlanSizes, planStorey, type StoreyBrief } from "./storey.ts";
import { wasteOf } from "./waste.ts";
import { hasBlockedRoom } from "./ways.ts";

/** Storeys that share a plan. */
export interface Tier {
  readonly name: string;
  readonly program: FloorProgram;
  readonly entrance?: boolean;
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
export interface Layout {
  readonly core: readonly CorePart[];
  readonly tiers: readonly TierPlan[];
}

/** A core, with the plan of the typical tier around it. */
export interface Scheme {
  readonly core: readonly CorePart[];
  readonly briefOf: (tier: Tier) => StoreyBrief;
  readonly spaces: readonly SpacePlan[];
  readonly waste: number;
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
const CAPS = { homes: [6, 0, 7.5, 4.5], landing: [4, 0], rooms: [0] } as const;
const STUB = 3.5; // m. A shorter dead end serves no room.
const LANDING_FLOOR = 230; // m² up to which a corridor of rooms shrinks to a landing
const PAST_A_HOME = 2; // m beyond the usual band, within which an apartment on the corner reaches the corridor
const CROWN_CAP = { least: 3, spare: 0.5 } as const; // m that the core keeps from the ends, for a crown
const CROWDED_STAIRS = 0.2; // The share of a floor that it is worth to have the stairs far enough apart.

/** Plans the tiers of one block around any network of corridors. What does not fit is given by name instead. */
export class Schemer {
  readonly rules: BandRules;
  /** Whether the typical tier holds apartments. */
  readonly homes: boolean;
  readonly #typical: Tier;
  readonly #needs: CoreNeeds;
  readonly #dwellings: Dwellings;

  constructor(
    readonly outline: Polygon,
    readonly tiers: readonly Tier[],
    needs: Omit<CoreNeeds, "separation">,
    readonly sizes: PlanSizes,
    readonly seed: string,
  ) {
    const { min, max } = boundsOf(outline.outer);
    const stairBand = needs.stairs ? needs.stairSize.depth + INSIDE_WALL + OUTSIDE_WALL.block : 0;
    this.#typical = tiers.findLast(({ setBack }) => !setBack) ?? tiers[0];
    this.#needs = { ...needs, separation: distance2(min, max) / 3 };
    this.#dwellings = new Dwellings(seed);
    this.homes = this.#typical.program.dwellings !== undefined;
    this.rules = { ...this.homes ? HOMES : ROOMS, width: sizes.corridorWidth + INSIDE_WALL, stairBand };
  }

  /** One variant of the core on a network, and the typical tier around it. Variant 0 is not seeded. */
  scheme(grown: readonly Segment[], variant: number): Scheme | string {
    const { outline, rules, sizes, homes } = this, cap = this.#capOf(this.#typical.program, variant);
    const quay = new Quay(outline, withoutStubs(grown, homes && cap ? rules.usual + PAST_A_HOME : STUB), rules);
    const core = this.#coreOn(quay, cap, variant);
    if (typeof core === "string") return core;
    const keep = reachOf(core, quay);
    const briefOf = ({ program, entrance = false, setBack = 0 }: Tier): StoreyBrief => {
      const plate = steppedBack(quay, core, setBack);
      const network = trimmed(plate.network, plate.walls, this.#capOf(program, variant), keep);
      return { outline: plate.outline, network, core, program, sizes, rules, entrance };
    };
    const brief = briefOf(this.#typical), spaces = this.#plan(this.#typical, brief);
    if (typeof spaces === "string") return spaces;
    const waste = wasteOf(spaces, brief) + crowdingOf(core, this.#needs.separation);
    return waste < Infinity ? { core, briefOf, spaces, waste } : homes ? "apartments" : "rooms";
  }

  /** A scheme with all its tiers. */
  completed({ core, briefOf, spaces: typical }: Scheme): Layout | string {
    const tiers: TierPlan[] = [];
    for (const tier of this.tiers) {
      const brief = briefOf(tier), spaces = tier === this.#typical ? typical : this.#plan(tier, brief);
      if (typeof spaces === "string") return spaces;
      tiers.push({ outline: brief.outline, corridors: brief.network, spaces });
    }
    return tiers.some(({ spaces, outline }) => hasBlockedRoom(spaces, outline))
      ? "core and the rooms"
      : { core, tiers };
  }

  // The core keeps to the corridors that every tier has, if it can.
  #coreOn(whole: Quay, cap: number, variant: number): CorePart[] | string {
    const setBack = Math.max(...this.tiers.map((tier) => tier.setBack ?? 0)), needs = this.#needs;
    const crownCap = setBack && Math.max(setBack, CROWN_CAP.least) + CROWN_CAP.spare;
    const inner = trimmed(whole.network, whole.walls, Math.max(cap, crownCap), []);
    const random = variant ? streamOf(this.seed, "core", variant) : undefined;
    const shaftsFirst = needs.air.plantRoom !== undefined;
    const core = placeCore(new Quay(this.outline, inner, this.rules), inner, needs, shaftsFirst, random);
    return typeof core === "string"
      ? placeCore(whole, inner, needs, shaftsFirst !== (variant % 2 === 1), random)
      : core;
  }

  #capOf({ dwellings, corridor }: FloorProgram, variant: number): number {
    const landing = areaOf(this.outline) < LANDING_FLOOR && corridor.use !== "lobby";
    const caps = dwellings ? CAPS.homes : landing ? CAPS.landing : CAPS.rooms;
    return caps[variant % caps.length];
  }

  #plan(tier: Tier, brief: StoreyBrief): SpacePlan[] | string {
    return planStorey(brief, this.#dwellings, streamOf(this.seed, "plan", tier.name));
  }
}

/** What it counts against a core, as a share of the floor, that no two of its stairs are `separation` apart. */
function crowdingOf(core: readonly CorePart[], separation: number): number {
  const stairs = core.filter(({ stair }) => stair).map(frontOf);
  const apart = Math.max(...stairs.flatMap((a) => stairs.map((b) => distance2(a, b))));
  return stairs.length > 1 && apart < separation ? CROWDED_STAIRS + 1 - apart / separation : 0;
}
