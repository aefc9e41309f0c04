import { addHallAir } from "../air/grown/add_hall_air.ts";
import { addDoors } from "../fabric/add_doors.ts";
import { addLights } from "../fabric/add_lights.ts";
import { addWindows } from "../fabric/add_windows.ts";
import { assemble } from "../fabric/assemble.ts";
import { offsetOf } from "../geometry/booleans.ts";
import { polygonOf, rectangle } from "../geometry/polygon.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import type { ResolvedOptions } from "../model/options.ts";
import { streamOf } from "../model/random.ts";
import type { BuildingPlan } from "../plan/plan.ts";
import { siteOf } from "../plan/site.ts";
import { addLoadingDoors } from "./factory_doors.ts";
import { addTrusses, TRUSS_DEPTH } from "./factory_frame.ts";
import { addMachines } from "./factory_machines.ts";

const NARROWEST = 7; // m. Some part of a hall is this wide, to hold an air handler and a way past it.
const ROOF = 0.2; // m
// For each side of a seeded hall: a module in metres, and the fewest and the most of them.
const SEEDED = { length: [6, 5, 9], width: [3, 6, 10], height: [1, 8, 10] } as const;

/** A hall with columns, trusses, machines and tanks, and the supply and exhaust systems that are grown through it. */
export function generateFactory(options: ResolvedOptions): Building {
  if ((options.ducts.trunks.count ?? 2) < 2) {
    throw new Refusal("A factory needs a supply trunk and an exhaust trunk. Set ducts.trunks.count to 2 or more.");
  }
  const hall = addTrusses(assemble(planHall(options)));
  const { building, emitters } = addMachines(addLights(addWindows(addLoadingDoors(addDoors(hall)))));
  return addHallAir(building, emitters);
}

function planHall(options: ResolvedOptions): BuildingPlan {
  const { seed, footprint, storeys = 1, factory } = options;
  const random = streamOf(seed, "hall");
  if (storeys !== 1) throw new Refusal(`A factory is one hall, and cannot have ${storeys} storeys. Leave storeys out.`);
  const sized = (["length", "width"] as const).find((side) => factory[side] !== undefined);
  if (footprint && sized) {
    throw new Refusal(`factory.${sized} sizes a seeded hall, and a footprint was given too. Leave one of the two out.`);
  }
  const [length, width, height] = Object.values(SEEDED).map(([module, fewest, most]) =>
    module * random.integer(fewest, most)
  );
  const { site, outline } = footprint ? siteOf(footprint) : {
    site: { origin: [0, 0], angle: 0 } as const,
    outline: polygonOf(rectangle([0, 0], [factory.length ?? length, factory.width ?? width])),
  };
  if (footprint && !offsetOf([outline], -NARROWEST / 2).length) {
    throw new Refusal(`The footprint is nowhere ${NARROWEST} m wide, too small for a factory. Choose another type.`);
  }
  const heights = { ceilingHeight: (factory.height ?? height) - TRUSS_DEPTH, voidDepth: 0 };
  const storey = { level: 0, kind: "floor", outline, corridors: [], plan: "hall", ...heights } as const;
  const spaces = [{ use: "workshop", cell: outline, axis: 0 }] as const;
  const hall = { ...storey, beamDepth: TRUSS_DEPTH, slabThickness: ROOF, spaces };
  return { options, type: "factory", site, storeys: [hall], shafts: [] };
}
