import { areaOf, boundsOf, centroidOf, contains, spanAlong } from "../../geometry/polygon.ts";
import { along2, direction2, distance2, heading2, left2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import type { Space } from "../../model/building.ts";
import { flatMap, listOf } from "../../model/lists.ts";
import type { Floor } from "../zone/obstacles.ts";

/** A way for an attic furnace to stand, and the rooms that its intake may be in. */
export interface Stance {
  readonly centre: Vec2;
  /** The direction that its service side faces. */
  readonly front: Vec2;
  readonly intakeRooms: readonly Space[];
}

const STEP = 0.3, GRID = 0.2, SIDESTEPS = [0, 0.3, -0.3, 0.45, -0.45, 0.15, -0.15]; // m
const TRUNK_ACROSS_HOUSE = 2.5; // What it costs, in metres of distance from the target.

/**
 * The stances over a storey's halls and stair, best first: along the hall with the intake in it, nearest to `target`
 * first, and then anywhere over them with the intake in any dry room.
 */
export function* stancesOver(below: Floor, target: Vec2 = middleOf(below)): Generator<Stance> {
  const { storey, spaces } = below, halls = spaces.filter(({ use }) => use === "hall");
  const over = spaces.filter(({ use }) => use === "hall" || use === "stair");
  const extentAlong = (axis: Vec2): number => {
    const { low, high } = spanAlong(storey.outline.outer, axis);
    return high - low;
  };
  const alongHalls = flatMap(storey.corridors, ([from, to]) => {
    const along = direction2(from, to), across = left2(along), steps = Math.ceil(distance2(from, to) / STEP);
    return flatMap([along, across], (axis) => {
      const turned = extentAlong(axis) > extentAlong(left2(axis)) ? TRUNK_ACROSS_HOUSE : 0;
      const points = listOf(steps + 1, (i) => lerp2(from, to, i / steps));
      return points.map((at) => ({ at, axis, across, cost: turned + distance2(at, target) }));
    });
  });
  for (const { at, axis, across } of alongHalls.sort((a, b) => a.cost - b.cost)) {
    for (const aside of SIDESTEPS) {
      const centre = along2(at, across, aside);
      if (!over.some(({ outline }) => contains(outline, centre))) continue;
      for (const front of [axis, scale2(axis, -1)]) yield { centre, front, intakeRooms: halls };
    }
  }
  const dry = spaces.filter(({ use }) => ["hall", "living", "dining", "bedroom", "office"].includes(use));
  for (const { at, axis } of over.flatMap(gridOver).sort((a, b) => distance2(a.at, target) - distance2(b.at, target))) {
    for (let turn = 0; turn < 4; turn++) {
      yield { centre: at, front: heading2(axis + turn * Math.PI / 2), intakeRooms: dry };
    }
  }
}

function gridOver({ outline, axis }: Space): { at: Vec2; axis: number }[] {
  const { min, max } = boundsOf(outline.outer), points: Vec2[] = [];
  for (let x = min[0] + GRID / 4; x < max[0]; x += GRID) {
    for (let y = min[1] + GRID / 4; y < max[1]; y += GRID) points.push([x, y]);
  }
  return points.filter((at) => contains(outline, at)).map((at) => ({ at, axis }));
}

function middleOf({ spaces }: Floor): Vec2 {
  let middle: Vec2 = [0, 0], total = 0;
  for (const { outline } of spaces) {
    const area = areaOf(outline);
    middle = lerp2(middle, centroidOf(outline.outer), area / (total += area));
  }
  return middle;
}
