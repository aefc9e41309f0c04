import { Refusal } from "../model/errors.ts";
import type { Options } from "../model/options.ts";
import { listed, quoted } from "../model/suggest.ts";
import type { Router } from "../routing/problem.ts";
import { readJson } from "./files.ts";
import { readFootprints } from "./footprints/read_footprints.ts";
import { builtin, importFunction } from "./runtime.ts";

/**
 * Options as a config file holds them, not yet validated. `footprint` may be a file, read with `feature` and `crs`,
 * and `router` may be a module.
 */
export type Config = Record<string, unknown>;

/** Whether the value of `router` is the path of a module. */
export function isModulePath(value: unknown): value is string {
  return typeof value === "string" && /\.m?[jt]s$/i.test(value);
}

/** The files that some options name. */
export function filesIn({ footprint, router }: Config): string[] {
  return [...typeof footprint === "string" ? [footprint] : [], ...isModulePath(router) ? [router] : []];
}

/** Reads a config file. Paths in it start from its own folder. */
export async function readConfig(path: string): Promise<Config> {
  const config = await readJson(path);
  if (!isPlainObject(config)) throw new Refusal(`${path} holds no options. Write them as { "type": "house" }.`);
  if ("format" in config && "spaces" in config) {
    throw new Refusal(`${path} is a saved model and not a config file. Name it without --config.`);
  }
  const { dirname, isAbsolute, join } = builtin("path"), found = { ...config };
  for (const key of ["footprint", "router"]) {
    const [file] = filesIn({ [key]: config[key] });
    if (file !== undefined && !isAbsolute(file)) found[key] = join(dirname(path), file);
  }
  return found;
}

/** A copy of some options with one set, by a dotted path such as `air.shape`. */
export function withOption(config: Config, path: string, value: unknown): Config {
  const [key, ...rest] = path.split("."), old = Object.hasOwn(config, key) ? config[key] : undefined;
  if (key === "__proto__") throw new Refusal(`There is no option ${quoted(key)}.`);
  return { ...config, [key]: rest.length ? withOption(isPlainObject(old) ? old : {}, rest.join("."), value) : value };
}

/** Splits off how a footprint file is to be read. */
export function footprintFileOf({ feature, crs, ...options }: Config): {
  options: Config;
  file?: { path: string; feature?: string; crs?: string };
} {
  const text = (name: string, value: unknown): string | undefined => {
    if (value === undefined) return undefined;
    if (typeof options.footprint !== "string") throw new Refusal(`${name} needs a footprint file. Give --footprint.`);
    if (typeof value === "string" || typeof value === "number") return String(value);
    throw new Refusal(`${name} must be text, not ${quoted(value)}.`);
  };
  const how = { feature: text("feature", feature), crs: text("crs", crs) }, { footprint: path, ...rest } = options;
  return typeof path === "string" ? { options: rest, file: { path, ...how } } : { options };
}

/** The options for `generate`, with the footprint and the router that a config names read from their files. */
export async function loadOptions(config: Config): Promise<Options> {
  const { options, file } = footprintFileOf(config);
  if (file) {
    const footprints = await readFootprints(file.path, file);
    if (footprints.length > 1) {
      const what = file.feature === undefined ? file.path : `Feature ${file.feature}`;
      const ids = listed(footprints.map(({ id }) => id!), 200);
      throw new Refusal(`${what} has ${footprints.length} outlines. Choose one with --feature: ${ids}.`);
    }
    options.footprint = footprints[0];
  }
  if (isModulePath(options.router)) options.router = await importFunction<Router>(options.router, "router");
  return options as Options;
}

/** Whether a value is an object and no list. */
export function isPlainObject(value: unknown): value is Config {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
