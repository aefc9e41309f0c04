import type { GLTF } from "@gltf-transform/core";
import type { MaterialName } from "../../model/fabric.ts";
import { MATERIALS } from "../../model/materials.ts";
import { COLLIDER } from "../../solids/looks/colliders.ts";
import { linearColour } from "../../solids/textures/rust.ts";
import {
  MEAN_ROUGHNESS,
  normalMapOf,
  roughnessMapOf,
  type TextureImage,
  textureOf,
} from "../../solids/textures/textures.ts";
import { rounded } from "../../geometry/rounded.ts";
import type { Binary } from "./binary.ts";
import { RUST, RUST_CUTOFF, rustPicture } from "./rust_coat.ts";

const LINEAR = 9729; // WebGL's filters. A sampler repeats by default.
const MIPMAPPED = 9987;

/** The images of a pattern, in the order of their textures. */
const MAPS = {
  colour: (name: string): TextureImage => {
    const texture = textureOf(name);
    return name === RUST ? rustPicture(texture) : { size: texture.size, channels: 1, data: texture.pixels };
  },
  normal: (name: string): TextureImage => normalMapOf(textureOf(name)),
  roughness: (name: string): TextureImage => roughnessMapOf(textureOf(name)),
};

const INVISIBLE: GLTF.IMaterial = {
  name: COLLIDER,
  pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0] },
  alphaMode: "MASK",
};

const encoded = new Map<string, Uint8Array>();

/** The PBR materials with these names, and the textures that they use, as parts of a glTF file. */
export async function paletteOf(
  names: readonly MaterialName[],
  textured: boolean,
  binary: Binary,
): Promise<Pick<GLTF.IGLTF, "materials" | "textures" | "images" | "samplers">> {
  const patterns = textured ? [...new Set(names.flatMap((name) => MATERIALS[name]?.texture ?? []))] : [];
  const materials = names.map((name) => name === COLLIDER ? INVISIBLE : materialOf(name, patterns));
  if (!patterns.length) return { materials };
  const { encode } = await import("fast-png");
  const images = patterns.flatMap((pattern) =>
    Object.entries(MAPS).map(([map, draw]) => {
      const name = map === "colour" ? pattern : `${pattern} ${map}`;
      if (!encoded.has(name)) {
        const { size, channels, data } = draw(pattern);
        encoded.set(name, encode({ width: size, height: size, channels, data }));
      }
      return { name, mimeType: "image/png", bufferView: binary.image(encoded.get(name)!) };
    })
  );
  const textures = images.map((_, source) => ({ source, sampler: 0 }));
  return { materials, textures, images, samplers: [{ magFilter: LINEAR, minFilter: MIPMAPPED }] };
}

function materialOf(name: MaterialName, patterns: readonly string[]): GLTF.IMaterial {
  const { colour, roughness, metalness = 0, opacity = 1, emissive, texture = "" } = MATERIALS[name];
  const pattern = patterns.indexOf(texture);
  const maps = Object.keys(MAPS);
  const [baseColorTexture, normalTexture, metallicRoughnessTexture] = maps.map((_, i) =>
    pattern < 0 ? undefined : { index: maps.length * pattern + i }
  );
  // The one grey of a roughness map multiplies the metalness too.
  const factor = (value: number): number => pattern < 0 ? value : Math.min(1, rounded(value / MEAN_ROUGHNESS));
  return {
    name,
    pbrMetallicRoughness: {
      baseColorFactor: [...linearColour(colour), opacity],
      baseColorTexture,
      metallicFactor: factor(metalness),
      roughnessFactor: factor(roughness),
      metallicRoughnessTexture,
    },
    normalTexture,
    emissiveFactor: emissive ? linearColour(colour) : undefined,
    alphaMode: opacity < 1 ? "BLEND" : name === RUST && pattern >= 0 ? "MASK" : undefined,
    alphaCutoff: name === RUST && pattern >= 0 ? RUST_CUTOFF : undefined,
  };
}
