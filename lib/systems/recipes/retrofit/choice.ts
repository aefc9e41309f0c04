import { Refusal } from "../../../model/errors.ts";
import { ShaftRefusal } from "../../choices.ts";
import type { AirDesign } from "../../design.ts";
import { designSystems } from "../../design_air.ts";
import { Survey } from "../../survey.ts";
import { wantsAir } from "./flows.ts";
import { retrofitSystems } from "./retrofit.ts";

const LEAST_VOID = { ventilation: 0.3, vav: 0.45 } as const; // m

/**
 * The designs that could suit a building that was read from a file, the best first. One with shafts and ceiling voids
 * gets what a generated block does. Next come a few large units that hang on each storey, and then many small ones.
 */
export function* ownBuildingDesigns(survey: Survey): Generator<AirDesign> {
  const { name, storeys, spaces, shafts, source, options: { air: { system, plant } } } = survey.building;
  const floors = storeys.filter(({ kind }) => kind === "floor");
  if (system === "furnace") {
    throw new Refusal('air.system is "furnace", which is for generated houses. Use heat-recovery, outdoor-air or vav.');
  }
  const wished = source!.units.length > 0 || spaces.some(({ airflow }) => airflow !== undefined);
  if (system === "vav") {
    if (wished) {
      throw new Refusal('air.system "vav" takes no units and no airflows. Leave them out, or use outdoor-air.');
    }
    if (!floors.length) {
      throw new Refusal(`air.system "vav" has no room to serve in ${name}. Give the uses of its rooms in rooms.`);
    }
    const low = floors.find(({ voidDepth }) => voidDepth < LEAST_VOID.vav);
    if (!low) return yield designSystems(survey);
    throw new Refusal(
      `air.system "vav" needs a void of ${LEAST_VOID.vav} m over the ceilings, and ${low.name} of ${name} has ` +
        `${low.voidDepth.toFixed(2)} m. Use heat-recovery or outdoor-air, whose ducts are a fifth of the size.`,
    );
  }
  const hasHomes = spaces.some(({ dwelling }) => dwelling !== undefined);
  const suits = shafts.length && !wished && (hasHomes || system !== "heat-recovery") &&
    floors.every(({ voidDepth }) => voidDepth >= LEAST_VOID.ventilation);
  try {
    const planned = suits && designSystems(survey);
    if (planned) yield planned;
    if (planned && !plant && planned.units.some(({ hung, sites }) => !hung && sites[0].space)) {
      const { options } = survey.building;
      yield designSystems(
        new Survey({ ...survey.building, options: { ...options, air: { ...options.air, plant: "roof" } } }),
      );
    }
  } catch (error) {
    // Shafts that are too small for the air are of no use, and the building is then one without any.
    if (!(error instanceof ShaftRefusal)) throw error;
  }
  if (plant && suits) return;
  if (plant) {
    throw new Refusal(`air.plant needs shafts, and ${name} has none to use. Name the rooms of your units in units.`);
  }
  const hasCommonRooms = spaces.some((room) => room.dwelling === undefined && wantsAir(room));
  if (system === "outdoor-air" && !hasCommonRooms && !suits) {
    throw new Refusal(
      `air.system "outdoor-air" needs shafts to serve dwellings, and ${name} has none to use. Use heat-recovery.`,
    );
  }
  if (system !== "heat-recovery" && hasCommonRooms) yield retrofitSystems(survey, "storey");
  if (system === "outdoor-air") return;
  yield retrofitSystems(survey, "rooms");
  yield retrofitSystems(survey, "neighbours");
}
