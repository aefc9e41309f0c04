import type { Building } from "./building.ts";
import { BUILDING_TYPES, type BuildingType, typeOf } from "./building_type.ts";
import { Refusal } from "./errors.ts";
import { requireWithinLimits } from "./limits.ts";
import { strayOptions, strayRefusal } from "./option_scopes.ts";
import type { Options, ResolvedOptions } from "./option_types.ts";
import { optionsSchema, UNCOMPILED } from "./options/schema.ts";
import { isPlainObject } from "./plain_object.ts";
import { requireBuilding } from "./require_building.ts";
import { explain } from "./schema_issues.ts";

export { BUILDING_TYPES, type BuildingType, type Options, optionsSchema, type ResolvedOptions };

// The keys in a path such as plan.programs.office.dwellings.smallest.
const DEEPEST_OPTION = 5;

// Options that have passed, each with its JSON at the time, which shows whether it has been edited in place since.
const passed = new WeakMap<object, string>();

/** Validates options and fills in the defaults. An option that the building's type would ignore is refused. */
export function resolveOptions(options: Options = {}): ResolvedOptions {
  const resolved = parseOptions(options);
  const [stray] = strayOptions(resolved);
  if (stray) throw strayRefusal(stray, resolved);
  return resolved;
}

/** As `resolveOptions`, but options for other types pass. */
export function parseOptions(options: Options): ResolvedOptions {
  if (options instanceof Promise) throw new Refusal("The options are a promise. Put await before what makes them.");
  const typed = withPlainNames(withoutUndefined(options));
  const result = optionsSchema.safeParse(typed, UNCOMPILED);
  if (!result.success) throw new Refusal(explain(optionsSchema, typed));
  const resolved = result.data;
  if (resolved.footprint && typeOf(resolved) === "region") {
    throw new Refusal("A region has a volume, and takes no footprint. Leave one of the two out.");
  }
  requireWithinLimits(resolved);
  return resolved;
}

/**
 * The first call of every stage. It refuses what is no building, and gives the building with its options validated and
 * their defaults filled in.
 */
export function stageInput(building: Building, stage: string): Building {
  requireBuilding(building, stage);
  if (building.source?.ifc && !stage.endsWith("Air")) {
    throw new Refusal(`${stage} would change an architect's model, which takes only air. Use addAir.`);
  }
  return withValidOptions(building);
}

/** A building or a plan with its options validated. Options that have passed before are not parsed again. */
export function withValidOptions<T extends { readonly options: ResolvedOptions }>(holder: T): T {
  if (passed.has(holder.options) && passed.get(holder.options) === JSON.stringify(holder.options)) return holder;
  const options = parseOptions(holder.options);
  passed.set(options, JSON.stringify(options));
  return { ...holder, options };
}

// A field that is undefined is left out, or it would hide the default that it is laid over.
function withoutUndefined(value: unknown, depth = DEEPEST_OPTION): unknown {
  if (!depth || !isPlainObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const given = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return Object.fromEntries(given.map(([key, inner]) => [key, withoutUndefined(inner, depth - 1)]));
}

// People write "House" and "JOG-Retry".
function withPlainNames(options: unknown): unknown {
  if (!isPlainObject(options)) return options;
  const plain = { ...options };
  for (const key of ["type", "router"]) {
    if (typeof plain[key] === "string") plain[key] = plain[key].trim().toLowerCase();
  }
  return plain;
}
