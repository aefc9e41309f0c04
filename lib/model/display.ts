import { isMover, isVent } from "./air.ts";
import type { Building } from "./building.ts";
import type { CheckReport } from "./report.ts";
import { type Summary, summaryHtml, summaryText } from "./summary.ts";
import { counted, grouped } from "./text.ts";

/** One value in several media types, of which Jupyter shows the richest that it can. */
export type MediaBundle = Record<string, unknown>;

/** The key under which Deno's kernel looks for a value's own display. */
export const DISPLAY: unique symbol = Symbol.for("Jupyter.display");

const LISTED_FAULTS = 6;

/** Gives an object a display as a cell's value. The key is hidden from JSON, copies and comparisons. */
export function displayed<T extends object>(value: T, bundleOf: (value: T) => MediaBundle | Promise<MediaBundle>): T {
  return Object.defineProperty(value, DISPLAY, { value: () => bundleOf(value), configurable: true });
}

/** Makes an object show a summary as a cell's value. */
function withSummary<T extends object>(value: T, summarise: (value: T) => Summary): T {
  return displayed(value, () => {
    const summary = summarise(value);
    return { "text/html": summaryHtml(summary), "text/plain": summaryText(summary) };
  });
}

/** The same building, which now shows a summary as a cell's value. */
export const showBuilding = (building: Building): Building => withSummary(building, summariseBuilding);

/** The same report, which now shows a summary as a cell's value. */
export const showReport = <T extends CheckReport>(report: T): T => withSummary(report, summariseReport);

function summariseBuilding({ name, type, options, storeys, spaces, air, furniture, skipped }: Building): Summary {
  const floors = storeys.filter(({ kind }) => kind === "floor").length;
  const others = storeys.filter(({ kind }) => kind !== "floor").map(({ kind }) => kind);
  const vents = air.parts.filter(isVent);
  const movers = air.parts.filter(isMover).length;
  const ducts = counted(air.parts.length - vents.length - movers, "duct part");
  const facts: [string, string][] = [
    ["Made from", `type ${type}, seed ${options.seed}`],
    ["Storeys", storeys.length ? `${[floors, ...others].join(" + ")} (levels ${levelRange(storeys)})` : ""],
    ["Spaces", tally(spaces.map(({ use }) => use))],
    ["Air", air.parts.length ? `${counted(movers, "air mover")}, ${counted(vents.length, "vent")}, ${ducts}` : ""],
    ["Vents", tally(vents.map(({ system }) => system))],
    ["Furniture", furniture.length ? counted(furniture.length, "piece") : ""],
    ["Left out", tally(skipped.map(({ what }) => what))],
  ];
  return { title: name, facts: facts.filter(([, text]) => text) };
}

function levelRange(storeys: Building["storeys"]): string {
  return `${storeys[0].level} to ${storeys.at(-1)!.level}`;
}

function summariseReport(report: CheckReport): Summary {
  const { vents, connected, faults } = report;
  const listed = faults.slice(0, LISTED_FAULTS);
  const rows = listed.map(({ kind, storey, message }) => [kind, String(storey), message]);
  return {
    title: `${grouped(connected)} of ${counted(vents, "vent")} connected, ${counted(faults.length, "fault")}`,
    facts: [
      ["Supply vents", `${report.supplyConnected} of ${report.supplyVents} connected`],
      ["Before repair", `${report.connectedBeforeRepair} of ${vents} connected`],
      ["Served", `${report.served} of ${vents} get their design flow`],
      ["Ducts", `${report.ductLength.toFixed(1)} m, ${counted(report.bends, "bend")}`],
      ["Floor area", `${report.floorArea.toFixed(0)} m²`],
      ["Longest way out", `${report.longestEgress.toFixed(1)} m`],
      ...report.waived.length ? [["Waived", tally(report.waived.map(({ kind }) => kind))] as const] : [],
    ],
    table: rows.length ? { columns: ["Fault", "Storey", "Message"], rows } : undefined,
    note: faults.length > listed.length ? `In all: ${tally(faults.map(({ kind }) => kind))}.` : undefined,
  };
}

/** Counts each name in a list, the commonest first: `3 clash, 1 gap`. */
export function tally(names: readonly string[]): string {
  return [...Map.groupBy(names, (name) => name)].sort((a, b) => b[1].length - a[1].length)
    .map(([name, { length }]) => `${length} ${name}`).join(", ");
}
