import { mapMeshes } from "../../solids/meshes.ts";
import type { Body, Mesh } from "../../solids/solid.ts";
import type { Texture, TextureImage } from "../../solids/textures/textures.ts";

// Plain glTF cannot mix two textures by a vertex value. But it multiplies the alpha of a texture by that of the vertex
// colour, and cuts away what falls under a limit. So rust is a coat over the metal, whose patches grow with that alpha.

/** The name of the coat's material. */
export const RUST = "rust";

/** The alpha under which the coat is cut away. It is low, so that a reader which blends instead shows clean metal clean. */
export const RUST_CUTOFF = 0.1;

const RUSTING = ["sheetMetal", "spiralMetal", "metal"];
const THICKNESS = 0.0015; // m
const COVER = 0.55; // The alpha of a vertex that is wholly rusted. Some metal still shows there.

/** The coat over the sheet metal of a weathered part. It is handed over as `mapMeshes` does it. */
export function mapRustCoat<T>(body: Body, use: (mesh: Mesh) => T): T[] {
  const shapes = body.shapes.filter(({ material }) => RUSTING.includes(material));
  const [x, y, z] = body.frame.origin;
  return mapMeshes({ ...body, shapes: shapes.map((shape) => ({ ...shape, material: RUST })) }, (mesh) => {
    const { positions, normals, uvs } = mesh;
    for (let i = 0; i < positions.length; i++) positions[i] += THICKNESS * normals[i];
    // Each part shows another place of the pattern.
    for (let i = 0; i < uvs.length; i++) uvs[i] += (i % 2 ? x + z : y + z) % 1;
    return use(mesh);
  });
}

/** White vertex colours, whose alpha says how far each vertex is rusted. */
export function rustCoatColours(rust: Float32Array): Uint8Array {
  const colours = new Uint8Array(4 * rust.length).fill(255);
  rust.forEach((amount, i) => colours[4 * i + 3] = 255 * RUST_CUTOFF * (COVER / RUST_CUTOFF) ** amount);
  return colours;
}

/** The pattern of rust with an alpha, which is highest where it is darkest. */
export function rustPicture({ size, pixels }: Texture): TextureImage {
  const lightest = pixels.reduce((most, grey) => Math.max(most, grey));
  const darkest = pixels.reduce((least, grey) => Math.min(least, grey));
  const data = new Uint8Array(4 * pixels.length);
  pixels.forEach((grey, i) => {
    const depth = (lightest - grey) / (lightest - darkest);
    data.fill(grey, 4 * i, 4 * i + 3)[4 * i + 3] = 255 * RUST_CUTOFF ** (1 - depth);
  });
  return { size, channels: 4, data };
}
