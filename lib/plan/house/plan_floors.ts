import { areaOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { cheapestFirst } from "../../model/lists.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { Random } from "../../model/random.ts";
import type { SpacePlan } from "../plan.ts";
import { boxArea } from "./boxes.ts";
import type { HouseCore } from "./core.ts";
import type { FloorLayout } from "./floor.ts";
import { addOutdoors } from "./outdoors.ts";
import { hasPatterns } from "./patterns.ts";
import { centrelinesOf, spacesOf } from "./spaces.ts";
import { isOvergrownStore } from "./stores.ts";
import { cutTrial, type HouseBrief, type HouseTrial, patternTrial } from "./trials.ts";
import { hasNeck, holdsInTrueShapes } from "./true_shapes.ts";
import { withWardrobes } from "./wardrobes.ts";

/** The floors of a house from the ground up, around their core. */
export interface HouseFloors {
  readonly core: HouseCore;
  readonly floors: readonly { outline: Polygon; corridors: Segment[]; spaces: readonly SpacePlan[] }[];
}

const MOST_TRIALS = 80;
const HOPEFUL_TRIALS = 12; // If none of these gives a plan, the outline is cramped.
const USUAL_AREA = 150; // m² of ground floor.
const PATTERN_TRIALS = { seeded: 10, given: 2 };
const PATTERN_BODY = { mostArea: 190, leastShare: 0.55 }; // In m², and of the ground floor.
// The cost for each room at which a plan is good enough, and how much each further trial eases that.
const GOOD = { cost: 1.45, easing: 0.25 };

/**
 * Lays a house's rooms out. A body of ordinary size takes a pattern. Where there is none, or it turns out poorly, the
 * rooms are cut one by one from the floor around a core.
 */
export function planFloors(brief: HouseBrief, random: Random): HouseFloors | undefined {
  const { massing, kinds, annexes } = brief;
  const body = boxArea(massing.body);
  const takesPattern = kinds.every(hasPatterns) && !annexes?.losesEnd && body <= PATTERN_BODY.mostArea &&
    (annexes !== undefined || body >= PATTERN_BODY.leastShare * areaOf(massing.ground));
  const byPattern = takesPattern ? PATTERN_TRIALS[annexes ? "seeded" : "given"] : 0;
  // Each trial on a large footprint takes long, and its many rooms even out.
  const easing = annexes ? GOOD.easing : GOOD.easing * Math.max(1, areaOf(massing.ground) / USUAL_AREA) ** 2;
  let tried: HouseTrial[] = [];
  for (let i = 0; i < MOST_TRIALS; i++) {
    const trial = i < byPattern
      ? patternTrial(brief, random)
      : cutTrial(brief, tried.length ? 0 : Math.max(0, i - HOPEFUL_TRIALS), random);
    if (trial) tried = cheapestFirst([...tried, trial], ({ cost }) => cost);
    while (tried.length && (tried[0].cost <= GOOD.cost + easing * i || i === MOST_TRIALS - 1)) {
      const { core, layouts } = tried.shift()!;
      const floors = withSpaces(brief, core, layouts, i < MOST_TRIALS / 2, random);
      if (floors) return floors;
    }
  }
}

function withSpaces(
  { options: { house, footprint }, program: { features }, hasFurnaceCloset }: HouseBrief,
  core: HouseCore,
  layouts: readonly FloorLayout[],
  isChoosy: boolean,
  random: Random,
): HouseFloors | undefined {
  const floors: HouseFloors["floors"][number][] = [];
  for (const [level, bare] of layouts.entries()) {
    const layout = features.wardrobes ? withWardrobes(bare) : bare;
    const { outline } = layout.frame;
    const spaces = spacesOf(layout, core, level === 0 && hasFurnaceCloset ? "closet" : "shaft", features, random);
    if (!spaces || (footprint && !holdsInTrueShapes(spaces, outline))) return undefined;
    // Some outlines have a neck of their own, or a corner that only a store can fill, which every plan must live with.
    if (footprint && isChoosy && spaces.some((space) => hasNeck(space) || (space.kind && isOvergrownStore(space)))) {
      return undefined;
    }
    if (level === 0 && !addOutdoors(spaces, outline, features, random)) return undefined;
    floors.push({ outline, corridors: centrelinesOf(layout), spaces: spaces.map(({ kind: _, ...space }) => space) });
  }
  return hasWhatWasAsked(floors, house) ? { core, floors } : undefined;
}

/** The rooms that the user asked for are there already. These features come after them, where the plan has room. */
function hasWhatWasAsked(floors: HouseFloors["floors"], house: ResolvedOptions["house"]): boolean {
  const has = (test: (space: SpacePlan, all: readonly SpacePlan[]) => boolean | undefined): boolean =>
    floors.some(({ spaces }) => spaces.some((space) => test(space, spaces)));
  const opensKitchen = ({ use, ways }: SpacePlan, all: readonly SpacePlan[]): boolean | undefined =>
    ways?.some(({ to, kind }) => {
      const uses = [use, all[to!]?.use];
      return kind !== "door" && uses.includes("kitchen") && (uses.includes("living") || uses.includes("dining"));
    });
  return (!house.porch || has(({ use }) => use === "porch")) &&
    (!house.terrace || has(({ use }) => use === "terrace")) &&
    (!house.wardrobes || has(({ name }) => name?.endsWith("wardrobe"))) && (!house.openKitchen || has(opensKitchen));
}
