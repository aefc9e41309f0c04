import table from "../../../data/programs.json" with { type: "json" };
import type { ResolvedOptions } from "../../model/options.ts";
import type { RoomUse } from "../../model/uses.ts";

/** What one storey holds. */
export interface FloorProgram {
  /** In metres. */
  readonly ceilingHeight: number;
  /** What the corridor is, and its width in corridor widths. */
  readonly corridor: { readonly use: "corridor" | "lobby"; readonly widths: number };
  /** The shares of the uses of rooms with a window. */
  readonly rooms: Readonly<Partial<Record<RoomUse, number>>>;
  /** The shares of the uses of rooms without one. */
  readonly innerRooms: Readonly<Partial<Record<RoomUse, number>>>;
  /** Multiplies the widths of its rooms. */
  readonly roomScale?: number;
  /** The rooms beside the stair and the lift. */
  readonly core: readonly RoomUse[];
  /** With it, the floor is divided into apartments, and `rooms` only fills what none fits in. */
  readonly dwellings?: DwellingProgram;
}

/** The sizes that apartments aim at, in m². */
export interface DwellingProgram {
  /** The least area of an apartment. */
  readonly smallest: number;
  /** The most area of an apartment. */
  readonly largest: number;
  /** The most bedrooms in one. */
  readonly mostBedrooms: number;
  /** The area of a bedroom. */
  readonly bedroomArea: number;
  /** The area of a kitchen. */
  readonly kitchenArea: number;
  /** The area of a bathroom. */
  readonly bathroomArea: number;
}

/** The name of a built-in program. */
export type ProgramName = "office" | "residential" | "lobby";

/** The built-in room programs. */
export const PROGRAMS = table as Readonly<Record<ProgramName, FloorProgram>>;

/** A built-in program with the user's changes. */
export function programOf(name: ProgramName, { plan }: ResolvedOptions): FloorProgram {
  const { corridor, dwellings, ...changes } = plan.programs?.[name] ?? {};
  const usual = PROGRAMS[name];
  return {
    ...usual,
    ...changes,
    corridor: { ...usual.corridor, ...corridor },
    ...dwellings && { dwellings: { ...PROGRAMS.residential.dwellings!, ...dwellings } },
  };
}
