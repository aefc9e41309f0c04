/**
 * The thread that makes a sweep's rows. It is an entry point only so that packages include it.
 *
 * @module
 */
import { parentPort, workerData } from "node:worker_threads";
import { Refusal } from "../model/errors.ts";
import type { Batch, Reply } from "./pool.ts";
import { rowMaker } from "./row_maker.ts";

// Awaiting it here, before there is a listener, would lose messages.
const ready = rowMaker(workerData);

parentPort!.on("message", async ({ indices, lost }: Batch) => {
  const makeRow = await ready;
  const start = performance.now();
  const rows = [];
  let reply: Reply;
  try {
    for (const index of indices) rows.push(await makeRow(index, lost));
    reply = { rows, ms: performance.now() - start };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    reply = { refusal: error.message };
  }
  parentPort!.postMessage(reply);
});
