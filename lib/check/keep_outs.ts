import type { Box } from "../geometry/frame.ts";
import type { Ring } from "../geometry/polygon.ts";
import { along2, angle2, direction2, distance2, heading2, left2, lerp2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { along3, lift, UP, type Vec3 } from "../geometry/vec3.ts";
import { isVent, type Vent } from "../model/air.ts";
import type { Space } from "../model/building.ts";
import { ventFacing } from "../solids/equipment_shapes.ts";
import { addBox, addOpening, shapeOpening } from "./fabric_bodies.ts";
import { boxIn } from "./fabric_plates.ts";
import { boxHull, type Hull, prismHull } from "./hulls.ts";
import { isWalked, type Lookups, type Placed } from "./lookups.ts";
import type { Plate } from "./plates.ts";
import { ROLE } from "./roles.ts";
import { bodyKind, type Scene } from "./scene.ts";

/** The height that ducts leave free where people walk, in metres. */
export const HEADROOM = 2.1;

/** A person walks round what reaches lower than this, in metres, and hits their head on the rest. */
export const SHOULDER = 1.5;

/** The highest duct that a person steps over in an attic, in metres. */
export const STEP_OVER = 0.45;

const WALKWAY = { width: 0.6, stooped: 1.2 } as const; // m. People duck under what is higher.
const OVER_HATCH = 0.76; // m, from the IRC.
const BEFORE_VENT = 0.3; // m
const BEFORE_WINDOW = 0.3; // m
const TALL = 1.4; // m. Lower furniture may stand at a window.
const SWING_ARC: Ring = [0, 1, 2, 3, 4, 5, 6].map((i) => heading2(i * Math.PI / 12));

const DOORWAY = bodyKind(ROLE.swing, shapeOpening);
const SWING = bodyKind(ROLE.swing, shapeSwing);
const DAYLIGHT = bodyKind(ROLE.daylight, shapeDaylight);

/** Adds to a scene the spaces that something must stay out of. */
export function addKeepOuts(scene: Scene, { building, openings, storeys, elevationOf }: Lookups): void {
  const { air, hatches } = building;
  for (const space of building.spaces) {
    const floor = elevationOf(space.storey) + (space.step ?? 0);
    const height = storeys.get(space.storey)?.height ?? space.height;
    if (space.use === "lift") addSpace(scene, ROLE.lift, space, floor, floor + height);
    else if (isWalked(space.use)) addSpace(scene, ROLE.headroom, space, floor, floor + HEADROOM);
  }
  const levelAt = (z: number): number => building.storeys.findLast(({ elevation }) => elevation <= z)?.level ?? 0;
  air.clearances.forEach((box, i) => {
    addBox(scene, ROLE.service, { id: `clearance-${i + 1}`, storey: levelAt(box.centre[2]) }, box);
  });
  for (const hatch of hatches) {
    const { centre, size, angle } = hatch.box;
    const over = along3(centre, UP, (size[2] + OVER_HATCH) / 2);
    addBox(scene, ROLE.service, hatch, { centre: over, size: [size[0], size[1], OVER_HATCH], angle });
  }
  const attic = building.storeys.findLast(({ kind }) => kind === "attic");
  if (attic) air.walkways.forEach((way, i) => addWalkway(scene, way, i, attic.level, attic.elevation));
  if (building.furniture.length) {
    for (const part of air.parts) if (isVent(part) && part.space && part.mount !== "ceiling") addVentFace(scene, part);
  }
  for (const placed of openings) {
    if (placed.opening.kind === "window") addDaylight(scene, placed);
    else if (placed.opening.swing) addSwing(scene, placed);
    else addOpening(scene, DOORWAY, placed);
  }
}

function addSpace(scene: Scene, role: number, space: Space, low: number, high: number): void {
  const shape = ({ outline }: Space): Plate => {
    return { normal: UP, low, high, elevation: undefined, plan: undefined, outline, cuts: [] };
  };
  scene.add(bodyKind(role, shape), space);
  scene.holdPrism(space.outline.outer, low, high);
}

function addWalkway(scene: Scene, way: readonly Vec2[], index: number, storey: number, floor: number): void {
  const element = { id: `walkway-${index + 1}`, storey };
  for (let i = 1; i < way.length; i++) {
    const length = distance2(way[i - 1], way[i]);
    const middle = lerp2(way[i - 1], way[i], 0.5);
    if (!length) continue;
    const angle = angle2(direction2(way[i - 1], way[i]));
    const layer = (from: number, to: number): Box => {
      return { centre: lift(middle, floor + (from + to) / 2), size: [length, WALKWAY.width, to - from], angle };
    };
    addBox(scene, ROLE.walkway, element, layer(0, WALKWAY.stooped));
    addBox(scene, ROLE.overWalkway, element, layer(STEP_OVER, WALKWAY.stooped));
  }
}

function addVentFace(scene: Scene, vent: Vent): void {
  const { centre, size, angle } = vent.body;
  const facing = ventFacing(vent);
  const heading = heading2(angle);
  const grown: Vec3 = [
    size[0] + Math.abs(facing[0] * heading[0] + facing[1] * heading[1]) * BEFORE_VENT,
    size[1] + Math.abs(facing[1] * heading[0] - facing[0] * heading[1]) * BEFORE_VENT,
    size[2] + Math.abs(facing[2]) * BEFORE_VENT,
  ];
  addBox(scene, ROLE.ventFace, vent, { centre: along3(centre, facing, BEFORE_VENT / 2), size: grown, angle });
}

function addDaylight(scene: Scene, window: Placed): void {
  const { wall: { base, thickness }, opening: { width, sill, height }, middle, along } = window;
  if (!(sill + height > Math.max(sill, TALL))) return;
  scene.add(DAYLIGHT, window);
  const depth = thickness + 2 * BEFORE_WINDOW;
  scene.holdTurned(middle, along, width, depth, base + Math.max(sill, TALL), base + sill + height);
}

function shapeDaylight({ wall, opening }: Placed, inset: number): Hull[] {
  const { offset, width } = opening;
  const sill = Math.max(opening.sill, TALL);
  const height = opening.sill + opening.height - sill;
  return [boxHull(boxIn(wall, { offset, width, sill, height }, BEFORE_WINDOW), inset)];
}

function addSwing(scene: Scene, door: Placed): void {
  const { wall, opening: { width, sill, height }, middle, along } = door;
  const leaf = leafOf(door);
  const bottom = wall.base + sill;
  scene.add(SWING, door);
  scene.holdTurned(
    along2(middle, outOf(door), (wall.thickness + leaf) / 2),
    along,
    width,
    leaf,
    bottom,
    bottom + height,
  );
}

function shapeSwing(door: Placed): Hull[] {
  const { wall, opening: { width, sill, height, swing }, middle, along } = door;
  const leaf = leafOf(door);
  const out = outOf(door);
  const face = along2(middle, out, wall.thickness / 2);
  const bottom = wall.base + sill;
  const sides = swing!.hinge === "both" ? [-1, 1] : [swing!.hinge === "from" ? -1 : 1];
  return sides.map((side) => {
    const hinge = along2(face, along, side * width / 2);
    const arc = SWING_ARC.map(([x, y]) => along2(along2(hinge, along, -side * leaf * x), out, leaf * y));
    return prismHull([hinge, ...arc], bottom, bottom + height);
  });
}

/** The width of each leaf of a door. */
function leafOf({ opening: { width, swing } }: Placed): number {
  return swing!.hinge === "both" ? width / 2 : width;
}

/** The direction in which a door opens. */
function outOf({ opening, along }: Placed): Vec2 {
  return scale2(left2(along), opening.swing!.into === "left" ? 1 : -1);
}
