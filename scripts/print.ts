import type { Fault, Report } from "../lib/model/report.ts";
import { counted, grouped } from "../lib/model/text.ts";

const LISTED = 20;

/** Prints a report's figures and its first faults. */
export function printReport(name: string, report: Omit<Report, "longestEgress">): void {
  const { vents, connected, ductLength, bends, faults } = report;
  console.log(
    `${name}: ${grouped(connected)} of ${counted(vents, "vent")} connected, ${ductLength.toFixed(1)} m of duct, ` +
      `${counted(bends, "bend")}, ${counted(faults.length, "fault")}`,
  );
  printFaults(faults);
}

/** Prints the first of some faults. */
export function printFaults(faults: readonly Fault[]): void {
  for (const { kind, storey, at, message } of faults.slice(0, LISTED)) {
    console.log(`  ${kind}, storey ${storey}, at ${at.map((value) => value.toFixed(2)).join(" ")}: ${message}`);
  }
  if (faults.length > LISTED) console.log(`  and ${faults.length - LISTED} more, which inspect --json lists`);
}
