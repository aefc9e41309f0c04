import { innerBox } from "../../geometry/inner_box.ts";
import { areaOf, type Bounds2, boundsOf, depthInside, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { add2, along2, cross2, direction2, dot2, left2, type Vec2 } from "../../geometry/vec2.ts";
import { INSIDE_WALL, OUTSIDE_WALL } from "../plan.ts";
import { type Axis, pointOn, SAME, sizeOn } from "./boxes.ts";
import type { Measures } from "./program.ts";

/** An edge that runs `along` an axis, `at` a place on the other one. `out` is the way to its outside. */
export interface Side {
  readonly along: Axis;
  readonly at: number;
  readonly from: number;
  readonly to: number;
  readonly out: number;
}

/** The outline that a floor is planned in. */
export interface Plate {
  readonly outline: Polygon;
  readonly sides: readonly Side[];
  /** The outline again, where it is a plain rectangle. */
  readonly box?: Bounds2;
  /** From each inner corner with a slanted wall to the point where the walls' inner faces meet. */
  readonly mitres: readonly Segment[];
}

/** A part of a floor, measured as the room that it would be. */
export interface Piece extends Measures {
  readonly plate: Plate;
  readonly cell: Polygon;
  readonly bounds: Bounds2;
  readonly sides: readonly Side[];
  readonly isBox: boolean;
}

/** Half an inside wall. */
export const HALF_WALL = INSIDE_WALL / 2;

/** How much more of a cell an outside wall takes than an inside one. */
export const RIM = OUTSIDE_WALL.house - HALF_WALL;

/** The length of shared edge that takes a door with its jambs, in metres. */
export const DOOR = 1.1;

/** The width past which a room is no better for being wider, in metres. */
export const ROOMY = 3;

const STANDING = { out: 0.5, radius: 0.42 }; // m, a person inside a door, measured from the edges of the cell.

/** Prepares an outline for planning. */
export function plateOf(outline: Polygon): Plate {
  const sides = sidesOf(outline), isBox = sides.length === 4 && outline.outer.length === 4 && !outline.holes.length;
  return { outline, sides, box: isBox ? boundsOf(outline.outer) : undefined, mitres: mitresOf(outline) };
}

function mitresOf({ outer, holes }: Polygon): Segment[] {
  const mitres: Segment[] = [], isSlanted = (way: Vec2): boolean => Math.abs(way[0] * way[1]) > SAME;
  for (const ring of [outer, ...holes]) {
    ring.forEach((corner, i) => {
      const u = direction2(ring.at(i - 1)!, corner), v = direction2(corner, ring[(i + 1) % ring.length]);
      if (cross2(u, v) >= 0 || !(isSlanted(u) || isSlanted(v))) return;
      mitres.push([corner, along2(corner, left2(add2(u, v)), OUTSIDE_WALL.house / (1 + dot2(u, v)))]);
    });
  }
  return mitres;
}

/** The edges of a polygon that lie along an axis. */
function sidesOf({ outer, holes }: Polygon): Side[] {
  const sides: Side[] = [];
  for (let r = -1; r < holes.length; r++) {
    const ring = r < 0 ? outer : holes[r];
    for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
      const a = ring[j], b = ring[i], along = Math.abs(a[1] - b[1]) < SAME ? 0 : 1;
      if (along && Math.abs(a[0] - b[0]) >= SAME) continue;
      const from = Math.min(a[along], b[along]), to = Math.max(a[along], b[along]);
      sides.push({ along, at: a[1 - along], from, to, out: b[along] > a[along] === (along === 1) ? 1 : -1 });
    }
  }
  return sides;
}

/** Measures a cell. */
export function pieceOf(plate: Plate, cell: Polygon): Piece {
  const sides = sidesOf(cell), bounds = boundsOf(cell.outer), area = areaOf(cell);
  const corners = cell.holes.reduce((sum, hole) => sum + hole.length, cell.outer.length);
  const isBox = corners === 4 && sides.length === 4;
  // What the walls take at low x, high x, low y and high y.
  const walls = [HALF_WALL, HALF_WALL, HALF_WALL, HALF_WALL];
  let facade = 0, perimeter = 0;
  for (const side of sides) {
    perimeter += side.to - side.from;
    for (let i = 0; i < plate.sides.length; i++) {
      const shared = overlap(side, plate.sides[i]);
      if (shared <= SAME) continue;
      facade += shared;
      walls[(side.along ? 0 : 2) + (side.out > 0 ? 1 : 0)] = OUTSIDE_WALL.house;
    }
  }
  // Cuts are square, so a slanted edge is an outside wall.
  for (const ring of sides.length < corners ? [cell.outer, ...cell.holes] : []) {
    for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
      const dx = ring[i][0] - ring[j][0], dy = ring[i][1] - ring[j][1], length = Math.sqrt(dx * dx + dy * dy);
      if (Math.abs(dx) < SAME || Math.abs(dy) < SAME) continue;
      facade += length;
      perimeter += length;
      const x = dy > 0 ? 1 : 0, y = dx < 0 ? 3 : 2;
      walls[x] = Math.max(walls[x], OUTSIDE_WALL.house * Math.abs(dy) / length);
      walls[y] = Math.max(walls[y], OUTSIDE_WALL.house * Math.abs(dx) / length);
    }
  }
  const box = isBox ? bounds : innerBox(cell, ROOMY);
  const x = Math.max(0, sizeOn(box, 0) - walls[0] - walls[1]), y = Math.max(0, sizeOn(box, 1) - walls[2] - walls[3]);
  const floorArea = isBox ? x * y : Math.max(x * y, area - HALF_WALL * perimeter - RIM * facade);
  return { plate, cell, bounds, sides, isBox, floorArea, width: Math.min(x, y), length: Math.max(x, y), facade };
}

/** The length that two sides have in common. */
export function overlap(a: Side, b: Side): number {
  if (a.along !== b.along || Math.abs(a.at - b.at) > SAME) return 0;
  return Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from));
}

/** Whether a door fits where a piece faces some sides, and also in the piece `far` if those are its sides. */
export function hasDoorway(piece: Piece, others: readonly Side[], far?: Piece): boolean {
  for (let i = 0; i < piece.sides.length; i++) {
    const side = piece.sides[i], { along, at, out } = side;
    for (let k = 0; k < others.length; k++) {
      const other = others[k];
      if (out === other.out || overlap(side, other) < DOOR - SAME) continue;
      const from = Math.max(side.from, other.from), to = Math.min(side.to, other.to);
      if (!takesDoor(piece, { along, at, from, to, out })) continue;
      if (!far || takesDoor(far, { along, at: other.at, from, to, out: other.out })) return true;
    }
  }
  return false;
}

/** What an outside wall takes at a point of a cell's edge, beyond what an inside wall would. */
export function rimAt({ outline }: Plate, point: Vec2): number {
  return depthInside(outline, point) < RIM / 2 ? RIM : 0;
}

function takesDoor({ plate, cell, isBox }: Piece, { along, at, from, to, out }: Side): boolean {
  if (to - from < DOOR + 2 * RIM) {
    const clear = to - from - rimAt(plate, pointOn(along, from, at)) - rimAt(plate, pointOn(along, to, at));
    if (clear < DOOR - SAME) return false;
  }
  if (isBox) return true;
  for (const u of [(from + to) / 2, from + DOOR / 2, to - DOOR / 2]) {
    const stand = pointOn(along, u, at - out * STANDING.out);
    if (depthInside(cell, stand) >= STANDING.radius && depthInside(plate.outline, stand) >= STANDING.radius + RIM) {
      return true;
    }
  }
  return false;
}
