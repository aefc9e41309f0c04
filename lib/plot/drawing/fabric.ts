import { clipHalf } from "../../geometry/convex.ts";
import { boxOutline } from "../../geometry/frame.ts";
import { polygonOf, type Ring, ringEdges, turnedRectangle } from "../../geometry/polygon.ts";
import {
  along2,
  angle2,
  cross2,
  direction2,
  distance2,
  dot2,
  heading2,
  left2,
  scale2,
  type Vec2,
} from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import type { Building } from "../../model/building.ts";
import type { Flight, Opening, Stair, Wall } from "../../model/fabric.ts";
import { LEAF } from "../../solids/door_shapes.ts";
import { swingingLeavesOf } from "../../solids/door_swings.ts";
import { area, line, type Pen } from "./marks.ts";

const WIDEST_SWING = 2.1; // m. A wider door rolls up.
const GLASS = "#bfe0f2";
const CUT_HEIGHT = 1.5; // m above the floor. Steps over it are dashed.

/** Draws a storey's walls, with their doors and windows. */
export function drawWalls(draw: Pen, { walls, openings }: Building, level: number): void {
  const byWall = Map.groupBy(openings, ({ wall }) => wall);
  for (const wall of walls.filter(({ storey }) => storey === level)) {
    const own = (byWall.get(wall.id) ?? []).toSorted((a, b) => a.offset - b.offset);
    for (const ring of piers(wall, own)) {
      draw("A-WALL", { ...area(ring), fill: wall.kind === "parapet" ? "#d5d6d8" : undefined });
    }
    for (const opening of own) drawOpening(draw, wall, opening);
  }
}

// What is left of a wall between its openings.
function piers(wall: Wall, openings: readonly Opening[]): Ring[] {
  const along = direction2(wall.from, wall.to);
  const start = dot2(along, wall.from);
  const rings: Ring[] = [];
  let rest = polygonOf(wall.outline).outer;
  for (const { offset, width } of openings) {
    rings.push(clipHalf(rest, along, start + offset - width / 2));
    rest = clipHalf(rest, scale2(along, -1), -(start + offset + width / 2));
  }
  return [...rings, rest];
}

function drawOpening(draw: Pen, wall: Wall, opening: Opening): void {
  const { kind, offset, width, swing, style } = opening;
  const along = direction2(wall.from, wall.to);
  const middle = along2(wall.from, along, offset);
  const strip = (thickness: number): Ring => turnedRectangle(middle, along, width, thickness);
  if (kind === "window") return draw("A-GLAZ", area(strip(wall.thickness)), { ...area(strip(0.05)), fill: GLASS });
  draw("A-AREA", area(strip(wall.thickness)));
  if (kind === "archway") return draw("A-FLOR-OVHD", area(strip(wall.thickness)));
  const fill = style === "glazed" ? GLASS : undefined;
  if (!swing || width > WIDEST_SWING) return draw("A-DOOR", { ...area(strip(2 * LEAF)), fill });
  if (!wall.right) draw("A-DOOR", area(strip(wall.thickness)));
  for (const { hinge, shut, open: out, width: radius } of swingingLeavesOf({ wall, opening })) {
    const from = angle2(cross2(shut, out) > 0 ? shut : out);
    const leaf = turnedRectangle(along2(along2(hinge, out, radius / 2), shut, LEAF / 2), out, radius, LEAF);
    draw("A-DOOR", { ...area(leaf), fill }, { kind: "arc", centre: hinge, radius, from, to: from + Math.PI / 2 });
  }
}

/** Draws the stairs that leave a storey and those that arrive at it. Arrows point up. */
export function drawStairs(draw: Pen, { stairs }: Building, level: number, elevation: number): void {
  for (const stair of stairs.filter(({ storey }) => storey === level)) drawStair(draw, stair, elevation + CUT_HEIGHT);
  const leaving = stairs.filter(({ storey }) => storey === level).map(({ flights }) => flatten(flights[0].start));
  for (const stair of stairs.filter(({ storey }) => storey === level - 1)) {
    const hidden = leaving.some((start) => distance2(start, flatten(stair.flights[0].start)) < 1);
    if (!hidden) drawStair(draw, stair, Infinity);
  }
}

function drawStair(draw: Pen, { flights, landings, railings }: Stair, cut: number): void {
  for (const { outline } of landings) draw("A-FLOR-STRS", area(polygonOf(outline).outer));
  for (const { start, direction, width, risers, riserHeight, going } of flights) {
    for (let i = 0; i < risers - 1; i++) {
      const tread = turnedRectangle(along2(flatten(start), direction, (i + 0.5) * going), direction, going, width);
      draw(start[2] + i * riserHeight > cut ? "A-FLOR-OVHD" : "A-FLOR-STRS", area(tread));
    }
  }
  for (const railing of railings) draw("A-FLOR-STRS", line(...railing.map(flatten)));
  const walk = flights.flatMap((flight, i): Vec2[] => {
    const turn = flight.width / 2;
    const { direction } = flight;
    const before = along2(flatten(flight.start), direction, i ? -turn : 0);
    return [before, along2(headOf(flight), direction, i < flights.length - 1 ? turn : 0)];
  });
  const { direction } = flights.at(-1)!;
  const tip = walk.at(-1)!;
  const back = along2(tip, direction, -0.2);
  const side = left2(direction);
  draw("A-FLOR-STRS", line(...walk), line(along2(back, side, 0.1), tip, along2(back, side, -0.1)));
}

function headOf({ start, direction, risers, going }: Flight): Vec2 {
  return along2(flatten(start), direction, (risers - 1) * going);
}

/** Draws a storey's columns and posts, the beams and roof over it, and its hatches. */
export function drawFrame(draw: Pen, { members, roofs, hatches }: Building, level: number): void {
  for (const { from, to, width, depth, angle, kind } of members.filter(({ storey }) => storey === level)) {
    const a = flatten(from);
    const b = flatten(to);
    if (distance2(a, b) > 1e-6) draw("S-BEAM", line(a, b));
    else if (kind !== "truss") draw("S-COLS", area(turnedRectangle(a, heading2(angle ?? 0), width, depth)));
  }
  // Two planes share each ridge, and dashes drawn twice would fill each other in.
  const edges = roofs.filter(({ storey }) => storey === level).flatMap(({ outline }) => ringEdges(outline.outer));
  const key = (point: Vec2): string => point.map((value) => Math.round(value * 100)).join();
  for (const edge of new Map(edges.map((edge) => [edge.map(key).sort().join(), edge])).values()) {
    draw("A-ROOF", line(...edge));
  }
  for (const { box, storey } of hatches.filter(({ storey }) => storey === level || storey === level + 1)) {
    const ring = boxOutline(box);
    const note = { at: flatten(box.centre), lines: ["hatch"] };
    draw(storey === level ? "A-FLOR-STRS" : "A-FLOR-OVHD", area(ring, note), line(ring[0], ring[2]));
  }
}
