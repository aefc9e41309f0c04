import { z } from "zod";

const ring = z.array(z.tuple([z.number(), z.number()]).readonly()).min(3).readonly();

const outline = z.strictObject({
  outer: ring,
  holes: z.array(ring).readonly().default([]),
  id: z.string().optional(),
  levels: z.int().min(1).optional(),
  geo: z.strictObject({ longitude: z.number(), latitude: z.number() }).optional(),
});

/** An outline in metres, x east and y north: a list of points, or what `readFootprints` returns. */
export const footprintSchema = z.union([ring.transform((outer) => outline.parse({ outer })), outline]);

/** A building's outline in metres. `geo` is where its point (0, 0) lies, and `levels` its storeys, if known. */
export type Footprint = z.output<typeof outline>;
