import { offsetOf } from "../../geometry/booleans.ts";
import { areaOf, depthInside, edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { sharedStretches } from "../../geometry/segments.ts";
import { along2, direction2, distance2, left2 } from "../../geometry/vec2.ts";
import { OUTSIDE_WALL, type SpacePlan } from "../plan.ts";
import { RIM, SAME } from "./boxes.ts";
import { DOORWAY } from "./floor.ts";

// In metres, between centrelines.
const WINDOW_WALL = 1.35;
const NECK = 0.96; // Nobody walks through a narrower part of a room.
const STANDING = { out: 0.48, radius: 0.37 }; // A person before a door.
const NOOK = 0.05; // m². What is cut off past a neck is no loss if it is smaller.

/**
 * Whether the rooms of a floor keep their windows and their doors in their true shapes. They were planned as
 * rectangles, and on a footprint the scraps along its walls may have come between.
 */
export function holdsInTrueShapes(spaces: readonly SpacePlan[], outline: Polygon): boolean {
  const outside = edgesOf(outline);
  return spaces.every(({ use, cell, ways = [] }) => {
    const edges = edgesOf(cell);
    const isLit = (use !== "bedroom" && use !== "living") ||
      sharedStretches(edges, outside).some((stretch) => distance2(...stretch) >= WINDOW_WALL);
    return isLit && ways.every(({ to }) => {
      const other = spaces[to!].cell;
      const stretches = sharedStretches(edges, edgesOf(other));
      return stretches.some((stretch) => takesDoor(stretch, use === "closet" ? undefined : cell, other, outline));
    });
  });
}

/** Whether some part of a space can be reached only through a neck. */
export function hasNeck({ cell }: SpacePlan): boolean {
  return cell.outer.length > 4 && offsetOf([cell], -NECK / 2).filter((part) => areaOf(part) > NOOK).length > 1;
}

/** Whether a door fits at either end of a stretch or in its middle, with room to stand in the cells on its two sides. */
function takesDoor(stretch: Segment, left: Polygon | undefined, right: Polygon, outline: Polygon): boolean {
  const along = direction2(...stretch);
  const length = distance2(...stretch);
  const half = DOORWAY / 2;
  return length >= DOORWAY - SAME &&
    [length / 2, half, half + RIM, length - half, length - half - RIM].some((offset) => {
      const middle = along2(stretch[0], along, offset);
      const isClear = (aside: number): boolean =>
        depthInside(outline, along2(middle, along, aside)) >= OUTSIDE_WALL.house - SAME;
      const hasRoom = (cell: Polygon, side: number): boolean => {
        const standing = along2(middle, left2(along), side * STANDING.out);
        return depthInside(cell, standing) >= STANDING.radius &&
          depthInside(outline, standing) >= STANDING.radius + RIM;
      };
      const jamb = half - OUTSIDE_WALL.house + RIM;
      return Math.min(offset, length - offset) >= half - SAME && isClear(-jamb) && isClear(jamb) &&
        hasRoom(right, -1) && (!left || hasRoom(left, 1));
    });
}
