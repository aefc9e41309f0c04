import type { Building } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import { type Options, resolveOptions } from "../model/options.ts";
import { planTower } from "../plan/block/tiers.ts";
import { generateBlock } from "./block.ts";

/** Generates a tower: a lobby with shops, an office base, a shaft of offices or homes, and a set-back crown. */
export function generateTower(options: Options = {}): Building {
  return showBuilding(generateBlock(resolveOptions({ ...options, type: "tower" }), planTower));
}
