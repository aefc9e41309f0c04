import type { GLTF } from "@gltf-transform/core";
import type { MaterialName } from "../../model/fabric.ts";
import { MATERIALS } from "../../model/materials.ts";
import { linearColour } from "../../solids/textures/rust.ts";
import { textureOf } from "../../solids/textures/textures.ts";
import type { Binary } from "./binary.ts";

const LINEAR = 9729, MIPMAPPED = 9987; // WebGL's filters. A sampler repeats by default.

const encoded = new Map<string, Uint8Array>();

/** The PBR materials with these names, and the textures that they use, as parts of a glTF file. */
export async function paletteOf(
  names: readonly MaterialName[],
  textured: boolean,
  binary: Binary,
): Promise<Pick<GLTF.IGLTF, "materials" | "textures" | "images" | "samplers">> {
  const patterns = textured ? [...new Set(names.flatMap((name) => MATERIALS[name].texture ?? []))] : [];
  const materials = names.map((name): GLTF.IMaterial => {
    const { colour, roughness, metalness = 0, opacity = 1, emissive, texture } = MATERIALS[name];
    return {
      name,
      pbrMetallicRoughness: {
        baseColorFactor: [...linearColour(colour), opacity],
        baseColorTexture: textured && texture ? { index: patterns.indexOf(texture) } : undefined,
        metallicFactor: metalness,
        roughnessFactor: roughness,
      },
      emissiveFactor: emissive ? linearColour(colour) : undefined,
      alphaMode: opacity < 1 ? "BLEND" : undefined,
    };
  });
  if (!patterns.length) return { materials };
  const { encode } = await import("fast-png");
  const images = patterns.map((name) => {
    const { size, pixels } = textureOf(name);
    if (!encoded.has(name)) encoded.set(name, encode({ width: size, height: size, channels: 1, data: pixels }));
    return { name, mimeType: "image/png", bufferView: binary.image(encoded.get(name)!) };
  });
  const textures = patterns.map((_, source) => ({ source, sampler: 0 }));
  return { materials, textures, images, samplers: [{ magFilter: LINEAR, minFilter: MIPMAPPED }] };
}
