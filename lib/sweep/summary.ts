import { sumOf } from "../model/lists.ts";
import { type Summary, summaryHtml, summaryText } from "../model/summary.ts";
import { listed } from "../model/suggest.ts";
import { counted, grouped } from "../model/text.ts";
import type { Interval, SweepGroup, SweepPair, SweepResult } from "./result.ts";

// With more groups or pairs than this, their notes would bury the table.
const MOST_GROUP_NOTES = 12;
const MOST_PAIR_NOTES = 6;
const MOST_SKIPPED_KINDS = 6;

/** A sweep's totals as a notebook shows them. */
export function sweepHtml(result: SweepResult): string {
  return sectionsOf(result).map(summaryHtml).join("");
}

/** A sweep's totals as a terminal shows them. */
export function sweepText(result: SweepResult): string {
  return sectionsOf(result).map(summaryText).join("\n\n");
}

// The table, and under it what went wrong, what was left out and how the routers compare.
function sectionsOf({ groups, pairs }: SweepResult): Summary[] {
  const noted = groups.length > MOST_GROUP_NOTES ? [] : groups;
  const compared = pairs.length > MOST_PAIR_NOTES ? [] : pairs.filter(({ buildings }) => buildings > 1);
  const counts = (title: string, key: "faultsByKind" | "causes" | "skipped", most?: number): Summary[] => {
    const facts = noted.map((group) => [group.label, countsText(group[key], most)] as const).filter(([, text]) => text);
    return facts.length ? [{ title, facts }] : [];
  };
  return [
    totalsOf(groups),
    ...counts("Faults", "faultsByKind"),
    ...counts("Why vents are not connected", "causes"),
    ...counts("Left out", "skipped", MOST_SKIPPED_KINDS),
    ...compared.length ? [comparisonOf(compared)] : [],
  ];
}

function totalsOf(groups: readonly SweepGroup[]): Summary {
  const total = (key: "buildings" | "faulty" | "refused" | "crashed"): number => sumOf(groups, (group) => group[key]);
  const metrics = [...new Set(groups.flatMap((group) => Object.keys(group.metrics)))];
  const columns = ["", "Buildings", "Refused", "Crashed", "Faulty", "Vents connected (95 % interval)", "Supply"];
  const meansOf = (group: SweepGroup): string[] => metrics.map((name) => group.metrics[name]?.toPrecision(4) ?? "");
  const clean = groups.filter((group) => group.fullRate === 1);
  return {
    title: `${counted(total("buildings"), "building")}: ` +
      (["faulty", "refused", "crashed"] as const).map((key) => `${grouped(total(key))} ${key}`).join(", "),
    table: {
      columns: [...columns, "Before repair", "Served", "Reachable", "Mean duct", "Mean bends", ...metrics],
      rows: groups.map((group) => [...cellsOf(group), ...meansOf(group)]),
    },
    note: clean.length ? boundLine(clean) : undefined,
  };
}

function cellsOf(group: SweepGroup): string[] {
  const { label, buildings, refused, crashed, faulty, rate, rateInterval, supplyRate, ductLength, bends } = group;
  const built = buildings - refused - crashed;
  const counts = [buildings, refused, crashed, faulty].map(String);
  if (!built) return [label, ...counts, "", "", "", "", "", "", ""];
  const connected = group.vents ? `${percent(rate)} % (${rateInterval.map(percent).join(" to ")})` : "no vents";
  const supply = group.supplyVents ? `${percent(supplyRate)} %` : "";
  const shares = [group.connectedBeforeRepair / group.vents, group.servedRate, group.reachableRate]
    .map((share) => Number.isNaN(share) ? "" : `${percent(share)} %`);
  return [
    label,
    ...counts,
    connected,
    supply,
    ...shares,
    `${(ductLength / built).toFixed(1)} m`,
    (bends / built).toFixed(1),
  ];
}

function countsText(counts: Readonly<Record<string, number>>, most?: number): string {
  return listed(Object.entries(counts).map(([name, count]) => `${grouped(count)} ${name}`), most);
}

function boundLine(clean: readonly SweepGroup[]): string {
  const bound = Math.max(...clean.map(({ fullRateInterval }) => 1 - fullRateInterval[0]));
  const [{ label }] = clean;
  const where = clean.length > 1 ? ` in the ${clean.length} groups at 100 %` : label === "all" ? "" : ` in ${label}`;
  return `No vent failed${where}: with 95 % confidence, under ${
    (100 * bound).toPrecision(2)
  } % of such buildings have one that does.`;
}

function comparisonOf(pairs: readonly SweepPair[]): Summary {
  const signed = (value: number): string => `${value > 0 ? "+" : ""}${value.toFixed(2)}`;
  const spread = (value: number, interval: Interval, scale: number, unit: string): string =>
    `${signed(scale * value)} ${unit} (${interval.map((end) => signed(scale * end)).join(" to ")})`;
  const rowOf = (pair: SweepPair): string[] => [
    pair.second,
    pair.first,
    spread(pair.rateDifference, pair.rateInterval, 100, "points"),
    Number.isNaN(pair.servedDifference) ? "" : `${signed(100 * pair.servedDifference)} points`,
    ...[pair.better, pair.worse, pair.bothConnected].map(grouped),
    pair.bothConnected > 1 ? spread(pair.lengthDifference, pair.lengthInterval, 1, "m") : "",
  ];
  return {
    title: "Routers compared on the same buildings (95 % intervals)",
    table: {
      columns: [
        "",
        "Against",
        "Vents connected",
        "Served",
        "Better in",
        "Worse in",
        "Both connect all in",
        "Duct in those",
      ],
      rows: pairs.map(rowOf),
    },
  };
}

// Rounds down, so that only a clean run shows 100.
function percent(share: number): string {
  return share === 1 ? "100" : (Math.floor(share * 1e4 + 1e-9) / 100).toFixed(2);
}
