import { fitAir, type FittedAir } from "../air/add_air.ts";
import { addAccess } from "../fabric/add_access.ts";
import { addDoors } from "../fabric/add_doors.ts";
import { addLights } from "../fabric/add_lights.ts";
import { addWindows } from "../fabric/add_windows.ts";
import { assemble } from "../fabric/assemble.ts";
import { addRoof } from "../fabric/roof/add_roof.ts";
import { Refusal } from "../model/errors.ts";
import type { ResolvedOptions } from "../model/options.ts";
import { planHouse } from "../plan/house/plan_house.ts";
import { housePlantOf, PlantRefusal, ShaftRefusal } from "../systems/choices.ts";
import { withRoomForAir } from "../systems/design_air.ts";

/** The recipe for a house, up to its air design. A furnace that the seed put where it does not fit goes elsewhere. */
export function prepareHouse(options: ResolvedOptions): FittedAir {
  let tried = options;
  for (let attempt = 0; attempt < 2; attempt++) {
    try {
      return withRoomForAir((surplus) => buildHouse(tried, surplus));
    } catch (error) {
      // The ducts of a large floor may have room only in the attic.
      const isCramped = error instanceof ShaftRefusal && attempt === 0 && housePlantOf(options) !== "attic";
      const plant = error instanceof PlantRefusal ? error.instead : isCramped ? "attic" : undefined;
      if (!plant || options.air.plant) throw error;
      tried = { ...options, air: { ...options.air, plant } };
    }
  }
  throw new Refusal(
    "The roof leaves no room for the ducts of one furnace, in the attic or from a shaft. Use a wider " +
      "house.rafterSpacing, or for a very large house the type apartments or office.",
  );
}

function buildHouse(options: ResolvedOptions, surplus: number): FittedAir {
  const shell = addRoof(assemble(planHouse(options, surplus)));
  const lit = addLights(addAccess(addWindows(addDoors(shell))));
  return fitAir(lit);
}
