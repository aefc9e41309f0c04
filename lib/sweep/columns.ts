import type { SweepDesign } from "./design.ts";
import type { Cell, Figures } from "./result.ts";

/** What a column holds. */
export type ColumnType = "integer" | "number" | "boolean" | "text";

/** The formats of a dataset. */
export const DATASET_FORMATS = ["ifc", "glb", "json"] as const;

const FIGURES: Record<keyof Figures, ColumnType> = {
  type: "text",
  storeys: "integer",
  floorArea: "number",
  vents: "integer",
  connected: "integer",
  connectedBeforeRepair: "integer",
  served: "integer",
  reachable: "integer",
  repairs: "integer",
  rate: "number",
  supplyVents: "integer",
  supplyConnected: "integer",
  ductLength: "number",
  bends: "integer",
  fanPressure: "number",
  supplyFlow: "number",
  sheetMetalArea: "number",
  architectureFaults: "integer",
  airFaults: "integer",
  faultKinds: "text",
  causes: "text",
  skipped: "text",
};

const NEWER_THAN_FIRST_VERSION = ["served", "reachable", "repairs", "skipped"];

/** The columns of a sweep's rows, in order. */
export function columnsOf({ vary, dataset }: SweepDesign, metrics: Iterable<string> = []): Map<string, ColumnType> {
  const all = (names: Iterable<string>, type: ColumnType) => [...names].map((name) => [name, type] as const);
  return new Map<string, ColumnType>([
    ...all(["index", "group"], "integer"),
    ...all(["seed", "feature"], "text"),
    ...Object.entries(vary).map(([key, values]) => [key, typeOf(values)] as const),
    ["status", "text"],
    ...Object.entries(FIGURES),
    ...all(metrics, "number"),
    ["ms", "number"],
    ...all(dataset ? ["file", ...DATASET_FORMATS.map((format) => `${format}Sha256`)] : [], "text"),
    ...all(["message", "options"], "text"),
  ]);
}

/** Whether a column came after the version that made a sweep, whose files therefore lack it. */
export function isNewerThan({ generator }: SweepDesign, column: string): boolean {
  return generator === "0.1.0" && NEWER_THAN_FIRST_VERSION.includes(column);
}

/** For each status, the columns in which every row has something. */
export function filledColumns(design: SweepDesign): Map<string, string[]> {
  const always = ["index", "group", "ms", "options"];
  const numbers = Object.entries(FIGURES).filter(([name, type]) => type !== "text" && !isNewerThan(design, name));
  const built = [...always, "type", ...numbers.map(([name]) => name)];
  return new Map(Object.entries({ ok: built, faulty: [...built, "faultKinds"], refused: always, crashed: always }));
}

/** The value of a varied option as a cell of its column. */
export function cellOf(value: unknown, type: ColumnType | undefined): Cell {
  return type === "text" && typeof value !== "string" ? JSON.stringify(value) : value as Cell;
}

/** Names counted, as in `clash=1;unconnected=2`. */
export function countsToCell(names: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const name of names.toSorted()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, count]) => `${name.replace(/[;=]/g, " ")}=${count}`).join(";");
}

/** The names and counts in such a cell. */
export function countsInCell(cell: string | undefined): [name: string, count: number][] {
  return cell ? cell.split(";").map((item) => item.split("=")).map(([name, count]) => [name, Number(count)]) : [];
}

function typeOf(values: readonly unknown[]): ColumnType {
  const type = typeof values[0];
  return (type === "number" || type === "boolean") && values.every((value) => typeof value === type) ? type : "text";
}
