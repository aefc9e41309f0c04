import { rounded } from "../../geometry/rounded.ts";
import { distance3 } from "../../geometry/vec3.ts";
import type { Skipped } from "../../model/building.ts";
import { type Random, streamOf } from "../../model/random.ts";
import { farthestPoints } from "../../routing/grid/farthest_points.ts";
import { cellAt, centreOf, DOWNWARD, isVertical, reverseOf } from "../../routing/grid/grid.ts";
import type { RayHit } from "../../routing/grid/scene.ts";
import { ductAlong, freeSpots, isFree, layDuct, routeDuct, teeRoom } from "./duct.ts";
import type { GrownDuct, GrownSystem, LegPoint, Stub } from "./centreline.ts";
import { leavesClear, teeStart, teeStarts } from "./ends.ts";
import type { FreeSpace, Owner } from "./free_space.ts";
import type { DuctRank } from "./levels.ts";
import { outletUnder } from "./vent_ends.ts";

/** Starts and ends, of which a trunk takes any pair. */
export interface TrunkChoice {
  readonly starts: readonly Stub[];
  readonly ends: readonly Stub[];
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
  pickBranchEnd(level: DuctRank, from: LegPoint, random: Random): Stub | undefined;
}

/** The ducts of each level, the drops last, and what could not be made. */
export interface Hierarchy {
  readonly levels: readonly (readonly GrownDuct[])[];
  readonly skipped: readonly Skipped[];
}

/** The states after which a search between chosen ends gives up. */
export const BUDGETS = { trunk: 1_500_000, branch: 60_000 } as const;

const SEEDED_TRUNKS = 4; // Tries before any start and end will do.
const MOST_MISSES = 60; // Failed branches in a row, after which a level is full.
const SHORTEST_DROP = 0.08; // m of duct between a trunk and its vent.

/** Grows trunks, then each level of branches, and then drops to vents. */
export function growHierarchy(freeSpace: FreeSpace, endings: Endings): Hierarchy {
  const { routed, drops } = freeSpace.levels;
  const levels: GrownDuct[][] = [];
  const skipped: Skipped[] = [];
  const keep = (level: DuctRank, ducts: GrownDuct[], reason: string): void => {
    for (let i = ducts.length; i < level.count; i++) skipped.push({ what: `${level.name} ${i + 1}`, reason });
    levels.push(ducts);
  };
  keep(routed[0], ...growTrunks(freeSpace, endings));
  for (let depth = 1; depth < routed.length; depth++) {
    const parents = levels[depth - 1];
    const parent = routed[depth - 1].name;
    const reason = parents.length
      ? `No free stretch of a ${parent} had a way to an end, in ${MOST_MISSES} tries.`
      : `There is no ${parent} to start from.`;
    keep(routed[depth], growBranches(freeSpace, endings, depth, parents), reason);
  }
  const reason = levels[0].length
    ? "No free stretch of a trunk has a clear way straight down."
    : "There is no trunk to drop from.";
  keep(drops, growDrops(freeSpace, endings, levels[0]), reason);
  return { levels, skipped };
}

function growTrunks(freeSpace: FreeSpace, endings: Endings): [trunks: GrownDuct[], reason: string] {
  const [level] = freeSpace.levels.routed;
  const trunks: GrownDuct[] = [];
  while (trunks.length < level.count) {
    const index = trunks.length;
    const system = endings.systemOf(index);
    const random = streamOf(freeSpace.options.seed, "trunk", index);
    let trunk: GrownDuct | undefined;
    for (let i = 0; i < SEEDED_TRUNKS && !trunk; i++) {
      trunk = routeDuct(freeSpace, level, system, endings.pickTrunk(index, random), BUDGETS.trunk);
    }
    if (!trunk) {
      const all = endings.anyTrunk(index);
      const lacking = (["starts", "ends"] as const).find((side) => !all[side].length);
      if (lacking && index) {
        return [trunks, `Earlier trunks leave no room where trunks ${lacking === "starts" ? "start" : "end"}.`];
      }
      if (lacking) return [trunks, endings.whyNo(lacking)];
      trunk = routeDuct(freeSpace, level, system, all);
      if (!trunk) return [trunks, whyNoWay(freeSpace, all.starts, index > 0)];
    }
    trunks.push(trunk);
  }
  return [trunks, ""];
}

function whyNoWay(freeSpace: FreeSpace, starts: readonly Stub[], afterOthers: boolean): string {
  const { grid, scene, levels: { routed: [level] }, surroundings: { headroom } } = freeSpace;
  const cause = afterOthers ? "Obstacles and earlier trunks wall" : "Obstacles or the boundary wall";
  const gap = rounded(2 * freeSpace.reachOf(level), 2);
  const above = headroom ? ` above the ${headroom.height} m of region.headroom` : "";
  const blocker = usualName(starts.map(({ cell, heading }) => scene.cast(centreOf(grid, cell), reverseOf(heading))));
  const named = blocker === undefined ? "" : ` Most straight ways from the starts meet "${blocker}".`;
  return `${cause} off the ends from the starts: no way on the grid is ${gap} m wide${above}.${named}`;
}

/** The name of the obstacle that stops at least half of some rays. */
export function usualName(hits: readonly (RayHit<Owner> | undefined)[]): string | undefined {
  const byOwner = Map.groupBy(hits, (hit) => hit?.owner);
  return [...byOwner].find(([owner, own]) => owner?.name !== undefined && own.length >= hits.length / 2)?.[0]?.name;
}

function growBranches(
  freeSpace: FreeSpace,
  endings: Endings,
  depth: number,
  parents: readonly GrownDuct[],
): GrownDuct[] {
  const level = freeSpace.levels.routed[depth];
  const random = streamOf(freeSpace.options.seed, "branches", depth);
  const branches: GrownDuct[] = [];
  const half = teeRoom(level);
  let spots = freeSpots(freeSpace, parents, half);
  for (let misses = 0; branches.length < level.count && spots.length && misses < MOST_MISSES; misses++) {
    const spot = pickApart(spots, branches, random);
    const { system } = spot.leg.duct;
    const starts = teeStarts(freeSpace, level, spot);
    const end = starts.length ? endings.pickBranchEnd(level, spot, random) : undefined;
    const branch = end && routeDuct(freeSpace, level, system, { starts, ends: [end] }, BUDGETS.branch);
    if (!branch) continue;
    branches.push(attach(branch, spot));
    spots = spots.filter(({ leg, along }) => leg !== spot.leg || isFree(leg, along, half));
    misses = -1;
  }
  return branches;
}

// The farther of two seeded spots from the branches so far, so that they spread without looking spaced out.
function pickApart(spots: readonly LegPoint[], branches: readonly GrownDuct[], random: Random): LegPoint {
  const gap = ({ at }: LegPoint): number => Math.min(...branches.map(({ start }) => distance3(start.at, at)));
  const a = random.pick(spots);
  const b = random.pick(spots);
  return gap(a) >= gap(b) ? a : b;
}

// The end of a drop from a spot on a trunk, if the way straight down is clear.
function dropFrom(freeSpace: FreeSpace, spot: LegPoint, space?: string): Stub | undefined {
  const level = freeSpace.levels.drops;
  const { leg, along, at } = spot;
  const own = (owner: Owner): boolean => owner.leg === leg;
  if (isVertical(leg.heading) || !isFree(leg, along, teeRoom(level))) return undefined;
  const least = leg.duct.level.half + SHORTEST_DROP;
  const end = outletUnder(freeSpace, level, { from: at, system: leg.duct.system, space, least, ignored: own });
  return end && leavesClear(freeSpace, level, spot, end.at) ? { ...end, cell: cellAt(freeSpace.grid, at) } : undefined;
}

function growDrops(freeSpace: FreeSpace, { space }: Endings, trunks: readonly GrownDuct[]): GrownDuct[] {
  const level = freeSpace.levels.drops;
  const drops: GrownDuct[] = [];
  const spots = level.count ? freeSpots(freeSpace, trunks, 0).filter((spot) => dropFrom(freeSpace, spot, space)) : [];
  const first = streamOf(freeSpace.options.seed, "vents").integer(0, spots.length - 1);
  farthestPoints(spots.map(({ at }) => at), level.count, first, (index) => {
    const spot = spots[index];
    const end = dropFrom(freeSpace, spot, space);
    if (!end) return false;
    const plan = { level, system: spot.leg.duct.system, start: teeStart(spot, DOWNWARD, end.cell), end };
    drops.push(attach(layDuct(freeSpace, ductAlong(freeSpace, plan, [])), spot));
    return true;
  });
  return drops;
}

/** Records that a duct leaves a spot, whose tee then takes its stretch of the leg. */
export function attach(duct: GrownDuct, { leg, along }: LegPoint): GrownDuct {
  const half = teeRoom(duct.level);
  leg.taken.push([along - half, along + half]);
  leg.tees.push({ along, duct });
  return duct;
}
