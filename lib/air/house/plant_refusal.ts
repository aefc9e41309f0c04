import { Refusal } from "../../model/errors.ts";
import type { HousePlant } from "../../plan/reserve.ts";

/** A house's furnace or its ducts do not fit where `air.plant` puts them, but may fit with the plant `instead`. */
export class PlantRefusal extends Refusal {
  constructor(problem: string, readonly instead: HousePlant) {
    super(`${problem} Set air.plant to "${instead}".`);
  }
}
