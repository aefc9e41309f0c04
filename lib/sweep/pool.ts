import type { Worker } from "node:worker_threads";
import type { BrokenFootprint } from "../io/footprints/read_footprints.ts";
import { builtin } from "../io/runtime.ts";
import { Refusal } from "../model/errors.ts";
import type { Footprint } from "../model/options/footprint.ts";
import { type Numbering, rowsOfOnePlan, type SweepDesign } from "./design.ts";
import type { SweepRow } from "./result.ts";

/** What a worker is started with. */
export interface Assignment {
  readonly design: SweepDesign;
  readonly footprints: readonly (Footprint | BrokenFootprint)[];
  /** In seconds. */
  readonly timeout: number;
  /** The dataset's folder. */
  readonly folder?: string;
}

/** Rows to make. With `lost`, there is one row, and that is why a worker died on it. */
export interface Batch {
  readonly indices: readonly number[];
  readonly lost?: string;
}

/** A worker's answer to a batch. */
export type Reply = { readonly rows: SweepRow[]; readonly ms: number } | { readonly refusal: string };

// ms. Long enough that messages cost nothing, and short enough that a kill loses little.
const BATCH_TIME = 100;
const LARGEST_BATCH = 200;
// Finished batches that may wait for a slow one before them, for each worker.
const WAITING_BATCHES = 50;
// MB. With a limit, a building that eats memory ends its worker and not the process.
const HEAP_LIMIT = 4000;
// s, for a worker to start on a busy machine.
const GRACE = 15;

/** The message in the row of a building that ran past the time limit. */
export function timedOut(seconds: number): string {
  return `It was stopped after ${seconds} s. Raise --timeout if it is only slow.`;
}

/** Makes a shard's rows from a position on, and hands them over in order, until `signal` stops it. */
export async function makeRows(
  assignment: Assignment,
  { numbering, from, workers, signal }: { numbering: Numbering; from: number; workers: number; signal?: AbortSignal },
  take: (rows: SweepRow[]) => Promise<void>,
): Promise<void> {
  if (signal?.aborted) return;
  const threads = Array.from({ length: Math.min(workers, numbering.total - from) }, () => new Thread(assignment));
  const handovers: Promise<void>[] = [Promise.resolve()];
  // The routers of one building go to one worker, which plans it once.
  const together = rowsOfOnePlan(assignment.design.vary);
  let next = from;
  let stopped = false;
  let taking: Promise<void> | undefined;
  const keepBusy = async (thread: Thread): Promise<void> => {
    while (next < numbering.total && !stopped) {
      const fair = Math.ceil((numbering.total - next) / threads.length);
      const first = next;
      const size = Math.max(1, Math.min(fair, LARGEST_BATCH, Math.floor(BATCH_TIME / thread.msPerRow)));
      next = Math.min(numbering.total, Math.ceil((next + size) / together) * together);
      const rows = thread.make(Array.from({ length: next - first }, (_, i) => numbering.indexAt(first + i)));
      const handover = Promise.all([rows, handovers.at(-1)]).then(([made]) =>
        stopped ? undefined : taking = take(made)
      );
      handover.catch(() => stopped = true);
      handovers.push(handover);
      await rows;
      if (handovers.length > WAITING_BATCHES * threads.length) await handovers.shift();
    }
  };
  const { promise: aborted, resolve } = Promise.withResolvers<void>();
  const abort = (): void => {
    stopped = true;
    resolve();
  };
  signal?.addEventListener("abort", abort);
  try {
    await Promise.race([aborted, Promise.all(threads.map(keepBusy)).then(() => Promise.all(handovers))]);
    await taking;
  } finally {
    stopped = true;
    signal?.removeEventListener("abort", abort);
    await Promise.all(threads.map((thread) => thread.end()));
  }
}

/** A worker that is replaced when it dies. */
class Thread {
  msPerRow = Infinity;
  #worker: Worker | undefined;
  #answer: (reply: Reply | string) => void = () => {};
  #ended = false;

  constructor(private readonly assignment: Assignment) {}

  async make(indices: readonly number[], lost?: string): Promise<SweepRow[]> {
    // A worker stops its own endless loops, but V8 cannot interrupt some, such as one on startsWith alone.
    const { timeout } = this.assignment;
    const patience = 1000 * (2 * timeout + GRACE);
    const alarm = setTimeout(() => {
      const stuck = this.#worker;
      this.#lose(timedOut(timeout));
      stuck?.terminate();
    }, patience);
    const reply = await new Promise<Reply | string>((resolve) => {
      this.#answer = resolve;
      (this.#worker ??= this.#start()).postMessage({ indices, lost } satisfies Batch);
    });
    clearTimeout(alarm);
    if (typeof reply === "string") {
      // A worker that cannot even record a loss never started.
      if (lost || this.#ended) throw new Error(reply);
      if (indices.length === 1) return this.make(indices, reply);
      const rows = [];
      for (const index of indices) rows.push(...await this.make([index]));
      return rows;
    }
    if ("refusal" in reply) throw new Refusal(reply.refusal);
    this.msPerRow = reply.ms / indices.length;
    return reply.rows;
  }

  async end(): Promise<void> {
    this.#ended = true;
    await this.#worker?.terminate();
  }

  #lose(message: string): void {
    this.#worker = undefined;
    this.#answer(message);
  }

  #start(): Worker {
    const url = new URL(import.meta.url.endsWith(".ts") ? "./worker.ts" : "./worker.js", import.meta.url);
    const worker = new (builtin("worker_threads").Worker)(url, {
      workerData: this.assignment,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT },
    });
    const died = (message: string): void => {
      if (this.#worker === worker) this.#lose(message);
    };
    return worker.on("message", (reply) => this.#worker === worker && this.#answer(reply))
      .on("error", (error) => died(error.message))
      .on("exit", (code) => died(`Its worker exited with code ${code}.`));
  }
}
