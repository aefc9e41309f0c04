import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findProgram } from "./programs.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The folder of the project's notebooks. */
export const NOTEBOOKS: string = join(ROOT, "notebooks");

/** A Jupyter command that finds this Deno as its `deno` kernel, with nothing installed in the user's own Jupyter. */
export function jupyterCommand(args: string[], options: Deno.CommandOptions = {}): Deno.Command {
  const jupyter = findProgram("jupyter");
  const data = join(ROOT, ".cache", "jupyter"), kernel = join(data, "kernels", "deno");
  const argv = [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"];
  Deno.mkdirSync(kernel, { recursive: true });
  Deno.writeTextFileSync(
    join(kernel, "kernel.json"),
    JSON.stringify({ argv, display_name: "Deno", language: "typescript" }),
  );
  const before = (first: string, name: string): string => [first, Deno.env.get(name)].filter(Boolean).join(delimiter);
  const env = { JUPYTER_PATH: before(data, "JUPYTER_PATH"), PATH: before(dirname(jupyter), "PATH"), ...options.env };
  return new Deno.Command(jupyter, { args, ...options, env });
}
