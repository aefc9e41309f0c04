import { z } from "zod";
import { BUILDING_TYPES } from "../building_type.ts";
import { LONGEST_SEED, MOST_STOREYS } from "../limits.ts";
import type { ResolvedOptions } from "../option_types.ts";
import { airSchema, routerSchema } from "./air.ts";
import { climateSchema } from "./climate.ts";
import { ductsSchema, factorySchema, regionSchema } from "./ducts.ts";
import { doorsSchema, windowsSchema } from "./fabric.ts";
import { flatsSchema } from "./flats.ts";
import { footprintSchema } from "./footprint.ts";
import { furnitureSchema } from "./furniture.ts";
import { houseSchema } from "./house.ts";
import { planSchema } from "./plan.ts";

/** How options are parsed. Compiling a parser takes 10 ms, and saves only 0.02 ms a call. */
export const UNCOMPILED = { jitless: true } as const;

// A group that is left out gets a copy of its defaults, which is far quicker than parsing an empty one.
function group<Schema extends z.ZodType>(schema: Schema): z.ZodDefault<Schema> {
  const defaults = JSON.stringify(schema.parse({}, UNCOMPILED));
  return schema.default(() => JSON.parse(defaults));
}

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
  house: group(houseSchema).describe("The plan and the roof of a house."),
  plan: group(planSchema).describe("The floors of apartments, offices and towers."),
  flats: group(flatsSchema).describe("The sizes and the rooms of flats."),
  doors: group(doorsSchema).describe("Doors between rooms."),
  windows: group(windowsSchema).describe("Windows in outside walls."),
  climate: group(climateSchema).describe("The weather that airflows are sized for."),
  air: group(airSchema).describe("Air movers, duct sizes and the air that rooms need."),
  furniture: group(furnitureSchema).describe("The catalogue of furniture, and the rules that place it."),
  region: regionSchema.optional(),
  ducts: group(ductsSchema),
  factory: group(factorySchema),
});

/** The options where none is given. */
export const DEFAULT_OPTIONS: ResolvedOptions = optionsSchema.parse({}, UNCOMPILED);
