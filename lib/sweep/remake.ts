import { type Config, loadOptions, OPTION_FLAGS } from "../io/option_files.ts";
import { Refusal } from "../model/errors.ts";
import type { Options } from "../model/options.ts";
import { isPlainObject } from "../model/plain_object.ts";
import { stemOf } from "./dataset.ts";
import type { SweepRow } from "./result.ts";

/**
 * The options with which `generate` makes a row's building again.
 *
 * @example
 * ```ts
 * import { generate, optionsOf, sweep } from "@ductwright/ductwright";
 *
 * const { rows } = await sweep({ seeds: "oak", storeys: 1, workers: 1 });
 * console.log(generate(await optionsOf(rows[0])).name);
 * ```
 */
export async function optionsOf(row: SweepRow): Promise<Options> {
  const config = JSON.parse(row.options);
  if ("model" in config) {
    throw new Refusal("This row's building was read from a model. Give that model to readBuilding.");
  }
  return await loadOptions(config);
}

/** The shell command that makes a row's building again, and draws its plans. */
export function commandOf(row: SweepRow): string {
  const words = Object.entries(JSON.parse(row.options) as Config).flatMap(([key, value]) => {
    if (typeof value === "object" || !(OPTION_FLAGS as readonly string[]).includes(key)) return settingsOf(key, value);
    return String(value).startsWith("-") ? [`--${key}=${value}`] : [`--${key}`, String(value)];
  });
  return ["deno", "task", "export", ...words, "--out", `out/${stemOf(row)}.svg`].map(shellWord).join(" ");
}

function settingsOf(path: string, value: unknown): string[] {
  if (isPlainObject(value) && Object.keys(value).length && Object.keys(value).every((key) => /^[\w-]+$/.test(key))) {
    return Object.entries(value).flatMap(([key, inner]) => settingsOf(`${path}.${key}`, inner));
  }
  const isWord = typeof value === "string" && /^(?!true$|false$|null$)[a-z][\w-]*$/.test(value);
  return ["--set", `${path}=${isWord ? value : JSON.stringify(value)}`];
}

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
