import { z } from "zod";
import { readBytes } from "../io/files.ts";
import { type BrokenFootprint, readEachFootprint } from "../io/footprints/read_footprints.ts";
import { localImportsOf } from "../io/local_imports.ts";
import { type Config, filesIn, footprintFileOf, isModulePath, loadOptions, readModel } from "../io/option_files.ts";
import { importFunction, sha256 } from "../io/runtime.ts";
import { VERSION } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { optionsSchema, parseOptions } from "../model/options.ts";
import type { Footprint } from "../model/options/footprint.ts";
import { isPlainObject } from "../model/plain_object.ts";
import { requireSettled } from "../model/require_building.ts";
import { explain } from "../model/schema_issues.ts";
import {
  combinationsOf,
  countGroups,
  MAX_SHARDS,
  Numbering,
  type Shard,
  type SweepDesign,
  withCombination,
} from "./design.ts";
import { requireEachOptionRead } from "./mixed_types.ts";
import { parseRange, parseSeeds } from "./seeds.ts";
import type { Progress, SweepOptions } from "./sweep_options.ts";

const MAX_GROUPS = 10_000;
const MAX_ROWS = 1e9;

const seed = z.union([z.int(), z.string()]);

const settingsSchema = z.strictObject({
  seeds: z.union([seed, z.array(seed)]).optional(),
  vary: z.record(z.string(), z.array(z.unknown()).min(1)).default({}),
  metrics: z.string().min(1).optional(),
  workers: z.int().min(1).max(256).optional(),
  shard: z.string().default("1/1"),
  timeout: z.number().positive().max(86_400).default(120),
  out: z.string().min(1).optional(),
  export: z.string().min(1).optional(),
  resume: z.boolean().default(false),
  overwrite: z.boolean().default(false),
  keepRows: z.boolean().optional(),
  signal: z.custom<AbortSignal>((value) => value instanceof AbortSignal).optional(),
  onProgress: z.custom<(progress: Progress) => void>((value) => typeof value === "function").optional(),
});

const BUILDING_KEYS = [...Object.keys(optionsSchema.shape), "feature", "crs", "model", "rooms", "units"];

/** How a sweep is run. */
export type Settings = z.output<typeof settingsSchema>;

/** A sweep whose options are sound and whose files have been read. */
export interface Prepared {
  readonly design: SweepDesign;
  readonly shard: Shard;
  readonly footprints: readonly (Footprint | BrokenFootprint)[];
  readonly settings: Settings;
  /** The paths of the files that it reads. */
  readonly inputs: readonly string[];
}

/** Validates a sweep, so that a mistake is refused at once and not in every row. */
export async function prepare(given: SweepOptions): Promise<Prepared> {
  requireSettled(given, "sweep");
  const { settings, building: { seed, ...config } } = split(given);
  const vary = tidyVary(settings.vary);
  if (typeof seed === "string" && parseRange(seed)) throw new Refusal("seed takes one seed. Give a range to --seeds.");
  const { options, file, footprints } = await withFootprintsRead(config);
  if (footprints.length && "footprint" in vary) throw new Refusal("Give footprints or vary them, not both.");

  const configs = combinationsOf(vary).map((combination) => withCombination(options, combination));
  const groups = [];
  if (configs.some(({ router }) => typeof router === "function")) {
    throw new Refusal('A function cannot reach a worker. Export it from a module, and give router: "./mine.ts".');
  }
  for (const own of configs) {
    groups.push(
      "model" in own ? (await readModel({ ...own, seed })).options : parseOptions(await loadOptions({ ...own, seed })),
    );
  }
  requireEachOptionRead(groups, footprints);
  if (settings.metrics) await importFunction(settings.metrics, "metrics");

  const named = [...new Set([...settings.metrics ? [settings.metrics] : [], ...configs.flatMap(filesIn)])];
  named.push(...localImportsOf(named));
  const isOwn = footprints.length > 1 || "model" in configs[0];
  const design: SweepDesign = {
    generator: VERSION,
    options: sorted(file ? config : options) as Config,
    seeds: parseSeeds(settings.seeds ?? (seed !== undefined ? [seed as string] : isOwn ? 1 : "1..100")),
    vary,
    footprints: footprints.length || 1,
    metrics: settings.metrics,
    dataset: settings.export !== undefined,
    inputs: sha256(JSON.stringify([footprints, named.map((path) => sha256(readBytes(path)))])),
  };
  const { total } = new Numbering(design);
  if (total > MAX_ROWS) throw new Refusal(`The sweep has ${total} buildings, and the limit is ${MAX_ROWS}. Split it.`);
  return { design, shard: parseShard(settings.shard), footprints, settings, inputs: file ? [...named, file] : named };
}

// Separates the sweep's own settings, which it validates, from the options of its buildings.
function split(given: SweepOptions): { settings: Settings; building: Config } {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const part = (ofBuilding: boolean): Config =>
    Object.fromEntries(entries.filter(([key]) => BUILDING_KEYS.includes(key) === ofBuilding));
  const settings = settingsSchema.safeParse(part(false)).data;
  // Explained against all options, so that a misspelt key finds its match among those of a building too.
  if (!settings) throw new Refusal(explain(settingsSchema.extend(optionsSchema.shape), part(false)));
  if (settings.resume && settings.overwrite) throw new Refusal("Give --resume or --overwrite, not both.");
  if (settings.resume && !settings.out && !settings.export) throw new Refusal("--resume needs the run's --out file.");
  return { settings, building: part(true) };
}

// Takes a file or a list of footprints out of the options. A single outline stays in them.
async function withFootprintsRead(
  config: Config,
): Promise<{ options: Config; file?: string; footprints: Prepared["footprints"] }> {
  if ("model" in config) return { options: config, footprints: [] };
  const { options, file } = footprintFileOf(config);
  const { footprint, ...rest } = options;
  if (Array.isArray(footprint) && isPlainObject(footprint[0])) return { options: rest, footprints: footprint };
  if (!file) return { options, footprints: [] };
  const footprints = await readEachFootprint(file.path, file);
  if (footprints.every((one) => "refusal" in one)) throw new Refusal(footprints[0].refusal);
  return { options, file: file.path, footprints };
}

function tidyVary(vary: Settings["vary"]): SweepDesign["vary"] {
  const groups = countGroups(vary);
  if (groups > MAX_GROUPS) throw new Refusal(`vary has ${groups} combinations, and the limit is ${MAX_GROUPS}.`);
  return Object.fromEntries(
    Object.entries(vary).map(([key, given]) => {
      if (key === "seed") throw new Refusal("vary cannot hold seed. List the seeds with --seeds.");
      if (given.some((value) => value === undefined)) {
        throw new Refusal(`vary.${key} has an undefined value. Give each one.`);
      }
      const isName = (value: unknown): value is string =>
        ["type", "router"].includes(key) && typeof value === "string" && !isModulePath(value);
      const values = given.map((value) => isName(value) ? value.trim().toLowerCase() : value);
      const texts = values.map((value) => JSON.stringify(value));
      const doubled = texts.find((text, i) => texts.indexOf(text) < i);
      if (doubled !== undefined) throw new Refusal(`vary.${key} has ${doubled} twice. List it once.`);
      return [key, values];
    }),
  );
}

function parseShard(text: string): Shard {
  const [number, count] = text.match(/^\s*(\d{1,9})\s*\/\s*(\d{1,9})\s*$/)?.slice(1).map(Number) ?? [];
  if (count > MAX_SHARDS) {
    throw new Refusal(`The sweep has ${count} shards, and the limit is ${MAX_SHARDS}. Use fewer.`);
  }
  if (number >= 1 && number <= count) return { number, count };
  throw new Refusal(`There is no shard "${text}". Shards count from 1: give 1/8 for the first of eight.`);
}

// The order in which options were typed must not change a row.
function sorted(value: unknown): unknown {
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.keys(value).sort().map((key) => [key, sorted(value[key])]));
}
