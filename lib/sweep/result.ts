/** A value in a row. */
export type Cell = string | number | boolean | undefined;

/** What is measured on a building. Its fields are empty in the row of one that was refused or crashed. */
export interface Figures {
  /** The type that was built. */
  readonly type: string;
  /** Occupied storeys above ground. */
  readonly storeys: number;
  /** In m². */
  readonly floorArea: number;
  /** All ducted terminals. */
  readonly vents: number;
  /** The vents that are connected. */
  readonly connected: number;
  /** The vents that were connected without repair. */
  readonly connectedBeforeRepair: number;
  /** The connected vents that get their design flow, with no part on the way over its velocity cap. */
  readonly served: number;
  /** The vents to which the free space leaves a way. It is the same for every router. */
  readonly reachable: number;
  /** The moves that repair made. */
  readonly repairs: number;
  /** `connected` over `vents`. */
  readonly rate: number;
  /** Supply vents alone. */
  readonly supplyVents: number;
  /** The supply vents that are connected. */
  readonly supplyConnected: number;
  /** In metres. */
  readonly ductLength: number;
  /** The number of turns in its ducts. */
  readonly bends: number;
  /** The highest duty of an air mover, in Pa. */
  readonly fanPressure: number;
  /** In m³/s. */
  readonly supplyFlow: number;
  /** The outside area of ducts and fittings, in m². */
  readonly sheetMetalArea: number;
  /** The number of faults in reach, rooms, stairs and furniture. */
  readonly architectureFaults: number;
  /** The number of faults in the air systems. */
  readonly airFaults: number;
  /** Faults counted by kind, as in `clash=1;unconnected=2`. It is empty where there are none. */
  readonly faultKinds: string;
  /** Unconnected vents counted by cause, in the same form. */
  readonly causes: string;
  /** What was asked for and not made, in the same form. */
  readonly skipped: string;
}

/** One building of a sweep. Each varied option and each of the user's metrics adds a column under its own name. */
export interface SweepRow extends Partial<Figures> {
  /** Its place in the whole sweep, from 0, whatever the workers and shards. */
  readonly index: number;
  /** Its place in `SweepResult.groups`. */
  readonly group: number;
  /** Its seed. */
  readonly seed: string;
  /** The id of its footprint. */
  readonly feature?: string;
  /** A building that throws, or that runs past the time limit, has `crashed`. */
  readonly status: "ok" | "faulty" | "refused" | "crashed";
  /** The refusal, the error or the first fault. */
  readonly message?: string;
  /** The time to generate and check it. */
  readonly ms: number;
  /** The JSON of a config file that makes it again. */
  readonly options: string;
  /** A varied option, a metric, or the name and hashes of its files in a dataset. */
  readonly [column: string]: Cell;
}

/** A 95 % confidence interval. */
export type Interval = readonly [low: number, high: number];

/** Totals for one combination of the varied options. */
export interface SweepGroup {
  /** The varied options, such as `{ router: "jog", "air.shape": "round" }`. */
  readonly options: Readonly<Record<string, unknown>>;
  /** The same as text, such as `router=jog, air.shape=round`, or `all` where nothing is varied. */
  readonly label: string;
  /** The buildings attempted. */
  readonly buildings: number;
  /** Those that were refused. */
  readonly refused: number;
  /** Those that threw or ran past the time limit. */
  readonly crashed: number;
  /** Those that were built and have a fault. */
  readonly faulty: number;
  /** The number of faults in `architecture` and in `air`. */
  readonly faultsByArea: Readonly<Record<string, number>>;
  /** The number of faults of each kind. */
  readonly faultsByKind: Readonly<Record<string, number>>;
  /** The number of unconnected vents for each cause. */
  readonly causes: Readonly<Record<string, number>>;
  /** How often each thing was asked for and not made. */
  readonly skipped: Readonly<Record<string, number>>;
  /** All ducted terminals. */
  readonly vents: number;
  /** The vents that are connected. */
  readonly connected: number;
  /** The vents that were connected without repair. */
  readonly connectedBeforeRepair: number;
  /** `connected` over `vents`. Like each rate here, it is NaN (null in JSON) where nothing was built. */
  readonly rate: number;
  /** Treats the building as the unit, because its vents fail together. */
  readonly rateInterval: Interval;
  /** The vents that are served. Files of version 0.1.0 lack this, `reachable` and `repairs`, which then stay 0. */
  readonly served: number;
  /** `served` over `vents`. */
  readonly servedRate: number;
  /** As `rateInterval`. */
  readonly servedRateInterval: Interval;
  /** The vents to which the free space leaves a way. */
  readonly reachable: number;
  /** `reachable` over `vents`: the most that any router could connect. */
  readonly reachableRate: number;
  /** The moves that repair made. */
  readonly repairs: number;
  /** Supply vents alone. */
  readonly supplyVents: number;
  /** The supply vents that are connected. */
  readonly supplyConnected: number;
  /** `supplyConnected` over `supplyVents`. */
  readonly supplyRate: number;
  /** As `rateInterval`. */
  readonly supplyRateInterval: Interval;
  /** The buildings that have vents, and every one connected. */
  readonly fullyConnected: number;
  /** Their share of those that were built. */
  readonly fullRate: number;
  /** Its interval. */
  readonly fullRateInterval: Interval;
  /** In metres, over all buildings. */
  readonly ductLength: number;
  /** Over all buildings. */
  readonly bends: number;
  /** The mean of each of the user's metrics. */
  readonly metrics: Readonly<Record<string, number>>;
}

/** Two groups that differ only in their router, compared on the buildings that both made. */
export interface SweepPair {
  /** The label of the first group. */
  readonly first: string;
  /** The label of the second group. */
  readonly second: string;
  /** The buildings compared. */
  readonly buildings: number;
  /** Those in which the second connects more vents. */
  readonly better: number;
  /** Those in which it connects fewer. */
  readonly worse: number;
  /** The second's rate less the first's. */
  readonly rateDifference: number;
  /** Its interval. */
  readonly rateInterval: Interval;
  /** The second's share of vents served, less the first's. */
  readonly servedDifference: number;
  /** Its interval. */
  readonly servedInterval: Interval;
  /** The buildings that both connect fully. Only there is less duct a gain. */
  readonly bothConnected: number;
  /** In those, the second's mean metres of duct less the first's. */
  readonly lengthDifference: number;
  /** Its interval. */
  readonly lengthInterval: Interval;
}

/** A building that went wrong. */
export interface FailedBuilding {
  /** Its row. */
  readonly row: SweepRow;
  /** The shell command that makes it again. */
  readonly command: string;
}

/** What a sweep found. It prints as a table. */
export interface SweepResult {
  /** The version that made the rows. Another version makes other buildings from their options. */
  readonly generator: string;
  /** The values of each varied option. */
  readonly vary: Readonly<Record<string, readonly unknown[]>>;
  /** One for each combination of them. The last option changes fastest. */
  readonly groups: readonly SweepGroup[];
  /** Each two routers, where `router` is varied. */
  readonly pairs: readonly SweepPair[];
  /** In order. Empty where they went to a file instead: `readSweep` reads those back. */
  readonly rows: readonly SweepRow[];
  /** Up to `count` (at most 1,000) failing buildings: crashes, then the most vents unconnected, then refusals. */
  worst(count?: number): FailedBuilding[];
}
