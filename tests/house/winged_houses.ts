import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addLights } from "../../lib/fabric/add_lights.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { addRoof } from "../../lib/fabric/roof/add_roof.ts";
import { unionOf } from "../../lib/geometry/booleans.ts";
import { polygonOf, rectangle, type Ring } from "../../lib/geometry/polygon.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Options } from "../../lib/model/options.ts";
import { cell, planOf } from "../fabric/sample_plan.ts";

/** What stands against the house. */
export interface Annexes {
  readonly wings?: readonly Ring[];
  readonly porches?: readonly Ring[];
}

/** The outline of the part that has two storeys. */
export const BODY = rectangle([0, 0], [10, 8]);

/** A house on `BODY`, 3 m a storey, with a hall down its middle. One bedroom has no wall but the south one. */
export function wingedHouse({ wings = [], porches = [] }: Annexes, house: Options["house"], storeys = 2): Building {
  const rooms = [
    cell("hall", rectangle([0, 3.3], [10, 4.7])),
    cell("bedroom", rectangle([0, 0], [3.5, 3.3])),
    cell("bedroom", rectangle([3.5, 0], [6.5, 3.3]), { name: "Middle bedroom" }),
    cell("bedroom", rectangle([6.5, 0], [10, 3.3])),
    cell("living", rectangle([0, 4.7], [10, 8])),
  ];
  const plan = planOf(BODY, rooms, { house }, storeys);
  const [ground, ...upper] = plan.storeys.map((storey) => ({
    ...storey,
    corridors: [[[0.25, 4], [9.75, 4]] as const],
  }));
  const [outline] = unionOf([BODY, ...wings].map((ring) => polygonOf(ring)));
  const spaces = [
    ...rooms,
    ...wings.map((ring) => cell("utility", ring)),
    ...porches.map((ring) => cell("porch", ring)),
  ];
  const shell = assemble({ ...plan, storeys: [{ ...ground, plan: "ground", outline, spaces }, ...upper] });
  return addLights(addWindows(addDoors(addRoof(shell))));
}
