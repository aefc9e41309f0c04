import { PATTERNS } from "./patterns.ts";

/** A square, seamless tile of sRGB greys that multiply a material's colour. */
export interface Texture {
  /** Its side, in pixels. */
  readonly size: number;
  /** One byte a pixel, row by row from v = 0. */
  readonly pixels: Uint8Array;
}

const SIZE = 256;
const GREY_STEP = 2; // Too fine to see, and the tile packs smaller.

const drawn = new Map<string, Texture>();

/** The tile of a pattern, which a material names as its `texture`. It is drawn once, and is always the same. */
export function textureOf(name: string): Texture {
  let texture = drawn.get(name);
  if (texture) return texture;
  const brightness = PATTERNS[name](), pixels = new Uint8Array(SIZE * SIZE);
  for (let i = 0; i < pixels.length; i++) {
    const value = brightness((i % SIZE + 0.5) / SIZE, (Math.floor(i / SIZE) + 0.5) / SIZE);
    pixels[i] = 255 - GREY_STEP * Math.round((1 - Math.max(0.01, value)) * 255 / GREY_STEP);
  }
  drawn.set(name, texture = { size: SIZE, pixels });
  return texture;
}
