import type { Building } from "../model/building.ts";
import { groupBy } from "../model/lists.ts";
import { hangerSolid, partSolids, transferSolid } from "./air_solids.ts";
import { furnitureShapes, furnitureSolid, obstacleSolid } from "./content_solids.ts";
import { hatchSolid, lightSolid, memberSolid, roofSolid, slabSolid, spaceSolid } from "./fabric_solids.ts";
import type { Shape, Solid } from "./solid.ts";
import { stairSolids } from "./stair_solids.ts";
import { fillingSolid, wallSolid } from "./wall_solids.ts";

/** The shape of every element of a building, spaces first. An archway or a duct hole is only a cut in its host. */
export function solidsOf(building: Building): Solid[] {
  const solids: Solid[] = [], { holes, air, furnitureTypes } = building;
  const elevations = new Map(building.storeys.map(({ level, elevation }) => [level, elevation]));
  const openings = groupBy(building.openings, (opening) => opening.wall);
  const wallHoles = groupBy(holes.filter((hole) => hole.kind === "wall"), (hole) => hole.host);
  const plateHoles = groupBy(holes.filter((hole) => hole.kind === "plate"), (hole) => hole.host);
  for (const space of building.spaces) solids.push(spaceSolid(space, elevations.get(space.storey) ?? 0));
  for (const wall of building.walls) {
    const own = openings.get(wall.id) ?? [];
    solids.push(wallSolid(wall, [...own, ...wallHoles.get(wall.id) ?? []]));
    for (const opening of own) if (opening.kind !== "archway") solids.push(fillingSolid(opening, wall));
  }
  for (const slab of building.slabs) solids.push(slabSolid(slab, plateHoles.get(slab.id) ?? []));
  for (const roof of building.roofs) solids.push(roofSolid(roof, plateHoles.get(roof.id) ?? []));
  for (const hatch of building.hatches) {
    solids.push(hatchSolid(hatch, building.slabs.find(({ id }) => id === hatch.slab)));
  }
  for (const member of building.members) solids.push(memberSolid(member));
  for (const stair of building.stairs) solids.push(...stairSolids(stair));
  for (const light of building.lights) solids.push(lightSolid(light));
  const shapesByKind = new Map<string, Shape[]>();
  for (const piece of building.furniture) {
    const type = furnitureTypes[piece.kind];
    if (!shapesByKind.has(piece.kind)) shapesByKind.set(piece.kind, furnitureShapes(type));
    solids.push(furnitureSolid(piece, type.name, shapesByKind.get(piece.kind)!, elevations.get(piece.storey) ?? 0));
  }
  for (const obstacle of building.obstacles) solids.push(obstacleSolid(obstacle));
  for (const part of air.parts) solids.push(...partSolids(part));
  for (const transfer of air.transfers) solids.push(transferSolid(transfer));
  for (const hanger of air.hangers) solids.push(hangerSolid(hanger));
  return solids;
}
