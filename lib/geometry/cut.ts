import type { Polygon, Ring } from "./polygon.ts";
import { nested, SAME_POINT, withoutCollinear } from "./rings.ts";
import { sortedBy } from "./sorted.ts";
import { dot2, left2, lerp2, type Vec2 } from "./vec2.ts";

// Clipper rounds to a tenth of a millimetre, which leaves slivers between the rooms or the roof faces that are cut from
// one outline. These cuts stay in floating point, so that `welded` can join their pieces again exactly.

/** The points where `normal · p ≤ offset`, for a unit `normal`. */
export type HalfPlane = readonly [normal: Vec2, offset: number];

const ON_LINE = 2e-6; // m

/** The separate pieces of some polygons that lie within all the half-planes. */
export function piecesWithin(polygons: readonly Polygon[], planes: readonly HalfPlane[]): Polygon[] {
  let kept = polygons as Polygon[];
  for (let i = 0; i < planes.length; i++) {
    const next: Polygon[] = [];
    for (let k = 0; k < kept.length; k++) clip(kept[k], planes[i], next);
    kept = next;
  }
  return kept;
}

function clip(polygon: Polygon, plane: HalfPlane, into: Polygon[]): void {
  const normal = plane[0];
  const offset = plane[1];
  const nx = normal[0];
  const ny = normal[1];
  let least = Infinity;
  let most = -Infinity;
  for (const point of polygon.outer) {
    const over = nx * point[0] + ny * point[1] - offset;
    if (over < least) least = over;
    if (over > most) most = over;
  }
  if (most <= ON_LINE) into.push(polygon);
  if (most <= ON_LINE || least >= -ON_LINE) return;
  const chains: Vec2[][] = [];
  const rings: Ring[] = [];
  for (let r = -1; r < polygon.holes.length; r++) {
    const ring = r < 0 ? polygon.outer : polygon.holes[r];
    if (!addChains(ring, nx, ny, offset, chains)) rings.push(ring);
  }
  if (chains.length === 1 && !rings.length) {
    const outer = withoutCollinear(chains[0], SAME_POINT);
    if (outer.length > 2) into.push({ outer, holes: [] });
    return;
  }
  // Along the cut, the boundary runs from the nth place where it leaves to the nth place where it comes back.
  const along = left2(normal);
  const entries = sortedBy(chains, (a, b) => dot2(a[0], along) - dot2(b[0], along));
  const exits = sortedBy(chains, (a, b) => dot2(a.at(-1)!, along) - dot2(b.at(-1)!, along));
  const unused = new Set(chains);
  for (let chain of unused) {
    const ring: Vec2[] = [];
    for (; unused.delete(chain); chain = entries[exits.indexOf(chain)]) ring.push(...chain);
    rings.push(ring);
  }
  into.push(...nested(rings));
}

/** Adds the stretches of a ring that lie strictly inside a half-plane. False if all of it does. */
function addChains(ring: Ring, nx: number, ny: number, offset: number, chains: Vec2[][]): boolean {
  let start = 0;
  while (start < ring.length && nx * ring[start][0] + ny * ring[start][1] - offset < -ON_LINE) start++;
  if (start === ring.length) return false;
  let a = ring[start];
  let overA = nx * a[0] + ny * a[1] - offset;
  let chain: Vec2[] = [];
  for (let i = start + 1; i <= start + ring.length; i++) {
    const b = ring[i < ring.length ? i : i - ring.length];
    const overB = nx * b[0] + ny * b[1] - offset;
    const aIn = overA < -ON_LINE;
    const bIn = overB < -ON_LINE;
    if (bIn && !aIn) chains.push(chain = [overA <= ON_LINE ? a : lerp2(a, b, overA / (overA - overB))]);
    if (aIn || bIn) chain.push(overB <= ON_LINE ? b : lerp2(a, b, overA / (overA - overB)));
    a = b;
    overA = overB;
  }
  return true;
}
