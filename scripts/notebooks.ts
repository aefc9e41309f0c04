import { join } from "node:path";
import { Refusal } from "../lib/model/errors.ts";
import { asksForHelp, exitCodeOf } from "./exit_code.ts";
import { jupyterCommand, NOTEBOOKS } from "./jupyter.ts";

const HELP = `Runs the notebooks from top to bottom, and saves them with their outputs.

Usage: deno task notebooks [--check] [PART OF A NAME ...]

  --check   save nothing

Exits with 1 if a cell throws, or if a notebook grows past 1.5 MB.

Examples:
  deno task notebooks
  deno task notebooks factory towers`;

const MOST_BYTES = 1.5e6;
const CELL_SECONDS = 300;

interface NotebookCell {
  readonly outputs?: readonly { readonly output_type: string }[];
}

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
  const path = join(NOTEBOOKS, name);
  const start = performance.now();
  const notebook = await execute(path);
  if (!notebook) return false;
  // On a busy machine, Deno's kernel now and then sends a cell's value after it has said that the cell is done, and
  // nbconvert drops it. The runs are alike, so another one fills the gap.
  for (let tries = 0; save && tries < 2 && notebook.cells.some(isSilent); tries++) {
    const again = await execute(path);
    notebook.cells = notebook.cells.map((cell, i) => isSilent(cell) && again ? again.cells[i] : cell);
  }
  const bytes = new TextEncoder().encode(compacted(`${JSON.stringify(notebook, null, 1)}\n`));
  if (save) await Deno.writeFile(path, bytes);
  console.log(`${name}: ${((performance.now() - start) / 1000).toFixed(0)} s, ${(bytes.length / 1e6).toFixed(2)} MB`);
  if (bytes.length > MOST_BYTES) console.error(`${name} is too large to keep in the repository.`);
  return bytes.length <= MOST_BYTES;
}

async function execute(path: string): Promise<{ cells: NotebookCell[] } | undefined> {
  const settings = ["record_timing=False", `timeout=${CELL_SECONDS}`].map((setting) =>
    `--ExecutePreprocessor.${setting}`
  );
  const args = ["nbconvert", "--execute", "--to=notebook", "--stdout", "--log-level=WARN", ...settings, path];
  const { success, stdout, stderr } = await jupyterCommand(args).output();
  if (success) return JSON.parse(new TextDecoder().decode(stdout));
  const log = new TextDecoder().decode(stderr);
  console.error(`${path} failed.\n${log.slice(Math.max(0, log.lastIndexOf("An error occurred while executing")))}`);
}

// A sweep's progress bar leaves an empty display behind.
function isSilent({ outputs }: NotebookCell): boolean {
  return outputs?.every(({ output_type }) => output_type === "display_data") ?? false;
}

// Jupyter gives every number of a figure a line of its own, which triples the file.
function compacted(notebook: string): string {
  return notebook.replace(/\[\n[\s\d.,e+nul-]+\]/g, (numbers) => numbers.replace(/\s/g, ""));
}

if (Deno.args.some(asksForHelp)) console.log(HELP);
else Deno.exitCode = await exitCodeOf(runAll);
