import { type Config, withOption } from "../io/option_files.ts";
import { countSeeds, seedAt, type SeedList } from "./seeds.ts";

/** All that decides a sweep's rows. It is saved beside them, so that `resume` and `merge` can tell sweeps apart. */
export interface SweepDesign {
  readonly generator: string;
  readonly options: Config;
  readonly seeds: SeedList;
  readonly vary: Readonly<Record<string, readonly unknown[]>>;
  /** How many footprints each seed is built on. */
  readonly footprints: number;
  readonly metrics?: string;
  /** Whether each building is exported. */
  readonly dataset: boolean;
  /** A hash of the footprints and of the other files that it names or that its modules import. */
  readonly inputs: string;
}

/** One of `count` equal shares of a sweep, counted from 1. */
export interface Shard {
  readonly number: number;
  readonly count: number;
}

/** More than a scheduler's job array holds. */
export const MAX_SHARDS = 100_000;

const MOST_ROWS_TOGETHER = 24; // A worker answers only when its whole batch is done.

/** The varied options of each group. The last one changes fastest. */
export function combinationsOf(vary: SweepDesign["vary"]): Config[] {
  return Object.entries(vary).reduce<Config[]>(
    (earlier, [key, values]) => earlier.flatMap((chosen) => values.map((value) => ({ ...chosen, [key]: value }))),
    [{}],
  );
}

/** How many groups there are. */
export function countGroups(vary: SweepDesign["vary"]): number {
  return Object.values(vary).reduce((product, values) => product * values.length, 1);
}

/**
 * How many consecutive rows must go to one worker, so that it meets every router of the buildings that it plans. It is
 * 1 where that would be too many for one batch.
 */
export function rowsOfOnePlan(vary: SweepDesign["vary"]): number {
  const varied = Object.entries(vary);
  const first = varied.findIndex(([key]) => key === "router");
  const rows = first < 0 ? 1 : countGroups(Object.fromEntries(varied.slice(first)));
  return rows > MOST_ROWS_TOGETHER ? 1 : rows;
}

/** The options of a group. */
export function withCombination(options: Config, combination: Config): Config {
  return Object.entries(combination).reduce((all, [key, value]) => withOption(all, key, value), options);
}

/**
 * Numbers the rows of a sweep. Groups change fastest, then footprints, then seeds. Shards take turns, each with all
 * groups of one seed and footprint, so that each can compare routers in pairs.
 */
export class Numbering {
  readonly groups: number;
  /** The number of rows in the shard. */
  readonly total: number;

  constructor(private readonly design: SweepDesign, private readonly shard: Shard = { number: 1, count: 1 }) {
    this.groups = countGroups(design.vary);
    const units = countSeeds(design.seeds) * design.footprints;
    this.total = Math.max(0, Math.ceil((units - shard.number + 1) / shard.count)) * this.groups;
  }

  /** The index of the row at a position in the shard. */
  indexAt(position: number): number {
    const unit = Math.floor(position / this.groups) * this.shard.count + this.shard.number - 1;
    return unit * this.groups + position % this.groups;
  }

  /** The number of the shard that has a row. */
  shardOf(index: number): number {
    return Math.floor(index / this.groups) % this.shard.count + 1;
  }

  /** What a row is made from. */
  jobOf(index: number): { group: number; footprint: number; seed: string } {
    const unit = Math.floor(index / this.groups);
    const { seeds, footprints } = this.design;
    const seed = seedAt(seeds, Math.floor(unit / footprints));
    return { group: index % this.groups, footprint: unit % footprints, seed };
  }
}

/** The first part in which two designs differ, as a message names it. */
export function differenceOf(a: SweepDesign, b: SweepDesign): string | undefined {
  const names: Record<keyof SweepDesign, string> = {
    generator: "another version",
    options: "other options",
    seeds: "other seeds",
    vary: "other varied options",
    metrics: "other metrics",
    dataset: "another choice of --export",
    footprints: "other footprints",
    inputs: "other contents of its input files",
  };
  const key = (Object.keys(names) as (keyof SweepDesign)[]).find((key) =>
    JSON.stringify(a[key]) !== JSON.stringify(b[key])
  );
  return key && names[key];
}
