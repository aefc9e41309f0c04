import type { Building } from "../model/building.ts";
import { houseSystemOf } from "./choices.ts";
import type { AirDesign } from "./design.ts";
import { blockSystems } from "./recipes/block.ts";
import { furnaceSystem } from "./recipes/furnace.ts";
import { houseHeatRecovery } from "./recipes/heat_recovery.ts";
import type { Survey } from "./survey.ts";

/** Chooses the systems that suit a building's rooms, and says what each unit serves and where it could stand. */
export function designSystems(survey: Survey): AirDesign {
  const { shafts, options } = survey.building;
  if (!isHouse(survey.building)) return blockSystems(survey, shafts);
  return (houseSystemOf(options) === "furnace" ? furnaceSystem : houseHeatRecovery)(survey, shafts[0]);
}

function isHouse({ storeys }: Building): boolean {
  return storeys.at(-1)?.kind === "attic";
}
