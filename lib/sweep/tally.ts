import { rounded } from "../geometry/rounded.ts";
import type { Config } from "../io/option_files.ts";
import { displayed } from "../model/display.ts";
import { cellOf, columnsOf, countsInCell } from "./columns.ts";
import { combinationsOf, type SweepDesign } from "./design.ts";
import { Ratio } from "./intervals.ts";
import { commandOf } from "./remake.ts";
import type { SweepGroup, SweepPair, SweepResult, SweepRow } from "./result.ts";
import { sweepHtml, sweepText } from "./summary.ts";

const KEPT_FAILURES = 1000;

/** Adds up rows as they arrive in order, in constant memory unless it is to keep them. */
export class Tally {
  count = 0;
  failed = 0;
  /** The names of the user's metrics. */
  readonly metrics = new Set<string>();
  readonly #columns: ReadonlyMap<string, unknown>;
  readonly #groups: GroupTally[];
  readonly #pairs: PairTally[];
  readonly #rows: SweepRow[] = [];
  readonly #latest: SweepRow[] = [];
  #failures: SweepRow[] = [];

  constructor(private readonly design: SweepDesign, readonly keepRows: boolean) {
    this.#columns = columnsOf(design);
    this.#groups = combinationsOf(design.vary).map((options) => new GroupTally(options));
    this.#pairs = routerPairs(design).map(([first, second]) => new PairTally(first, second));
  }

  add(rows: readonly SweepRow[]): void {
    for (const row of rows) {
      const metrics = this.design.metrics ? Object.keys(row).filter((name) => !this.#columns.has(name)) : [];
      for (const name of metrics) this.metrics.add(name);
      this.#groups[row.group].add(row, metrics);
      this.#latest[row.group] = row;
      if (row.group === this.#groups.length - 1) this.#pairs.forEach((pair) => pair.add(this.#latest));
      if (this.keepRows) this.#rows.push(row);
      this.count++;
      if (row.status === "ok") continue;
      this.failed++;
      if (this.#failures.push(row) >= 2 * KEPT_FAILURES) this.#failures = this.#worst(KEPT_FAILURES);
    }
  }

  result(): SweepResult {
    const groups = this.#groups.map((group) => group.result());
    return displayed<SweepResult>({
      generator: this.design.generator,
      vary: this.design.vary,
      groups,
      pairs: this.#pairs.map((pair) => pair.result(groups)),
      rows: this.#rows,
      worst: (count = 10) =>
        this.#worst(Math.min(count, KEPT_FAILURES)).map((row) => ({ row, command: commandOf(row) })),
    }, (result) => ({ "text/html": sweepHtml(result), "text/plain": sweepText(result) }));
  }

  #worst(count: number): SweepRow[] {
    const rank = (row: SweepRow): number => ["crashed", "faulty", "refused"].indexOf(row.status);
    const lost = ({ vents = 0, connected = 0 }: SweepRow): number => vents - connected;
    const faults = ({ airFaults = 0, architectureFaults = 0 }: SweepRow): number => airFaults + architectureFaults;
    return this.#failures.sort((a, b) =>
      rank(a) - rank(b) || lost(b) - lost(a) || faults(b) - faults(a) || a.index - b.index
    ).slice(0, count);
  }
}

class GroupTally {
  readonly #statuses = { ok: 0, faulty: 0, refused: 0, crashed: 0 };
  readonly #sums = {
    connectedBeforeRepair: 0,
    repairs: 0,
    ductLength: 0,
    bends: 0,
    architectureFaults: 0,
    airFaults: 0,
  };
  readonly #kinds = new Map<string, number>();
  readonly #causes = new Map<string, number>();
  readonly #skipped = new Map<string, number>();
  readonly #metrics = new Map<string, Ratio>();
  readonly #all = new Ratio();
  readonly #served = new Ratio();
  readonly #reachable = new Ratio();
  readonly #supply = new Ratio();
  readonly #full = new Ratio();

  constructor(private readonly options: Config) {}

  add(row: SweepRow, metrics: readonly string[]): void {
    this.#statuses[row.status]++;
    if (row.vents === undefined) return;
    this.#all.add(row.connected!, row.vents);
    if (row.served !== undefined) this.#served.add(row.served, row.vents);
    if (row.reachable !== undefined) this.#reachable.add(row.reachable, row.vents);
    this.#supply.add(row.supplyConnected!, row.supplyVents);
    this.#full.add(Number(row.vents > 0 && row.connected === row.vents));
    const sums: Record<string, number> = this.#sums;
    for (const key in sums) sums[key] += row[key] as number ?? 0;
    const counted = [[this.#kinds, row.faultKinds], [this.#causes, row.causes], [this.#skipped, row.skipped]] as const;
    for (const [counts, cell] of counted) {
      for (const [name, count] of countsInCell(cell)) counts.set(name, (counts.get(name) ?? 0) + count);
    }
    for (const name of metrics) {
      if (!this.#metrics.has(name)) this.#metrics.set(name, new Ratio());
      this.#metrics.get(name)!.add(row[name] as number);
    }
  }

  result(): SweepGroup {
    const { options } = this;
    const { ok, faulty, refused, crashed } = this.#statuses;
    const sums = this.#sums;
    const commonestFirst = (counts: Map<string, number>) => Object.fromEntries([...counts].sort((a, b) => b[1] - a[1]));
    return {
      options,
      label: Object.entries(options).map(([key, value]) => `${key}=${cellOf(value, "text")}`).join(", ") || "all",
      buildings: ok + faulty + refused + crashed,
      refused,
      crashed,
      faulty,
      faultsByArea: { architecture: sums.architectureFaults, air: sums.airFaults },
      faultsByKind: commonestFirst(this.#kinds),
      causes: commonestFirst(this.#causes),
      skipped: commonestFirst(this.#skipped),
      vents: this.#all.denominator,
      connected: this.#all.numerator,
      connectedBeforeRepair: sums.connectedBeforeRepair,
      rate: this.#all.value,
      rateInterval: this.#all.shareInterval,
      served: this.#served.numerator,
      servedRate: this.#served.value,
      servedRateInterval: this.#served.shareInterval,
      reachable: this.#reachable.numerator,
      reachableRate: this.#reachable.value,
      repairs: sums.repairs,
      supplyVents: this.#supply.denominator,
      supplyConnected: this.#supply.numerator,
      supplyRate: this.#supply.value,
      supplyRateInterval: this.#supply.shareInterval,
      fullyConnected: this.#full.numerator,
      fullRate: this.#full.value,
      fullRateInterval: this.#full.shareInterval,
      ductLength: rounded(sums.ductLength),
      bends: sums.bends,
      metrics: Object.fromEntries([...this.#metrics].map(([name, { value }]) => [name, value])),
    };
  }
}

class PairTally {
  #better = 0;
  #worse = 0;
  readonly #rate = new Ratio();
  readonly #served = new Ratio();
  readonly #length = new Ratio();

  constructor(private readonly first: number, private readonly second: number) {}

  /** Takes the rows of one seed and footprint, by group. */
  add(rows: readonly SweepRow[]): void {
    const a = rows[this.first];
    const b = rows[this.second];
    if (!a.vents || !b.vents) return;
    const gain = b.rate! - a.rate!;
    const vents = (a.vents + b.vents) / 2;
    this.#rate.add(gain * vents, vents);
    if (a.served !== undefined) this.#served.add(b.served! - a.served, vents);
    if (gain > 0) this.#better++;
    if (gain < 0) this.#worse++;
    if (a.rate === 1 && b.rate === 1) this.#length.add(b.ductLength! - a.ductLength!);
  }

  result(groups: readonly SweepGroup[]): SweepPair {
    const { unseenShare } = this.#rate;
    return {
      first: groups[this.first].label,
      second: groups[this.second].label,
      buildings: this.#rate.count,
      better: this.#better,
      worse: this.#worse,
      rateDifference: this.#rate.value,
      rateInterval: this.#better || this.#worse ? this.#rate.interval : [-unseenShare, unseenShare],
      servedDifference: this.#served.value,
      servedInterval: this.#served.interval,
      bothConnected: this.#length.count,
      lengthDifference: this.#length.value,
      lengthInterval: this.#length.interval,
    };
  }
}

// The groups that differ only in their router.
function routerPairs({ vary }: SweepDesign): [number, number][] {
  const sizes = Object.values(vary).map(({ length }) => length);
  const place = Object.keys(vary).indexOf("router");
  if (place < 0) return [];
  const product = (numbers: number[]): number => numbers.reduce((a, b) => a * b, 1);
  const stride = product(sizes.slice(place + 1));
  return Array.from({ length: product(sizes) }).flatMap((_, first) => {
    const later = sizes[place] - 1 - Math.floor(first / stride) % sizes[place];
    return Array.from({ length: later }, (_, i): [number, number] => [first, first + (i + 1) * stride]);
  });
}
