import type { Bounds3 } from "../../geometry/bounds3.ts";
import { indexByBounds } from "../../geometry/bounds_index.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import { boxEnters, type Convex, rayToConvex } from "./convex.ts";
import { axisOf, signOf } from "./grid.ts";

/** A convex body, and what it is a part of. */
export interface ConvexPiece<Owner> {
  readonly body: Convex;
  readonly owner: Owner;
}

/** Answers exactly what a grid answers only for the middles of its cells. */
export interface ConvexScene<Owner> {
  add(piece: ConvexPiece<Owner>): void;
  /** Whether a box enters nothing, but for what is `ignored`. */
  isClear(box: Bounds3, ignored?: (owner: Owner) => boolean): boolean;
  /** The first thing that a ray meets. */
  cast(from: Vec3, heading: number, ignored?: (owner: Owner) => boolean): RayHit<Owner> | undefined;
}

/** Where a ray stops. */
export interface RayHit<Owner> {
  readonly distance: number;
  readonly owner: Owner;
}

// Added pieces are scanned until there are this many times the root of their number, which evens out the two costs.
const MOST_UNINDEXED = 6;
const SLACK = 1e-6;

/** A scene that holds some pieces, and takes more later. */
export function sceneOf<Owner>(fixed: readonly ConvexPiece<Owner>[]): ConvexScene<Owner> {
  const indexOf = (pieces: readonly ConvexPiece<Owner>[]) =>
    indexByBounds(pieces, ({ body: { bounds: { min, max } } }) => ({ min: [min[0], min[1]], max: [max[0], max[1]] }));
  const nearFixed = indexOf(fixed);
  const added: ConvexPiece<Owner>[] = [];
  let nearAdded = indexOf([]);
  let indexed = 0;

  const near = (min: readonly number[], max: readonly number[]): ConvexPiece<Owner>[] => {
    if (added.length - indexed > MOST_UNINDEXED * Math.sqrt(added.length)) {
      nearAdded = indexOf(added.slice());
      indexed = added.length;
    }
    const x0 = min[0] - SLACK;
    const y0 = min[1] - SLACK;
    const x1 = max[0] + SLACK;
    const y1 = max[1] + SLACK;
    const found = nearFixed(x0, y0, x1, y1).concat(nearAdded(x0, y0, x1, y1));
    for (let i = indexed; i < added.length; i++) {
      const { min: low, max: high } = added[i].body.bounds;
      if (low[0] <= x1 && high[0] >= x0 && low[1] <= y1 && high[1] >= y0) found.push(added[i]);
    }
    return found;
  };

  return {
    add: (piece) => void added.push(piece),
    isClear: (box, ignored) =>
      near(box.min, box.max).every(({ body, owner }) => ignored?.(owner) || !boxEnters(body, box)),
    cast(from, heading, ignored) {
      const min = [...from];
      const max = [...from];
      if (signOf(heading) < 0) min[axisOf(heading)] = -Infinity;
      else max[axisOf(heading)] = Infinity;
      let first: RayHit<Owner> | undefined;
      for (const { body, owner } of near(min, max)) {
        if (body.bounds.min[2] > max[2] + SLACK || body.bounds.max[2] < min[2] - SLACK || ignored?.(owner)) continue;
        const distance = rayToConvex(body, from, heading);
        if (distance < (first?.distance ?? Infinity)) first = { distance, owner };
      }
      return first;
    },
  };
}
