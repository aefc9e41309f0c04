import { z } from "zod";

/** The `region` options. */
export const regionSchema = z.strictObject({});

/** The `ducts` options. */
export const ductsSchema = z.strictObject({});
