import { z } from "zod";

/** The `doors` options. */
export const doorsSchema = z.strictObject({});

/** The `windows` options. */
export const windowsSchema = z.strictObject({});
