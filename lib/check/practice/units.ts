import { type MoverFlows, moverFlowsOf } from "../../analysis/movers.ts";
import { pressureView } from "../../analysis/pressure.ts";
import { type HeatLoad, outdoorAirLoad, type RoomLoad, thermalView, unitLoad } from "../../analysis/thermal.ts";
import type { AirMover } from "../../model/air.ts";
import type { Space } from "../../model/building.ts";
import { flatMap, groupBy, sumOf } from "../../model/lists.ts";
import { type Faults, litres } from "../faults.ts";
import type { Link } from "../joints.ts";
import { middleOfRoom } from "../lookups.ts";
import { fallsShort, type Installation, recirculates } from "./installation.ts";

/** An air mover that supplies rooms. */
interface SupplyUnit {
  readonly part: AirMover;
  readonly flows: MoverFlows;
  /** The kinds of module in its ducts. */
  readonly modules: Set<Link["kind"]>;
  /** For each room with a load: all its supply, in m³/s, and the share of that which this unit brings. */
  readonly rooms: { readonly load: RoomLoad; readonly supply: number; readonly share: number }[];
}

const RECOVERY = 0.75; // Of the heat in the extracted air, in a counterflow core.

/** Holds each unit to its rooms: in the air that it takes back, its outdoor air, its capacity and its pressure. */
export function checkUnits(installation: Installation, faults: Faults): void {
  const loads = new Map(thermalView(installation.building).rooms.map((load) => [load.space, load]));
  const units = supplyUnitsOf(installation, loads);
  for (const [link, unit] of units) {
    const { part, flows } = unit;
    if (recirculates(link) && fallsShort(flows.supply, flows.return)) {
      const message = `${part.id} supplies ${litres(flows.supply)} and takes back ${litres(flows.return)}.`;
      faults.add("excess-return", part, [], part.body.centre, message);
    }
    if (unit.modules.has("vavBox")) checkIntake(unit, faults);
  }
  checkOutdoorAir(installation, units, loads, faults);
  checkCapacities(installation, units, loads, faults);
  checkFurnaces(installation, units, faults);
}

function supplyUnitsOf(
  { building, spaces, movers, trees, roomFlows }: Installation,
  loads: ReadonlyMap<string, RoomLoad>,
): Map<Link | undefined, SupplyUnit> {
  const flows = moverFlowsOf(building.air);
  const units = new Map<Link | undefined, SupplyUnit>();
  for (const link of movers) {
    const own = flows.get(link.id)!;
    if (own.supply > 0) units.set(link, { part: link.part as AirMover, flows: own, modules: new Set(), rooms: [] });
  }
  for (const { index, kind } of trees.order) {
    if (kind === "vavBox" || kind === "filter" || kind === "coil") units.get(trees.mover[index])?.modules.add(kind);
  }
  for (const load of loads.values()) {
    const { supply = 0, from = [] } = roomFlows.get(spaces.get(load.space)!) ?? {};
    for (const [mover, flow] of from) {
      if (flow > 0) units.get(mover)?.rooms.push({ load, supply, share: flow / supply });
    }
  }
  return units;
}

/** A unit with many zones takes in Vou / Ev of ASHRAE 62.1, so that its worst room gets its share. */
function checkIntake({ part, flows, rooms }: SupplyUnit, faults: Faults): void {
  const uncorrected = sumOf(rooms, ({ load, share }) => load.outdoorAir * share);
  const worst = rooms.reduce((most, { load, supply }) => Math.max(most, load.outdoorAir / supply), 0);
  const efficiency = Math.min(1, 1 + uncorrected / flows.supply - worst);
  const needed = uncorrected / Math.max(0, efficiency);
  const taken = flows.outdoorShare * flows.supply;
  if (!rooms.length || !fallsShort(taken, needed)) return;
  const need = needed > flows.supply ? "more than all its supply" : litres(needed);
  const message = `${part.id} takes in ${litres(taken)} of outdoor air, and for its worst room it needs ${need}.`;
  faults.add("short-outdoor-air", part, [], part.body.centre, message);
}

/** Without boxes, a home or a storey gets what its rooms need in sum. Where air only ventilates, each room does. */
function checkOutdoorAir(
  installation: Installation,
  units: ReadonlyMap<Link | undefined, SupplyUnit>,
  loads: ReadonlyMap<string, RoomLoad>,
  faults: Faults,
): void {
  const { building, roomFlows } = installation;
  const require = (room: Space, what: string, given: number, needed: number): void => {
    if (!fallsShort(given, needed)) return;
    const message = `${what} gets ${litres(given)} of outdoor air, and needs ${litres(needed)}.`;
    faults.add("short-outdoor-air", room, [], middleOfRoom(installation, room), message);
  };
  const nameOf = ({ dwelling, storey }: Space): string =>
    dwelling ?? (building.type === "house" ? "The house" : `Storey ${storey}`);
  for (const [name, rooms] of groupBy(building.spaces.filter(({ id }) => loads.has(id)), nameOf)) {
    const sums = { given: 0, needed: 0, boxed: false };
    for (const room of rooms) {
      const { supply = 0, from = [] } = roomFlows.get(room) ?? {};
      const needed = loads.get(room.id)!.outdoorAir;
      let given = 0;
      for (const [mover, flow] of from) {
        const unit = units.get(mover);
        given += flow * (unit?.flows.outdoorShare ?? 1);
        sums.boxed ||= !!unit?.modules.has("vavBox");
      }
      if (supply > 0 && !fallsShort(given, supply)) require(room, `${room.id} (${room.use})`, given, needed);
      sums.given += given;
      sums.needed += needed;
    }
    if (!sums.boxed) require(rooms[0], name, sums.given, sums.needed);
  }
}

function checkCapacities(
  { building: { air, options }, spaces, roomFlows }: Installation,
  units: ReadonlyMap<Link | undefined, SupplyUnit>,
  loads: ReadonlyMap<string, RoomLoad>,
  faults: Faults,
): void {
  const zones = air.zones.filter(({ system }) => system === "furnace" || system === "vav");
  const conditioned = new Set(flatMap(zones, (zone) => zone.spaces));
  const zonesOf = groupBy(zones, ({ unit }) => unit);
  const needOf = ({ part: { id, kind }, flows, modules, rooms }: SupplyUnit): HeatLoad => {
    const outdoor = flows.outdoorShare * flows.supply;
    const recovery = kind === "heatRecovery" ? RECOVERY : 0;
    const conditions = kind === "furnace" || modules.has("vavBox") ||
      rooms.some(({ load }) => conditioned.has(load.space));
    if (!conditions) return outdoorAirLoad(outdoor, options, recovery);
    // A room of its zones that has no supply is heated by the air that is drawn through it.
    const swept = flatMap(zonesOf.get(id) ?? [], (zone) => zone.spaces)
      .filter((room) => loads.has(room) && !roomFlows.get(spaces.get(room)!)?.supply).map((room) => loads.get(room)!);
    return unitLoad([...rooms.map(({ load, share }) => shareOf(load, share)), ...swept], outdoor, options, recovery);
  };
  for (const unit of units.values()) {
    const { id, kind, capacity, body } = unit.part;
    if (kind === "fan") continue;
    const need = needOf(unit);
    const short = (["heating", "cooling"] as const).find((duty) => fallsShort(capacity?.[duty] ?? 0, need[duty]));
    if (!short) continue;
    const given = capacity ? `has ${Math.round(capacity[short])} W` : "states no capacity";
    const message = `${id} ${given} for ${short}, and its load is ${Math.round(need[short])} W.`;
    faults.add("undersized-unit", unit.part, [], body.centre, message);
  }
}

function shareOf(load: RoomLoad, share: number): RoomLoad {
  if (share === 1) return load;
  return { ...load, heating: load.heating * share, coolingByHour: load.coolingByHour.map((watts) => watts * share) };
}

function checkFurnaces(
  { building, figures }: Installation,
  units: ReadonlyMap<Link | undefined, SupplyUnit>,
  faults: Faults,
): void {
  const furnaces = [...units.values()].filter(({ part }) => part.kind === "furnace");
  const duties = furnaces.length ? pressureView(building).fans : [];
  for (const { part, modules } of furnaces) {
    const lacking = (["filter", "coil"] as const).filter((kind) => !modules.has(kind));
    const pressure = duties.find(({ id }) => id === part.id)?.pressure ?? 0;
    if (!lacking.length && pressure <= figures.furnacePressure) continue;
    const problem = lacking.length
      ? `has no ${lacking.join(" and no ")} in its ducts`
      : `must overcome ${pressure.toFixed(1)} Pa, and can give ${figures.furnacePressure} Pa`;
    faults.add("furnace-pressure", part, [], part.body.centre, `${part.id} ${problem}.`);
  }
}
