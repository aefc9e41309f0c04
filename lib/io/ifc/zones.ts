import type { Air } from "../../model/air.ts";
import type { IfcFile, Product } from "./ifc_file.ts";
import type { Properties } from "./properties.ts";
import { text } from "./step.ts";

/** Writes each air zone as a group of its spaces. Its ObjectType is the kind of system, and a property names its unit. */
export function writeZones(file: IfcFile, p: Properties, { zones }: Air, products: ReadonlyMap<string, Product>): void {
  for (const { id, name, system, unit, spaces } of zones) {
    const members = new Set(spaces.flatMap((space) => products.get(space)?.ref ?? []));
    // A file of ducts alone has no spaces to group.
    if (!members.size) continue;
    const ref = file.rooted("IFCZONE", id, `${text(name)},${text(id)},'${system}',$`);
    file.relate("IFCRELASSIGNSTOGROUP", [ref], `(${[...members]}),$,${ref}`);
    p.attach(ref, "Ductwright_Zone", [p.label("Unit", unit)]);
  }
}
