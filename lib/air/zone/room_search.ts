import { boundsMeet, boundsOf, contains, depthInside, ringContains, turnedRectangle } from "../../geometry/polygon.ts";
import { heading2, type Vec2 } from "../../geometry/vec2.ts";
import type { Space } from "../../model/building.ts";
import { isClear, type Patch, patchOf } from "./obstacles.ts";

/** How far from a wish to look, and in what steps, in metres. */
export interface Reach {
  readonly radius: number;
  readonly step: number;
}

const GAP = 0.06; // m between a vent's face and a wall, a light or another vent.
const MOST_STEPS = 24;
// The x, y and radius of grid points, by their distance from the middle. As objects they would share a hidden class
// with points in metres, and V8 would discard the compiled search each time that it met one for the first time.
const SPIRAL = Array.from({ length: (2 * MOST_STEPS + 1) ** 2 }, (_, i) => {
  const x = i % (2 * MOST_STEPS + 1) - MOST_STEPS, y = Math.floor(i / (2 * MOST_STEPS + 1)) - MOST_STEPS;
  return [x, y, Math.sqrt(x * x + y * y)];
}).filter(([, , radius]) => radius <= MOST_STEPS).sort((a, b) => a[2] - b[2]);

/** Looks for places for vents in one room, among the patches that are taken. */
export class RoomSearch {
  readonly axis: Vec2;
  readonly #near: Patch[];

  constructor(readonly room: Space, readonly taken: Patch[], pressed = false) {
    const bounds = boundsOf(room.outline.outer);
    this.axis = heading2(room.axis);
    this.#near = taken.filter((patch) => boundsMeet(patch, bounds, GAP) && !(pressed && patch.yields));
  }

  /** The first result that `attempt` gives for a point of the room, going outward from a wish. */
  around<T>(wish: Vec2, { radius, step }: Reach, attempt: (point: Vec2) => T | undefined): T | undefined {
    const cos = this.axis[0], sin = this.axis[1];
    for (let i = 0; i < SPIRAL.length && SPIRAL[i][2] * step <= radius; i++) {
      const x = SPIRAL[i][0], y = SPIRAL[i][1];
      const point: Vec2 = [wish[0] + (x * cos - y * sin) * step, wish[1] + (x * sin + y * cos) * step];
      const result = contains(this.room.outline, point) ? attempt(point) : undefined;
      if (result !== undefined) return result;
    }
  }

  /** The patch of a square face at a point, if it lies in the room and clear of what is taken. */
  freePatch(at: Vec2, face: number, direction: Vec2 = this.axis): Patch | undefined {
    const { outline } = this.room, depth = depthInside(outline, at);
    if (depth < face / 2 + GAP) return undefined;
    const patch = patchOf(turnedRectangle(at, direction, face, face));
    const meetsWall = (): boolean =>
      patch.outline.some((corner) => depthInside(outline, corner) < GAP / 2) ||
      [outline.outer, ...outline.holes].some((ring) => ring.some((corner) => ringContains(patch.outline, corner)));
    if (depth < face * Math.SQRT1_2 + GAP && meetsWall()) return undefined;
    return isClear(patch, this.#near, GAP) ? patch : undefined;
  }

  /** Keeps later vents off a patch. */
  take(patch: Patch): void {
    this.taken.push(patch);
    this.#near.push(patch);
  }
}
