import { z } from "zod";

/** The `furniture` options. */
export const furnitureSchema = z.strictObject({});
