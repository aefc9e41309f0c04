import { signedArea } from "../../../geometry/polygon.ts";
import { add3, distance3, dot3, flatten, scale3, unit3 } from "../../../geometry/vec3.ts";
import { facesOf } from "./body.ts";
import type { IfcModel } from "./ifc_model.ts";
import { mateOf, type Part } from "./network.ts";
import type { Relations } from "./relations.ts";

const STRAIGHT = 0.99;
const UNOCCUPIED_STOREYS = ["crawlspace", "basement", "attic", "roof"];

/** Whether a vent blows into a room. Where the file does not say, it is one that takes air from a duct. */
export function supplies({ entity, ports }: Part, relations: Relations): boolean {
  const stated = relations.valueOf(entity, "Pset_AirTerminalOccurrence", "AirflowType");
  if (stated) return stated === "SUPPLYAIR";
  return ports.some(({ air }) => air === "in") &&
    !/exhaust|extract|return/i.test(`${entity.Name} ${entity.ObjectType}`);
}

/** The centreline of a duct or a fitting, in metres: as the file states it, or else between its ports. */
export function lengthOf({ entity, kind, ports }: Part, relations: Relations, unit: number): number {
  if (!/^Ifc(Duct|Damper|Filter)/.test(kind)) return 0;
  const stated = relations.valueOf(entity, `Qto_${kind.slice(3)}BaseQuantities`, "Length");
  if (typeof stated === "number") return stated * unit;
  const ends = ports.flatMap(({ at }) => at ? [at] : []);
  if (!ends.length) return 0;
  const middle = scale3(ends.reduce(add3), 1 / ends.length);
  return ends.reduce((sum, end) => sum + distance3(end, middle), 0);
}

/** Whether a part is an elbow, or another fitting that turns between two ducts. */
export function bends({ entity, kind, ports }: Part, relations: Relations): boolean {
  if (kind !== "IfcDuctFitting" || ports.length !== 2) return false;
  if (relations.predefinedTypeOf(entity) === "BEND") return true;
  if (ports.some((port) => mateOf(port)?.part.kind === "IfcAirTerminal")) return false;
  const [a, b] = ports.map(({ axis }) => axis);
  return !!a && !!b && Math.abs(dot3(unit3(a), unit3(b))) < STRAIGHT;
}

/** The plan area of the spaces on occupied storeys, in m². */
export function floorAreaOf(model: IfcModel, relations: Relations): number {
  let area = 0;
  for (const space of model.all("IfcSpace")) {
    if (UNOCCUPIED_STOREYS.includes(relations.holderOf(space, "IfcBuildingStorey")?.ObjectType)) continue;
    // Seen from above, a closed body covers its plan twice.
    for (const face of model.bodiesOf(space).flatMap(facesOf)) area += Math.abs(signedArea(face.map(flatten))) / 2;
  }
  return area;
}
