import loads from "../../data/loads.json" with { type: "json" };
import { areaOf, perimeterOf, type Polygon } from "../geometry/polygon.ts";
import { Refusal } from "../model/errors.ts";
import type { ResolvedOptions } from "../model/options.ts";
import { DEFAULT_OPTIONS } from "../model/options/schema.ts";
import { streamOf } from "../model/random.ts";

/** A clear rectangle: `length` along a corridor or hall, and `depth` away from it. */
export interface ClearSize {
  readonly length: number;
  readonly depth: number;
}

/** Where a house's furnace stands. */
export type HousePlant = "attic" | "basement" | "crawlspace" | "closet";

/** What a house's plan must keep free for air. */
export interface HouseReserve {
  readonly plant: HousePlant;
  /** The void over every floor but the top one, whose ducts lie in the attic. */
  readonly voidDepth: number;
  /** The chase beside the hall. Only one storey under an attic furnace needs none. */
  readonly shaft?: ClearSize;
  /** The basement or crawlspace, where there is one. */
  readonly below?: {
    readonly kind: "basement" | "crawlspace";
    readonly ceilingHeight: number;
    readonly voidDepth: number;
  };
}

/** What the plan of an office, an apartment block or a tower must keep free for air. */
export interface BlockReserve {
  readonly voidDepth: number;
  /** How many shafts, spread along the corridors so that each serves an equal share of the floor. */
  readonly shafts: number;
  readonly shaft: ClearSize;
  /** Where air handlers stand indoors: the part of a plant room behind each shaft, centred on it. */
  readonly plantRoom?: ClearSize;
}

/** The depth of a void that the supply duct (in a block, with the return duct) cannot use: necks, gaps, exhaust. */
export const VOID_OVERHEAD = { house: 0.3, block: 0.47 } as const;

/** The shares of a shaft's length for its three risers: outdoor or exhaust air, supply, and return. */
export const RISER_SHARES = [0.2, 0.4, 0.4] as const;

/** The room around each riser, along the shaft, in metres. */
export const RISER_GAP = 0.2;

/** The most air that one indoor air handler moves, in m³/s. */
export const ZONE_FLOW = 10;

// m³/s for each m² of floor and each metre of outside wall, in the default climate.
const ALLOWANCE = { house: [0.0009, 0.0055], homes: [0.0011, 0.009], offices: [0.0024, 0.014] } as const;
const DEFAULT_CLIMATE = DEFAULT_OPTIONS.climate;
const SUN_FOR_A_KELVIN = 3; // W/m² of glass that weigh as much as 1 K across a whole facade.
// Rooms, windows and the share of each shaft are not known yet.
const MARGIN = 1.35;
const MAIN_VELOCITY = { house: 4.6, block: 6.6 } as const;
const LARGEST_RISER_FLOW = 2.0 * 1.2 * MAIN_VELOCITY.block;
const MOST_STOREYS_FROM_ROOF = 10;
const WIDTHS = [0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.2, 1.4, 1.6, 1.8, 2.0];
const ROUND_HOUSES = 0.25;
const HOUSE_PLANTS: readonly HousePlant[] = ["attic", "basement", "crawlspace", "closet"];

/** Where the furnace of a house stands. */
export function housePlantOf({ seed, air }: ResolvedOptions): HousePlant {
  if (air.plant === "roof" || air.plant === "room") {
    throw new Refusal(`air.plant is "${air.plant}", but a house takes ${HOUSE_PLANTS.join(", ")}.`);
  }
  return air.plant ?? streamOf(seed, "plant").pick(HOUSE_PLANTS);
}

/** Where the air handlers of an office, an apartment block or a tower stand. */
export function blockPlantOf({ air }: ResolvedOptions, storeys: number): "roof" | "room" {
  const { plant = storeys > MOST_STOREYS_FROM_ROOF ? "room" : "roof" } = air;
  if (plant === "roof" || plant === "room") return plant;
  throw new Refusal(`air.plant is "${plant}", but a building other than a house takes roof or room.`);
}

/** The section of a house's ducts. */
export function houseDuctShapeOf({ seed, air }: ResolvedOptions): "round" | "rectangular" {
  return air.shape ?? (streamOf(seed, "duct shape").chance(ROUND_HOUSES) ? "round" : "rectangular");
}

/** Estimates a house's airflow from its outline, and gives the room that its ducts need. */
export function reserveHouse(options: ResolvedOptions, outline: Polygon, storeys: number): HouseReserve {
  const plant = housePlantOf(options);
  const flow = MARGIN * storeyFlow(options, outline, "house");
  const round = houseDuctShapeOf(options) === "round";
  const areaAt = (h: number): number => round ? Math.PI * h * h / 4 : 0.6 * h;
  const needed = VOID_OVERHEAD.house + ([0.2, 0.25, 0.3].find((h) => flow <= areaAt(h) * MAIN_VELOCITY.house) ?? 0.4);
  const voidDepth = options.air.voidDepth ?? needed;
  const trunkHeight = voidDepth - VOID_OVERHEAD.house;
  const leastHeight = [0.15, 0.2, 0.25, 0.3].find((h) => flow <= 4 * h * h * MAIN_VELOCITY.house) ?? 0.4;
  refuseShallowVoid(voidDepth, VOID_OVERHEAD.house + leastHeight);
  const riserArea = flow * storeys / MAIN_VELOCITY.house;
  const least = plant === "closet" ? 0.5 : 0.4;
  const width = widthFor(Math.max(flow / MAIN_VELOCITY.house / trunkHeight, Math.sqrt(riserArea), least));
  const shaft = {
    length: (width + RISER_GAP) / RISER_SHARES[1],
    depth: Math.max(widthFor(riserArea / width) + 0.1, plant === "closet" ? 0.9 : 0),
  };
  const below = plant === "basement" || plant === "crawlspace"
    ? { kind: plant, ceilingHeight: plant === "basement" ? 2.15 : 1, voidDepth }
    : undefined;
  return { plant, voidDepth, shaft: plant === "attic" && storeys === 1 ? undefined : shaft, below };
}

/** Estimates a block's airflow from its largest storey, and gives the room that its ducts need. */
export function reserveBlock(
  options: ResolvedOptions,
  outline: Polygon,
  storeys: number,
  occupancy: "homes" | "offices",
): BlockReserve {
  const plant = blockPlantOf(options, storeys);
  const flow = MARGIN * storeyFlow(options, outline, occupancy), velocity = MAIN_VELOCITY.block;
  refuseShallowVoid(options.air.voidDepth ?? Infinity, VOID_OVERHEAD.block + 2 * 0.2);
  const heights = [0.2, 0.25, 0.3, 0.4].filter((h) =>
    VOID_OVERHEAD.block + 2 * h <= (options.air.voidDepth ?? Infinity) + 1e-9
  );
  const widest = options.plan.corridorWidth >= 1.4 ? 1.2 : 0.8;
  const carries = (height: number): number => Math.min(4 * height, widest) * height * velocity;
  const most = Math.min(carries(heights.at(-1)!), plant === "roof" ? LARGEST_RISER_FLOW / storeys : Infinity);
  const shafts = Math.ceil(flow / most), share = flow / shafts;
  const height = heights.find((h) => share <= carries(h) + 1e-9)!;
  const riserFlow = plant === "roof" ? share * storeys : Math.min(share * storeys, MARGIN * ZONE_FLOW);
  const riserArea = riserFlow / velocity;
  const width = widthFor(Math.max(share / velocity / height, Math.sqrt(riserArea), riserArea / 1.2, 0.5));
  const shaft = { length: (width + RISER_GAP) / RISER_SHARES[1], depth: widthFor(riserArea / width) + 0.15 };
  const handlerWidth = Math.max(1, riserFlow / MARGIN / 2.5 / 2.1);
  return {
    voidDepth: options.air.voidDepth ?? VOID_OVERHEAD.block + 2 * height,
    shafts,
    shaft,
    plantRoom: plant === "room" ? { length: shaft.length, depth: 0.4 + 2 * handlerWidth } : undefined,
  };
}

function storeyFlow({ climate }: ResolvedOptions, outline: Polygon, occupancy: keyof typeof ALLOWANCE): number {
  const [perArea, perWall] = ALLOWANCE[occupancy];
  return perArea * areaOf(outline) + perWall * perimeterOf(outline) * harshness(climate);
}

// How much more than the default climate one asks of an outside wall. A mild one gets no less room.
function harshness(climate: ResolvedOptions["climate"]): number {
  const { peakSun } = loads;
  const heat = ({ sun, solarGain, summer }: typeof climate): number =>
    ((sun.north ?? peakSun.shaded) + sun.east + (sun.south ?? peakSun.sunny) + sun.west) / 4 * solarGain +
    SUN_FOR_A_KELVIN * (summer - 24);
  const cold = ({ winter, infiltration }: typeof climate): number => (21 - winter) * (1 + infiltration);
  return Math.max(1, heat(climate) / heat(DEFAULT_CLIMATE), cold(climate) / cold(DEFAULT_CLIMATE));
}

function widthFor(least: number): number {
  return WIDTHS.find((width) => width >= least - 1e-9) ?? WIDTHS.at(-1)!;
}

function refuseShallowVoid(depth: number, least: number): void {
  if (depth < least - 1e-9) {
    throw new Refusal(`air.voidDepth is ${depth} m, too shallow for the airflow. Use ${least.toFixed(2)} m or more.`);
  }
}
