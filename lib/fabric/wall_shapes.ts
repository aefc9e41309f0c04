import { clamp } from "../geometry/clamp.ts";
import { clipHalf, turnsLeft } from "../geometry/convex.ts";
import { convexHull } from "../geometry/hull.ts";
import { insetCorners, insetOf } from "../geometry/inset.ts";
import { largestOf, type Polygon, type Ring, signedArea, spanAlong } from "../geometry/polygon.ts";
import { withoutCollinear } from "../geometry/rings.ts";
import { sortedBy } from "../geometry/sorted.ts";
import { trimmerTo } from "../geometry/trim.ts";
import { along2, angle2, cross2, direction2, distance2, dot2, left2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { Refusal } from "../model/errors.ts";
import { flatMap, groupBy } from "../model/lists.ts";
import { INSIDE_WALL } from "../plan/plan.ts";
import { type CellEdge, cellEdges } from "./cell_edges.ts";

/** A wall in plan, between the cells with the indices `left` and `right`. */
export interface WallShape {
  readonly from: Vec2;
  readonly to: Vec2;
  readonly thickness: number;
  readonly outline: Ring;
  readonly outside: boolean;
  readonly left?: number;
  readonly right?: number;
}

/** The walls of a storey, and what they leave of each cell: nothing, where a cell is all wall. */
export interface FloorShapes {
  readonly walls: readonly WallShape[];
  readonly rooms: readonly (Polygon | undefined)[];
  /** The inner face of the outside walls. */
  readonly inner: Polygon;
}

/** One end of a partition, seen from the point where it meets others. */
interface WallEnd {
  readonly direction: Vec2;
  readonly angle: number;
  readonly length: number;
  /** The corners of its wall, to which each end adds its own. */
  readonly corners: Vec2[];
}

const HALF = INSIDE_WALL / 2;
const LONGEST_MITRE = 8 * HALF;
const LEAST_AREA = 1e-4; // m²
const LEAST_LENGTH = 1e-4; // m

/** Derives the walls and the rooms between them from cells that tile an outline. */
export function floorShapes(cells: readonly Polygon[], outline: Polygon, thickness: number): FloorShapes {
  const tidyCells = cells.map(tidy), face = tidy(outline), edges = cellEdges(tidyCells, face);
  const band = wallBand(face, thickness), inner = insetOf(face, thickness)!, trim = trimmerTo(inner);
  const onEdge = groupBy(edges, (edge) => edge.outer);
  const outside = flatMap(band, (wall, i) => splitByRoom(wall, onEdge.get(i) ?? []));
  const inside = partitions(onEdge.get(undefined) ?? [], trim);
  const rooms = tidyCells.map((cell) => {
    const inset = cell.outer.length > 2 ? insetOf(cell, HALF) : undefined, room = inset && largestOf(trim(inset));
    return room && signedArea(room.outer) > 100 * LEAST_AREA ? tidy(room) : undefined;
  });
  return { walls: [...outside, ...inside], rooms, inner };
}

/** One mitred wall inside each edge of an outline. */
export function wallBand({ outer, holes }: Polygon, thickness: number): WallShape[] {
  return flatMap([outer, ...holes], (ring) => {
    const inner = insetCorners(ring, thickness);
    if (!inner) {
      throw new Refusal(`The outline has a part too thin for walls of ${thickness} m. Widen it or cut it off.`);
    }
    return ring.map((a, i) => {
      const j = (i + 1) % ring.length, b = ring[j], inward = left2(direction2(a, b));
      const outline = inner[i] === inner[j] ? [a, b, inner[i]] : [a, b, inner[j], inner[i]];
      const from = along2(a, inward, thickness / 2), to = along2(b, inward, thickness / 2);
      return { from, to, thickness, outline, outside: true };
    });
  });
}

function tidy({ outer, holes }: Polygon): Polygon {
  return { outer: withoutCollinear(outer, 5e-4), holes: holes.map((hole) => withoutCollinear(hole, 5e-4)) };
}

function splitByRoom(wall: WallShape, unsorted: readonly CellEdge[]): WallShape[] {
  const part = (from: Vec2, to: Vec2, outline: Ring, left?: number): WallShape => (
    { from, to, thickness: wall.thickness, outline, outside: true, left, right: undefined }
  );
  if (unsorted.length < 2) return [part(wall.from, wall.to, wall.outline, unsorted[0]?.left)];
  const along = direction2(wall.from, wall.to), start = dot2(along, wall.from);
  const edges = sortedBy(unsorted, (a, b) => dot2(along, a.from) - dot2(along, b.from));
  return flatMap(edges, ({ from, left }, i) => {
    const low = dot2(along, from), high = dot2(along, edges[i + 1]?.from ?? wall.to);
    let outline = wall.outline;
    if (i > 0) outline = clipHalf(outline, scale2(along, -1), -low);
    if (i < edges.length - 1) outline = clipHalf(outline, along, high);
    if (!outline.length) return [];
    return [part(along2(wall.from, along, low - start), along2(wall.from, along, high - start), outline, left)];
  });
}

function partitions(edges: readonly CellEdge[], trim: (polygon: Polygon) => Polygon[]): WallShape[] {
  const joints = new Map<Vec2, WallEnd[]>();
  const addEnd = (at: Vec2, other: Vec2, corners: Vec2[]): void => {
    const direction = direction2(at, other),
      end = { direction, angle: angle2(direction), length: distance2(at, other), corners };
    if (!joints.get(at)?.push(end)) joints.set(at, [end]);
  };
  const cornersOf = edges.map(({ from, to }) => {
    const corners: Vec2[] = [];
    addEnd(from, to, corners);
    addEnd(to, from, corners);
    return corners;
  });
  joints.forEach((ends, at) => shapeJoint(at, ends));
  return flatMap(edges, ({ from, to, left, right }, i) => {
    const whole = convexHull(cornersOf[i]), parts = whole.length > 2 ? trim({ outer: whole, holes: [] }) : [];
    return parts.filter(({ outer }) => signedArea(outer) > LEAST_AREA).map((kept) => {
      const outline = withoutCollinear(turnsLeft(kept.outer) ? kept.outer : convexHull(kept.outer), 1e-5);
      const along = direction2(from, to), reach = spanAlong(outline, along, from);
      const low = Math.max(0, reach.low), high = Math.min(distance2(from, to), reach.high);
      // A scrap that lies wholly past an end, in a joint, keeps to its own length.
      const isScrap = high - low < LEAST_LENGTH;
      const start = along2(from, along, isScrap ? reach.low : low),
        end = along2(from, along, isScrap ? reach.high : high);
      return { from: start, to: end, thickness: INSIDE_WALL, outline, outside: false, left, right };
    });
  });
}

/** A wall that runs straight through a joint stays whole, and the others butt against it. Other joints are mitred. */
function shapeJoint(at: Vec2, unsorted: readonly WallEnd[]): void {
  const ends = sortedBy(unsorted, (a, b) => a.angle - b.angle), count = ends.length;
  if (count === 1) {
    // It ends on the outline, perhaps at a slant: overshoot, and leave the cut to the outside wall's face.
    const { direction, corners } = ends[0], back = along2(at, direction, -HALF);
    corners.push(along2(back, left2(direction), HALF), along2(back, left2(direction), -HALF));
    return;
  }
  const opposite = (i: number): WallEnd => ends[(i + 2) % count];
  const first = count === 3 || count === 4
    ? ends.findIndex((end, i) => dot2(end.direction, opposite(i).direction) < -0.9999)
    : -1;
  ends.forEach((end, i) => {
    const partner = first < 0
      ? undefined
      : i === first
      ? opposite(i)
      : end === opposite(first)
      ? ends[first]
      : undefined;
    end.corners.push(
      faceCorner(at, end, partner ?? ends[(i + 1) % count], 1),
      faceCorner(at, end, partner ?? ends[(i + count - 1) % count], -1),
    );
    if (first < 0 && count > 2) end.corners.push(at);
  });
}

/** Where the face on one side of a wall (1 is left) meets the face of the next wall on that side. */
function faceCorner(at: Vec2, end: WallEnd, next: WallEnd, side: number): Vec2 {
  const sine = side * cross2(end.direction, next.direction), cosine = dot2(end.direction, next.direction);
  const setback = clamp(HALF * sine / Math.max(1 - cosine, 1e-9), -LONGEST_MITRE, end.length);
  return along2(along2(at, end.direction, setback), left2(end.direction), side * HALF);
}
