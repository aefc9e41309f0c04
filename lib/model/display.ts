import { isMover, isVent } from "./air.ts";
import type { Building } from "./building.ts";
import type { Report } from "./report.ts";

/** One value in several media types, of which Jupyter shows the richest that it can. */
export type MediaBundle = Record<string, unknown>;

/** What a notebook shows in place of a large object. All of it is plain text. */
export interface Summary {
  readonly title: string;
  readonly facts?: readonly (readonly [label: string, text: string])[];
  readonly table?: { readonly columns: readonly string[]; readonly rows: readonly (readonly string[])[] };
  readonly note?: string;
}

/** The key under which Deno's kernel looks for a value's own display. */
export const DISPLAY: unique symbol = Symbol.for("Jupyter.display");

const LISTED_FAULTS = 6;

/** Gives an object a display as a cell's value. The key is hidden from JSON, copies and comparisons. */
export function displayed<T extends object>(value: T, bundleOf: (value: T) => MediaBundle | Promise<MediaBundle>): T {
  return Object.defineProperty(value, DISPLAY, { value: () => bundleOf(value), configurable: true });
}

/** Makes an object show a summary as a cell's value. */
export function withSummary<T extends object>(value: T, summarise: (value: T) => Summary): T {
  return displayed(value, () => {
    const summary = summarise(value);
    return { "text/html": summaryHtml(summary), "text/plain": summaryText(summary) };
  });
}

/** The same building, which now shows a summary as a cell's value. */
export const showBuilding = (building: Building): Building => withSummary(building, summariseBuilding);

/** The same report, which now shows a summary as a cell's value. */
export const showReport = <T extends Report>(report: T): T => withSummary(report, summariseReport);

/** Text that is safe inside HTML and XML, in an element or a quoted attribute. */
export function escapeXml(text: string): string {
  // XML has no way to write control characters or halves of surrogate pairs.
  return text.toWellFormed().replace(/[^\t\n -\ufffd\u{10000}-\u{10ffff}]/gu, " ")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}

/** A whole number with commas between its thousands. */
export function grouped(count: number): string {
  // toLocaleString would load the locale data, which takes longer than a whole house.
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A number with its noun: `1 vent`, `1,200 vents`. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Text with a capital first letter. */
export function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

function summariseBuilding({ name, type, options, storeys, spaces, air, furniture, skipped }: Building): Summary {
  const floors = storeys.filter(({ kind }) => kind === "floor").length;
  const others = storeys.filter(({ kind }) => kind !== "floor").map(({ kind }) => kind);
  const vents = air.parts.filter(isVent), movers = air.parts.filter(isMover).length;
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

function summariseReport(report: Report): Summary {
  const { vents, connected, faults } = report, listed = faults.slice(0, LISTED_FAULTS);
  const rows = listed.map(({ kind, storey, message }) => [kind, String(storey), message]);
  return {
    title: `${grouped(connected)} of ${counted(vents, "vent")} connected, ${counted(faults.length, "fault")}`,
    facts: [
      ["Supply vents", `${report.supplyConnected} of ${report.supplyVents} connected`],
      ["Before repair", `${report.connectedBeforeRepair} of ${vents} connected`],
      ["Ducts", `${report.ductLength.toFixed(1)} m, ${counted(report.bends, "bend")}`],
      ["Floor area", `${report.floorArea.toFixed(0)} m²`],
      ["Longest way out", `${report.longestEgress.toFixed(1)} m`],
    ],
    table: rows.length ? { columns: ["Fault", "Storey", "Message"], rows } : undefined,
    note: faults.length > listed.length ? `In all: ${tally(faults.map(({ kind }) => kind))}.` : undefined,
  };
}

// The commonest first.
function tally(names: readonly string[]): string {
  return [...Map.groupBy(names, (name) => name)].sort((a, b) => b[1].length - a[1].length)
    .map(([name, { length }]) => `${length} ${name}`).join(", ");
}

function summaryHtml({ title, facts = [], table, note }: Summary): string {
  const cell = (tag: string, text: string): string => `<${tag} style="text-align:left">${escapeXml(text)}</${tag}>`;
  const grid = (rows: readonly string[]): string =>
    rows.length ? `<table style="margin-left:0">${rows.map((row) => `<tr>${row}</tr>`).join("")}</table>` : "";
  const row = (tag: string, texts: readonly string[]): string => texts.map((text) => cell(tag, text)).join("");
  return `<div class="tex2jax_ignore mathjax_ignore"><p><b>${escapeXml(title)}</b></p>` +
    grid(facts.map(([label, text]) => cell("th", label) + cell("td", text))) +
    grid(table ? [row("th", table.columns), ...table.rows.map((texts) => row("td", texts))] : []) +
    `${note ? `<p>${escapeXml(note)}</p>` : ""}</div>`;
}

/** A summary as plain text. */
export function summaryText({ title, facts = [], table, note }: Summary): string {
  const rows = table ? [table.columns, ...table.rows] : [];
  const widths = rows[0]?.map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  return [
    title,
    ...facts.map(([label, text]) => `  ${label}: ${text}`),
    ...rows.map((row) => `  ${row.map((text, i) => text.padEnd(widths[i])).join("  ").trimEnd()}`),
    ...note ? [note] : [],
  ].join("\n");
}
