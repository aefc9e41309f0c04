import { builtin } from "../io/runtime.ts";
import { protectInputs, requireFilePath } from "../io/whole_files.ts";
import { Refusal } from "../model/errors.ts";
import { counted, grouped } from "../model/text.ts";
import { protectDataset, removeDataset, shardFile, writeManifest } from "./dataset.ts";
import { Numbering } from "./design.ts";
import { Journal } from "./journal.ts";
import { withLocks } from "./lock.ts";
import { cellProgress, withStopButton } from "./notebook.ts";
import { makeRows } from "./pool.ts";
import { prepare, type Prepared } from "./prepare.ts";
import { progressMeter } from "./progress.ts";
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
 *
 * @example
 * ```ts
 * import { sweep } from "@ductwright/ductwright";
 *
 * const result = await sweep({ seeds: "1..3", storeys: 1, vary: { router: ["jog", "search"] }, workers: 1 });
 * for (const { label, rate } of result.groups) console.log(label, rate);
 * ```
 */
export function sweep(options: SweepOptions = {}): Promise<SweepResult> {
  return withStopButton(async (pressed) => {
    const prepared = await prepare(options);
    const signal = AbortSignal.any([pressed, prepared.settings.signal ?? []].flat());
    const { out, export: folder } = prepared.settings;
    const stoppable = { ...prepared, settings: { ...prepared.settings, signal } };
    const tally = new Tally(prepared.design, prepared.settings.keepRows ?? out === undefined);
    if (out ?? folder) return await runToFiles(stoppable, tally);
    await run(stoppable, tally);
    return tally.result();
  });
}

async function runToFiles(prepared: Prepared, tally: Tally): Promise<SweepResult> {
  const { design, shard, settings, inputs } = prepared;
  const folder = settings.export;
  const folderRows = folder && shardFile(folder, "rows.csv", shard);
  const manifest = folder && shardFile(folder, "manifest.json", shard);
  const out = settings.out ?? folderRows!;
  const outputs = manifest ? [out, manifest] : [out];
  // Refused now, and not after hours of work.
  rowFormatOf(out);
  outputs.forEach(requireFilePath);
  protectInputs(inputs, outputs);
  const journal = new Journal(out, { design, shard });
  const finished = async (): Promise<SweepResult> => {
    await journal.verify();
    return await readSweep(out, { keepRows: tally.keepRows });
  };
  // This only reads, so it needs no lock, and works in a folder that cannot be written to.
  if (settings.resume && journal.state === "finished") return await finished();

  // The lock of a dataset's usual rows stands for its files too, wherever this run's rows go.
  const sharesLock = !folderRows || builtin("path").relative(folderRows, out) === "";
  return await withLocks(sharesLock ? [out] : [folderRows, out], async (requireHeld) => {
    const { state } = journal;
    // A dataset that was stopped before its first row may already have files.
    const isNew = state === "nothing" || state === "begun" && !(folder && settings.resume);
    if (settings.overwrite || isNew) {
      if (folder && !settings.overwrite) protectDataset(folder, design, shard);
      journal.begin();
      if (manifest) await removeDataset(manifest, inputs);
    } else if (settings.resume) {
      if (state === "finished") return await finished();
      await journal.verify();
      await journal.recover((rows) => tally.add(rows));
    } else if (state === "finished") {
      throw new Refusal(`${out} already exists. Choose another --out, or give --overwrite.`);
    } else throw new Refusal(`${out} is unfinished. Give --resume to finish it, or --overwrite to start again.`);

    const list = async (complete: boolean): Promise<void> => {
      if (manifest) await writeManifest(manifest, design, journal.rows(tally.count), complete);
    };
    const listSoFar = sparingly(() => list(false));
    await run(prepared, tally, async (rows) => {
      requireHeld();
      journal.append(rows);
      await listSoFar();
    });
    requireHeld();
    await list(true);
    await journal.finish([...tally.metrics]);
    return tally.result();
  });
}

async function run(
  { design, shard, footprints, settings }: Prepared,
  tally: Tally,
  keep?: (rows: SweepRow[]) => Promise<void>,
): Promise<void> {
  const { workers = navigator.hardwareConcurrency, timeout, signal, onProgress = cellProgress() } = settings;
  const numbering = new Numbering(design, shard);
  const { total } = numbering;
  const from = tally.count;
  const progressOf = progressMeter(total, from);
  const assignment = { design, footprints, timeout, folder: settings.export };
  await makeRows(assignment, { numbering, from, workers, signal }, async (rows) => {
    tally.add(rows);
    await keep?.(rows);
    onProgress?.(progressOf(tally));
  });
  if (tally.count === total) return;
  const remedy = keep ? "Run it again with resume: true to finish it." : "With out, a stopped sweep can be resumed.";
  throw new Refusal(`The sweep was stopped after ${grouped(tally.count)} of ${counted(total, "building")}. ${remedy}`);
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
