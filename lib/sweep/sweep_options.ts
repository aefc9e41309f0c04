import type { Overrides } from "../io/building/overrides.ts";
import type { Options } from "../model/options.ts";
import type { Footprint } from "../model/options/footprint.ts";

/** How far a sweep has come. */
export interface Progress {
  /** The rows so far, with those of a resumed run. */
  readonly done: number;
  /** The rows that there will be. */
  readonly total: number;
  /** The rows so far whose status is not `ok`. */
  readonly failed: number;
  /** Buildings a second. */
  readonly rate: number;
  /** At that rate. */
  readonly secondsLeft: number;
}

/** The options of `generate`, and what to sweep. */
export interface SweepOptions extends Omit<Options, "footprint" | "router">, Overrides {
  /** The path of your own building, as `readBuilding` takes it. It is given air in place of a generated one. */
  readonly model?: string;
  /** A built-in router, or the path of a module whose default export is one. Functions cannot reach workers. */
  readonly router?: Options["router"] | string;
  /** One outline, what `readFootprints` returns, or a file of footprints. Each is built for every seed. */
  readonly footprint?: Options["footprint"] | readonly Footprint[] | string;
  /** The id of the one feature to take from the file. */
  readonly feature?: string | number;
  /** The file's coordinate system, as for `readFootprints`. */
  readonly crs?: string;
  /** Such as `1..1000` or `1..10,42,oak`, or a list. Without it: `seed`, or 1..100, or 1 for a model or several footprints. */
  readonly seeds?: string | number | readonly (string | number)[];
  /** Values for options, by dotted path. Every combination is built. */
  readonly vary?: Readonly<Record<string, readonly unknown[]>>;
  /** The path of a module whose default export takes a building and its report, and returns an object of numbers. */
  readonly metrics?: string;
  /** The number of threads. Without it, one for each core. */
  readonly workers?: number;
  /** Runs only one share, such as `2/8`. */
  readonly shard?: string;
  /** The seconds after which a building counts as crashed. The default is 120. */
  readonly timeout?: number;
  /** A .csv, .ndjson or .parquet file. Rows go there, and are not kept in memory. */
  readonly out?: string;
  /** A folder for each building's IFC, GLB and JSON, with a manifest. */
  readonly export?: string;
  /** Finishes an interrupted run of the same sweep. */
  readonly resume?: boolean;
  /** Replaces an existing result. */
  readonly overwrite?: boolean;
  /** With `false`, only totals are kept, so that memory stays constant. */
  readonly keepRows?: boolean;
  /** Stops the sweep, which then throws a `Refusal`. Rows that have gone to `out` stay, for `resume`. */
  readonly signal?: AbortSignal;
  /** Called as rows arrive. Without it, a notebook cell shows a progress bar. */
  readonly onProgress?: (progress: Progress) => void;
}
