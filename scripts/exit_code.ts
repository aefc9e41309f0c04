import { Refusal } from "../lib/model/errors.ts";

/** The exit code of some work. A refusal prints one line and gives 2, and a bug is left to throw, with its stack. */
export async function exitCodeOf(work: () => Promise<number>): Promise<number> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.error(`error: ${error.message}`);
    return 2;
  }
}

/** Whether a word of the command line asks for help. */
export function asksForHelp(word: string): boolean {
  return word === "--help" || word === "-h";
}
