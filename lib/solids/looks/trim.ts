import { clipHalf, convexOverlap } from "../../geometry/convex.ts";
import { type Frame, uprightFrame } from "../../geometry/frame.ts";
import { insetCorners } from "../../geometry/inset.ts";
import { polygonOf, rectangle, type Ring, spanAlong } from "../../geometry/polygon.ts";
import { direction2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import type { Space } from "../../model/building.ts";
import type { Opening, Wall } from "../../model/fabric.ts";
import { LINING } from "../door_shapes.ts";
import { block, elevationFrame, extrusion, keyOf, prism, ringIn } from "../shapes.ts";
import type { Shape } from "../solid.ts";
import { openingFrame, WINDOW_DEPTH } from "../wall_solids.ts";
import type { Obstructions } from "./obstructions.ts";
import { addition, type Piece } from "./piece.ts";

// In metres.
const SKIRTING = { thickness: 0.009, height: 0.09, shortest: 0.02 } as const;
const ARCHITRAVE = { thickness: 0.014, onWall: 0.04, onLining: LINING - 0.008 } as const;
const SILL = { thickness: 0.025, drip: 0.04 } as const;

/** The boards along the foot of a room's walls. They stop at its doorways, and wherever something stands in the way. */
export function skirtingOf(
  space: Space,
  elevation: number,
  doorways: readonly Ring[],
  obstructions: Obstructions,
): Piece[] {
  const shapes: Shape[] = [];
  for (const ring of [space.outline.outer, ...space.outline.holes]) {
    const inner = insetCorners(ring, SKIRTING.thickness);
    for (let i = 0; inner && i < ring.length; i++) {
      const next = (i + 1) % ring.length;
      const board = [ring[i], ring[next], inner[next], inner[i]];
      const inTheWay = obstructions(board, elevation, elevation + SKIRTING.height).map(({ outline }) => outline)
        .concat(doorways.filter((doorway) => convexOverlap(doorway, board)));
      for (const part of clearParts(board, direction2(ring[i], ring[next]), inTheWay)) {
        shapes.push(prism(polygonOf(part), 0, SKIRTING.height, "paint"));
      }
    }
  }
  if (!shapes.length) return [];
  return [{
    ...addition(space, ["trim", "walls", "Skirting"], uprightFrame([0, 0, elevation], 0), shapes),
    space: space.id,
  }];
}

/** The floor that a door or an archway takes, with its architraves. */
export function doorwayOf(opening: Opening, wall: Wall): Ring {
  const x = opening.width / 2 + (opening.kind === "door" ? ARCHITRAVE.onWall : 0);
  const y = wall.thickness / 2 + ARCHITRAVE.thickness;
  return planIn(openingFrame(opening, wall), [-x, -y], [x, y]);
}

/** The mouldings around a door, on each face of its wall where nothing stands in their way. */
export function architraveOf(opening: Opening, wall: Wall, obstructions: Obstructions): Piece[] {
  const frame = openingFrame(opening, wall);
  const { thickness, onWall, onLining } = ARCHITRAVE;
  const { width, height } = opening;
  const face = wall.thickness / 2;
  const x = width / 2 + onWall;
  const top = height + onWall;
  const sides = [face, -face - thickness].filter((y) =>
    obstructions(planIn(frame, [-x, y], [x, y + thickness]), frame.origin[2], frame.origin[2] + top).length === 0
  );
  if (!sides.length) return [];
  const inX = width / 2 - onLining;
  const head = height - onLining;
  const polygon = polygonOf([[-x, 0], [-inX, 0], [-inX, head], [inX, head], [inX, 0], [x, 0], [x, top], [-x, top]]);
  const shapes = sides.map((y) =>
    extrusion(elevationFrame([0, y + thickness, 0]), { kind: "polygon", polygon }, thickness, "paint")
  );
  const shared = keyOf("architrave", [width, height, ...sides]);
  return [addition({ id: opening.id, storey: wall.storey }, ["trim", "doors", "Architrave"], frame, shapes, shared)];
}

/** A board in the reveal of a window, and a stone sill outside it. */
export function sillOf(opening: Opening, wall: Wall): Piece[] {
  const x = opening.width / 2;
  const face = wall.thickness / 2;
  if (wall.kind !== "outside" || face <= WINDOW_DEPTH / 2) return [];
  const shapes = [
    block([-x, WINDOW_DEPTH / 2, 0], [x, face, SILL.thickness], "paint"),
    block([-x, -face - SILL.drip, -SILL.thickness], [x, -WINDOW_DEPTH / 2, SILL.thickness], "concrete"),
  ];
  const owner = { id: opening.id, storey: wall.storey };
  return [addition(owner, ["trim", "windows", "Sill"], openingFrame(opening, wall), shapes, keyOf("sill", [x, face]))];
}

/** A rectangle in an upright frame, as seen from above. */
export function planIn(frame: Frame, min: Vec2, max: Vec2): Ring {
  return ringIn(frame, rectangle(min, max)).map(flatten);
}

/** What is left of a board between the things that cross it. */
function clearParts(board: Ring, along: Vec2, inTheWay: readonly Ring[]): Ring[] {
  const { low, high } = spanAlong(board, along);
  const gaps = inTheWay.map((outline) => spanAlong(outline, along)).sort((a, b) => a.low - b.low);
  const parts: Ring[] = [];
  let from = low;
  for (const gap of [...gaps, { low: high, high }]) {
    if (gap.low - from > SKIRTING.shortest) {
      const rest = from > low ? clipHalf(board, scale2(along, -1), -from) : board;
      parts.push(gap.low < high ? clipHalf(rest, along, gap.low) : rest);
    }
    from = Math.max(from, gap.high);
  }
  return parts.filter(({ length }) => length);
}
