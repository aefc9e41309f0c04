import { type BoundsIndex, indexByBounds } from "../../geometry/bounds_index.ts";
import {
  areaOf,
  boundsMeet,
  boundsOf,
  centroidOf,
  contains,
  depthInside,
  edgesOf,
  type Polygon,
  type Segment,
} from "../../geometry/polygon.ts";
import { sharedStretches } from "../../geometry/segments.ts";
import {
  along2,
  cross2,
  direction2,
  distance2,
  distanceToSegment,
  left2,
  lerp2,
  nearestOnSegment,
  sub2,
  type Vec2,
} from "../../geometry/vec2.ts";
import type { RoomUse } from "../../model/uses.ts";
import { INSIDE_WALL, OUTSIDE_WALL } from "../plan.ts";
import { type Axes, boundsIn, pointAt } from "./axes.ts";

/** The least wall that takes a door, between the centrelines of the walls beside it. */
export const DOOR_WALL = 1.4;

/** The least gap between the edges of a cell that a person passes: about 1 m between its walls. */
export const NARROWEST_WAY = 1.1;

const WINDOW_WALL = 2.1; // m
const STANDING = 0.48; // m from a door to a person before it
const BODY = 0.34; // m, half the width of a person
const BY_OUTSIDE_WALL = 0.25; // m more that a door or a way needs for each outside wall, which is thicker
const SEARCH_STEP = 0.25;
const MOST_STEPS = 24;
const MANY_WALLS = 64;

// The clear width that a room has somewhere in m, and the least area of its cell in m².
const LEAST: Partial<Record<RoomUse, readonly [width: number, area: number]>> = {
  living: [2.8, 12],
  bedroom: [2.45, 9],
  kitchen: [1.8, 5.2],
  bathroom: [1.65, 4.2],
  hall: [1.5, 2.8],
  toilets: [2, 7.5],
  plant: [1.6, 4.5],
  storage: [1.2, 2.5],
  closet: [0.8, 1],
  lobby: [2, 5],
  kitchenette: [1.8, 5.2],
  meeting: [3, 12],
  openOffice: [4, 30],
};
const HABITABLE = [2.35, 8] as const;

/** The length of the longest of some segments, or 0. */
export const longestOf = (segments: readonly Segment[]): number =>
  segments.reduce((most, [a, b]) => Math.max(most, distance2(a, b)), 0);

/** The walls between two cells. */
export function wallsBetween(a: Polygon, b: Polygon): Segment[] {
  return boundsMeet(boundsOf(a.outer), boundsOf(b.outer), 0.01) ? sharedStretches(edgesOf(a), edgesOf(b)) : [];
}

/** Measures the cells of one storey against its outline and its corridor. */
export class StoreyMeasure {
  readonly #outside: BoundsIndex<Segment>;
  readonly #corridor: BoundsIndex<Segment>;

  constructor(outline: Polygon, corridor: Polygon) {
    this.#outside = indexByBounds(edgesOf(outline), boundsOf);
    this.#corridor = indexByBounds(edgesOf(corridor), boundsOf);
  }

  /** A cell's outside walls. */
  facades(cell: Polygon): Segment[] {
    return sharedStretches(edgesOf(cell), near(this.#outside, cell, 0.01));
  }

  /** A cell's walls on the corridor. */
  frontage(cell: Polygon): Segment[] {
    return sharedStretches(edgesOf(cell), near(this.#corridor, cell, 0.01));
  }

  /** Whether a cell has an outside wall that is long enough for a window. */
  isLit(cell: Polygon): boolean {
    return longestOf(this.facades(cell)) >= WINDOW_WALL;
  }

  /** Whether a door fits between a cell and the corridor. */
  isEntered(cell: Polygon): boolean {
    return this.doorFits(this.frontage(cell));
  }

  /** Whether a door fits in one of some inside walls, clear of the outside walls that they run into. */
  doorFits(walls: readonly Segment[]): boolean {
    return walls.some(([a, b]) => {
      const spare = distance2(a, b) - DOOR_WALL;
      if (
        spare < -1e-6 || spare < BY_OUTSIDE_WALL * [a, b].filter((end) => this.#nearOutside(end, 0.01)).length - 1e-6
      ) {
        return false;
      }
      const along = direction2(a, b);
      const across = left2(along);
      return [0.5, 0, 1].some((share) => {
        const door = along2(a, along, DOOR_WALL / 2 + share * spare);
        return [STANDING, -STANDING].every((out) =>
          !this.#nearOutside(along2(door, across, out), OUTSIDE_WALL.block + BODY)
        );
      });
    });
  }

  /** Whether a cell is large, wide and light enough for a use. */
  suits(cell: Polygon, use: RoomUse, axes: Axes): boolean {
    const [width, area] = LEAST[use] ?? HABITABLE;
    if (areaOf(cell) < area || (use === "living" || use === "bedroom") && !this.isLit(cell)) return false;
    return this.#holdsDisc(cell, width / 2, axes);
  }

  /** Whether the planner's own cuts pinch a cell so that nobody could pass, or with `byOutline` anything does. */
  isPinched(cell: Polygon, byOutline = false): boolean {
    if (cell.outer.length < 5 && !cell.holes.length) return false;
    const edges = edgesOf(cell);
    const jutting = [cell.outer, ...cell.holes].flatMap((ring) =>
      ring.filter((corner, i) => cross2(sub2(corner, ring.at(i - 1)!), sub2(ring[(i + 1) % ring.length], corner)) < 0)
    );
    const reach = NARROWEST_WAY + 2 * BY_OUTSIDE_WALL;
    // The corridor of a large floor has hundreds of walls.
    const index = edges.length > MANY_WALLS ? indexByBounds(edges, boundsOf) : undefined;
    return jutting.some((corner) =>
      (index?.(corner[0] - reach, corner[1] - reach, corner[0] + reach, corner[1] + reach) ?? edges).some(([a, b]) => {
        const gap = distanceToSegment(corner, a, b);
        if (gap < 1e-6 || gap > reach) return false;
        const foot = nearestOnSegment(corner, a, b);
        const outside = [corner, foot].filter((point) => this.#nearOutside(point, 0.01)).length;
        // The gap must lie across the cell, and not along one of its walls or outside it.
        return (byOutline || outside < 2) && gap < NARROWEST_WAY + BY_OUTSIDE_WALL * outside &&
          depthInside(cell, lerp2(corner, foot, 0.5)) > 0.3 * gap;
      })
    );
  }

  #nearOutside(point: Vec2, reach: number): boolean {
    return this.#outside(point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach)
      .some((wall) => distanceToSegment(point, wall[0], wall[1]) < reach);
  }

  #holdsDisc(cell: Polygon, radius: number, axes: Axes): boolean {
    const own = edgesOf(cell);
    const outside = near(this.#outside, cell, OUTSIDE_WALL.block);
    const reach = radius + INSIDE_WALL / 2;
    const fits = (at: Vec2): boolean =>
      own.every((edge) => distanceToSegment(at, edge[0], edge[1]) >= reach - 1e-6) &&
      outside.every((edge) => distanceToSegment(at, edge[0], edge[1]) >= radius + OUTSIDE_WALL.block - 1e-6) &&
      contains(cell, at);
    if (fits(centroidOf(cell.outer))) return true;
    const { min, max } = boundsIn(axes, cell.outer);
    const [us, vs] = [0, 1].map((i) => {
      const slack = max[i] - min[i] - 2 * reach;
      const steps = Math.min(MOST_STEPS, Math.ceil(slack / SEARCH_STEP + 1e-6));
      return slack < 0 ? [] : Array.from({ length: steps + 1 }, (_, k) => min[i] + reach + slack * k / steps);
    });
    return us.some((u) => vs.some((v) => fits(pointAt(axes, u, v))));
  }
}

function near(index: BoundsIndex<Segment>, cell: Polygon, margin: number): Segment[] {
  const { min, max } = boundsOf(cell.outer);
  return index(min[0] - margin, min[1] - margin, max[0] + margin, max[1] + margin);
}
