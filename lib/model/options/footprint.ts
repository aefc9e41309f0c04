import { z } from "zod";
import type { Vec2 } from "../../geometry/vec2.ts";
import { GREATEST_HEIGHT, MOST_POINTS, MOST_STOREYS } from "../limits.ts";

// m. National grids reach eight digits.
const coordinate = z.number().min(-1e8).max(1e8);
const ring = z.array(z.tuple([coordinate, coordinate]).readonly()).min(3).max(MOST_POINTS).readonly();

const outline = z.strictObject({
  outer: ring.describe("The outer face of the outside walls, in either winding."),
  holes: z.array(ring).max(100).readonly().default([]).describe("Courtyards."),
  id: z.string().optional().describe("Its id in the file that it came from."),
  levels: z.int().min(1).max(MOST_STOREYS).optional().describe("Its storeys, where `storeys` is not given."),
  height: z.number().positive().max(GREATEST_HEIGHT).optional()
    .describe("Its height in metres, which sets the storeys where neither `storeys` nor `levels` does."),
  geo: z.strictObject({ longitude: z.number().min(-180).max(180), latitude: z.number().min(-90).max(90) }).optional()
    .describe("Where its point (0, 0) lies, in WGS 84 degrees."),
});

/** The `footprint` option. */
export const footprintSchema = z.union([ring.transform((outer): Footprint => ({ outer, holes: [] })), outline])
  .describe("An outline in metres, x east and y north: a list of points, or what `readFootprints` returns.");

/** A building's outline in metres, x east and y north. */
export interface Footprint {
  /** The outer face of the outside walls, in either winding. */
  readonly outer: readonly Vec2[];
  /** Courtyards. */
  readonly holes: readonly (readonly Vec2[])[];
  /** Its id in the file that it came from. */
  readonly id?: string;
  /** Its storeys above ground, if known. */
  readonly levels?: number;
  /** From the ground to the top of its roof, in metres, if known. */
  readonly height?: number;
  /** Where its point (0, 0) lies, in WGS 84 degrees. */
  readonly geo?: { readonly longitude: number; readonly latitude: number };
}
