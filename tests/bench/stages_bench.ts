import { addAir } from "../../lib/air/add_air.ts";
import { check } from "../../lib/check/check.ts";
import { addAccess } from "../../lib/fabric/add_access.ts";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addLights } from "../../lib/fabric/add_lights.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { addRoof } from "../../lib/fabric/roof/add_roof.ts";
import { furnish } from "../../lib/furnish/furnish.ts";
import { Refusal } from "../../lib/model/errors.ts";
import { resolveOptions } from "../../lib/model/options.ts";
import { planHouse } from "../../lib/plan/house/plan_house.ts";
import { type BenchRow, median, timeOf } from "./measure.ts";

const WARM_UPS = 2000, HOUSES = 1000;
const STAGES = {
  resolveOptions,
  planHouse,
  assemble,
  addRoof,
  addDoors,
  addWindows,
  addAccess,
  addLights,
  addAir,
  furnish,
  check,
};

export default function (): BenchRow[] {
  const stages = Object.entries(STAGES).map(([name, run]) => ({ name, run, times: [] as number[] }));
  for (let seed = 0; seed < WARM_UPS + HOUSES; seed++) {
    let value: unknown = { seed };
    try {
      for (const { run, times } of stages) times.push(timeOf(() => value = run(value as never)));
    } catch (error) {
      // `generate` would plan this house again, with its furnace elsewhere.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return stages.map(({ name, times }) => ({ work: `A house's ${name}`, ours: median(times.slice(WARM_UPS)) }));
}
