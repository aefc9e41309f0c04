import { areaOf, perimeterOf, polygonOf } from "../geometry/polygon.ts";
import type { ResolvedOptions } from "./option_types.ts";
import { streamOf } from "./random.ts";

/** The kinds of building. `region` is ducts alone, in the user's own space. */
export const BUILDING_TYPES = ["house", "apartments", "office", "tower", "factory", "region"] as const;

/** A kind of building. */
export type BuildingType = (typeof BUILDING_TYPES)[number];

// m². Up to here a footprint is a house, and so is a larger one whose storeys add up to no more than the second.
const HOUSE_FOOTPRINT = 160, HOUSE_FLOOR_AREA = 400;
// m². Below this, two stairs, toilets and plant would take most of an office floor.
const OFFICE_FOOTPRINT = 230;
// m². Past this a plate is too deep for homes.
const APARTMENTS_FOOTPRINT = 1500;
// m of floor behind each pair of outside walls. Past this, the middle of a plate gets no daylight.
const APARTMENTS_DEPTH = 12.5;

/** The type that some options ask for, or else the one that suits them. */
export function typeOf(options: ResolvedOptions): BuildingType {
  return options.type ?? suitableType(options);
}

function suitableType({ footprint, region, seed, storeys = footprint?.levels }: ResolvedOptions): BuildingType {
  if (region) return "region";
  if (!footprint) return "house";
  const area = areaOf(polygonOf(footprint.outer, footprint.holes));
  if ((storeys ?? 1) <= 3 && (area <= HOUSE_FOOTPRINT || area * (storeys ?? 1.5) <= HOUSE_FLOOR_AREA)) return "house";
  const shallow = 2 * area / perimeterOf(polygonOf(footprint.outer, footprint.holes)) <= APARTMENTS_DEPTH;
  if (area < OFFICE_FOOTPRINT) return "apartments";
  // Keyed by the area too, so that one seed gives a street both kinds.
  const homes = streamOf(seed, "type", Math.round(area)).chance(0.6);
  return area <= APARTMENTS_FOOTPRINT && shallow && homes ? "apartments" : "office";
}
