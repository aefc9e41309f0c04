import { boundsAround } from "../../geometry/bounds3.ts";
import { depthInside, edgesOf } from "../../geometry/polygon.ts";
import { direction2, distance2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, type Vec3 } from "../../geometry/vec3.ts";
import type { Random } from "../../model/random.ts";
import { axisOf, isVertical, onGridLine } from "../../routing/grid/grid.ts";
import { airHandlerStart, type WallPoint } from "./air_handler.ts";
import { nearestEnds } from "./duct.ts";
import type { GrownSystem, Stub } from "./centreline.ts";
import { reachedUpright } from "./ends.ts";
import type { FreeSpace } from "./free_space.ts";
import type { Hall } from "./hall.ts";
import type { Endings } from "./hierarchy.ts";
import type { DuctRank } from "./levels.ts";
import { stackStart } from "./stack.ts";
import { outletUnder } from "./vent_ends.ts";

const OUTLET_STEP = 2; // m between the places that are tried for a trunk's outlet or stack
const OUTLET_GAP = 0.8; // m from a wall
const OUTLET_SPACING = 1.4; // m from any other terminal
const BRANCH_REACH = [2.5, 7] as const; // m
const JOG = [1.5, 3] as const; // m along the trunk, of a branch that does not run straight
const LANE = [0.2, 0.8] as const; // Where a trunk ends, within its share of the width of the hall.
const NARROWEST_LANE = 3.2; // m, which holds an air handler and its service space
const SHORT_OF_END = [0.08, 0.2] as const; // The share of the hall's length that a trunk leaves out.
const STRAIGHT = { trunk: 0.6, branch: 0.5 } as const; // The chance that one has no jog.
const UNIT_PLACES = 5; // Of a few places side by side, the search takes the one that saves a jog.

/**
 * Each trunk has its own lane along a hall, and the system that `systems` gives it. Supply runs from an air handler at
 * one end to diffusers, and exhaust from grilles to a stack at the other end. Where the lanes would be too narrow,
 * each half of the hall has its own.
 */
export function hallEndings(freeSpace: FreeSpace, hall: Hall, systems: readonly GrownSystem[]): Endings {
  const { grid, scene, bounds: { min, max }, levels: { routed: [trunk] } } = freeSpace;
  const space = hall.room.id;
  const walls = wallPoints(hall, grid.spacing);
  const floor: Vec2[] = [];
  for (let x = min[0] + OUTLET_STEP; x < max[0]; x += OUTLET_STEP) {
    for (let y = min[1] + OUTLET_STEP; y < max[1]; y += OUTLET_STEP) floor.push([x, y]);
  }
  const banks = (max[1] - min[1]) / trunk.count < NARROWEST_LANE ? 2 : 1;
  const unitAt = (wall: WallPoint): Stub | undefined => airHandlerStart(freeSpace, hall, wall);
  const stackAt = (at: Vec2): Stub | undefined => stackStart(freeSpace, hall, trunk, at);
  const outletOver = (level: DuctRank, system: GrownSystem, [x, y]: Vec2): Stub | undefined => {
    const from: Vec3 = onGridLine(grid, [x, y, min[2] + freeSpace.options.ducts.vents.height + OUTLET_GAP]);
    const apart = scene.isClear(boundsAround([from], OUTLET_SPACING), ({ id }) => id !== "terminal");
    if (!apart || depthInside(hall.room.outline, flatten(from)) <= OUTLET_GAP) return undefined;
    return reachedUpright(freeSpace, level, outletUnder(freeSpace, level, { from, system, space }));
  };

  return {
    space,
    systemOf: (index) => systems[index],
    pickTrunk(index, random) {
      const system = systems[index];
      const [back, front] = banks === 1 ? [min[0], max[0]] : [(index % 2 ? max : min)[0], (min[0] + max[0]) / 2];
      const [near, far] = system === "supply" ? [back, front] : [front, back];
      const share = (Math.floor(index / banks) + random.between(...LANE)) / Math.ceil(trunk.count / banks);
      const lane = min[1] + (max[1] - min[1]) * share;
      const to: Vec2 = [far + (near - far) * random.between(...SHORT_OF_END), lane];
      const ends = nearestEnds(floor, (at) => distance2(at, to), (at) => outletOver(trunk, system, at));
      const aside = random.chance(STRAIGHT.trunk) ? 0 : eitherWay(random, BRANCH_REACH);
      const from: Vec2 = [near, (ends[0]?.at[1] ?? lane) + aside];
      const starts = system === "supply"
        ? nearestEnds(walls, ({ at }) => distance2(at, from), unitAt, UNIT_PLACES)
        : nearestEnds(floor, (at) => distance2(at, from), stackAt, UNIT_PLACES);
      return { starts, ends };
    },
    anyTrunk: (index) => ({
      starts: (systems[index] === "supply" ? walls.map(unitAt) : floor.map(stackAt)).flatMap((end) => end ?? []),
      ends: floor.flatMap((at) => outletOver(trunk, systems[index], at) ?? []),
    }),
    whyNo: (side) =>
      side === "starts"
        ? "No outside wall has room for an air handler with a trunk of this size over it."
        : "The hall has no room for an outlet under a trunk of this size.",
    pickBranchEnd(level, { at: [x, y], leg: { heading, duct: { system } } }, random) {
      if (isVertical(heading) && level === freeSpace.levels.routed[1]) return undefined;
      const aside = eitherWay(random, BRANCH_REACH);
      const along = random.chance(STRAIGHT.branch) ? 0 : eitherWay(random, JOG);
      return outletOver(level, system, axisOf(heading) ? [x + aside, y + along] : [x + along, y + aside]);
    },
  };
}

function wallPoints({ room }: Hall, step: number): WallPoint[] {
  return edgesOf(room.outline).flatMap(([from, to]) => {
    const count = Math.ceil(distance2(from, to) / step);
    const inward = left2(direction2(from, to));
    return Array.from({ length: count }, (_, i) => ({ at: lerp2(from, to, (i + 0.5) / count), inward }));
  });
}

function eitherWay(random: Random, [least, most]: readonly [number, number]): number {
  return random.pick([-1, 1]) * random.between(least, most);
}
