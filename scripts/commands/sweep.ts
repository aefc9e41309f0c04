import { parseJson } from "../../lib/io/files.ts";
import type { Config } from "../../lib/io/option_files.ts";
import { protectInputs } from "../../lib/io/whole_files.ts";
import { Refusal } from "../../lib/model/errors.ts";
import { isPlainObject } from "../../lib/model/plain_object.ts";
import { parseRange } from "../../lib/sweep/seeds.ts";
import { sweep } from "../../lib/sweep/sweep.ts";
import type { Command, Typed } from "../flags.ts";
import { BUILDING_FLAGS, configOf, splitSetting, valueOf } from "../option_flags.ts";
import { printingOf, printSweep, SUMMARY_FLAGS } from "../print_sweep.ts";
import { rowProgress } from "../progress.ts";

const LONGEST_RANGE = 10_000;

/** `ductwright sweep`. */
export const command: Command = {
  summary: "Generates and checks many buildings on all cores, and prints their connection rate.",
  usage: "sweep [OPTIONS] --seeds 1..1000 [--vary KEY=A,B] [--out FILE]",
  files: 0,
  flags: {
    ...BUILDING_FLAGS,
    seeds: { value: "1..1000", help: "Ranges and single seeds, with commas between. The default is 1..100" },
    vary: { value: "KEY=A,B", repeats: true, help: "Builds each value, or each of a range. Several make a grid" },
    metrics: { value: "MODULE", help: "Its default export turns a building and its report into more columns" },
    workers: { value: "N", help: "The default is one for each core" },
    shard: { value: "I/N", help: "Runs one of N shares, counted from 1" },
    timeout: { value: "SECONDS", help: "A building that takes longer counts as crashed. The default is 120" },
    out: { value: "FILE", help: "One row a building, as .csv, .ndjson or .parquet" },
    export: { value: "DIR", help: "Writes each building's IFC, GLB and JSON, and a manifest" },
    resume: { help: "Finishes an interrupted run" },
    overwrite: { help: "Replaces an existing result" },
    ...SUMMARY_FLAGS,
  },
  examples: [
    "sweep --seeds 1..20 --vary router=jog,jog-retry,search",
    "sweep --seeds 1..5 --vary storeys=1..3 --vary air.shape=round,rectangular --out out/rows.csv --json",
    "sweep --seeds 1..2 --export out/dataset",
  ],
  async run(typed, prefix) {
    if (typed.has("seed") && typed.has("seeds")) throw new Refusal("Give --seed or --seeds, not both.");
    const printing = printingOf(typed, prefix);
    const options = await configOf(typed);
    for (const flag of ["seeds", "metrics", "shard", "out", "export"].filter(typed.has)) {
      options[flag] = typed.one(flag);
    }
    for (const flag of ["workers", "timeout"].filter(typed.has)) options[flag] = await valueOf(flag, typed.one(flag)!);
    for (const flag of ["resume", "overwrite"].filter(typed.has)) options[flag] = true;
    if (typed.has("seed")) delete options.seeds;
    if (typed.has("vary")) options.vary = await variedBy(typed);
    else if (isPlainObject(options.vary)) {
      // A flag beats the config file here too.
      options.vary = Object.fromEntries(Object.entries(options.vary).filter(([key]) => !isSet(typed, key)));
    }
    protectInputs(typed.all("config"), typeof options.out === "string" ? [options.out] : []);
    return printSweep(await sweep({ ...options, keepRows: false, onProgress: rowProgress() }), printing);
  },
};

// Whether a flag sets an option, or one inside it.
function isSet(typed: Typed, key: string): boolean {
  return typed.has(key) || typed.all("set").some((text) => `${splitSetting("set", text)[0]}.`.startsWith(`${key}.`));
}

async function variedBy(typed: Typed): Promise<Config> {
  const vary = new Map<string, unknown[]>();
  for (const [key, text] of typed.all("vary").map((text) => splitSetting("vary", text))) {
    if (vary.has(key)) throw new Refusal(`${key} is varied twice. List its values once, as --vary ${key}=A,B.`);
    if (key !== "seed" && isSet(typed, key)) {
      throw new Refusal(`${key} is both set and varied. Do one of the two.`);
    }
    vary.set(key, await valuesOf(key, text));
  }
  return Object.fromEntries(vary);
}

async function valuesOf(key: string, text: string): Promise<unknown[]> {
  // Lists and objects have commas of their own.
  if (/[[{]/.test(text)) return await parseJson(`[${text}]`).catch(() => [text]) as unknown[];
  const values = [];
  for (const item of text.split(",").map((item) => item.trim())) {
    const [first, last] = parseRange(item) ?? [];
    if (first === undefined || last === undefined) values.push(await valueOf(key, item));
    else if (last - first >= LONGEST_RANGE) {
      throw new Refusal(`${key}=${item} has over ${LONGEST_RANGE} values. Take fewer.`);
    } else for (let value = first; value <= last; value++) values.push(value);
  }
  return values;
}
