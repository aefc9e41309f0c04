import usual from "../../data/loads.json" with { type: "json" };
import type { Building } from "../model/building.ts";
import type { ResolvedOptions } from "../model/options.ts";

/** The heat that air carries, in J/m³K. */
export const AIR_HEAT = 1210;

/** What loads are worked out for: `data/loads.json`, with the `climate` options laid over it. */
export interface DesignConditions {
  /** In W/m²K. */
  readonly uValues: typeof usual.house.uValues;
  /** How much hotter it is outdoors in summer, and how much colder in winter, in K. */
  readonly outdoors: { readonly summer: number; readonly winter: number };
  /** How much colder the supply air is than the room when it cools, and how much warmer when it heats, in K. */
  readonly supply: { readonly cooling: number; readonly heating: number };
}

/** The conditions of a building. One whose bedrooms belong to no dwelling is a house. */
export function designConditionsOf({ spaces, options }: Building): DesignConditions {
  const isHouse = spaces.some(({ use, dwelling }) => use === "bedroom" && dwelling === undefined);
  const { uValues, supply } = isHouse ? usual.house : usual.block;
  const { uValues: ownValues, supply: ownSupply } = options.climate;
  const indoors = indoorsOf(options);
  return {
    uValues: {
      wall: ownValues?.wall ?? uValues.wall,
      roof: ownValues?.roof ?? uValues.roof,
      floor: ownValues?.floor ?? uValues.floor,
      window: ownValues?.window ?? uValues.window,
    },
    outdoors: outdoorDifference(options),
    supply: {
      cooling: indoors.summer - (ownSupply?.cooling ?? supply.cooling),
      heating: (ownSupply?.heating ?? supply.heating) - indoors.winter,
    },
  };
}

/** How much hotter it is outdoors than indoors in summer, and how much colder in winter, in K. */
export function outdoorDifference(options: ResolvedOptions): DesignConditions["outdoors"] {
  const { summer, winter } = indoorsOf(options);
  return { summer: options.climate.summer - summer, winter: Math.max(0, winter - options.climate.winter) };
}

function indoorsOf({ climate: { indoors } }: ResolvedOptions): typeof usual.indoors {
  return { summer: indoors?.summer ?? usual.indoors.summer, winter: indoors?.winter ?? usual.indoors.winter };
}
