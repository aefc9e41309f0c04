import { generate } from "../../lib/generate/generate.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Options } from "../../lib/model/options.ts";

/** A name with everything that a format may have to escape. */
export const ODD_NAME = "Zoë's \\ 屋🏠 ');#1=";

const rectangle = (x: number, y: number) => ({ outer: [[0, 0], [x, 0], [x, y], [0, y]] as [number, number][] });

/** Small buildings of each type. The house stands turned and away from the origin, with one wall at a slant. */
export const SAMPLES = {
  house: {
    type: "house",
    seed: 3,
    name: ODD_NAME,
    storeys: 2,
    footprint: { outer: [[100, 50], [109.6, 57.2], [105.3, 65.2], [94.6, 57.2]] },
  },
  apartments: { type: "apartments", seed: 2, storeys: 2, footprint: rectangle(22, 14) },
  office: { type: "office", seed: 2, storeys: 1, footprint: rectangle(22, 14) },
  tower: { type: "tower", seed: 2, storeys: 3, footprint: rectangle(24, 22) },
  factory: { type: "factory", seed: 2, footprint: rectangle(24, 16) },
  region: {
    type: "region",
    seed: 2,
    region: {
      volume: { shape: "box", centre: [0, 0, 3], size: [16, 10, 6] },
      obstacles: [{ volume: { shape: "cylinder", from: [2, 1, 0], to: [2, 1, 4], radius: 1 }, connecting: true }],
    },
    ducts: { branches: { flexible: true }, trunks: { insulation: 0.04 } },
  },
} satisfies Record<string, Options>;

/** The names of the samples. */
export const TYPES = Object.keys(SAMPLES) as (keyof typeof SAMPLES)[];

const made = new Map<string, Building>();

/** A sample, generated once. */
export function sample(type: keyof typeof SAMPLES): Building {
  return made.get(type) ?? made.set(type, generate(SAMPLES[type])).get(type)!;
}
