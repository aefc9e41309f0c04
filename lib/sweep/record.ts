import { z } from "zod";
import { readJson } from "../io/files.ts";
import { builtin } from "../io/runtime.ts";
import { recordPath } from "../io/sweep_files.ts";
import { writeWhole } from "../io/whole_files.ts";
import { Refusal } from "../model/errors.ts";
import { MAX_SHARDS, type Shard, type SweepDesign } from "./design.ts";

/** Says which sweep the rows in a file belong to. It lies beside them. */
export interface SweepRecord {
  readonly design: SweepDesign;
  readonly shard: Shard;
  /** The columns that the user's metrics add. */
  readonly metrics: readonly string[];
}

const count = z.int().min(1);

const recordSchema = z.object({
  design: z.object({
    generator: z.string(),
    options: z.record(z.string(), z.unknown()),
    seeds: z.array(z.union([z.string(), z.tuple([z.int(), z.int()])])),
    vary: z.record(z.string(), z.array(z.unknown()).min(1)),
    footprints: count,
    metrics: z.string().optional(),
    dataset: z.boolean(),
    inputs: z.string(),
  }),
  shard: z.object({ number: count, count: count.max(MAX_SHARDS) }),
  metrics: z.array(z.string()),
});

/** Writes the record of a file of rows. */
export function writeRecord(path: string, record: SweepRecord): void {
  writeWhole([[recordPath(path), `${JSON.stringify(record)}\n`]]);
}

/** Reads the record of a file of rows. */
export async function readRecord(path: string): Promise<SweepRecord> {
  const beside = recordPath(path);
  const record = builtin("fs").existsSync(beside) ? recordSchema.safeParse(await readJson(beside)).data : undefined;
  if (record) return record;
  throw new Refusal(`${path} has no sound ${beside} beside it to say which sweep made it. Keep the two together.`);
}
