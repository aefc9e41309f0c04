import { largestBox, type Slice, slicesOf, slicesWithout } from "../../geometry/inner_box.ts";
import { insetOf } from "../../geometry/inset.ts";
import { type Bounds2, boundsOf, edgesOf, type Polygon, rectangle, type Segment } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { INSIDE_WALL } from "../plan.ts";
import { innerCorners, SAME, sizeOn } from "./boxes.ts";
import { RIM, ROOMY } from "./piece.ts";
import type { Measures } from "./program.ts";

// The search for a plan measures rectangles against the floor, which is far quicker than cutting polygons.

/** The floor that halls and rooms share. Its edge is the centreline that an inside wall would have there. */
export interface Field {
  readonly outline: Polygon;
  readonly bounds: Bounds2;
  readonly slices: readonly Slice[];
  readonly facades: readonly Segment[];
  /** The inner corners of the outline, where wings begin. */
  readonly wings: readonly Vec2[];
  /** Those, and the corners of the stair and the shaft. */
  readonly corners: readonly Vec2[];
  /** The stair and the shaft. */
  readonly taken: readonly Bounds2[];
}

/** The part of a field that lies in `box`. */
export interface Plot extends Measures {
  readonly box: Bounds2;
  readonly bounds: Bounds2;
  readonly area: number;
  readonly isBox: boolean;
}

/** The field inside an outline, unless its walls leave none. */
export function fieldOf(outline: Polygon): Field | undefined {
  const inner = insetOf(outline, RIM), wings = innerCorners(outline);
  if (!inner) return undefined;
  const bounds = boundsOf(inner.outer);
  return { outline, bounds, slices: slicesOf(inner), facades: edgesOf(inner), wings, corners: wings, taken: [] };
}

/** A field less some rectangles. */
export function fieldWithout({ outline, bounds, slices, facades, wings }: Field, taken: readonly Bounds2[]): Field {
  const corners = wings.concat(...taken.map(({ min, max }) => rectangle(min, max)));
  return { outline, bounds, slices: taken.reduce(slicesWithout, slices), facades, wings, corners, taken };
}

/** Measures the part of a field that lies in a rectangle, whose sides may be infinitely far away. */
export function plotIn({ slices, facades }: Field, box: Bounds2): Plot {
  const left = box.min[0], right = box.max[0], bottom = box.min[1], top = box.max[1];
  let area = 0, x0 = Infinity, y0 = Infinity, x1 = -Infinity, y1 = -Infinity;
  for (let i = 0; i < slices.length && slices[i].from < right; i++) {
    const { spans } = slices[i], from = Math.max(left, slices[i].from), to = Math.min(right, slices[i].to);
    for (let k = 0; to - from > SAME && k < spans.length; k += 2) {
      const low = Math.max(bottom, spans[k]), high = Math.min(top, spans[k + 1]);
      if (high - low < SAME) continue;
      area += (to - from) * (high - low);
      x0 = Math.min(x0, from), x1 = to, y0 = Math.min(y0, low), y1 = Math.max(y1, high);
    }
  }
  const bounds: Bounds2 = { min: [x0, y0], max: [x1, y1] }, isBox = area === 0 || area > (x1 - x0) * (y1 - y0) - 0.01;
  const clear = isBox ? bounds : largestBox(slices, ROOMY, box);
  const x = Math.max(0, sizeOn(clear, 0) - INSIDE_WALL), y = Math.max(0, sizeOn(clear, 1) - INSIDE_WALL);
  const floorArea = isBox ? x * y : Math.max(x * y, area - INSIDE_WALL * (x1 - x0 + y1 - y0));
  let facade = 0;
  for (let i = 0; i < facades.length; i++) facade += lengthIn(facades[i][0], facades[i][1], left, right, bottom, top);
  return { box, bounds, area, isBox, floorArea, width: Math.min(x, y), length: Math.max(x, y), facade };
}

function lengthIn(a: Vec2, b: Vec2, left: number, right: number, bottom: number, top: number): number {
  const x = a[0], y = a[1], dx = b[0] - x, dy = b[1] - y;
  const wide = Math.min(right, Math.max(x, b[0])) - Math.max(left, Math.min(x, b[0]));
  const high = Math.min(top, Math.max(y, b[1])) - Math.max(bottom, Math.min(y, b[1]));
  if (wide < 0 || high < 0) return 0;
  if (Math.abs(dx * dy) < SAME) return wide + high;
  const enter = Math.max(0, ((dx > 0 ? left : right) - x) / dx, ((dy > 0 ? bottom : top) - y) / dy);
  const leave = Math.min(1, ((dx > 0 ? right : left) - x) / dx, ((dy > 0 ? top : bottom) - y) / dy);
  return Math.max(0, leave - enter) * Math.sqrt(dx * dx + dy * dy);
}
