import figures from "../../data/air_rules.json" with { type: "json" };
import type { ResolvedOptions } from "./option_types.ts";

/** The rules of practice that a design is held to. Each is a kind of fault, and a model may waive it. */
export const PRACTICE_RULES = [
  "shared-dwelling-air",
  "party-wall-duct",
  "missing-fire-damper",
  "outlet-near-intake",
  "outlet-near-opening",
  "crossed-return",
  "excess-return",
  "short-outdoor-air",
  "weak-extract",
  "missing-hood",
  "bare-duct",
  "plant-out-of-reach",
  "missing-balancing-damper",
  "no-return-path",
  "missing-zone-control",
  "undersized-unit",
  "furnace-pressure",
  "weak-capture",
] as const;

/** The name of a rule of practice. */
export type PracticeRule = (typeof PRACTICE_RULES)[number];

/** The figures that the rules use, as in `data/air_rules.json`. */
export type RuleFigures = typeof figures;

/** The figures of the rules, with the user's own laid over them. */
export function ruleFiguresOf({ air }: ResolvedOptions): RuleFigures {
  return { ...figures, ...air.rules };
}
