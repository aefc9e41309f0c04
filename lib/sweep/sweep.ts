import { protectInputs, requireFilePath } from "../io/whole_files.ts";
import { Refusal } from "../model/errors.ts";
import { protectDataset, removeDataset, shardFile, writeManifest } from "./dataset.ts";
import { Numbering } from "./design.ts";
import { Journal } from "./journal.ts";
import { makeRows } from "./pool.ts";
import { prepare, type Prepared } from "./prepare.ts";
import { cellProgress } from "./progress.ts";
import { readSweep } from "./read_sweep.ts";
import type { SweepResult, SweepRow } from "./result.ts";
import { rowFormatOf } from "./row_files.ts";
import type { SweepOptions } from "./sweep_options.ts";
import { Tally } from "./tally.ts";

// The most of the time that goes to rewriting a manifest, which is done so that an interrupted run has one.
const MANIFEST_SHARE = 0.02;

/**
 * Generates and checks a building for each seed, footprint and combination of varied options, on worker threads.
 * Faults, refusals and crashes become rows. The rows are the same, timings aside, for any number of workers.
 */
export async function sweep(options: SweepOptions = {}): Promise<SweepResult> {
  const prepared = await prepare(options), { design, shard, settings, inputs } = prepared, folder = settings.export;
  const out = settings.out ?? (folder && shardFile(folder, "rows.csv", shard));
  const keepRows = settings.keepRows ?? settings.out === undefined, tally = new Tally(design, keepRows);
  if (out === undefined) {
    await run(prepared, tally);
    return tally.result();
  }

  rowFormatOf(out);
  const manifest = folder && shardFile(folder, "manifest.json", shard);
  const outputs = manifest ? [out, manifest] : [out];
  // Refused now, and not after hours of work.
  outputs.forEach(requireFilePath);
  protectInputs(inputs, outputs);
  const journal = new Journal(out, { design, shard }), { state } = journal;
  // A dataset that was stopped before its first row may already have files.
  const isNew = state === "nothing" || state === "begun" && !(folder && settings.resume);
  if (settings.overwrite || isNew) {
    if (folder && !settings.overwrite) protectDataset(folder, design, shard);
    journal.begin();
    if (manifest) await removeDataset(manifest, inputs);
  } else if (settings.resume) {
    await journal.verify();
    if (state === "finished") return readSweep(out, { keepRows });
    await journal.recover((rows) => tally.add(rows));
  } else if (state === "finished") {
    throw new Refusal(`${out} already exists. Choose another --out, or give --overwrite.`);
  } else throw new Refusal(`${out} is unfinished. Give --resume to finish it, or --overwrite to start again.`);

  const list = async (complete: boolean): Promise<void> => {
    if (manifest) await writeManifest(manifest, design, journal.rows(tally.count), complete);
  };
  const listSoFar = sparingly(() => list(false));
  await run(prepared, tally, async (rows) => {
    journal.append(rows);
    await listSoFar();
  });
  await list(true);
  await journal.finish([...tally.metrics]);
  return tally.result();
}

function run(
  { design, shard, footprints, settings }: Prepared,
  tally: Tally,
  keep?: (rows: SweepRow[]) => Promise<void>,
): Promise<void> {
  const { workers = navigator.hardwareConcurrency, timeout, onProgress = cellProgress() } = settings;
  const numbering = new Numbering(design, shard), { total } = numbering, from = tally.count, start = performance.now();
  const assignment = { design, footprints, timeout, folder: settings.export };
  return makeRows(assignment, { numbering, from, workers }, async (rows) => {
    tally.add(rows);
    await keep?.(rows);
    const { count: done, failed } = tally, rate = 1000 * (done - from) / (performance.now() - start);
    onProgress?.({ done, total, failed, rate, secondsLeft: (total - done) / rate });
  });
}

// Skips a call where the work would take more than its share of the time.
function sparingly(work: () => Promise<void>): () => Promise<void> {
  let next = 0;
  return async () => {
    const start = performance.now();
    if (start < next) return;
    await work();
    next = start + (performance.now() - start) / MANIFEST_SHARE;
  };
}
