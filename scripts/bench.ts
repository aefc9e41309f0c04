// deno task bench [NAME...]: runs tests/bench/NAME_bench.ts, each in a process of its own, and prints one table.
import config from "../deno.json" with { type: "json" };
import { summaryText } from "../lib/model/summary.ts";
import type { BenchRow } from "../tests/bench/measure.ts";

const folder = new URL("../tests/bench/", import.meta.url);
const known = [...Deno.readDirSync(folder)].flatMap(({ name }) => name.match(/^(.*)_bench\.ts$/)?.[1] ?? []).sort();
const names = Deno.args.length ? Deno.args : known;
if (!names.every((name) => known.includes(name))) {
  console.log(`Measures speed and memory as ratios.\n\nUsage: deno task bench [${known.join("] [")}]`);
  console.log(`\nExamples:\n  deno task bench\n  deno task bench ${known[0]}`);
  Deno.exit(Deno.args.includes("--help") ? 0 : 2);
}

// Both sides of every ratio run as a sweep does.
const [v8Flags] = config.tasks.sweep.match(/--v8-flags=\S+/)!;
const rows = names.flatMap(measure);
const title = `Deno ${Deno.version.deno} on ${Deno.build.target}, ${navigator.hardwareConcurrency} cores`;
const columns = ["Work", "", "Beside", "", "Ratio", "Target", ""];
const note = rows.flatMap(({ work, note }) => note ? [`${work}: ${note}`] : []).join("\n");
console.log(summaryText({ title, table: { columns, rows: rows.map(cellsOf) }, note }));

function measure(name: string): BenchRow[] {
  console.error(`Measuring ${name}`);
  const module = JSON.stringify(new URL(`${name}_bench.ts`, folder));
  const { success, stdout } = new Deno.Command(Deno.execPath(), {
    args: ["eval", v8Flags, `console.log(JSON.stringify(await (await import(${module})).default()))`],
    stderr: "inherit",
  }).outputSync();
  if (!success) Deno.exitCode = 1;
  return success ? JSON.parse(new TextDecoder().decode(stdout).trim().split("\n").at(-1)!) : [];
}

function cellsOf({ work, ours, beside = "", theirs, unit = "ms", faster, atMost }: BenchRow): string[] {
  const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  const verdict = (holds: boolean): string => holds ? "holds" : "SHORT";
  const own = [work, `${figure(ours)} ${unit}`, beside];
  if (theirs === undefined) {
    return [...own, "", "", ...atMost ? [`at most ${figure(atMost)} ${unit}`, verdict(ours <= atMost)] : ["", ""]];
  }
  const both = [...own, `${figure(theirs)} ${unit}`];
  if (faster) {
    return [...both, `${figure(theirs / ours)} × faster`, `at least ${faster}`, verdict(theirs / ours >= faster)];
  }
  return [
    ...both,
    `${figure(ours / theirs)} ×`,
    ...atMost ? [`at most ${atMost}`, verdict(ours / theirs <= atMost)] : ["", ""],
  ];
}
