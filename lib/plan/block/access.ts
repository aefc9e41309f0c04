import { intersectionOf, offsetOf } from "../../geometry/booleans.ts";
import { isConvex } from "../../geometry/convex.ts";
import { depthInside, largestOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { distance2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapest } from "../../model/lists.ts";
import { isOutdoors } from "../../model/uses.ts";
import { INSIDE_WALL, OUTSIDE_WALL, type SpacePlan } from "../plan.ts";
import { nearestOn, walksOn } from "./corridors.ts";
import { longestOf, StoreyMeasure, wallsBetween } from "./measure.ts";

const BODY = 0.36;
const DOORSTEP = 0.6; // m: half the way that a person needs, and from a door to where it starts
const SHORT_WALL = 2.3; // m. A door in a shorter wall cannot move aside.
const PER_DOOR = 1;
const ROUND_A_CORNER = 1.4; // m of walk, and times the straight line in a room that is not convex

/** The middle of the wall in which a space's door will be. */
function doorOf({ cell, enteredFrom }: SpacePlan, spaces: readonly SpacePlan[]): Vec2 {
  const wall = cheapest(wallsBetween(cell, spaces[enteredFrom!].cell), ([a, b]) => -distance2(a, b));
  return wall ? lerp2(...wall, 0.5) : cell.outer[0];
}

/** Whether any room has a neck or a wedge that cuts a door off from its main part. */
export function hasBlockedRoom(all: readonly SpacePlan[], outline: Polygon): boolean {
  const spaces = all.filter(({ use }) => !isOutdoors(use));
  const measure = new StoreyMeasure(outline, spaces[0].cell);
  const necked = spaces.filter(({ cell, use, enteredFrom }) =>
    use !== "shaft" &&
    (measure.isPinched(cell, true) ||
      cell.outer.length !== 4 && enteredFrom !== undefined &&
        longestOf(wallsBetween(cell, spaces[enteredFrom].cell)) < SHORT_WALL)
  );
  const inside = necked.length ? offsetOf([outline], -OUTSIDE_WALL.block - BODY) : [];
  return necked.some((space) => {
    const parts = intersectionOf(offsetOf([space.cell], -INSIDE_WALL / 2 - BODY), inside);
    const main = largestOf(parts);
    const index = spaces.indexOf(space);
    const doors = spaces.filter((other) => other.enteredFrom === index || other === space && index > 0);
    return !main || doors.some((other) => depthInside(main, doorOf(other, spaces)) < -DOORSTEP);
  });
}

/** A generous estimate of the longest walk from a corner of a room to the floor's first stair. */
export function longestWalk(spaces: readonly SpacePlan[], corridors: readonly Segment[]): number {
  const walk = walksOn(corridors);
  const stair = spaces.find(({ stair }) => stair)!;
  // A sideways stair has its door at one end.
  const exit = nearestOn(corridors, lerp2(...stair.stair!.front, 0.5));
  const onCorridor = (at: Vec2): number => {
    const nearest = nearestOn(corridors, at);
    return distance2(at, nearest) + walk(exit, nearest) + PER_DOOR;
  };
  const within = ({ cell }: SpacePlan, a: Vec2, b: Vec2): number =>
    distance2(a, b) * (isConvex(cell.outer) ? 1 : ROUND_A_CORNER);
  const toDoor = (space: SpacePlan): number => {
    const door = doorOf(space, spaces);
    const before = spaces[space.enteredFrom!];
    return PER_DOOR +
      (space.enteredFrom ? toDoor(before) + within(before, doorOf(before, spaces), door) : onCorridor(door));
  };
  return Math.max(
    ...spaces[0].cell.outer.map(onCorridor),
    ...spaces.filter((space) => space.enteredFrom !== undefined && !space.stair).flatMap((space) => {
      if (space.use === "openOffice" && !space.enteredFrom) {
        // It has no door, and is left by whichever open side is nearest.
        const sides = wallsBetween(space.cell, spaces[0].cell);
        return space.cell.outer.map((corner) => {
          const out = nearestOn(sides, corner);
          return within(space, corner, out) + onCorridor(out);
        });
      }
      const door = doorOf(space, spaces);
      const way = toDoor(space);
      return space.cell.outer.map((corner) => way + within(space, door, corner));
    }),
  );
}
