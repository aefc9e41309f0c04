import { VERSION } from "../lib/model/building.ts";
import { Refusal } from "../lib/model/errors.ts";
import type { SweepResult } from "../lib/sweep/result.ts";
import { sweepText } from "../lib/sweep/summary.ts";
import type { Flag, Typed } from "./flags.ts";

/** The flags that say how totals are printed. */
export const SUMMARY_FLAGS: Record<string, Flag> = {
  worst: { value: "N", help: "How many failing buildings to list, each with its command. The default is 5" },
  json: { help: "Prints the totals as JSON" },
};

interface Printing {
  readonly json: boolean;
  readonly worst: number;
  readonly prefix: string;
}

/** What those flags ask for. */
export function printingOf(typed: Typed, prefix: string): Printing {
  const worst = typed.one("worst") ?? "5";
  if (/^\d+$/.test(worst)) return { json: typed.has("json"), worst: Number(worst), prefix };
  throw new Refusal(`--worst must be a whole number, not "${worst}".`);
}

/** Prints a sweep's totals and its worst buildings, and gives the exit code. */
export function printSweep(result: SweepResult, { json, worst: count, prefix }: Printing): number {
  const { groups, pairs } = result;
  const worst = result.worst(count).map(({ row: { index, seed, feature, status, message }, command }) => (
    { index, seed, feature, status, message, command: command.replace("deno task", prefix) }
  ));
  if (json) console.log(JSON.stringify({ groups, pairs, worst }, null, 2));
  else {
    console.log(sweepText(result));
    const version = result.generator === VERSION ? "" : ` with version ${result.generator}`;
    if (worst.length) console.log(`\nThe worst, and how to make each again${version}:`);
    for (const { status, message, command } of worst) console.log(`  ${status}: ${message}\n    ${command}`);
  }
  return groups.some(({ crashed }) => crashed) ? 1 : 0;
}
