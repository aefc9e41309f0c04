import { contains, crossesRay, type Polygon, type Ring } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { areNear, blockerOf, BODY_RADIUS, type Impediment, isWithin, pinchOf } from "./blockers.ts";

const CLEAR = BODY_RADIUS + 0.002; // m from a blocker at which places are tried.
const STEPS = [0.32, 0.08]; // m between the places tried along an edge, at first and at last.

/** A gap between two blockers that is too narrow to pass. A fence runs from the middle of each to `at`. */
interface Pinch {
  readonly a: number;
  readonly b: number;
  readonly at: Vec2;
}

/**
 * Where a person can stand in a room, and which of those places are joined.
 *
 * Walls and convex blockers that stand too close to pass between form fences. Two places are joined exactly when no
 * closed fence has one inside and the other outside, so no grid is needed and no narrow way is missed.
 */
export class FreeFloor {
  readonly #outline: Polygon;
  /** The edges of the room, and then the things that stand in it. */
  readonly #blockers: Impediment[] = [];
  /** A spanning forest of the pinches, each with `a` nearer its root, and the pinches that close a fence. */
  readonly #tree: Pinch[] = [];
  readonly #closing: Pinch[] = [];
  /** For each blocker, whether the fence to it from its root crosses the last ray an odd number of times. */
  readonly #sides: boolean[] = [];
  /** For each area that has been met, the closed fences around it. */
  readonly #areas: number[][] = [];

  constructor(outline: Polygon, things: readonly Impediment[]) {
    const blockers = this.#blockers;
    this.#outline = outline;
    for (let k = -1; k < outline.holes.length; k++) {
      const ring = k < 0 ? outline.outer : outline.holes[k];
      for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) blockers.push(blockerOf([ring[j], ring[i]]));
    }
    for (let i = 0; i < things.length; i++) blockers.push(things[i]);
    // Breadth first: `order` holds the blockers that are in the forest up to `joined`, and then the others.
    const order = blockers.map((_, i) => (this.#sides.push(false), i));
    for (let next = 0, joined = 0; next < order.length; next++) {
      const a = order[next];
      if (joined === next) joined++;
      for (let i = next + 1; i < order.length; i++) {
        const b = order[i];
        const at = pinchOf(blockers[a], blockers[b]);
        if (!at) continue;
        if (i < joined) this.#closing.push({ a, b, at });
        else {
          this.#tree.push({ a, b, at });
          order[i] = order[joined];
          order[joined++] = b;
        }
      }
    }
  }

  /** A number for the stretch of free floor on which a person stands at a point, or undefined if nobody fits there. */
  areaAt(point: Vec2): number | undefined {
    const blockers = this.#blockers;
    const sides = this.#sides;
    const tree = this.#tree;
    const closing = this.#closing;
    for (let i = blockers.length - 1; i >= 0; i--) if (isWithin(blockers[i], point, BODY_RADIUS)) return undefined;
    if (!contains(this.#outline, point)) return undefined;
    for (let i = 0; i < tree.length; i++) sides[tree[i].b] = sides[tree[i].a] !== this.#crosses(tree[i], point);
    const fences: number[] = [];
    for (let i = 0; i < closing.length; i++) {
      const pinch = closing[i];
      if ((sides[pinch.a] !== sides[pinch.b]) !== this.#crosses(pinch, point)) fences.push(i);
    }
    const area = this.#areas.findIndex((known) => areEqual(known, fences));
    return area < 0 ? this.#areas.push(fences) - 1 : area;
  }

  /** Gives `accept` free places within `reach` of a target, until it takes one. Tells whether it did. */
  someAreaNear(target: Impediment, reach: number, accept: (area: number, place: Vec2) => boolean): boolean {
    const tryAt = (point: Vec2): boolean => {
      const area = this.areaAt(point);
      return area !== undefined && accept(area, point);
    };
    if (somePlaceAround(target.ring, Infinity, tryAt)) return true;
    // An area that comes near the target has an edge there, and its edges run along the blockers.
    const most = reach + BODY_RADIUS;
    const nearby = this.#blockers.filter((other) => areNear(target, other, most + CLEAR));
    const tryNear = (point: Vec2): boolean => isWithin(target, point, most + 1e-9) && tryAt(point);
    return STEPS.some((step) => nearby.some(({ ring }) => somePlaceAround(ring, step, tryNear)));
  }

  /** Whether the fence through a pinch crosses the ray from a point toward +x an odd number of times. */
  #crosses({ a, b, at }: Pinch, point: Vec2): boolean {
    const crosses = ({ box }: Impediment): boolean => crossesRay([box[4], box[5]], at, point[0], point[1]);
    return crosses(this.#blockers[a]) !== crosses(this.#blockers[b]);
  }
}

function areEqual(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

/** Tries places just clear of an anticlockwise ring, `step` apart. With no step, tries one at the middle of each edge. */
function somePlaceAround(ring: Ring, step: number, tryAt: (point: Vec2) => boolean): boolean {
  // The front of a piece is its third edge, and the likeliest to be free.
  for (let k = 0; k < ring.length; k++) {
    const a = ring[(k + 2) % ring.length];
    const b = ring[(k + 3) % ring.length];
    const dx = b[0] - a[0];
    const dy = b[1] - a[1];
    const length = Math.sqrt(dx * dx + dy * dy);
    const outX = dy / length * CLEAR;
    const outY = -dx / length * CLEAR;
    if (!length) continue;
    const count = step === Infinity ? 1 : Math.ceil(length / step);
    for (let i = 0; i < count; i++) {
      if (tryAt([a[0] + dx * (i + 0.5) / count + outX, a[1] + dy * (i + 0.5) / count + outY])) return true;
    }
    if (step === Infinity) continue;
    for (let turn = 0; turn <= Math.PI / 2; turn += step / CLEAR) {
      const cos = Math.cos(turn);
      const sin = Math.sin(turn);
      if (tryAt([b[0] + outX * cos - outY * sin, b[1] + outX * sin + outY * cos])) return true;
    }
  }
  return false;
}
