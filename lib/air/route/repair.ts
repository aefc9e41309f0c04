import type { UndoLog } from "../../routing/runs/undo_log.ts";

/** One attempt at laying some ducts. */
export interface Round {
  /** 0 for the first. Later ones look further and more closely, and move units on to their next sites. */
  readonly index: number;
  /** The ids of what earlier rounds missed, the latest first. They go first this time. */
  readonly urgent: readonly string[];
  /** Whether its result stands even if it misses something. Otherwise it may stop at its first miss. */
  readonly last: boolean;
}

/** What an attempt could not join, and how much it did. */
export interface Outcome {
  readonly missed: readonly string[];
  readonly joined: number;
}

/**
 * The repair loop. It rips everything up and lays it again, with what was missed going first, until nothing is missed
 * or `most` rounds are spent. Then the best round stands. It also gives what each round before that one missed.
 */
export function withRepair(
  undo: UndoLog,
  most: number,
  attempt: (round: Round) => Outcome,
): Outcome & { retried: string[] } {
  const takeBack = undo.checkpoint();
  const retried: string[] = [];
  let best = { round: { index: 0, urgent: [] as string[] }, joined: -1, retried: 0 };
  let urgent: string[] = [];
  for (let index = 0; index < most; index++) {
    const outcome = attempt({ index, urgent, last: most === 1 });
    if (!outcome.missed.length || most === 1) return { ...outcome, retried };
    if (outcome.joined > best.joined) {
      best = { round: { index, urgent }, joined: outcome.joined, retried: retried.length };
    }
    retried.push(...outcome.missed);
    urgent = [...new Set([...outcome.missed, ...urgent])];
    takeBack();
  }
  return { ...attempt({ ...best.round, last: true }), retried: retried.slice(0, best.retried) };
}
