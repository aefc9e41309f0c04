import type { Box } from "../geometry/frame.ts";
import { type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { along2, angle2, direction2, distance2, left2, lerp2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { along3, lift, UP } from "../geometry/vec3.ts";
import { isVent, type Vent } from "../model/air.ts";
import type { Space } from "../model/building.ts";
import type { Opening, Wall } from "../model/fabric.ts";
import { ventFacing } from "../solids/equipment_shapes.ts";
import { boxIn } from "./fabric_bodies.ts";
import { prismHull } from "./hulls.ts";
import { isWalked, type Lookups } from "./lookups.ts";
import type { Plate } from "./plates.ts";
import { ROLE, type Scene } from "./scene.ts";

/** The height that ducts leave free where people walk, in metres. */
export const HEADROOM = 2.1;

/** A person walks round what reaches lower than this, in metres, and hits their head on the rest. */
export const SHOULDER = 1.5;

/** The highest duct that a person steps over in an attic, in metres. */
export const STEP_OVER = 0.45;

const WALKWAY = { width: 0.6, stooped: 1.2 } as const; // m. People duck under what is higher.
const OVER_HATCH = 0.76; // m, from the IRC.
const BEFORE_VENT = 0.3, BEFORE_WINDOW = 0.3; // m
const TALL = 1.4; // m. Lower furniture may stand at a window.
const SWING_ARC: Ring = [0, 1, 2, 3, 4, 5, 6].map((i) => [Math.cos(i * Math.PI / 12), Math.sin(i * Math.PI / 12)]);

/** Adds to a scene the spaces that something must stay out of. */
export function addKeepOuts(scene: Scene, { building, walls, storeys, elevationOf }: Lookups): void {
  const { air, hatches } = building;
  for (const space of building.spaces) {
    const floor = elevationOf(space.storey), height = storeys.get(space.storey)?.height ?? space.height;
    if (space.use === "lift") addSpace(scene, ROLE.lift, space, floor, floor + height);
    else if (isWalked(space.use)) addSpace(scene, ROLE.headroom, space, floor, floor + HEADROOM);
  }
  const levelAt = (z: number): number => building.storeys.findLast(({ elevation }) => elevation <= z)?.level ?? 0;
  air.clearances.forEach((box, i) => {
    scene.addBox(ROLE.service, { id: `clearance-${i + 1}`, storey: levelAt(box.centre[2]) }, box);
  });
  for (const hatch of hatches) {
    const { centre, size, angle } = hatch.box, over = along3(centre, UP, (size[2] + OVER_HATCH) / 2);
    scene.addBox(ROLE.service, hatch, { centre: over, size: [size[0], size[1], OVER_HATCH], angle });
  }
  const attic = building.storeys.findLast(({ kind }) => kind === "attic");
  if (attic) air.walkways.forEach((way, i) => addWalkway(scene, way, i, attic.level, attic.elevation));
  if (building.furniture.length) {
    for (const part of air.parts) if (isVent(part) && part.space && part.mount !== "ceiling") addVentFace(scene, part);
  }
  for (const opening of building.openings) {
    const wall = walls.get(opening.wall);
    if (!wall) continue;
    const element = { id: opening.id, storey: wall.storey };
    if (opening.kind === "window") {
      const sill = Math.max(opening.sill, TALL), height = opening.sill + opening.height - sill;
      const upper = { offset: opening.offset, width: opening.width, sill, height };
      if (height > 0) scene.addBox(ROLE.daylight, element, boxIn(wall, upper, BEFORE_WINDOW));
    } else if (opening.swing) addSwing(scene, element, wall, opening);
    else scene.addBox(ROLE.swing, element, boxIn(wall, opening));
  }
}

function addSpace(scene: Scene, role: number, space: Space, low: number, high: number): void {
  scene.add(role, space, ({ outline }): Plate => ({ normal: UP, low, high, outline, cuts: [] }));
  scene.holdPrism(space.outline.outer, low, high);
}

function addWalkway(scene: Scene, way: readonly Vec2[], index: number, storey: number, floor: number): void {
  const element = { id: `walkway-${index + 1}`, storey };
  for (let i = 1; i < way.length; i++) {
    const length = distance2(way[i - 1], way[i]), middle = lerp2(way[i - 1], way[i], 0.5);
    if (!length) continue;
    const angle = angle2(direction2(way[i - 1], way[i]));
    const layer = (from: number, to: number): Box => {
      return { centre: lift(middle, floor + (from + to) / 2), size: [length, WALKWAY.width, to - from], angle };
    };
    scene.addBox(ROLE.walkway, element, layer(0, WALKWAY.stooped));
    scene.addBox(ROLE.overWalkway, element, layer(STEP_OVER, WALKWAY.stooped));
  }
}

function addVentFace(scene: Scene, vent: Vent): void {
  const { centre, size, angle } = vent.body, facing = ventFacing(vent), cos = Math.cos(angle), sin = Math.sin(angle);
  const local = [facing[0] * cos + facing[1] * sin, facing[1] * cos - facing[0] * sin, facing[2]];
  const [x, y, z] = local.map((share, axis) => size[axis] + Math.abs(share) * BEFORE_VENT);
  scene.addBox(ROLE.ventFace, vent, { centre: along3(centre, facing, BEFORE_VENT / 2), size: [x, y, z], angle });
}

function addSwing(scene: Scene, element: { id: string; storey: number }, wall: Wall, opening: Opening): void {
  const { offset, width, swing } = opening, bottom = wall.base + opening.sill, top = bottom + opening.height;
  const along = direction2(wall.from, wall.to), out = scale2(left2(along), swing!.into === "left" ? 1 : -1);
  const face = along2(along2(wall.from, along, offset), out, wall.thickness / 2);
  const leaf = swing!.hinge === "both" ? width / 2 : width;
  scene.add(ROLE.swing, element, () => {
    const sides = swing!.hinge === "both" ? [-1, 1] : [swing!.hinge === "from" ? -1 : 1];
    return sides.map((side) => {
      const hinge = along2(face, along, side * width / 2);
      const arc = SWING_ARC.map(([x, y]) => along2(along2(hinge, along, -side * leaf * x), out, leaf * y));
      return prismHull([hinge, ...arc], bottom, top);
    });
  });
  scene.holdPrism(turnedRectangle(along2(face, out, leaf / 2), along, width, leaf), bottom, top);
}
