import { largestBox, type Slice, slicesOf } from "../../geometry/inner_box.ts";
import {
  type Bounds2,
  boundsMeet,
  boundsOf,
  edgesOf,
  lengthOf,
  type Polygon,
  polygonOf,
  type Segment,
} from "../../geometry/polygon.ts";
import { sharedStretches } from "../../geometry/segments.ts";
import {
  along2,
  cross2,
  direction2,
  distance2,
  dot2,
  left2,
  lerp2,
  scale2,
  sub2,
  type Vec2,
} from "../../geometry/vec2.ts";
import { cheapest, cheapestFirst, sumOf } from "../../model/lists.ts";
import { isKitchen, isWet, type RoomUse } from "../../model/uses.ts";
import { type Axes, axesAt, boundsIn, type Span, uOf, vOf } from "../block/axes.ts";
import type { Portion } from "../block/portions.ts";
import type { FlatStorey } from "./cut_bands.ts";

const ROOMY_WIDTH = 3; // m. A rectangle is no better for being wider.
const BODY_WIDTH = 6; // m, the same for the main part of a flat
const INWARD = 1e-3; // m by which a wall is moved into the flat, so that it belongs to one side of a cut
const LEAST_FRONT = 3; // m of facade that a row of rooms can face
const FACING = 0.7; // The least cosine between a facade and the row that faces it.
const SKEWED = 0.15; // The sine of the angle to the corridor from which a facade may set the direction of the rooms.

/**
 * The floor of one flat, turned so that a facade lies ahead: x runs along that facade and y toward it. It measures
 * the parts of the floor that lie within rectangles, which is far quicker than cutting them out.
 */
export class FlatFloor {
  readonly bounds: Bounds2;
  /** The largest rectangle in it. */
  readonly body: Bounds2;
  readonly corners: readonly Vec2[];
  /** The corners that jut into it, as those of a shaft or a lift do. */
  readonly notches: readonly Vec2[];
  readonly facades: readonly Segment[];
  /** Its walls on the corridor. */
  readonly frontage: readonly Segment[];
  /** Its walls that are not outside walls. */
  readonly partyWalls: readonly Segment[];
  /** The bounds of the wet rooms and kitchens that the typical storey has here, if this is another. */
  readonly stacks: readonly Bounds2[];
  readonly #slices: readonly Slice[];

  constructor(
    cell: Polygon,
    readonly axes: Axes,
    facades: readonly Segment[],
    frontage: readonly Segment[],
    wetCells: readonly Polygon[],
  ) {
    const local = (point: Vec2): Vec2 => [uOf(axes, point), vOf(axes, point)];
    const inside = ([from, to]: Segment): Segment => {
      const inward = left2(direction2(from, to));
      return [local(along2(from, inward, INWARD)), local(along2(to, inward, INWARD))];
    };
    this.corners = cell.outer.map(local);
    this.notches = this.corners.filter((corner, i, all) =>
      cross2(sub2(corner, all.at(i - 1)!), sub2(all[(i + 1) % all.length], corner)) < 0
    );
    this.bounds = boundsOf(this.corners);
    this.facades = facades.map(inside);
    this.frontage = frontage.map(inside);
    this.partyWalls = edgesOf(cell).filter((edge) => lengthOf(sharedStretches([edge], facades)) < lengthOf([edge]) / 2)
      .map(inside);
    this.stacks = wetCells.map(({ outer }) => boundsIn(axes, outer)).filter((box) =>
      boundsMeet(box, this.bounds, -INWARD)
    );
    this.#slices = slicesOf(polygonOf(this.corners, cell.holes.map((hole) => hole.map(local))));
    this.body = largestBox(this.#slices, BODY_WIDTH);
  }

  /** The area of the floor within a rectangle. */
  areaIn({ min, max }: Bounds2): number {
    let area = 0;
    for (const slice of this.#slices) {
      if (slice.from >= max[0]) break;
      if (slice.to > min[0]) {
        area += (Math.min(slice.to, max[0]) - Math.max(slice.from, min[0])) * depthOf(slice, min[1], max[1]);
      }
    }
    return area;
  }

  /** Whether there is floor all around a point. */
  surrounds([x, y]: Vec2): boolean {
    return this.areaIn({ min: [x - INWARD, y - INWARD], max: [x + INWARD, y + INWARD] }) > 3 * INWARD * INWARD;
  }

  /** The largest rectangle of floor within another. */
  largestIn(box: Bounds2): Bounds2 {
    return largestBox(this.#slices, ROOMY_WIDTH, box);
  }

  /** The stretches of x over which the floor is at least `depth` deep between two values of y. */
  stretchesOf([low, high]: Span, depth: number): Span[] {
    const stretches: Span[] = [];
    for (const slice of this.#slices) {
      const { from, to } = slice;
      if ((to - from) * depthOf(slice, low, high) < depth * (to - from)) continue;
      stretches.push([stretches.at(-1)?.[1] === from ? stretches.pop()![0] : from, to]);
    }
    return stretches;
  }
}

/** How much floor a slice has between two values of y. */
function depthOf({ spans }: Slice, low: number, high: number): number {
  let depth = 0;
  for (let i = 0; i < spans.length; i += 2) {
    depth += Math.max(0, Math.min(spans[i + 1], high) - Math.max(spans[i], low));
  }
  return depth;
}

/** Whether a room of this use needs a stack of pipes. */
export function hasDrain(use: RoomUse): boolean {
  return isWet(use) || isKitchen(use);
}

/** The parts of some walls that lie within a rectangle. */
export function wallsIn(walls: readonly Segment[], { min, max }: Bounds2): Segment[] {
  const parts: Segment[] = [];
  for (const [from, to] of walls) {
    let enters = 0;
    let leaves = 1;
    for (let axis = 0; axis < 2; axis++) {
      const run = to[axis] - from[axis] || Number.MIN_VALUE;
      const atMin = (min[axis] - from[axis]) / run;
      const atMax = (max[axis] - from[axis]) / run;
      enters = Math.max(enters, Math.min(atMin, atMax));
      leaves = Math.min(leaves, Math.max(atMin, atMax));
    }
    if (leaves - enters > 1e-6) parts.push([lerp2(from, to, enters), lerp2(from, to, leaves)]);
  }
  return parts;
}

/** A portion's floor, once for each direction in which it has a facade. The longest facade comes first. */
export function floorsOf({ cell, axes }: Portion, { measure, typical = [] }: FlatStorey): FlatFloor[] {
  const wetCells = typical.filter(({ use }) => hasDrain(use)).map((room) => room.cell);
  const facades = measure.facades(cell);
  const frontage = measure.frontage(cell);
  const directions = [axes.u, left2(axes.u)].flatMap((u) => [u, scale2(u, -1)]);
  const longest = cheapest(facades, (wall) => -distance2(...wall));
  const own = longest && direction2(longest[1], longest[0]);
  if (own && directions.every((u) => Math.abs(cross2(u, own)) > SKEWED)) directions.push(own);
  // The floor lies to the left of its edges, so a facade that lies ahead runs against u.
  const aheadOf = (u: Vec2): number =>
    sumOf(facades, (wall) => {
      const facing = -dot2(direction2(...wall), u);
      return facing > FACING ? facing * lengthOf([wall]) : 0;
    });
  return cheapestFirst(directions.filter((u) => aheadOf(u) >= LEAST_FRONT), (u) => -aheadOf(u))
    .map((u) => new FlatFloor(cell, axesAt(axes.origin, u), facades, frontage, wetCells));
}
