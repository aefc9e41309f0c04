import type { MaterialName } from "../../model/fabric.ts";
import { MATERIALS } from "../../model/materials.ts";

const RUST = "#7a3d1c";

/** Linear RGBA vertex colours that turn a material toward the colour of rust, by each vertex's share of it. */
export function rustColours(material: MaterialName, rust: Float32Array): Uint8Array<ArrayBuffer> {
  const base = linearColour(MATERIALS[material].colour);
  const colours = new Uint8Array(4 * rust.length).fill(255);
  const tint = linearColour(RUST).map((part, i) => Math.min(1, part / base[i]));
  for (let i = 0; i < rust.length; i++) {
    for (let channel = 0; channel < 3; channel++) colours[4 * i + channel] *= 1 + (tint[channel] - 1) * rust[i];
  }
  return colours;
}

/** An sRGB colour such as `#aabbcc` as linear red, green and blue, to four places. */
export function linearColour(colour: string): [number, number, number] {
  const channel = (at: number): number => {
    const value = parseInt(colour.slice(at, at + 2), 16) / 255;
    return Math.round(1e4 * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)) / 1e4;
  };
  return [channel(1), channel(3), channel(5)];
}
