import { rounded } from "../../geometry/rounded.ts";
import type { IfcFile } from "./ifc_file.ts";
import { append, real, type Ref, text } from "./step.ts";

/** The measures in use, as IFC spells them. */
const MEASURES = {
  length: "IFCPOSITIVELENGTHMEASURE",
  flow: "IFCVOLUMETRICFLOWRATEMEASURE",
  velocity: "IFCLINEARVELOCITYMEASURE",
  pressure: "IFCPRESSUREMEASURE",
  power: "IFCPOWERMEASURE",
  count: "IFCCOUNTMEASURE",
  area: "IFCAREAMEASURE",
} as const;

type Measure = keyof typeof MEASURES;

/** Writes properties and quantities. Equal ones are written once, and objects with equal sets share them. */
export class Properties {
  readonly #file: IfcFile;
  readonly #holders = new Map<string, Ref[]>();
  readonly #numbers = new Map<string, Map<number, Ref>>();

  constructor(file: IfcFile) {
    this.#file = file;
  }

  /** Gives an object a property set or, when the name begins with `Qto_`, a quantity set. */
  attach(object: Ref, name: string, members: readonly Ref[]): void {
    const quantities = name.startsWith("Qto_");
    append(this.#holders, `'${name}',$,${quantities ? "'BaseQuantities'," : ""}(${members})`, object);
  }

  /** A single number, exactly. */
  number(name: string, measure: Measure, value: number): Ref {
    const known = this.#known(name);
    return known.get(value) ?? this.#keep(known, value, single(name, `${MEASURES[measure]}(${real(value)})`));
  }

  /** The design value of a property that IFC defines as a range. */
  setPoint(name: string, measure: Measure, value: number): Ref {
    const known = this.#known(name);
    return known.get(value) ??
      this.#keep(known, value, `IFCPROPERTYBOUNDEDVALUE('${name}',$,$,$,$,${MEASURES[measure]}(${real(value)}))`);
  }

  /** A length, an area or a volume for a quantity set, to four places. */
  quantity(name: string, kind: "LENGTH" | "AREA" | "VOLUME", exact: number): Ref {
    const known = this.#known(name);
    const value = Math.max(0, rounded(exact, 4));
    return known.get(value) ?? this.#keep(known, value, `IFCQUANTITY${kind}('${name}',$,$,${real(value)},$)`);
  }

  /** True or false. */
  flag(name: string, value: boolean): Ref {
    const known = this.#known(name);
    return known.get(+value) ?? this.#keep(known, +value, single(name, `IFCBOOLEAN(.${value ? "T" : "F"}.)`));
  }

  /** Any text. */
  label(name: string, value: string): Ref {
    return this.#file.share(single(name, `IFCLABEL(${text(value)})`));
  }

  /** Text of any length, where a label holds 255 characters. */
  words(name: string, value: string): Ref {
    return this.#file.share(single(name, `IFCTEXT(${text(value)})`));
  }

  /** One value of an enumeration. */
  choice(name: string, value: string): Ref {
    return this.#file.share(`IFCPROPERTYENUMERATEDVALUE('${name}',$,(IFCLABEL('${value}')),$)`);
  }

  /** Writes the sets, once every object has been given its own. */
  finish(): void {
    const file = this.#file;
    for (const [set, objects] of this.#holders) {
      const entity = set.startsWith("'Qto_") ? "IFCELEMENTQUANTITY" : "IFCPROPERTYSET";
      // An object has one set of each name.
      const name = set.slice(0, set.indexOf(","));
      const ref = file.rooted(entity, file.keyOf(name, objects[0]), set);
      file.relate("IFCRELDEFINESBYPROPERTIES", [ref], `(${objects}),${ref}`);
    }
  }

  // A name always goes with one form and one measure, so it is key enough.
  #known(name: string): Map<number, Ref> {
    let known = this.#numbers.get(name);
    if (!known) this.#numbers.set(name, known = new Map());
    return known;
  }

  #keep(known: Map<number, Ref>, value: number, instance: string): Ref {
    const ref = this.#file.add(instance);
    known.set(value, ref);
    return ref;
  }
}

function single(name: string, value: string): string {
  return `IFCPROPERTYSINGLEVALUE('${name}',$,${value},$)`;
}
