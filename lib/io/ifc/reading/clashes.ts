import { type Bounds3, boxesOverlap, middleOfOverlap } from "../../../geometry/bounds3.ts";
import { indexByBounds3 } from "../../../geometry/box_grid.ts";
import { meshBounds } from "../../../geometry/faces.ts";
import type { Vec3 } from "../../../geometry/vec3.ts";
import type { Body } from "./body.ts";
import type { Entity, IfcModel } from "./ifc_model.ts";
import type { Part } from "./network.ts";
import { CLASH_DEPTH, penetrates } from "./penetration.ts";
import type { Relations } from "./relations.ts";

/** An air part that enters another element. */
export interface Clash {
  readonly part: Part;
  readonly other: Entity;
  readonly at: Vec3;
}

interface Drawn extends Bounds3 {
  readonly entity: Entity;
}

// Voids are no obstacle, and insulation and hangers are meant to hug a duct.
const HARMLESS = ["IfcFeatureElement", "IfcVirtualElement", "IfcDiscreteAccessory", "IfcFastener"];
const HARMLESS_TYPES = ["WRAPPING", "INSULATION", "SLEEVING", "PROVISIONFORVOID"];

/** The elements that a duct may not enter. */
export function solidElementsOf(model: IfcModel, relations: Relations): Entity[] {
  const harmless = new Set(model.all(...HARMLESS));
  return model.all("IfcElement").filter((entity) =>
    !harmless.has(entity) && !HARMLESS_TYPES.includes(relations.predefinedTypeOf(entity)!)
  );
}

/** Finds each element that an air part enters, other than those that it is joined to. */
export function clashesOf(model: IfcModel, relations: Relations, parts: readonly Part[]): Clash[] {
  const partOf = new Map(parts.map((part) => [part.entity, part]));
  const drawn = solidElementsOf(model, relations).flatMap((entity): Drawn[] => {
    const meshes = model.meshesOf(entity);
    return meshes.length ? [{ entity, ...meshBounds(meshes) }] : [];
  });
  // Few elements come near enough to need their triangles again, and a tower's would fill the memory.
  const kept = new Map<Drawn, Body[]>();
  const bodiesOf = (each: Drawn): Body[] => kept.get(each) ?? kept.set(each, model.bodiesOf(each.entity)).get(each)!;
  const near = indexByBounds3(drawn, (each) => each);
  const clashes: Clash[] = [];
  for (const own of drawn) {
    const part = partOf.get(own.entity);
    if (!part) continue;
    for (const other of near(own)) {
      const { entity } = other;
      if (!boxesOverlap(own, other, CLASH_DEPTH) || partOf.has(entity) && entity.id <= own.entity.id) continue;
      if (part.ports.some(({ mates }) => mates.some((mate) => mate.part.entity === entity))) continue;
      // Few programs cut a ceiling for the terminal that sits in it.
      if (part.kind === "IfcAirTerminal" && entity.class === "IfcCovering") continue;
      if (!bodiesOf(own).some((a) => bodiesOf(other).some((b) => penetrates(a, b)))) continue;
      clashes.push({ part, other: entity, at: middleOfOverlap(own, other) });
    }
  }
  return clashes;
}
