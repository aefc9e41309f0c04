import { areaOf, perimeterOf } from "../../geometry/polygon.ts";
import type { Space } from "../../model/building.ts";
import type { RoomUse } from "../../model/uses.ts";

/** What there is to go by for a room whose names say nothing. */
export interface Evidence {
  /** The descriptions of the furniture and fittings in it. */
  readonly contents: readonly string[];
  /** The share of it that a stair fills. */
  readonly stair: number;
  /** How many doors and archways it has, and how many windows. */
  readonly doors: number;
  readonly windows: number;
  /** Whether only its walls show it, in a model whose doors are drawn. */
  readonly walledIn: boolean;
  /** From its floor to its highest point. */
  readonly height: number;
}

/** The fittings that `Evidence.contents` is searched for, as they are described in several languages. */
export const FITTINGS = {
  toilet: /toilet|\bwc\b|water ?closet|klosett|inodoro|унитаз/,
  bath: /bathtub|\bbath\b|shower|wanne|dusche|douche|baignoire|bañera|ванна|душ/,
  cooker: /cooker|cooktop|\bhob\b|\brange\b(?!.?hood)|stove|\bherd\b|kochfeld|cuisinière|fornuis|плита/,
  bed: /\bbed\b|bett\b|\blit\b|\bcama\b|\bseng\b|кровать/,
  washer: /washing ?machine|\bwasher\b|waschmaschine|lave.linge|lavadora|wasmachine|стиральн/,
  desk: /desk|schreibtisch/,
} as const;

/** The share of a space that a stair fills, from which it is a stairwell whatever it is called. */
const STAIRWELL = 0.4;

const LOWEST_ROOM = 2; // m
const LEAST_ROOM = 2; // m². A smaller space is a cupboard.
const LARGEST_STORE = 5; // m²
const SMALLEST_LIVING_ROOM = 18; // m²
const OPEN_OFFICE_DESKS = 6;
const WIDEST_CORRIDOR = 1.6; // m, as twice its area over its perimeter.

/** The use of a room that has a name, where what it holds says more than the name does. */
export function correctedUse(named: RoomUse, { contents, stair }: Pick<Evidence, "contents" | "stair">): RoomUse {
  // A store under a stair has no room for a duct, and is a cupboard.
  if ((named === "storage" || named === "utility") && stair > STAIRWELL) return "closet";
  return (named === "wc" || named === "toilets") && countFittings(contents, "bath") ? "bathroom" : named;
}

/** A room's likeliest use, with the reason for it. `home` is whether the building is one that people live in. */
export function guessUse(room: Pick<Space, "outline">, evidence: Evidence, home: boolean): [RoomUse, string] {
  const { contents, stair, doors, windows, walledIn, height } = evidence;
  const area = areaOf(room.outline);
  const holds = (fitting: keyof typeof FITTINGS, count = 1): boolean => countFittings(contents, fitting) >= count;
  if (stair > STAIRWELL) return ["stair", "a stair fills it"];
  if (holds("bath")) return ["bathroom", "it holds a bath or a shower"];
  if (holds("toilet")) return ["toilets", "it holds a toilet"];
  if (holds("cooker")) return ["kitchen", "it holds a cooker"];
  if (holds("bed")) return ["bedroom", "it holds a bed"];
  if (holds("washer")) return ["utility", "it holds a washing machine"];
  if (holds("desk", OPEN_OFFICE_DESKS)) return ["openOffice", "it holds many desks"];
  if (holds("desk")) return ["office", "it holds a desk"];
  if (height < LOWEST_ROOM && !windows) return ["attic", "nobody can stand in it"];
  if (walledIn && !doors && !windows) return ["shaft", "it has no door"];
  if (area < LEAST_ROOM) return ["storage", "it is very small"];
  if (doors >= 3 && 2 * area / perimeterOf(room.outline) <= WIDEST_CORRIDOR) {
    return ["corridor", "it is narrow and has many doors"];
  }
  if (area <= LARGEST_STORE && doors <= 1) return ["storage", "it is small"];
  if (!home) return ["office", "nothing shows that people live here"];
  return [area >= SMALLEST_LIVING_ROOM ? "living" : "bedroom", "of its size"];
}

function countFittings(contents: readonly string[], fitting: keyof typeof FITTINGS): number {
  return contents.filter((text) => FITTINGS[fitting].test(text)).length;
}

/** Whether some uses are those of a building that people live in. */
export function isHome(uses: readonly (RoomUse | undefined)[]): boolean {
  const count = (...some: RoomUse[]): number => uses.filter((use) => some.includes(use!)).length;
  return count("bedroom", "living", "bathroom") > count("office", "openOffice", "meeting", "shop", "workshop") / 2;
}
