import type { Segment } from "../../geometry/polygon.ts";
import { distance2, type Vec2 } from "../../geometry/vec2.ts";
import { junctionsOf, liesOn } from "./corridors.ts";

/** The walk along the corridors between two points on them, in metres. */
export type Walk = (from: Vec2, to: Vec2) => number;

/** What is known of a point on the corridors. */
interface Place {
  readonly corridor: number;
  /** The distance to each junction of its own corridor. */
  readonly toOwn: readonly number[];
  /** The walk to every junction, once a walk has started here. */
  toAll?: readonly number[];
}

/** Measures walks on a network. It remembers the points that it has seen, so many walks between a few are cheap. */
export function walksOn(network: readonly Segment[]): Walk {
  const junctions = junctionsOf(network), places = new Map<Vec2, Place>();
  const junctionsOn = network.map((own) => junctions.flatMap((at, i) => liesOn(at, own) ? [i] : []));
  const between = walksBetween(junctions, junctionsOn);
  const placeOf = (point: Vec2): Place => {
    let place = places.get(point);
    if (place) return place;
    const corridor = network.findIndex((own) => liesOn(point, own));
    places.set(point, place = { corridor, toOwn: junctionsOn[corridor].map((i) => distance2(point, junctions[i])) });
    return place;
  };
  // The shortest way to a place, given the walk to every junction.
  const arriving = (walks: readonly number[], { corridor, toOwn }: Place): number => {
    let least = Infinity;
    for (let k = 0; k < toOwn.length; k++) least = Math.min(least, walks[junctionsOn[corridor][k]] + toOwn[k]);
    return least;
  };
  return (from, to) => {
    const start = placeOf(from), end = placeOf(to);
    if (start.corridor === end.corridor) return distance2(from, to);
    return arriving(start.toAll ??= between.map((walks) => arriving(walks, start)), end);
  };
}

/** The walk between each pair of junctions, by the method of Floyd and Warshall. */
function walksBetween(junctions: readonly Vec2[], junctionsOn: readonly (readonly number[])[]): number[][] {
  const between = junctions.map(() => junctions.map(() => Infinity));
  for (const ids of junctionsOn) {
    for (const i of ids) for (const j of ids) between[i][j] = distance2(junctions[i], junctions[j]);
  }
  between.forEach((via, k) => {
    for (const row of between) for (let j = 0; j < row.length; j++) row[j] = Math.min(row[j], row[k] + via[j]);
  });
  return between;
}
