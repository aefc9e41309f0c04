import type { Skipped } from "../lib/model/building.ts";
import { tally } from "../lib/model/display.ts";
import type { Fault, Report } from "../lib/model/report.ts";
import type { ImportReport } from "../lib/model/source.ts";
import { listed } from "../lib/model/suggest.ts";
import { counted, grouped } from "../lib/model/text.ts";

const LISTED = 20;
const LISTED_THINGS = 6;

/** Prints a report's figures, its first faults, and what its waived rules find. */
export function printReport(name: string, report: Omit<Report, "longestEgress"> & { waived?: readonly Fault[] }): void {
  const { vents, connected, ductLength, bends, faults, waived } = report;
  console.log(
    `${name}: ${grouped(connected)} of ${counted(vents, "vent")} connected, ${ductLength.toFixed(1)} m of duct, ` +
      `${counted(bends, "bend")}, ${counted(faults.length, "fault")}`,
  );
  printFaults(faults);
  if (waived?.length) console.log(`  waived: ${tally(waived.map(({ kind }) => kind))}`);
}

/** Prints the first of some faults. */
export function printFaults(faults: readonly Fault[]): void {
  for (const { kind, storey, at, message } of faults.slice(0, LISTED)) {
    console.log(`  ${kind}, storey ${storey}, at ${at.map((value) => value.toFixed(2)).join(" ")}: ${message}`);
  }
  if (faults.length > LISTED) console.log(`  and ${faults.length - LISTED} more, which inspect --json lists`);
}

/** Prints what was read from the user's own building, what was guessed and what was dropped. */
export function printImport({ read, guessed, dropped }: ImportReport): void {
  const counts = Object.entries(read).filter(([, count]) => count).map(([what, count]) => counted(count, what));
  console.log(`Read ${counts.join(", ")}`);
  printSkipped(guessed, "Guessed:");
  printSkipped(dropped, "Dropped:");
}

/** Prints what was asked for and not made, with one line for each reason. */
export function printSkipped(skipped: readonly Skipped[], heading = "Left out:"): void {
  if (!skipped.length) return;
  console.log(heading);
  const reasons = [...Map.groupBy(skipped, ({ reason }) => reason)];
  for (const [reason, same] of reasons.slice(0, LISTED)) {
    const things = [...Map.groupBy(same, ({ what }) => what)]
      .map(([what, { length }]) => length > 1 ? `${what} (${grouped(length)} times)` : what);
    console.log(`  ${listed(things, LISTED_THINGS)}: ${reason}`);
  }
  if (reasons.length > LISTED) console.log("  and more, which inspect --json lists");
}
