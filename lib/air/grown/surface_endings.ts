import { type Bounds3, boundsAround } from "../../geometry/bounds3.ts";
import { rounded } from "../../geometry/rounded.ts";
import { along3, distance3, sub3, type Vec3 } from "../../geometry/vec3.ts";
import type { Random } from "../../model/random.ts";
import type { WoundTriangle } from "../../routing/grid/crossings.ts";
import { pocketsOf } from "../../routing/grid/enclosure.ts";
import {
  axisOf,
  byAxis,
  cellAt,
  centreOf,
  DOWNWARD,
  forCellsNear,
  type Gate,
  HEADINGS,
  isVertical,
  reverseOf,
  signOf,
  UPWARD,
} from "../../routing/grid/grid.ts";
import type { Stub } from "./centreline.ts";
import { castToSurface, linedUp, surfaceEnd } from "./ends.ts";
import { type FreeSpace, isEnclosure } from "./free_space.ts";
import { type Endings, type TrunkChoice, usualName } from "./hierarchy.ts";
import type { DuctRank } from "./levels.ts";
import { surrounds } from "./volumes.ts";

/** Where trunks start, or where they end. */
interface EndingArea {
  /** The last free cells before a surface. */
  readonly gates: readonly Gate[];
  endAt(gate: Gate): Stub | undefined;
}

/** A part of the region that trunks run the length of. */
interface Chamber {
  readonly bounds: Bounds3;
  holds(cell: number): boolean;
}

const TOLERANCE = 0.02; // m. A start region that only touches a surface overlaps it.
const DEFAULT_SHARE = 0.25; // Of the region's length, at each end.
const RIVALS = 5;
const MOST_DRAWS = 200;
const BRANCH_DRAWS = 24;
const LOOKED_ALONG = 12; // m of the way in from a trunk's end, whose cost decides between rivals.
const BRANCH_LENGTHS = [6, 24] as const; // In widths of the branch.
const LEAST_JOG = 2.5; // In widths of the duct. Ends that are less out of line are moved into line.
const OBSTACLE_APPEAL = 0.5; // The chance that a branch makes for a connecting obstacle, where it sees one.

/** Ducts end on the boundary and on connecting obstacles: trunks within the start and end regions, if there are any. */
export function surfaceEndings(
  freeSpace: FreeSpace,
  starts: readonly WoundTriangle[][] | undefined,
  ends: readonly WoundTriangle[][] | undefined,
): Endings {
  const { grid, bounds, levels: { routed: [trunk] }, surroundings: { drawn, shell } } = freeSpace;
  const whole: Chamber = { bounds, holds: () => true };
  const chambers = (drawn || shell) && !starts && !ends ? chambersOfTrunks(freeSpace) : [];
  const known = new Map<Chamber, Record<keyof TrunkChoice, EndingArea>>();
  const zonesOf = (index: number): Record<keyof TrunkChoice, EndingArea> => {
    const chamber = chambers[index] ?? whole;
    if (!known.has(chamber)) known.set(chamber, zonesIn(freeSpace, chamber, starts, ends));
    return known.get(chamber)!;
  };
  const all = (zone: EndingArea): Stub[] => zone.gates.flatMap((gate) => zone.endAt(gate) ?? []);
  const width = 2 * freeSpace.reachOf(trunk);
  return {
    systemOf: () => "supply",
    pickTrunk(index, random) {
      const zones = zonesOf(index);
      const start = pickFrom(freeSpace, zones.starts, random);
      const end = pickFrom(freeSpace, zones.ends, random);
      if (!start || !end) return { starts: [], ends: [] };
      const cell = cellAt(grid, linedUp(centreOf(grid, end.cell), centreOf(grid, start.cell), LEAST_JOG * width));
      return { starts: [start], ends: [zones.ends.endAt({ cell, heading: end.heading }) ?? end] };
    },
    anyTrunk: (index) => ({ starts: all(zonesOf(index).starts), ends: all(zonesOf(index).ends) }),
    whyNo: (side) => whyNoEnd(freeSpace, zonesOf(0)[side], side, { starts, ends }[side] !== undefined),
    pickBranchEnd: (level, { at }, random) => branchEnd(freeSpace, level, at, random),
  };
}

function whyNoEnd(freeSpace: FreeSpace, { gates }: EndingArea, side: keyof TrunkChoice, given: boolean): string {
  const { grid, levels: { routed: [trunk] }, surroundings: { shell, headroom } } = freeSpace;
  const verb = side === "starts" ? "start" : "end";
  const above = headroom ? ` above the ${headroom.height} m of region.headroom` : "";
  const room = `${rounded(2 * freeSpace.reachOf(trunk), 2)} m of room${above}`;
  const lack = given
    ? `The ${verb} regions overlap the boundary or a connecting obstacle at no point of the grid with ${room}.`
    : `Where trunks would ${verb}, no surface that they may end on has ${room}.`;
  if (!gates.length) return lack;
  const hits = gates.map(({ cell, heading }) => castToSurface(freeSpace, centreOf(grid, cell), heading));
  const closed = usualName(hits.map((hit) => hit?.owner.connecting ? undefined : hit));
  if (closed !== undefined) return `${lack} "${closed}" is in the way, and is not connecting.`;
  return shell?.owner.connecting ? `${lack} Let the region reach the walls of "${shell.owner.name}".` : lack;
}

// A mesh may have many rooms, and no way between them above its doors. They share the trunks by their size.
function chambersOfTrunks(freeSpace: FreeSpace): Chamber[] {
  const { grid, room, levels: { routed: [trunk] } } = freeSpace;
  const reach = freeSpace.reachOf(trunk);
  const { labels, sizes } = pocketsOf(grid, room, reach);
  const taken = sizes.map(() => 0);
  const chambers = new Map<number, Chamber>();
  const chamberOf = (label: number): Chamber => {
    const holds = (cell: number): boolean => labels[cell] === label;
    const outermost: Vec3[] = [];
    for (let cell = 0; cell < grid.cells; cell++) {
      if (holds(cell) && !(holds(cell - 1) && holds(cell + 1))) outermost.push(centreOf(grid, cell));
    }
    return { bounds: boundsAround(outermost, reach), holds };
  };
  return Array.from({ length: sizes.length && trunk.count }, () => {
    // The highest averages of Sainte-Laguë, which give a small room its first trunk early.
    const claim = (label: number): number => sizes[label] / (2 * taken[label] + 1);
    const label = sizes.reduce((best, _, other) => claim(other) > claim(best) ? other : best, 0);
    if (!taken[label]++) chambers.set(label, chamberOf(label));
    return chambers.get(label)!;
  });
}

function zonesIn(
  freeSpace: FreeSpace,
  chamber: Chamber,
  starts: readonly WoundTriangle[][] | undefined,
  ends: readonly WoundTriangle[][] | undefined,
): Record<keyof TrunkChoice, EndingArea> {
  const { bounds } = chamber;
  const size = sub3(bounds.max, bounds.min).slice(0, freeSpace.surroundings.headroom ? 2 : 3);
  const axis = size.indexOf(Math.max(...size));
  // With only one of the two given, the other lies at the end of the region that is farther from it.
  const nearLowEnd = (surfaces: readonly WoundTriangle[][]): boolean => {
    const { min, max } = boundsAround(surfaces.flat(2));
    return min[axis] + max[axis] <= bounds.min[axis] + bounds.max[axis];
  };
  const onward = (starts ? nearLowEnd(starts) : !ends || !nearLowEnd(ends)) ? 2 * axis : reverseOf(2 * axis);
  return {
    starts: starts ? zoneWithin(freeSpace, starts) : zoneAtEnd(freeSpace, chamber, reverseOf(onward)),
    ends: ends ? zoneWithin(freeSpace, ends) : zoneAtEnd(freeSpace, chamber, onward),
  };
}

function zoneWithin(freeSpace: FreeSpace, surfaces: readonly WoundTriangle[][]): EndingArea {
  const [level] = freeSpace.levels.routed;
  const margin = 3 * freeSpace.reachOf(level) + freeSpace.grid.spacing;
  const holds = (point: Vec3): boolean => surfaces.some((surface) => surrounds(surface, point));
  return {
    gates: surfaces.flatMap((surface) =>
      gatesNear(freeSpace, boundsAround(surface.flat()), margin, [...HEADINGS.keys()])
    ),
    endAt({ cell, heading }) {
      const from = centreOf(freeSpace.grid, cell);
      const hit = freeSpace.scene.cast(from, heading);
      const inside = hit &&
        [-TOLERANCE, TOLERANCE].some((past) => holds(along3(from, HEADINGS[heading], hit.distance + past)));
      return inside ? surfaceEnd(freeSpace, level, cell, heading) : undefined;
    },
  };
}

// Where the end itself is glazed or open, trunks take the sides next to it, and failing those the ceiling.
function zoneAtEnd(freeSpace: FreeSpace, chamber: Chamber, heading: number): EndingArea {
  const { min, max } = chamber.bounds;
  const axis = axisOf(heading);
  const depth = DEFAULT_SHARE * (max[axis] - min[axis]);
  const slab = signOf(heading) < 0
    ? { min, max: byAxis((i) => i === axis ? min[i] + depth : max[i]) }
    : { min: byAxis((i) => i === axis ? max[i] - depth : min[i]), max };
  const [level] = freeSpace.levels.routed;
  const endAt = ({ cell, heading }: Gate): Stub | undefined =>
    chamber.holds(cell) ? surfaceEnd(freeSpace, level, cell, heading) : undefined;
  const sides = [...HEADINGS.keys()].filter((other) => !isVertical(other) && axisOf(other) !== axis);
  const facing = (headings: readonly number[]): Gate[] =>
    gatesNear(freeSpace, slab, freeSpace.reachOf(level), headings).filter(({ cell }) => chamber.holds(cell));
  for (const headings of [[heading], sides, [UPWARD]]) {
    const gates = facing(headings);
    if (gates.some(endAt)) return { gates, endAt };
  }
  return { gates: facing([heading]), endAt };
}

function gatesNear(freeSpace: FreeSpace, bounds: Bounds3, margin: number, headings: readonly number[]): Gate[] {
  const { grid, room } = freeSpace;
  const reach = freeSpace.reachOf(freeSpace.levels.routed[0]);
  const gates: Gate[] = [];
  forCellsNear(grid, bounds, margin, (cell) => {
    if (room[cell] < reach) return;
    for (const heading of headings) if (room[cell + grid.steps[heading]] < reach) gates.push({ cell, heading });
  });
  return gates;
}

// Of a few seeded ends, the one with the cheapest way in. So the ramp also decides where trunks meet the walls.
function pickFrom(freeSpace: FreeSpace, zone: EndingArea, random: Random): Stub | undefined {
  const { grid, room, costs } = freeSpace;
  const reach = freeSpace.reachOf(freeSpace.levels.routed[0]);
  let best: Stub | undefined;
  let least = Infinity;
  for (let draws = 0, rivals = 0; draws < MOST_DRAWS && rivals < RIVALS && zone.gates.length; draws++) {
    const end = zone.endAt(random.pick(zone.gates));
    if (!end) continue;
    rivals++;
    let cost = 0;
    let cell = end.cell;
    for (let gone = 0; gone < LOOKED_ALONG; gone += grid.spacing) {
      const next = cell - grid.steps[end.heading];
      cost += room[next] >= reach ? costs[cell = next] : 2 * costs[cell];
    }
    if (cost < least) [best, least] = [end, cost];
  }
  return best;
}

// Rays from seeded points around the tee find surfaces. The one nearest to a seeded distance is the end.
function branchEnd(freeSpace: FreeSpace, level: DuctRank, from: Vec3, random: Random): Stub | undefined {
  const { grid, room, bounds: { min, max } } = freeSpace;
  const reach = freeSpace.reachOf(level);
  const wanted = 2 * level.half * random.between(...BRANCH_LENGTHS);
  const toObstacle = random.chance(OBSTACLE_APPEAL);
  const found: (Gate & { miss: number })[] = [];
  for (let draws = 0; draws < BRANCH_DRAWS; draws++) {
    const near = byAxis((i) => random.between(Math.max(min[i], from[i] - wanted), Math.min(max[i], from[i] + wanted)));
    const cell = cellAt(grid, linedUp(near, from, LEAST_JOG * 2 * reach));
    const heading = random.integer(0, 5);
    const at = centreOf(grid, cell);
    const hit = room[cell] >= reach ? castToSurface(freeSpace, at, heading) : undefined;
    if (!hit?.owner.connecting) continue;
    const outermost = isEnclosure(freeSpace, hit.owner);
    // The bottom of a region is a floor that people walk on, or the air under a ceiling.
    if (outermost && heading === DOWNWARD) continue;
    const off = Math.abs(distance3(from, along3(at, HEADINGS[heading], hit.distance)) - wanted);
    found.push({ cell, heading, miss: off + (toObstacle && outermost ? wanted : 0) });
  }
  for (const { cell, heading } of found.sort((a, b) => a.miss - b.miss)) {
    const end = surfaceEnd(freeSpace, level, cell, heading);
    if (end) return end;
  }
}
