import { pressureView } from "../analysis/pressure.ts";
import { rounded } from "../geometry/rounded.ts";
import type { Building } from "../model/building.ts";
import { isPlainObject } from "../model/plain_object.ts";
import type { CheckReport } from "../model/report.ts";
import { countsToCell } from "./columns.ts";
import type { Cell, Figures } from "./result.ts";

/** What a row says of a building. */
export function figuresOf(building: Building, report: CheckReport): Figures {
  const { fanPressure, supplyFlow, sheetMetalArea } = pressureView(building);
  const { faults } = report;
  const airFaults = faults.filter(({ area }) => area === "air").length;
  return {
    type: building.type,
    storeys: building.storeys.filter(({ kind }) => kind === "floor").length,
    floorArea: rounded(report.floorArea, 2),
    vents: report.vents,
    connected: report.connected,
    connectedBeforeRepair: report.connectedBeforeRepair,
    served: report.served,
    reachable: report.vents - (building.air.unreachable?.length ?? 0),
    repairs: building.air.repairs.length,
    rate: report.rate,
    supplyVents: report.supplyVents,
    supplyConnected: report.supplyConnected,
    ductLength: rounded(report.ductLength, 3),
    bends: report.bends,
    fanPressure: rounded(fanPressure, 2),
    supplyFlow: rounded(supplyFlow, 4),
    sheetMetalArea: rounded(sheetMetalArea, 2),
    architectureFaults: faults.length - airFaults,
    airFaults,
    faultKinds: countsToCell(faults.map(({ kind }) => kind)),
    causes: countsToCell(faults.flatMap(({ cause }) => cause ?? [])),
    // "trunk 3" and "trunk 4" are two of a kind.
    skipped: countsToCell(building.skipped.map(({ what }) => what.replace(/ \d+$/, ""))),
  };
}

/** What the user's metrics returned, as cells. No name of theirs may be `taken`. */
export function metricCells(metrics: unknown, taken: ReadonlyMap<string, unknown>): Record<string, Cell> {
  if (!isPlainObject(metrics) || metrics instanceof Promise) {
    throw new TypeError("The metrics must be an object of numbers, returned at once.");
  }
  return Object.fromEntries(
    Object.entries(metrics).map(([name, value]) => {
      if (taken.has(name)) throw new TypeError(`The metric ${name} has the name of a column. Rename it.`);
      if (!["number", "boolean", "undefined"].includes(typeof value)) {
        throw new TypeError(`The metric ${name} is no number.`);
      }
      return [name, Number.isFinite(Number(value)) ? Number(value) : undefined];
    }),
  );
}
