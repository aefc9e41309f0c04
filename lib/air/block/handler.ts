import { distance2 } from "../../geometry/vec2.ts";
import { sumOf } from "../../model/lists.ts";
import { flowOf } from "../duct_tree.ts";
import type { Slot, Slots } from "../shaft_slots.ts";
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

/** A duct between an air handler and the outdoors, in line with one of its risers. */
export interface OutdoorWay {
  readonly system: "outdoor" | "exhaust";
  readonly air: "in" | "out";
  readonly flow: number;
  readonly slot: Slot;
}

/** The systems that join an air handler to the rooms, and which way their air passes its port. */
export const INDOOR_WAYS = [["supply", "out"], ["return", "in"]] as const;

/** How much wider the casing of a fan or an air handler is than its duct, in metres. */
export const CASING = 0.06;

/** The velocity across the coils of an air handler, in m/s. */
export const COIL_VELOCITY = 2.5;

const END_PANELS = 0.1; // m, of an air handler, beyond its two risers
const NEGLIGIBLE = 0.005; // m³/s. No duct is built for less.

/** Outdoor air makes up for what is exhausted. Where the rooms need more than that, return air is let out for it. */
export function handlerFlows(storeys: readonly Served[]): HandlerFlows {
  const supply = sumOf(storeys, ({ takeoffs }) => flowOf(takeoffs.supply));
  const back = sumOf(storeys, ({ takeoffs }) => flowOf(takeoffs.return));
  const needed = sumOf(storeys, ({ takeoffs, outdoorShare }) => flowOf(takeoffs.supply) * outdoorShare);
  const excess = back + needed - supply, relief = excess > 0 ? Math.max(NEGLIGIBLE, excess) : 0;
  return { supply, return: back, outdoor: supply + relief - back, relief };
}

/** The intake and the relief of an air handler, where they carry air. The intake is the further from the exhaust fan. */
export function outdoorWays({ outdoor, relief }: HandlerFlows, slots: Slots): OutdoorWay[] {
  const ways: OutdoorWay[] = [
    { system: "outdoor", air: "in", flow: outdoor, slot: slots.return },
    { system: "exhaust", air: "out", flow: relief, slot: slots.supply },
  ];
  return ways.filter(({ flow }) => flow > 0);
}

/** The length of an air handler that spans the supply and the return riser of a shaft. */
export function handlerLength({ supply, return: back }: Slots): number {
  return distance2(supply.riser, back.riser) + supply.width + END_PANELS;
}
