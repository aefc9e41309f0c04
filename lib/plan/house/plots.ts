import { largestBox, type Slice, slicesOf, slicesWithout } from "../../geometry/inner_box.ts";
import { insetOf } from "../../geometry/inset.ts";
import { type Bounds2, boundsOf, edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { innerCorners } from "../../geometry/rings.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { INSIDE_WALL, OUTSIDE_WALL } from "../plan.ts";
import { SAME, sizeOn } from "./boxes.ts";
import { type Plate, RIM, ROOMY } from "./piece.ts";
import type { Measures } from "./program.ts";

// The search for a plan measures rectangles against the floor, which is far quicker than cutting polygons.

/** The floor that halls and rooms share. Its edge is the centreline that an inside wall would have there. */
export interface Field {
  readonly outline: Polygon;
  /** The inner faces of the outside walls, where some are slanted. */
  readonly faces?: Polygon;
  readonly mitres: Plate["mitres"];
  readonly bounds: Bounds2;
  readonly slices: readonly Slice[];
  /** The outside walls that lie along an axis, as the least x and y and the greatest x and y of each in turn. */
  readonly facades: readonly number[];
  readonly slanted: readonly Segment[];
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

/** The field inside a plate, unless its walls leave none. */
export function fieldOf({ outline, mitres }: Plate): Field | undefined {
  const inner = insetOf(outline, RIM), wings = innerCorners(outline);
  if (!inner) return undefined;
  const bounds = boundsOf(inner.outer), facades: number[] = [], slanted: Segment[] = [];
  for (const edge of edgesOf(inner)) {
    const { min, max } = boundsOf(edge);
    if ((max[0] - min[0]) * (max[1] - min[1]) < SAME) facades.push(min[0], min[1], max[0], max[1]);
    else slanted.push(edge);
  }
  const faces = slanted.length ? insetOf(outline, OUTSIDE_WALL.house) : undefined;
  return {
    outline,
    faces,
    mitres,
    bounds,
    slices: slicesOf(inner),
    facades,
    slanted,
    wings,
    corners: wings,
    taken: [],
  };
}

/** A field less some rectangles. */
export function fieldWithout(field: Field, taken: readonly Bounds2[]): Field {
  const { outline, faces, mitres, bounds, facades, slanted, wings } = field, corners = wings.slice();
  for (const { min, max } of taken) corners.push(min, [max[0], min[1]], max, [min[0], max[1]]);
  const slices = taken.reduce(slicesWithout, field.slices);
  return { outline, faces, mitres, bounds, slices, facades, slanted, wings, corners, taken };
}

/** Measures the part of a field that lies in a rectangle, whose sides may be infinitely far away. */
export function plotIn(field: Field, box: Bounds2): Plot {
  const { slices } = field, left = box.min[0], right = box.max[0], bottom = box.min[1], top = box.max[1];
  let area = 0, x0 = Infinity, y0 = Infinity, x1 = -Infinity, y1 = -Infinity;
  for (let i = 0; i < slices.length; i++) {
    const slice = slices[i];
    if (slice.to <= left) continue;
    if (slice.from >= right) break;
    const { spans } = slice, from = Math.max(left, slice.from), to = Math.min(right, slice.to);
    for (let k = 0; to - from > SAME && k < spans.length; k += 2) {
      const low = Math.max(bottom, spans[k]), high = Math.min(top, spans[k + 1]);
      if (high - low < SAME) continue;
      area += (to - from) * (high - low);
      if (from < x0) x0 = from;
      if (low < y0) y0 = low;
      if (high > y1) y1 = high;
      x1 = to;
    }
  }
  const bounds: Bounds2 = { min: [x0, y0], max: [x1, y1] }, isBox = area === 0 || area > (x1 - x0) * (y1 - y0) - 0.01;
  const clear = isBox ? bounds : largestBox(slices, ROOMY, bounds);
  const x = Math.max(0, sizeOn(clear, 0) - INSIDE_WALL), y = Math.max(0, sizeOn(clear, 1) - INSIDE_WALL);
  const floorArea = isBox ? x * y : Math.max(x * y, area - INSIDE_WALL * (x1 - x0 + y1 - y0));
  const facade = facadeIn(field, box);
  return { box, bounds, area, isBox, floorArea, width: Math.min(x, y), length: Math.max(x, y), facade };
}

/** The area of the part of a field that lies in a rectangle. */
export function areaIn({ slices }: Field, { min, max }: Bounds2): number {
  let area = 0;
  for (let i = 0; i < slices.length; i++) {
    const { from, to, spans } = slices[i], wide = Math.min(max[0], to) - Math.max(min[0], from);
    for (let k = 0; wide > SAME && k < spans.length; k += 2) {
      const high = Math.min(max[1], spans[k + 1]) - Math.max(min[1], spans[k]);
      if (high >= SAME) area += wide * high;
    }
  }
  return area;
}

function facadeIn({ facades, slanted }: Field, { min, max }: Bounds2): number {
  const left = min[0], right = max[0], bottom = min[1], top = max[1];
  let length = 0;
  for (let i = 0; i < facades.length; i += 4) {
    const x0 = facades[i], y0 = facades[i + 1], x1 = facades[i + 2], y1 = facades[i + 3];
    if (x0 > right || x1 < left || y0 > top || y1 < bottom) continue;
    length += Math.min(right, x1) - Math.max(left, x0) + (Math.min(top, y1) - Math.max(bottom, y0));
  }
  for (let i = 0; i < slanted.length; i++) length += lengthIn(slanted[i][0], slanted[i][1], left, right, bottom, top);
  return length;
}

function lengthIn(a: Vec2, b: Vec2, left: number, right: number, bottom: number, top: number): number {
  const x = a[0], y = a[1], dx = b[0] - x, dy = b[1] - y;
  const enter = Math.max(0, ((dx > 0 ? left : right) - x) / dx, ((dy > 0 ? bottom : top) - y) / dy);
  const leave = Math.min(1, ((dx > 0 ? right : left) - x) / dx, ((dy > 0 ? top : bottom) - y) / dy);
  return Math.max(0, leave - enter) * Math.sqrt(dx * dx + dy * dy);
}
