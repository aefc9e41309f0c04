import { contains, type Polygon, ringEdges } from "../../geometry/polygon.ts";
import { along2, direction2, left2, lerp2 } from "../../geometry/vec2.ts";
import type { Building } from "../../model/building.ts";
import type { IfcFile, Product } from "./ifc_file.ts";

const INSET = 0.05; // m

/** Links each space to the walls, doors, windows, floors, ceilings and roofs that bound it. */
export function writeBoundaries(file: IfcFile, building: Building, products: ReadonlyMap<string, Product>): void {
  const bound = (space: string | undefined, id: string, side: string, kind = "PHYSICAL"): void => {
    const room = products.get(space!);
    const element = products.get(id);
    if (room && element) {
      file.relate("IFCRELSPACEBOUNDARY", [room.ref, element.ref], `${room.ref},${element.ref},$,.${kind}.,.${side}.`);
    }
  };
  const openings = Map.groupBy(building.openings, (opening) => opening.wall);
  for (const { id, left, right, kind } of building.walls) {
    const side = kind === "outside" ? "EXTERNAL" : "INTERNAL";
    for (const space of left === right ? [left] : [left, right]) {
      bound(space, id, side);
      for (const each of openings.get(id) ?? []) {
        bound(space, each.id, side, each.kind === "archway" ? "VIRTUAL" : undefined);
      }
    }
  }
  for (const { id, onto } of building.openings) bound(onto, id, "EXTERNAL");
  const plates = Map.groupBy(building.slabs.filter((slab) => slab.kind !== "ceiling"), (slab) => slab.storey);
  const ceilings = new Map(building.slabs.filter((slab) => slab.kind === "ceiling").map((slab) => [slab.space, slab]));
  for (const { id, storey, use, outline } of building.spaces) {
    const ceiling = ceilings.get(id);
    const above = ceiling ? [] : plates.get(storey + 1) ?? [];
    if (ceiling) bound(id, ceiling.id, "INTERNAL");
    for (const slab of [...plates.get(storey) ?? [], ...above]) {
      if (!overlaps(outline, slab.outline)) continue;
      const outside = slab.kind === "ground" ? "EXTERNAL_EARTH" : slab.kind === "floor" ? "INTERNAL" : "EXTERNAL";
      bound(id, slab.id, outside);
    }
    if (use !== "attic") continue;
    for (const roof of building.roofs) if (roof.storey === storey) bound(id, roof.id, "EXTERNAL");
  }
}

/** Whether a slab lies over or under a room, judged just inside the middle of each of the room's walls. */
function overlaps(room: Polygon, slab: Polygon): boolean {
  return ringEdges(room.outer).some(([from, to]) =>
    contains(slab, along2(lerp2(from, to, 0.5), left2(direction2(from, to)), INSET))
  );
}
