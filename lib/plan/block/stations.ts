import { rayLength } from "../../geometry/cut.ts";
import { lengthOf, type Segment } from "../../geometry/polygon.ts";
import { direction2, distance2, left2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapest } from "./axes.ts";

/** A point on a corridor's centreline, and the m² of floor that it serves. */
export interface Station {
  readonly at: Vec2;
  readonly area: number;
}

const SPACING = 1.2, DEEPEST = 14; // m
const FACADE_DEPTH = 5; // m of floor that need as much air as the outside wall in front of them
const MOST_STATIONS = 160, ROUNDS = 4;
const PER_METRE = 0.03; // The worth of a metre of mean distance to a shaft, beside the variance of their shares.

/** Points at even steps along the corridors. */
export function stationsOf(network: readonly Segment[], walls: readonly Segment[]): Station[] {
  const spacing = Math.max(SPACING, lengthOf(network) / MOST_STATIONS);
  return network.flatMap((own) => {
    const length = distance2(...own), count = Math.ceil(length / spacing), side = left2(direction2(...own));
    return Array.from({ length: count }, (_, i) => {
      const at = lerp2(...own, (i + 0.5) / count);
      const depth = (way: Vec2): number => {
        const wall = rayLength(at, way, walls), corridor = rayLength(at, way, network);
        return wall < corridor ? Math.min(DEEPEST, wall) + FACADE_DEPTH : Math.min(DEEPEST, corridor / 2);
      };
      return { at, area: (depth(side) + depth(scale2(side, -1))) * length / count };
    });
  });
}

/** Places for `count` shafts such that each is the nearest, along the corridors, to about the same share of floor. */
export function shaftTargets(stations: readonly Station[], count: number, walk: (a: Vec2, b: Vec2) => number): Vec2[] {
  if (!count) return [];
  const ids = stations.map((_, i) => i), total = stations.reduce((sum, { area }) => sum + area, 0);
  const between = ids.map(() => new Float64Array(ids.length));
  for (const i of ids) for (let j = 0; j < i; j++) between[i][j] = between[j][i] = walk(stations[i].at, stations[j].at);
  const chosen: number[] = [];
  /** The best station for one more shaft, beside the others. */
  const bestBeside = (others: readonly number[]): number => {
    const owners = ids.map((i) => cheapest(others.keys(), (k) => between[others[k]][i]) ?? -1);
    const nearest = ids.map((i) => owners[i] < 0 ? Infinity : between[others[owners[i]]][i]);
    const shares = new Float64Array(others.length + 1);
    return cheapest(ids, (candidate) => {
      const own = between[candidate];
      let distance = 0;
      shares.fill(0);
      for (let i = 0; i < ids.length; i++) {
        const share = stations[i].area / total;
        shares[own[i] < nearest[i] ? others.length : owners[i]] += share;
        distance += share * Math.min(own[i], nearest[i]);
      }
      return shares.length * shares.reduce((sum, share) => sum + share * share, 0) + PER_METRE * distance;
    })!;
  };
  while (chosen.length < count) chosen.push(bestBeside(chosen));
  for (let move = 0; count > 1 && move < ROUNDS * count; move++) {
    chosen.shift();
    chosen.push(bestBeside(chosen));
  }
  return chosen.map((i) => stations[i].at);
}
