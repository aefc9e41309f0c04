import { z } from "zod";
import { Refusal } from "./errors.ts";
import { airSchema, routerSchema } from "./options/air.ts";
import { climateSchema } from "./options/climate.ts";
import { ductsSchema, factorySchema, regionSchema } from "./options/ducts.ts";
import { doorsSchema, windowsSchema } from "./options/fabric.ts";
import { footprintSchema } from "./options/footprint.ts";
import { furnitureSchema } from "./options/furniture.ts";
import { houseSchema } from "./options/house.ts";
import { planSchema } from "./options/plan.ts";
import { explain } from "./schema_issues.ts";

/** The kinds of building. `region` is ducts alone, in the user's own space. */
export const BUILDING_TYPES = ["house", "apartments", "office", "tower", "factory", "region"] as const;

/** A kind of building. */
export type BuildingType = (typeof BUILDING_TYPES)[number];

/** Defines the options for the API, the flags, config files and the reference. */
export const optionsSchema = z.strictObject({
  type: z.enum(BUILDING_TYPES).optional().describe("Without it: a house, or whatever suits the footprint's size."),
  seed: z.union([z.int(), z.string().max(1000)]).transform(String).pipe(z.string()).prefault(1).describe("An integer or any text."),
  name: z.string().max(255).optional().describe("The building's name in exports."),
  storeys: z.int().min(1).max(200).optional().describe("Occupied storeys above ground. Seeded without it."),
  footprint: footprintSchema.optional(),
  router: routerSchema,
  house: houseSchema.prefault({}),
  plan: planSchema.prefault({}),
  doors: doorsSchema.prefault({}),
  windows: windowsSchema.prefault({}),
  climate: climateSchema.prefault({}),
  air: airSchema.prefault({}),
  furniture: furnitureSchema.prefault({}),
  region: regionSchema.optional(),
  ducts: ductsSchema.prefault({}),
  factory: factorySchema.prefault({}),
});

/** What to generate. Every field is optional. */
export type Options = z.input<typeof optionsSchema>;

/** Options with their defaults filled in. Choices that are left to the seed stay unset. */
export type ResolvedOptions = z.output<typeof optionsSchema>;

/** Validates options and fills in the defaults. */
export function resolveOptions(options: Options = {}): ResolvedOptions {
  const typed = withPlainNames(options), result = optionsSchema.safeParse(typed);
  if (!result.success) throw new Refusal(explain(optionsSchema, typed));
  return result.data;
}

// People write "House" and "JOG-Retry".
function withPlainNames(options: unknown): unknown {
  if (typeof options !== "object" || options === null || Array.isArray(options)) return options;
  const plain: Record<string, unknown> = { ...options };
  for (const key of ["type", "router"]) {
    if (typeof plain[key] === "string") plain[key] = plain[key].trim().toLowerCase();
  }
  return plain;
}
