import { z } from "zod";

/** The `climate` options. */
export const climateSchema = z.strictObject({});
