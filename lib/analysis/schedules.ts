import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { quoted } from "../model/suggest.ts";
import { ductSchedule } from "./duct_schedule.ts";
import { terminalSchedule } from "./terminal_schedule.ts";
import { unitSchedule } from "./unit_schedule.ts";
import { ventilationSchedule } from "./ventilation_schedule.ts";

/** What each row of a schedule stands for: a duct, an air mover, a vent, or the air of a room. */
export type ScheduleName = "ducts" | "units" | "terminals" | "ventilation";

const SCHEDULES: Record<ScheduleName, (building: Building) => readonly object[]> = {
  ducts: ductSchedule,
  units: unitSchedule,
  terminals: terminalSchedule,
  ventilation: ventilationSchedule,
};

/** Which table a building's CSV file holds. */
export interface ScheduleOptions {
  /** `ducts` without it. */
  readonly schedule?: ScheduleName;
}

/** The rows of the schedule that the options name. */
export function scheduleOf(building: Building, { schedule = "ducts" }: ScheduleOptions): readonly object[] {
  if (Object.hasOwn(SCHEDULES, schedule)) return SCHEDULES[schedule](building);
  throw new Refusal(`No schedule is called ${quoted(schedule)}. Choose from ${Object.keys(SCHEDULES).join(", ")}.`);
}
