import { boundsOf, contains, type Polygon, type Ring, ringContains, signedArea } from "../geometry/polygon.ts";
import { squaredDistanceToSegment, type Vec2 } from "../geometry/vec2.ts";

/** Half the width of the path that a person needs, in metres: 0.6 m, less a tolerance. */
export const BODY_RADIUS = 0.295;

const CLEAR = BODY_RADIUS + 0.002;
const STEP = 0.08; // m between the places tried along an edge.

/** A gap between two blockers that is too narrow to pass, with a point in the middle of it. */
interface Pinch {
  readonly a: number;
  readonly b: number;
  readonly at: Vec2;
  /** The least and the greatest y of the fence through it, from the middle of one blocker to that of the other. */
  readonly low: number;
  readonly high: number;
}

/**
 * Where a person can stand in a room, and which of those places are joined.
 *
 * Walls and convex blockers that stand too close to pass between form fences. Two places are joined exactly when no
 * closed fence has one inside and the other outside, so no grid is needed and no narrow way is missed.
 */
export class FreeFloor {
  readonly #outline: Polygon;
  /** The edges of the room, each as a ring of two points, and then the things that stand in it. */
  readonly #blockers: Ring[] = [];
  readonly #bounds: number[] = [];
  readonly #middles: Vec2[] = [];
  /** A spanning forest of the pinches, each with `a` nearer its root, and the pinches that close a fence. */
  readonly #tree: Pinch[] = [];
  readonly #closing: Pinch[] = [];
  readonly #sides: boolean[] = [];

  constructor(outline: Polygon, things: readonly Ring[]) {
    this.#outline = outline;
    for (const ring of [outline.outer, ...outline.holes]) {
      for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) this.#add([ring[j], ring[i]]);
    }
    for (const ring of things) this.#add(ring);
    const blockers = this.#blockers, bounds = this.#bounds, count = blockers.length, gap = 2 * BODY_RADIUS;
    const state = new Array<number>(count).fill(0), queue: number[] = []; // 1 once in the forest, and 2 once its pinches are known.
    for (let root = 0, done = 0; root < count; root++) {
      if (!state[root]) queue.push(root);
      for (; done < queue.length; done++) {
        const a = queue[done], x0 = bounds[4 * a] - gap, y0 = bounds[4 * a + 1] - gap;
        const x1 = bounds[4 * a + 2] + gap, y1 = bounds[4 * a + 3] + gap;
        state[a] = 2;
        for (let b = 0, i = 0; b < count; b++, i += 4) {
          if (state[b] === 2 || bounds[i] > x1 || bounds[i + 1] > y1 || bounds[i + 2] < x0 || bounds[i + 3] < y0) {
            continue;
          }
          const at = pinchOf(blockers[a], blockers[b]) ?? pinchOf(blockers[b], blockers[a]) ??
            crossingOf(blockers[a], blockers[b]);
          if (!at) continue;
          const from = this.#middles[a][1], to = this.#middles[b][1];
          const low = Math.min(from, at[1], to), high = Math.max(from, at[1], to);
          (state[b] ? this.#closing : this.#tree).push({ a, b, at, low, high });
          if (!state[b]) queue.push(b);
          state[b] = 1;
        }
      }
    }
  }

  /** A name for the stretch of free floor on which a person stands at a point, or undefined if nobody fits there. */
  areaAt(point: Vec2): string | undefined {
    const x = point[0], y = point[1], bounds = this.#bounds, blockers = this.#blockers, sides = this.#sides;
    for (let b = 0, i = 0; b < blockers.length; b++, i += 4) {
      if (
        x < bounds[i] - CLEAR || y < bounds[i + 1] - CLEAR || x > bounds[i + 2] + CLEAR || y > bounds[i + 3] + CLEAR
      ) continue;
      if (isWithin(blockers[b], point, BODY_RADIUS)) return undefined;
    }
    if (!contains(this.#outline, point)) return undefined;
    for (const pinch of this.#tree) sides[pinch.b] = sides[pinch.a] !== this.#crosses(pinch, point);
    let name = "";
    for (let i = 0; i < this.#closing.length; i++) {
      const pinch = this.#closing[i];
      if ((sides[pinch.a] !== sides[pinch.b]) !== this.#crosses(pinch, point)) name += `${i} `;
    }
    return name;
  }

  /** Gives `accept` the areas of places within `reach` of a convex ring, until it takes one. Tells whether it did. */
  someAreaNear(target: Ring, reach: number, accept: (area: string) => boolean): boolean {
    const tryAt = (point: Vec2): boolean => {
      const area = this.areaAt(point);
      return area !== undefined && accept(area);
    };
    if (somePlaceAround(target, Infinity, tryAt)) return true;
    // An area that comes near the target has an edge there, and its edges run along the blockers.
    const most = reach + BODY_RADIUS,
      near = (point: Vec2): boolean => isWithin(target, point, most + 1e-9) && tryAt(point);
    const { min, max } = boundsOf(target), margin = most + CLEAR;
    const x0 = min[0] - margin, y0 = min[1] - margin, x1 = max[0] + margin, y1 = max[1] + margin;
    const bounds = this.#bounds,
      nearby = this.#blockers.filter((_, b) =>
        bounds[4 * b] < x1 && bounds[4 * b + 1] < y1 && bounds[4 * b + 2] > x0 && bounds[4 * b + 3] > y0
      );
    return [4 * STEP, STEP].some((step) => nearby.some((ring) => somePlaceAround(ring, step, near)));
  }

  #add(ring: Ring): void {
    let x0 = Infinity, y0 = Infinity, x1 = -Infinity, y1 = -Infinity, x = 0, y = 0;
    for (const point of ring) {
      x0 = Math.min(x0, point[0]);
      y0 = Math.min(y0, point[1]);
      x1 = Math.max(x1, point[0]);
      y1 = Math.max(y1, point[1]);
      x += point[0];
      y += point[1];
    }
    this.#blockers.push(ring.length > 2 && signedArea(ring) < 0 ? ring.toReversed() : ring);
    this.#bounds.push(x0, y0, x1, y1);
    this.#middles.push([x / ring.length, y / ring.length]);
    this.#sides.push(false);
  }

  /** Whether the fence through a pinch crosses the ray from a point toward +x an odd number of times. */
  #crosses({ a, b, at, low, high }: Pinch, point: Vec2): boolean {
    if (point[1] < low || point[1] >= high) return false;
    return crossesRay(this.#middles[a], at, point) !== crossesRay(at, this.#middles[b], point);
  }
}

function crossesRay(a: Vec2, b: Vec2, point: Vec2): boolean {
  return a[1] > point[1] !== b[1] > point[1] && point[0] < a[0] + (point[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
}

/** Whether a point lies inside a ring, or nearer to it than `reach`. */
function isWithin(ring: Ring, point: Vec2, reach: number): boolean {
  for (let i = ring.length === 2 ? 1 : 0, j = i ? 0 : ring.length - 1; i < ring.length; j = i++) {
    if (squaredDistanceToSegment(point, ring[j], ring[i]) < reach * reach) return true;
  }
  return ring.length > 2 && ringContains(ring, point);
}

/** The middle of a gap, too narrow to pass, between a corner of one ring and an edge of another. */
function pinchOf(corners: Ring, edges: Ring): Vec2 | undefined {
  for (let i = edges.length === 2 ? 1 : 0, j = i ? 0 : edges.length - 1; i < edges.length; j = i++) {
    const a = edges[j], dx = edges[i][0] - a[0], dy = edges[i][1] - a[1], scale = 1 / (dx * dx + dy * dy || 1);
    for (const corner of corners) {
      const px = corner[0] - a[0], py = corner[1] - a[1], t = Math.max(0, Math.min(1, (px * dx + py * dy) * scale));
      const x = px - t * dx, y = py - t * dy;
      if (x * x + y * y < 4 * BODY_RADIUS * BODY_RADIUS) return [corner[0] - x / 2, corner[1] - y / 2];
    }
  }
}

/** A point at which the edges of two rings cross. */
function crossingOf(one: Ring, other: Ring): Vec2 | undefined {
  for (let i = 0, j = one.length - 1; i < one.length; j = i++) {
    const a = one[j], ux = one[i][0] - a[0], uy = one[i][1] - a[1];
    for (let k = 0, m = other.length - 1; k < other.length; m = k++) {
      const c = other[m], vx = other[k][0] - c[0], vy = other[k][1] - c[1], wx = c[0] - a[0], wy = c[1] - a[1];
      const turn = ux * vy - uy * vx, s = (wx * vy - wy * vx) / turn, t = (wx * uy - wy * ux) / turn;
      if (s >= 0 && s <= 1 && t >= 0 && t <= 1) return [a[0] + ux * s, a[1] + uy * s];
    }
  }
}

/** Tries places just clear of an anticlockwise ring, `step` apart. With no step, tries one at the middle of each edge. */
function somePlaceAround(ring: Ring, step: number, tryAt: (point: Vec2) => boolean): boolean {
  // The front of a piece is its third edge, and the likeliest to be free.
  for (let k = 0; k < ring.length; k++) {
    const a = ring[(k + 2) % ring.length], b = ring[(k + 3) % ring.length], dx = b[0] - a[0], dy = b[1] - a[1];
    const length = Math.sqrt(dx * dx + dy * dy), outX = dy / length * CLEAR, outY = -dx / length * CLEAR;
    if (!length) continue;
    const count = step === Infinity ? 1 : Math.ceil(length / step);
    for (let i = 0; i < count; i++) {
      if (tryAt([a[0] + dx * (i + 0.5) / count + outX, a[1] + dy * (i + 0.5) / count + outY])) return true;
    }
    if (step === Infinity) continue;
    for (let turn = 0; turn <= Math.PI / 2; turn += step / CLEAR) {
      const cos = Math.cos(turn), sin = Math.sin(turn);
      if (tryAt([b[0] + outX * cos - outY * sin, b[1] + outX * sin + outY * cos])) return true;
    }
  }
  return false;
}
