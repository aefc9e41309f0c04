import { areaOf, perimeterOf, type Polygon } from "../../geometry/polygon.ts";
import type { Site } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import { sumOf } from "../../model/lists.ts";
import type { BuildingType, ResolvedOptions } from "../../model/options.ts";
import { type ExtraRoom, reserveBlock } from "../../systems/reserve.ts";
import { withCurvesFaceted } from "../facets.ts";
import type { BuildingPlan, StoreyPlan } from "../plan.ts";
import { stairSize } from "../stair_size.ts";
import { longestWalk } from "./access.ts";
import { shaftsOf } from "./core.ts";
import type { BlockForm } from "./forms.ts";
import { type BlockLayout, BlockPlanner, layOut, type Tier, type TierPlan } from "./scheme.ts";

/** A tier, and how many storeys it has. */
export interface TierStack extends Tier {
  readonly storeys: number;
}

/** Where a block stands, and its form. */
export interface BlockPlace {
  readonly site: Site;
  readonly outline: Polygon;
  readonly form: BlockForm;
}

const FACET = 2.5; // m of straight wall, for the double door of an entrance.
const ORDINARY_CORRIDOR = 1.8; // m
const TIGHT_CORRIDOR = 1.4; // m
const BEAM_DEPTH = 0.25; // m
const SLAB = 0.2; // m
// Gross m² for each occupant, and the limits for one stair, from the International Building Code.
const PER_OCCUPANT = { offices: 13.9, homes: 18.6 } as const;
const ONE_STAIR = { officeStoreys: 2, officeOccupants: 29, homeStoreys: 3, apartments: 4, homeFloor: 480 } as const;
const ONE_STAIR_WALK = { offices: 22.9, homes: 38.1 } as const; // m
const MORE_STAIRS = [500, 1000]; // Occupants of a floor, above each of which it needs another stair.
// m² of floor for each metre of outside wall. Past this, shafts along the outside cannot feed the middle.
const DEEPEST_FOR_PLANT_ROOMS = 28;
const LIFT_FROM = { floor: 250, storeys: 4 } as const; // From either on, a building has a lift.
const WALK_UP = { floor: 140, storeys: 6 } as const; // Up to both, it still has none.
const TWO_LIFTS_FROM = 8; // storeys
const SERVED_BY_A_LIFT = { offices: 3500, homes: 5500 } as const; // m² of all storeys
const FLOOR_FOR_A_LIFT = 160; // m² of one storey, so that a small plate is not all lifts
const MOST_LIFTS = 8;

/**
 * Plans an office, an apartment block or a tower, from its tiers in order from the ground. A footprint that is too
 * tight for an ordinary corridor gets the narrowest one that holds a trunk, and the plan's options then say so.
 */
export function planBlock(
  options: ResolvedOptions,
  type: BuildingType,
  given: BlockPlace,
  stacks: readonly TierStack[],
  extra: ExtraRoom | undefined,
): BuildingPlan {
  const place = { ...withCurvesFaceted(given, FACET), form: given.form };
  try {
    return planAsAsked(options, type, place, stacks, extra);
  } catch (error) {
    const { corridorWidth } = options.plan;
    const narrows = corridorWidth > TIGHT_CORRIDOR && corridorWidth <= ORDINARY_CORRIDOR;
    if (!(error instanceof Refusal) || !narrows) throw error;
    return planAsAsked(
      { ...options, plan: { ...options.plan, corridorWidth: TIGHT_CORRIDOR } },
      type,
      place,
      stacks,
      extra,
    );
  }
}

function planAsAsked(
  options: ResolvedOptions,
  type: BuildingType,
  { site, outline, form }: BlockPlace,
  stacks: readonly TierStack[],
  extra: ExtraRoom | undefined,
): BuildingPlan {
  const tiers = stacks.filter(({ storeys }) => storeys > 0);
  const area = areaOf(outline);
  const storeys = sumOf(tiers, (tier) => tier.storeys);
  const occupancy = tiers.every(({ program }) => program.dwellings) ? "homes" : "offices";
  const air = reserveBlock(
    options,
    outline,
    tiers.map(({ storeys, program }) => ({ storeys, homes: !!program.dwellings })),
    extra,
  );
  if (air.plantRoom) requireShallow(outline);
  // Flats have flat slabs, so that no beam crosses a room that has no ceiling.
  const heights = tiers.map(({ program: { ceilingHeight, dwellings } }, i) => (
    { ceilingHeight, ...air.voids[i], beamDepth: dwellings ? 0 : BEAM_DEPTH, slabThickness: SLAB }
  ));
  const rise = Math.max(...heights.map((each) => each.ceilingHeight + each.voidDepth + each.beamDepth + SLAB));
  const needs = {
    air,
    stairSize: stairSize("block", "half-turn", rise),
    lifts: storeys === 1 ? 0 : options.plan.lifts ?? liftsFor(area, storeys, occupancy),
  };
  const withStairs = (stairs: number): BlockLayout =>
    layOut(new BlockPlanner(outline, tiers, { ...needs, stairs }, options.plan, options.seed, form));
  const stairs = stairsFor(area, storeys, occupancy);
  let layout = withStairs(stairs);
  if (stairs === 1 && layout.tiers.slice(1).some(outgrowsOneStair)) layout = withStairs(2);

  const plans = tiers.flatMap(({ name, storeys }, i) =>
    Array.from({ length: storeys }, (): Omit<StoreyPlan, "level"> => ({
      ...layout.tiers[i],
      kind: "floor",
      plan: name,
      ...heights[i],
    }))
  );
  return {
    options,
    type,
    site,
    shafts: shaftsOf(layout.core),
    storeys: plans.map((plan, level) => ({ ...plan, level })),
  };
}

function requireShallow(outline: Polygon): void {
  const depth = areaOf(outline) / perimeterOf(outline);
  if (depth <= DEEPEST_FOR_PLANT_ROOMS) return;
  throw new Refusal(
    `The footprint is too deep for plant rooms, which need an outside wall: it has ${depth.toFixed(1)} m² of floor ` +
      `for each metre of wall, and the limit is ${DEEPEST_FOR_PLANT_ROOMS}. Set air.plant to roof, or add a courtyard.`,
  );
}

/** The fewest stairs for a building with floors of this area. Long corridors get more. */
export function stairsFor(area: number, storeys: number, occupancy: "homes" | "offices"): number {
  if (storeys === 1) return 0;
  const occupants = area / PER_OCCUPANT[occupancy];
  const one = occupancy === "homes"
    ? storeys <= ONE_STAIR.homeStoreys && area <= ONE_STAIR.homeFloor
    : storeys <= ONE_STAIR.officeStoreys && occupants <= ONE_STAIR.officeOccupants;
  return one ? 1 : 2 + MORE_STAIRS.filter((most) => occupants > most).length;
}

function outgrowsOneStair({ spaces, corridors }: TierPlan): boolean {
  const apartments = new Set(spaces.flatMap(({ dwelling }) => dwelling ?? [])).size;
  return apartments > ONE_STAIR.apartments ||
    longestWalk(spaces, corridors) > ONE_STAIR_WALK[apartments ? "homes" : "offices"];
}

function liftsFor(area: number, storeys: number, occupancy: "homes" | "offices"): number {
  const isLow = area < LIFT_FROM.floor && storeys < LIFT_FROM.storeys;
  const isWalkUp = area < WALK_UP.floor && storeys <= WALK_UP.storeys;
  if (storeys === 1 || isLow || isWalkUp) return 0;
  const wanted = Math.min(MOST_LIFTS, Math.ceil(area * storeys / SERVED_BY_A_LIFT[occupancy]));
  return Math.max(storeys >= TWO_LIFTS_FROM ? 2 : 1, Math.min(wanted, Math.floor(area / FLOOR_FOR_A_LIFT)));
}
