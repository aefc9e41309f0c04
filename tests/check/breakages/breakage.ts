import type { FaultKind } from "../../../lib/check/faults.ts";
import { generate } from "../../../lib/generate/generate.ts";
import type { Building } from "../../../lib/model/building.ts";

export type Editable<T> = T extends (...args: never[]) => unknown ? T : { -readonly [K in keyof T]: Editable<T[K]> };

/** A copy of a building that a test may change. */
export type Draft = Editable<Building>;

const block = (length: number) => ({ outer: [[0, 0], [length, 0], [length, 14], [0, 14]] as [number, number][] });

/** Sound buildings to break. */
export const SOUND = {
  attic: generate({ type: "house", seed: 2, storeys: 2, air: { plant: "attic", shape: "rectangular" } }),
  crawlspace: generate({ type: "house", seed: 4, storeys: 1, air: { plant: "crawlspace", shape: "round" } }),
  office: generate({ type: "office", seed: 1, storeys: 3, footprint: block(30) }),
  floorUnits: generate({ type: "office", seed: 1, storeys: 2, footprint: block(30), air: { plant: "room" } }),
  apartments: generate({ type: "apartments", seed: 1, storeys: 2, footprint: block(28) }),
  centralFlats: generate({
    type: "apartments",
    seed: 1,
    storeys: 2,
    footprint: block(28),
    air: { system: "outdoor-air" },
  }),
  factory: generate({ type: "factory", seed: 2, footprint: block(24) }),
};

/** One way to break a building. `apply` gives the ids that a fault of the kind must name. */
export interface Breakage {
  readonly name: string;
  readonly kind: FaultKind;
  readonly of: keyof typeof SOUND;
  /** Whether some vent loses its air. */
  readonly unconnects: boolean;
  apply(building: Draft): string[];
}

export const draftOf = (building: Building): Draft => JSON.parse(JSON.stringify(building));

export function breakage(
  kind: FaultKind,
  name: string,
  apply: Breakage["apply"],
  of: Breakage["of"] = "attic",
  unconnects = false,
): Breakage {
  return { kind, name, apply, of, unconnects };
}
