import { rayLength } from "../../geometry/cut.ts";
import type { Segment } from "../../geometry/polygon.ts";
import { add2, direction2, distance2, left2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapest } from "./axes.ts";

/** A point on a corridor's centreline, and the m² of floor beside it. */
export interface Station {
  readonly at: Vec2;
  readonly area: number;
}

const SPACING = 1, DEEPEST = 10; // m
const ROUNDS = 4;

/** Points at even steps along the corridors. */
export function stationsOf(network: readonly Segment[], walls: readonly Segment[]): Station[] {
  return network.flatMap(([from, to]) => {
    const length = distance2(from, to), count = Math.ceil(length / SPACING), side = left2(direction2(from, to));
    return Array.from({ length: count }, (_, i) => {
      const at = lerp2(from, to, (i + 0.5) / count);
      const depth = (sign: number): number => Math.min(DEEPEST, rayLength(at, scale2(side, sign), walls));
      return { at, area: (depth(1) + depth(-1)) * length / count };
    });
  });
}

/** Places for `count` shafts that each serve about the same area: halves of equal share, then a few k-means rounds. */
export function shaftTargets(stations: readonly Station[], count: number): Vec2[] {
  if (!count) return [];
  let targets = shares(stations, count).map(middleOf);
  for (let round = 0; round < ROUNDS && count > 2; round++) {
    const nearest = stations.map(({ at }) => cheapest(targets, (target) => distance2(target, at)));
    targets = targets.map((target) => {
      const served = stations.filter((_, i) => nearest[i] === target);
      return served.length ? middleOf(served) : target;
    });
  }
  return targets;
}

function shares(stations: readonly Station[], count: number): (readonly Station[])[] {
  if (count === 1 || stations.length < 2) return Array.from({ length: count }, () => stations);
  const spread = (axis: number): number =>
    Math.max(...stations.map(({ at }) => at[axis])) - Math.min(...stations.map(({ at }) => at[axis]));
  const axis = spread(0) >= spread(1) ? 0 : 1, sorted = stations.toSorted((a, b) => a.at[axis] - b.at[axis]);
  const fewer = Math.floor(count / 2);
  let left = areaOf(stations) * fewer / count;
  const cut = Math.max(1, sorted.findIndex(({ area }) => (left -= area) < 0));
  return [...shares(sorted.slice(0, cut), fewer), ...shares(sorted.slice(cut), count - fewer)];
}

const areaOf = (stations: readonly Station[]): number => stations.reduce((sum, { area }) => sum + area, 0);

function middleOf(stations: readonly Station[]): Vec2 {
  const sum = stations.reduce((sum: Vec2, { at, area }) => add2(sum, scale2(at, area)), [0, 0]);
  const mean = scale2(sum, 1 / areaOf(stations));
  return cheapest(stations, ({ at }) => distance2(at, mean))!.at;
}
