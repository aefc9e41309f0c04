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
import type { BuildingPlan } from "../plan/plan.ts";
import { withRoomForAir } from "../systems/design_air.ts";

/** Plans, builds, ducts and furnishes a block. The frame comes after the doors, so that its columns avoid them. */
export function generateBlock(
  options: ResolvedOptions,
  planner: (options: ResolvedOptions, surplus: number) => BuildingPlan,
): Building {
  return withRoomForAir((surplus) => {
    const plan = planner(options, surplus);
    const shell = addFrame(addDoors(assemble(plan)), plan);
    return furnish(addAir(addLights(addAccess(addWindows(shell)))));
  });
}
