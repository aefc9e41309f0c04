import { areaOf } from "../geometry/polygon.ts";
import { isVent, type SystemKind } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { sumOf } from "../model/lists.ts";
import { requireBuilding } from "../model/require_building.ts";
import type { RoomUse } from "../model/uses.ts";
import { type MoverFlows, moverFlowsOf } from "./movers.ts";
import { pressureView } from "./pressure.ts";
import { cell, litres } from "./schedule_cells.ts";
import { type RoomLoad, thermalView } from "./thermal.ts";

/** The air of one room, in the units of the trade. Only vents that a duct reaches count. */
export interface VentilationRow {
  /** The id of the space. */
  readonly space: string;
  /** The name of the room, as plans show it. */
  readonly room: string;
  /** What it is for. */
  readonly use: RoomUse;
  /** The level of its storey. */
  readonly storey: number;
  /** The apartment that it is part of. */
  readonly dwelling: string | undefined;
  /** The name of its zone. */
  readonly zone: string | undefined;
  /** The kind of system of that zone. */
  readonly system: SystemKind | undefined;
  /** The id of that zone's air mover. */
  readonly unit: string | undefined;
  /** Of its floor. */
  readonly areaM2: number | undefined;
  /** How many it is designed for. */
  readonly people: number | undefined;
  /** The outdoor air that its people and its area need. */
  readonly outdoorNeededLs: number;
  /** The outdoor air in its own supply. What comes through other rooms is not in it. */
  readonly outdoorDeliveredLs: number;
  /** That, with the unused outdoor air in what its unit recirculates. ASHRAE 62.1 holds this against the need. */
  readonly outdoorEffectiveLs: number;
  /** What its vents blow in. */
  readonly supplyLs: number;
  /** What its vents take to a unit that blows some of it in again. */
  readonly returnLs: number;
  /** The extract that the rules ask of it. */
  readonly extractNeededLs: number;
  /** What its vents take for good, through a heat-recovery unit or not. */
  readonly extractLs: number;
  /** What must come from other rooms, through doors and grilles, to balance it. It is negative where air leaves. */
  readonly transferLs: number;
  /** What passes the transfer grilles in its walls and its ceiling, either way. */
  readonly grillesLs: number;
  /** What its cooker's hood takes while it runs, which is outside the balance. */
  readonly hoodLs: number;
}

/** The flows of one room, in m³/s. */
interface ScheduledFlows extends Record<"supply" | "return" | "extract" | "grilles" | "hood", number> {
  /** Its supply, by the unit that it comes from. */
  readonly from: Map<MoverFlows, number>;
}

const ALL_OUTDOOR = 0.999; // From this share of outdoor air, a unit blows nothing in again.

/**
 * The ventilation schedule: one row for each room that has a load or a vent, with what it needs and what it gets.
 *
 * @example
 * ```ts
 * import { generate, ventilationSchedule } from "@ductwright/ductwright";
 *
 * console.table(ventilationSchedule(generate({ seed: 7 })), ["room", "outdoorNeededLs", "outdoorDeliveredLs"]);
 * ```
 */
export function ventilationSchedule(building: Building): VentilationRow[] {
  requireBuilding(building, "ventilationSchedule");
  const loads = new Map(thermalView(building).rooms.map((load) => [load.space, load]));
  const zones = new Map(building.air.zones.flatMap((zone) => zone.spaces.map((id) => [id, zone])));
  const flowsIn = roomFlowsOf(building);
  const unusedShareOf = unusedShareFinder(flowsIn, loads);
  return building.spaces.filter(({ id }) => loads.has(id) || flowsIn.has(id)).map((space) => {
    const { id, name, use, storey, dwelling } = space;
    const load = loads.get(id);
    const zone = zones.get(id);
    const flows = flowsIn.get(id) ?? noFlows();
    return {
      space: id,
      room: name,
      use,
      storey,
      dwelling,
      zone: zone?.name,
      system: zone?.system,
      unit: zone?.unit,
      areaM2: cell(areaOf(space.outline), 1),
      people: cell(load?.people, 1),
      outdoorNeededLs: litres(load?.outdoorAir ?? 0),
      outdoorDeliveredLs: litres(sumOf(flows.from, ([unit, flow]) => flow * unit.outdoorShare)),
      outdoorEffectiveLs: litres(sumOf(flows.from, ([unit, flow]) => flow * unusedShareOf(unit))),
      supplyLs: litres(flows.supply),
      returnLs: litres(flows.return),
      extractNeededLs: litres(load?.exhaust ?? 0),
      extractLs: litres(flows.extract),
      transferLs: litres(flows.return + flows.extract - flows.supply),
      grillesLs: litres(flows.grilles),
      hoodLs: litres(flows.hood),
    };
  });
}

/**
 * Gives the share of a unit's supply that is outdoor air which no room has used yet. What the unit takes in beyond the
 * needs of its rooms comes back unused with the return air.
 */
function unusedShareFinder(
  flowsIn: ReadonlyMap<string, ScheduledFlows>,
  loads: ReadonlyMap<string, RoomLoad>,
): (unit: MoverFlows) => number {
  const used = new Map<MoverFlows, number>();
  for (const [space, { from, supply }] of flowsIn) {
    const needed = loads.get(space)?.outdoorAir ?? 0;
    for (const [unit, flow] of from) used.set(unit, (used.get(unit) ?? 0) + needed * flow / (supply || 1));
  }
  return (unit) => {
    const { outdoor, outdoorShare } = unit;
    const inReturn = outdoor > 0 ? Math.max(0, 1 - used.get(unit)! / outdoor) : 0;
    return outdoorShare + (1 - outdoorShare) * inReturn;
  };
}

function roomFlowsOf({ air }: Building): Map<string, ScheduledFlows> {
  const reached = pressureView({ air }).parts;
  const networks = new Map(air.networks.map((network) => [network.id, network]));
  const movers = moverFlowsOf(air);
  const bySpace = new Map<string, ScheduledFlows>();
  const flowsIn = (space: string): ScheduledFlows => bySpace.get(space) ?? bySpace.set(space, noFlows()).get(space)!;
  for (const { id, space, system, network, ports: [{ air: way, flow }] } of air.parts.filter(isVent)) {
    if (space === undefined || !reached.has(id)) continue;
    const flows = flowsIn(space);
    const { mover, purpose } = networks.get(network) ?? {};
    const unit = movers.get(mover);
    if (purpose === "hood") flows.hood += flow;
    else if (way === "in") {
      flows.supply += flow;
      if (unit) flows.from.set(unit, (flows.from.get(unit) ?? 0) + flow);
    } else flows[system === "return" && (unit?.outdoorShare ?? 0) < ALL_OUTDOOR ? "return" : "extract"] += flow;
  }
  for (const { mount, from, to, flow } of air.transfers) {
    if (mount === "void") continue;
    for (const space of new Set([from, to])) flowsIn(space).grilles += flow;
  }
  return bySpace;
}

function noFlows(): ScheduledFlows {
  return { from: new Map(), supply: 0, return: 0, extract: 0, grilles: 0, hood: 0 };
}
