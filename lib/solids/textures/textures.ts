import { PATTERNS, PLAIN_PATTERNS } from "./patterns.ts";

/** A square, seamless tile. Its rows start from v = 0. */
export interface Texture {
  /** Its side, in pixels. */
  readonly size: number;
  /** One sRGB grey a pixel, which multiplies a material's colour. */
  readonly pixels: Uint8Array;
  /** One height a pixel, in thousandths of the tile's side. */
  readonly heights: Float32Array;
}

/** The bytes of a square image, row by row. */
export interface TextureImage {
  readonly size: number;
  readonly channels: number;
  readonly data: Uint8Array;
}

/** The mean of a roughness map, by which a material's roughness is divided to keep it as it is. */
export const MEAN_ROUGHNESS = 0.9;

const SIZE = 256;
const GREY_STEP = 2; // Too fine to see, and the tile packs smaller.
const NORMAL_STEP = 4;

const drawn = new Map<string, Texture>();

/** The tile of a pattern, which a material names as its `texture`. It is drawn once, and is always the same. */
export function textureOf(name: string): Texture {
  let texture = drawn.get(name);
  if (texture) return texture;
  const size = PLAIN_PATTERNS.includes(name) ? SIZE / 2 : SIZE;
  const surface = PATTERNS[name]();
  const pixels = new Uint8Array(size * size);
  const heights = new Float32Array(size * size);
  for (let i = 0; i < pixels.length; i++) {
    const sample = surface((i % size + 0.5) / size, (Math.floor(i / size) + 0.5) / size);
    pixels[i] = 255 - GREY_STEP * Math.round((1 - Math.max(0.01, sample[0])) * 255 / GREY_STEP);
    heights[i] = sample[1];
  }
  drawn.set(name, texture = { size, pixels, heights });
  return texture;
}

/** The slopes of a tile as a normal map. As in glTF, red points along u and green against v. */
export function normalMapOf({ size, heights }: Pick<Texture, "size" | "heights">): TextureImage {
  const data = new Uint8Array(3 * size * size);
  const perPixel = size / 2000;
  const byte = (value: number): number => Math.min(255, 128 + NORMAL_STEP * Math.round(value * 127 / NORMAL_STEP));
  for (let y = 0, i = 0; y < size; y++) {
    const row = y * size;
    const before = (y + size - 1) % size * size;
    const after = (y + 1) % size * size;
    for (let x = 0; x < size; x++) {
      const red = (heights[row + (x + size - 1) % size] - heights[row + (x + 1) % size]) * perPixel;
      const green = (heights[after + x] - heights[before + x]) * perPixel;
      const length = Math.sqrt(red * red + green * green + 1);
      data[i++] = byte(red / length);
      data[i++] = byte(green / length);
      data[i++] = byte(1 / length);
    }
  }
  return { size, channels: 3, data };
}

/** A map of half the size, which is roughest where the tile is darkest: in joints, seams and dull patches. */
export function roughnessMapOf({ size, pixels }: Texture): TextureImage {
  const half = size / 2;
  const mean = pixels.reduce((sum, grey) => sum + grey) / pixels.length;
  const data = new Uint8Array(half * half).map((_, i) => {
    const darker = mean - pixels[2 * Math.floor(i / half) * size + 2 * (i % half)];
    return Math.max(0, Math.min(255, GREY_STEP * Math.round((255 * MEAN_ROUGHNESS + 2 * darker) / GREY_STEP)));
  });
  return { size: half, channels: 1, data };
}
