import { z } from "zod";

/** The `plan` options. */
export const planSchema = z.strictObject({
  corridorWidth: z.number().min(1.2).max(6).default(1.8).describe("In metres."),
});
