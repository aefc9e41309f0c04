import type { Building } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import { readJson } from "./files.ts";

/** Reads a model that was saved as .json. It exports to the same bytes as the building that was saved. */
export async function load(path: string): Promise<Building> {
  const { validBuilding } = await import("../model/validate.ts");
  return showBuilding(validBuilding(await readJson(path), path));
}
