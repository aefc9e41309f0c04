import { z } from "zod";
import { BUILDING_TYPES, type BuildingType, typeOf } from "./building_type.ts";
import { Refusal } from "./errors.ts";
import { LONGEST_SEED, MOST_STOREYS, requireWithinLimits } from "./limits.ts";
import { type ScopedOption, scopedOptions } from "./option_scopes.ts";
import type { Options, ResolvedOptions } from "./option_types.ts";
import { airSchema, routerSchema } from "./options/air.ts";
import { climateSchema } from "./options/climate.ts";
import { ductsSchema, factorySchema, regionSchema } from "./options/ducts.ts";
import { doorsSchema, windowsSchema } from "./options/fabric.ts";
import { footprintSchema } from "./options/footprint.ts";
import { furnitureSchema } from "./options/furniture.ts";
import { houseSchema } from "./options/house.ts";
import { planSchema } from "./options/plan.ts";
import { isPlainObject } from "./plain_object.ts";
import { explain } from "./schema_issues.ts";

/** Defines the options for the API, the flags, config files and the reference. */
export const optionsSchema = z.strictObject({
  type: z.enum(BUILDING_TYPES).optional().describe(
    "The kind of building. Without it: a house, or whatever suits the footprint's size.",
  ),
  seed: z.union([z.int(), z.string().max(LONGEST_SEED)]).transform(String).pipe(z.string()).prefault(1).describe(
    "An integer or any text.",
  ),
  name: z.string().max(255).optional().describe("The building's name in exports."),
  storeys: z.int().min(1).max(MOST_STOREYS).optional().describe("Occupied storeys above ground. Seeded without it."),
  footprint: footprintSchema.optional(),
  router: routerSchema,
  house: houseSchema.prefault({}).describe("The plan and the roof of a house."),
  plan: planSchema.prefault({}).describe("The floors of apartments, offices and towers."),
  doors: doorsSchema.prefault({}).describe("Doors between rooms."),
  windows: windowsSchema.prefault({}).describe("Windows in outside walls."),
  climate: climateSchema.prefault({}).describe("The weather that airflows are sized for."),
  air: airSchema.prefault({}).describe("Air movers, duct sizes and the air that rooms need."),
  furniture: furnitureSchema.prefault({}).describe("The catalogue of furniture, and the rules that place it."),
  region: regionSchema.optional(),
  ducts: ductsSchema.prefault({}),
  factory: factorySchema.prefault({}),
});

export { BUILDING_TYPES, type BuildingType, type Options, type ResolvedOptions };

const DEFAULTS = parseOptions({});

/** Validates options and fills in the defaults. An option that the building's type would ignore is refused. */
export function resolveOptions(options: Options = {}): ResolvedOptions {
  const resolved = parseOptions(options), [stray] = strayOptions(resolved);
  if (stray) throw strayRefusal(stray, resolved);
  return resolved;
}

/** As `resolveOptions`, but options for other types pass. */
export function parseOptions(options: Options): ResolvedOptions {
  // Compiling a parser takes 10 ms, and saves only 0.02 ms a call.
  const typed = withPlainNames(options), result = optionsSchema.safeParse(typed, { jitless: true });
  if (!result.success) throw new Refusal(explain(optionsSchema, typed));
  const resolved = result.data;
  if (resolved.footprint && typeOf(resolved) === "region") {
    throw new Refusal("A region has a volume, and takes no footprint. Leave one of the two out.");
  }
  requireWithinLimits(resolved);
  return resolved;
}

/** The options that are set, and that not every type reads. */
export function specialOptions(options: ResolvedOptions): ScopedOption[] {
  return scopedOptions(options, DEFAULTS);
}

/** Those of them that this building's type does not read. */
export function strayOptions(options: ResolvedOptions): ScopedOption[] {
  const type = typeOf(options);
  return specialOptions(options).filter(({ types }) => !types.includes(type));
}

/** Says why an option would have no effect. */
export function strayRefusal({ path, types }: ScopedOption, options: ResolvedOptions): Refusal {
  const type = typeOf(options);
  const reason = options.type ? "" : options.footprint ? ", which suits the footprint's size" : ", as no type is given";
  return new Refusal(
    `${path} applies only to the type${types.length > 1 ? "s" : ""} ${types.join(", ")}, and this building has the ` +
      `type ${type}${reason}. Leave it out, or set type.`,
  );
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
