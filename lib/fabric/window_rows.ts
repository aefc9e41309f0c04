import { clamp } from "../geometry/clamp.ts";
import type { Building, Space } from "../model/building.ts";
import { streamOf } from "../model/random.ts";
import type { RoomUse } from "../model/uses.ts";

/** How a room's outside walls are glazed, in metres. */
export interface WindowRow {
  /** The widest bay. Each bay has one window. */
  readonly bay: number;
  /** The share of its bay that a window takes, within `widths`. */
  readonly share: number;
  readonly widths: readonly [least: number, most: number];
  /** The least wall that is left in a bay. */
  readonly pier: number;
  readonly sill: number;
  readonly head: number;
  /** Whether the room gets only one window, because it needs its walls for fittings. */
  readonly single?: boolean;
}

/** The `windows` options. */
export type WindowOptions = Building["options"]["windows"];

type RowsByUse = Partial<Record<RoomUse, Partial<WindowRow>>>;

const HOUSE: WindowRow = { bay: 4.2, share: 0.44, widths: [0.9, 1.8], pier: 0.3, sill: 0.9, head: 2.1 };
const FLAT: WindowRow = { bay: 4.2, share: 0.56, widths: [0.9, 2.4], pier: 0.3, sill: 0.75, head: 2.3 };
const FACTORY: WindowRow = { bay: 3, share: 0.6, widths: [0.8, 2.4], pier: 0.3, sill: 0.9, head: 2.4 };
/** An office has a row of equal, tall windows, or ribbons of glass that only its partitions and columns break. */
const OFFICE_FACADES: readonly WindowRow[] = [
  { bay: 2.1, share: 1, widths: [0.6, 1.35], pier: 0.35, sill: 0.6, head: 2.65 },
  { bay: 7.2, share: 1, widths: [0.4, 7.2], pier: 0.1, sill: 0.85, head: 2.6 },
];

const HIGH: Partial<WindowRow> = { bay: 4.5, share: 0.3, widths: [0.6, 0.6], pier: 0.3, sill: 1.5 };
const OVER_WORKTOP = 1.1; // m
const IN_HOMES: RowsByUse = {
  living: { share: 0.58, widths: [0.9, 2.4], sill: 0.6 },
  dining: { share: 0.58, widths: [0.9, 2.4], sill: 0.6 },
  kitchen: { sill: OVER_WORKTOP },
  kitchenette: { sill: OVER_WORKTOP },
  hall: { widths: [0.6, 1.2] },
  stair: { widths: [0.6, 1.2] },
  utility: { widths: [0.6, 0.9], sill: OVER_WORKTOP, single: true },
  shop: { bay: 3.6, share: 0.75, widths: [0.9, 3], sill: 0.4, head: 2.6 },
  lobby: { bay: 3.6, share: 0.75, widths: [0.9, 3], sill: 0.4 },
};
const AT_WORK: RowsByUse = {
  shop: { sill: 0.3 },
  lobby: { sill: 0.3 },
  workshop: { bay: 6, share: 0.5, widths: [1, 3], pier: 0.3, sill: 1.5, head: 3.3 },
};
const ANYWHERE: RowsByUse = {
  bathroom: { ...HIGH, share: 0.4, widths: [0.6, 0.9], sill: 1.2, single: true },
  wc: { ...HIGH, single: true },
  toilets: { ...HIGH, widths: [0.6, 1.2], sill: 1.7 },
  garage: { ...HIGH, widths: [0.9, 1.2], single: true },
};
/** A block's stair has one tall window in each outside wall, which runs on past its landing. */
const BLOCK_STAIR: Partial<WindowRow> = { bay: 9, share: 0.5, widths: [0.6, 1.2], pier: 0.6, sill: 0.3 };
const BLIND: readonly RoomUse[] = ["plant", "shaft", "lift", "closet", "storage"];
/** Beside the door to a balcony or a terrace, the glass of a day room comes down to the floor. */
const ONTO_DECK: Partial<WindowRow> = { share: 0.85, widths: [0.6, 2.4], sill: 0.15 };
const LINTEL = 0.05; // m between a window and the ceiling.
const LOWEST = 0.15; // m, the height of the lowest window.

/** Gives the row that suits each room of a storey, or none for a room that needs no windows. */
export function rowChooser(
  { type, options }: Building,
  spaces: readonly Space[],
): (space: Space) => WindowRow | undefined {
  const homes = type === "house" || type === "apartments" || spaces.some(({ dwelling }) => dwelling !== undefined);
  const atWork = type === "factory" ? FACTORY : streamOf(options.seed, "windows").pick(OFFICE_FACADES);
  const usual = type === "house" ? HOUSE : homes ? FLAT : atWork;
  const byUse: RowsByUse = {
    ...homes ? IN_HOMES : AT_WORK,
    ...ANYWHERE,
    ...type !== "house" && { stair: BLOCK_STAIR },
  };
  return ({ use }) => BLIND.includes(use) ? undefined : { ...usual, ...byUse[use] };
}

/** A room's row in the wall through which a door of the height `head` leads onto a balcony or a terrace. */
export function besideDeckDoor(row: WindowRow, { use }: Space, head: number): WindowRow {
  return use === "living" || use === "dining" ? { ...row, ...ONTO_DECK, head } : row;
}

/** A row with the user's sill and height, lowered to stay under a ceiling. Undefined where it cannot. */
export function underCeiling(row: WindowRow, given: WindowOptions, ceiling: number): WindowRow | undefined {
  const sill = given.sill ?? clamp(Math.min(row.head, ceiling - LINTEL) - (given.height ?? 0), 0, row.sill);
  const height = given.height ?? Math.min(row.head - row.sill, ceiling - LINTEL - sill);
  return height < LOWEST || sill + height > ceiling + 1e-9 ? undefined : { ...row, sill, head: sill + height };
}
