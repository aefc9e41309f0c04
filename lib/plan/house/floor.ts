import { sharedStretches, welded } from "../../geometry/cut.ts";
import { areaOf, edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import type { Random } from "../../model/random.ts";
import type { SpacePlan } from "../plan.ts";
import { boxPolygon, sizeOn } from "./boxes.ts";
import type { Core } from "./core.ts";
import { allot, divide, HALL_COST, type Lot } from "./divide.ts";
import { around, mainHall, type Strip } from "./halls.ts";
import { doorways, overlap, type Piece, pieceOf, type Plate } from "./piece.ts";
import { type Brief, type HouseUse, type RoomSizes, wishesFor } from "./program.ts";
import { assignUses, type UsedRoom } from "./uses.ts";

/** A floor before its hall and rooms: the core, and what that leaves of the plate. */
export interface Shell {
  readonly plate: Plate;
  readonly core: Core;
  readonly rest: readonly Piece[];
  readonly sizes: RoomSizes;
}

/** What is asked of one floor. */
export interface FloorTask {
  readonly brief: Brief;
  readonly ground: boolean;
  readonly hallLength: number;
}

/** One way to lay a floor out, and its cost on the scale of `misfit`. */
export interface Layout {
  readonly halls: readonly Strip[];
  readonly rooms: readonly UsedRoom[];
  /** The slivers that the hall, the stair and the shaft have taken in. */
  readonly slivers: readonly (readonly Polygon[])[];
  readonly cost: number;
}

const OPEN_PLAN = 0.6; // The share of day rooms that have an archway in place of a door.

/** Takes the stair and the shaft out of a plate. */
export function shellOf(plate: Plate, core: Core, sizes: RoomSizes): Shell {
  const taken = [core.stair, core.shaft].flatMap((each) => each?.cell ?? []);
  const rest = taken.length ? welded([plate.outline], taken) : [plate.outline];
  return { plate, core, rest: rest.map((cell) => pieceOf(plate, cell)), sizes };
}

/** Tries one layout of a floor. */
export function layOut(shell: Shell, { brief, ground, hallLength }: FloorTask, random: Random): Layout | undefined {
  const { plate, core, sizes } = shell, main = mainHall(plate, core, hallLength, ground && random.chance(0.4), random);
  const { along, box } = main, hasDoor = box.min[along] === core.run[0] || box.max[along] === core.run[1];
  const pieces = around(shell.rest, main, random), sense = random.pick([-1, 1]);
  if (!pieces.length) return undefined;
  const area = pieces.reduce((sum, piece) => sum + piece.area, 0), start = random.integer(0, pieces.length - 1);
  const wishes = wishesFor(brief, sizes, area, ground && !hasDoor), halls = [main];
  const ring = [...pieces.slice(start), ...pieces.slice(0, start)];
  const lots = allot(sense > 0 ? ring : ring.reverse(), wishes, sizes)
    .flatMap((lot) => divide(lot, { halls, sizes, sense, random }));
  const tidy = withoutSlivers(lots, halls, shell);
  const used = tidy &&
    assignUses(tidy.lots, halls.flatMap(({ sides }) => sides), brief, wishes.map((w) => w.use), sizes);
  if (!used) return undefined;
  const hallArea = halls.reduce((sum, { box }) => sum + sizeOn(box, 0) * sizeOn(box, 1), 0);
  const waste = tidy.slivers.flat().reduce((sum, sliver) => sum + areaOf(sliver), 0);
  return { halls, rooms: used.rooms, slivers: tidy.slivers, cost: used.cost + HALL_COST * (hallArea + 2 * waste) };
}

/** Joins each piece that is too thin for a cupboard, or has no wall for a door, to the neighbour that it touches most. */
function withoutSlivers(
  given: readonly Lot[],
  halls: readonly Strip[],
  { plate, core, sizes }: Shell,
): { lots: Lot[]; slivers: Polygon[][] } | undefined {
  const lots = [...given], slivers: Polygon[][] = [[], [], []], hall = halls.flatMap(({ sides }) => sides);
  const isSliver = ({ piece }: Lot): boolean =>
    piece.width < sizes.closet.leastWidth || piece.width * piece.length < sizes.closet.leastArea ||
    !(doorways(piece, hall).length ||
      lots.some((lot) => lot.piece !== piece && doorways(piece, lot.piece.sides).length));
  for (let i = lots.findIndex(isSliver); i >= 0; i = lots.findIndex(isSliver)) {
    const [{ piece }] = lots.splice(i, 1), edges = edgesOf(piece.cell);
    const fixed = [halls.map(({ box }) => boxPolygon(box)), core.stair?.cell ?? [], core.shaft?.cell ?? []]
      .map((cells, k) => lengthOf(sharedStretches(edges, slivers[k].concat(cells).flatMap(edgesOf))));
    const shared = lots.map((lot) =>
      piece.sides.reduce((sum, side) => lot.piece.sides.reduce((more, other) => more + overlap(side, other), sum), 0)
    );
    const most = Math.max(...fixed, ...shared), j = shared.indexOf(most);
    if (most <= 0) return undefined;
    if (j < 0) slivers[fixed.indexOf(most)].push(piece.cell);
    else {
      const joined = welded([lots[j].piece.cell, piece.cell]);
      if (joined.length !== 1) return undefined;
      lots[j] = { piece: pieceOf(plate, joined[0]), wishes: lots[j].wishes };
    }
  }
  return { lots, slivers };
}

function lengthOf(segments: readonly Segment[]): number {
  return segments.reduce((sum, [from, to]) => sum + distance2(from, to), 0);
}

/** The spaces of a layout: the hall, the rooms, the stair and the shaft, whose use is `shaftUse`. */
export function spacesOf(layout: Layout, core: Core, shaftUse: "shaft" | "closet", random: Random): SpacePlan[] {
  const { halls, rooms, slivers } = layout, isOpenPlan = random.chance(OPEN_PLAN);
  const whole = (cells: readonly Polygon[]): Polygon => cells.length > 1 ? welded(cells)[0] : cells[0];
  const isOpen = (use: HouseUse): boolean =>
    use === "dining" || (isOpenPlan && (use === "living" || use === "kitchen"));
  const spaces: SpacePlan[] = [
    { use: "hall", cell: whole([...halls.map(({ box }) => boxPolygon(box)), ...slivers[0]]), axis: 0 },
    ...rooms.map(({ piece, use, parent }) => (
      { use: use!, cell: piece.cell, axis: 0, enteredFrom: parent! + 1, open: isOpen(use!) }
    )),
  ];
  const { stair, shaft } = core;
  if (stair) {
    const cell = whole([stair.cell, ...slivers[1]]);
    spaces.push({ use: "stair", cell, axis: 0, enteredFrom: 0, open: true, stair: stair.plan });
  }
  if (shaft) spaces.push({ use: shaftUse, cell: whole([shaft.cell, ...slivers[2]]), axis: 0 });
  return spaces;
}
