import { rayLength, sharedStretches, welded } from "../../geometry/cut.ts";
import { areaOf, type Bounds2, contains, edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { along2, distance2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import type { Random } from "../../model/random.ts";
import type { SpacePlan } from "../plan.ts";
import { beyond, boxPolygon, common, EVERYWHERE, innerCorners, partsIn, SAME, sizeOn } from "./boxes.ts";
import type { Core } from "./core.ts";
import { HALL_COST } from "./divide.ts";
import type { Strip } from "./halls.ts";
import { doorways, overlap, pieceOf, type Plate, RIM } from "./piece.ts";
import type { HouseUse, RoomSizes } from "./program.ts";
import { hallCost, type Sketch } from "./sketch.ts";
import { assignUses, type Room, type UsedRoom } from "./uses.ts";

/** A core as cells, and what it leaves of the plate. */
export interface Shell {
  readonly plate: Plate;
  readonly core: Core;
  readonly stair?: Polygon;
  readonly shaft?: Polygon;
  readonly rest: readonly Polygon[];
}

/** A floor with the true shapes and the uses of its rooms, and its cost on the scale of `misfit`. */
export interface Layout {
  readonly halls: readonly Strip[];
  readonly rooms: readonly UsedRoom[];
  /** The slivers that the hall, the stair and the shaft have taken in. */
  readonly slivers: readonly (readonly Polygon[])[];
  readonly cost: number;
}

const OPEN_PLAN = 0.6; // The share of houses whose day rooms have archways in place of doors.
const NECK = 0.75 + RIM; // m. Nobody walks through a part of a cell that is narrower.
const WAYS: readonly Vec2[] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/** Takes the stair and the shaft out of a plate. */
export function shellOf(plate: Plate, core: Core): Shell {
  const [stair, shaft] = [core.stair, core.shaft].map((bay) =>
    bay && partsIn(plate.outline, bay.box).find((part) => contains(part, lerp2(...bay.plan.front, 0.5)))
  );
  const taken = [stair, shaft].filter((cell) => cell !== undefined);
  return { plate, core, stair, shaft, rest: taken.length ? welded([plate.outline], taken) : [plate.outline] };
}

/** Cuts the rooms of a sketch out of a shell and gives them their uses, if they will do. */
export function layOut(shell: Shell, { halls, lots, task, wishes }: Sketch, sizes: RoomSizes): Layout | undefined {
  const cut = lots.flatMap(({ plot, wishes: [{ use }] }) =>
    cellsIn(shell, plot.box).flatMap((cell) => withoutNecks(cell)).map((cell) => ({
      piece: pieceOf(shell.plate, cell),
      wish: use,
    }))
  );
  const tidy = withoutSlivers(cut, halls, shell, sizes), hall = halls.flatMap(({ sides }) => sides);
  const used = tidy && assignUses(tidy.rooms, hall, task.brief, wishes.map(({ use }) => use), sizes);
  if (!used) return undefined;
  const waste = tidy.slivers.flat().reduce((sum, sliver) => sum + areaOf(sliver), 0);
  return { halls, rooms: used.rooms, slivers: tidy.slivers, cost: used.cost + hallCost(halls) + 2 * HALL_COST * waste };
}

function cellsIn({ plate, rest, core }: Shell, box: Bounds2): Polygon[] {
  const meets = (other: Bounds2): boolean => {
    const both = common(box, other);
    return sizeOn(both, 0) > SAME && sizeOn(both, 1) > SAME;
  };
  if ([core.stair, core.shaft].some((bay) => bay && meets(bay.box))) return rest.flatMap((part) => partsIn(part, box));
  if (!plate.box) return partsIn(plate.outline, box);
  return meets(plate.box) ? [boxPolygon(common(box, plate.box))] : [];
}

/** Cuts a cell through wherever it is too narrow to walk from one part to the next. */
function withoutNecks(cell: Polygon, depth = 0): Polygon[] {
  if (cell.outer.length < 5 || depth > 8) return [cell];
  const edges = edgesOf(cell);
  for (const corner of innerCorners(cell)) {
    for (const way of WAYS) {
      const length = rayLength(corner, way, edges),
        middle = along2(corner, way, length / 2),
        aside: Vec2 = [way[1], way[0]];
      if (length > NECK || ![-1e-3, 1e-3].every((by) => contains(cell, along2(middle, aside, by)))) continue;
      const axis = way[0] ? 1 : 0,
        parts = [-1, 1].flatMap((side) => partsIn(cell, beyond(EVERYWHERE, axis, corner[axis], side)));
      return parts.flatMap((part) => withoutNecks(part, depth + 1));
    }
  }
  return [cell];
}

/** Joins each piece that is too thin for a cupboard, or has no wall for a door, to the neighbour that it touches most. */
function withoutSlivers(
  given: readonly Room[],
  halls: readonly Strip[],
  { plate, stair, shaft }: Shell,
  { closet }: RoomSizes,
): { rooms: Room[]; slivers: Polygon[][] } | undefined {
  const rooms = [...given], slivers: Polygon[][] = [[], [], []], hall = halls.flatMap(({ sides }) => sides);
  const isSliver = ({ piece }: Room): boolean =>
    piece.width < closet.leastWidth || piece.width * piece.length < closet.leastArea ||
    !(doorways(piece, hall).length || rooms.some((room) => doorways(piece, room.piece.sides).length));
  for (let i = 0; i < rooms.length; i++) {
    if (!isSliver(rooms[i])) continue;
    const [{ piece }] = rooms.splice(i--, 1), edges = edgesOf(piece.cell);
    const fixed = [halls.map(({ box }) => boxPolygon(box)), stair ?? [], shaft ?? []]
      .map((cells, k) => lengthOf(sharedStretches(edges, slivers[k].concat(cells).flatMap(edgesOf))));
    const shared = rooms.map((room) =>
      piece.sides.reduce((sum, side) => room.piece.sides.reduce((more, other) => more + overlap(side, other), sum), 0)
    );
    const most = Math.max(...fixed, ...shared), j = shared.indexOf(most);
    if (most <= 0) return undefined;
    if (j < 0) slivers[fixed.indexOf(most)].push(piece.cell);
    else {
      const joined = welded([rooms[j].piece.cell, piece.cell]);
      if (joined.length !== 1) return undefined;
      rooms[j] = { piece: pieceOf(plate, joined[0]), wish: rooms[j].wish };
    }
  }
  return { rooms, slivers };
}

function lengthOf(segments: readonly Segment[]): number {
  return segments.reduce((sum, [from, to]) => sum + distance2(from, to), 0);
}

/** The spaces of a layout: the hall, the rooms, the stair and the shaft, whose use is `shaftUse`. */
export function spacesOf(layout: Layout, shell: Shell, shaftUse: "shaft" | "closet", random: Random): SpacePlan[] {
  const { halls, rooms, slivers } = layout, { core, stair, shaft } = shell, isOpenPlan = random.chance(OPEN_PLAN);
  const whole = (cells: readonly Polygon[]): Polygon => cells.length > 1 ? welded(cells)[0] : cells[0];
  const isOpen = (use: HouseUse): boolean =>
    use === "dining" || (isOpenPlan && (use === "living" || use === "kitchen"));
  const spaces: SpacePlan[] = [
    { use: "hall", cell: whole([...halls.map(({ box }) => boxPolygon(box)), ...slivers[0]]), axis: 0 },
    ...rooms.map(({ piece, use, parent }) => (
      { use: use!, cell: piece.cell, axis: 0, enteredFrom: parent! + 1, open: isOpen(use!) }
    )),
  ];
  if (stair) {
    const cell = whole([stair, ...slivers[1]]);
    spaces.push({ use: "stair", cell, axis: 0, enteredFrom: 0, open: true, stair: core.stair!.plan });
  }
  if (shaft) spaces.push({ use: shaftUse, cell: whole([shaft, ...slivers[2]]), axis: 0 });
  return spaces;
}
