import { memberOutline } from "../../fabric/members.ts";
import { boxOutline } from "../../geometry/frame.ts";
import { polygonOf, type Ring, turnedRectangle } from "../../geometry/polygon.ts";
import { heading2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import type { Building } from "../../model/building.ts";
import type { Fault } from "../../model/report.ts";
import { volumeRings } from "./contents.ts";
import { partOutline } from "./duct_shapes.ts";
import { area } from "./marks.ts";
import type { Sheet } from "./sheet.ts";

/** Rings faults on a plan, and outlines the other elements that have a share in them, such as what blocks a vent. */
export function drawFaults(sheet: Sheet, building: Building, faults: readonly Fault[]): void {
  const blamed = new Set(faults.flatMap(({ ids }) => ids.slice(1)));
  const outlines = <T extends { readonly id: string }>(list: readonly T[], outlineOf: (element: T) => Ring): Ring[] =>
    list.filter(({ id }) => blamed.has(id)).map(outlineOf);
  const rings = [
    ...outlines(building.air.parts, (part) => partOutline(part, flatten)),
    ...outlines(building.members, memberOutline),
    ...outlines(building.walls, ({ outline }) => polygonOf(outline).outer),
    ...outlines([...building.hatches, ...building.lights], ({ box }) => boxOutline(box)),
    ...outlines(building.obstacles, ({ parts }) => volumeRings(parts[0].volume)[0]),
    ...outlines(building.furniture, ({ kind, at, angle }) => {
      const [width, depth] = building.furnitureTypes[kind].size;
      return turnedRectangle(at, heading2(angle), width, depth);
    }),
  ];
  for (const ring of rings) sheet.draw("G-ANNO-FALT-OTHR", area(ring));
  for (const fault of faults) sheet.fault(flatten(fault.at), fault);
}
