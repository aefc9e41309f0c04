import { onFile, wholeLines } from "../io/files.ts";
import { builtin, sha256 } from "../io/runtime.ts";
import { contentOf } from "../io/save.ts";
import { writeStreamed, writeWhole } from "../io/whole_files.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { DATASET_FORMATS } from "./columns.ts";
import { Numbering, type Shard, type SweepDesign } from "./design.ts";
import type { SweepRow } from "./result.ts";
import type { Batches } from "./row_files.ts";

// A manifest can be too long to parse whole. Only a name that `stemOf` could give matches, so none leaves the folder.
const LISTED_FILE = /"path":"(\d{6,}-[\w-]+\.\w+)","sha256":"(\w+)"/g;

/** A building's files, in the order of `DATASET_FORMATS`. */
export interface DatasetFiles {
  readonly stem: string;
  readonly contents: readonly (string | Uint8Array)[];
}

/** A file name for a row, without an extension. The index makes it unique, and no text can lead out of a folder. */
export function stemOf({ index, feature, seed }: SweepRow): string {
  const safe = (text: string): string => text.replace(/[^\w-]+/g, "_").slice(0, 60);
  const place = feature === undefined ? "" : `${safe(feature)}-`;
  return `${String(index).padStart(6, "0")}-${place}seed-${safe(seed)}`;
}

/** Exports a building in each format. */
export async function datasetFiles(building: Building, row: SweepRow): Promise<DatasetFiles> {
  const stem = stemOf(row);
  const contents = [];
  for (const format of DATASET_FORMATS) contents.push(await contentOf(building, `${stem}.${format}`));
  return { stem, contents };
}

/** Writes them, and gives the cells that record it. */
export function writeDatasetFiles(folder: string, { stem, contents }: DatasetFiles): Record<string, string> {
  writeWhole(DATASET_FORMATS.map((format, i) => [builtin("path").join(folder, `${stem}.${format}`), contents[i]]));
  return {
    file: stem,
    ...Object.fromEntries(DATASET_FORMATS.map((format, i) => [`${format}Sha256`, sha256(contents[i])])),
  };
}

/** The path of a file that each shard of a dataset has its own of, such as `rows.csv` or `rows-2-of-8.csv`. */
export function shardFile(folder: string, name: string, { number, count }: Shard): string {
  return builtin("path").join(folder, count > 1 ? name.replace(".", `-${number}-of-${count}.`) : name);
}

/** Refuses a folder that already holds files of a shard's rows. */
export function protectDataset(folder: string, design: SweepDesign, shard: Shard): void {
  const fs = builtin("fs");
  const numbering = new Numbering(design, shard);
  const names = fs.existsSync(folder) ? onFile("write", folder, () => fs.readdirSync(folder)) : [];
  const taken = fs.existsSync(shardFile(folder, "manifest.json", shard)) ||
    names.some((name) => /^\d{6,}-.*seed-/.test(name) && numbering.shardOf(parseInt(name)) === shard.number);
  if (taken) throw new Refusal(`${folder} already holds a dataset. Choose another folder, or give --overwrite.`);
}

/**
 * Removes a manifest and the files that it lists, so that an old dataset does not mix with the one that replaces it.
 * A file that has been changed since is the user's work, and stays. So does an input of the new run.
 */
export async function removeDataset(manifest: string, inputs: readonly string[]): Promise<void> {
  const fs = builtin("fs");
  const { dirname, join } = builtin("path");
  if (!fs.existsSync(manifest)) return;
  const kept = new Set(inputs.map((input) => fs.realpathSync(input)));
  for await (const lines of wholeLines(manifest)) {
    for (const [, name, hash] of lines.join("").matchAll(LISTED_FILE)) {
      const path = join(dirname(manifest), name);
      if (!fs.existsSync(path) || kept.has(fs.realpathSync(path))) continue;
      onFile("write", path, () => sha256(fs.readFileSync(path)) === hash && fs.rmSync(path));
    }
  }
  onFile("write", manifest, () => fs.rmSync(manifest));
}

/** Lists each building, with its options and the hashes of its files. `complete` says whether more are to come. */
export async function writeManifest(
  path: string,
  design: SweepDesign,
  rows: Batches,
  complete: boolean,
): Promise<void> {
  await writeStreamed(path, async (manifest) => {
    manifest.write(`{"generator":${JSON.stringify(design.generator)},"complete":${complete},"buildings":[`);
    let separator = "\n";
    for await (const batch of rows) {
      manifest.write(separator + batch.map((row) => JSON.stringify(entryOf(row))).join(",\n"));
      separator = ",\n";
    }
    manifest.write("\n]}\n");
  });
}

function entryOf(row: SweepRow): object {
  const { index, seed, feature, status, message, options, file } = row;
  const files = file
    ? DATASET_FORMATS.map((format) => ({ path: `${file}.${format}`, sha256: row[`${format}Sha256`] }))
    : [];
  return { index, seed, feature, status, message, options: JSON.parse(options), files };
}
