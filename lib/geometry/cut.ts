import { type Polygon, type Ring, ringContains, type Segment, signedArea } from "./polygon.ts";
import { withoutCollinear } from "./rings.ts";
import { arcTangent } from "./trig.ts";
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

function clip(polygon: Polygon, plane: HalfPlane, into: Polygon[]): void {
  const normal = plane[0], offset = plane[1], nx = normal[0], ny = normal[1];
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
  let start = 0;
  while (start < ring.length && nx * ring[start][0] + ny * ring[start][1] - offset < -ON_LINE) start++;
  if (start === ring.length) return false;
  let a = ring[start], overA = nx * a[0] + ny * a[1] - offset, chain: Vec2[] = [];
  for (let i = start + 1; i <= start + ring.length; i++) {
    const b = ring[i < ring.length ? i : i - ring.length], overB = nx * b[0] + ny * b[1] - offset;
    const aIn = overA < -ON_LINE, bIn = overB < -ON_LINE;
    if (bIn && !aIn) chains.push(chain = [overA <= ON_LINE ? a : lerp2(a, b, overA / (overA - overB))]);
    if (aIn || bIn) chain.push(overB <= ON_LINE ? b : lerp2(a, b, overA / (overA - overB)));
    a = b;
    overA = overB;
  }
  return true;
}

function nested(rings: readonly Ring[]): Polygon[] {
  const outers: Ring[] = [], holes: Ring[] = [];
  for (const ring of rings) {
    const clean = withoutCollinear(ring, SAME), area = signedArea(clean);
    if (Math.abs(area) > 1e-8) (area > 0 ? outers : holes).push(clean);
  }
  if (outers.length === 1 && !holes.length) return [{ outer: outers[0], holes }];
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
  const points: Vec2[] = [], xy: number[] = [], next: number[][] = [], ends: number[] = [];
  const idOf = (point: Vec2): number => {
    const x = point[0], y = point[1];
    for (let i = 0; i < xy.length; i += 2) {
      if (Math.abs(xy[i] - x) < SAME && Math.abs(xy[i + 1] - y) < SAME) return i >> 1;
    }
    next.push([]);
    xy.push(x, y);
    return points.push(point) - 1;
  };
  for (let p = 0; p < polygons.length + without.length; p++) {
    const taken = p >= polygons.length, { outer, holes } = taken ? without[p - polygons.length] : polygons[p];
    for (let r = -1; r < holes.length; r++) {
      const ring = r < 0 ? outer : holes[r];
      if (ring.length < 2) continue;
      // A ring that is taken out runs backwards, from its second point.
      if (taken) idOf(ring[1]);
      for (let i = 1, first = idOf(ring[0]), a = first; i <= ring.length; i++) {
        const b = i < ring.length ? idOf(ring[i]) : first;
        if (a !== b) ends.push(taken ? b : a, taken ? a : b);
        a = b;
      }
    }
  }
  for (let i = 0; i < ends.length; i += 2) {
    let from = ends[i];
    for (const to of stopsAlong(xy, from, ends[i + 1])) {
      const back = next[to].indexOf(from);
      if (back < 0) next[from].push(to);
      else if (back === next[to].length - 1) next[to].pop();
      else next[to].splice(back, 1);
      from = to;
    }
  }
  return nested(traced(points, next));
}

/** The points on the way from one to another, in order and ending with `last`. `xy` holds their coordinates in turn. */
function stopsAlong(xy: readonly number[], first: number, last: number): number[] {
  const x = xy[2 * first], y = xy[2 * first + 1], runX = xy[2 * last] - x, runY = xy[2 * last + 1] - y;
  const length = Math.sqrt(runX * runX + runY * runY), dx = runX / length, dy = runY / length, stops = [last];
  for (let i = 0; 2 * i < xy.length; i++) {
    const px = xy[2 * i] - x, py = xy[2 * i + 1] - y;
    if (Math.abs(py * dx - px * dy) >= SAME || i === first || i === last) continue;
    const at = px * dx + py * dy;
    if (at <= 0 || at >= length) continue;
    let k = stops.length;
    for (; k > 0 && (xy[2 * stops[k - 1]] - x) * dx + (xy[2 * stops[k - 1] + 1] - y) * dy > at; k--) {
      stops[k] = stops[k - 1];
    }
    stops[k] = i;
  }
  return stops;
}

/** Turning as far left as possible keeps areas that only touch at a corner apart. */
function traced(points: readonly Vec2[], next: number[][]): Ring[] {
  const rings: Ring[] = [];
  for (let start = 0; start < points.length; start++) {
    while (next[start].length) {
      const ring = [points[start]];
      for (let at = next[start].pop()!; at !== start && next[at].length;) {
        if (next[at].length > 1) sortByTurn(next[at], points, ring.at(-1)!, points[at]);
        ring.push(points[at]);
        at = next[at].pop()!;
      }
      rings.push(ring);
    }
  }
  return rings;
}

function sortByTurn(ways: number[], points: readonly Vec2[], from: Vec2, here: Vec2): void {
  const heading = sub2(here, from);
  const turn = (to: number): number =>
    arcTangent(cross2(heading, sub2(points[to], here)), dot2(heading, sub2(points[to], here)));
  ways.sort((i, j) => turn(i) - turn(j));
}

/** The stretches of the edges `own` along which the edges `others` run, either way. */
export function sharedStretches(own: readonly Segment[], others: readonly Segment[]): Segment[] {
  const shared: Segment[] = [];
  for (let i = 0; others.length && i < own.length; i++) {
    const a = own[i][0],
      b = own[i][1],
      length = distance2(a, b),
      dx = (b[0] - a[0]) / length,
      dy = (b[1] - a[1]) / length;
    const x = a[0], y = a[1];
    for (let k = 0; k < others.length; k++) {
      const start = others[k][0],
        end = others[k][1],
        cx = start[0] - x,
        cy = start[1] - y,
        ex = end[0] - x,
        ey = end[1] - y;
      const asideC = cy * dx - cx * dy, asideE = ey * dx - ex * dy;
      if (asideC * asideE > 0 && Math.abs(asideC) > 5 * SAME && Math.abs(asideE) > 5 * SAME) continue;
      const c = cx * dx + cy * dy, e = ex * dx + ey * dy;
      const from = Math.max(0, Math.min(c, e)), to = Math.min(length, Math.max(c, e));
      if (to - from < 10 * SAME) continue;
      const slope = (asideE - asideC) / (e - c);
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
