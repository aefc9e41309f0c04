import { type Bounds3, boundsOfAll, boxesOverlap, middleOfOverlap } from "../../../geometry/bounds3.ts";
import { type Bounds3Index, indexByBounds3 } from "../../../geometry/box_grid.ts";
import { meshBounds } from "../../../geometry/faces.ts";
import type { Vec3 } from "../../../geometry/vec3.ts";
import { Refusal } from "../../../model/errors.ts";
import type { Fault } from "../../../model/report.ts";
import type { DrawnBody } from "./body.ts";
import type { Entity, IfcModel } from "./ifc_model.ts";
import { type IfcPart, networkOf } from "./network.ts";
import { CLASH_DEPTH, penetrates } from "./penetration.ts";
import { labelOf, Relations } from "./relations.ts";

/** An air part that enters another element. */
export interface Clash {
  readonly part: IfcPart;
  readonly other: Entity;
  readonly at: Vec3;
}

/** An element that has a shape, and the box around that. */
interface BoundedElement extends Bounds3 {
  readonly entity: Entity;
  /** Its triangles. Few elements come near enough to need them, and all of a tower's would fill the memory. */
  bodies(): readonly DrawnBody[];
}

// Voids are no obstacle, and insulation and hangers are meant to hug a duct.
const HARMLESS = ["IfcFeatureElement", "IfcVirtualElement", "IfcDiscreteAccessory", "IfcFastener"];
const HARMLESS_TYPES = ["WRAPPING", "INSULATION", "SLEEVING", "PROVISIONFORVOID"];
const PIERCEABLE = /^Ifc(Wall|Slab|Roof|Covering|Plate|BuildingElementPart)/;
const APART = 50; // m between two models, from which they cannot be of one building.

/** The elements that a duct may not enter. */
export function solidElementsOf(model: IfcModel, relations: Relations): Entity[] {
  const harmless = new Set(model.all(...HARMLESS));
  return model.all("IfcElement").filter((entity) =>
    !harmless.has(entity) && !HARMLESS_TYPES.includes(relations.predefinedTypeOf(entity)!)
  );
}

/** Finds each element that an air part enters, other than those that it is joined to. */
export function clashesOf(model: IfcModel, relations: Relations, parts: readonly IfcPart[]): Clash[] {
  const partOf = new Map(parts.map((part) => [part.entity, part]));
  const drawn = bounded(model, solidElementsOf(model, relations));
  const near = indexOf(drawn);
  const clashes: Clash[] = [];
  for (const own of drawn) {
    const part = partOf.get(own.entity);
    if (!part) continue;
    for (const other of near(own)) {
      const { entity } = other;
      if (partOf.has(entity) && entity.id <= own.entity.id) continue;
      if (part.ports.some(({ mates }) => mates.some((mate) => mate.part.entity === entity))) continue;
      // Few programs cut a ceiling for the terminal that sits in it.
      if (part.kind === "IfcAirTerminal" && entity.class === "IfcCovering") continue;
      if (meet(own, other)) clashes.push({ part, other: entity, at: middleOfOverlap(own, other) });
    }
  }
  return clashes;
}

/**
 * The clashes of the air parts of one model with the elements of another. A part may enter a wall, a slab, a roof, a
 * ceiling or a panel where its own model has a provision for a void.
 */
export function clashesAgainst(ducts: IfcModel, other: IfcModel): Fault[] {
  const relations = new Relations(ducts);
  const parts = bounded(ducts, networkOf(ducts, relations).parts.map(({ entity }) => entity));
  const isProvision = (entity: Entity): boolean =>
    [relations.predefinedTypeOf(entity), entity.ObjectType?.toUpperCase()].includes("PROVISIONFORVOID");
  const voidsNear = indexOf(bounded(ducts, ducts.all("IfcBuildingElementProxy").filter(isProvision)));
  const elements = bounded(other, solidElementsOf(other, new Relations(other)));
  if (!elements.length) throw new Refusal("The other model has no element with a shape. Export it with its geometry.");
  if (parts.length && !boxesOverlap(boundsOfAll(parts), boundsOfAll(elements), -APART)) {
    throw new Refusal("The two models lie far apart, so nothing could clash. Export both in the same coordinates.");
  }
  const elementsNear = indexOf(elements);
  return parts.flatMap((part) =>
    elementsNear(part).filter((element) => meet(part, element)).flatMap((element): Fault[] => {
      const pierceable = PIERCEABLE.test(element.entity.class);
      if (pierceable && voidsNear(part).some((each) => meet(each, part) && meet(each, element))) return [];
      const where = pierceable ? ", outside any provision for a void" : "";
      return [{
        kind: "clash",
        area: "air",
        ids: [part.entity.GlobalId, element.entity.GlobalId],
        at: middleOfOverlap(part, element),
        storey: relations.levelOf(part.entity),
        message: `${labelOf(part.entity)} enters ${labelOf(element.entity)} of the other model${where}.`,
      }];
    })
  );
}

function bounded(model: IfcModel, entities: readonly Entity[]): BoundedElement[] {
  return entities.flatMap((entity) => {
    const meshes = model.meshesOf(entity);
    let bodies: readonly DrawnBody[] | undefined;
    return meshes.length ? [{ entity, ...meshBounds(meshes), bodies: () => bodies ??= model.bodiesOf(entity) }] : [];
  });
}

function indexOf(elements: readonly BoundedElement[]): Bounds3Index<BoundedElement> {
  const near = indexByBounds3(elements, (each) => each);
  return (bounds) => near(bounds).filter((each) => boxesOverlap(each, bounds, CLASH_DEPTH));
}

function meet(a: BoundedElement, b: BoundedElement): boolean {
  return a.bodies().some((one) => b.bodies().some((other) => penetrates(one, other)));
}
