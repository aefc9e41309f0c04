import type { AirPart, AirSystem, Section } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { requireBuilding } from "../model/require_building.ts";
import { velocityAt } from "./losses.ts";
import { pressureView } from "./pressure.ts";
import { cell, litres } from "./schedule_cells.ts";
import { sheetAreaOf } from "./sheet_area.ts";

/** One part of an air system, in the units of the trade. A cell is empty where it does not apply. */
export interface ScheduleRow {
  /** The id of the part. */
  readonly id: string;
  /** What kind of part it is. */
  readonly kind: AirPart["kind"];
  /** What it carries. */
  readonly system: AirSystem;
  /** The name of its network. */
  readonly network: string;
  /** The level of its storey. */
  readonly storey: number;
  /** The name of the room that a vent serves or a mover stands in. */
  readonly room: string | undefined;
  /** The id of the next part toward the air mover. */
  readonly parent: string | undefined;
  /** Of its port toward the air mover, as are the sizes, the flow and the velocity. */
  readonly shape: Section["shape"] | undefined;
  /** Or its diameter. */
  readonly widthMm: number | undefined;
  /** Or its diameter. */
  readonly heightMm: number | undefined;
  /** Of its centreline. */
  readonly lengthM: number | undefined;
  /** In L/s. */
  readonly flowLs: number | undefined;
  /** In m/s. */
  readonly velocityMs: number | undefined;
  /** What it loses, with dampers open. */
  readonly dropPa: number | undefined;
  /** From the air mover to the part's far end. For a mover, its duty. */
  readonly pressurePa: number | undefined;
  /** The loss that a damper must add to balance its branch. */
  readonly balancePa: number | undefined;
  /** Its outside area. */
  readonly sheetM2: number | undefined;
  /** Whether it lies on a critical path. */
  readonly critical: boolean;
}

/**
 * The duct schedule: one row for each duct, fitting, vent and air mover.
 *
 * @example
 * ```ts
 * import { ductSchedule, generate } from "@ductwright/ductwright";
 *
 * console.table(ductSchedule(generate({ seed: 7 })), ["id", "widthMm", "flowLs", "dropPa"]);
 * ```
 */
export function ductSchedule(building: Building): ScheduleRow[] {
  requireBuilding(building, "ductSchedule");
  const view = pressureView(building);
  const rooms = new Map(building.spaces.map(({ id, name }) => [id, name]));
  const networks = new Map(building.air.networks.map(({ id, name }) => [id, name]));
  const fans = new Map(view.fans.map((fan) => [fan.id, fan]));
  const settings = new Map(view.dampers.map(({ damper, drop }) => [damper, drop]));
  const critical = new Set(view.fans.flatMap((fan) => fan.paths).flatMap((path) => path.steps).map(({ id }) => id));
  return building.air.parts.map((part) => {
    const { id, kind, system, storey } = part;
    const own = view.parts.get(id);
    const fan = fans.get(id);
    const port = fan ? undefined : part.ports[0];
    return {
      id,
      kind,
      system,
      network: networks.get(part.network) ?? part.network,
      storey,
      room: "space" in part ? rooms.get(part.space!) : undefined,
      parent: own?.parent,
      shape: port?.section.shape,
      widthMm: cell(port?.section.width, 0, 1000),
      heightMm: cell(port?.section.height, 0, 1000),
      lengthM: cell(own?.length, 3),
      flowLs: litres((fan ?? port)?.flow),
      velocityMs: cell(port && velocityAt(port), 2),
      dropPa: cell(own?.drop, 2),
      pressurePa: cell((fan ?? own)?.pressure, 2),
      balancePa: cell(settings.get(id), 2),
      sheetM2: cell(sheetAreaOf(part) || undefined, 3),
      critical: critical.has(id),
    };
  });
}
