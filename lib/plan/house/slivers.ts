import { clamp } from "../../geometry/clamp.ts";
import { depthInside, edgesOf, lengthOf, type Polygon, ringContains } from "../../geometry/polygon.ts";
import { innerCorners, withoutCollinear } from "../../geometry/rings.ts";
import { sharedStretches } from "../../geometry/segments.ts";
import { direction2, distance2, dot2, lerp2, nearestOnSegment, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { flatMap } from "../../model/lists.ts";
import { INSIDE_WALL, OUTSIDE_WALL } from "../plan.ts";
import { SAME } from "./boxes.ts";
import { hasDoorway, overlap, pieceOf, type Plate, RIM, rimAt, type Side } from "./piece.ts";
import type { RoomSizes } from "./program.ts";
import type { Room } from "./uses.ts";

const PASSAGE = 0.75 + INSIDE_WALL; // m. Nobody walks through a part of a cell that is narrower.

/** Cuts a cell through wherever it is too narrow to walk from one part to the next. */
export function withoutNecks(plate: Plate, cell: Polygon): Polygon[] {
  const { outer, holes } = cell;
  for (const corner of outer.length > 4 ? innerCorners({ outer, holes: [] }) : []) {
    const start = outer.indexOf(corner), ring = outer.slice(start).concat(outer.slice(0, start));
    for (let i = 1; i < ring.length - 1; i++) {
      for (let axis = 0; axis < 2; axis++) {
        const a = ring[i], b = ring[i + 1], at = corner[axis], run = b[axis] - a[axis];
        // A corner may face another that is level with it, give or take rounding.
        if (Math.abs(run) < SAME || at < Math.min(a[axis], b[axis]) - SAME || at > Math.max(a[axis], b[axis]) + SAME) {
          continue;
        }
        const end = lerp2(a, b, clamp((at - a[axis]) / run, 0, 1));
        if (!isNeck(plate, cell, corner, end)) continue;
        return [[...ring.slice(0, i + 1), end], [corner, end, ...ring.slice(i + 1)]].flatMap((part) => {
          const own = holes.filter((hole) => ringContains(part, hole[0]));
          return withoutNecks(plate, { outer: withoutCollinear(part, SAME), holes: own });
        });
      }
    }
  }
  return [cell];
}

/** Whether a cell is too narrow to walk through somewhere, other than between two outside walls. */
export function isPinched(plate: Plate, cell: Polygon): boolean {
  const edges = edgesOf(cell), corners = innerCorners(cell);
  const pinches = (from: Vec2, to: Vec2, width?: number): boolean =>
    isNeck(plate, cell, from, to, width) && !(rimAt(plate, from) && rimAt(plate, to));
  return corners.some((corner) =>
    edges.some((edge) => pinches(corner, nearestOnSegment(corner, edge[0], edge[1]))) ||
    // Paths pass corners squarely, and walls are thicker across a corner, so a diagonal gap counts for its longer leg.
    corners.some((other) =>
      pinches(corner, other, Math.max(Math.abs(other[0] - corner[0]), Math.abs(other[1] - corner[1])))
    )
  );
}

function isNeck(plate: Plate, cell: Polygon, from: Vec2, to: Vec2, width: number = distance2(from, to)): boolean {
  const clear = width - jutToward(plate, from, to);
  return width > SAME && clear < PASSAGE + 2 * RIM && depthInside(cell, lerp2(from, to, 0.5)) > 0.2 * width &&
    clear < PASSAGE + rimAt(plate, from) + rimAt(plate, to);
}

/** How much further than a wall's thickness the mitre at a corner, if there is one, reaches toward a point. */
function jutToward({ mitres }: Plate, corner: Vec2, point: Vec2): number {
  for (const mitre of mitres) {
    if (distance2(mitre[0], corner) > SAME) continue;
    return Math.max(0, dot2(sub2(mitre[1], corner), direction2(corner, point)) - OUTSIDE_WALL.house);
  }
  return 0;
}

/**
 * Joins each room that is too thin for a cupboard, or has no wall for a door, to the neighbour that it touches most.
 * `fixed` holds the cells of the spaces that are not rooms, and `slivers` gives what each of those takes in.
 */
export function withoutSlivers(
  given: readonly Room[],
  hall: readonly Side[],
  fixed: readonly (readonly Polygon[])[],
  { closet }: RoomSizes,
): { rooms: Room[]; slivers: Polygon[][] } | undefined {
  const rooms = [...given], slivers = fixed.map((): Polygon[] => []);
  const isSliver = ({ piece }: Room): boolean =>
    piece.width < closet.leastWidth || piece.width * piece.length < closet.leastArea ||
    !(hasDoorway(piece, hall) || rooms.some((room) => hasDoorway(piece, room.piece.sides)));
  for (let i = 0; i < rooms.length; i++) {
    if (!isSliver(rooms[i])) continue;
    const { piece } = rooms.splice(i--, 1)[0], edges = edgesOf(piece.cell);
    const withFixed = fixed.map((cells, k) =>
      lengthOf(sharedStretches(edges, flatMap(slivers[k].concat(cells), edgesOf)))
    );
    const withRooms = rooms.map((room) =>
      piece.sides.reduce((sum, side) => room.piece.sides.reduce((more, other) => more + overlap(side, other), sum), 0)
    );
    const most = Math.max(...withFixed, ...withRooms), j = withRooms.findIndex((length) => length > most - SAME);
    if (most <= SAME) return undefined;
    if (j < 0) slivers[withFixed.indexOf(most)].push(piece.cell);
    else {
      const joined = welded([rooms[j].piece.cell, piece.cell]);
      if (joined.length !== 1) return undefined;
      rooms[j] = { piece: pieceOf(piece.plate, joined[0]), wish: rooms[j].wish };
    }
  }
  return { rooms, slivers };
}
