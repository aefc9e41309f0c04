import { convexOverlap } from "../../geometry/convex.ts";
import { type Frame, place, uprightFrame } from "../../geometry/frame.ts";
import { contains, type Polygon, type Ring } from "../../geometry/polygon.ts";
import { flatten, scale3, type Vec3 } from "../../geometry/vec3.ts";
import type { Opening, Wall } from "../../model/fabric.ts";
import { type Door, LEAF, type Leaf, leavesOf, liningShapes } from "../door_shapes.ts";
import { movedShape } from "../far.ts";
import { block } from "../shapes.ts";
import type { Shape, Solid } from "../solid.ts";
import { openingFrame } from "../wall_solids.ts";
import { addition, type Piece } from "./piece.ts";
import { planIn } from "./trim.ts";

const FOLDED = 0.05; // The share of a roller or a sliding leaf that still shows when it is open.
const APPROACH = 0.55; // m, the width of a player and a little more.
const PAST_FURNITURE = 0.7; // m that a player needs to weave between the tip of a leaf and a piece of furniture.
const PANEL = { proud: 0.006, margin: 0.12 } as const; // m

/** What an open leaf should leave passable. */
export interface Ways {
  /** Those of the other doorways of its two rooms. */
  readonly approaches: readonly Ring[];
  /** The outlines of those of its rooms that are halls or corridors. */
  readonly halls: readonly Polygon[];
  /** The footprints of the furniture in those halls. */
  readonly furniture: readonly Ring[];
}

/**
 * A door as its lining, with each leaf as a child whose origin is on its hinge. With `ways` it stands open, and a leaf
 * that would bar one of them turns the other way, so that all the doors of a narrow hall can be open at once.
 */
export function hungDoor(solid: Solid, door: Door, ways?: Ways): Piece {
  const open = ways !== undefined;
  const children = leavesOf(door).map((leaf, i): Piece => {
    const side = ways && bars(solid.frame, leaf, 1, ways) && !bars(solid.frame, leaf, -1, ways) ? -1 : 1;
    const { pivot, opens } = motionOf(door, leaf, side);
    const shapes = [...leaf.shapes, ...door.style === "panelled" ? panelsOf(leaf) : []]
      .map((shape) => movedShape(shape, scale3(pivot, -1)));
    const frame = uprightFrame(pivot, open && "angle" in opens ? opens.angle : 0);
    const piece = addition(solid, ["doors", "doors", "Leaf"], frame, shapes, `leaf ${i} ${side} ${solid.shared}`);
    const scale = open && "scale" in opens ? opens.scale : undefined;
    return { ...piece, id: `${piece.id}-${i + 1}`, opens, scale };
  });
  return { ...solid, shapes: liningShapes(door), children };
}

/** The floor that someone needs on both sides of a door or an archway to get through it. */
export function approachOf(opening: Opening, wall: Wall): Ring {
  const y = wall.thickness / 2 + APPROACH;
  return planIn(openingFrame(opening, wall), [-APPROACH / 2, -y], [APPROACH / 2, y]);
}

function bars(frame: Frame, { hinged, free }: Leaf, side: number, { approaches, halls, furniture }: Ways): boolean {
  const reach = side * Math.abs(free - hinged);
  const swung = planIn(frame, [hinged - LEAF, 0], [hinged + LEAF, reach]);
  const [tip, beyond] = [reach, reach + side * APPROACH].map((y) => flatten(place(frame, [hinged, y, 0])));
  const pastTip = planIn(frame, [hinged - APPROACH / 2, reach], [hinged + APPROACH / 2, reach + side * PAST_FURNITURE]);
  return furniture.some((piece) => convexOverlap(piece, pastTip)) ||
    approaches.some((approach) => convexOverlap(approach, swung)) ||
    halls.some((hall) => contains(hall, tip) && !contains(hall, beyond));
}

function motionOf(
  { motion }: Door,
  { hinged, head }: Leaf,
  side: number,
): { pivot: Vec3; opens: NonNullable<Piece["opens"]> } {
  if (motion === "rolls") return { pivot: [0, 0, head], opens: { scale: [1, 1, FOLDED] } };
  if (motion === "slides") return { pivot: [hinged, 0, 0], opens: { scale: [FOLDED, 1, 1] } };
  return { pivot: [hinged, side * LEAF / 2, 0], opens: { angle: -side * Math.sign(hinged) * Math.PI / 2 } };
}

function panelsOf({ hinged, free, head }: Leaf): Shape[] {
  const margin = (free - hinged) * Math.min(0.25, PANEL.margin / Math.abs(free - hinged));
  const y = LEAF / 2 + PANEL.proud;
  return [[0.1, 0.42], [0.55, 0.93]].map(([bottom, top]) =>
    block([hinged + margin, -y, bottom * head], [free - margin, y, top * head], "wood")
  );
}
