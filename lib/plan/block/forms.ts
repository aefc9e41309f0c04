import { clamp } from "../../geometry/clamp.ts";
import { innerBox } from "../../geometry/inner_box.ts";
import { type Bounds2, type Polygon, rectangle, ringEdges, type Segment } from "../../geometry/polygon.ts";
import { lerp2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { Refusal } from "../../model/errors.ts";
import type { ResolvedOptions } from "../../model/options.ts";

/** How the rooms of a block are reached: along corridors, from a ring around the core, or from one landing. */
export type BlockForm = NonNullable<ResolvedOptions["plan"]["form"]>;

const BAND = { least: 4.5, usual: 7.5, most: 9.2 } as const; // m from the ring to the outside
const SECOND_ROW = 2.6; // m, the least depth of the rooms behind the stairs of a core
const CORE = { shortest: 10, deepest: 24 } as const; // m
const POINT_BLOCK = { narrowest: 12, longest: 32 } as const; // m across its plate
const LEAST_END_FLAT = 3.5; // m from the end of the landing to the outside

/**
 * The centrelines of a corridor around a core in the middle of an outline, as a rectangle. The core is one stair deep
 * where that leaves the rooms around it daylight, and else has two rows.
 */
export function ringIn(outline: Polygon, corridorWidth: number, stairDepth: number): Bounds2 {
  const { min, max } = innerBox(outline, 2 * BAND.usual);
  const size = sub2(max, min);
  const [across, along] = size.map((side) => side - 2 * corridorWidth).sort((a, b) => a - b);
  const depth = across - stairDepth <= 2 * BAND.most - SECOND_ROW
    ? stairDepth
    : Math.max(stairDepth + SECOND_ROW, across - 2 * BAND.usual);
  const length = Math.max(CORE.shortest, along - 2 * BAND.usual);
  if (Math.min(across - depth, along - length) < 2 * BAND.least || depth > CORE.deepest) {
    const around = 2 * corridorWidth + 2 * BAND.least;
    throw new Refusal(
      `plan.form "central-core" needs a rectangle of at least ${
        metres([around + CORE.shortest, around + stairDepth])
      } ` +
        `in the footprint, and at most ${(CORE.deepest + 2 * BAND.usual + 2 * corridorWidth).toFixed(1)} m deep. ` +
        `The largest there is ${metres(size)}. Use "slab".`,
    );
  }
  const [x, y] = lerp2(min, max, 0.5);
  const [halfX, halfY] = (size[0] >= size[1] ? [length, depth] : [depth, length]).map((side) =>
    (side + corridorWidth) / 2
  );
  return { min: [x - halfX, y - halfY], max: [x + halfX, y + halfY] };
}

/** The four corridors of a ring. */
export function corridorsOf({ min, max }: Bounds2): Segment[] {
  return ringEdges(rectangle(min, max));
}

/** Whether a point lies inside a ring. Without a ring, none does. */
export function isInRing(ring: Bounds2 | undefined, [x, y]: Vec2): boolean {
  return ring !== undefined && x > ring.min[0] && x < ring.max[0] && y > ring.min[1] && y < ring.max[1];
}

/** The centreline of a point block's landing, in the middle of its outline. It is `length` long where that fits. */
export function landingIn(outline: Polygon, length: number): Segment {
  const { min, max } = innerBox(outline, POINT_BLOCK.narrowest);
  const size = sub2(max, min);
  const longest = Math.max(...[0, 1].map((axis) => Math.max(...outline.outer.map((corner) => corner[axis]))));
  if (Math.min(...size) < POINT_BLOCK.narrowest || longest > POINT_BLOCK.longest) {
    throw new Refusal(
      `plan.form "point-block" needs a footprint that is at most ${POINT_BLOCK.longest} m across, and holds a square ` +
        `of ${POINT_BLOCK.narrowest} m. This one is ${longest.toFixed(1)} m across, and holds ${
          metres(size)
        }. Use "slab".`,
    );
  }
  const [x, y] = lerp2(min, max, 0.5);
  const half = clamp(length, 0, Math.max(...size) - 2 * LEAST_END_FLAT) / 2;
  return size[0] >= size[1] ? [[x - half, y], [x + half, y]] : [[x, y - half], [x, y + half]];
}

function metres([length, depth]: Vec2): string {
  return `${length.toFixed(1)} by ${depth.toFixed(1)} m`;
}
