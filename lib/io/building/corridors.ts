import { largestBox, slicesOf, slicesWithout } from "../../geometry/inner_box.ts";
import { type Bounds2, boundsMeet, contains, type Ring, type Segment } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
import { along2, direction2, rotate2, type Vec2 } from "../../geometry/vec2.ts";
import type { Space } from "../../model/building.ts";
import { isCirculation } from "../../systems/survey.ts";

const NARROWEST = 0.7; // m
const MOST_LEGS = 12; // Of one corridor.
const SHORTEST = 0.2; // m
const LONGEST_LINK = 6; // m by which a centreline is drawn on to meet another.

/** The centrelines of a storey's common corridors and lobbies: one for each rectangle that they are made of. */
export function corridorsOf(rooms: readonly Space[]): Segment[] {
  const corridors = rooms.filter(isCirculation);
  const lines = corridors.flatMap(legsOf);
  return lines.map((line) => {
    const others = lines.filter((other) => other !== line);
    const drawnOn = (from: Vec2, end: Vec2): Vec2 => {
      const way = direction2(from, end);
      const reach = rayLength(end, way, others);
      if (reach <= LONGEST_LINK) return along2(end, way, reach);
      // At the corner of a wide corridor both legs stop short, and meet only when both are drawn on.
      const toCorner = rayLength(end, way, others.map(lengthened));
      if (toCorner > LONGEST_LINK) return end;
      const corner = along2(end, way, toCorner);
      return corridors.some(({ outline }) => contains(outline, corner)) ? corner : end;
    };
    return [drawnOn(line[1], line[0]), drawnOn(line[0], line[1])];
  });
}

function lengthened([from, to]: Segment): Segment {
  const way = direction2(from, to);
  return [along2(from, way, -LONGEST_LINK), along2(to, way, LONGEST_LINK)];
}

function legsOf({ outline, axis }: Space): Segment[] {
  const squared = (ring: Ring): Ring => ring.map((point) => rotate2(point, -axis));
  let slices = slicesOf({ outer: squared(outline.outer), holes: outline.holes.map(squared) });
  const legs: Segment[] = [];
  const boxes: Bounds2[] = [];
  while (boxes.length < MOST_LEGS) {
    const box = largestBox(slices, NARROWEST);
    const { min: [x0, y0], max: [x1, y1] } = box;
    if (Math.min(x1 - x0, y1 - y0) < NARROWEST) break;
    const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
    // A centreline stops as far from the end of its corridor as from the sides.
    const half = Math.max(SHORTEST, Math.abs(x1 - x0 - (y1 - y0))) / 2;
    const [from, to]: Segment = x1 - x0 >= y1 - y0 ? [[x - half, y], [x + half, y]] : [[x, y - half], [x, y + half]];
    // What lies along the side of a leg only widens it.
    const long = x1 - x0 >= y1 - y0 ? 0 : 1;
    const widens = boxes.some((other) =>
      boundsMeet(box, other, 0.01) &&
      Math.min(box.max[long], other.max[long]) - Math.max(box.min[long], other.min[long]) > NARROWEST
    );
    if (!widens) legs.push([rotate2(from, axis), rotate2(to, axis)]);
    boxes.push(box);
    slices = slicesWithout(slices, box);
  }
  return legs;
}
