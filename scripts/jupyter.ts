import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findProgram } from "./programs.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The folder of the project's notebooks. */
export const NOTEBOOKS: string = join(ROOT, "notebooks");

// These are files and not flags, so that the user's own flags beat them.
const SETTINGS = {
  "kernels/deno/kernel.json": {
    argv: [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"],
    display_name: "Deno",
    language: "typescript",
  },
  "jupyter_lab_config.json": {
    // The notebooks link to ../docs and save to ../out. In most containers the only user is root.
    ServerApp: { root_dir: ROOT, allow_root: true },
    LabApp: { default_url: "/lab/tree/notebooks" },
  },
  "labconfig/default_setting_overrides.json": {
    "@jupyterlab/docmanager-extension:plugin": { defaultViewers: { markdown: "Markdown Preview" } },
  },
};

/** A Jupyter command that finds this Deno as its `deno` kernel, with nothing installed in the user's own Jupyter. */
export function jupyterCommand(args: string[], options: Deno.CommandOptions = {}): Deno.Command {
  const jupyter = findProgram("jupyter");
  const data = join(ROOT, ".cache", "jupyter");
  for (const [name, settings] of Object.entries(SETTINGS)) {
    Deno.mkdirSync(dirname(join(data, name)), { recursive: true });
    Deno.writeTextFileSync(join(data, name), JSON.stringify(settings));
  }
  const before = (first: string, name: string): string => [first, Deno.env.get(name)].filter(Boolean).join(delimiter);
  const env = {
    JUPYTER_PATH: before(data, "JUPYTER_PATH"),
    JUPYTER_CONFIG_PATH: before(data, "JUPYTER_CONFIG_PATH"),
    PATH: before(dirname(jupyter), "PATH"),
    ...options.env,
  };
  return new Deno.Command(jupyter, { args, ...options, env });
}
