import type { Building } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import { Refusal } from "../model/errors.ts";
import { houseDuctShapeOf } from "../plan/reserve.ts";
import { addBlockAir } from "./block/block_air.ts";
import { ductworkOf } from "./envelopes.ts";
import { hangDucts, type Support } from "./hangers.ts";
import { cutHoles } from "./holes.ts";
import { ductHouse } from "./house/house_air.ts";
import { type Sizer, sizerFor, type SizingRules, VELOCITY_CAPS } from "./sizing.ts";
import { Works } from "./works.ts";

const FRICTION_RATE = { house: 0.65, block: 0.8 } as const; // Pa/m

/**
 * Gives a house, an office, an apartment block or a tower its vents, air movers and sized ducts, with their holes and
 * hangers. It replaces any air system that the building has. Call it after `addLights` and before `furnish`.
 */
export function addAir(building: Building): Building {
  const sizer = sizerFor(sizingRules(building));
  const works = building.type === "house" ? ductHouse(building, sizer) : ductBlock(building, sizer);
  const air = works.finish(), ducts = ductworkOf(air.parts);
  const hangers = hangDucts({ ...building, air }, ducts, supportOf(building));
  return showBuilding({ ...building, air: { ...air, hangers }, holes: cutHoles(building, ducts) });
}

function ductBlock(building: Building, sizer: Sizer): Works {
  if (!building.shafts.length) {
    throw new Refusal(`addAir needs a shaft for its risers, and this ${building.type} has none.`);
  }
  const works = new Works(building, sizer);
  addBlockAir(works);
  return works;
}

function sizingRules({ type, options }: Building): SizingRules {
  const kind = type === "house" ? "house" : "block", { frictionRate = FRICTION_RATE[kind], sizes } = options.air;
  const shape = kind === "house" ? houseDuctShapeOf(options) : undefined;
  return {
    frictionRate,
    caps: VELOCITY_CAPS[kind],
    sizes,
    shapes: { main: shape ?? "rectangular", branch: shape ?? "round" },
  };
}

// Rods reach the slab overhead. In an attic, ducts stand on the floor.
function supportOf({ storeys, slabs }: Building): Support {
  const heights = new Map<number, number>();
  for (const { level, kind, elevation, height } of storeys) {
    const above = slabs.find((slab) => slab.kind !== "ceiling" && Math.abs(slab.top - elevation - height) < 1e-3);
    if (kind === "attic") heights.set(level, elevation);
    else if (above) heights.set(level, above.top - above.thickness);
  }
  return (storey) => heights.get(storey);
}
