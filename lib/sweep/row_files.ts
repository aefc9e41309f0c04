import { extensionOf } from "../io/files.ts";
import { builtin } from "../io/runtime.ts";
import { type PendingFile, writeStreamed } from "../io/whole_files.ts";
import type { ColumnType } from "./columns.ts";
import type { Cell, SweepRow } from "./result.ts";

type Columns = ReadonlyMap<string, ColumnType>;

/** Rows, a few at a time. No batch is empty. */
export type Batches = AsyncIterable<SweepRow[]>;

interface RowFormat {
  write(file: PendingFile, columns: Columns, batches: Batches): Promise<void>;
  /** A format that lists its columns shows them to `onHeader` before the first row. */
  read(path: string, columns: Columns, onHeader: (names: readonly string[]) => void): Batches;
}

const ROW_GROUP = 5000;
const HEAD_BYTES = 256;
const TRUTH_VALUES = new Map([["true", true], ["false", false]]);
const PARQUET_TYPES = { integer: "INT32", number: "DOUBLE", boolean: "BOOLEAN", text: "STRING" } as const;

const FORMATS = {
  ".ndjson": {
    async write(file, _, batches) {
      for await (const rows of batches) file.write(toLines(rows));
    },
    async *read(path) {
      const input = builtin("fs").createReadStream(path);
      try {
        for await (const line of builtin("readline").createInterface({ input })) {
          if (line.trim()) yield [JSON.parse(line.trim())];
        }
      } finally {
        input.destroy();
      }
    },
  },
  ".csv": {
    async write(file, columns, batches) {
      const { toCsv } = await import("../io/csv.ts");
      const names = [...columns.keys()];
      file.write(toCsv([], names));
      for await (const rows of batches) file.write(toCsv(rows, names, false));
    },
    async *read(path, columns, onHeader) {
      const { parse } = await import("csv-parse");
      const { unescapeCell } = await import("../io/csv.ts");
      const delimiter = delimiterOf(path);
      // A spreadsheet separates cells with semicolons where numbers have a decimal comma.
      const number = (text: string): number => Number(delimiter === "," ? text : text.replace(",", "."));
      const cell = (text: string, type?: ColumnType): Cell => {
        if (type === "boolean") return TRUTH_VALUES.get(text.toLowerCase()) ?? text;
        return type === "text" ? unescapeCell(text) : number(text);
      };
      const parser = parse({
        columns: (header: string[]) => {
          const names = header.map(unescapeCell);
          onHeader(names);
          return names;
        },
        delimiter,
        bom: true,
        skip_empty_lines: true,
        skip_records_with_empty_values: true,
        record_delimiter: ["\r\n", "\n", "\r"],
      });
      const source = builtin("fs").createReadStream(path).on("error", (error) => parser.destroy(error));
      try {
        for await (const record of source.pipe(parser) as AsyncIterable<Record<string, string>>) {
          yield [rowOf(Object.entries(record).map(([name, text]) => [name, text && cell(text, columns.get(name))]))];
        }
      } finally {
        source.destroy();
      }
    },
  },
  ".parquet": {
    async write(file, columns, batches) {
      const { ByteWriter, parquetWriteRows } = await import("hyparquet-writer");
      const writer = new ByteWriter();
      const flush = (): void => {
        file.write(writer.getBytes());
        writer.index = 0;
      };
      await parquetWriteRows({
        writer: Object.assign(writer, { flush, finish: flush }),
        rows: oneByOne(batches),
        columns: [...columns].map(([name, type]) => ({ name, type: PARQUET_TYPES[type], nullable: true })),
        rowGroupSize: ROW_GROUP,
      });
    },
    async *read(path, _, onHeader) {
      const { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } = await import("hyparquet");
      const file = await asyncBufferFromFile(path);
      const metadata = await parquetMetadataAsync(file);
      onHeader(metadata.schema.slice(1).map(({ name }) => name));
      for (let rowStart = 0; rowStart < metadata.num_rows; rowStart += ROW_GROUP) {
        const rowEnd = Math.min(rowStart + ROW_GROUP, Number(metadata.num_rows));
        yield (await parquetReadObjects({ file, metadata, rowStart, rowEnd })).map((row) => rowOf(Object.entries(row)));
      }
    },
  },
} satisfies Record<string, RowFormat>;

/** The format that a file's extension names. */
export function rowFormatOf(path: string): RowFormat {
  return FORMATS[extensionOf(path, [".csv", ".ndjson", ".parquet"], "a sweep's rows")];
}

/** Writes rows to a file, whole or not at all. */
export async function writeRows(path: string, columns: Columns, batches: Batches): Promise<void> {
  const format = rowFormatOf(path);
  await writeStreamed(path, (file) => format.write(file, columns, batches));
}

/** Rows as lines of JSON. */
export function toLines(rows: readonly SweepRow[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** The rows of some batches. */
export async function* oneByOne(batches: Batches): AsyncGenerator<SweepRow> {
  for await (const rows of batches) yield* rows;
}

// The name of the first column holds none of these, so the first that is met is the separator.
function delimiterOf(path: string): string {
  const fs = builtin("fs");
  const head = new Uint8Array(HEAD_BYTES);
  const descriptor = fs.openSync(path, "r");
  try {
    fs.readSync(descriptor, head);
  } finally {
    fs.closeSync(descriptor);
  }
  return new TextDecoder().decode(head).match(/[,;\t]/)?.[0] ?? ",";
}

function rowOf(cells: [string, unknown][]): SweepRow {
  return Object.fromEntries(cells.filter(([, cell]) => cell !== "" && cell !== null && cell !== undefined)) as SweepRow;
}
