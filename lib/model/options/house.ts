import { z } from "zod";

/** The `house` options. */
export const houseSchema = z.strictObject({});
