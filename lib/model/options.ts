import { BUILDING_TYPES, type BuildingType, typeOf } from "./building_type.ts";
import { Refusal } from "./errors.ts";
import { requireWithinLimits } from "./limits.ts";
import { strayOptions, strayRefusal } from "./option_scopes.ts";
import type { Options, ResolvedOptions } from "./option_types.ts";
import { optionsSchema, UNCOMPILED } from "./options/schema.ts";
import { isPlainObject } from "./plain_object.ts";
import { explain } from "./schema_issues.ts";

export { BUILDING_TYPES, type BuildingType, type Options, optionsSchema, type ResolvedOptions };

/** Validates options and fills in the defaults. An option that the building's type would ignore is refused. */
export function resolveOptions(options: Options = {}): ResolvedOptions {
  const resolved = parseOptions(options), [stray] = strayOptions(resolved);
  if (stray) throw strayRefusal(stray, resolved);
  return resolved;
}

/** As `resolveOptions`, but options for other types pass. */
export function parseOptions(options: Options): ResolvedOptions {
  const typed = withPlainNames(options), result = optionsSchema.safeParse(typed, UNCOMPILED);
  if (!result.success) throw new Refusal(explain(optionsSchema, typed));
  const resolved = result.data;
  if (resolved.footprint && typeOf(resolved) === "region") {
    throw new Refusal("A region has a volume, and takes no footprint. Leave one of the two out.");
  }
  requireWithinLimits(resolved);
  return resolved;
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
