import loads from "../../data/loads.json" with { type: "json" };
import { areaOf, perimeterOf, type Polygon } from "../geometry/polygon.ts";
import { rounded } from "../geometry/rounded.ts";
import type { SystemKind } from "../model/air.ts";
import { Refusal } from "../model/errors.ts";
import { cheapest, sumOf } from "../model/lists.ts";
import type { ResolvedOptions } from "../model/options.ts";
import { DEFAULT_OPTIONS } from "../model/options/schema.ts";
import { ruleFiguresOf } from "../model/practice.ts";
import type { RoomUse } from "../model/uses.ts";
import type { SectionLimit } from "../routing/runs/lanes.ts";
import { plantRoomUnitWidth, UNIT_FROM_SHAFT } from "./casings.ts";
import { blockPlantOf, type HousePlant, housePlantOf, houseSystemOf, storeySystemsOf } from "./choices.ts";
import { atLeast, voidFor } from "./layers.ts";
import { VAV_LAYERS, WIDEST_TRUNK } from "./recipes/block.ts";
import { HOUSE_CROSSINGS, HOUSE_TRUNKS, houseRiserNeeds } from "./recipes/house.ts";
import { type RiserFlow, type RiserName, shaftRiserNeeds } from "./recipes/shaft_plant.ts";
import { riserLimit, type RiserNeed, shaftLength } from "./risers.ts";
import { sizersOf } from "./sizer.ts";

/** A clear rectangle: `length` along a corridor or hall, and `depth` away from it. */
export interface ClearSize {
  readonly length: number;
  readonly depth: number;
}

/** What a house's plan must keep free for air. */
export interface HouseReserve {
  readonly plant: HousePlant;
  /** The void over every floor but the top one, whose ducts lie in the attic. */
  readonly voidDepth: number;
  /** The chase beside the hall. Only one storey under an attic unit needs none. */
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
  /** For each tier: the depth of its voids, and the uses of the rooms that have one, where not all do. */
  readonly voids: readonly { readonly voidDepth: number; readonly ceilingsIn?: readonly RoomUse[] }[];
  /** How many shafts, spread along the corridors so that each serves an equal share of the floor. */
  readonly shafts: number;
  readonly shaft: ClearSize;
  /** Where air handlers stand indoors: the part of a plant room behind each shaft, centred on it. */
  readonly plantRoom?: ClearSize;
}

/** What a block needs beyond the estimate from its outline. */
export interface ExtraRoom {
  /** Multiplies the estimated air. */
  readonly surplus: number;
  /** How many more shafts than that air needs. */
  readonly shafts: number;
}

/** Storeys of one kind. */
export interface TierUse {
  readonly storeys: number;
  readonly homes: boolean;
}

// m³/s for each m² of floor and each metre of outside wall, in the default climate.
const CONDITIONING = { house: [0.0009, 0.0055], offices: [0.0024, 0.014] } as const;
// m³/s for each m² of floor.
const VENTILATION = { homes: 0.0005, offices: 0.0008, corridors: 0.0001, hoods: 0.0005, toilets: 0.0002 } as const;
const OUTDOOR_SHARE = 0.25; // Of the supply of a VAV system.
const DEFAULT_CLIMATE = DEFAULT_OPTIONS.climate;
const SUN_FOR_A_KELVIN = 3; // W/m² of glass that weigh as much as 1 K across a whole facade.
const MARGIN = 1.25; // Rooms, windows and the share of each shaft are not known yet.
// Many shafts never share a floor evenly. Past the first few, more are added, and each stays as large as it was.
const SPARE_SHAFTS = { from: 4, share: 0.35 } as const;
const SMALL_DUCTS = 0.16; // m, the height of each layer where air only ventilates.
const DROPPED_CEILINGS: readonly RoomUse[] = [
  "corridor",
  "lobby",
  "hall",
  "kitchen",
  "bathroom",
  "toilets",
  "wc",
  "utility",
  "closet",
  "storage",
];
const WIDEST_MAIN = 0.5; // m, of the three that lie side by side over the corridor between flats.
const LARGEST_RISERS = [1.2, 2, 2.8, 4].map((height) => ({ width: 2, height })); // m
const MOST_FOR_RISERS = 1.5; // Times the shafts that the trunks of one storey need.
const DEPTHS = { house: [0.5, 0.6, 0.7, 0.9], block: [0.6, 0.7, 0.8, 0.9, 1.1, 1.3, 1.7, 2.1] } as const; // m, of shafts.
const FURNACE_CLOSET = { length: 1.75, depth: 0.9 } as const; // m. It has a door, and a return grille beside that.

/** Estimates a house's airflow from its outline, and gives the room that `surplus` times that air needs. */
export function reserveHouse(options: ResolvedOptions, outline: Polygon, storeys: number, surplus = 1): HouseReserve {
  const plant = housePlantOf(options);
  const sizers = sizersOf(options);
  const furnace = houseSystemOf(options) === "furnace";
  const fresh = surplus * MARGIN * Math.max(0.04, VENTILATION.homes * areaOf(outline) * storeys);
  const flow = furnace ? surplus * MARGIN * storeyFlow(options, outline, "house") : fresh;
  const voidDepth = options.air.voidDepth ?? voidFor(HOUSE_TRUNKS[0], HOUSE_CROSSINGS);
  refuseShallowVoid(voidDepth, voidFor(0.15, 0.1));
  const { atticInsulation, crawlspaceInsulation } = ruleFiguresOf(options);
  const inAttic = plant === "attic";
  const all = furnace ? flow * storeys : flow;
  const needs = houseRiserNeeds(
    { main: sizers[furnace ? "house" : "small"], small: sizers.small },
    { supply: inAttic && furnace ? all - flow : all, back: all, outdoor: fresh, exhaust: furnace ? 0.01 : fresh },
    { supply: flow, back: flow, trunk: HOUSE_TRUNKS[0], wrap: Math.max(atticInsulation, crawlspaceInsulation) },
    inAttic,
  );
  const closet = plant === "closet";
  const fitted = shaftFor(needs, DEPTHS.house.filter((depth) => !closet || depth >= FURNACE_CLOSET.depth));
  const shaft = closet ? { ...fitted, length: Math.max(fitted.length, FURNACE_CLOSET.length) } : fitted;
  const below = plant === "basement"
    ? { kind: plant, ceilingHeight: 2.15, voidDepth }
    : plant === "crawlspace"
    ? { kind: plant, ceilingHeight: 1, voidDepth: rounded(voidDepth + 4 * crawlspaceInsulation) }
    : undefined;
  return { plant, voidDepth, shaft: inAttic && storeys === 1 ? undefined : shaft, below };
}

/** Estimates a block's airflow from its largest storey, and gives the room that this air needs. */
export function reserveBlock(
  options: ResolvedOptions,
  outline: Polygon,
  tiers: readonly TierUse[],
  { surplus, shafts: extraShafts }: ExtraRoom = { surplus: 1, shafts: 0 },
): BlockReserve {
  const systems = storeySystemsOf(options, tiers.map(({ homes }) => homes));
  const plant = blockPlantOf(options, sumOf(tiers, ({ storeys }) => storeys));
  const sizers = sizersOf(options);
  const area = surplus * MARGIN * areaOf(outline);
  const supplyOf = (system: SystemKind, homes: boolean): number =>
    system === "vav"
      ? surplus * MARGIN * storeyFlow(options, outline, "offices")
      : system === "outdoor-air"
      ? area * VENTILATION[homes ? "homes" : "offices"]
      : 0;
  const asked = options.air.voidDepth;
  const lowest = systems.includes("vav") ? VAV_LAYERS.trunks[0] : 0.1;
  refuseShallowVoid(asked ?? Infinity, voidFor(lowest, 0.1));
  const heights = VAV_LAYERS.trunks.filter((height, i) =>
    !i || voidFor(height, VAV_LAYERS.crossings) <= (asked ?? Infinity)
  );
  const small = asked ? Math.min(0.3, (asked - voidFor(0, 0)) / 2) : SMALL_DUCTS;
  const widest = Math.min(WIDEST_TRUNK, options.plan.corridorWidth - 0.6);
  const carries = (width: number, height: number): number => sizers.block.capacity({ width, height });

  // The air of each riser on one storey of each tier, for the whole floor, and the most that one trunk of it carries.
  const storeys = tiers.map(({ homes }, i) => {
    const system = systems[i];
    const supply = supplyOf(system, homes);
    const flats = system === "heat-recovery" ? area * VENTILATION.homes : 0;
    const fresh = plant === "roof" ? 0 : system === "vav" ? OUTDOOR_SHARE * supply : supply;
    const toilets = system === "vav" ? area * VENTILATION.toilets : 0;
    const corridor = flats && area * VENTILATION.corridors;
    const hood = homes ? area * VENTILATION.hoods : 0;
    const most = system === "vav" ? carries(widest, heights.at(-1)!) : carries(homes ? WIDEST_MAIN : widest, small);
    const trunks = { hood, corridor, exhaust: flats + toilets, outdoor: flats, return: homes ? supply : 0, supply };
    const all = {
      ...trunks,
      exhaust: flats + corridor + Math.max(toilets, fresh),
      outdoor: flats + fresh,
      return: supply,
    };
    return { system, trunks, all, needed: Math.max(supply, hood, flats) / most };
  });
  const inRiser = (name: RiserName): number => {
    const local = plant === "room" && (name === "supply" || name === "return");
    return local
      ? Math.max(...storeys.map(({ all }) => all[name]))
      : sumOf(tiers.keys(), (i) => tiers[i].storeys * storeys[i].all[name]);
  };
  const names = Object.keys(storeys[0].all) as RiserName[];
  const forTrunks = Math.ceil(Math.max(...storeys.map(({ needed }) => needed)));
  const forRisers = (riser: SectionLimit): number =>
    Math.ceil(Math.max(...names.map(inRiser)) / sizers.block.capacity(riser));
  // A very tall tower has no corridor long enough for more shafts, so it gets deeper ones.
  const largest = LARGEST_RISERS.find((riser) => forRisers(riser) <= MOST_FOR_RISERS * forTrunks) ??
    LARGEST_RISERS.at(-1)!;
  const shafts = extraShafts + Math.max(forTrunks, forRisers(largest));
  const vav = storeys.find(({ system }) => system === "vav");
  const height = vav && heights.find((each) => each >= 0.3 && vav.all.supply / shafts <= carries(widest, each)) ||
    heights.at(-1)!;
  const flows = Object.fromEntries(names.map((name): [RiserName, RiserFlow] => {
    const trunks = storeys.map(({ system, trunks }) => ({
      flow: trunks[name] / shafts,
      height: system === "vav" ? height : small,
    }));
    const trunk = cheapest(trunks, (each) => -each.flow / each.height);
    const grille = name === "return"
      ? { flow: Math.max(...storeys.map(({ all }) => all.return)) / shafts, height: height + 0.15 }
      : name === "supply" && tiers.some(({ homes }, i) => homes && systems[i] === "outdoor-air")
      ? { flow: area * VENTILATION.corridors / shafts, height: 0.6 }
      : undefined;
    return [name, { flow: inRiser(name) / shafts, trunk, grille }];
  }));
  const shaft = shaftFor(shaftRiserNeeds(sizers, flows), [
    ...DEPTHS.block,
    ...largest.height > 2 ? [largest.height + 0.1] : [],
  ]);
  const unit = Math.max(...storeys.map(({ all }) => all.supply)) / shafts;
  return {
    voids: systems.map((system) =>
      system === "vav"
        ? { voidDepth: asked ?? voidFor(height, VAV_LAYERS.crossings) }
        : { voidDepth: asked ?? voidFor(small, small) + 0.005, ceilingsIn: DROPPED_CEILINGS }
    ),
    shafts: shafts + Math.floor(SPARE_SHAFTS.share * Math.max(0, forTrunks - SPARE_SHAFTS.from)),
    shaft,
    plantRoom: plant === "room" && unit > 0
      ? { length: shaft.length, depth: UNIT_FROM_SHAFT + 2 * plantRoomUnitWidth(unit) + 0.1 }
      : undefined,
  };
}

// Length along the corridor is dearer than depth.
function shaftFor(needs: readonly RiserNeed[], depths: readonly number[]): ClearSize {
  const sizes = depths.map((depth) => ({ length: Math.ceil(shaftLength(needs, depth) * 20 - 1e-6) / 20, depth }));
  const carries = (depth: number): boolean =>
    needs.every((need) => need.sizer.capacity(riserLimit(need, depth)) >= need.flow);
  return cheapest(sizes.filter(({ depth }) => carries(depth)), ({ length, depth }) => length * (depth + 0.6)) ??
    sizes.at(-1)!;
}

function storeyFlow({ climate }: ResolvedOptions, outline: Polygon, occupancy: keyof typeof CONDITIONING): number {
  const [perArea, perWall] = CONDITIONING[occupancy];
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

function refuseShallowVoid(depth: number, least: number): void {
  if (depth < least - 1e-9) {
    throw new Refusal(`air.voidDepth is ${depth} m, too shallow for the airflow. Use ${atLeast(least)} m or more.`);
  }
}
