import { meshBounds } from "../geometry/faces.ts";
import type { Building } from "../model/building.ts";
import { isPierceable } from "../model/source.ts";
import { voidsOf } from "../solids/existing/voids.ts";
import { type Faults, millimetres } from "./faults.ts";
import type { Link } from "./joints.ts";
import { ROLE } from "./roles.ts";
import { bodyKind, type Scene } from "./scene.ts";
import { Surface } from "./surface.ts";

/** The furthest that a duct may run inside a wall, a slab or a roof of the architect's, in metres. */
export const LONGEST_CROSSING = 1;

/** Adds the architect's elements that no duct may enter to a scene. Hangers may be fixed to them, as to any member. */
export function addExisting(scene: Scene, { source }: Building): void {
  for (const element of source?.ifc?.elements ?? []) {
    if (isPierceable(element.kind)) continue;
    for (const body of element.bodies) {
      const { min: [x0, y0, z0], max: [x1, y1, z1] } = meshBounds([body]);
      scene.add(bodyKind(ROLE.member, () => new Surface(body)), element);
      scene.hold(x0, y0, z0, x1, y1, z1);
    }
  }
}

/** Reports the ducts that run along inside an element of the architect's, where they should only cross it. */
export function checkCrossings(building: Building, links: readonly Link[], faults: Faults): void {
  if (!building.source?.ifc) return;
  for (const { host, part, box, depth } of voidsOf(building)) {
    const link = depth > LONGEST_CROSSING ? links.find(({ id }) => id === part) : undefined;
    if (!link) continue;
    const message = `${part} runs ${millimetres(depth)} inside ${host.name} (${host.id}).`;
    const fault = faults.add("clash", link.part, [host.id], box.centre, message);
    link.defect ??= fault;
  }
}
