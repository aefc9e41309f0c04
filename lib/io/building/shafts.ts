import { intersectionOf } from "../../geometry/booleans.ts";
import { innerBox } from "../../geometry/inner_box.ts";
import { contains, largestOf, rectangle, type Ring, ringEdges } from "../../geometry/polygon.ts";
import { along2, direction2, distance2, left2, lerp2, rotate2 } from "../../geometry/vec2.ts";
import type { Shaft, Space } from "../../model/building.ts";
import { cheapest } from "../../model/lists.ts";
import { middleOf } from "./floors.ts";

const PAST_WALL = 0.3; // m from the inside of a shaft to a point in the room before it.
const NARROWEST = 0.3; // m

/** The shafts that run through all of some levels, and have a common corridor or lobby before them on each. */
export function shaftsOf(spaces: readonly Space[], levels: readonly number[]): Shaft[] {
  const roomsOn = Map.groupBy(spaces, ({ storey }) => storey);
  const feet = roomsOn.get(levels[0])?.filter(({ use }) => use === "shaft") ?? [];
  return feet.flatMap((foot, i): Shaft[] => {
    const middle = middleOf(foot.outline);
    const stack = levels.map((level) =>
      roomsOn.get(level)!.filter(({ use, outline }) => use === "shaft" && contains(outline, middle)).map((
        { outline },
      ) => outline)
    );
    const shared = largestOf(stack.reduce((a, b) => intersectionOf(a, b)));
    if (!shared) return [];
    const turned = (ring: Ring, angle: number): Ring => ring.map((point) => rotate2(point, angle));
    const { min, max } = innerBox({ outer: turned(shared.outer, -foot.axis), holes: [] }, NARROWEST);
    if (Math.min(max[0] - min[0], max[1] - min[1]) < NARROWEST) return [];
    const sides = ringEdges(turned(rectangle(min, max), foot.axis));
    const fronts = sides.filter((side) => {
      const before = along2(lerp2(...side, 0.5), left2(direction2(...side)), -PAST_WALL);
      return levels.every((level) =>
        roomsOn.get(level)!.some(({ use, dwelling, outline }) =>
          (use === "corridor" || use === "lobby") && !dwelling && contains(outline, before)
        )
      );
    });
    const front = cheapest(fronts, (side) => -distance2(...side));
    return front ? [{ id: `shaft-${i + 1}`, front, depth: distance2(...sides[(sides.indexOf(front) + 1) % 4]) }] : [];
  });
}
