import { sumOf } from "../model/lists.ts";
import type { Summary } from "../model/summary.ts";
import { counted, grouped } from "../model/text.ts";
import type { Interval, SweepGroup, SweepPair, SweepResult } from "./result.ts";

// With more groups or pairs than this, their notes would bury the table.
const MOST_GROUP_NOTES = 12, MOST_PAIR_NOTES = 6;

/** A sweep's table, with what went wrong and how its routers compare. */
export function summariseSweep({ groups, pairs }: SweepResult): Summary {
  const total = (key: "buildings" | "faulty" | "refused" | "crashed"): number => sumOf(groups, (group) => group[key]);
  const metrics = [...new Set(groups.flatMap((group) => Object.keys(group.metrics)))];
  const columns = ["", "Buildings", "Refused", "Crashed", "Faulty", "Vents connected (95 % interval)", "Supply"];
  const meansOf = (group: SweepGroup): string[] => metrics.map((name) => group.metrics[name]?.toPrecision(4) ?? "");
  const clean = groups.filter((group) => group.fullRate === 1);
  return {
    title: `${counted(total("buildings"), "building")}: ` +
      (["faulty", "refused", "crashed"] as const).map((key) => `${grouped(total(key))} ${key}`).join(", "),
    table: {
      columns: [...columns, "Mean duct", "Mean bends", ...metrics],
      rows: groups.map((group) => [...cellsOf(group), ...meansOf(group)]),
    },
    note: [
      ...groups.length > MOST_GROUP_NOTES ? [] : groups.flatMap(faultLines),
      ...clean.length ? [boundLine(clean)] : [],
      ...pairs.length > MOST_PAIR_NOTES ? [] : pairs.filter(({ buildings }) => buildings > 1).map(pairLine),
    ].join("\n") || undefined,
  };
}

function cellsOf(group: SweepGroup): string[] {
  const { label, buildings, refused, crashed, faulty, rate, rateInterval, supplyRate, ductLength, bends } = group;
  const built = buildings - refused - crashed, counts = [buildings, refused, crashed, faulty].map(String);
  if (!built) return [label, ...counts, "", "", "", ""];
  const connected = group.vents ? `${percent(rate)} % (${rateInterval.map(percent).join(" to ")})` : "no vents";
  const supply = group.supplyVents ? `${percent(supplyRate)} %` : "";
  return [label, ...counts, connected, supply, `${(ductLength / built).toFixed(1)} m`, (bends / built).toFixed(1)];
}

function faultLines({ label, faultsByKind, causes }: SweepGroup): string[] {
  const text = (counts: object): string => Object.entries(counts).map(([name, count]) => `${count} ${name}`).join(", ");
  const why = text(causes) && ` Causes: ${text(causes)}.`;
  return text(faultsByKind) ? [`Faults in ${label}: ${text(faultsByKind)}.${why}`] : [];
}

function boundLine(clean: readonly SweepGroup[]): string {
  const bound = Math.max(...clean.map(({ fullRateInterval }) => 1 - fullRateInterval[0]));
  const [{ label }] = clean;
  const where = clean.length > 1 ? ` in the ${clean.length} groups at 100 %` : label === "all" ? "" : ` in ${label}`;
  return `No vent failed${where}: with 95 % confidence, under ${
    (100 * bound).toPrecision(2)
  } % of such buildings have one that does.`;
}

function pairLine(pair: SweepPair): string {
  const signed = (value: number): string => `${value > 0 ? "+" : ""}${value.toFixed(2)}`;
  const spread = (value: number, interval: Interval, scale: number, unit: string): string =>
    `${signed(scale * value)} ${unit} (${interval.map((end) => signed(scale * end)).join(" to ")})`;
  const length = pair.bothConnected > 1
    ? `; ${
      spread(pair.lengthDifference, pair.lengthInterval, 1, "m of duct")
    } in the ${pair.bothConnected} that both connect`
    : "";
  return `${pair.second} against ${pair.first}: ${spread(pair.rateDifference, pair.rateInterval, 100, "points")}, ` +
    `better in ${pair.better} and worse in ${pair.worse}${length}.`;
}

// Rounds down, so that only a clean run shows 100.
function percent(share: number): string {
  return share === 1 ? "100" : (Math.floor(share * 1e4 + 1e-9) / 100).toFixed(2);
}
