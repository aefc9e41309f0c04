import type { Building } from "../model/building.ts";
import { flatMap, groupBy } from "../model/lists.ts";
import { hangerSolid, partSolids, transferSolid } from "./air_solids.ts";
import { furnitureShapes, furnitureSolid, obstacleSolid } from "./content_solids.ts";
import { existingSolid } from "./existing/existing_solids.ts";
import { hatchSolid, lightSolid, memberSolid, roofSolid, slabSolid, spaceSolid } from "./fabric_solids.ts";
import { railingSolids } from "./railings.ts";
import type { Shape, Solid } from "./solid.ts";
import { stairSolids } from "./stair_solids.ts";
import { fillingSolid, wallSolid } from "./wall_solids.ts";

/** The shape of every element of a building, spaces first. An archway or a duct hole is only a cut in its host. */
export function solidsOf(building: Building): Solid[] {
  const elevations = new Map(building.storeys.map(({ level, elevation }) => [level, elevation]));
  return [
    ...building.spaces.map((space) => spaceSolid(space, elevations.get(space.storey) ?? 0)),
    ...building.source?.ifc?.elements.map(existingSolid) ?? builtSolids(building, elevations),
    ...building.obstacles.map(obstacleSolid),
    ...airSolidsOf(building),
  ];
}

/** The shapes of a building's air parts, transfer grilles and hangers. */
export function airSolidsOf({ air }: Building): Solid[] {
  return [
    ...flatMap(air.parts, (part) => partSolids(part)),
    ...air.transfers.map(transferSolid),
    ...air.hangers.map(hangerSolid),
  ];
}

function builtSolids(building: Building, elevations: ReadonlyMap<number, number>): Solid[] {
  const solids: Solid[] = [];
  const { holes, furnitureTypes } = building;
  const openings = groupBy(building.openings, (opening) => opening.wall);
  const wallHoles = groupBy(holes.filter((hole) => hole.kind === "wall"), (hole) => hole.host);
  const plateHoles = groupBy(holes.filter((hole) => hole.kind === "plate"), (hole) => hole.host);
  for (const wall of building.walls) {
    const own = openings.get(wall.id) ?? [];
    solids.push(wallSolid(wall, [...own, ...wallHoles.get(wall.id) ?? []]));
    for (const opening of own) if (opening.kind !== "archway") solids.push(fillingSolid(opening, wall));
  }
  for (const slab of building.slabs) {
    solids.push(slabSolid(slab, plateHoles.get(slab.id) ?? []), ...railingSolids(slab));
  }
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
  return solids;
}
