import { z } from "zod";
import { OPTION_SCOPES } from "../../lib/model/option_scopes.ts";
import { optionsSchema } from "../../lib/model/options.ts";
import { alternativesOf } from "../../lib/model/schema_issues.ts";
import { aboutField, type Schema } from "./fields.ts";

const INTRODUCTION = `<!-- deno-fmt-ignore-file -->

# Options

<!-- Written by \`deno task reference\` from the schema in lib/model/options/schema.ts. -->

The same options go to \`generate\` and \`sweep\`, in a \`--config\` file, or one at a time as \`--set KEY=VALUE\`.
All are optional. An unknown key, or a value out of range, is refused with the field's name.
In a key below, \`[]\` stands for each item of a list, and \`*\` for each name.

\`\`\`ts
import { generate } from "@ductwright/ductwright";

const house = generate({ type: "house", seed: "oak", storeys: 2, air: { shape: "round" } });
\`\`\`

A config file, and a sweep, may name files in place of some values: see [Commands](commands.md#config-files).
`;

/** The text of docs/options.md. */
export function optionsPage(): string {
  const fields = Object.entries<Schema>(optionsSchema.shape);
  const shown = new Map<Schema, string>();
  const isGroup = (schema: Schema): boolean => alternativesOf(schema).some((one) => one instanceof z.ZodObject);
  const table = (rows: string[]): string => ["| Key | Values | Default | Notes |", "|-|-|-|-|", ...rows].join("\n");
  const general = fields.filter(([, schema]) => !isGroup(schema)).flatMap(([key, schema]) =>
    rowsOf(key, schema, shown)
  );
  const groups = fields.filter(([, schema]) => isGroup(schema)).map(([key, schema]) =>
    `## ${key}\n\n${aboutField(schema).description ?? ""}\n\n${table(rowsOf(key, schema, shown).slice(1))}\n`
  );
  return [INTRODUCTION, `## General\n\n${table(general)}\n`, scopesSection(), ...groups].join("\n").replace(
    /\n{3,}/g,
    "\n\n",
  );
}

function scopesSection(): string {
  const rows = [...Map.groupBy(Object.keys(OPTION_SCOPES), (path) => OPTION_SCOPES[path].join(", "))]
    .map(([types, paths]) => `| ${paths.map((path) => `\`${path}\``).join(", ")} | ${types} |`);
  const rule = "Only these types read these keys. For another type, any value but the default is refused.";
  return ["## Options by type", "", rule, "", "| Keys | Types |", "|-|-|", ...rows, ""].join("\n");
}

// A group that several options share is listed once.
function rowsOf(path: string, schema: Schema, shown: Map<Schema, string>): string[] {
  const { description = "", initial } = aboutField(schema);
  const below: string[] = [];
  let values = valuesOf(schema);
  for (const [prefix, object] of objectsIn(path, schema)) {
    const first = shown.get(object);
    if (first) values = `${prefix === path ? "" : "a list, "}as \`${first}\``;
    else shown.set(object, prefix);
    const tag = Object.values(object.shape).find((field) => field instanceof z.ZodLiteral);
    for (const [key, field] of first ? [] : Object.entries<Schema>(object.shape)) {
      if (field !== tag) below.push(...rowsOf(`${prefix}${tag ? ` (${tag.value})` : ""}.${key}`, field, shown));
    }
  }
  const cells = [`\`${path}\``, values, initial ? `\`${initial}\`` : "", description];
  return [`| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`, ...below];
}

function objectsIn(path: string, schema: Schema): [string, z.ZodObject][] {
  return alternativesOf(schema).flatMap((one): [string, z.ZodObject][] => {
    if (one instanceof z.ZodArray) return objectsIn(`${path}[]`, one.element);
    if (one instanceof z.ZodRecord) return objectsIn(`${path}.*`, one.valueType);
    return one instanceof z.ZodObject ? [[path, one]] : [];
  });
}

function valuesOf(schema: Schema): string {
  return [...new Set(alternativesOf(schema).map(valuesOfOne))].join(", or ");
}

function valuesOfOne(schema: Schema): string {
  const { def, values } = (schema as z.core.$ZodTypes)._zod;
  if (values) return values.size > 30 ? "a name" : [...values].map((value) => `\`${String(value)}\``).join(", ");
  if (schema instanceof z.ZodNumber) {
    const { minValue, maxValue, format } = schema;
    const kind = format ? "integer" : "number";
    const isBound = (value: number | null): boolean => value !== null && Math.abs(value) < 1e7;
    const least = schema.safeParse(minValue).success ? minValue : `over ${minValue}`;
    return isBound(minValue) && isBound(maxValue) ? `${kind}, ${least} to ${maxValue}` : kind;
  }
  switch (def.type) {
    case "array":
      return `list of ${
        valuesOf(def.element).replace("an object", "objects").replace(/^(list|number|integer)/, "$1s")
      }`;
    case "tuple":
      return `[${def.items.map(() => "number").join(", ")}]`;
    case "record":
      return `${valuesOf(def.valueType)}, for each ${def.keyType._zod.values ? `of ${valuesOf(def.keyType)}` : "name"}`;
    case "object": {
      const [key, tag] = Object.entries(def.shape).find(([, field]) => field instanceof z.ZodLiteral) ?? [];
      return tag ? `\`${key}: "${(tag as z.ZodLiteral).value}"\`` : "an object";
    }
    default:
      return { string: "text", boolean: "`true`, `false`", custom: "a function" }[def.type as string] ?? def.type;
  }
}
