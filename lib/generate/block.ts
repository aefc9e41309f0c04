import { fitAir, type FittedAir } from "../air/add_air.ts";
import { addAccess } from "../fabric/add_access.ts";
import { addDoors } from "../fabric/add_doors.ts";
import { addLights } from "../fabric/add_lights.ts";
import { addWindows } from "../fabric/add_windows.ts";
import { assemble } from "../fabric/assemble.ts";
import { addFrame } from "../fabric/frame.ts";
import type { Repair } from "../model/air.ts";
import { Refusal } from "../model/errors.ts";
import type { ResolvedOptions } from "../model/options.ts";
import type { BuildingPlan } from "../plan/plan.ts";
import { withRoomForAir } from "../systems/design_air.ts";
import type { ExtraRoom } from "../systems/reserve.ts";

const MOST_EXTRA_SHAFTS = 2;

type Planner = (options: ResolvedOptions, extra: ExtraRoom) => BuildingPlan;

/**
 * Plans and builds a block, up to its air design. Where the ducts of its shafts do not all fit over its corridors, it
 * gets another shaft, which makes every main shorter and smaller. Congestion that was asked for is not relieved.
 */
export function prepareBlock(options: ResolvedOptions, planner: Planner): FittedAir {
  let best = { ...withShafts(options, planner, 0), shafts: 0 };
  for (let shafts = 1; best.missed && !options.air.congestion && shafts <= MOST_EXTRA_SHAFTS; shafts++) {
    try {
      const next = withShafts(options, planner, shafts);
      if (next.missed < best.missed) best = { ...next, shafts };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  const by: FittedAir["by"] = (router) => {
    const building = best.by(router);
    const { air, shafts } = building;
    const added = shafts.slice(shafts.length - best.shafts).map(({ id }): Repair => ({
      kind: "shaft-added",
      part: id,
    }));
    return added.length ? { ...building, air: { ...air, repairs: [...air.repairs, ...added] } } : building;
  };
  return { missed: best.missed, by };
}

// The frame comes after the doors, so that its columns avoid them.
function withShafts(options: ResolvedOptions, planner: Planner, shafts: number): FittedAir {
  return withRoomForAir((surplus) => {
    const plan = planner(options, { surplus, shafts });
    const shell = addFrame(addDoors(assemble(plan)), plan);
    return fitAir(addLights(addAccess(addWindows(shell))));
  });
}
