import { type Bounds3, boundsOfAll, boxesOverlap, middleOfOverlap } from "../../../geometry/bounds3.ts";
import { type Bounds3Index, indexByBounds3 } from "../../../geometry/box_grid.ts";
import { Refusal } from "../../../model/errors.ts";
import type { Fault } from "../../../model/report.ts";
import type { Body } from "./body.ts";
import { solidElementsOf } from "./clashes.ts";
import type { Entity, IfcModel } from "./ifc_model.ts";
import { networkOf } from "./network.ts";
import { CLASH_DEPTH, penetrates } from "./penetration.ts";
import { labelOf, Relations } from "./relations.ts";

interface Drawn extends Bounds3 {
  readonly entity: Entity;
  readonly bodies: readonly Body[];
}

const PIERCEABLE = /^Ifc(Wall|Slab|Roof|Covering|Plate|BuildingElementPart)/;
const APART = 50; // m between two models, from which they cannot be of one building.

/**
 * The clashes of the air parts of one model with the elements of another. A part may enter a wall, a slab, a roof, a
 * ceiling or a panel where its own model has a provision for a void.
 */
export function clashesAgainst(ducts: IfcModel, other: IfcModel): Fault[] {
  const relations = new Relations(ducts);
  const parts = drawnOf(ducts, networkOf(ducts, relations).parts.map(({ entity }) => entity));
  const isProvision = (entity: Entity): boolean =>
    [relations.predefinedTypeOf(entity), entity.ObjectType?.toUpperCase()].includes("PROVISIONFORVOID");
  const voidsNear = indexOf(drawnOf(ducts, ducts.all("IfcBuildingElementProxy").filter(isProvision)));
  const elements = drawnOf(other, solidElementsOf(other, new Relations(other)));
  if (!elements.length) throw new Refusal("The other model has no element with a shape. Export it with its geometry.");
  if (parts.length && !boxesOverlap(boundsOfAll(parts), boundsOfAll(elements), -APART)) {
    throw new Refusal("The two models lie far apart, so nothing could clash. Export both in the same coordinates.");
  }
  const elementsNear = indexOf(elements);
  const meet = (a: Drawn, b: Drawn): boolean => a.bodies.some((one) => b.bodies.some((two) => penetrates(one, two)));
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

function drawnOf(model: IfcModel, entities: readonly Entity[]): Drawn[] {
  return entities.flatMap((entity) => {
    const bodies = model.bodiesOf(entity);
    return bodies.length ? [{ entity, bodies, ...boundsOfAll(bodies) }] : [];
  });
}

function indexOf(drawn: readonly Drawn[]): Bounds3Index<Drawn> {
  const near = indexByBounds3(drawn, (each) => each);
  return (bounds) => near(bounds).filter((each) => boxesOverlap(each, bounds, CLASH_DEPTH));
}
