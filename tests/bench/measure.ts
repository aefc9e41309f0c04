/** One line of the benchmark's table. A file `NAME_bench.ts` default-exports a function that returns a list of them. */
export interface BenchRow {
  readonly work: string;
  readonly ours: number;
  /** What the work is measured beside, and its figure. A stage's own time has neither. */
  readonly beside?: string;
  readonly theirs?: number;
  /** Of both figures. The default is "ms". */
  readonly unit?: string;
  /** The target: `theirs / ours` is at least `faster`, or `ours / theirs` is at most `atMost`. */
  readonly faster?: number;
  readonly atMost?: number;
  readonly note?: string;
}

/** The middle value. */
export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median time of each piece of work in ms. They take turns, so that a busy machine slows all of them alike. */
export async function medianTimes(works: (() => unknown)[], { runs = 5, warmUps = 1 } = {}): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let run = -warmUps; run < runs; run++) {
    for (const [i, work] of works.entries()) {
      const start = performance.now();
      await work();
      if (run >= 0) times[i].push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** The time that one run of some work takes, in ms. */
export function timeOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}
