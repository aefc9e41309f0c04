import { areaOf, boundsOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { Refusal } from "../../model/errors.ts";
import { streamOf } from "../../model/random.ts";
import { INSIDE_WALL, OUTSIDE_WALL, type SpacePlan } from "../plan.ts";
import { Quay } from "./berths.ts";
import { type CoreNeeds, type CorePart, placeCore, reachOf } from "./core.ts";
import { trimmed } from "./corridors.ts";
import type { BandRules } from "./lanes.ts";
import { networksOf } from "./network.ts";
import type { FloorProgram } from "./program.ts";
import { steppedBack } from "./set_back.ts";
import { type PlanSizes, planStorey } from "./storey.ts";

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

const ROOMS = { shallowest: 2.75, ample: 3.4, usual: 6, deepest: 9.5, darkWorth: 0.8, leastGain: 12 };
const HOMES = { shallowest: 3.3, ample: 5.8, usual: 7, deepest: 10, darkWorth: 0.4, leastGain: 26 };
const END_APARTMENT = 6, END_ROOM = 4; // m between a dead end and the outside wall
const LANDING_FLOOR = 230; // m² up to which a corridor of rooms shrinks to a landing
const MOST_NETWORKS = 12, MOST_COMPARED = 4;
const LATER_TRY = 0.03; // The share of a floor that each less promising network must save.
const GOOD_ENOUGH = 0.12; // The share of a floor that may be put to poor use without a second try.

/** Plans the tiers of a block. It tries a few corridor networks until one takes the core and wastes little floor. */
export function layOut(
  outline: Polygon,
  tiers: readonly Tier[],
  needs: Omit<CoreNeeds, "separation">,
  sizes: PlanSizes,
  seed: string,
): Layout {
  const homes = tiers.some(({ program }) => program.dwellings), area = areaOf(outline);
  const rules: BandRules = {
    ...homes ? HOMES : ROOMS,
    width: sizes.corridorWidth + INSIDE_WALL,
    stairBand: needs.stairs ? needs.stairSize.depth + INSIDE_WALL + OUTSIDE_WALL.block : 0,
  };
  const { min, max } = boundsOf(outline.outer), separation = distance2(min, max) / 3;
  const endsOf = ({ dwellings, corridor }: FloorProgram): { cap: number; stub: number } =>
    dwellings
      ? { cap: END_APARTMENT, stub: rules.usual + 2 }
      : { cap: area < LANDING_FLOOR && corridor.use !== "lobby" ? END_ROOM : 0, stub: 3.5 };

  const attempt = (network: readonly Segment[], shaftsFirst: boolean): Layout | string => {
    const quay = new Quay(outline, network, rules.width), main = tiers.find(({ program }) => program.dwellings);
    const inner = trimmed(network, quay.walls, endsOf((main ?? tiers.at(-1)!).program), []);
    const core = placeCore(quay, inner, { ...needs, separation }, shaftsFirst);
    if (typeof core === "string") return core;
    const keep = reachOf(core, quay), plans: TierPlan[] = [];
    for (const { name, program, entrance = false, setBack = 0 } of tiers) {
      const own = steppedBack(quay, outline, core, setBack);
      const corridors = trimmed(own.network, own.walls, endsOf(program), keep);
      const brief = { outline: own.outline, network: corridors, core, program, sizes, rules, entrance };
      const spaces = planStorey(brief, streamOf(seed, "plan", name));
      if (typeof spaces === "string") return spaces;
      plans.push({ outline: own.outline, corridors, spaces });
    }
    return { core, tiers: plans };
  };

  let best: Layout | undefined, least = Infinity, missing = "corridor", tried = 0, compared = 0;
  for (const network of networksOf(outline, rules, !homes)) {
    const first = attempt(network, needs.air.plantRoom !== undefined);
    const layout = typeof first === "string" ? attempt(network, needs.air.plantRoom === undefined) : first;
    if (typeof layout !== "string") {
      const waste = wasteOf(layout, tiers) / area + LATER_TRY * tried;
      if (waste < least) [best, least] = [layout, waste];
      if (least <= GOOD_ENOUGH || ++compared === MOST_COMPARED) break;
    } else if (!tried) missing = layout;
    if (++tried === MOST_NETWORKS) break;
  }
  if (best) return best;
  const size = `${(max[0] - min[0]).toFixed(1)} by ${(max[1] - min[1]).toFixed(1)} m, ${area.toFixed(0)} m²`;
  throw new Refusal(
    `The footprint (${size}) is too small or too narrow: it has no room for the ${missing}` +
      `${
        tried ? " beside a corridor" : ""
      }. Use a larger one, fewer storeys, a smaller plan.corridorWidth or the type house.`,
  );
}

/** The m² that the worst tier puts to poor use: stores, rooms behind rooms, oversized halls and homes that are none. */
function wasteOf(layout: Layout, tiers: readonly Tier[]): number {
  return Math.max(...layout.tiers.map(({ spaces, outline }, i) => {
    const { dwellings, corridor } = tiers[i].program;
    if (dwellings && !spaces.some(({ dwelling }) => dwelling)) {
      return tiers[i].entrance ? 0.3 * areaOf(outline) : Infinity;
    }
    return spaces.reduce((sum, { use, cell, dwelling, enteredFrom }, k) => {
      const area = areaOf(cell);
      if (k === 0) return corridor.widths > 1 ? 0 : Math.max(0, area - 0.2 * areaOf(outline));
      if (dwelling) return sum + (use === "living" ? Math.max(0, area - 45) : 0);
      if (use === "storage" || enteredFrom) return sum + area / 2;
      return sum + (dwellings && !["stair", "lift", "shaft", "plant", "lobby"].includes(use) ? area : 0);
    }, 0);
  }));
}
