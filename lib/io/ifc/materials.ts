import type { MaterialName } from "../../model/fabric.ts";
import { MATERIALS } from "../../model/materials.ts";
import type { Shape } from "../../solids/solid.ts";
import type { IfcFile } from "./ifc_file.ts";
import { append, length, type Ref, text } from "./step.ts";

/** Writes the materials and colours that are in use. */
export class Materials {
  readonly #file: IfcFile;
  readonly #styles = new Map<MaterialName, Ref>();
  readonly #users = new Map<string, Ref[]>();

  constructor(file: IfcFile) {
    this.#file = file;
  }

  /** The IfcSurfaceStyle of a material. */
  style(name: MaterialName): Ref {
    let style = this.#styles.get(name);
    if (style) return style;
    const file = this.#file;
    const { colour, opacity = 1 } = MATERIALS[name];
    const channels = [1, 3, 5].map((at) => length(parseInt(colour.slice(at, at + 2), 16) / 255));
    const shading = file.add(
      `IFCSURFACESTYLESHADING(${file.add(`IFCCOLOURRGB($,${channels})`)},${length(1 - opacity)})`,
    );
    this.#styles.set(name, style = file.add(`IFCSURFACESTYLE(${text(name)},.BOTH.,(${shading}))`));
    return style;
  }

  /** Notes that an element or a type is made of the materials of these shapes. */
  assign(object: Ref, shapes: readonly Shape[]): void {
    const names = shapes.length === 1
      ? shapes[0].material
      : [...new Set(shapes.map((shape) => shape.material))].join("\n");
    append(this.#users, names, object);
  }

  /** Writes the materials, once every object has been given its own. */
  finish(): void {
    const file = this.#file;
    const material = (name: string): Ref => file.share(`IFCMATERIAL(${text(name)},$,$)`);
    const mixture = (names: string[]): Ref => {
      const parts = names.map((name) => file.add(`IFCMATERIALCONSTITUENT(${text(name)},$,${material(name)},$,$)`));
      return file.add(`IFCMATERIALCONSTITUENTSET(${text(names.join(", "))},$,(${parts}))`);
    };
    for (const [key, objects] of this.#users) {
      const names = key.split("\n");
      file.relate(
        "IFCRELASSOCIATESMATERIAL",
        [objects[0]],
        `(${objects}),${names.length > 1 ? mixture(names) : material(key)}`,
      );
    }
  }
}
