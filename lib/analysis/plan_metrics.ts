import { areaOf, polygonOf } from "../geometry/polygon.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { sumOf } from "../model/lists.ts";
import { described, requireBuilding, requireSettled } from "../model/require_building.ts";
import { isOutdoors } from "../model/uses.ts";
import { measureBlock } from "./plan_blocks.ts";
import { RoomGraph } from "./plan_graph.ts";
import { measureFlats, measureHouse } from "./plan_homes.ts";
import { FigureTally, PLAN_AIMS, type PlanExample, type PlanMetricId, type Tallies } from "./plan_tally.ts";

/** A figure of real plans, in the unit of its metric. */
export interface RealFigure {
  /** Where the plans are from, in a word or two. */
  readonly source: string;
  /** Who measured or published them. */
  readonly credit: string;
  /** The figure, or the lower end of its range. */
  readonly low: number;
  /** The upper end of its range, which is `low` for a single figure. */
  readonly high: number;
}

/** One figure of a set of buildings, beside that of real plans. */
export interface PlanMetric {
  /** Such as `flats.openKitchen`. The part before the dot is flats, houses, offices, blocks or footprints. */
  readonly id: string;
  /** What is measured, in words. */
  readonly label: string;
  /** `%`, `m²`, or empty for a ratio or a count. */
  readonly unit: string;
  /** What the buildings give. */
  readonly value: number;
  /** The homes, rooms, floors, doors or walls that it was measured on. */
  readonly count: number;
  /** The range that default buildings should fall in, with both ends. */
  readonly aim: { readonly min?: number; readonly max?: number };
  /** Whether `value` lies within `aim`. */
  readonly met: boolean;
  /** Empty where the aim is a judgement with no data behind it. */
  readonly real: readonly RealFigure[];
  /** Where a share misses its aim, up to five cases that pull it the wrong way. */
  readonly examples: readonly PlanExample[];
}

interface TableRow {
  readonly label: string;
  readonly statistic?: string;
  readonly unit?: string;
  readonly aim: PlanMetric["aim"];
  readonly real?: Readonly<Record<string, readonly number[]>>;
}

/**
 * Measures how like real plans some buildings are: which rooms they have, how large, and how they connect. It reads
 * each building once and keeps none, so a generator of any length fits in memory. Figures that none of the buildings
 * bears on are left out.
 *
 * @example
 * ```ts
 * import { generate, planMetrics } from "@ductwright/ductwright";
 *
 * const houses = [1, 2, 3].map((seed) => generate({ type: "house", seed }));
 * for (const { label, value, unit, met } of planMetrics(houses)) console.log(label, value, unit, met);
 * ```
 */
export function planMetrics(buildings: Iterable<Building>): PlanMetric[] {
  requireSettled(buildings, "planMetrics");
  if (typeof buildings !== "object" || !buildings?.[Symbol.iterator]) {
    throw new Refusal(`planMetrics takes a list of buildings, and was given ${described(buildings)}.`);
  }
  const ids = Object.keys(PLAN_AIMS.metrics) as PlanMetricId[];
  const tallies = new Map(ids.map((id) => [id, new FigureTally()]));
  const tally: Tallies = (id) => tallies.get(id)!;
  for (const building of buildings) {
    requireBuilding(building, "planMetrics");
    if (building.type === "factory" || building.type === "region" || !building.spaces.length) continue;
    const graph = new RoomGraph(building);
    if (building.type === "house") measureHouse(graph, tally);
    else {
      measureFlats(graph, tally);
      measureBlock(graph, tally);
    }
    measureCover(building, tally);
  }
  return ids.filter((id) => tally(id).count > 0).map((id) => metricOf(id, tally(id)));
}

function measureCover({ options: { footprint }, spaces }: Building, tally: Tallies): void {
  if (!footprint) return;
  const ground = spaces.filter(({ storey, use }) => storey === 0 && !isOutdoors(use));
  const cover = sumOf(ground, ({ outline }) => areaOf(outline)) / areaOf(polygonOf(footprint.outer, footprint.holes));
  tally("footprints.leastCover").addValue(100 * cover);
  tally("footprints.medianCover").addValue(100 * cover);
}

function metricOf(id: PlanMetricId, tally: FigureTally): PlanMetric {
  const { label, statistic = "share", unit = "%", aim, real = {} }: TableRow = PLAN_AIMS.metrics[id];
  const credits: Readonly<Record<string, string>> = PLAN_AIMS.credits;
  const value = tally.value(statistic);
  const isLow = value < (aim.min ?? -Infinity);
  const isHigh = value > (aim.max ?? Infinity);
  return {
    id,
    label,
    unit,
    value,
    count: tally.count,
    aim: { ...aim },
    met: !isLow && !isHigh,
    real: Object.entries(real).map(([source, [low, high = low]]) => ({ source, credit: credits[source], low, high })),
    examples: isLow ? tally.examples.no : isHigh ? tally.examples.yes : [],
  };
}
