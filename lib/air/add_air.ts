import type { Building } from "../model/building.ts";

/** Adds vents, air movers and sized ducts to a building that has its walls, openings and lights. */
export function addAir(building: Building): Building {
  return building;
}
