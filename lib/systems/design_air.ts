import { areaOf } from "../geometry/polygon.ts";
import type { Building, Shaft } from "../model/building.ts";
import { askedHousePlant, houseSystemOf, ShaftRefusal, storeySystemsOf } from "./choices.ts";
import type { AirDesign } from "./design.ts";
import { ownShafts } from "./own_shaft.ts";
import { blockSystems } from "./recipes/block.ts";
import { furnaceSystem } from "./recipes/furnace.ts";
import { houseHeatRecovery } from "./recipes/heat_recovery.ts";
import { reserveBlock, reserveHouse } from "./reserve.ts";
import { Survey } from "./survey.ts";

/**
 * Chooses the systems that suit a building's rooms, and says what each unit serves and where it could stand. Where the
 * building has no shaft, it finds places for its own risers.
 */
export function designSystems(survey: Survey): AirDesign {
  const { building } = survey;
  const designWith = (shafts: readonly Shaft[], survey: Survey): AirDesign => {
    if (!isHouse(building)) return blockSystems(survey, shafts);
    return (houseSystemOf(building.options) === "furnace" ? furnaceSystem : houseHeatRecovery)(survey, shafts[0]);
  };
  if (building.shafts.length) return designWith(building.shafts, survey);
  return withRoomForAir((surplus) =>
    designWith(shaftsFor(survey, surplus), surplus > 1 ? new Survey(building) : survey)
  );
}

/**
 * Makes something with shafts that are sized from a building's outline. Where the real loads need more, it is made
 * again with shafts that take `surplus` times as much air.
 */
export function withRoomForAir<T>(make: (surplus: number) => T): T {
  for (let tries = 1, surplus = 1;; tries++) {
    try {
      return make(surplus);
    } catch (error) {
      if (!(error instanceof ShaftRefusal) || error.factor <= 1 || tries === MOST_TRIES) throw error;
      surplus *= SPARE * error.factor ** 2;
    }
  }
}

const MOST_TRIES = 4;
const SPARE = 1.1; // A new plan has other rooms, and so other loads.

function isHouse({ storeys }: Building): boolean {
  return storeys.at(-1)?.kind === "attic";
}

function shaftsFor(survey: Survey, surplus: number): Shaft[] {
  const { building } = survey;
  const floors = building.storeys.filter(({ kind }) => kind === "floor");
  const { outline } = floors.reduce((a, b) => areaOf(b.outline) > areaOf(a.outline) ? b : a);
  if (isHouse(building)) {
    const below = building.storeys.find(({ level }) => level < floors[0].level)?.kind as "basement" | undefined;
    const air = { ...building.options.air, plant: askedHousePlant(building.options) ?? below ?? "attic" };
    const { shaft } = reserveHouse({ ...building.options, air }, outline, floors.length, surplus);
    return shaft ? ownShafts(survey, shaft, 1) : [];
  }
  const tiers = floors.map(({ level }) => ({
    storeys: 1,
    homes: survey.spacesOn(level).some(({ dwelling }) => dwelling),
  }));
  const options = { ...building.options, air: { ...building.options.air, plant: "roof" as const } };
  const { shaft, shafts } = reserveBlock(options, outline, tiers, { surplus, shafts: 0 });
  const systems = storeySystemsOf(options, tiers.map(({ homes }) => homes));
  return ownShafts(survey, shaft, shafts, floors.filter((_, i) => systems[i] === "vav").map(({ level }) => level));
}
