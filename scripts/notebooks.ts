import { join } from "node:path";
import { Refusal } from "../lib/model/errors.ts";
import { exitAfter, jupyterCommand, NOTEBOOKS } from "./jupyter.ts";

const HELP = `Runs the notebooks from top to bottom, and saves them with their outputs.

Usage: deno task notebooks [--check] [PART OF A NAME ...]

  --check   save nothing

Exits with 1 if a cell throws, or if a notebook grows past 1.5 MB.

Examples:
  deno task notebooks
  deno task notebooks factory towers`;

const MOST_BYTES = 1.5e6;

async function runAll(): Promise<number> {
  const all = [...Deno.readDirSync(NOTEBOOKS)].map(({ name }) => name).filter((name) => name.endsWith(".ipynb")).sort();
  const words = Deno.args.filter((arg) => arg !== "--check");
  const unknown = words.find((word) => !all.some((name) => name.includes(word)));
  if (unknown) throw new Refusal(`No notebook is named like "${unknown}". Choose from ${all.join(", ")}.`);
  let code = 0;
  for (const name of all.filter((name) => !words.length || words.some((word) => name.includes(word)))) {
    if (!await run(name, !Deno.args.includes("--check"))) code = 1;
  }
  return code;
}

async function run(name: string, save: boolean): Promise<boolean> {
  const path = join(NOTEBOOKS, name), start = performance.now();
  const flags = [
    "--execute",
    "--to=notebook",
    "--stdout",
    "--log-level=WARN",
    "--ExecutePreprocessor.record_timing=False",
  ];
  const { success, stdout, stderr } = await jupyterCommand(["nbconvert", ...flags, path]).output();
  if (!success) {
    const log = new TextDecoder().decode(stderr);
    console.error(`${name} failed.\n${log.slice(Math.max(0, log.lastIndexOf("An error occurred while executing")))}`);
    return false;
  }
  const bytes = new TextEncoder().encode(compacted(new TextDecoder().decode(stdout)));
  if (save) await Deno.writeFile(path, bytes);
  console.log(`${name}: ${((performance.now() - start) / 1000).toFixed(0)} s, ${(bytes.length / 1e6).toFixed(2)} MB`);
  if (bytes.length > MOST_BYTES) console.error(`${name} is too large to keep in the repository.`);
  return bytes.length <= MOST_BYTES;
}

// Jupyter gives every number of a figure a line of its own, which triples the file.
function compacted(notebook: string): string {
  return notebook.replace(/\[\n[\s\d.,e+nul-]+\]/g, (numbers) => numbers.replace(/\s/g, ""));
}

if (Deno.args.some((arg) => arg === "--help" || arg === "-h")) console.log(HELP);
else await exitAfter(runAll);
