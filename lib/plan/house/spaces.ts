import type { Bounds2, Segment } from "../../geometry/polygon.ts";
import type { Way } from "../../model/building.ts";
import { flatMap } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { SpacePlan } from "../plan.ts";
import { across, boxesAround, HALF_WALL, middleOn, pointOn, sharedSide, sideOf } from "./boxes.ts";
import { cellsOf } from "./cells.ts";
import type { HouseCore } from "./core.ts";
import { type FloorLayout, rimAt } from "./floor.ts";
import type { HouseProgram, HouseRoomKind } from "./program.ts";
import { drawLinks } from "./ways.ts";

/** A space whose ways are still being added. */
export interface DraftSpace extends SpacePlan {
  readonly kind?: HouseRoomKind;
  readonly ways: Way<number>[];
}

/** The spaces of a floor with the ways between them: the hall, the rooms, the stair and the shaft. */
export function spacesOf(
  layout: FloorLayout,
  { stair, shaft }: HouseCore,
  shaftUse: "shaft" | "closet",
  features: HouseProgram["features"],
  random: Random,
): DraftSpace[] | undefined {
  const { frame, halls, rooms } = layout;
  const boxes = rooms.map(({ box, alcoves }) => [
    ...frame.notches.reduce(
      (parts: Bounds2[], notch) => notch === box ? parts : flatMap(parts, (part) => boxesAround(part, notch, 0)),
      [box],
    ),
    ...alcoves,
  ]);
  const wells = [...stair ? [[stair.box]] : [], ...shaft ? [[shaft.box]] : []];
  const parts = [boxes.slice(0, halls.length).flat(), ...boxes.slice(halls.length), ...wells];
  const cells = cellsOf(frame.outline, parts);
  if (!cells) return undefined;
  const spaces = [rooms[0], ...rooms.slice(halls.length)].map(({ type: { kind, use, name } }, i): DraftSpace => (
    { kind, use, name: kind === "hall" && frame.wetBelow ? "Landing" : name, cell: cells[i], axis: 0, ways: [] }
  ));
  const spaceOf = (index: number): number => Math.max(0, index - halls.length + 1);
  for (const { from, to, ...way } of drawLinks(layout, features.openKitchen, random)) {
    spaces[spaceOf(from)].ways.push({ to: spaceOf(to), ...way });
  }
  if (stair) {
    spaces.push({
      use: "stair",
      cell: cells[spaces.length],
      axis: 0,
      ways: [],
      enteredFrom: 0,
      open: true,
      stair: stair.plan,
    });
  }
  if (shaft) spaces.push({ use: shaftUse, cell: cells[spaces.length], axis: 0, ways: [] });
  return spaces;
}

/** The centrelines of a floor's halls. A branch starts on the centreline of the hall that it leaves. */
export function centrelinesOf({ halls, rooms, frame }: FloorLayout): Segment[] {
  return halls.map((along, i): Segment => {
    const { box } = rooms[i];
    const at = middleOn(box, across(along));
    const ends = [-1, 1].map((way) => {
      const end = sideOf(box, across(along), way);
      const trunk = rooms.slice(0, i).find((other) => {
        const side = sharedSide(box, other.box);
        return side && side.along === end.along && side.out === way;
      });
      const point = trunk
        ? middleOn(trunk.box, along)
        : end.at - way * (HALF_WALL + rimAt(frame.outline, along, end.at, at));
      return { point: pointOn(along, point, at), isRoot: trunk !== undefined };
    });
    return ends[1].isRoot ? [ends[1].point, ends[0].point] : [ends[0].point, ends[1].point];
  });
}
