import { growRegion } from "../air/grown/grow_ducts.ts";
import type { Building } from "../model/building.ts";
import { typeOf } from "../model/building_type.ts";
import { showBuilding } from "../model/display.ts";
import { type BuildingType, type Options, type ResolvedOptions, resolveOptions } from "../model/options.ts";
import { planApartments, planOffice, planTower } from "../plan/block/tiers.ts";
import { generateBlock } from "./block.ts";
import { generateFactory } from "./factory.ts";
import { generateHouse } from "./house.ts";

const RECIPES: Record<BuildingType, (options: ResolvedOptions) => Building> = {
  house: generateHouse,
  office: (options) => generateBlock(options, planOffice),
  apartments: (options) => generateBlock(options, planApartments),
  tower: (options) => generateBlock(options, planTower),
  factory: generateFactory,
  region: growRegion,
};

/** Generates a furnished, ducted building. The same options always give the same building. */
export function generate(options: Options = {}): Building {
  return build(resolveOptions(options));
}

/** As `generate`, for options that are already resolved. */
export function build(options: ResolvedOptions): Building {
  return showBuilding(RECIPES[typeOf(options)](options));
}
