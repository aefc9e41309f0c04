import type { Document, Material, Texture } from "@gltf-transform/core";
import { encode } from "fast-png";
import type { MaterialName } from "../../model/fabric.ts";
import { MATERIALS } from "../../model/materials.ts";
import { linearColour } from "../../solids/textures/rust.ts";
import { textureOf } from "../../solids/textures/textures.ts";

/** Makes the PBR materials of a document, and their textures, as they come into use. */
export class Palette {
  readonly #document: Document;
  readonly #textured: boolean;
  readonly #materials = new Map<MaterialName, Material>();
  readonly #textures = new Map<string, Texture>();

  constructor(document: Document, textured: boolean) {
    this.#document = document;
    this.#textured = textured;
  }

  /** The material of this name. */
  material(name: MaterialName): Material {
    let material = this.#materials.get(name);
    if (material) return material;
    const { colour, roughness, metalness = 0, opacity = 1, emissive, texture } = MATERIALS[name];
    material = this.#document.createMaterial(name).setBaseColorFactor([...linearColour(colour), opacity])
      .setRoughnessFactor(roughness).setMetallicFactor(metalness);
    if (opacity < 1) material.setAlphaMode("BLEND");
    if (emissive) material.setEmissiveFactor(linearColour(colour));
    if (texture && this.#textured) material.setBaseColorTexture(this.#texture(texture));
    this.#materials.set(name, material);
    return material;
  }

  #texture(name: string): Texture {
    let texture = this.#textures.get(name);
    if (texture) return texture;
    const { size, pixels } = textureOf(name), png = encode({ width: size, height: size, channels: 1, data: pixels });
    texture = this.#document.createTexture(name).setMimeType("image/png").setImage(png);
    this.#textures.set(name, texture);
    return texture;
  }
}
