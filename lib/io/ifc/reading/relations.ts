import type { Entity, IfcModel } from "./ifc_model.ts";

const GENERIC_CLASS = /^Ifc(Flow[A-Z]|Distribution(Flow)?Element$|EnergyConversionDevice$|BuildingElementProxy$)/;

/** What the relationships of a file say about each object. */
export class Relations {
  readonly #model: IfcModel;
  readonly #types = new Map<number, number>();
  readonly #parents = new Map<number, number>();
  readonly #sets = new Map<number, number[]>();
  /** From the lowest to the highest. */
  readonly storeys: readonly Entity[];
  readonly #ground: number;

  constructor(model: IfcModel) {
    this.#model = model;
    for (const { RelatedObjects, RelatingType } of model.all("IfcRelDefinesByType")) {
      for (const id of RelatedObjects) this.#types.set(id, RelatingType);
    }
    for (const { RelatedObjects, RelatingObject } of model.all("IfcRelAggregates")) {
      for (const id of RelatedObjects) this.#parents.set(id, RelatingObject);
    }
    for (const { RelatedElements, RelatingStructure } of model.all("IfcRelContainedInSpatialStructure")) {
      for (const id of RelatedElements) this.#parents.set(id, RelatingStructure);
    }
    for (const { RelatedObjects, RelatingPropertyDefinition } of model.all("IfcRelDefinesByProperties")) {
      const sets = [RelatingPropertyDefinition].flat().filter(Number.isInteger);
      for (const id of RelatedObjects) this.#sets.set(id, sets.concat(this.#sets.get(id) ?? []));
    }
    const height = (storey: Entity): number => storey.Elevation ?? model.placementOf(storey)?.origin[2] ?? 0;
    this.storeys = model.all("IfcBuildingStorey").sort((a, b) => height(a) - height(b));
    const offsets = this.storeys.map((storey) => Math.abs(height(storey)));
    this.#ground = offsets.indexOf(Math.min(...offsets));
  }

  /** An element's class. In IFC2X3 only its type says that an IfcFlowSegment is an IfcDuctSegment. */
  classOf(element: Entity): string {
    const type = GENERIC_CLASS.test(element.class) ? this.#typeOf(element) : undefined;
    return type ? type.class.replace(/Type$/, "") : element.class;
  }

  /** An element's predefined type, or else its type's. */
  predefinedTypeOf(element: Entity): string | undefined {
    return [element, this.#typeOf(element)].map((each) => each?.PredefinedType)
      .find((value) => value && value !== "NOTDEFINED");
  }

  #typeOf({ id }: Entity): Entity | undefined {
    const type = this.#types.get(id);
    return type ? this.#model.get(type) : undefined;
  }

  /** The space or the storey that holds an object, at any depth. */
  holderOf({ id }: Entity, holder: "IfcSpace" | "IfcBuildingStorey"): Entity | undefined {
    const seen = new Set<number>();
    for (let up = this.#parents.get(id); up && !seen.has(up); up = this.#parents.get(up)) {
      if (this.#model.get(up).class === holder) return this.#model.get(up);
      seen.add(up);
    }
  }

  /** The level of an object's storey, where 0 is the storey nearest the datum. */
  levelOf(object: Entity): number {
    const storey = object.class === "IfcBuildingStorey" ? object : this.holderOf(object, "IfcBuildingStorey");
    return storey ? this.storeys.indexOf(storey) - this.#ground : 0;
  }

  /** The value of a property or a length quantity, in the file's own units. */
  // deno-lint-ignore no-explicit-any
  valueOf({ id }: Entity, set: string, name: string): any {
    for (const setId of this.#sets.get(id) ?? []) {
      const { Name, HasProperties, Quantities } = this.#model.get(setId);
      if (Name !== set) continue;
      for (const member of HasProperties ?? Quantities ?? []) {
        const property = this.#model.get(member);
        if (property.Name !== name) continue;
        return property.NominalValue ?? property.SetPointValue ?? property.LengthValue ??
          property.EnumerationValues?.[0];
      }
    }
  }
}

/** An object as a message names it: by the name that viewers show, and the number that finds it in the file. */
export function labelOf({ id, Name, class: kind }: Entity): string {
  return `${Name || kind} (#${id})`;
}
