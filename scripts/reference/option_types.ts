import { z } from "zod";
import { optionsSchema } from "../../lib/model/options.ts";
import { alternativesOf } from "../../lib/model/schema_issues.ts";
import { aboutField, type Schema } from "./fields.ts";

type Side = "input" | "output";

/** With this, each field gets a line and a note. A group that several options share gets them only once. */
interface TypeLayout {
  readonly indent: string;
  readonly seen: Set<Schema>;
}

/**
 * The source of the options' types. Types that zod infers cannot be published or documented, and have no notes for an
 * editor to show.
 */
export function optionTypes(): string {
  const groups = Object.entries<Schema>(optionsSchema.shape);
  return `// deno-fmt-ignore-file
// Written by \`deno task reference\` from the schema in options/schema.ts.
import type { Router } from "../routing/problem.ts";

/** What to generate. Every field is optional. */
export interface Options ${typeOf(optionsSchema, "input", { indent: "", seen: new Set() })}

/** Options with their defaults filled in. Choices that are left to the seed stay unset. */
export type ResolvedOptions = {
${groups.map(([key, schema]) => `  ${fieldOf(key, schema, "output")};\n`).join("")}};
`;
}

function typeOf(schema: Schema, side: Side, layout?: TypeLayout): string {
  const { def, values } = (schema as z.core.$ZodTypes)._zod;
  const inner = (child: Schema): string => typeOf(child, side, layout);
  const readonly = side === "input" ? "readonly " : "";
  switch (def.type) {
    case "readonly":
      return `${side === "output" ? "readonly " : ""}${inner(def.innerType)}`;
    case "optional":
    case "default":
    case "prefault":
      return inner(def.innerType);
    // A transform that is not piped into a schema only tidies its input.
    case "pipe":
      return inner(side === "output" && !(def.out instanceof z.ZodTransform) ? def.out : def.in);
    case "union": {
      // A list that is transformed is shorthand for the object beside it.
      const isShorthand = (option: Schema): boolean =>
        side === "output" && option instanceof z.ZodPipe && alternativesOf(option)[0] instanceof z.ZodArray;
      return [...new Set(def.options.filter((option) => !isShorthand(option)).map(inner))].join(" | ");
    }
    case "enum":
    case "literal":
      return values!.size > 30 ? "string" : [...values!].map((value) => JSON.stringify(value)).join(" | ");
    case "array":
      return `${readonly}(${inner(def.element)})[]`;
    case "tuple":
      return `${readonly}[${def.items.map(inner).join(", ")}]`;
    case "record":
      return `{ [key in ${inner(def.keyType)}]${def.keyType instanceof z.ZodEnum ? "?" : ""}: ${
        inner(def.valueType)
      } }`;
    case "object": {
      const fields = Object.entries(def.shape);
      if (!layout || layout.seen.has(schema)) {
        return `{ ${fields.map(([key, child]) => fieldOf(key, child, side)).join("; ")} }`;
      }
      const deeper = { indent: `${layout.indent}  `, seen: layout.seen.add(schema) };
      const lines = fields.map(([key, child]) =>
        `${noteOf(child, deeper.indent)}${deeper.indent}${fieldOf(key, child, side, deeper)};\n`
      );
      return `{\n${lines.join("")}${layout.indent}}`;
    }
    case "custom":
      return "Router";
    case "number":
    case "string":
    case "boolean":
      return def.type;
    default:
      throw new Error(`No type is known for a ${def.type} schema.`);
  }
}

function fieldOf(key: string, schema: Schema, side: Side, layout?: TypeLayout): string {
  const optional = (side === "input" ? schema._zod.optin : schema._zod.optout) !== undefined;
  return `${/^\w+$/.test(key) ? key : JSON.stringify(key)}${optional ? "?" : ""}: ${typeOf(schema, side, layout)}`;
}

function noteOf(schema: Schema, indent: string): string {
  const { description, initial } = aboutField(schema);
  const note = [description, initial && `Default: ${initial}.`].filter(Boolean).join(" ");
  return note && `${indent}/** ${note} */\n`;
}
