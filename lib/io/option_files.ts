import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import type { Options } from "../model/options.ts";
import { isPlainObject } from "../model/plain_object.ts";
import { listed, quoted } from "../model/suggest.ts";
import { loadExact } from "../routing/exact.ts";
import type { Router } from "../routing/problem.ts";
import { doubledKey } from "./doubled_key.ts";
import { readBytes, readJson, readText } from "./files.ts";
import { builtin, importFunction } from "./runtime.ts";

/**
 * Options as a config file holds them, not yet validated. `footprint` may be a file, read with `feature` and `crs`,
 * and `router` may be a module. With `model`, it names a building to read and holds the options of `readBuilding`.
 */
export type Config = Record<string, unknown>;

/** The options that have a flag of their own. */
export const OPTION_FLAGS = [
  "type",
  "seed",
  "storeys",
  "name",
  "router",
  "footprint",
  "feature",
  "crs",
  "model",
] as const;

/** Whether the value of `router` is the path of a module. */
export function isModulePath(value: unknown): value is string {
  return typeof value === "string" && /\.m?[jt]s$/i.test(value);
}

/** The files that some options name. */
export function filesIn(config: Config): string[] {
  const files: string[] = [];
  withFiles(config, (file) => files.push(file));
  return files;
}

// Replaces the name of each file.
function withFiles(config: Config, replace: (file: string) => unknown): Config {
  const { footprint, router, region, model } = config;
  return {
    ...config,
    ...typeof footprint === "string" && { footprint: replace(footprint) },
    ...typeof model === "string" && { model: replace(model) },
    ...isModulePath(router) && { router: replace(router) },
    ...region !== undefined && {
      region: isIfcRegion(region)
        ? { ...region, file: replace(region.file) }
        : withMeshFiles(region, (file) => ({ shape: "mesh", file: replace(file) })),
    },
  };
}

// A region may be `{ "file": "model.ifc" }`, with the options of `readIfc`.
function isIfcRegion(region: unknown): region is { file: string } {
  return isPlainObject(region) && typeof region.file === "string";
}

// A volume of a region may be `{ "shape": "mesh", "file": "hall.glb" }`, at most three levels down.
function withMeshFiles(value: unknown, replace: (file: string) => unknown, depth = 3): unknown {
  if (isPlainObject(value) && "shape" in value) {
    const { shape, file, ...rest } = value;
    return shape === "mesh" && typeof file === "string" ? { ...replace(file) as Config, ...rest } : value;
  }
  if (!depth || typeof value !== "object" || value === null) return value;
  const inner = (item: unknown): unknown => withMeshFiles(item, replace, depth - 1);
  if (Array.isArray(value)) return value.map(inner);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item)]));
}

/** Reads a config file. Paths in it start from its own folder. */
export async function readConfig(path: string): Promise<Config> {
  const text = readText(path);
  const config = await readJson(path, text);
  if (!isPlainObject(config)) throw new Refusal(`${path} holds no options. Write them as { "type": "house" }.`);
  if ("format" in config && "spaces" in config) {
    throw new Refusal(`${path} is a saved model and not a config file. Name it without --config.`);
  }
  const doubled = doubledKey(text);
  if (doubled !== undefined) throw new Refusal(`${path} has the key ${quoted(doubled)} twice. Merge the two.`);
  if ("overwrite" in config) throw new Refusal(`${path} may not set overwrite. Remove it, and give --overwrite.`);
  const { dirname, isAbsolute, join } = builtin("path");
  const located = (file: string): string =>
    isAbsolute(file) || file.startsWith("~/") ? file : join(dirname(path), file);
  return withSweepFiles(withFiles(config, located), located);
}

// A sweep's config names more files: its own, and those among the values that it varies.
function withSweepFiles(config: Config, replace: (file: string) => string): Config {
  const own = ["metrics", "out", "export"].filter((key) => config[key] && typeof config[key] === "string");
  const varied = ([key, values]: [string, unknown]): [string, unknown] => [
    key,
    Array.isArray(values) ? values.map((value) => withFiles({ [key]: value }, replace)[key]) : values,
  ];
  return {
    ...config,
    ...Object.fromEntries(own.map((key) => [key, replace(config[key] as string)])),
    ...isPlainObject(config.vary) && { vary: Object.fromEntries(Object.entries(config.vary).map(varied)) },
  };
}

/**
 * Reads the options in a config file, with the footprint, the router and the region files that it names.
 *
 * @example
 * ```ts
 * import { generate, readOptions } from "@ductwright/ductwright";
 *
 * console.log(generate({ ...await readOptions("data/presets/attic.json"), seed: 7 }).name);
 * ```
 */
export async function readOptions(path: string): Promise<Options> {
  return loadOptions(await readConfig(path));
}

/** A copy of some options with one set, by a dotted path such as `air.shape`. */
export function withOption(config: Config, path: string, value: unknown): Config {
  const [key, ...rest] = path.split(".");
  const old = Object.hasOwn(config, key) ? config[key] : undefined;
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
  const how = { feature: text("feature", feature), crs: text("crs", crs) };
  const { footprint: path, ...rest } = options;
  return typeof path === "string" ? { options: rest, file: { path, ...how } } : { options };
}

/** The options for `generate`, with whatever a config names read from its file. */
export async function loadOptions(config: Config): Promise<Options> {
  const { options, file } = footprintFileOf(config);
  if (file) {
    const { readFootprints } = await import("./footprints/read_footprints.ts");
    const { path, ...how } = file;
    const footprints = await readFootprints(path, how);
    if (footprints.length > 1) {
      const what = file.feature === undefined ? file.path : `Feature ${file.feature}`;
      const ids = listed(footprints.map(({ id }) => id!), 200);
      throw new Refusal(`${what} has ${footprints.length} outlines. Choose one with --feature: ${ids}.`);
    }
    options.footprint = footprints[0];
  }
  if (options.region !== undefined) options.region = await loadRegion(options.region);
  if (options.router === "exact") await loadExact();
  if (isModulePath(options.router)) options.router = await importFunction<Router>(options.router, "router");
  return options as Options;
}

/** The building that a config names as its `model`, before it has air. */
export async function readModel({ model, crs, ...config }: Config): Promise<Building> {
  if (typeof model !== "string") throw new Refusal(`model must be the path of a file, not ${quoted(model)}.`);
  const { readBuilding } = await import("./read_building.ts");
  const { router } = await loadOptions({ router: config.router });
  return readBuilding(model, { ...config, router, crs: crs === undefined ? crs : String(crs) });
}

async function loadRegion(region: unknown): Promise<unknown> {
  if (isIfcRegion(region)) {
    const { file, starts, ends, ...how } = region as Config & { file: string };
    const read = await (await import("./ifc/read_ifc.ts")).readIfc(readBytes(file), how);
    return { ...read, ...await loadRegion({ starts, ends }) as Config };
  }
  const meshes = new Map<string, unknown>();
  for (const path of filesIn({ region })) {
    meshes.set(path, await (await import("./gltf/read_glb_mesh.ts")).readGlbMesh(readBytes(path)));
  }
  return withMeshFiles(region, (path) => meshes.get(path));
}
