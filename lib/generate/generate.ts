import type { FittedAir } from "../air/add_air.ts";
import { growRegion } from "../air/grown/grow_ducts.ts";
import { furnish } from "../furnish/furnish.ts";
import type { Building } from "../model/building.ts";
import { typeOf } from "../model/building_type.ts";
import { showBuilding } from "../model/display.ts";
import { type BuildingType, type Options, type ResolvedOptions, resolveOptions } from "../model/options.ts";
import { planApartments, planOffice, planTower } from "../plan/block/tiers.ts";
import { prepareBlock } from "./block.ts";
import { generateFactory } from "./factory.ts";
import { prepareHouse } from "./house.ts";

/** Finishes a building with the ducts of a router. */
export type Finish = FittedAir["by"];

const RECIPES: Record<BuildingType, (options: ResolvedOptions) => Finish> = {
  house: (options) => furnished(prepareHouse(options)),
  office: (options) => furnished(prepareBlock(options, planOffice)),
  apartments: (options) => furnished(prepareBlock(options, planApartments)),
  tower: (options) => furnished(prepareBlock(options, planTower)),
  // Their ducts are grown, and no router has a part in that.
  factory: (options) => () => showBuilding(generateFactory(options)),
  region: (options) => () => showBuilding(growRegion(options)),
};

/**
 * Generates a furnished, ducted building. The same options always give the same building.
 *
 * @example
 * ```ts
 * import { generate } from "@ductwright/ductwright";
 *
 * const house = generate({ type: "house", seed: 7, storeys: 2 });
 * console.log(house.spaces.map(({ name }) => name));
 * ```
 */
export function generate(options: Options = {}): Building {
  const resolved = resolveOptions(options);
  return prepareBuilding(resolved)(resolved.router);
}

/** Does the part of `generate` that is the same for every router, so that routers can be compared on one plan. */
export function prepareBuilding(options: ResolvedOptions): Finish {
  return RECIPES[typeOf(options)](options);
}

// Furniture goes in last, around the vents and the ducts.
function furnished({ by }: FittedAir): Finish {
  return (router) => furnish(by(router));
}
