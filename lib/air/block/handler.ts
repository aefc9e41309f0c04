import { flowOf } from "../duct_tree.ts";
import { sum } from "../needs.ts";
import type { Takeoffs } from "./storey_ducts.ts";

/** What one storey asks of one shaft. */
export interface Served {
  readonly level: number;
  readonly takeoffs: Takeoffs;
  /** The share of its supply that must be outdoor air. */
  readonly outdoorShare: number;
}

/** The air through an air handler, in m³/s. */
export interface HandlerFlows {
  readonly supply: number;
  readonly return: number;
  readonly outdoor: number;
  readonly relief: number;
}

/** The velocity across the coils of an air handler, in m/s. */
export const COIL_VELOCITY = 2.5;

const NEGLIGIBLE = 0.005; // m³/s. No duct is built for less.

/** Outdoor air makes up for what is exhausted. Where the rooms need more than that, return air is let out for it. */
export function handlerFlows(storeys: readonly Served[]): HandlerFlows {
  const supply = sum(storeys.map(({ takeoffs }) => flowOf(takeoffs.supply)));
  const back = sum(storeys.map(({ takeoffs }) => flowOf(takeoffs.return)));
  const needed = sum(storeys.map(({ takeoffs, outdoorShare }) => flowOf(takeoffs.supply) * outdoorShare));
  const excess = back + needed - supply, relief = excess > 0 ? Math.max(NEGLIGIBLE, excess) : 0;
  return { supply, return: back, outdoor: supply + relief - back, relief };
}
