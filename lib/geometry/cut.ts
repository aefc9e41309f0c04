import { withoutCollinear } from "./inset.ts";
import { edgesOf, type Polygon, type Ring, ringContains, type Segment, signedArea } from "./polygon.ts";
import { cross2, direction2, distance2, dot2, left2, lerp2, sub2, type Vec2 } from "./vec2.ts";

// Cutting and joining in floating point, so that the pieces of a polygon fit together again exactly.

/** The points where `normal · p ≤ offset`, for a unit `normal`. */
export type HalfPlane = readonly [normal: Vec2, offset: number];

const ON_LINE = 2e-6, SAME = 2e-5; // m

/** The separate pieces of some polygons that lie within all the half-planes. */
export function piecesWithin(polygons: readonly Polygon[], planes: readonly HalfPlane[]): Polygon[] {
  let kept = polygons as Polygon[];
  for (const plane of planes) {
    const next: Polygon[] = [];
    for (const polygon of kept) clip(polygon, plane, next);
    kept = next;
  }
  return kept;
}

function clip(polygon: Polygon, [normal, offset]: HalfPlane, into: Polygon[]): void {
  const nx = normal[0], ny = normal[1];
  let least = Infinity, most = -Infinity;
  for (const point of polygon.outer) {
    const over = nx * point[0] + ny * point[1] - offset;
    if (over < least) least = over;
    if (over > most) most = over;
  }
  if (most <= ON_LINE) into.push(polygon);
  if (most <= ON_LINE || least >= -ON_LINE) return;
  const chains: Vec2[][] = [], rings: Ring[] = [];
  for (let r = -1; r < polygon.holes.length; r++) {
    const ring = r < 0 ? polygon.outer : polygon.holes[r];
    if (!addChains(ring, nx, ny, offset, chains)) rings.push(ring);
  }
  if (chains.length === 1 && !rings.length) {
    const outer = withoutCollinear(chains[0], SAME);
    if (outer.length > 2) into.push({ outer, holes: [] });
    return;
  }
  // Along the cut, the boundary runs from the nth place where it leaves to the nth place where it comes back.
  const along = left2(normal);
  const entries = chains.toSorted((a, b) => dot2(a[0], along) - dot2(b[0], along));
  const exits = chains.toSorted((a, b) => dot2(a.at(-1)!, along) - dot2(b.at(-1)!, along));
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
  const start = ring.findIndex((point) => nx * point[0] + ny * point[1] - offset >= -ON_LINE);
  if (start < 0) return false;
  let a = ring[start], overA = nx * a[0] + ny * a[1] - offset, chain: Vec2[] = [];
  for (let i = 1; i <= ring.length; i++) {
    const b = ring[(start + i) % ring.length], overB = nx * b[0] + ny * b[1] - offset;
    const aIn = overA < -ON_LINE, bIn = overB < -ON_LINE;
    if (bIn && !aIn) chains.push(chain = [overA <= ON_LINE ? a : lerp2(a, b, overA / (overA - overB))]);
    if (aIn || bIn) chain.push(overB <= ON_LINE ? b : lerp2(a, b, overA / (overA - overB)));
    a = b;
    overA = overB;
  }
  return true;
}

function nested(rings: readonly Ring[]): Polygon[] {
  const clean = rings.map((ring) => withoutCollinear(ring, SAME));
  const holes = clean.filter((ring) => signedArea(ring) < -1e-8);
  const outers = clean.filter((ring) => signedArea(ring) > 1e-8);
  const hosts = holes.map((hole) =>
    outers.filter((outer) => ringContains(outer, justLeftOf(hole))).sort((a, b) => signedArea(a) - signedArea(b))[0]
  );
  return outers.map((outer) => ({ outer, holes: holes.filter((_, i) => hosts[i] === outer) }));
}

function justLeftOf([a, b]: Ring): Vec2 {
  const [x, y] = lerp2(a, b, 0.5), [dx, dy] = left2(direction2(a, b));
  return [x + dx * SAME, y + dy * SAME];
}

/** The union of polygons that do not overlap, less the polygons `without`, which lie inside them. */
export function welded(polygons: readonly Polygon[], without: readonly Polygon[] = []): Polygon[] {
  const points: Vec2[] = [], next: number[][] = [];
  const idOf = (point: Vec2): number => {
    for (let i = 0; i < points.length; i++) {
      if (Math.abs(points[i][0] - point[0]) < SAME && Math.abs(points[i][1] - point[1]) < SAME) return i;
    }
    next.push([]);
    return points.push(point) - 1;
  };
  const edges = [
    ...polygons.flatMap(edgesOf).map(([a, b]) => [idOf(a), idOf(b)]),
    ...without.flatMap(edgesOf).map(([a, b]) => [idOf(b), idOf(a)]),
  ];
  for (const [first, last] of edges) {
    let from = first;
    for (const to of first === last ? [] : [...pointsBetween(points, first, last), last]) {
      const back = next[to].indexOf(from);
      if (back < 0) next[from].push(to);
      else next[to].splice(back, 1);
      from = to;
    }
  }
  return nested(traced(points, next));
}

function pointsBetween(points: readonly Vec2[], first: number, last: number): number[] {
  const a = points[first], length = distance2(a, points[last]), [dx, dy] = direction2(a, points[last]);
  const at = (i: number): number => (points[i][0] - a[0]) * dx + (points[i][1] - a[1]) * dy;
  const found: number[] = [];
  for (let i = 0; i < points.length; i++) {
    const aside = (points[i][1] - a[1]) * dx - (points[i][0] - a[0]) * dy;
    if (Math.abs(aside) < SAME && i !== first && i !== last && at(i) > 0 && at(i) < length) found.push(i);
  }
  return found.sort((i, j) => at(i) - at(j));
}

/** Turning as far left as possible keeps areas that only touch at a corner apart. */
function traced(points: readonly Vec2[], next: number[][]): Ring[] {
  const rings: Ring[] = [];
  for (let start = 0; start < points.length; start++) {
    while (next[start].length) {
      const ring = [points[start]];
      for (let at = next[start].pop()!; at !== start && next[at].length;) {
        const heading = sub2(points[at], ring.at(-1)!), here = points[at];
        const turn = (to: number): number =>
          Math.atan2(cross2(heading, sub2(points[to], here)), dot2(heading, sub2(points[to], here)));
        ring.push(here);
        at = next[at].sort((i, j) => turn(i) - turn(j)).pop()!;
      }
      rings.push(ring);
    }
  }
  return rings;
}

/** The stretches of the edges `own` along which the edges `others` run, either way. */
export function sharedStretches(own: readonly Segment[], others: readonly Segment[]): Segment[] {
  const shared: Segment[] = [];
  for (const edge of own) {
    const a = edge[0], b = edge[1], length = distance2(a, b), dx = (b[0] - a[0]) / length, dy = (b[1] - a[1]) / length;
    for (const other of others) {
      const cx = other[0][0] - a[0], cy = other[0][1] - a[1], ex = other[1][0] - a[0], ey = other[1][1] - a[1];
      const c = cx * dx + cy * dy, e = ex * dx + ey * dy;
      const from = Math.max(0, Math.min(c, e)), to = Math.min(length, Math.max(c, e));
      if (to - from < 10 * SAME) continue;
      const asideC = cy * dx - cx * dy, slope = (ey * dx - ex * dy - asideC) / (e - c);
      if (Math.abs(asideC + slope * (from - c)) < 5 * SAME && Math.abs(asideC + slope * (to - c)) < 5 * SAME) {
        shared.push([lerp2(a, b, from / length), lerp2(a, b, to / length)]);
      }
    }
  }
  return shared;
}

/** How far a ray with a unit `direction` goes before it meets one of the segments. */
export function rayLength(origin: Vec2, direction: Vec2, segments: readonly Segment[]): number {
  let least = Infinity;
  for (const segment of segments) {
    const ax = segment[0][0] - origin[0], ay = segment[0][1] - origin[1];
    const bx = segment[1][0] - origin[0], by = segment[1][1] - origin[1];
    const a = direction[0] * ay - direction[1] * ax, b = direction[0] * by - direction[1] * bx;
    if (a * b > 0 || a === b) continue;
    const t = a / (a - b), at = (ax + (bx - ax) * t) * direction[0] + (ay + (by - ay) * t) * direction[1];
    if (at > SAME && at < least) least = at;
  }
  return least;
}
