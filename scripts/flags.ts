import { parseArgs } from "node:util";
import { Refusal } from "../lib/model/errors.ts";
import { nearest } from "../lib/model/suggest.ts";

/** A flag as `--help` shows it. One without a `value` is a switch. */
export interface Flag {
  readonly value?: string;
  readonly repeats?: true;
  readonly help: string;
}

/** What was typed after a command. */
export interface Typed {
  /** The words that are no flags. */
  readonly files: readonly string[];
  /** The value of a flag. A switch that is given has the empty text. */
  one(flag: string): string | undefined;
  all(flag: string): readonly string[];
  has(flag: string): boolean;
}

/** One of the things that `ductwright` does. */
export interface Command {
  readonly summary: string;
  readonly usage: string;
  /** The most words that are no flags. */
  readonly files: number;
  readonly flags: Readonly<Record<string, Flag>>;
  readonly examples: readonly string[];
  /** Gives the exit code. `prefix` is what the user types before a command. */
  run(typed: Typed, prefix: string): Promise<number>;
}

/** Reads a command's arguments. Nothing that is typed is ignored. */
export function parseFlags(args: string[], { flags, files: most, usage }: Command): Typed {
  const names = Object.keys(flags);
  const values = new Map<string, string[]>();
  const files: string[] = [];
  const types = names.map((name) => [name, { type: flags[name].value ? "string" : "boolean" }]);
  // Not strict, so that `--seed -3` works and the messages are ours. A task may pass on a leading `--`.
  const { tokens } = parseArgs({
    args: args[0] === "--" ? args.slice(1) : args,
    options: Object.fromEntries(types),
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind === "positional") files.push(token.value);
    if (token.kind !== "option") continue;
    const { name, value, inlineValue } = token;
    const earlier = values.get(name) ?? [];
    if (!names.includes(name)) throw unknownFlag(args[token.index + Number(args[0] === "--")].split("=")[0], names);
    const flag = flags[name];
    if (!flag.value && value !== undefined) {
      throw new Refusal(`--${name} takes no value. Give it alone, or leave it out.`);
    }
    if (flag.value && (!value || (!inlineValue && value.startsWith("--")))) {
      throw new Refusal(`--${name} has no value. Write --${name} ${flag.value}.`);
    }
    if (earlier.length && !flag.repeats) throw new Refusal(`--${name} is given twice. Give it once.`);
    values.set(name, [...earlier, value ?? ""]);
  }
  if (files.length > most) throw new Refusal(`"${files[most]}" belongs to no flag. The form is: ${usage}`);
  return {
    files,
    one: (flag) => values.get(flag)?.[0],
    all: (flag) => values.get(flag) ?? [],
    has: (flag) => values.has(flag),
  };
}

function unknownFlag(typed: string, names: readonly string[]): Refusal {
  const word = typed.replace(/^-+/, "");
  const likely = names.find((name) => word.length > 2 && word.startsWith(name)) ?? nearest(word, names);
  if (word.includes(".") && names.includes("set")) {
    return new Refusal(`There is no flag ${typed}. Write --set ${word}=VALUE.`);
  }
  return new Refusal(
    `There is no flag ${typed}. ${likely ? `Did you mean --${likely}?` : "See --help for the flags."}`,
  );
}

/** A command's help, for one who starts it with `prefix`. */
export function helpOf({ summary, usage, flags, examples }: Command, prefix: string): string {
  const rows = Object.entries(flags).map(([name, { value, help }]) => [`--${name} ${value ?? ""}`, help]);
  const width = Math.max(0, ...rows.map(([flag]) => flag.length));
  return [
    `${summary}\n\nUsage: ${prefix} ${usage}\n`,
    ...rows.map(([flag, help]) => `  ${flag.padEnd(width)}  ${help}`),
    "\nExamples:",
    ...examples.map((example) => `  ${prefix} ${example}`),
    "\nExit codes: 0 is fine, 1 means faults or a bug, and 2 is bad input or a refusal.",
  ].join("\n");
}
