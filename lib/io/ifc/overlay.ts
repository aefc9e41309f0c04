import { uprightFrame } from "../../geometry/frame.ts";
import { rounded } from "../../geometry/rounded.ts";
import { isVent } from "../../model/air.ts";
import type { Building } from "../../model/building.ts";
import { voidsOf } from "../../solids/existing/voids.ts";
import { block } from "../../solids/shapes.ts";
import type { Solid } from "../../solids/solid.ts";
import { airSolidsOf } from "../../solids/solids.ts";
import type { Products } from "./products.ts";
import type { Properties } from "./properties.ts";

/** Writes a building's air alone, with a provision for each void that it needs in the architect's elements. */
export function writeOverlay(products: Products, p: Properties, building: Building): void {
  const voids = voidsOf(building).map((each) => ({ ...each, id: `void for ${each.part} in ${each.host.id}` }));
  const provisions = voids.map(({ id, storey, host, box: { centre, size: [x, y, z], angle } }): Solid => ({
    id,
    owner: id,
    category: "obstacles",
    kind: "provisionForVoid",
    name: `Void in ${host.name}`.slice(0, 255),
    storey,
    frame: uprightFrame(centre, angle),
    shapes: [block([-x / 2, -y / 2, -z / 2], [x / 2, y / 2, z / 2], "fireRed")],
    cuts: [],
  }));
  products.write([...airSolidsOf(building), ...provisions]);
  for (const { id, host, part, box: { size } } of voids) {
    const { ref } = products.byId.get(id)!;
    const sizes = ["Depth", "Width", "Height"].map((name, i) => p.number(name, "length", rounded(size[i])));
    p.attach(ref, "Pset_BuildingElementProxyProvisionForVoid", [p.label("Shape", "Rectangle"), ...sizes]);
    p.attach(ref, "Ductwright_Void", [p.label("HostGlobalId", host.globalId), p.label("Part", part)]);
  }
  const rooms = new Map(building.spaces.map((space) => [space.id as string | undefined, space]));
  for (const vent of building.air.parts.filter(isVent)) {
    const room = rooms.get(vent.space);
    if (!room) continue;
    const known = room.globalId ? [p.label("GlobalId", room.globalId)] : [];
    p.attach(products.byId.get(vent.id)!.ref, "Ductwright_ServedRoom", [p.words("Name", room.name), ...known]);
  }
}
