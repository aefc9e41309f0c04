import { readSweep } from "../../lib/sweep/read_sweep.ts";
import type { Command } from "../flags.ts";
import { printingOf, printSweep, SUMMARY_FLAGS } from "../print_sweep.ts";
import { rowProgress } from "../progress.ts";

/** `ductwright merge`. */
export const command: Command = {
  summary: "Joins the shards of a sweep, and names any that is missing or doubled.",
  usage: "merge FILE... [--out FILE]",
  files: Infinity,
  flags: {
    out: { value: "FILE", help: "All rows in order, as .csv, .ndjson or .parquet" },
    overwrite: { help: "Replaces that file if it exists" },
    ...SUMMARY_FLAGS,
  },
  examples: ["merge out/shards/*.parquet --out out/all.parquet", "merge out/rows.csv --worst 20"],
  async run(typed, prefix) {
    const printing = printingOf(typed, prefix);
    const options = {
      out: typed.one("out"),
      overwrite: typed.has("overwrite"),
      keepRows: false,
      onProgress: rowProgress(),
    };
    return printSweep(await readSweep(typed.files, options), printing);
  },
};
