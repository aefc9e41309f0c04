import { areaOf, boundsOf, edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { Refusal } from "../../model/errors.ts";
import { streamOf } from "../../model/random.ts";
import { INSIDE_WALL, OUTSIDE_WALL, type SpacePlan } from "../plan.ts";
import { Dwellings } from "./apartments.ts";
import { frontOf, Quay } from "./berths.ts";
import { type CoreNeeds, type CorePart, placeCore, reachOf } from "./core.ts";
import { trimmed, withoutStubs } from "./corridors.ts";
import type { BandRules } from "./lanes.ts";
import { networksOf } from "./network.ts";
import type { FloorProgram } from "./program.ts";
import { steppedBack } from "./set_back.ts";
import { type PlanSizes, planStorey, type StoreyBrief } from "./storey.ts";
import { wasteOf } from "./waste.ts";
import { blockedRooms } from "./ways.ts";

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
interface Scheme {
  readonly core: readonly CorePart[];
  readonly briefOf: (tier: Tier) => StoreyBrief;
  readonly spaces: readonly SpacePlan[];
  readonly waste: number;
}

/** A network, its place among the networks, and the number of a variant of its core. */
interface Try {
  readonly network: readonly Segment[];
  readonly rank: number;
  readonly variant: number;
}

const ROOMS = { shallowest: 2.75, ample: 3.4, usual: 6, deepest: 9.5, darkWorth: 0.8, leastGain: 12, narrowest: 2.9 };
const HOMES = { shallowest: 3.3, ample: 5.8, usual: 7, deepest: 10, darkWorth: 0.4, leastGain: 26, narrowest: 6.8 };
// m between a dead end and the outside wall, in the order in which they are tried
const CAPS = { homes: [6, 0, 7.5, 4.5], landing: [4, 0], rooms: [0] } as const;
const STUB = 3.5; // m. A shorter dead end serves no room.
const LANDING_FLOOR = 230; // m² up to which a corridor of rooms shrinks to a landing
const MOST_NETWORKS = 8, MOST_VARIANTS = 6;
const SEARCH_AREA = 5000, FEWEST_COMPARED = 3, MOST_COMPARED = 14; // m² of floor planned in all, and bounds on the tries
const GOOD_ENOUGH = 0.05, LATER_TRY = 0.006; // Shares of a floor: waste that ends the search, and what each try forgives.
const LATER_NETWORK = 0.04; // The share of a floor that each less promising network must save.

/**
 * Plans the tiers of a block. It tries corridor networks and seeded variants of the core in turn, until the typical
 * storey wastes little floor, and keeps the best.
 */
export function layOut(
  outline: Polygon,
  tiers: readonly Tier[],
  needs: Omit<CoreNeeds, "separation">,
  sizes: PlanSizes,
  seed: string,
): Layout {
  const typical = tiers.findLast(({ setBack }) => !setBack) ?? tiers[0],
    homes = typical.program.dwellings !== undefined;
  const area = areaOf(outline), walls = edgesOf(outline), { min, max } = boundsOf(outline.outer);
  const stairBand = needs.stairs ? needs.stairSize.depth + INSIDE_WALL + OUTSIDE_WALL.block : 0;
  const rules: BandRules = { ...homes ? HOMES : ROOMS, width: sizes.corridorWidth + INSIDE_WALL, stairBand };
  const coreNeeds = { ...needs, separation: distance2(min, max) / 3 };
  const capOf = ({ dwellings, corridor }: FloorProgram, variant: number): number => {
    const caps = dwellings ? CAPS.homes : area < LANDING_FLOOR && corridor.use !== "lobby" ? CAPS.landing : CAPS.rooms;
    return caps[variant % caps.length];
  };
  const setBack = Math.max(...tiers.map((tier) => tier.setBack ?? 0)), crownCap = setBack && Math.max(setBack, 3) + 0.5;
  const dwellings = new Dwellings(seed);
  const plan = (tier: Tier, brief: StoreyBrief): SpacePlan[] | string =>
    planStorey(brief, dwellings, streamOf(seed, "plan", tier.name));

  const schemeOf = (grown: readonly Segment[], variant: number): Scheme | string => {
    const cap = capOf(typical.program, variant), network = withoutStubs(grown, homes && cap ? rules.usual + 2 : STUB);
    const whole = new Quay(outline, network, rules), inner = trimmed(network, walls, Math.max(cap, crownCap), []);
    const random = variant ? streamOf(seed, "core", variant) : undefined,
      shaftsFirst = needs.air.plantRoom !== undefined;
    let core = placeCore(new Quay(outline, inner, rules), inner, coreNeeds, shaftsFirst, random);
    if (typeof core === "string") {
      core = placeCore(whole, inner, coreNeeds, shaftsFirst !== (variant % 2 === 1), random);
    }
    if (typeof core === "string") return core;
    const parts = core, keep = reachOf(parts, whole);
    const briefOf = ({ program, entrance = false, setBack = 0 }: Tier): StoreyBrief => {
      const own = steppedBack(whole, outline, parts, setBack);
      const corridors = trimmed(own.network, own.walls, capOf(program, variant), keep);
      return { outline: own.outline, network: corridors, core: parts, program, sizes, rules, entrance };
    };
    const brief = briefOf(typical), spaces = plan(typical, brief);
    if (typeof spaces === "string") return spaces;
    const stairs = parts.filter(({ stair }) => stair).map(frontOf);
    const apart = Math.max(...stairs.flatMap((a) => stairs.map((b) => distance2(a, b))));
    const crowding = stairs.length > 1 ? Math.max(0, 1 - apart / coreNeeds.separation) : 0;
    const waste = wasteOf(spaces, brief) + (crowding && 0.2 + crowding);
    return waste < Infinity ? { core, briefOf, spaces, waste } : homes ? "apartments" : "rooms";
  };
  const completed = ({ core, briefOf, spaces }: Scheme): Layout | string => {
    const plans: TierPlan[] = [];
    for (const tier of tiers) {
      const brief = briefOf(tier), own = tier === typical ? spaces : plan(tier, brief);
      if (typeof own === "string") return own;
      plans.push({ outline: brief.outline, corridors: brief.network, spaces: own });
    }
    return { core, tiers: plans };
  };

  const most = Math.max(FEWEST_COMPARED, Math.min(MOST_COMPARED, SEARCH_AREA / area));
  const tries = inTurn(networksOf(outline, rules, !homes));
  let missing: string | undefined;
  for (let more = true; more;) {
    const found: { scheme: Scheme; cost: number }[] = [];
    while (found.length < most && !found.some(({ cost }) => cost <= GOOD_ENOUGH + LATER_TRY * found.length)) {
      const next = tries.next();
      if (!(more = !next.done)) break;
      const { network, variant, rank } = next.value as Try, scheme = schemeOf(network, variant);
      if (typeof scheme === "string") missing ??= scheme;
      else found.push({ scheme, cost: scheme.waste + LATER_NETWORK * rank + LATER_TRY / 2 * variant });
    }
    for (const { scheme } of found.sort((a, b) => a.cost - b.cost)) {
      const layout = completed(scheme);
      if (typeof layout === "string") missing = layout;
      else if (!layout.tiers.some(({ spaces, outline }) => blockedRooms(spaces, outline))) return layout;
      else missing = "core and the rooms";
    }
  }
  const size = `${(max[0] - min[0]).toFixed(1)} by ${(max[1] - min[1]).toFixed(1)} m, ${area.toFixed(0)} m²`;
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
