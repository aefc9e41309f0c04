import { z } from "zod";

const amount = (most: number, usual: number, text: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).max(most).default(usual).describe(text);

/** The `climate` options. */
export const climateSchema = z.strictObject({
  summer: z.number().min(0).max(55).default(33).describe("The design temperature outdoors in summer, in °C."),
  winter: z.number().min(-55).max(30).default(-10).describe("The design temperature outdoors in winter, in °C."),
  sun: z.strictObject({
    north: amount(1000, 120, "Peak sun on glass that faces north, in W/m²."),
    east: amount(1000, 550, "Peak sun on glass that faces east, in W/m²."),
    south: amount(1000, 350, "Peak sun on glass that faces south, in W/m²."),
    west: amount(1000, 550, "Peak sun on glass that faces west, in W/m²."),
  }).prefault({}),
  solarGain: amount(1, 0.4, "The share of the sun's heat that windows let in."),
  infiltration: amount(3, 0.35, "Air changes an hour through cracks, in rooms with an outside wall."),
});
