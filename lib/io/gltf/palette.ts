import { ColorUtils, type Document, type Material, type Texture, type vec3 } from "@gltf-transform/core";
import { encode } from "fast-png";
import type { MaterialName } from "../../model/fabric.ts";
import { MATERIALS } from "../../model/materials.ts";
import { textureOf } from "../../solids/textures/textures.ts";

const RUST = "#7a3d1c";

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
    material = this.#document.createMaterial(name).setBaseColorFactor([...linear(colour), opacity])
      .setRoughnessFactor(roughness).setMetallicFactor(metalness);
    if (opacity < 1) material.setAlphaMode("BLEND");
    if (emissive) material.setEmissiveFactor(linear(colour));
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

/** RGBA vertex colours that turn a material toward the colour of rust, by each vertex's share of it. */
export function rustColours(material: MaterialName, rust: Float32Array): Uint8Array<ArrayBuffer> {
  const base = linear(MATERIALS[material].colour), tint = linear(RUST).map((part, i) => Math.min(1, part / base[i]));
  const colours = new Uint8Array(4 * rust.length).fill(255);
  for (let i = 0; i < rust.length; i++) {
    for (let channel = 0; channel < 3; channel++) colours[4 * i + channel] *= 1 + (tint[channel] - 1) * rust[i];
  }
  return colours;
}

function linear(colour: string): vec3 {
  const channels = ColorUtils.hexToFactor<vec3>(parseInt(colour.slice(1), 16), [0, 0, 0]);
  return channels.map((part) => Math.round(part * 1e4) / 1e4) as vec3;
}
