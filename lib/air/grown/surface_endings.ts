import { along3, distance3, sub3, type Vec3 } from "../../geometry/vec3.ts";
import type { Random } from "../../model/random.ts";
import type { Triangle } from "../../routing/grid/fields.ts";
import {
  axisOf,
  type Bounds3,
  boundsAround,
  byAxis,
  cellAt,
  cellsNear,
  centreOf,
  type Gate,
  HEADINGS,
  reverseOf,
  signOf,
} from "../../routing/grid/grid.ts";
import type { End } from "./duct.ts";
import { linedUp, surfaceEnd } from "./ends.ts";
import { BOUNDARY, type Ground } from "./ground.ts";
import type { Endings } from "./hierarchy.ts";
import type { Level } from "./levels.ts";
import { surrounds } from "./volumes.ts";

/** Where trunks start, or where they end. */
interface Zone {
  /** The last free cells before a surface. */
  readonly gates: readonly Gate[];
  endAt(gate: Gate): End | undefined;
}

const TOLERANCE = 0.02; // m. A start region that only touches a surface overlaps it.
const DEFAULT_SHARE = 0.25; // Of the region's length, at each end.
const RIVALS = 5, MOST_DRAWS = 200, BRANCH_DRAWS = 24;
const LOOKED_ALONG = 12; // m of the way in from a trunk's end, whose cost decides between rivals.
const BRANCH_LENGTHS = [6, 24] as const; // In widths of the branch.
const LEAST_JOG = 2.5; // In widths of the duct. Ends that are less out of line are moved into line.
const OBSTACLE_APPEAL = 0.5; // The chance that a branch makes for a connecting obstacle, where it sees one.

/** Ducts end on the boundary and on connecting obstacles: trunks within the start and end regions, if there are any. */
export function surfaceEndings(
  ground: Ground,
  starts: readonly Triangle[][] | undefined,
  ends: readonly Triangle[][] | undefined,
): Endings {
  const size = sub3(ground.bounds.max, ground.bounds.min), forward = 2 * size.indexOf(Math.max(...size));
  // With only one of the two given, the other lies at the end of the region that is farther from it.
  const nearLowEnd = (surfaces: readonly Triangle[][]): boolean => {
    const { min, max } = boundsAround(surfaces.flat(2)), axis = axisOf(forward);
    return min[axis] + max[axis] <= ground.bounds.min[axis] + ground.bounds.max[axis];
  };
  const onward = (starts ? nearLowEnd(starts) : !ends || !nearLowEnd(ends)) ? forward : reverseOf(forward);
  const from = starts ? zoneWithin(ground, starts) : zoneAtEnd(ground, reverseOf(onward));
  const to = ends ? zoneWithin(ground, ends) : zoneAtEnd(ground, onward);
  const all = (zone: Zone): End[] => zone.gates.flatMap((gate) => zone.endAt(gate) ?? []);
  const { grid } = ground, width = +(2 * ground.reachOf(ground.levels.routed[0])).toFixed(2);
  const lack = (side: string): string =>
    `The ${side} regions overlap the boundary or a connecting obstacle at no point of the grid with ${width} m of room.`;
  return {
    systemOf: () => "supply",
    pickTrunk(_, random) {
      const start = pickFrom(ground, from, random), end = pickFrom(ground, to, random);
      if (!start || !end) return { starts: [], ends: [] };
      const cell = cellAt(grid, linedUp(centreOf(grid, end.cell), centreOf(grid, start.cell), LEAST_JOG * width));
      return { starts: [start], ends: [to.endAt({ cell, heading: end.heading }) ?? end] };
    },
    anyTrunk: () => ({ starts: all(from), ends: all(to) }),
    lacks: { starts: lack("start"), ends: lack("end") },
    pickBranchEnd: (level, { at }, random) => branchEnd(ground, level, at, random),
  };
}

function zoneWithin(ground: Ground, surfaces: readonly Triangle[][]): Zone {
  const [level] = ground.levels.routed, margin = 3 * ground.reachOf(level) + ground.grid.spacing;
  const holds = (point: Vec3): boolean => surfaces.some((surface) => surrounds(surface, point));
  return {
    gates: surfaces.flatMap((surface) => gatesNear(ground, boundsAround(surface.flat()), margin, [...HEADINGS.keys()])),
    endAt({ cell, heading }) {
      const from = centreOf(ground.grid, cell), hit = ground.scene.cast(from, heading);
      const inside = hit?.owner.connecting &&
        [-TOLERANCE, TOLERANCE].some((past) => holds(along3(from, HEADINGS[heading], hit.distance + past)));
      return inside ? surfaceEnd(ground, level, cell, heading) : undefined;
    },
  };
}

function zoneAtEnd(ground: Ground, heading: number): Zone {
  const { min, max } = ground.bounds, axis = axisOf(heading), depth = DEFAULT_SHARE * (max[axis] - min[axis]);
  const slab = signOf(heading) < 0
    ? { min, max: byAxis((i) => i === axis ? min[i] + depth : max[i]) }
    : { min: byAxis((i) => i === axis ? max[i] - depth : min[i]), max };
  const [level] = ground.levels.routed;
  return {
    gates: gatesNear(ground, slab, ground.reachOf(level), [heading]),
    endAt: ({ cell }) => surfaceEnd(ground, level, cell, heading),
  };
}

function gatesNear(ground: Ground, bounds: Bounds3, margin: number, headings: readonly number[]): Gate[] {
  const { grid, room } = ground, { min, max } = cellsNear(grid, bounds, margin), gates: Gate[] = [];
  const reach = ground.reachOf(ground.levels.routed[0]);
  for (let k = min[2]; k <= max[2]; k++) {
    for (let j = min[1]; j <= max[1]; j++) {
      const row = grid.counts[0] * (j + grid.counts[1] * k);
      for (let cell = row + min[0]; cell <= row + max[0]; cell++) {
        if (room[cell] < reach) continue;
        for (const heading of headings) if (room[cell + grid.steps[heading]] < reach) gates.push({ cell, heading });
      }
    }
  }
  return gates;
}

// Of a few seeded ends, the one with the cheapest way in. So the ramp also decides where trunks meet the walls.
function pickFrom(ground: Ground, zone: Zone, random: Random): End | undefined {
  const { grid, room, costs } = ground, reach = ground.reachOf(ground.levels.routed[0]);
  let best: End | undefined, least = Infinity;
  for (let draws = 0, rivals = 0; draws < MOST_DRAWS && rivals < RIVALS && zone.gates.length; draws++) {
    const end = zone.endAt(random.pick(zone.gates));
    if (!end) continue;
    rivals++;
    let cost = 0, cell = end.cell;
    for (let gone = 0; gone < LOOKED_ALONG; gone += grid.spacing) {
      const next = cell - grid.steps[end.heading];
      cost += room[next] >= reach ? costs[cell = next] : 2 * costs[cell];
    }
    if (cost < least) [best, least] = [end, cost];
  }
  return best;
}

// Rays from seeded points around the tee find surfaces. The one nearest to a seeded distance is the end.
function branchEnd(ground: Ground, level: Level, from: Vec3, random: Random): End | undefined {
  const { grid, room, scene, bounds: { min, max } } = ground, reach = ground.reachOf(level);
  const wanted = 2 * level.half * random.between(...BRANCH_LENGTHS), toObstacle = random.chance(OBSTACLE_APPEAL);
  const found: (Gate & { miss: number })[] = [];
  for (let draws = 0; draws < BRANCH_DRAWS; draws++) {
    const near = byAxis((i) => random.between(Math.max(min[i], from[i] - wanted), Math.min(max[i], from[i] + wanted)));
    const cell = cellAt(grid, linedUp(near, from, LEAST_JOG * 2 * reach));
    const heading = random.integer(0, 5), at = centreOf(grid, cell);
    const hit = room[cell] >= reach ? scene.cast(at, heading) : undefined;
    if (!hit?.owner.connecting) continue;
    const off = Math.abs(distance3(from, along3(at, HEADINGS[heading], hit.distance)) - wanted);
    found.push({ cell, heading, miss: off + (toObstacle && hit.owner === BOUNDARY ? wanted : 0) });
  }
  for (const { cell, heading } of found.sort((a, b) => a.miss - b.miss)) {
    const end = surfaceEnd(ground, level, cell, heading);
    if (end) return end;
  }
}
