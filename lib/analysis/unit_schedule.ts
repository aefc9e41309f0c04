import { type AirMover, isMover, type Network, type SystemKind } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import { requireBuilding } from "../model/require_building.ts";
import { moverFlowsOf } from "./movers.ts";
import { pressureView } from "./pressure.ts";
import { cell, litres } from "./schedule_cells.ts";

/** One air mover, in the units of the trade. A cell is empty where it does not apply. */
export interface UnitRow {
  /** The id of the mover. */
  readonly id: string;
  /** What it is built as. */
  readonly kind: AirMover["kind"];
  /** The kind of system of its zones. */
  readonly system: SystemKind | undefined;
  /** Set for the fan of a cooker's hood, or of fume or dust. */
  readonly purpose: Network["purpose"];
  /** The level of its storey. */
  readonly storey: number;
  /** The name of the room that it stands in. */
  readonly room: string | undefined;
  /** How many zones it serves. */
  readonly zones: number;
  /** How many rooms those have. */
  readonly rooms: number;
  /** What it blows into rooms. */
  readonly supplyLs: number;
  /** What it takes back from rooms. */
  readonly returnLs: number;
  /** What it takes in from outdoors, without a furnace's combustion air. */
  readonly outdoorLs: number;
  /** What it lets out, without a furnace's flue gas. */
  readonly exhaustLs: number;
  /** What its ducts lose, with any filter and coil in them. */
  readonly externalPa: number | undefined;
  /** The same with the loss in a heat-recovery core. */
  readonly totalPa: number | undefined;
  /** Flow times total pressure. A motor draws more. */
  readonly airPowerW: number | undefined;
  /** What it can give the air. */
  readonly heatingKw: number | undefined;
  /** Of sensible heat. */
  readonly coolingKw: number | undefined;
  /** Of its casing, as are the width and the height. */
  readonly lengthMm: number | undefined;
  /** Across its length. */
  readonly widthMm: number | undefined;
  /** Without its ducts. */
  readonly heightMm: number | undefined;
}

/**
 * The schedule of units: one row for each furnace, air handler, heat-recovery unit and fan.
 *
 * @example
 * ```ts
 * import { generate, unitSchedule } from "@ductwright/ductwright";
 *
 * console.table(unitSchedule(generate({ seed: 7 })), ["kind", "supplyLs", "externalPa"]);
 * ```
 */
export function unitSchedule(building: Building): UnitRow[] {
  requireBuilding(building, "unitSchedule");
  const { air, spaces } = building;
  const names = new Map(spaces.map(({ id, name }) => [id, name]));
  const purposes = new Map(air.networks.map(({ id, purpose }) => [id, purpose]));
  const duties = new Map(pressureView(building).fans.map((fan) => [fan.id, fan]));
  const zonesOf = groupBy(air.zones, ({ unit }) => unit);
  const flowsOf = moverFlowsOf(air);
  return air.parts.filter(isMover).map(({ id, kind, storey, space, network, capacity, body }) => {
    const zones = zonesOf.get(id) ?? [];
    const flows = flowsOf.get(id)!;
    const duty = duties.get(id);
    return {
      id,
      kind,
      system: zones.at(0)?.system,
      purpose: purposes.get(network),
      storey,
      room: names.get(space!),
      zones: zones.length,
      rooms: sumOf(zones, (zone) => zone.spaces.length),
      supplyLs: litres(flows.supply),
      returnLs: litres(flows.return),
      outdoorLs: litres(flows.outdoor),
      exhaustLs: litres(flows.exhaust),
      externalPa: cell(duty?.pressure, 1),
      totalPa: cell(duty?.totalPressure, 1),
      airPowerW: cell(duty?.airPower, 1),
      heatingKw: cell(capacity?.heating, 2, 0.001),
      coolingKw: cell(capacity?.cooling, 2, 0.001),
      lengthMm: cell(body.size[0], 0, 1000),
      widthMm: cell(body.size[1], 0, 1000),
      heightMm: cell(body.size[2], 0, 1000),
    };
  });
}
