import type { z } from "zod";
import { quoted, suggestion } from "./suggest.ts";

type Issue = z.core.$ZodIssue;

/** The schemas that a wrapper, a pipe or a union stands for. */
export function alternativesOf(schema: z.core.$ZodType): z.core.$ZodTypes[] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return alternativesOf(def.innerType);
  if (def.type === "pipe") return alternativesOf(def.in);
  return def.type === "union" ? def.options.flatMap(alternativesOf) : [schema as z.core.$ZodTypes];
}

/** Each field under a schema, by its dotted path. A field of the items of a list has `[]` in its path. */
function fieldsOf(schema: z.core.$ZodType, prefix = ""): [path: string, schema: z.core.$ZodType][] {
  return alternativesOf(schema).flatMap(({ _zod: { def } }) => {
    if (def.type === "array") return fieldsOf(def.element, `${prefix}[]`);
    const keys = def.type === "record" ? [...def.keyType._zod.values ?? []] : [];
    const children = def.type === "record"
      ? keys.map((key) => [String(key), def.valueType] as const)
      : Object.entries(def.type === "object" ? def.shape : {});
    return children.flatMap(([key, child]) => {
      const path = prefix ? `${prefix}.${key}` : key;
      return [[path, child], ...fieldsOf(child, path)] satisfies [string, z.core.$ZodType][];
    });
  });
}

/** What is wrong with a value that a schema rejects: the field, what was found there and what would do. */
export function explain(schema: z.ZodType, value: unknown): string {
  const issues = schema.safeParse(value, { reportInput: true }).error!.issues;
  // A misspelt key also shows up as a missing one, and the misspelling is the cause.
  return explainIssue(issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0], [], schema);
}

function explainIssue(issue: Issue, above: PropertyKey[], schema: z.ZodType): string {
  const path = [...above, ...issue.path];
  const field = pathText(path) || "the value";
  if (issue.code === "invalid_union" && issue.errors.length) {
    // The alternative that the user meant is the one that got furthest.
    const reach = (inner: Issue): number =>
      inner.path.length + (inner.code === "invalid_type" || inner.message === "Invalid input" ? 0 : 0.5);
    const meant = issue.errors.map(([first]) => first).reduce((a, b) => reach(b) > reach(a) ? b : a);
    if (reach(meant) > 0) return explainIssue(meant, path, schema);
    const types = issue.errors.flatMap(([first]) => first.code === "invalid_type" ? [first.expected] : []);
    return `${field} must be ${types.map(typeText).join(" or ")}, not ${quoted(issue.input)}.`;
  }
  if (issue.code === "unrecognized_keys") {
    const key = pathText([...path, issue.keys[0]]);
    const names = fieldsOf(schema).map(([name]) => name);
    const parent = (name: string): string => name.replace(/\[\d+\]/g, "[]").replace(/\.?[^.]*$/, "");
    const siblings = names.filter((name) => parent(name) === parent(key));
    return `There is no option ${quoted(key)}. ${suggestion(key, [...siblings, ...names], siblings)}`;
  }
  const found = quoted(issue.input);
  if (issue.input === undefined && issue.code !== "custom") return `${field} is missing.`;
  if (issue.code === "invalid_value") {
    if (issue.values.length === 1) return `${field} must be ${quoted(issue.values[0])}, not ${found}.`;
    return `${field} cannot be ${found}. ${suggestion(String(found).replaceAll('"', ""), issue.values.map(String))}`;
  }
  if (issue.code === "invalid_type") {
    const isQuoted = issue.expected === "number" && /^"-?[\d.]+"$/.test(found);
    return `${field} must be ${typeText(issue.expected)}, not ${found}.${isQuoted ? " Leave out the quotes." : ""}`;
  }
  if (issue.code === "too_big" || issue.code === "too_small") {
    const bound = issue.code === "too_big"
      ? `${issue.inclusive === false ? "under" : "at most"} ${issue.maximum}`
      : `${issue.inclusive === false ? "over" : "at least"} ${issue.minimum}`;
    if (Array.isArray(issue.input)) return `${field} must have ${bound} items, not ${issue.input.length}.`;
    return `${field} must be ${bound}${issue.origin === "string" ? " characters long" : ""}, not ${found}.`;
  }
  return `${field}: ${issue.message.replace(/\.$/, "")}.`;
}

function pathText(path: readonly PropertyKey[]): string {
  return path.map((key, i) => typeof key === "number" ? `[${key}]` : `${i ? "." : ""}${String(key)}`).join("");
}

function typeText(type: string): string {
  const names: Record<string, string> = {
    int: "a whole number",
    string: "text",
    boolean: "true or false",
    array: "a list",
    tuple: "a list",
    object: "an object",
    record: "an object",
  };
  return names[type] ?? `a ${type}`;
}
