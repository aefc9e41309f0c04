import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Refusal } from "../lib/model/errors.ts";

interface ProgramSource {
  /** The names or paths under which it may be installed. The first is its name in a conda environment. */
  readonly commands: readonly string[];
  /** Arguments with which a usable copy exits with 0. */
  readonly probe: readonly string[];
  readonly conda?: readonly string[];
  readonly pip?: readonly string[];
  readonly debian?: string;
}

const SOURCES = {
  jupyter: {
    commands: ["jupyter"],
    probe: ["lab", "--version"],
    conda: ["python=3.12", "jupyterlab", "plotly", "nbconvert"],
    pip: ["jupyterlab", "plotly", "nbconvert"],
  },
  ifcopenshell: {
    commands: ["python", "python3"],
    probe: ["-c", "import ifcopenshell"],
    conda: ["python=3.12", "ifcopenshell=0.8.4", "shapely", "numpy", "pytest", "lark"],
    pip: ["ifcopenshell", "pytest"],
  },
  chromium: {
    commands: [
      "chromium",
      "chromium-browser",
      "google-chrome",
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    probe: ["--version"],
    debian: "chromium",
  },
  node: {
    commands: ["node"],
    probe: ["-e", "process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)"],
    conda: ["nodejs=22"],
  },
  duckdb: { commands: ["duckdb"], probe: ["--version"], conda: ["duckdb-cli"], pip: ["duckdb-cli"] },
  parallel: { commands: ["parallel"], probe: ["--minversion", "1"], conda: ["parallel"], debian: "parallel" },
} satisfies Record<string, ProgramSource>;

/**
 * The full path of an outside program: the one that `DUCTWRIGHT_<NAME>` gives, one on the PATH, or else one that is
 * installed now, into the user's cache where possible. For `ifcopenshell` it is a Python that can import it.
 */
export function findProgram(name: keyof typeof SOURCES): string {
  const source: ProgramSource = SOURCES[name];
  const setting = `DUCTWRIGHT_${name.toUpperCase()}`;
  const home = join(Deno.env.get("XDG_CACHE_HOME") ?? join(Deno.env.get("HOME") ?? ".", ".cache"), "ductwright", name);
  const find = (): string | undefined =>
    [...source.commands, join(home, "bin", source.commands[0])].map(pathOf)
      .find((path) => path && spawnSync(path, source.probe).status === 0);
  const path = Deno.env.get(setting) ?? find() ?? (installers(source, home).some(runAll) ? find() : undefined);
  if (path) return path;
  const wanted = source.pip?.join(", ") ?? source.debian ?? source.conda;
  throw new Refusal(`Found no ${name} and could not install it. Install ${wanted}, or set ${setting} to its path.`);
}

// Each installer is a list of commands.
function installers({ conda, pip, debian }: ProgramSource, home: string): string[][][] {
  const apt = [...output("id", "-u") === "0" ? [] : ["sudo", "-n"], "apt-get", "-qq"];
  const create = ["create", "-y", "-q", "-p", home, "--override-channels", "-c", "conda-forge"];
  return [
    ...conda ? ["micromamba", "mamba", "conda"].map((manager) => [[manager, ...create, ...conda]]) : [],
    ...pip ? [[["python3", "-m", "venv", home], [join(home, "bin", "pip"), "install", "-q", ...pip]]] : [],
    ...debian ? [[[...apt, "update"], [...apt, "install", "-y", "--no-install-recommends", debian]]] : [],
  ];
}

function runAll(commands: string[][]): boolean {
  return commands.every(([program, ...args]) => {
    if (!pathOf(program)) return false;
    console.error(`Installing: ${program} ${args.join(" ")}`);
    return spawnSync(program, args, { stdio: ["ignore", "ignore", "inherit"] }).status === 0;
  });
}

function pathOf(command: string): string | undefined {
  return output("sh", "-c", 'command -v "$0"', command) || undefined;
}

function output(program: string, ...args: string[]): string | undefined {
  return spawnSync(program, args, { encoding: "utf8" }).stdout?.trim();
}
