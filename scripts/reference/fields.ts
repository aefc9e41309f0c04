import { z } from "zod";

/** Any part of the options' schema. */
export type Schema = z.core.$ZodType;

/** A field's description, and its default where that is short enough to show. */
export function aboutField(schema: Schema): { description?: string; initial?: string } {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const inner = "innerType" in def ? aboutField(def.innerType) : def.type === "pipe" ? aboutField(def.in) : {};
  const initial = "defaultValue" in def ? JSON.stringify(def.defaultValue) : undefined;
  return {
    description: z.globalRegistry.get(schema)?.description ?? inner.description,
    initial: initial && !initial.startsWith("{") && initial.length <= 40 ? initial : inner.initial,
  };
}
