import type { Building } from "../model/building.ts";
import type { Options } from "../model/options.ts";
import { generate } from "./generate.ts";

/**
 * Generates a tower: a lobby with shops, an office base, a shaft of offices or homes, and a set-back crown.
 *
 * @example
 * ```ts
 * import { generateTower } from "@ductwright/ductwright";
 *
 * console.log(generateTower({ seed: 1, storeys: 6 }).storeys.map(({ name }) => name));
 * ```
 */
export function generateTower(options: Options = {}): Building {
  return generate({ ...options, type: "tower" });
}
