import type { GLTF } from "@gltf-transform/core";
import type { MaterialName } from "../../model/fabric.ts";
import { MATERIALS } from "../../model/materials.ts";
import { contentKey } from "../../solids/content_key.ts";
import { withRoom } from "../../solids/draft.ts";
import type { Piece } from "../../solids/looks/piece.ts";
import { mapMeshes } from "../../solids/meshes.ts";
import type { Mesh } from "../../solids/solid.ts";
import { rustColours } from "../../solids/textures/rust.ts";
import { turnYUp } from "./axes.ts";
import type { Binary } from "./binary.ts";
import { mapRustCoat, RUST, rustCoatColours } from "./rust_coat.ts";
import { tangentsOf } from "./tangents.ts";

const MOST_SHORT_INDICES = 65535;

/** Collects the meshes of a glTF file. Equal solids get the same one, on any storey. */
export class MeshLibrary {
  readonly meshes: GLTF.IMesh[] = [];
  /** Those in use, in the order of their indices. */
  readonly materials: MaterialName[] = [];
  readonly #binary: Binary;
  readonly #textured: boolean;
  #tangents = new Float32Array();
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
      const primitives = this.mapMeshes(solid, (part) => this.#primitive(part));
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
    return this.#meshOf(part.material, [this.#primitive(part)]);
  }

  #meshOf(name: string, primitives: GLTF.IMeshPrimitive[]): number {
    const content = primitives.map(({ attributes, indices, material }) =>
      `${Object.values(attributes)} ${indices} ${material}`
    ).join();
    if (!this.#byContent.has(content)) this.#byContent.set(content, this.meshes.push({ name, primitives }) - 1);
    return this.#byContent.get(content)!;
  }

  #primitive(mesh: Mesh): GLTF.IMeshPrimitive {
    const { material, positions, normals, uvs, rust, indices } = mesh;
    const binary = this.#binary, short = positions.length / 3 <= MOST_SHORT_INDICES;
    const attributes: Record<string, number> = {
      POSITION: binary.accessor("position", turnYUp(positions)),
      NORMAL: binary.accessor("normal", turnYUp(normals)),
      TEXCOORD_0: binary.accessor("uv", uvs),
    };
    if (this.#textured && MATERIALS[material]?.texture) {
      this.#tangents = withRoom(this.#tangents, 2 * uvs.length);
      attributes.TANGENT = binary.accessor("tangent", tangentsOf(mesh, this.#tangents.subarray(0, 2 * uvs.length)));
    }
    if (rust) {
      attributes._RUST = binary.accessor("rust", rust);
      attributes.COLOR_0 = binary.accessor(
        "colour",
        material === RUST ? rustCoatColours(rust) : rustColours(material, rust),
      );
    }
    if (!this.materials.includes(material)) this.materials.push(material);
    return {
      attributes,
      indices: binary.accessor(short ? "shortIndex" : "longIndex", indices),
      material: this.materials.indexOf(material),
    };
  }
}
