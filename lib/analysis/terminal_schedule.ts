import { type AirSystem, isVent, type Network, type Section, type Vent } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { requireBuilding } from "../model/require_building.ts";
import { velocityAt } from "./losses.ts";
import { pressureView } from "./pressure.ts";
import { cell, litres } from "./schedule_cells.ts";

/** One vent, in the units of the trade. A cell is empty where it does not apply. */
export interface TerminalRow {
  /** The id of the vent. */
  readonly id: string;
  /** What it looks like. */
  readonly style: Vent["style"];
  /** What it is fixed to. */
  readonly mount: Vent["mount"];
  /** What air it carries. */
  readonly system: AirSystem;
  /** Set for a cooker's hood, a flue, or the extract of fume or dust. */
  readonly purpose: Network["purpose"];
  /** The level of its storey. */
  readonly storey: number;
  /** The id of its room. An intake or an outlet outdoors has none. */
  readonly space: string | undefined;
  /** The name of that room. */
  readonly room: string | undefined;
  /** The name of the room's zone. */
  readonly zone: string | undefined;
  /** The id of the air mover that its ducts reach. It is empty for a vent that no duct reaches. */
  readonly unit: string | undefined;
  /** Its design flow. */
  readonly flowLs: number;
  /** Of its neck, as are the sizes and the velocity. */
  readonly shape: Section["shape"];
  /** Or its diameter. */
  readonly widthMm: number | undefined;
  /** Or its diameter. */
  readonly heightMm: number | undefined;
  /** In m/s. */
  readonly velocityMs: number | undefined;
  /** What is lost from the air mover to the room. */
  readonly pressurePa: number | undefined;
  /** The id of the damper that balances it: one on its branch, or the vent itself. */
  readonly damper: string | undefined;
  /** The loss which that damper must add. */
  readonly balancePa: number | undefined;
}

/**
 * The schedule of terminals: one row for each diffuser, register, grille, hood and louvre that has a duct.
 *
 * @example
 * ```ts
 * import { generate, terminalSchedule } from "@ductwright/ductwright";
 *
 * console.table(terminalSchedule(generate({ seed: 7 })), ["room", "system", "flowLs"]);
 * ```
 */
export function terminalSchedule(building: Building): TerminalRow[] {
  requireBuilding(building, "terminalSchedule");
  const { air, spaces } = building;
  const { parts, dampers } = pressureView(building);
  const names = new Map(spaces.map(({ id, name }) => [id, name]));
  const zones = new Map(air.zones.flatMap(({ name, spaces }) => spaces.map((id) => [id, name])));
  const networks = new Map(air.networks.map((network) => [network.id, network]));
  const settings = new Map(dampers.map((setting) => [setting.vent, setting]));
  return air.parts.filter(isVent).map(({ id, style, mount, system, storey, space, network, ports: [neck] }) => ({
    id,
    style,
    mount,
    system,
    purpose: networks.get(network)?.purpose,
    storey,
    space,
    room: names.get(space!),
    zone: zones.get(space!),
    unit: parts.has(id) ? networks.get(network)?.mover : undefined,
    flowLs: litres(neck.flow),
    shape: neck.section.shape,
    widthMm: cell(neck.section.width, 0, 1000),
    heightMm: cell(neck.section.height, 0, 1000),
    velocityMs: cell(velocityAt(neck), 2),
    pressurePa: cell(parts.get(id)?.pressure, 2),
    damper: settings.get(id)?.damper,
    balancePa: cell(settings.get(id)?.drop, 2),
  }));
}
