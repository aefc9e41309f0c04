import table from "../../data/plan_aims.json" with { type: "json" };
import { rounded } from "../geometry/rounded.ts";
import { sumOf } from "../model/lists.ts";

const MOST_EXAMPLES = 5;
// The variety of a sample grows with its size, so it is taken over as many homes as the real figure was.
const VARIETY_SAMPLE = 500;

/** Each figure with its aim and its real values, and the credit for those. */
export const PLAN_AIMS = table;

/** The name of a figure in `data/plan_aims.json`. */
export type PlanMetricId = keyof typeof table.metrics;

/** Where something was seen. */
export interface PlanExample {
  /** The name of the building, which is its type and seed unless it was given another. */
  readonly building: string;
  /** The id of the space, wall or storey. */
  readonly id?: string;
}

/** What has been seen of one figure. Its memory does not grow with the number of buildings. */
export class FigureTally {
  /** The homes, rooms or floors seen. */
  count = 0;
  readonly examples = { yes: [] as PlanExample[], no: [] as PlanExample[] };
  #part = 0;
  #whole = 0;
  readonly #histogram = new Map<number, number>();
  readonly #kinds = new Set<string>();

  /** Adds a case that holds or does not. */
  addCase(holds: boolean, example: PlanExample): void {
    this.addShare(Number(holds), 1);
    const kept = this.examples[holds ? "yes" : "no"];
    if (kept.length < MOST_EXAMPLES && kept.at(-1)?.building !== example.building) kept.push(example);
  }

  /** Adds to both sides of a share. */
  addShare(part: number, whole: number): void {
    this.count++;
    this.#part += part;
    this.#whole += whole;
  }

  /** Adds a measurement, which is kept to two decimals. */
  addValue(value: number): void {
    const key = rounded(value, 2);
    this.count++;
    this.#histogram.set(key, (this.#histogram.get(key) ?? 0) + 1);
  }

  /** Adds one thing to a sample whose different kinds are counted. */
  addKind(kindOf: () => string): void {
    if (this.count >= VARIETY_SAMPLE) return;
    this.count++;
    this.#kinds.add(kindOf());
  }

  /** The figure, by one of the statistics that the table names. */
  value(statistic: string): number {
    if (statistic === "share") return 100 * this.#part / this.#whole;
    if (statistic === "kinds") return this.#kinds.size;
    const values = [...this.#histogram].sort(([a], [b]) => a - b);
    if (statistic === "least") return values[0][0];
    const ranked = (rank: number): number => values.find(([, times]) => (rank -= times) < 0)![0];
    return sumOf([Math.floor((this.count - 1) / 2), Math.floor(this.count / 2)], ranked) / 2;
  }
}

/** Finds the tally of a figure. */
export type Tallies = (id: PlanMetricId) => FigureTally;
