import { rounded } from "../../geometry/rounded.ts";
import { distance3 } from "../../geometry/vec3.ts";
import type { Skipped } from "../../model/building.ts";
import { type Random, streamOf } from "../../model/random.ts";
import { farthestPoints } from "../../routing/grid/farthest_points.ts";
import { cellAt, centreOf, DOWNWARD, isVertical, reverseOf } from "../../routing/grid/grid.ts";
import type { Hit } from "../../routing/grid/scene.ts";
import {
  type Duct,
  ductAlong,
  type End,
  freeSpots,
  type GrownSystem,
  isFree,
  layDuct,
  routeDuct,
  type Spot,
  teeRoom,
} from "./duct.ts";
import { leavesClear, teeStart, teeStarts } from "./ends.ts";
import type { Ground, Owner } from "./ground.ts";
import type { Level } from "./levels.ts";
import { outletUnder } from "./vent_ends.ts";

/** Starts and ends, of which a trunk takes any pair. */
export interface TrunkChoice {
  readonly starts: readonly End[];
  readonly ends: readonly End[];
}

/** Says where ducts may start and end. This is all that tells a factory from a bare region. */
export interface Endings {
  /** The space that vents serve. */
  readonly space?: string;
  systemOf(trunk: number): GrownSystem;
  /** A seeded start and end for a trunk. */
  pickTrunk(trunk: number, random: Random): TrunkChoice;
  /** Every start and end that is left, for when the seeded ones fail. */
  anyTrunk(trunk: number): TrunkChoice;
  /** Why there is no start, or no end. */
  whyNo(side: keyof TrunkChoice): string;
  /** A seeded end for a branch that leaves a spot. */
  pickBranchEnd(level: Level, from: Spot, random: Random): End | undefined;
}

/** The ducts of each level, the drops last, and what could not be made. */
export interface Hierarchy {
  readonly levels: readonly (readonly Duct[])[];
  readonly skipped: readonly Skipped[];
}

/** The states after which a search between chosen ends gives up. */
export const BUDGETS = { trunk: 1_500_000, branch: 60_000 } as const;

const SEEDED_TRUNKS = 4; // Tries before any start and end will do.
const MOST_MISSES = 60; // Failed branches in a row, after which a level is full.
const SHORTEST_DROP = 0.08; // m of duct between a trunk and its vent.

/** Grows trunks, then each level of branches, and then drops to vents. */
export function growHierarchy(ground: Ground, endings: Endings): Hierarchy {
  const { routed, drops } = ground.levels, levels: Duct[][] = [], skipped: Skipped[] = [];
  const keep = (level: Level, ducts: Duct[], reason: string): void => {
    for (let i = ducts.length; i < level.count; i++) skipped.push({ what: `${level.name} ${i + 1}`, reason });
    levels.push(ducts);
  };
  keep(routed[0], ...growTrunks(ground, endings));
  for (let depth = 1; depth < routed.length; depth++) {
    const parents = levels[depth - 1], parent = routed[depth - 1].name;
    const reason = parents.length
      ? `No free stretch of a ${parent} had a way to an end, in ${MOST_MISSES} tries.`
      : `There is no ${parent} to start from.`;
    keep(routed[depth], growBranches(ground, endings, depth, parents), reason);
  }
  const reason = levels[0].length
    ? "No free stretch of a trunk has a clear way straight down."
    : "There is no trunk to drop from.";
  keep(drops, growDrops(ground, endings, levels[0]), reason);
  return { levels, skipped };
}

function growTrunks(ground: Ground, endings: Endings): [trunks: Duct[], reason: string] {
  const [level] = ground.levels.routed, trunks: Duct[] = [];
  while (trunks.length < level.count) {
    const index = trunks.length, system = endings.systemOf(index);
    const random = streamOf(ground.options.seed, "trunk", index);
    let trunk: Duct | undefined;
    for (let i = 0; i < SEEDED_TRUNKS && !trunk; i++) {
      trunk = routeDuct(ground, level, system, endings.pickTrunk(index, random), BUDGETS.trunk);
    }
    if (!trunk) {
      const all = endings.anyTrunk(index), lacking = (["starts", "ends"] as const).find((side) => !all[side].length);
      if (lacking && index) {
        return [trunks, `Earlier trunks leave no room where trunks ${lacking === "starts" ? "start" : "end"}.`];
      }
      if (lacking) return [trunks, endings.whyNo(lacking)];
      trunk = routeDuct(ground, level, system, all);
      if (!trunk) return [trunks, whyNoWay(ground, all.starts, index > 0)];
    }
    trunks.push(trunk);
  }
  return [trunks, ""];
}

function whyNoWay(ground: Ground, starts: readonly End[], afterOthers: boolean): string {
  const { grid, scene, levels: { routed: [level] }, surroundings: { headroom } } = ground;
  const cause = afterOthers ? "Obstacles and earlier trunks wall" : "Obstacles or the boundary wall";
  const gap = rounded(2 * ground.reachOf(level), 2);
  const above = headroom ? ` above the ${headroom.height} m of region.headroom` : "";
  const blocker = usualName(starts.map(({ cell, heading }) => scene.cast(centreOf(grid, cell), reverseOf(heading))));
  const named = blocker === undefined ? "" : ` Most straight ways from the starts meet "${blocker}".`;
  return `${cause} off the ends from the starts: no way on the grid is ${gap} m wide${above}.${named}`;
}

/** The name of the obstacle that stops at least half of some rays. */
export function usualName(hits: readonly (Hit<Owner> | undefined)[]): string | undefined {
  const byOwner = Map.groupBy(hits, (hit) => hit?.owner);
  return [...byOwner].find(([owner, own]) => owner?.name !== undefined && own.length >= hits.length / 2)?.[0]?.name;
}

function growBranches(ground: Ground, endings: Endings, depth: number, parents: readonly Duct[]): Duct[] {
  const level = ground.levels.routed[depth], random = streamOf(ground.options.seed, "branches", depth);
  const branches: Duct[] = [], half = teeRoom(level);
  let spots = freeSpots(ground, parents, half);
  for (let misses = 0; branches.length < level.count && spots.length && misses < MOST_MISSES; misses++) {
    const spot = pickApart(spots, branches, random), { system } = spot.leg.duct;
    const starts = teeStarts(ground, level, spot);
    const end = starts.length ? endings.pickBranchEnd(level, spot, random) : undefined;
    const branch = end && routeDuct(ground, level, system, { starts, ends: [end] }, BUDGETS.branch);
    if (!branch) continue;
    branches.push(attach(branch, spot));
    spots = spots.filter(({ leg, along }) => leg !== spot.leg || isFree(leg, along, half));
    misses = -1;
  }
  return branches;
}

// The farther of two seeded spots from the branches so far, so that they spread without looking spaced out.
function pickApart(spots: readonly Spot[], branches: readonly Duct[], random: Random): Spot {
  const gap = ({ at }: Spot): number => Math.min(...branches.map(({ start }) => distance3(start.at, at)));
  const a = random.pick(spots), b = random.pick(spots);
  return gap(a) >= gap(b) ? a : b;
}

// The end of a drop from a spot on a trunk, if the way straight down is clear.
function dropFrom(ground: Ground, spot: Spot, space?: string): End | undefined {
  const level = ground.levels.drops, { leg, along, at } = spot, own = (owner: Owner): boolean => owner.leg === leg;
  if (isVertical(leg.heading) || !isFree(leg, along, teeRoom(level))) return undefined;
  const least = leg.duct.level.half + SHORTEST_DROP;
  const end = outletUnder(ground, level, { from: at, system: leg.duct.system, space, least, ignored: own });
  return end && leavesClear(ground, level, spot, end.at) ? { ...end, cell: cellAt(ground.grid, at) } : undefined;
}

function growDrops(ground: Ground, { space }: Endings, trunks: readonly Duct[]): Duct[] {
  const level = ground.levels.drops, drops: Duct[] = [];
  const spots = level.count ? freeSpots(ground, trunks, 0).filter((spot) => dropFrom(ground, spot, space)) : [];
  const first = streamOf(ground.options.seed, "vents").integer(0, spots.length - 1);
  farthestPoints(spots.map(({ at }) => at), level.count, first, (index) => {
    const spot = spots[index], end = dropFrom(ground, spot, space);
    if (!end) return false;
    const plan = { level, system: spot.leg.duct.system, start: teeStart(spot, DOWNWARD, end.cell), end };
    drops.push(attach(layDuct(ground, ductAlong(ground, plan, [])), spot));
    return true;
  });
  return drops;
}

/** Records that a duct leaves a spot, whose tee then takes its stretch of the leg. */
export function attach(duct: Duct, { leg, along }: Spot): Duct {
  const half = teeRoom(duct.level);
  leg.taken.push([along - half, along + half]);
  leg.tees.push({ along, duct });
  return duct;
}
