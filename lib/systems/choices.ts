import type { SystemKind } from "../model/air.ts";
import { Refusal } from "../model/errors.ts";
import type { ResolvedOptions } from "../model/options.ts";
import { streamOf } from "../model/random.ts";

/** Where a house's furnace or heat-recovery unit stands. */
export type HousePlant = "attic" | "basement" | "crawlspace" | "closet";

/** Where the central units of a larger building stand: on its roof, or in a plant room on each storey. */
export type BlockPlant = "roof" | "room";

/** A house's unit or its ducts do not fit where `air.plant` puts them, but may fit with the plant `instead`. */
export class PlantRefusal extends Refusal {
  constructor(problem: string, readonly instead: HousePlant) {
    super(`${problem} Set air.plant to "${instead}".`);
  }
}

/** The shafts of a building are too small for its real loads. They would do if they took `factor` times the air. */
export class ShaftRefusal extends Refusal {
  constructor(message: string, readonly factor: number) {
    super(message);
  }
}

const HOUSE_PLANTS: readonly HousePlant[] = ["attic", "basement", "crawlspace", "closet"];
const MOST_STOREYS_FROM_ROOF = 10;
const ROUND_HOUSES = 0.25; // Their share, where the seed chooses.

/** The system of a house. */
export function houseSystemOf({ air: { system = "furnace" } }: ResolvedOptions): SystemKind {
  if (system !== "vav") return system;
  throw new Refusal('air.system is "vav", which is for offices. A house takes furnace or heat-recovery.');
}

/** The system of each storey of a larger building, given whether that storey holds dwellings. */
export function storeySystemsOf({ air: { system } }: ResolvedOptions, homes: readonly boolean[]): SystemKind[] {
  if (system === "furnace") {
    throw new Refusal('air.system is "furnace", which is for houses. Use heat-recovery, outdoor-air or vav.');
  }
  if (system === "vav" && !homes.includes(false)) {
    throw new Refusal('air.system "vav" would blow the air of one flat into others. Use heat-recovery or outdoor-air.');
  }
  if (system === "heat-recovery" && !homes.includes(true)) {
    throw new Refusal(
      'air.system "heat-recovery" gives each dwelling a unit, and there is none. Use outdoor-air or vav.',
    );
  }
  return homes.map((home) => system === "outdoor-air" ? system : home ? "heat-recovery" : "vav");
}

/** The place of a house's unit that the options ask for, if they do. */
export function askedHousePlant({ air: { plant } }: ResolvedOptions): HousePlant | undefined {
  if (plant !== "roof" && plant !== "room") return plant;
  throw new Refusal(`air.plant is "${plant}", but a house takes ${HOUSE_PLANTS.join(", ")}.`);
}

/** Where the planner makes room for a house's unit. */
export function housePlantOf(options: ResolvedOptions): HousePlant {
  return askedHousePlant(options) ?? streamOf(options.seed, "plant").pick(HOUSE_PLANTS);
}

/** Where the central units of an office, an apartment block or a tower stand. */
export function blockPlantOf({ air }: ResolvedOptions, storeys: number): BlockPlant {
  const { plant = storeys > MOST_STOREYS_FROM_ROOF ? "room" : "roof" } = air;
  if (plant === "roof" || plant === "room") return plant;
  throw new Refusal(`air.plant is "${plant}", but a building other than a house takes roof or room.`);
}

/** The section of a house's ducts. */
export function houseDuctShapeOf({ seed, air }: ResolvedOptions): "round" | "rectangular" {
  return air.shape ?? (streamOf(seed, "duct shape").chance(ROUND_HOUSES) ? "round" : "rectangular");
}
