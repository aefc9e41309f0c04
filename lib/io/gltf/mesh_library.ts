import type { Accessor, Buffer, Document, GLTF, Mesh as GltfMesh, TypedArray } from "@gltf-transform/core";
import type { Mesh, Solid } from "../../solids/solid.ts";
import { meshesOf } from "../../solids/meshes.ts";
import { rustColours } from "../../solids/textures/rust.ts";
import { yUp } from "./axes.ts";
import { Palette } from "./palette.ts";

const STEPS_PER_UNIT = 1e5; // Meshes that agree to this fineness are one mesh.
const MOST_SHORT_INDICES = 65535;

/** Makes the meshes of a document. Equal solids get the same one. */
export class MeshLibrary {
  readonly #document: Document;
  readonly #buffer: Buffer;
  readonly #palette: Palette;
  readonly #byKey = new Map<string, GltfMesh | undefined>();
  readonly #byHash = new Map<number, { readonly parts: readonly Mesh[]; readonly mesh: GltfMesh }>();

  constructor(document: Document, textured: boolean) {
    this.#document = document;
    this.#buffer = document.createBuffer();
    this.#palette = new Palette(document, textured);
  }

  /** The mesh of a solid, in its own frame. There is none where cuts leave nothing of it. */
  of(solid: Solid): GltfMesh | undefined {
    const { shared } = solid;
    if (shared !== undefined && this.#byKey.has(shared)) return this.#byKey.get(shared);
    const parts = meshesOf(solid).filter(({ indices }) => indices.length);
    const mesh = parts.length ? this.#find(solid.kind, parts) : undefined;
    if (shared !== undefined) this.#byKey.set(shared, mesh);
    return mesh;
  }

  /** A new mesh, with a primitive for each part. */
  add(name: string, parts: readonly Mesh[]): GltfMesh {
    const mesh = this.#document.createMesh(name);
    for (const { material, positions, normals, uvs, rust, indices } of parts) {
      const surface = this.#palette.material(material), short = positions.length / 3 <= MOST_SHORT_INDICES;
      const primitive = this.#document.createPrimitive().setMaterial(surface)
        .setIndices(this.accessor("SCALAR", short ? new Uint16Array(indices) : new Uint32Array(indices)))
        .setAttribute("POSITION", this.accessor("VEC3", yUp(positions)))
        .setAttribute("NORMAL", this.accessor("VEC3", yUp(normals)));
      if (surface.getBaseColorTexture()) primitive.setAttribute("TEXCOORD_0", this.accessor("VEC2", uvs.slice()));
      if (rust) {
        primitive.setAttribute("_RUST", this.accessor("SCALAR", rust.slice()))
          .setAttribute("COLOR_0", this.accessor("VEC4", rustColours(material, rust)).setNormalized(true));
      }
      mesh.addPrimitive(primitive);
    }
    return mesh;
  }

  /** Puts numbers in the document's buffer. */
  accessor(type: GLTF.AccessorType, array: TypedArray): Accessor {
    return this.#document.createAccessor("", this.#buffer).setType(type).setArray(array);
  }

  // The walls and ducts of repeated storeys are equal without having a key that says so.
  #find(name: string, parts: readonly Mesh[]): GltfMesh {
    for (let hash = hashOf(parts);; hash++) {
      const known = this.#byHash.get(hash);
      if (known && known.parts.length === parts.length && parts.every((part, i) => alike(part, known.parts[i]))) {
        return known.mesh;
      }
      if (known) continue;
      const mesh = this.add(name, parts);
      this.#byHash.set(hash, { parts, mesh });
      return mesh;
    }
  }
}

function hashOf(parts: readonly Mesh[]): number {
  let hash = 0;
  for (const { positions, uvs, rust = [] } of parts) {
    for (const values of [positions, uvs, rust]) {
      for (let i = 0; i < values.length; i++) hash = Math.imul(hash, 31) + Math.round(values[i] * STEPS_PER_UNIT) | 0;
    }
  }
  return hash;
}

function alike(a: Mesh, b: Mesh): boolean {
  return a.material === b.material && near(a.positions, b.positions) && near(a.indices, b.indices) &&
    near(a.uvs, b.uvs) && near(a.rust ?? [], b.rust ?? []);
}

function near(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (Math.abs(a[i] - b[i]) * STEPS_PER_UNIT > 1) return false;
  return true;
}
