import { z } from "zod";
import { Refusal } from "./errors.ts";
import { requireWithinLimits } from "./limits.ts";
import type { Options, ResolvedOptions } from "./option_types.ts";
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
  type: z.enum(BUILDING_TYPES).optional().describe(
    "The kind of building. Without it: a house, or whatever suits the footprint's size.",
  ),
  seed: z.union([z.int(), z.string().max(1000)]).transform(String).pipe(z.string()).prefault(1).describe(
    "An integer or any text.",
  ),
  name: z.string().max(255).optional().describe("The building's name in exports."),
  storeys: z.int().min(1).max(200).optional().describe("Occupied storeys above ground. Seeded without it."),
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

export type { Options, ResolvedOptions };

/** Validates options and fills in the defaults. */
export function resolveOptions(options: Options = {}): ResolvedOptions {
  // Compiling a parser takes 10 ms, and saves only 0.02 ms a call.
  const typed = withPlainNames(options), result = optionsSchema.safeParse(typed, { jitless: true });
  if (!result.success) throw new Refusal(explain(optionsSchema, typed));
  requireWithinLimits(result.data);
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
