import { type Box, uprightFrame } from "../geometry/frame.ts";
import { boundsOf, polygonOf, rectangle, type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { along2, angle2, direction2, dot2, heading2, left2 } from "../geometry/vec2.ts";
import { cross3, dot3, lift, UP, type Vec3 } from "../geometry/vec3.ts";
import type { Hole, Light, Member, RoofPlane, Slab, Wall, WallRectangle } from "../model/fabric.ts";
import type { Furnishing } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import type { Obstacle } from "../model/region.ts";
import { furnitureShapes, volumeShape } from "../solids/content_solids.ts";
import { memberFrame, memberShape } from "../solids/fabric_solids.ts";
import { upright } from "../solids/shapes.ts";
import { wallElevation, wallPlan } from "../solids/wall_solids.ts";
import { boxHull, type Hull, hullOf, hullsOf } from "./hulls.ts";
import type { Lookups } from "./lookups.ts";
import type { Layer, Plate } from "./plates.ts";
import { ROLE, type Scene } from "./scene.ts";
import { Surface } from "./surface.ts";

/** Adds walls, doors, windows, slabs, roofs, hatches, members, lights, obstacles and furniture to a scene. */
export function addFabric(scene: Scene, lookups: Lookups): void {
  const { building, openingsIn } = lookups, holesIn = groupBy(building.holes, (hole) => hole.host);
  const shapeWall = (wall: Wall): Plate => {
    const holes = holesIn.get(wall.id)?.filter((hole) => hole.kind === "wall") ?? [];
    return wallPlate(wall, [...holes, ...openingsIn.get(wall.id) ?? []]);
  };
  for (const wall of building.walls) {
    const slanted = wall.from[0] !== wall.to[0] && wall.from[1] !== wall.to[1];
    const height = wall.top ? Math.max(...wall.top.map((point) => point[1])) : wall.height;
    scene.add(ROLE.wall, wall, shapeWall, slanted ? wallLayer(wall) : undefined);
    scene.holdPrism(wall.outline, wall.base, wall.base + height);
    for (const opening of openingsIn.get(wall.id) ?? []) {
      if (opening.kind !== "archway") {
        scene.addBox(ROLE.filling, { id: opening.id, storey: wall.storey }, boxIn(wall, opening));
      }
    }
  }
  const shapeSlab = ({ id, top, thickness, outline }: Slab): Plate => {
    return { normal: UP, low: top - thickness, high: top, outline, cuts: plateCuts(holesIn.get(id)) };
  };
  for (const slab of building.slabs) {
    scene.add(ROLE.slab, slab, shapeSlab);
    scene.holdPrism(slab.outline.outer, slab.top - slab.thickness, slab.top);
  }
  for (const roof of building.roofs) addRoof(scene, roof, plateCuts(holesIn.get(roof.id)));
  for (const hatch of building.hatches) scene.addBox(ROLE.filling, hatch, hatch.box);
  for (const member of building.members) addMember(scene, member);
  for (const light of building.lights) {
    scene.add(ROLE.light, light, shapeLight);
    scene.holdBox(light.box);
  }
  for (const obstacle of building.obstacles) addObstacle(scene, obstacle);
  addFurniture(scene, lookups);
}

/** The box that a rectangle takes out of a wall, grown by `extra` on each face. */
export function boxIn(wall: Wall, { offset, width, sill, height }: WallRectangle, extra = 0): Box {
  const along = direction2(wall.from, wall.to),
    centre = lift(along2(wall.from, along, offset), wall.base + sill + height / 2);
  return { centre, size: [width, wall.thickness + 2 * extra, height], angle: angle2(along) };
}

function wallLayer({ from, to, outline }: Wall): Layer {
  const side = left2(direction2(from, to));
  let low = Infinity, high = -Infinity;
  for (const point of outline) {
    low = Math.min(low, dot2(point, side));
    high = Math.max(high, dot2(point, side));
  }
  return { normal: lift(side, 0), low, high };
}

function wallPlate(wall: Wall, voids: readonly WallRectangle[]): Plate {
  const { min, max } = boundsOf(wallPlan(wall)), { normal, low, high } = wallLayer(wall);
  return {
    normal,
    low,
    high,
    elevation: { origin: lift(wall.from, wall.base), along: direction2(wall.from, wall.to) },
    plan: wall.outline,
    outline: { outer: wallElevation(wall, min[0], max[0]), holes: [] },
    cuts: voids.map(({ offset, width, sill, height }) =>
      rectangle([offset - width / 2, sill], [offset + width / 2, sill + height])
    ),
  };
}

function plateCuts(holes: readonly Hole[] = []): Ring[] {
  return holes.filter((hole) => hole.kind === "plate").map((hole) => polygonOf(hole.outline).outer);
}

function addRoof(scene: Scene, roof: RoofPlane, cuts: readonly Ring[]): void {
  const { slope, height, thickness, outline } = roof;
  const plate: Plate = { normal: [-slope[0], -slope[1], 1], low: height, high: height + thickness, outline, cuts };
  scene.add(ROLE.roof, roof, () => plate, plate);
  for (const point of outline.outer) {
    scene.hold(point[0], point[1], height + dot2(slope, point) + thickness / 2, 0, 0, thickness / 2);
  }
}

function addMember(scene: Scene, member: Member): void {
  const { from, to, width, depth } = member, { x, z } = memberFrame(member), y = cross3(z, x), middle = dot3(y, from);
  scene.add(ROLE.member, member, shapeMember, { normal: y, low: middle - depth / 2, high: middle + depth / 2 });
  const reachX = (Math.abs(x[0]) * width + Math.abs(y[0]) * depth) / 2;
  const reachY = (Math.abs(x[1]) * width + Math.abs(y[1]) * depth) / 2, reachZ = Math.abs(y[2]) * depth / 2;
  scene.hold(from[0], from[1], from[2], reachX, reachY, reachZ);
  scene.hold(to[0], to[1], to[2], reachX, reachY, reachZ);
}

function shapeLight({ shape, box }: Light): Hull[] {
  return shape === "round" ? hullsOf([upright("cylinder", box.centre, box.size, "lamp")], 0) : [boxHull(box, 0)];
}

function shapeMember(member: Member, inset: number): Hull[] {
  return hullsOf([memberShape(member)], inset, memberFrame(member));
}

// Each part is a body of its own, so that a large machine's bounds hide nothing.
function addObstacle(scene: Scene, obstacle: Obstacle): void {
  for (const { volume, material } of obstacle.parts) {
    const shape = volumeShape(volume, material),
      hulls = shape.kind === "mesh" ? [hullOf(shape.positions)] : hullsOf([shape], 0);
    scene.add(ROLE.obstacle, obstacle, () => shape.kind === "mesh" ? new Surface(shape) : hulls);
    for (const hull of hulls) scene.holdHull(hull);
  }
}

/** The floor that a piece of furniture of some size takes. */
export function footprintOf({ at, angle }: Furnishing, size: Vec3): Ring {
  return turnedRectangle(at, heading2(angle), size[0], size[1]);
}

function addFurniture(scene: Scene, { building: { furniture, furnitureTypes }, elevationOf }: Lookups): void {
  const shapePiece = ({ kind, at, storey, angle }: Furnishing, inset: number): Hull[] =>
    hullsOf(furnitureShapes(furnitureTypes[kind]), inset, uprightFrame(lift(at, elevationOf(storey)), angle));
  for (const piece of furniture) {
    const { size } = furnitureTypes[piece.kind];
    scene.add(ROLE.furniture, piece, shapePiece);
    scene.holdBox({ centre: lift(piece.at, elevationOf(piece.storey) + size[2] / 2), size, angle: piece.angle });
  }
}
