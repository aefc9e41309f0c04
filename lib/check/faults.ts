import { rounded } from "../geometry/rounded.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import { PRACTICE_RULES, type PracticeRule } from "../model/practice.ts";
import type { Fault } from "../model/report.ts";

/** Every kind of fault that `check` reports, with its area. */
export const FAULT_KINDS = {
  "gap": "air",
  "size-mismatch": "air",
  "direction-mismatch": "air",
  "reversed-port": "air",
  "mixed-systems": "air",
  "misshapen-part": "air",
  "open-end": "air",
  "clash": "air",
  "hanger-clash": "air",
  "loose-hanger": "air",
  "outside-region": "air",
  "bad-hole": "air",
  "unconnected-vent": "air",
  "no-ducts": "air",
  "too-little-air": "air",
  "room-without-vent": "air",
  "unserved-room": "air",
  "storey-without-return": "air",
  "flow-mismatch": "air",
  "air-imbalance": "air",
  "velocity": "air",
  "headroom": "air",
  "blocked-walkway": "air",
  "covered-vent": "air",
  ...Object.fromEntries(PRACTICE_RULES.map((rule) => [rule, "air"])) as Record<PracticeRule, "air">,
  "misshapen-element": "architecture",
  "missing-wall": "architecture",
  "missing-slab": "architecture",
  "unreachable-room": "architecture",
  "overlapping-spaces": "architecture",
  "unusable-room": "architecture",
  "undersized-room": "architecture",
  "missing-fitting": "architecture",
  "bad-access": "architecture",
  "room-without-window": "architecture",
  "incomplete-dwelling": "architecture",
  "bad-opening": "architecture",
  "bad-stair": "architecture",
  "stair-headroom": "architecture",
  "missing-stair": "architecture",
  "missing-second-stair": "architecture",
  "column-in-the-way": "architecture",
  "furniture-outside-room": "architecture",
  "furniture-overlap": "architecture",
  "blocked-door": "architecture",
  "covered-window": "architecture",
  "blocked-path": "architecture",
} as const;

/** A kind of fault. */
export type FaultKind = keyof typeof FAULT_KINDS;

/** Something of the model that a fault can be about. */
export interface Element {
  readonly id: string;
  readonly storey: number;
}

/** Collects faults. */
export class Faults {
  readonly list: Fault[] = [];

  /** Records a fault of `element`, in which the elements with the ids `others` have a share. */
  add(kind: FaultKind, element: Element, others: readonly string[], at: Vec3, message: string, cause?: string): Fault {
    const place: Vec3 = [placed(at[0]), placed(at[1]), placed(at[2])];
    const ids = [element.id, ...others];
    const area = FAULT_KINDS[kind];
    const { storey } = element;
    const fault = { kind, area, ids, at: place, storey, message, ...cause && { cause } };
    this.list.push(fault);
    return fault;
  }
}

/** A length for a message. */
export function millimetres(metres: number): string {
  return `${Math.round(metres * 1000)} mm`;
}

/** An airflow for a message. */
export function litres(flow: number): string {
  return `${(flow * 1000).toFixed(1)} L/s`;
}

// A misshapen element may have no place.
function placed(coordinate: number): number {
  return Number.isFinite(coordinate) ? rounded(coordinate) : 0;
}
