import { areaOf, perimeterOf, polygonOf } from "../geometry/polygon.ts";
import type { ResolvedOptions } from "./option_types.ts";
import { streamOf } from "./random.ts";

/** The kinds of building. `region` is ducts alone, in the user's own space. */
export const BUILDING_TYPES = ["house", "apartments", "office", "tower", "factory", "region"] as const;

/** A kind of building. */
export type BuildingType = (typeof BUILDING_TYPES)[number];

// m². Up to here a footprint is a house, and so is a larger one whose storeys add up to no more than the second.
const HOUSE_FOOTPRINT = 160;
const HOUSE_FLOOR_AREA = 400;
// m². Below this, two stairs, toilets and plant would take most of an office floor.
const OFFICE_FOOTPRINT = 230;
// m². Past this a plate is too deep for homes.
const APARTMENTS_FOOTPRINT = 1500;
// m of floor behind each pair of outside walls. Past this, the middle of a plate gets no daylight.
const APARTMENTS_DEPTH = 12.5;
// m from floor to floor, and what a pitched roof or a parapet adds.
const USUAL_HEIGHTS = {
  house: { storey: 3.05, roof: 2.5 },
  apartments: { storey: 3.05, roof: 0.5 },
  office: { storey: 3.85, roof: 0.5 },
  tower: { storey: 3.7, roof: 0.5 },
} as const;

/** The type that some options ask for, or else the one that suits them. */
export function typeOf(options: ResolvedOptions): BuildingType {
  return options.type ?? suitableType(options);
}

/** The storeys that the options or their footprint state, or else those of this type that fill the footprint's height. */
export function storeysFor({ storeys, footprint }: ResolvedOptions, type: BuildingType): number | undefined {
  const stated = storeys ?? footprint?.levels;
  if (stated !== undefined || footprint?.height === undefined || type === "factory" || type === "region") return stated;
  const { storey, roof } = USUAL_HEIGHTS[type];
  return Math.max(1, Math.round((footprint.height - roof) / storey));
}

function suitableType(options: ResolvedOptions): BuildingType {
  const { footprint, region, seed } = options;
  const storeys = storeysFor(options, "house");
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
