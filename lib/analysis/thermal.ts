import allowances from "../../data/room_air.json" with { type: "json" };
import type { SystemKind } from "../model/air.ts";
import type { Building, Space } from "../model/building.ts";
import type { ResolvedOptions } from "../model/options.ts";
import type { RoomAllowance } from "../model/options/air.ts";
import { ruleFiguresOf } from "../model/practice.ts";
import { requireBuilding } from "../model/require_building.ts";
import type { RoomUse } from "../model/uses.ts";
import { AIR_HEAT, type DesignConditions, designConditionsOf, outdoorDifference } from "./design_conditions.ts";
import { type Exposure, exposuresOf } from "./exposure.ts";
import { DESIGN_HOURS } from "./sun.ts";

/** A load in winter and one in summer. */
export interface HeatLoad {
  /** In W. */
  readonly heating: number;
  /** In W, of sensible heat only. */
  readonly cooling: number;
}

/** The design loads of one room, in W, and the air that they call for, in m³/s. */
export interface RoomLoad {
  /** The id of the space. */
  readonly space: string;
  /** The name of the room, as plans show it. */
  readonly name: string;
  /** What it is for. */
  readonly use: RoomUse;
  /** The level of its storey. */
  readonly storey: number;
  /** In m². */
  readonly area: number;
  /** How many it is designed for. */
  readonly people: number;
  /** What it loses on the winter design day. */
  readonly heating: number;
  /** Sensible heat only, at the hour of its own peak: the sum of `gains`. */
  readonly cooling: number;
  /** Its cooling load at 8, 10, 12, 14 and 16 hours. */
  readonly coolingByHour: readonly number[];
  /** The parts of `cooling`. */
  readonly gains: {
    readonly walls: number;
    readonly roof: number;
    readonly windows: number;
    readonly sun: number;
    readonly people: number;
    readonly lights: number;
    readonly equipment: number;
  };
  /** What the furniture that was placed gives off. Ducts are sized from `gains.equipment`, the allowance. */
  readonly furnitureGain: number;
  /** The supply air that removes its gains. */
  readonly coolingFlow: number;
  /** The supply air that makes up its losses. */
  readonly heatingFlow: number;
  /** What its people and its area need. */
  readonly outdoorAir: number;
  /** The largest of the three flows above. */
  readonly supply: number;
  /** What must be drawn from it to the outdoors, all the time. A cooker's hood is not part of it. */
  readonly exhaust: number;
  /** What is left to radiators and room coolers: all its load where its air only ventilates, and else none. */
  readonly radiators: HeatLoad;
}

/** The loads of a building's conditioned rooms, and their sums. */
export interface ThermalView {
  /** In the order of the building's spaces. */
  readonly rooms: readonly RoomLoad[];
  /** In W. */
  readonly heating: number;
  /** In W. */
  readonly cooling: number;
  /** In W. */
  readonly furnitureGain: number;
  /** In m³/s. */
  readonly outdoorAir: number;
  /** In m³/s. */
  readonly supply: number;
  /** The load of the whole building at one hour, with that of its outdoor air and no heat recovery. */
  readonly coincident: HeatLoad;
  /** The sum of what the rooms leave to radiators and room coolers. */
  readonly radiators: HeatLoad;
}

const PERSON = 75; // W, sensible
const SUN_ON_ROOF = 20; // K
const ALLOWANCES = new Map<string, RoomAllowance>(Object.entries(allowances));
const NO_LOAD: HeatLoad = { heating: 0, cooling: 0 };

/**
 * Each room's steady-state heating and cooling load for the building's `climate`, and the air that it needs.
 *
 * @example
 * ```ts
 * import { generate, thermalView } from "@ductwright/ductwright";
 *
 * const { rooms } = thermalView(generate({ seed: 7 }));
 * console.table(rooms, ["name", "heating", "cooling", "supply"]);
 * ```
 */
export function thermalView(building: Building): ThermalView {
  requireBuilding(building, "thermalView");
  const { options } = building;
  const table = allowancesOf(options);
  const conditions = designConditionsOf(building);
  const contents = contentsOf(building);
  const onlyVentilated = onlyVentilatedIn(building);
  const rooms = exposuresOf(building, (use) => table.has(use)).map((exposure) => {
    const { space } = exposure;
    return loadOf(exposure, table.get(space.use)!, contents.get(space.id), onlyVentilated(space), conditions, options);
  });
  const sums = { heating: 0, cooling: 0, furnitureGain: 0, outdoorAir: 0, supply: 0 };
  const radiators = { heating: 0, cooling: 0 };
  for (const room of rooms) {
    sums.heating += room.heating;
    sums.cooling += room.cooling;
    sums.furnitureGain += room.furnitureGain;
    sums.outdoorAir += room.outdoorAir;
    sums.supply += room.supply;
    radiators.heating += room.radiators.heating;
    radiators.cooling += room.radiators.cooling;
  }
  return { rooms, ...sums, coincident: unitLoad(rooms, sums.outdoorAir, options), radiators };
}

/**
 * What a unit must give that heats and cools some rooms and takes in `outdoorAir` m³/s, of whose load the share
 * `recovery` is recovered. Its cooling is that of the hour at which the rooms together need most.
 *
 * @example
 * ```ts
 * import { generate, thermalView, unitLoad } from "@ductwright/ductwright";
 *
 * const house = generate({ seed: 7 });
 * console.log(unitLoad(thermalView(house).rooms, 0.05, house.options).cooling, "W");
 * ```
 */
export function unitLoad(
  rooms: readonly RoomLoad[],
  outdoorAir: number,
  options: ResolvedOptions,
  recovery = 0,
): HeatLoad {
  const air = outdoorAirLoad(outdoorAir, options, recovery);
  const byHour = new Float64Array(DESIGN_HOURS.length);
  let heating = 0;
  for (const room of rooms) {
    heating += room.heating;
    for (let i = 0; i < byHour.length; i++) byHour[i] += room.coolingByHour[i];
  }
  return { heating: heating + air.heating, cooling: Math.max(0, ...byHour) + air.cooling };
}

/**
 * What brings `outdoorAir` m³/s to room temperature, once the share `recovery` of that is recovered.
 *
 * @example
 * ```ts
 * import { generate, outdoorAirLoad } from "@ductwright/ductwright";
 *
 * const { options } = generate({ seed: 7 });
 * console.log(outdoorAirLoad(0.05, options, 0.8).heating, "W");
 * ```
 */
export function outdoorAirLoad(outdoorAir: number, options: ResolvedOptions, recovery = 0): HeatLoad {
  const { summer, winter } = outdoorDifference(options);
  const perKelvin = AIR_HEAT * outdoorAir * (1 - recovery);
  return { heating: perKelvin * winter, cooling: perKelvin * Math.max(0, summer) };
}

function allowancesOf({ air }: ResolvedOptions): ReadonlyMap<string, RoomAllowance> {
  if (!air.rooms) return ALLOWANCES;
  const own: Partial<Record<string, Partial<RoomAllowance>>> = air.rooms;
  return new Map([...ALLOWANCES].map(([use, usual]) => {
    const given = Object.entries(own[use] ?? {}).filter(([, value]) => value !== undefined);
    return [use, { ...usual, ...Object.fromEntries(given) }];
  }));
}

/** What a room's furniture gives off, in W, and how many toilets are among it. */
interface Contents {
  gain: number;
  toilets: number;
}

function contentsOf({ furniture, furnitureTypes }: Building): Map<string, Contents> {
  const bySpace = new Map<string, Contents>();
  for (const { space, kind } of furniture) {
    const { heatGain } = furnitureTypes[kind];
    if (heatGain === 0 && kind !== "toilet") continue;
    let contents = bySpace.get(space);
    if (!contents) bySpace.set(space, contents = { gain: 0, toilets: 0 });
    contents.gain += heatGain;
    if (kind === "toilet") contents.toilets++;
  }
  return bySpace;
}

/**
 * Tells whether a room's air neither heats nor cools it. A room in no zone, such as a flat's hall, goes with the zones
 * of its dwelling, or else with those of its storey.
 */
function onlyVentilatedIn({ air, spaces }: Building): (space: Space) => boolean {
  const onlyVentilates = (system: SystemKind): boolean => system === "heat-recovery" || system === "outdoor-air";
  if (!air.zones.some(({ system }) => onlyVentilates(system))) return () => false;
  const ofRoom = new Map<string, boolean>();
  for (const { system, spaces } of air.zones) {
    for (const id of spaces) ofRoom.set(id, onlyVentilates(system) && (ofRoom.get(id) ?? true));
  }
  const ofGroup = new Map<string | number, boolean>();
  for (const { id, dwelling, storey } of spaces) {
    const own = ofRoom.get(id);
    if (own === undefined) continue;
    for (const group of [dwelling ?? storey, storey]) ofGroup.set(group, own && (ofGroup.get(group) ?? true));
  }
  return ({ id, dwelling, storey }) =>
    ofRoom.get(id) ?? ofGroup.get(dwelling ?? storey) ?? ofGroup.get(storey) ?? false;
}

function loadOf(
  { space, area, wall, glass, roof, ground, leaky, sun }: Exposure,
  allowance: RoomAllowance,
  contents: Contents | undefined,
  onlyVentilated: boolean,
  { uValues, outdoors, supply }: DesignConditions,
  options: ResolvedOptions,
): RoomLoad {
  const { solarGain, infiltration } = options.climate;
  const people = allowance.people * area / 100;
  const gains = {
    walls: uValues.wall * wall * outdoors.summer,
    roof: uValues.roof * roof * (outdoors.summer + SUN_ON_ROOF),
    windows: uValues.window * glass * outdoors.summer,
    sun: sun.reduce((most, watts) => Math.max(most, watts)) * solarGain,
    people: people * PERSON,
    lights: allowance.lights * area,
    equipment: allowance.equipment * area,
  };
  const steady = gains.walls + gains.roof + gains.windows + gains.people + gains.lights + gains.equipment;
  const cooling = steady + gains.sun;
  const conducted = uValues.wall * wall + uValues.window * glass + uValues.roof * roof + uValues.floor * ground;
  const heating = (conducted + AIR_HEAT * infiltration * leaky / 3600) * outdoors.winter;
  const coolingFlow = Math.max(0, cooling) / (AIR_HEAT * supply.cooling);
  const heatingFlow = heating / (AIR_HEAT * supply.heating);
  const outdoorAir = (allowance.perPerson * people + allowance.perArea * area) / 1000;
  const { id, name, use, storey } = space;
  const forToilets = use === "toilets" ? ruleFiguresOf(options).toiletExtract * (contents?.toilets || 1) : 0;
  return {
    space: id,
    name,
    use,
    storey,
    area,
    people,
    heating,
    cooling,
    coolingByHour: sun.map((watts) => steady + watts * solarGain),
    gains,
    furnitureGain: contents?.gain ?? 0,
    coolingFlow,
    heatingFlow,
    outdoorAir,
    supply: Math.max(coolingFlow, heatingFlow, outdoorAir),
    exhaust: Math.max(allowance.exhaust ?? 0, forToilets) / 1000,
    radiators: onlyVentilated ? { heating, cooling: Math.max(0, cooling) } : NO_LOAD,
  };
}
