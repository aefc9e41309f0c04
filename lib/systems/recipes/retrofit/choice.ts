import { Refusal } from "../../../model/errors.ts";
import { ShaftRefusal } from "../../choices.ts";
import type { AirDesign } from "../../design.ts";
import type { Survey } from "../../survey.ts";
import { retrofitSystems } from "./retrofit.ts";

const LEAST_VOID = { ventilation: 0.3, vav: 0.45 } as const; // m

/**
 * The systems for a building that was read from a file. One that has shafts and ceiling voids gets what a generated
 * block does, from `planned`. So does one for which VAV is asked. Any other gets units that need neither.
 */
export function ownBuildingSystems(survey: Survey, planned: () => AirDesign): AirDesign {
  const { name, storeys, spaces, shafts, source, options: { air: { system, plant } } } = survey.building;
  const floors = storeys.filter(({ kind }) => kind === "floor");
  if (system === "furnace") {
    throw new Refusal('air.system is "furnace", which is for generated houses. Use heat-recovery, outdoor-air or vav.');
  }
  if (system === "vav") {
    const low = floors.find(({ voidDepth }) => voidDepth < LEAST_VOID.vav);
    if (!low) return planned();
    throw new Refusal(
      `air.system "vav" needs a void of ${LEAST_VOID.vav} m over the ceilings, and ${low.name} of ${name} has ` +
        `${low.voidDepth.toFixed(2)} m. Use heat-recovery or outdoor-air, whose ducts are a fifth of the size.`,
    );
  }
  const hasHomes = spaces.some(({ dwelling }) => dwelling !== undefined);
  const wished = source!.units.length > 0 || spaces.some(({ airflow }) => airflow !== undefined);
  const suits = shafts.length && !wished && (hasHomes || system !== "heat-recovery") &&
    floors.every(({ voidDepth }) => voidDepth >= LEAST_VOID.ventilation);
  try {
    if (suits) return planned();
  } catch (error) {
    // Shafts that are too small for the air are of no use, and the building is then one without any.
    if (!(error instanceof ShaftRefusal)) throw error;
  }
  if (plant) {
    throw new Refusal(`air.plant needs shafts, and ${name} has none to use. Name the rooms of your units in units.`);
  }
  return retrofitSystems(survey, system ?? "heat-recovery");
}
