import type { Building } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import { Refusal } from "../model/errors.ts";
import { readJson } from "./files.ts";

/**
 * Reads a model that was saved as .json. It exports to the same bytes as the building that was saved.
 *
 * @example
 * ```ts
 * import { check, generate, load, save } from "@ductwright/ductwright";
 *
 * await save(generate({ seed: 7 }), "house.json");
 * console.log(check(await load("house.json")).faults);
 * ```
 */
export async function load(path: string): Promise<Building> {
  if (/\.(ifc|glb|gltf)$/i.test(path)) {
    throw new Refusal(
      `${path} is an export, and only a saved model can be loaded. Name the building's .json file, or give an architect's model to --model or readBuilding.`,
    );
  }
  const { validBuilding } = await import("../model/validate.ts");
  return showBuilding(validBuilding(await readJson(path), path));
}
