import { rounded } from "../../geometry/rounded.ts";
import { isModulePath } from "../../io/option_files.ts";
import { Refusal } from "../../model/errors.ts";
import { sumOf } from "../../model/lists.ts";
import { described, requireSettled } from "../../model/require_building.ts";
import { counted, grouped } from "../../model/text.ts";
import { PALETTE } from "../../plot/palette.ts";
import type { PlotLayout } from "../../plot/plotly.ts";
import { plotText } from "../../plot/wording.ts";
import type { Interval, SweepGroup, SweepResult } from "../result.ts";

/** A share: of vents connected, of supply vents connected, of vents served, or of buildings that are fully connected. */
export type RateKind = "vents" | "supply" | "served" | "buildings";

/** The words for each rate. */
const RATE_NAMES: Readonly<Record<RateKind, string>> = {
  vents: "vents connected",
  supply: "supply vents connected",
  served: "vents served",
  buildings: "buildings fully connected",
};

/** Refuses what is no sweep's result, such as its options or the promise of it. */
export function requireSweep(result: SweepResult, taker: string): void {
  requireSettled(result, taker);
  if (Array.isArray(result?.groups)) return;
  throw new Refusal(`${taker} takes the result of await sweep(options), and was given ${described(result)}.`);
}

/** The name of a rate. */
export function rateName(kind: RateKind): string {
  if (Object.hasOwn(RATE_NAMES, kind)) return RATE_NAMES[kind];
  throw new Refusal(`A rate is of "vents", "supply", "served" or "buildings", not of "${kind}".`);
}

/** A group's rate and its interval, in per cent, with its hover text. A group with no building has no rate. */
export function rateOf(group: SweepGroup, kind: RateKind): { rate: number | null; interval: Interval; note: string } {
  const built = group.buildings - group.refused - group.crashed;
  const [count, total, [low, high]] = ({
    vents: [group.connected, group.vents, group.rateInterval],
    supply: [group.supplyConnected, group.supplyVents, group.supplyRateInterval],
    served: [group.served, Number.isNaN(group.servedRate) ? 0 : group.vents, group.servedRateInterval],
    buildings: [group.fullyConnected, built, group.fullRateInterval],
  } as const)[kind];
  const tried = `${counted(group.buildings, "building")}: ${group.refused} refused, ${group.crashed} crashed`;
  if (!total) return { rate: null, interval: [0, 0], note: plotText(group.label, tried) };
  const note = plotText(
    group.label,
    `${grouped(count)} of ${grouped(total)} ${RATE_NAMES[kind]}: ${percent(100 * count / total)}`,
    `95 % interval: ${percent(100 * low)} to ${percent(100 * high)}`,
    tried,
  );
  return { rate: rounded(100 * count / total, 6), interval: [100 * low, 100 * high], note };
}

/** A percentage, with the digits that it takes not to look like 100. */
export function percent(value: number): string {
  return `${value === 100 ? 100 : value.toFixed(Math.min(6, Math.max(1, Math.ceil(-Math.log10(100 - value)))))} %`;
}

/** The name of a varied option, or a refusal that lists them. */
export function variedOption({ vary }: SweepResult, name: string): string {
  if (Object.hasOwn(vary, name)) return name;
  throw new Refusal(`The sweep did not vary ${name}. It varied ${Object.keys(vary).join(", ") || "nothing"}.`);
}

/** An option's value as plain text. A module, such as a router of the user's, goes by the name of its file. */
export function valueText(value: unknown): string {
  if (isModulePath(value)) return value.replace(/^.*[\\/]|\.\w+$/g, "");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** A group's name, in plotly's markup, from some of its options. One option's name is left to the axis or legend. */
export function groupName({ options }: SweepGroup, keys: readonly string[] = Object.keys(options)): string {
  const words = keys.map((key) => `${keys.length > 1 ? `${key}=` : ""}${valueText(options[key])}`);
  return plotText(words.join(", ") || "all");
}

/** A legend of groups, under the name of their option where `groupName` leaves that out. */
export function legendOf(keys: readonly string[]): PlotLayout["legend"] {
  return { title: { text: keys.length === 1 ? plotText(keys[0]) : "" } };
}

/** The colour of the nth series. */
export const seriesColour = (index: number): string => PALETTE[index % PALETTE.length];

/** How many buildings a sweep holds, as a subtitle says it. */
export function sampleOf({ groups }: SweepResult): string {
  const unbuilt = sumOf(groups, ({ refused, crashed }) => refused + crashed);
  return counted(groups[0]?.buildings ?? 0, "building") + (groups.length > 1 ? " in each group" : "") +
    (unbuilt ? `, less ${grouped(unbuilt)} in all that were refused or crashed` : "");
}
