import type { GLTF } from "@gltf-transform/core";
import type { MaterialName } from "../../model/fabric.ts";
import { contentKey } from "../../solids/content_key.ts";
import type { Piece } from "../../solids/looks/piece.ts";
import { mapMeshes } from "../../solids/meshes.ts";
import type { Mesh } from "../../solids/solid.ts";
import type { Binary } from "./binary.ts";
import { lastingCopy, type Primitive, primitiveOf } from "./primitives.ts";
import { mapRustCoat } from "./rust_coat.ts";

// Furniture is over a quarter of a house's vertices, and the houses of a dataset share its shapes. So each kind is
// meshed once, for as long as its shapes are in use.
const FURNITURE = {
  textured: new WeakMap<Piece["shapes"], Primitive[]>(),
  plain: new WeakMap<Piece["shapes"], Primitive[]>(),
};

/** Collects the meshes of a glTF file. Equal solids get the same one, on any storey. */
export class MeshLibrary {
  readonly meshes: GLTF.IMesh[] = [];
  /** Those in use, in the order of their indices. */
  readonly materials: MaterialName[] = [];
  readonly #binary: Binary;
  readonly #textured: boolean;
  readonly #byKey = new Map<string, number | undefined>();
  readonly #byContent = new Map<string, number>();

  constructor(binary: Binary, textured: boolean) {
    this.#binary = binary;
    this.#textured = textured;
  }

  /** The mesh of a solid, in its own frame. There is none where cuts leave nothing of it. */
  of(solid: Piece): number | undefined {
    // The walls and slabs of repeated storeys have no key of their own, and are slow to cut and triangulate.
    const key = solid.shared ?? contentKey(solid);
    if (!this.#byKey.has(key)) {
      const primitives = solid.category === "furniture"
        ? this.#furniturePrimitives(solid).map((primitive) => this.#store(primitive))
        : this.mapMeshes(solid, (mesh) => this.#store(primitiveOf(mesh, this.#textured)));
      this.#byKey.set(key, primitives.length ? this.#meshOf(solid.kind, primitives) : undefined);
    }
    return this.#byKey.get(key);
  }

  /** As `mapMeshes`, with the coat of rust that a weathered piece has in a textured file. */
  mapMeshes<T>(piece: Piece, use: (mesh: Mesh) => T): T[] {
    return mapMeshes(piece, use).concat(piece.rust && this.#textured ? mapRustCoat(piece, use) : []);
  }

  /** The mesh of some triangles, which it takes over. */
  add(part: Mesh): number {
    return this.#meshOf(part.material, [this.#store(primitiveOf(part, this.#textured))]);
  }

  #meshOf(name: string, primitives: GLTF.IMeshPrimitive[]): number {
    const content = primitives.map(({ attributes, indices, material }) =>
      `${Object.values(attributes)} ${indices} ${material}`
    ).join();
    if (!this.#byContent.has(content)) this.#byContent.set(content, this.meshes.push({ name, primitives }) - 1);
    return this.#byContent.get(content)!;
  }

  #furniturePrimitives(piece: Piece): Primitive[] {
    const known = FURNITURE[this.#textured ? "textured" : "plain"];
    if (!known.has(piece.shapes)) {
      known.set(piece.shapes, mapMeshes(piece, (mesh) => lastingCopy(primitiveOf(mesh, this.#textured))));
    }
    return known.get(piece.shapes)!;
  }

  #store({ material, attributes, indices }: Primitive): GLTF.IMeshPrimitive {
    const accessors: Record<string, number> = {};
    for (const [name, kind, array] of attributes) accessors[name] = this.#binary.accessor(kind, array);
    if (!this.materials.includes(material)) this.materials.push(material);
    return {
      attributes: accessors,
      indices: this.#binary.accessor(...indices),
      material: this.materials.indexOf(material),
    };
  }
}
