import { addAir } from "../air/add_air.ts";
import { addDoors } from "../fabric/add_doors.ts";
import { addLights } from "../fabric/add_lights.ts";
import { addWindows } from "../fabric/add_windows.ts";
import { assemble } from "../fabric/assemble.ts";
import { addRoof } from "../fabric/roof/add_roof.ts";
import { furnish } from "../furnish/furnish.ts";
import type { Building } from "../model/building.ts";
import type { ResolvedOptions } from "../model/options.ts";
import { planHouse } from "../plan/house/plan_house.ts";

/** The recipe for a house. */
export function generateHouse(options: ResolvedOptions): Building {
  const shell = addRoof(assemble(planHouse(options)));
  const lit = addLights(addWindows(addDoors(shell)));
  return furnish(addAir(lit));
}
