import { offsetOf } from "./booleans.ts";
import { largestOf, type Polygon, type Ring } from "./polygon.ts";
import { selfCrossing } from "./rings.ts";
import { along2, cross2, direction2, distance2, dot2, left2, sub2, type Vec2 } from "./vec2.ts";

/**
 * Where each corner of a ring ends up when every edge moves `distance` to its left. The two ends of an edge that
 * vanishes on the way give the same point. Undefined when a part of the ring is too thin for that.
 */
export function insetCorners(ring: Ring, distance: number): Vec2[] | undefined {
  const count = ring.length;
  const directions = ring.map((from, i) => direction2(from, ring[(i + 1) % count]));
  // The edges that are left. Each round drops the one that the move has turned round furthest, for its length.
  const remaining = ring.map((_, i) => i);
  while (remaining.length > 2) {
    const corners: Vec2[] = [];
    for (let k = 0; k < remaining.length; k++) {
      const before = remaining[(k + remaining.length - 1) % remaining.length];
      const edge = remaining[k];
      const u = directions[before];
      const v = directions[edge];
      const start = along2(ring[edge], left2(v), distance);
      const gap = distance - cross2(u, sub2(start, ring[before]));
      const turn = cross2(u, v);
      if (Math.abs(turn) < 1e-9 && Math.abs(gap) > 1e-6) return undefined;
      corners.push(along2(start, v, Math.abs(turn) < 1e-9 ? 0 : gap / turn));
    }
    let vanishing = -1;
    let least = 0;
    for (let k = 0; k < remaining.length; k++) {
      const edge = remaining[k];
      const length = dot2(sub2(corners[(k + 1) % remaining.length], corners[k]), directions[edge]);
      const share = length < 0 ? length / distance2(ring[edge], ring[(edge + 1) % count]) : 0;
      if (share >= least) continue;
      vanishing = k;
      least = share;
    }
    if (vanishing >= 0) remaining.splice(vanishing, 1);
    else if (remaining.length === count) return corners;
    else return ring.map((_, i) => corners[Math.max(0, remaining.findIndex((edge) => edge >= i))]);
  }
}

/** A polygon shrunk with mitred corners, or undefined when it would fall apart or lose a spur. */
export function insetWhole(polygon: Polygon, distance: number): Polygon | undefined {
  const outer = insetRing(polygon.outer, distance);
  const holes: Ring[] = [];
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
