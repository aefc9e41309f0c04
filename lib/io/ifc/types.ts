import type { Solid } from "../../solids/solid.ts";
import type { Bodies } from "./bodies.ts";
import type { Classification } from "./classify.ts";
import type { IfcFile } from "./ifc_file.ts";
import type { Materials } from "./materials.ts";
import { type Ref, text } from "./step.ts";

/** A type object that has been written. */
export interface ElementType {
  readonly ref: Ref;
  /** The entity of its occurrences, as STEP spells it. */
  readonly entity: string;
  /** The geometry that its occurrences share, if they do. */
  readonly map?: Ref;
  readonly occurrences: Ref[];
}

/** Writes one type object for each kind and size of element. */
export class Types {
  readonly #file: IfcFile;
  readonly #bodies: Bodies;
  readonly #materials: Materials;
  readonly #types = new Map<string, ElementType>();

  constructor(file: IfcFile, bodies: Bodies, materials: Materials) {
    this.#file = file;
    this.#bodies = bodies;
    this.#materials = materials;
  }

  /** The type of a solid. `operation` says how a door opens. */
  of(solid: Solid, { entity, predefined, typeName }: Classification, operation = "NOTDEFINED"): ElementType {
    // Importers edit walls and straight ducts only when each has a swept solid of its own.
    const shared = solid.category === "walls" || solid.kind === "segment" ? undefined : solid.shared;
    const key = `${entity} ${typeName} ${operation} ${shared}`;
    const known = this.#types.get(key);
    if (known) return known;
    const file = this.#file;
    const map = shared === undefined ? undefined : this.#bodies.map(solid.shapes);
    const label = predefined === "USERDEFINED" ? text(typeName) : "$";
    const name = entity.toUpperCase();
    const start = `${text(typeName)},$,$,$,${map ? `(${map})` : "$"},$,${label}`;
    const end = entity === "IfcDoor" || entity === "IfcWindow"
      ? `.${predefined}.,.${operation}.,.F.,$`
      : `${entity === "IfcFurniture" ? ".NOTDEFINED.," : ""}.${predefined}.`;
    const type = {
      ref: file.rooted(`${name}TYPE`, `type ${key}`, `${start},${end}`),
      entity: name,
      map,
      occurrences: [],
    };
    if (map) this.#materials.assign(type.ref, solid.shapes);
    this.#types.set(key, type);
    return type;
  }

  /** Links the types to their occurrences. */
  finish(): void {
    for (const { ref, occurrences } of this.#types.values()) {
      this.#file.relate("IFCRELDEFINESBYTYPE", [ref], `(${occurrences}),${ref}`);
    }
  }
}
