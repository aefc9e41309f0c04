import { indexByBounds } from "../../geometry/bounds_index.ts";
import { type IndexedMesh, meshBounds, planPoints } from "../../geometry/faces.ts";
import { boundsOf, spanAlong } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { direction2, distance2, left2 } from "../../geometry/vec2.ts";
import type { Opening, Wall } from "../../model/fabric.ts";

/** A door, a window or an empty opening, as it is drawn. */
export interface DrawnOpening {
  readonly kind: Opening["kind"];
  readonly bodies: readonly IndexedMesh[];
}

/** The height in metres of the way between two rooms that no wall parts. Ducts may cross over it. */
export const ARCHWAY = 2;

const DOWNSTAND = 0.3; // m. An empty opening with less wall than this over it parts two rooms no more than no wall does.
const OFF_WALL = 0.15; // m by which a frame may stand clear of its wall.
const LEAST_SIZE = 0.2; // m
const WAY_THROUGH = { sill: 0.7, height: 1.7 } as const; // m. An empty opening that is no such way is a hatch or a niche.

/** Finds the walls that doors, windows and empty openings lie in. One that spans several walls is shared among them. */
export function openingsIn(walls: readonly Wall[], drawn: readonly DrawnOpening[]): Omit<Opening, "id">[] {
  const near = indexByBounds(walls, ({ outline }) => boundsOf(outline));
  return drawn.flatMap(({ kind, bodies }) => {
    const { min: [x0, y0, bottom], max: [x1, y1, top] } = meshBounds(bodies);
    const points = planPoints(bodies);
    return near(x0 - OFF_WALL, y0 - OFF_WALL, x1 + OFF_WALL, y1 + OFF_WALL).flatMap((wall) => {
      const sill = Math.max(0, bottom - wall.base);
      const height = Math.min(wall.height, top - wall.base) - sill;
      if (height < LEAST_SIZE) return [];
      if (kind === "archway" && (sill > WAY_THROUGH.sill || height < WAY_THROUGH.height || !wall.right)) return [];
      const along = direction2(wall.from, wall.to);
      const run = spanAlong(points, along, wall.from);
      const across = spanAlong(points, left2(along), wall.from);
      const reach = wall.thickness / 2 + OFF_WALL;
      const low = Math.max(0, run.low);
      const high = Math.min(distance2(wall.from, wall.to), run.high);
      const isSquare = run.high - run.low < 0.6 * (across.high - across.low);
      if (isSquare || across.low > reach || across.high < -reach || high - low < LEAST_SIZE) return [];
      const [offset, width] = [rounded((low + high) / 2), rounded(high - low)];
      const isOpenPlan = kind === "archway" && sill + height > wall.height - DOWNSTAND;
      const kept = isOpenPlan ? Math.min(height, ARCHWAY - sill) : height;
      return [{ kind, wall: wall.id, offset, width, sill: rounded(sill), height: rounded(kept) }];
    });
  });
}
