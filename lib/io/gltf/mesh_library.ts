import type { GLTF } from "@gltf-transform/core";
import type { MaterialName } from "../../model/fabric.ts";
import { MATERIALS } from "../../model/materials.ts";
import { meshesOf } from "../../solids/meshes.ts";
import type { Mesh, Solid } from "../../solids/solid.ts";
import { rustColours } from "../../solids/textures/rust.ts";
import { turnYUp } from "./axes.ts";
import type { Binary } from "./binary.ts";

const MOST_SHORT_INDICES = 65535;
const STEPS_PER_UNIT = 1e6; // Shapes that agree to this fineness are meshed once.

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
  of(solid: Solid): number | undefined {
    // The walls and slabs of repeated storeys have no key of their own, and are slow to cut and triangulate.
    const key = solid.shared ??
      contentKey([solid.shapes, solid.cuts.map(({ shape }) => shape), solid.rust && solid.id]);
    if (this.#byKey.has(key)) return this.#byKey.get(key);
    const parts = meshesOf(solid), mesh = parts.length ? this.add(solid.kind, parts) : undefined;
    this.#byKey.set(key, mesh);
    return mesh;
  }

  /** The mesh with a primitive for each of these parts, which it takes over. */
  add(name: string, parts: readonly Mesh[]): number {
    const primitives = parts.map((part) => this.#primitive(part)), content = JSON.stringify(primitives);
    if (!this.#byContent.has(content)) this.#byContent.set(content, this.meshes.push({ name, primitives }) - 1);
    return this.#byContent.get(content)!;
  }

  #primitive({ material, positions, normals, uvs, rust, indices }: Mesh): GLTF.IMeshPrimitive {
    const binary = this.#binary, short = positions.length / 3 <= MOST_SHORT_INDICES;
    const attributes: Record<string, number> = {
      POSITION: binary.accessor("position", turnYUp(positions)),
      NORMAL: binary.accessor("normal", turnYUp(normals)),
    };
    if (this.#textured && MATERIALS[material].texture) attributes.TEXCOORD_0 = binary.accessor("uv", uvs);
    if (rust) {
      attributes._RUST = binary.accessor("rust", rust);
      attributes.COLOR_0 = binary.accessor("colour", rustColours(material, rust));
    }
    if (!this.materials.includes(material)) this.materials.push(material);
    return {
      attributes,
      indices: binary.accessor(short ? "shortIndex" : "longIndex", indices),
      material: this.materials.indexOf(material),
    };
  }
}

/** A text for plain data of one form. Whole numbers print far faster than JSON's, and rounding errors drop out. */
function contentKey(data: unknown): string {
  const words: unknown[] = [];
  const visit = (value: unknown): void => {
    if (typeof value === "number") words.push(Math.round(value * STEPS_PER_UNIT));
    else if (typeof value !== "object") words.push(value);
    else {
      if (Array.isArray(value)) { for (let i = 0; i < value.length; i++) visit(value[i]); }
      else for (const key in value) visit(value[key as keyof typeof value]);
      words.push(";");
    }
  };
  visit(data);
  return words.join();
}
