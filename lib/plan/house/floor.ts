import { areaOf, type Bounds2, boundsMeet, contains, type Polygon } from "../../geometry/polygon.ts";
import { lerp2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { SpacePlan } from "../plan.ts";
import { boxPolygon, common, partsIn, SAME } from "./boxes.ts";
import type { Core } from "./core.ts";
import type { Strip } from "./halls.ts";
import { pieceOf, type Plate, type Side } from "./piece.ts";
import type { HouseUse, RoomSizes } from "./program.ts";
import { hallCost, type Sketch } from "./sketch.ts";
import { isPinched, withoutNecks, withoutSlivers } from "./slivers.ts";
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
// Costs on the scale of `misfit`: of a m² of sliver in the hall, the stair and the shaft, and of a room with a neck.
// A neck may cut a room off, so it costs more than any plan that the search would settle for.
const WASTE = [0.3, 0.8, 1.2], PINCHED = 100;
// Of its own area, in slivers that a hall takes in. Walls may cut a pocket off, and only the larger part is kept.
const MOST_TAKEN_IN = 0.5;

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
  const { plate, stair, shaft } = shell, hall: Side[] = [], cut: Room[] = [];
  for (const { sides } of halls) hall.push(...sides);
  for (const lot of lots) {
    for (const cell of cellsIn(shell, lot.plot.box)) {
      for (const part of withoutNecks(plate, cell)) cut.push({ piece: pieceOf(plate, part), wish: lot.wishes[0].use });
    }
  }
  const fixed = [halls.map(({ box }) => boxPolygon(box)), stair ? [stair] : [], shaft ? [shaft] : []];
  const tidy = withoutSlivers(cut, hall, fixed, sizes);
  if (!tidy || sumOf(tidy.slivers[0], areaOf) > MOST_TAKEN_IN * sumOf(fixed[0], areaOf)) return undefined;
  const used = assignUses(tidy.rooms, hall, task.brief, wishes.map(({ use }) => use), sizes);
  if (!used) return undefined;
  let cost = used.cost + hallCost(halls);
  tidy.slivers.forEach((cells, i) => cells.forEach((cell) => cost += WASTE[i] * areaOf(cell)));
  for (const { piece } of used.rooms) if (!piece.isBox && isPinched(plate, piece.cell)) cost += PINCHED;
  return { halls, rooms: used.rooms, slivers: tidy.slivers, cost };
}

function cellsIn({ plate, rest, core }: Shell, box: Bounds2): Polygon[] {
  if (meets(box, core.stair?.box) || meets(box, core.shaft?.box)) {
    return rest.length === 1 ? partsIn(rest[0], box) : rest.flatMap((part) => partsIn(part, box));
  }
  if (!plate.box) return partsIn(plate.outline, box);
  return meets(box, plate.box) ? [boxPolygon(common(box, plate.box))] : [];
}

function meets(box: Bounds2, other?: Bounds2): boolean {
  return other !== undefined && boundsMeet(box, other, -SAME);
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
