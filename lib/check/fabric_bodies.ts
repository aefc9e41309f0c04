import { type Box, uprightFrame } from "../geometry/frame.ts";
import { dot2 } from "../geometry/vec2.ts";
import { cross3, dot3, lift } from "../geometry/vec3.ts";
import type { Light, Member, RoofPlane, Slab, Wall } from "../model/fabric.ts";
import { groupBy } from "../model/lists.ts";
import type { Obstacle } from "../model/region.ts";
import { furnitureShapes, volumeShape } from "../solids/content_solids.ts";
import { memberFrame, memberShape } from "../solids/fabric_solids.ts";
import { upright } from "../solids/shapes.ts";
import { boxIn, flatFace, flatPlate, wallFace, wallPlate } from "./fabric_plates.ts";
import type { Element } from "./faults.ts";
import { boxHull, type Hull, hullOf, hullsOf } from "./hulls.ts";
import type { Lookups, Placed, Standing } from "./lookups.ts";
import type { Layer, Plate } from "./plates.ts";
import { ROLE } from "./roles.ts";
import { type BodyKind, bodyKind, type Scene } from "./scene.ts";
import { Surface } from "./surface.ts";

const FILLING = bodyKind(ROLE.filling, shapeOpening);
const MEMBER = bodyKind(ROLE.member, shapeMember, memberLayer);
const LIGHT = bodyKind(ROLE.light, shapeLight);

/** Adds walls, doors, windows, slabs, roofs, hatches, members, lights, obstacles and furniture to a scene. */
export function addFabric(scene: Scene, lookups: Lookups): void {
  const { building } = lookups;
  addPlates(scene, lookups);
  for (const hatch of building.hatches) addBox(scene, ROLE.filling, hatch, hatch.box);
  for (const member of building.members) addMember(scene, member);
  for (const light of building.lights) {
    scene.add(LIGHT, light);
    scene.holdBox(light.box);
  }
  for (const obstacle of building.obstacles) addObstacle(scene, obstacle);
  addFurniture(scene, lookups);
}

/** Adds a body that is a box. */
export function addBox(scene: Scene, role: number, element: Element, box: Box): void {
  scene.add(bodyKind(role, (_, inset) => [boxHull(box, inset)]), element);
  scene.holdBox(box);
}

/** Adds a body that fills an opening. */
export function addOpening(scene: Scene, kind: BodyKind<Placed>, placed: Placed): void {
  const { wall, opening: { width, sill, height }, middle, along } = placed;
  scene.add(kind, placed);
  scene.holdTurned(middle, along, width, wall.thickness, wall.base + sill, wall.base + sill + height);
}

/** The box that fills an opening. */
export function shapeOpening({ wall, opening }: Placed, inset: number): Hull[] {
  return [boxHull(boxIn(wall, opening), inset)];
}

function addPlates(scene: Scene, { building, openingsIn }: Lookups): void {
  const holesIn = groupBy(building.holes, (hole) => hole.host);
  const shapeWall = (wall: Wall): Plate => {
    const holes = holesIn.get(wall.id)?.filter((hole) => hole.kind === "wall") ?? [];
    return wallPlate(wall, [...holes, ...openingsIn.get(wall)?.map(({ opening }) => opening) ?? []]);
  };
  const shapeFlat = (host: Slab | RoofPlane): Plate => flatPlate(host, holesIn.get(host.id) ?? []);
  const walls = bodyKind(ROLE.wall, shapeWall, slantedLayer);
  const slabs = bodyKind(ROLE.slab, shapeFlat);
  const roofs = bodyKind(ROLE.roof, shapeFlat, flatFace);
  for (const wall of building.walls) {
    const height = wall.top ? Math.max(...wall.top.map((point) => point[1])) : wall.height;
    scene.add(walls, wall);
    scene.holdPrism(wall.outline, wall.base, wall.base + height);
    openingsIn.get(wall)?.forEach((placed) => placed.opening.kind !== "archway" && addOpening(scene, FILLING, placed));
  }
  for (const slab of building.slabs) {
    scene.add(slabs, slab);
    scene.holdPrism(slab.outline.outer, slab.top - slab.thickness, slab.top);
  }
  for (const roof of building.roofs) {
    const rises = roof.outline.outer.map((point) => dot2(roof.slope, point));
    scene.add(roofs, roof);
    const bottom = roof.height + Math.min(...rises);
    const top = roof.height + Math.max(...rises) + roof.thickness;
    scene.holdPrism(roof.outline.outer, bottom, top);
  }
}

function slantedLayer(wall: Wall): Layer | undefined {
  return wall.from[0] !== wall.to[0] && wall.from[1] !== wall.to[1] ? wallFace(wall) : undefined;
}

function addMember(scene: Scene, member: Member): void {
  const { from, to, width, depth } = member;
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const dz = to[2] - from[2];
  const run = Math.sqrt(dx * dx + dy * dy);
  const length = Math.sqrt(run * run + dz * dz);
  scene.add(MEMBER, member);
  // Its width lies level across its run, and its depth leans along the run as much as the member rises.
  const { x: across } = run > 1e-6 * length ? { x: [dy / run, dx / run] } : memberFrame(member);
  const cos = Math.abs(across[0]) / 2;
  const sin = Math.abs(across[1]) / 2;
  const lean = depth * Math.abs(dz) / length;
  const x = cos * width + sin * lean;
  const y = sin * width + cos * lean;
  const z = depth * run / length / 2;
  scene.holdAround(from, x, y, z);
  scene.holdAround(to, x, y, z);
}

function shapeMember(member: Member, inset: number): Hull[] {
  return hullsOf([memberShape(member)], inset, memberFrame(member));
}

function memberLayer(member: Member): Layer {
  const { x, z } = memberFrame(member);
  const normal = cross3(z, x);
  const middle = dot3(normal, member.from);
  return { normal, low: middle - member.depth / 2, high: middle + member.depth / 2 };
}

function shapeLight({ shape, box }: Light): Hull[] {
  return shape === "round" ? hullsOf([upright("cylinder", box.centre, box.size, "lamp")], 0) : [boxHull(box, 0)];
}

// Each part is a body of its own, so that a large machine's bounds hide nothing.
function addObstacle(scene: Scene, obstacle: Obstacle): void {
  for (const { volume, material } of obstacle.parts) {
    const shape = volumeShape(volume, material);
    const hulls = shape.kind === "mesh" ? [hullOf(shape.positions)] : hullsOf([shape], 0);
    scene.add(bodyKind(ROLE.obstacle, () => shape.kind === "mesh" ? new Surface(shape) : hulls), obstacle);
    for (const hull of hulls) scene.holdHull(hull);
  }
}

function addFurniture(scene: Scene, { furniture, elevationOf }: Lookups): void {
  const kind = bodyKind(
    ROLE.furniture,
    ({ piece: { at, angle }, type, storey }: Standing, inset) =>
      hullsOf(furnitureShapes(type), inset, uprightFrame(lift(at, elevationOf(storey)), angle)),
  );
  for (const standing of furniture) {
    const floor = elevationOf(standing.storey);
    scene.add(kind, standing);
    scene.holdPrism(standing.footprint, floor, floor + standing.type.size[2]);
  }
}
