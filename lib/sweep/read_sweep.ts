import { onFile } from "../io/files.ts";
import { builtin } from "../io/runtime.ts";
import { journalPath } from "../io/sweep_files.ts";
import { protectInputs, requireFilePath } from "../io/whole_files.ts";
import { BUILDING_TYPES } from "../model/building_type.ts";
import { Refusal } from "../model/errors.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { listed, quoted } from "../model/suggest.ts";
import { columnsOf, type ColumnType, filledColumns, isNewerThan } from "./columns.ts";
import { differenceOf, Numbering } from "./design.ts";
import { withLocks } from "./lock.ts";
import { progressMeter } from "./progress.ts";
import { readRecord, type SweepRecord, writeRecord } from "./record.ts";
import type { SweepResult, SweepRow } from "./result.ts";
import { oneByOne, rowFormatOf, writeRows } from "./row_files.ts";
import type { Progress } from "./sweep_options.ts";
import { Tally } from "./tally.ts";

/** Where `readSweep` puts the rows. */
export interface ReadSweepOptions {
  /** A .csv, .ndjson or .parquet file. Rows go there, and are not kept in memory. */
  readonly out?: string;
  /** Replaces that file if it exists. */
  readonly overwrite?: boolean;
  /** With `false`, only totals are kept, so that memory stays constant. */
  readonly keepRows?: boolean;
  /** Called as rows are read. */
  readonly onProgress?: (progress: Progress) => void;
}

interface ShardFile extends SweepRecord {
  readonly path: string;
}

const BATCH = 500;

/**
 * Reads a finished sweep from its file, or merges it from a list of all its shards.
 *
 * @example
 * ```ts
 * import { readSweep, sweep } from "@ductwright/ductwright";
 *
 * await sweep({ seeds: "1..2", storeys: 1, workers: 1, out: "rows.csv" });
 * const { rows } = await readSweep("rows.csv");
 * console.log(rows.map(({ ductLength }) => ductLength));
 * ```
 */
export async function readSweep(
  files: string | readonly string[],
  options: ReadSweepOptions = {},
): Promise<SweepResult> {
  requireKnownKeys("readSweep", options, ["out", "overwrite", "keepRows", "onProgress"]);
  const { out, overwrite = false, keepRows = out === undefined, onProgress } = options;
  const parts: ShardFile[] = [];
  for (const path of [files].flat()) parts.push(await shardFileOf(path));
  if (!parts.length) throw new Refusal("No file of rows is named. List the shards.");
  if (typeof files !== "string") requireAllShards(parts);
  const { design } = parts[0];
  const shard = parts.length > 1 ? { number: 1, count: 1 } : parts[0].shard;
  const metrics = [...new Set(parts.flatMap((part) => part.metrics))];
  const columns = columnsOf(design, metrics);
  const tally = new Tally(design, keepRows);
  const progressOf = progressMeter(new Numbering(design, shard).total);
  const batches = merged(parts, columns, (rows) => {
    tally.add(rows);
    onProgress?.(progressOf(tally));
  });
  if (out === undefined) {
    while (!(await batches.next()).done);
    return tally.result();
  }
  protectInputs(parts.map(({ path }) => path), [out]);
  rowFormatOf(out);
  requireFilePath(out);
  return await withLocks([out], async () => {
    const fs = builtin("fs");
    if (!overwrite && (fs.existsSync(out) || fs.existsSync(journalPath(out)))) {
      throw new Refusal(`${out} already exists. Choose another --out, or give --overwrite.`);
    }
    await writeRows(out, columns, batches);
    writeRecord(out, { design, shard, metrics });
    fs.rmSync(journalPath(out), { force: true });
    return tally.result();
  });
}

async function shardFileOf(path: string): Promise<ShardFile> {
  const fs = builtin("fs");
  rowFormatOf(path);
  if (fs.existsSync(journalPath(path))) throw new Refusal(`${path} is unfinished. Run its sweep again with --resume.`);
  onFile("read", path, () => fs.statSync(path));
  return { ...await readRecord(path), path };
}

function requireAllShards(parts: readonly ShardFile[]): void {
  const [first] = parts;
  const { count } = first.shard;
  const paths = new Map<number, string[]>();
  for (const { path, design, shard } of parts) {
    const difference = differenceOf(design, first.design) ?? (shard.count !== count && "another number of shards");
    if (difference) {
      throw new Refusal(`${path} was made with ${difference} than ${first.path}. List one sweep's shards.`);
    }
    paths.set(shard.number, [...paths.get(shard.number) ?? [], path]);
  }
  const missing = Array.from({ length: count }, (_, i) => i + 1).filter((number) => !paths.has(number));
  const problems = [
    ...missing.length ? [`Missing shards: ${listed(missing.map((number) => `${number}/${count}`))}.`] : [],
    ...[...paths].filter(([, same]) => same.length > 1)
      .map(([number, same]) => `Shard ${number}/${count} is doubled, in ${same.join(" and ")}.`),
  ];
  if (problems.length) throw new Refusal(`${problems.join(" ")} List each shard once.`);
}

// Shards took turns, so taking turns again gives the order of one run.
async function* merged(
  parts: readonly ShardFile[],
  columns: Map<string, ColumnType>,
  take: (rows: SweepRow[]) => void,
): AsyncGenerator<SweepRow[]> {
  const readers = parts.toSorted((a, b) => a.shard.number - b.shard.number).map((part) => rowsOf(part, columns));
  const { groups } = new Numbering(parts[0].design);
  try {
    let batch: SweepRow[] = [];
    for (let turn = 0, ended = 0; ended < readers.length * groups; turn++) {
      const { value } = await readers[Math.floor(turn / groups) % readers.length].next();
      ended = value ? 0 : ended + 1;
      if (value) batch.push(value);
      if (batch.length < (value ? BATCH : 1)) continue;
      take(batch);
      yield batch;
      batch = [];
    }
  } finally {
    for (const reader of readers) await reader.return(undefined);
  }
}

async function* rowsOf(
  { path, design, shard, metrics }: ShardFile,
  columns: Map<string, ColumnType>,
): AsyncGenerator<SweepRow, undefined> {
  const numbering = new Numbering(design, shard);
  const filled = filledColumns(design);
  const requireColumns = (found: readonly string[]): void => {
    const missing = [...columnsOf(design, metrics).keys()]
      .filter((name) => !found.includes(name) && !isNewerThan(design, name));
    if (missing.includes("index") && missing.includes("options")) throw new Error("its first line is no header");
    if (missing.length) throw new Error(`it has no column ${listed(missing.map(quoted))}`);
  };
  let position = 0;
  try {
    for await (const row of oneByOne(rowFormatOf(path).read(path, columns, requireColumns))) {
      const inPlace = position < numbering.total && row.index === numbering.indexAt(position);
      const change = gapIn(row, filled) ?? changeIn(row, numbering, columns) ?? (!inPlace && "is out of place");
      if (change) throw new Error(`row ${position + 1} ${change}`);
      position++;
      yield row;
    }
    if (position < numbering.total) throw new Error(`it has ${position} of ${numbering.total} rows`);
  } catch (error) {
    const cause = (error as Error).message;
    throw new Refusal(`${path} has changed since its sweep wrote it: ${cause}. Undo that, or run the sweep again.`);
  }
}

function gapIn(row: SweepRow, filled: ReturnType<typeof filledColumns>): string | undefined {
  const empty = (filled.get(row.status) ?? ["status"]).find((name) => row[name] === undefined);
  return empty && `has nothing in the column ${quoted(empty)}`;
}

// What shows that a row has been edited, if anything does.
function changeIn(row: SweepRow, numbering: Numbering, columns: Map<string, ColumnType>): string | undefined {
  for (const [name, cell] of Object.entries(row)) {
    const type = columns.get(name);
    if (!type) return `has the new column ${quoted(name)}`;
    if ((type === "integer" || type === "number") && !Number.isFinite(cell)) return `has no number in ${name}`;
    if (type === "integer" && !Number.isInteger(cell)) return `has no whole number in ${name}`;
    // A spreadsheet in another language saves them as WAHR and FALSCH, or the like.
    if (type === "boolean" && typeof cell !== "boolean") return `has neither true nor false in ${name}`;
  }
  const types: readonly unknown[] = BUILDING_TYPES;
  if (row.type !== undefined && !types.includes(row.type)) return `has the type ${quoted(row.type)}`;
  if (!["ok", "faulty", "refused", "crashed"].includes(row.status)) return `has the status ${quoted(row.status)}`;
  if (row.group !== row.index % numbering.groups) return "is in another group";
  if (JSON.parse(row.options).seed !== row.seed) return `has another seed, ${quoted(row.seed)}`;
}
