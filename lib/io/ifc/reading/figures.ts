import { facetsOf, meshBounds } from "../../../geometry/faces.ts";
import { signedArea } from "../../../geometry/polygon.ts";
import {
  add3,
  cross3,
  distance3,
  dot3,
  flatten,
  length3,
  lerp3,
  scale3,
  sub3,
  unit3,
  type Vec3,
} from "../../../geometry/vec3.ts";
import { type DrawnBody, facesOf } from "./body.ts";
import type { Entity, IfcModel } from "./ifc_model.ts";
import { type IfcPart, isModule } from "./network.ts";
import { isExternal } from "./largest_room.ts";
import type { Relations } from "./relations.ts";

const STRAIGHT = 0.99;
const SQUARE = 0.01; // The most that the cosine between two square directions differs from 0.
const MOST_FACINGS = 48;
const UNOCCUPIED_STOREYS = ["crawlspace", "basement", "attic", "roof"];

/** Whether a vent blows into a room. Where the file does not say, it is one that takes air from a duct. */
export function supplies({ entity, ports }: IfcPart, relations: Relations): boolean {
  const stated = relations.valueOf(entity, "Pset_AirTerminalOccurrence", "AirflowType");
  if (stated) return stated === "SUPPLYAIR";
  return ports.some(({ air }) => air === "in") &&
    !/exhaust|extract|return/i.test(`${entity.Name} ${entity.ObjectType}`);
}

/** The middle of an element's body, or else where it is placed. */
export function middleOf(model: IfcModel, entity: Entity): Vec3 {
  const meshes = model.meshesOf(entity);
  const { min, max } = meshBounds(meshes);
  return meshes.length ? lerp3(min, max, 0.5) : model.placementOf(entity)?.origin ?? [0, 0, 0];
}

/** The centreline of a duct or a fitting, in metres: as the file states it, between its ports, or along its body. */
export function lengthOf({ entity, kind, ports }: IfcPart, relations: Relations, model: IfcModel): number {
  if (!/^Ifc(Duct|Damper|Filter)/.test(kind) && !isModule(model, entity)) return 0;
  const stated = relations.valueOf(entity, `Qto_${kind.slice(3)}BaseQuantities`, "Length") ??
    relations.valueOf(entity, "Pset_DuctSegmentTypeCommon", "Length");
  if (typeof stated === "number") return stated * model.unit;
  const ends = ports.flatMap(({ at }) => at ? [at] : []);
  if (ends.length < 2) return bodyLengthOf(model.bodiesOf(entity), kind === "IfcDuctSegment");
  const middle = scale3(ends.reduce(add3), 1 / ends.length);
  return ends.reduce((sum, end) => sum + distance3(end, middle), 0);
}

/** A body's longest side. For a `straight` one that is no box, the side along which its section stays the same. */
function bodyLengthOf(bodies: readonly DrawnBody[], straight: boolean): number {
  const facings: Vec3[] = [];
  for (const [a, b, c] of bodies.flatMap(facesOf)) {
    const across = cross3(sub3(b, a), sub3(c, a));
    if (facings.length === MOST_FACINGS || length3(across) < 1e-8) continue;
    const normal = unit3(across);
    if (facings.every((known) => length3(cross3(known, normal)) > SQUARE)) facings.push(normal);
  }
  // The ends of a tube may be open, and then no face looks along it.
  const axes = facings.length > 1 ? [...facings, unit3(cross3(facings[0], facings[1]))] : facings;
  const sides = axes.map((axis) => {
    const distances = Float64Array.from(bodies.flatMap(({ corners }) => corners), (corner) => dot3(corner, axis))
      .sort();
    const walls = straight ? facings.filter((normal) => Math.abs(dot3(normal, axis)) < SQUARE).length : 0;
    return { walls, length: distances.at(-1)! - distances[0] };
  });
  return sides.sort((a, b) => b.walls - a.walls || b.length - a.length)[0]?.length ?? 0;
}

/** Whether a part is an elbow, or another fitting that turns between two ducts. */
export function bends({ entity, kind, ports }: IfcPart, relations: Relations): boolean {
  if (kind !== "IfcDuctFitting" || ports.length !== 2) return false;
  if (relations.predefinedTypeOf(entity) === "BEND") return true;
  if (ports.some((port) => port.mates[0]?.part.kind === "IfcAirTerminal")) return false;
  const [a, b] = ports.map(({ frame }) => frame?.z);
  return !!a && !!b && Math.abs(dot3(unit3(a), unit3(b))) < STRAIGHT;
}

/** The plan area of the indoor spaces on occupied storeys, in m². */
export function floorAreaOf(model: IfcModel, relations: Relations): number {
  let area = 0;
  for (const space of model.all("IfcSpace")) {
    if (UNOCCUPIED_STOREYS.includes(relations.holderOf(space, "IfcBuildingStorey")?.ObjectType)) continue;
    if (isExternal(space, relations)) continue;
    // Seen from above, a closed body covers its plan twice.
    for (const face of model.meshesOf(space).flatMap(facetsOf)) area += Math.abs(signedArea(face.map(flatten))) / 2;
  }
  return area;
}
