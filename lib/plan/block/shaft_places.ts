import { lengthOf, type Segment } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
import { direction2, distance2, left2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import type { Walk } from "./corridors.ts";

/** A point on a corridor's centreline, and the m² of floor that it serves. */
export interface LoadPoint {
  readonly at: Vec2;
  readonly area: number;
}

const SPACING = 1.2; // m
const DEEPEST = 14; // m
const FACADE_DEPTH = 5; // m of floor that need as much air as the outside wall in front of them
const MOST_LOAD_POINTS = 160;
const ROUNDS = 4;
const PER_METRE = 0.03; // The worth of a metre of mean distance to a shaft, beside the variance of their shares.

/** Points at even steps along the corridors. */
export function loadPointsOf(network: readonly Segment[], walls: readonly Segment[]): LoadPoint[] {
  const spacing = Math.max(SPACING, lengthOf(network) / MOST_LOAD_POINTS);
  return network.flatMap((own) => {
    const length = distance2(...own);
    const count = Math.ceil(length / spacing);
    const side = left2(direction2(...own));
    return Array.from({ length: count }, (_, i) => {
      const at = lerp2(...own, (i + 0.5) / count);
      const depth = (way: Vec2): number => {
        const wall = rayLength(at, way, walls);
        const corridor = rayLength(at, way, network);
        return wall < corridor ? Math.min(DEEPEST, wall) + FACADE_DEPTH : Math.min(DEEPEST, corridor / 2);
      };
      return { at, area: (depth(side) + depth(scale2(side, -1))) * length / count };
    });
  });
}

/** Places for `count` shafts such that each is the nearest, along the corridors, to about the same share of floor. */
export function shaftTargets(loadPoints: readonly LoadPoint[], count: number, walk: Walk): Vec2[] {
  if (!count) return [];
  const total = sumOf(loadPoints, ({ area }) => area);
  const shares = Float64Array.from(loadPoints, ({ area }) => area / total);
  const between = loadPoints.map(() => new Float64Array(loadPoints.length));
  for (let i = 0; i < loadPoints.length; i++) {
    for (let j = 0; j < i; j++) between[i][j] = between[j][i] = walk(loadPoints[i].at, loadPoints[j].at);
  }
  const chosen: number[] = [];
  while (chosen.length < count) chosen.push(bestBeside(chosen, between, shares));
  // Each in turn moves to the best place beside the others, until a round moves none.
  for (let round = 0, moved = count > 1; moved && round < ROUNDS; round++) {
    moved = false;
    for (let i = 0; i < count; i++) {
      const before = chosen.shift();
      chosen.push(bestBeside(chosen, between, shares));
      moved ||= chosen.at(-1) !== before;
    }
  }
  return chosen.map((i) => loadPoints[i].at);
}

/** The best point for one more shaft, given the walks between loadPoints and the share of floor at each. */
function bestBeside(others: readonly number[], between: readonly Float64Array[], shares: Float64Array): number {
  const owners = new Int32Array(shares.length);
  const nearest = new Float64Array(shares.length).fill(Infinity);
  others.forEach((point, shaft) => {
    const walks = between[point];
    for (let i = 0; i < walks.length; i++) if (walks[i] < nearest[i] - 1e-9) owners[i] = shaft, nearest[i] = walks[i];
  });
  const before = new Float64Array(others.length + 1);
  const served = before.slice();
  owners.forEach((shaft, i) => before[shaft] += shares[i]);
  return cheapest(shares.keys(), (candidate) => {
    const walks = between[candidate];
    let longerWalk = 0;
    let squares = 0;
    served.set(before);
    for (let i = 0; i < walks.length; i++) {
      if (walks[i] >= nearest[i]) continue;
      served[owners[i]] -= shares[i];
      served[others.length] += shares[i];
      longerWalk += shares[i] * (walks[i] - (others.length ? nearest[i] : 0));
    }
    for (let shaft = 0; shaft < served.length; shaft++) squares += served[shaft] * served[shaft];
    return served.length * squares + PER_METRE * longerWalk;
  })!;
}
