import { onFile, wholeLines } from "../io/files.ts";
import { builtin } from "../io/runtime.ts";
import { journalPath, recordPath } from "../io/sweep_files.ts";
import { Refusal } from "../model/errors.ts";
import { columnsOf } from "./columns.ts";
import { differenceOf, Numbering } from "./design.ts";
import { readRecord, type SweepRecord, writeRecord } from "./record.ts";
import type { SweepRow } from "./result.ts";
import { toLines, writeRows } from "./row_files.ts";

/** The rows of an unfinished run, one a line, from which its file is written at the end. */
export class Journal {
  readonly #path: string;
  readonly #numbering: Numbering;

  constructor(private readonly out: string, private readonly record: Omit<SweepRecord, "metrics">) {
    this.#path = journalPath(out);
    this.#numbering = new Numbering(record.design, record.shard);
  }

  /** What an earlier run has left. One that has only `begun` has no row to lose. */
  get state(): "nothing" | "begun" | "unfinished" | "finished" {
    const fs = builtin("fs");
    if (!fs.existsSync(this.#path)) return fs.existsSync(this.out) ? "finished" : "nothing";
    if (fs.statSync(this.#path).size || fs.existsSync(this.out)) return "unfinished";
    return fs.existsSync(recordPath(this.out)) ? "begun" : "nothing";
  }

  /** Starts afresh. */
  begin(): void {
    const fs = builtin("fs");
    onFile("write", this.out, () => {
      fs.mkdirSync(builtin("path").dirname(this.#path), { recursive: true });
      fs.writeFileSync(this.#path, "");
    });
    writeRecord(this.out, { ...this.record, metrics: [] });
  }

  /** Refuses what another sweep has left. */
  async verify(): Promise<void> {
    const { design, shard } = await readRecord(this.out);
    const own = this.record.shard;
    const sameShard = shard.number === own.number && shard.count === own.count;
    const difference = differenceOf(design, this.record.design) ??
      (!sameShard && `--shard ${shard.number}/${shard.count}`);
    if (!difference) return;
    throw new Refusal(`${this.out} was made with ${difference}. Repeat its command, or choose another --out.`);
  }

  /** Hands over the rows that are sound, and cuts off whatever a kill or a power cut left after them. */
  async recover(take: (rows: SweepRow[]) => void): Promise<void> {
    const encoder = new TextEncoder();
    let position = 0;
    let bytes = 0;
    reading: for await (const lines of wholeLines(this.#path)) {
      for (const line of lines) {
        const row = this.#rowAt(position++, line);
        if (!row) break reading;
        take([row]);
        bytes += encoder.encode(line).length + 1;
      }
    }
    onFile("write", this.#path, () => builtin("fs").truncateSync(this.#path, bytes));
  }

  /** Adds the next rows. */
  append(rows: readonly SweepRow[]): void {
    // Deno's `appendFileSync` ignores the umask, and would leave the file writable by every user.
    onFile("write", this.#path, () => builtin("fs").writeFileSync(this.#path, toLines(rows), { flag: "a" }));
  }

  /** Its rows, of which there must be `count`. Without it, all of the shard's. */
  async *rows(count = this.#numbering.total): AsyncGenerator<SweepRow[]> {
    const mixed = new Refusal(`Something else wrote to ${this.#path}. Stop it, then run this again with --resume.`);
    let position = 0;
    for await (const lines of wholeLines(this.#path)) {
      const rows = lines.map((line) => this.#rowAt(position++, line));
      if (!rows.every((row) => row !== undefined)) throw mixed;
      yield rows;
    }
    if (position < count) throw mixed;
  }

  /** Writes the run's file, and only then lets go of the rows. */
  async finish(metrics: readonly string[]): Promise<void> {
    await writeRows(this.out, columnsOf(this.record.design, metrics), this.rows());
    writeRecord(this.out, { ...this.record, metrics });
    builtin("fs").rmSync(this.#path);
  }

  #rowAt(position: number, line: string): SweepRow | undefined {
    try {
      const row = JSON.parse(line);
      return position < this.#numbering.total && row.index === this.#numbering.indexAt(position) ? row : undefined;
    } catch {
      return undefined;
    }
  }
}
