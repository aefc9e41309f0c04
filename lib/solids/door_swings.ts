import { convexOverlap } from "../geometry/convex.ts";
import { type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { along2, direction2, distance2, heading2, left2, scale2, type Vec2 } from "../geometry/vec2.ts";
import type { Opening, Wall } from "../model/fabric.ts";
import { LEAF } from "./door_shapes.ts";

/** A door or an archway in its wall, seen from above. */
export interface DoorInWall {
  readonly wall: Wall;
  readonly opening: Pick<Opening, "offset" | "width" | "swing">;
}

/** One hinged leaf, seen from above. */
export interface SwingingLeaf {
  /** On the face of the wall. */
  readonly hinge: Vec2;
  /** The unit directions in which it points when it is shut, and when it is open. */
  readonly shut: Vec2;
  readonly open: Vec2;
  readonly width: number;
}

const QUARTER_CIRCLE: Ring = [0, 1, 2, 3, 4, 5, 6].map((i) => heading2(i * Math.PI / 12));
const STEP_THROUGH = 0.4; // m of floor before a doorway that an open leaf must leave free.
const BESIDE_JAMB = 0.15; // m of a doorway's width, at each side, that an open leaf may cover.
const WIDEST_BARRED = 1.3; // m. People walk round a leaf that stands before a wider doorway.

/** The quarter circles that the leaves of a door sweep. A door that slides and an archway have none. */
function sweepsOf(doorway: DoorInWall): Ring[] {
  return swingingLeavesOf(doorway).map(({ hinge, shut, open, width }) => [
    hinge,
    ...QUARTER_CIRCLE.map(([x, y]) => along2(along2(hinge, shut, width * x), open, width * y)),
  ]);
}

/** Whether two doors can strike each other, or one of them bars the other doorway when it stands open. */
export function doorwaysCollide(one: DoorInWall, other: DoorInWall): boolean {
  const reach = one.opening.width + other.opening.width + one.wall.thickness + other.wall.thickness;
  if (distance2(middleOf(one), middleOf(other)) > 1.2 * reach) return false;
  if (bars(one, other) || bars(other, one)) return true;
  if (!one.opening.swing || !other.opening.swing) return false;
  const sweeps = sweepsOf(other);
  return sweepsOf(one).some((sweep) => sweeps.some((each) => convexOverlap(sweep, each)));
}

function bars(door: DoorInWall, doorway: DoorInWall): boolean {
  const { wall, opening } = doorway;
  if (!door.opening.swing || opening.width > WIDEST_BARRED) return false;
  const approach = turnedRectangle(
    middleOf(doorway),
    direction2(wall.from, wall.to),
    opening.width - 2 * BESIDE_JAMB,
    wall.thickness + 2 * STEP_THROUGH,
  );
  return swingingLeavesOf(door).some(({ hinge, open, width }) =>
    convexOverlap(approach, turnedRectangle(along2(hinge, open, width / 2), open, width, LEAF))
  );
}

/** The hinged leaves of a door: one, two, or none if it slides. */
export function swingingLeavesOf(doorway: DoorInWall): SwingingLeaf[] {
  const { wall, opening: { width, swing } } = doorway;
  if (!swing) return [];
  const along = direction2(wall.from, wall.to);
  const open = scale2(left2(along), swing.into === "left" ? 1 : -1);
  const face = along2(middleOf(doorway), open, wall.thickness / 2);
  const ends = swing.hinge === "both" ? [-1, 1] : [swing.hinge === "from" ? -1 : 1];
  return ends.map((end) => (
    { hinge: along2(face, along, end * width / 2), shut: scale2(along, -end), open, width: width / ends.length }
  ));
}

function middleOf({ wall, opening }: DoorInWall): Vec2 {
  return along2(wall.from, direction2(wall.from, wall.to), opening.offset);
}
