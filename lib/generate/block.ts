import { addAir } from "../air/add_air.ts";
import { addAccess } from "../fabric/add_access.ts";
import { addDoors } from "../fabric/add_doors.ts";
import { addLights } from "../fabric/add_lights.ts";
import { addWindows } from "../fabric/add_windows.ts";
import { assemble } from "../fabric/assemble.ts";
import { addFrame } from "../fabric/frame.ts";
import { furnish } from "../furnish/furnish.ts";
import type { Building } from "../model/building.ts";
import type { ResolvedOptions } from "../model/options.ts";
import { planApartments, planOffice } from "../plan/block/tiers.ts";
import type { BuildingPlan } from "../plan/plan.ts";

/** Builds, ducts and furnishes a planned block. The frame comes after the doors, so that its columns avoid them. */
export function buildBlock(plan: BuildingPlan): Building {
  const shell = addFrame(addDoors(assemble(plan)), plan);
  return furnish(addAir(addLights(addAccess(addWindows(shell)))));
}

/** The recipe for an office. */
export function generateOffice(options: ResolvedOptions): Building {
  return buildBlock(planOffice(options));
}

/** The recipe for an apartment block. */
export function generateApartments(options: ResolvedOptions): Building {
  return buildBlock(planApartments(options));
}
