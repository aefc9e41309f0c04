import { depthInside, edgesOf } from "../../geometry/polygon.ts";
import { direction2, distance2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift, type Vec3 } from "../../geometry/vec3.ts";
import type { Random } from "../../model/random.ts";
import type { Obstacle } from "../../model/region.ts";
import { axisOf, boundsAround, cellAt, centreOf, isVertical } from "../../routing/grid/grid.ts";
import type { Piece } from "../../routing/grid/scene.ts";
import type { End, GrownSystem } from "./duct.ts";
import { linedUp, reachedFromAbove } from "./ends.ts";
import { type Hall, plantStart, type WallPoint } from "./floor_plant.ts";
import type { Ground, Owner } from "./ground.ts";
import type { Endings } from "./hierarchy.ts";
import type { Level } from "./levels.ts";
import { outletUnder, ventEnd } from "./vent_ends.ts";

// In metres.
const OUTLET_STEP = 2, HOOD = { side: 1.2, depth: 0.5, gap: 0.4, lowest: 2.15, slide: 0.9 } as const;
const BRANCH_REACH = [2.5, 7] as const,
  OUTLET_GAP = 0.8,
  OUTLET_SPACING = 1.4,
  HOOD_REACH = { along: 3, across: 9 } as const;
const JOG = [1.5, 3] as const; // Along the trunk, of a branch that does not run straight.
const LANE = [0.2, 0.8] as const; // Where a trunk ends, within its share of the width of the hall.
const SHORT_OF_END = [0.08, 0.2] as const; // The share of the hall's length that a trunk leaves out.
const STRAIGHT = { trunk: 0.6, branch: 0.5 } as const; // The chance that one has no jog.
const BARE_HOODS = 0.2; // The chance that an exhaust branch with no machine abreast of it ends over the open floor.
const MOST_TRIED = 150, UNIT_PLACES = 5;

/**
 * Trunks take turns: supply from an air handler at one end of a hall to diffusers, then exhaust from hoods over its
 * machines to a fan at the other end.
 */
export function hallEndings(ground: Ground, hall: Hall, machines: readonly Obstacle[]): Endings {
  const { grid, scene, bounds: { min, max }, levels: { routed: [trunk] } } = ground, space = hall.room.id;
  const systemOf = (index: number): GrownSystem => index % 2 ? "exhaust" : "supply";
  const onGrid = (at: Vec3): Vec3 => lift(flatten(centreOf(grid, cellAt(grid, at))), at[2]);
  const walls = wallPoints(hall, grid.spacing), pieces = Map.groupBy(ground.fixed, ({ owner }) => owner.id);
  const tops = machines.map(({ id }) => onGrid(topOf(pieces.get(id)!))), floor: Vec3[] = [];
  for (let x = min[0] + OUTLET_STEP; x < max[0]; x += OUTLET_STEP) {
    for (let y = min[1] + OUTLET_STEP; y < max[1]; y += OUTLET_STEP) floor.push([x, y, 0]);
  }

  const hoodOver = (level: Level, [x, y, z]: Vec3): End | undefined => {
    const at: Vec3 = [x, y, Math.max(z + HOOD.gap, HOOD.lowest) + HOOD.depth];
    return reachedFromAbove(ground, level, ventEnd(ground, level, at, { style: "hood", ...HOOD, space }));
  };
  const outletOver = (level: Level, system: GrownSystem, [x, y]: Vec3): End | undefined => {
    const from = onGrid([x, y, min[2] + ground.options.ducts.vents.height + OUTLET_GAP]);
    const apart = scene.isClear(boundsAround([from], OUTLET_SPACING), ({ id }) => id !== "terminal");
    const inside = depthInside(hall.room.outline, flatten(from)) > OUTLET_GAP;
    return inside && apart
      ? reachedFromAbove(ground, level, outletUnder(ground, level, from, system, space))
      : undefined;
  };

  return {
    space,
    systemOf,
    pickTrunk(index, random) {
      const system = systemOf(index), [near, far] = system === "supply" ? [min[0], max[0]] : [max[0], min[0]];
      const lane = min[1] + (max[1] - min[1]) * (index + random.between(...LANE)) / trunk.count;
      const to: Vec2 = [far + (near - far) * random.between(...SHORT_OF_END), lane];
      const away = (at: Vec3): number => distance2(flatten(at), to);
      const hoods = system === "exhaust" ? nearest(tops, away, (top) => hoodOver(trunk, top)) : [];
      const ends = hoods.length ? hoods : nearest(floor, away, (at) => outletOver(trunk, system, at));
      const aside = random.chance(STRAIGHT.trunk) ? 0 : eitherWay(random, BRANCH_REACH);
      const from: Vec2 = [near, (ends[0]?.at[1] ?? lane) + aside];
      // Of a few places side by side, the search takes the one that saves a jog.
      const unitAt = (wall: WallPoint): End | undefined => plantStart(ground, hall, wall, system);
      return { starts: nearest(walls, ({ at }) => distance2(at, from), unitAt, UNIT_PLACES), ends };
    },
    anyTrunk: (index) => ({
      starts: walls.flatMap((wall) => plantStart(ground, hall, wall, systemOf(index)) ?? []),
      ends: floor.flatMap((at) => outletOver(trunk, systemOf(index), at) ?? []),
    }),
    lacks: {
      starts: "No outside wall has room for an air handler with a trunk of this size over it.",
      ends: "The hall has no room for an outlet under a trunk of this size.",
    },
    pickBranchEnd(level, { at, leg: { heading, duct: { system } } }, random) {
      const [x, y] = at;
      if (isVertical(heading) && level === ground.levels.routed[1]) return undefined;
      if (system === "exhaust") {
        const abreast = tops.filter((top) =>
          Math.abs(top[0] - x) < HOOD_REACH.along && Math.abs(top[1] - y) < HOOD_REACH.across
        );
        const inLine = (top: Vec3): End | undefined =>
          hoodOver(level, lift(flatten(linedUp(top, at, HOOD.slide)), top[2]));
        const [hood] = nearest(abreast, (top) => Math.abs(top[1] - y), inLine);
        if (hood || (tops.length && !random.chance(BARE_HOODS))) return hood;
      }
      const aside = eitherWay(random, BRANCH_REACH);
      const along = random.chance(STRAIGHT.branch) ? 0 : eitherWay(random, JOG);
      return outletOver(level, system, axisOf(heading) ? [x + aside, y + along, 0] : [x + along, y + aside, 0]);
    },
  };
}

function wallPoints({ room }: Hall, step: number): WallPoint[] {
  return edgesOf(room.outline).flatMap(([from, to]) => {
    const count = Math.ceil(distance2(from, to) / step), inward = left2(direction2(from, to));
    return Array.from({ length: count }, (_, i) => ({ at: lerp2(from, to, (i + 0.5) / count), inward }));
  });
}

function eitherWay(random: Random, [least, most]: readonly [number, number]): number {
  return random.pick([-1, 1]) * random.between(least, most);
}

function topOf(pieces: readonly Piece<Owner>[]): Vec3 {
  const { min, max } = boundsAround(pieces.flatMap(({ body: { bounds } }) => [bounds.min, bounds.max]));
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, max[2]];
}

/** The ends at the nearest items that have one. */
function nearest<T>(
  items: readonly T[],
  away: (item: T) => number,
  endAt: (item: T) => End | undefined,
  count = 1,
): End[] {
  const ends: End[] = [];
  for (const item of items.toSorted((a, b) => away(a) - away(b)).slice(0, MOST_TRIED)) {
    const end = endAt(item);
    if (end && ends.push(end) === count) break;
  }
  return ends;
}
