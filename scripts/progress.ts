import process from "node:process";
import { progressText, throttled } from "../lib/sweep/progress.ts";
import type { Progress } from "../lib/sweep/sweep_options.ts";

// Seconds between two showings. A terminal rewrites one line, and a log gets a new line each time.
const TERMINAL_PAUSE = 0.1;
const LOG_PAUSE = 10;

/** Shows on stderr how many rows of a sweep are done. */
export function rowProgress(): (progress: Progress) => void {
  if (!process.stderr.isTTY) return throttled(LOG_PAUSE, (progress) => console.error(progressText(progress)));
  return throttled(TERMINAL_PAUSE, (progress) => rewrite(progress.done < progress.total ? progressText(progress) : ""));
}

/**
 * Does one step of a command, and names it on stderr meanwhile. A step holds the thread until it is done, so it is
 * named before it starts: always in a terminal, and in a log once the command has proved slow.
 */
export async function step<T>(doing: string, work: () => T | Promise<T>): Promise<T> {
  const seconds = Math.floor(performance.now() / 1000);
  const text = seconds ? `${doing}, after ${seconds} s` : doing;
  if (process.stderr.isTTY) rewrite(text);
  else if (seconds >= LOG_PAUSE) console.error(text);
  try {
    return await work();
  } finally {
    if (process.stderr.isTTY) rewrite("");
  }
}

// A line that wrapped could not be rewritten.
function rewrite(line: string): void {
  process.stderr.write(`\r${line.slice(0, (process.stderr.columns || Infinity) - 1)}\x1b[K`);
}
