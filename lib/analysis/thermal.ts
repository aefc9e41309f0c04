import allowances from "../../data/room_air.json" with { type: "json" };
import { areaOf, centroidOf, contains } from "../geometry/polygon.ts";
import { direction2, distance2, left2, rotate2, type Vec2 } from "../geometry/vec2.ts";
import type { Building, Space, Storey } from "../model/building.ts";
import type { Opening, Wall } from "../model/fabric.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import type { ResolvedOptions } from "../model/options.ts";
import type { RoomAllowance } from "../model/options/air.ts";
import type { RoomUse } from "../model/uses.ts";

/** The design loads of one room, in W, and the air that they call for, in m³/s. */
export interface RoomLoad {
  /** The id of the space. */
  readonly space: string;
  /** Its name. */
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
  /** Sensible heat only: the sum of `gains`. */
  readonly cooling: number;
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
  /** What must be drawn from it to the outdoors. */
  readonly exhaust: number;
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
}

/** What a room shows to the outdoors. */
interface Exposure {
  wall: number;
  glass: number;
  /** In W, before the glass takes its share. */
  sun: number;
}

const INDOORS = { summer: 24, winter: 21 } as const; // °C

// W/m²K, for a house in US climate zone 5 and a commercial building in zone 4.
const TRANSMITTANCE = {
  house: { wall: 0.32, roof: 0.14, floor: 0.16, window: 1.7 },
  block: { wall: 0.59, roof: 0.18, floor: 0.16, window: 1.7 },
} as const;
const SUPPLY_DIFFERENCE = { cooling: 11, furnace: 35, overhead: 11 } as const; // K between supply air and room
const AIR_HEAT = 1210; // J/m³K
const PERSON = 75; // W, sensible
const SUN_ON_ROOF = 20; // K

/** Each room's steady-state heating and cooling load for the building's `climate`, and the air that it needs. */
export function thermalView(building: Building): ThermalView {
  const exposures = exposuresOf(building), storeys = new Map(building.storeys.map((storey) => [storey.level, storey]));
  const furniture = new Map<string, number>();
  for (const { space, kind } of building.furniture) {
    furniture.set(space, (furniture.get(space) ?? 0) + building.furnitureTypes[kind].heatGain);
  }
  const table: Partial<Record<RoomUse, RoomAllowance>> = allowances;
  const overrides: Partial<Record<RoomUse, Partial<RoomAllowance>>> = building.options.air.rooms ?? {};
  const rooms: RoomLoad[] = [];
  for (const space of building.spaces) {
    const usual = table[space.use], own = overrides[space.use];
    if (!usual) continue;
    const exposure = exposures.get(space.id) ?? { wall: 0, glass: 0, sun: 0 };
    const underRoof = isUnderRoof(space, storeys.get(space.storey + 1));
    rooms.push(
      loadOf(building, space, own ? { ...usual, ...own } : usual, exposure, underRoof, furniture.get(space.id)),
    );
  }
  const total = (key: Exclude<keyof ThermalView, "rooms">): number => sumOf(rooms, (room) => room[key]);
  return {
    rooms,
    heating: total("heating"),
    cooling: total("cooling"),
    furnitureGain: total("furnitureGain"),
    outdoorAir: total("outdoorAir"),
    supply: total("supply"),
  };
}

function loadOf(
  { type, options: { climate } }: Building,
  space: Space,
  allowance: RoomAllowance,
  { wall, glass, sun }: Exposure,
  underRoof: boolean,
  furnitureGain = 0,
): RoomLoad {
  const u = TRANSMITTANCE[type === "house" ? "house" : "block"], area = areaOf(space.outline);
  const people = allowance.people * area / 100, roof = underRoof ? u.roof * area : 0;
  const summer = climate.summer - INDOORS.summer, winter = Math.max(0, INDOORS.winter - climate.winter);
  const gains = {
    walls: u.wall * wall * summer,
    roof: roof * (summer + SUN_ON_ROOF),
    windows: u.window * glass * summer,
    sun: sun * climate.solarGain,
    people: people * PERSON,
    lights: allowance.lights * area,
    equipment: allowance.equipment * area,
  };
  const cooling = gains.walls + gains.roof + gains.windows + gains.sun + gains.people + gains.lights + gains.equipment;
  const leak = wall > 0 ? AIR_HEAT * climate.infiltration * area * space.height / 3600 : 0;
  const heating = (u.wall * wall + u.window * glass + roof + (space.storey === 0 ? u.floor * area : 0) + leak) * winter;
  const coolingFlow = Math.max(0, cooling) / (AIR_HEAT * SUPPLY_DIFFERENCE.cooling);
  const heatingFlow = heating / (AIR_HEAT * SUPPLY_DIFFERENCE[type === "house" ? "furnace" : "overhead"]);
  const outdoorAir = (allowance.perPerson * people + allowance.perArea * area) / 1000;
  const { id, name, use, storey } = space;
  return {
    space: id,
    name,
    use,
    storey,
    area,
    people,
    heating,
    cooling,
    gains,
    furnitureGain,
    coolingFlow,
    heatingFlow,
    outdoorAir,
    supply: Math.max(coolingFlow, heatingFlow, outdoorAir),
    exhaust: (allowance.exhaust ?? 0) / 1000,
  };
}

function isUnderRoof(space: Space, above?: Storey): boolean {
  return above?.kind !== "floor" || !contains(above.outline, centroidOf(space.outline.outer));
}

function exposuresOf({ walls, openings, site, options }: Building): Map<string, Exposure> {
  const windows = groupBy(openings.filter((opening) => opening.kind === "window"), (window) => window.wall);
  const exposures = new Map<string, Exposure>();
  for (const wall of walls) {
    if (wall.kind !== "outside" || !wall.left) continue;
    const exposure = exposures.get(wall.left) ?? { wall: 0, glass: 0, sun: 0 }, glass = glassOf(windows.get(wall.id));
    exposure.wall += distance2(wall.from, wall.to) * wall.height - glass;
    exposure.glass += glass;
    exposure.sun += glass && glass * peakSun(rotate2(outwardOf(wall), site.angle), options.climate.sun);
    exposures.set(wall.left, exposure);
  }
  return exposures;
}

function glassOf(windows: readonly Opening[] = []): number {
  return sumOf(windows, ({ width, height }) => width * height);
}

function outwardOf({ from, to }: Wall): Vec2 {
  return left2(direction2(to, from));
}

// The squares of a unit vector's parts add up to one, and so blend the two nearest compass points.
function peakSun([east, north]: Vec2, sun: ResolvedOptions["climate"]["sun"]): number {
  return east * east * (east > 0 ? sun.east : sun.west) + north * north * (north > 0 ? sun.north : sun.south);
}
