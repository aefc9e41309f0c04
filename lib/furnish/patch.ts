import type { Box } from "../geometry/frame.ts";
import { type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { direction2, distance2, heading2, lerp2, type Vec2 } from "../geometry/vec2.ts";
import type { Furnishing, FurnitureType } from "../model/furniture.ts";

/** A turned rectangle of floor. Everything that the placer reasons about is one of these. */
export class Patch {
  // Declared, not defined: a field that starts as undefined is never again stored as a plain number.
  declare readonly x: number;
  declare readonly y: number;
  /** Its own x axis. A piece faces a quarter turn anticlockwise from it. */
  declare readonly cos: number;
  declare readonly sin: number;
  declare readonly halfX: number;
  declare readonly halfY: number;
  /** Pieces up to this height may stand on it. `SOLID` where nobody can stand either. */
  declare readonly headroom: number;

  constructor(x: number, y: number, cos: number, sin: number, halfX: number, halfY: number, headroom: number) {
    this.x = x;
    this.y = y;
    this.cos = cos;
    this.sin = sin;
    this.halfX = halfX;
    this.halfY = halfY;
    this.headroom = headroom;
  }

  /** The same patch, moved along the plan's axes. */
  moved(dx: number, dy: number): Patch {
    return new Patch(this.x + dx, this.y + dy, this.cos, this.sin, this.halfX, this.halfY, this.headroom);
  }

  /** The same patch, larger by `margin` all round. */
  grown(margin: number): Patch {
    return new Patch(this.x, this.y, this.cos, this.sin, this.halfX + margin, this.halfY + margin, this.headroom);
  }

  /** The same patch, with room under it for lower pieces. */
  withHeadroom(headroom: number): Patch {
    return new Patch(this.x, this.y, this.cos, this.sin, this.halfX, this.halfY, headroom);
  }

  /** Another patch, given in this one's frame. */
  holding({ x, y, cos, sin, halfX, halfY, headroom }: Patch): Patch {
    const c = this.cos;
    const s = this.sin;
    return new Patch(
      this.x + c * x - s * y,
      this.y + s * x + c * y,
      c * cos - s * sin,
      s * cos + c * sin,
      halfX,
      halfY,
      headroom,
    );
  }
}

/** The headroom of what stands on the floor. */
export const SOLID = -1;

/** Patches that share no more than this many metres only touch. */
export const TOUCH = 1e-6;

/** The patch about `centre` that is `width` long in the unit direction `axis`. */
export function patchAt(centre: Vec2, axis: Vec2, width: number, depth: number, headroom: number = SOLID): Patch {
  return new Patch(centre[0], centre[1], axis[0], axis[1], width / 2, depth / 2, headroom);
}

/** The patch along a line, lengthened by `beyond` at each end. */
export function patchAlong(from: Vec2, to: Vec2, width: number, headroom: number = SOLID, beyond = 0): Patch {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const length = Math.sqrt(dx * dx + dy * dy);
  const cos = length > TOUCH ? dx / length : 1;
  const sin = length > TOUCH ? dy / length : 0;
  return new Patch(from[0] + dx / 2, from[1] + dy / 2, cos, sin, length / 2 + beyond, width / 2, headroom);
}

/** The patch under a box, grown by `margin` all round. */
export function patchUnder({ centre, size, angle }: Box, margin: number, headroom: number): Patch {
  return patchAt([centre[0], centre[1]], heading2(angle), size[0] + 2 * margin, size[1] + 2 * margin, headroom);
}

/** The patch of a ring that is a rectangle. */
export function patchOf(ring: Ring, headroom: number = SOLID): Patch {
  const a = ring[0];
  const b = ring[1];
  const c = ring[2];
  return patchAt(lerp2(a, c, 0.5), direction2(a, b), distance2(a, b), distance2(b, c), headroom);
}

/** The patch on which a piece stands. */
export function footprintOf({ at, angle }: Pick<Furnishing, "at" | "angle">, { size }: FurnitureType): Patch {
  return patchAt(at, heading2(angle), size[0], size[1]);
}

/** The corners of a patch. */
export function cornersOf({ x, y, cos, sin, halfX, halfY }: Patch): Ring {
  return turnedRectangle([x, y], [cos, sin], 2 * halfX, 2 * halfY);
}

/** Whether two patches share some floor. */
export function overlaps(a: Patch, b: Patch): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const c = Math.abs(a.cos * b.cos + a.sin * b.sin);
  const s = Math.abs(a.cos * b.sin - a.sin * b.cos);
  return Math.abs(dx * a.cos + dy * a.sin) < a.halfX + c * b.halfX + s * b.halfY - TOUCH &&
    Math.abs(dy * a.cos - dx * a.sin) < a.halfY + s * b.halfX + c * b.halfY - TOUCH &&
    Math.abs(dx * b.cos + dy * b.sin) < b.halfX + c * a.halfX + s * a.halfY - TOUCH &&
    Math.abs(dy * b.cos - dx * b.sin) < b.halfY + s * a.halfX + c * a.halfY - TOUCH;
}

/** The distance from a point to a patch: 0 inside it. */
export function distanceTo(patch: Patch, x: number, y: number): number {
  const dx = x - patch.x;
  const dy = y - patch.y;
  const u = Math.max(0, Math.abs(dx * patch.cos + dy * patch.sin) - patch.halfX);
  const v = Math.max(0, Math.abs(dy * patch.cos - dx * patch.sin) - patch.halfY);
  return Math.sqrt(u * u + v * v);
}

/** Whether a piece of some height can stand on a patch. */
export function isClear(patch: Patch, height: number, obstacles: readonly Patch[]): boolean {
  for (const obstacle of obstacles) if (obstacle.headroom < height && overlaps(patch, obstacle)) return false;
  return true;
}
