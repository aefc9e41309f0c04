import { z } from "zod";

const amount = (most: number, usual: number, text: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).max(most).default(usual).describe(text);

const figure = (least: number, most: number, text: string): z.ZodOptional<z.ZodNumber> =>
  z.number().min(least).max(most).optional().describe(text);

/** The `climate` options. */
export const climateSchema = z.strictObject({
  summer: z.number().min(0).max(55).default(33).describe("The design temperature outdoors in summer, in °C."),
  winter: z.number().min(-55).max(30).default(-10).describe("The design temperature outdoors in winter, in °C."),
  sun: z.strictObject({
    north: figure(0, 1000, "Peak sun on glass that faces north, in W/m². Without it 120, or 350 south of the equator."),
    east: amount(1000, 550, "Peak sun on glass that faces east, in W/m²."),
    south: figure(0, 1000, "Peak sun on glass that faces south, in W/m². Without it 350, or 120 south of the equator."),
    west: amount(1000, 550, "Peak sun on glass that faces west, in W/m²."),
  }).prefault({}),
  solarGain: amount(1, 0.4, "The share of the sun's heat that windows let in."),
  infiltration: amount(3, 0.35, "Air changes an hour through cracks, in rooms with an outside wall."),
  indoors: z.strictObject({
    summer: figure(22, 28, "In °C. 24 without it."),
    winter: figure(15, 24, "In °C. 21 without it."),
  }).optional().describe("The temperatures at which rooms are kept, laid over `data/loads.json`."),
  supply: z.strictObject({
    cooling: figure(8, 18, "In °C. 13 without it."),
    heating: figure(28, 65, "In °C. Without it 56 in a house, and 32 elsewhere."),
  }).optional().describe("The temperatures of supply air that cools and heats, laid over `data/loads.json`."),
  uValues: z.strictObject({
    wall: figure(0.05, 3, "In W/m²K. Without it 0.32 in a house, and 0.59 elsewhere."),
    roof: figure(0.05, 3, "In W/m²K. Without it 0.14 in a house, and 0.18 elsewhere."),
    floor: figure(0.05, 3, "Of the ground floor, in W/m²K. 0.16 without it."),
    window: figure(0.4, 6, "In W/m²K. 1.7 without it."),
  }).optional().describe("How much heat the envelope lets through, laid over `data/loads.json`."),
});
