import { differenceOf } from "../geometry/booleans.ts";
import { clamp } from "../geometry/clamp.ts";
import { clipHalf, isConvex } from "../geometry/convex.ts";
import { convexHull } from "../geometry/hull.ts";
import { insetCorners, insetOf } from "../geometry/inset.ts";
import { largestOf, type Polygon, polygonOf, type Ring, signedArea, spanAlong } from "../geometry/polygon.ts";
import { selfCrossing, withoutCollinear } from "../geometry/rings.ts";
import { rounded } from "../geometry/rounded.ts";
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
  /** How far its wall reaches to the left and to the right of the edge between the cells. */
  readonly shares: readonly [left: number, right: number];
  /** The corners of its wall, to which each end adds its own. */
  readonly corners: Vec2[];
}

const HALF = INSIDE_WALL / 2;
const LONGEST_MITRE = 8 * HALF;
const NEARLY_STRAIGHT = 0.2; // The sine of a turn, under which two faces are too near parallel to be mitred.
const LEAST_AREA = 1e-4; // m²
const LEAST_LENGTH = 1e-4; // m

/**
 * Derives the walls and the rooms between them from cells that tile an outline. `shareOf` says how far the wall between
 * two cells reaches into the first of them.
 */
export function floorShapes(
  cells: readonly Polygon[],
  outline: Polygon,
  thickness: number,
  shareOf: (own: number, other: number) => number,
): FloorShapes {
  const tidyCells = cells.map(tidy);
  const face = tidy(outline);
  const band = wallBand(face, thickness);
  const inner = insetOf(face, thickness);
  if (!inner) throw tooThin(thickness);
  const trim = trimmerTo(inner);
  const onEdge = groupBy(cellEdges(tidyCells, face), (edge) => edge.outer);
  const insideEdges = onEdge.get(undefined) ?? [];

  // A cell's edge takes its largest share all along, so that no room has a step in its wall.
  const shares = tidyCells.map(({ outer, holes }, i) => outer.concat(...holes).map(() => shareOf(i, i)));
  for (const { left, right, leftEdge, rightEdge } of insideEdges) {
    if (right === undefined) continue;
    shares[left][leftEdge] = Math.max(shares[left][leftEdge], shareOf(left, right));
    shares[right][rightEdge!] = Math.max(shares[right][rightEdge!], shareOf(right, left));
  }
  const outside = flatMap(band, (wall, i) => splitByRoom(wall, onEdge.get(i) ?? []));
  const inside = partitions(insideEdges, shares, trim);
  const rooms = tidyCells.map((cell, i) => {
    const inset = cell.outer.length > 2 ? withinWalls(cell, shares[i], inside) : undefined;
    const room = inset && largestOf(trim(inset));
    return room && signedArea(room.outer) > 100 * LEAST_AREA ? tidy(room) : undefined;
  });
  return { walls: [...outside, ...inside], rooms, inner };
}

function withinWalls(cell: Polygon, shares: readonly number[], walls: readonly WallShape[]): Polygon | undefined {
  const least = Math.min(...shares);
  if (shares.every((share) => share === least)) return insetOf(cell, least);
  const outer = cell.holes.length ? undefined : insetEach(cell.outer, shares);
  if (outer) return { outer, holes: [] };
  const inset = insetOf(cell, least);
  return inset && largestOf(differenceOf([inset], walls.map(({ outline }) => polygonOf(outline))));
}

/** A ring with each edge moved to its left by its own distance. Undefined where an edge would vanish. */
export function insetEach(ring: Ring, distances: readonly number[]): Ring | undefined {
  const directions = ring.map((from, i) => direction2(from, ring[(i + 1) % ring.length]));
  const corners: Vec2[] = [];
  const starts = ring.map((corner, i) => {
    const [before, after] = [directions.at(i - 1)!, directions[i]];
    const [was, is] = [distances.at(i - 1)!, distances[i]];
    const sine = cross2(before, after);
    const start = along2(corner, left2(after), is);
    if (Math.abs(sine) < 1e-9 || (Math.abs(sine) < NEARLY_STRAIGHT && was !== is)) {
      corners.push(...was === is ? [] : [along2(corner, left2(before), was)], start);
    } else corners.push(along2(start, after, (was - is * dot2(before, after)) / sine));
    return corners.at(-1)!;
  });
  const keepsDirection = (start: Vec2, i: number): boolean =>
    dot2(directions[i], starts[(i + 1) % ring.length]) > dot2(directions[i], start);
  return starts.every(keepsDirection) && !selfCrossing({ outer: corners, holes: [] }) ? corners : undefined;
}

function tooThin(thickness: number): Refusal {
  return new Refusal(`The outline has a part too thin for walls of ${thickness} m. Widen it or cut it off.`);
}

/** One mitred wall inside each edge of an outline. */
export function wallBand({ outer, holes }: Polygon, thickness: number): WallShape[] {
  return flatMap([outer, ...holes], (ring) => {
    const inner = insetCorners(ring, thickness);
    if (!inner) throw tooThin(thickness);
    return ring.map((a, i) => {
      const j = (i + 1) % ring.length;
      const b = ring[j];
      const inward = left2(direction2(a, b));
      const outline = inner[i] === inner[j] ? [a, b, inner[i]] : [a, b, inner[j], inner[i]];
      const from = along2(a, inward, thickness / 2);
      const to = along2(b, inward, thickness / 2);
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
  const along = direction2(wall.from, wall.to);
  const start = dot2(along, wall.from);
  const edges = sortedBy(unsorted, (a, b) => dot2(along, a.from) - dot2(along, b.from));
  return flatMap(edges, ({ from, left }, i) => {
    const low = dot2(along, from);
    const high = dot2(along, edges[i + 1]?.from ?? wall.to);
    let outline = wall.outline;
    if (i > 0) outline = clipHalf(outline, scale2(along, -1), -low);
    if (i < edges.length - 1) outline = clipHalf(outline, along, high);
    if (!outline.length) return [];
    return [part(along2(wall.from, along, low - start), along2(wall.from, along, high - start), outline, left)];
  });
}

function partitions(
  edges: readonly CellEdge[],
  cellShares: readonly (readonly number[])[],
  trim: (polygon: Polygon) => Polygon[],
): WallShape[] {
  const joints = new Map<Vec2, WallEnd[]>();
  const addEnd = (at: Vec2, other: Vec2, shares: WallEnd["shares"], corners: Vec2[]): void => {
    const direction = direction2(at, other);
    const end = { direction, angle: angle2(direction), length: distance2(at, other), shares, corners };
    if (!joints.get(at)?.push(end)) joints.set(at, [end]);
  };
  const sharesOf = ({ left, right, leftEdge, rightEdge }: CellEdge): WallEnd["shares"] => [
    cellShares[left][leftEdge],
    right === undefined ? HALF : cellShares[right][rightEdge!],
  ];
  const cornersOf = edges.map((edge) => {
    const corners: Vec2[] = [];
    const [left, right] = sharesOf(edge);
    addEnd(edge.from, edge.to, [left, right], corners);
    addEnd(edge.to, edge.from, [right, left], corners);
    return corners;
  });
  joints.forEach((ends, at) => shapeJoint(at, ends));
  return flatMap(edges, ({ from, to, left, right }, i) => {
    const whole = convexHull(cornersOf[i]);
    const parts = whole.length > 2 ? trim({ outer: whole, holes: [] }) : [];
    return parts.filter(({ outer }) => signedArea(outer) > LEAST_AREA).map((kept) => {
      const outline = withoutCollinear(isConvex(kept.outer) ? kept.outer : convexHull(kept.outer), 1e-5);
      const along = direction2(from, to);
      const reach = spanAlong(outline, along, from);
      const low = Math.max(0, reach.low);
      const high = Math.min(distance2(from, to), reach.high);
      // A scrap that lies wholly past an end, in a joint, keeps to its own length.
      const isScrap = high - low < LEAST_LENGTH;
      const [onLeft, onRight] = sharesOf(edges[i]);
      const origin = along2(from, left2(along), (onLeft - onRight) / 2);
      const start = along2(origin, along, isScrap ? reach.low : low);
      const end = along2(origin, along, isScrap ? reach.high : high);
      return { from: start, to: end, thickness: rounded(onLeft + onRight), outline, outside: false, left, right };
    });
  });
}

/** A wall that runs straight through a joint stays whole, and the others butt against it. Other joints are mitred. */
function shapeJoint(at: Vec2, unsorted: readonly WallEnd[]): void {
  const ends = sortedBy(unsorted, (a, b) => a.angle - b.angle);
  const count = ends.length;
  if (count === 1) {
    // It ends on the outline, perhaps at a slant: overshoot, and leave the cut to the outside wall's face.
    const { direction, shares, corners } = ends[0];
    const back = along2(at, direction, -HALF);
    corners.push(along2(back, left2(direction), shares[0]), along2(back, left2(direction), -shares[1]));
    return;
  }
  const opposite = (i: number): WallEnd => ends[(i + 2) % count];
  const runsThrough = (end: WallEnd, other: WallEnd): boolean =>
    dot2(end.direction, other.direction) < -0.9999 && end.shares[0] === other.shares[1] &&
    end.shares[1] === other.shares[0];
  const first = count === 3 || count === 4 ? ends.findIndex((end, i) => runsThrough(end, opposite(i))) : -1;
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
  const sine = side * cross2(end.direction, next.direction);
  const cosine = dot2(end.direction, next.direction);
  const own = end.shares[side > 0 ? 0 : 1];
  const other = next.shares[side > 0 ? 1 : 0];
  const uneven = cosine < 0 && Math.abs(sine) < NEARLY_STRAIGHT || own === other ? 0 : (other - own) / sine;
  const setback = clamp(own * sine / Math.max(1 - cosine, 1e-9) + uneven, -LONGEST_MITRE, end.length);
  return along2(along2(at, end.direction, setback), left2(end.direction), side * own);
}
