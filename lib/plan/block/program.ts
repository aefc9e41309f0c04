import table from "../../../data/programs.json" with { type: "json" };
import { sumOf } from "../../model/lists.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { RoomUse } from "../../model/uses.ts";

/** What one storey holds. */
export interface FloorProgram {
  /** In metres. */
  readonly ceilingHeight: number;
  /** What the corridor is, and its width in corridor widths. */
  readonly corridor: { readonly use: "corridor" | "lobby"; readonly widths: number };
  /** The shares of the uses of rooms with a window. That of `openOffice` is a share of the floor that rooms take. */
  readonly rooms: Readonly<Partial<Record<RoomUse, number>>>;
  /** The shares of the uses of rooms without one. */
  readonly innerRooms: Readonly<Partial<Record<RoomUse, number>>>;
  /** Multiplies the widths of its rooms. */
  readonly roomScale?: number;
  /** The rooms beside the stair and the lift. */
  readonly core: readonly RoomUse[];
  /** With it, the floor is divided into apartments, and `rooms` only fills what none fits in. */
  readonly dwellings?: DwellingProgram;
  /** The mix and the features of those apartments, as in the `flats` options. */
  readonly flats?: ResolvedOptions["flats"];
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
export function programOf(name: ProgramName, { plan, flats }: ResolvedOptions): FloorProgram {
  const { corridor, dwellings, ...changes } = plan.programs?.[name] ?? {};
  const usual = PROGRAMS[name];
  return {
    ...name === "office" ? withLayout(usual, plan.officeLayout) : usual,
    ...changes,
    corridor: { ...usual.corridor, ...corridor },
    ...Object.keys(flats).length > 0 && { flats },
    ...dwellings && { dwellings: { ...PROGRAMS.residential.dwellings!, ...dwellings } },
  };
}

/** How much of an office floor is open plan. */
export type OfficeLayout = ResolvedOptions["plan"]["officeLayout"];

const CLOSED_ROOMS = { office: 4, meeting: 1 } as const;
const LAYOUTS: Record<OfficeLayout, Partial<FloorProgram>> = {
  mixed: {},
  open: { rooms: { openOffice: 17, office: 1, meeting: 2 } },
  cellular: { rooms: CLOSED_ROOMS },
  plain: { rooms: CLOSED_ROOMS, core: ["toilets", "plant"] },
};

/** An office program with the rooms of a layout. The mixed layout is the program's own. */
export function withLayout(program: FloorProgram, layout: OfficeLayout): FloorProgram {
  return { ...program, ...LAYOUTS[layout] };
}

/** The share of its rooms' floor that a program gives to open offices. */
export function openShareOf({ rooms }: FloorProgram): number {
  return (rooms.openOffice ?? 0) / sumOf(Object.values(rooms), (share) => share);
}
