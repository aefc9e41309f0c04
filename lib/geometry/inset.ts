import { offsetOf } from "./booleans.ts";
import { largestOf, type Polygon, type Ring } from "./polygon.ts";
import { selfCrossing } from "./rings.ts";
import { along2, cross2, direction2, distance2, dot2, left2, sub2, type Vec2 } from "./vec2.ts";

/**
 * Where each corner of a ring ends up when every edge moves `distance` to its left. The two ends of an edge that
 * vanishes on the way give the same point. Undefined when a part of the ring is too thin for that.
 */
export function insetCorners(ring: Ring, distance: number): Vec2[] | undefined {
  const count = ring.length, directions: Vec2[] = [], alive: number[] = [];
  for (let i = 0; i < count; i++) directions.push(direction2(ring[i], ring[(i + 1) % count])), alive.push(i);
  while (alive.length > 2) {
    const corners: Vec2[] = [];
    for (let k = 0; k < alive.length; k++) {
      const before = alive[(k + alive.length - 1) % alive.length], edge = alive[k];
      const u = directions[before], v = directions[edge], start = along2(ring[edge], left2(v), distance);
      const gap = distance - cross2(u, sub2(start, ring[before])), turn = cross2(u, v);
      if (Math.abs(turn) < 1e-9 && Math.abs(gap) > 1e-6) return undefined;
      corners.push(along2(start, v, Math.abs(turn) < 1e-9 ? 0 : gap / turn));
    }
    let first = -1, least = 0;
    for (let k = 0; k < alive.length; k++) {
      const edge = alive[k], length = dot2(sub2(corners[(k + 1) % alive.length], corners[k]), directions[edge]);
      const share = length < 0 ? length / distance2(ring[edge], ring[(edge + 1) % count]) : 0;
      if (share < least) first = k, least = share;
    }
    if (first >= 0) alive.splice(first, 1);
    else if (alive.length === count) return corners;
    else return ring.map((_, i) => corners[Math.max(0, alive.findIndex((edge) => edge >= i))]);
  }
}

/** A polygon shrunk with mitred corners, or undefined when it would fall apart or lose a spur. */
export function insetWhole(polygon: Polygon, distance: number): Polygon | undefined {
  const outer = insetRing(polygon.outer, distance), holes: Ring[] = [];
  if (!outer) return undefined;
  for (let i = 0; i < polygon.holes.length; i++) {
    const hole = insetRing(polygon.holes[i], distance);
    if (!hole) return undefined;
    holes.push(hole);
  }
  return outer.length + holes.length > 4 && selfCrossing({ outer, holes }) ? undefined : { outer, holes };
}

function insetRing(ring: Ring, distance: number): Ring | undefined {
  return insetCorners(ring, distance)?.filter((corner, i, all) => all.indexOf(corner) === i);
}

/** The largest part of a polygon shrunk with mitred corners, if any is left. */
export function insetOf(polygon: Polygon, distance: number): Polygon | undefined {
  return insetWhole(polygon, distance) ?? largestOf(offsetOf([polygon], -distance));
}
