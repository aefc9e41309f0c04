import type { Building, Space } from "../model/building.ts";
import type { Furnishing } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import type { Random } from "../model/random.ts";
import type { RoomUse } from "../model/uses.ts";
import type { PlacingRule } from "./catalogue.ts";
import type { BareRoom } from "./room.ts";

/** The rooms that are furnished with each other in mind: a house, a flat, or the rest of a storey. */
export interface Household {
  /** False for the rest of a storey. */
  readonly livedIn: boolean;
  readonly building: Building["type"];
  readonly uses: ReadonlySet<RoomUse>;
  /** The types that it holds so far. */
  readonly kinds: Set<string>;
}

/** The home of each space. `heldIn` lists the pieces by the id of their space. */
export function homesOf(
  { type, spaces }: Building,
  heldIn: ReadonlyMap<string, readonly Furnishing[]>,
): Map<Space, Household> {
  const homes = new Map<Space, Household>();
  const keyOf = ({ storey, dwelling }: Space): string => type === "house" ? "" : `${storey} ${dwelling}`;
  for (const rooms of groupBy(spaces, keyOf).values()) {
    const livedIn = type === "house" || rooms[0].dwelling !== undefined;
    const home: Household = { livedIn, building: type, uses: new Set(rooms.map(({ use }) => use)), kinds: new Set() };
    for (const room of rooms) {
      homes.set(room, home);
      for (const { kind } of heldIn.get(room.id) ?? []) home.kinds.add(kind);
    }
  }
  return homes;
}

/** Whether a rule's conditions on the room's area, its home and the building hold. */
export function suits(rule: PlacingRule, area: number, { livedIn, building, uses, kinds }: Household): boolean {
  const { choices, minArea, maxArea, unless, homeLacks, buildings } = rule;
  if (choices.length === 0 || area < minArea || area >= maxArea) return false;
  if (buildings.length && !buildings.some((type) => type === building)) return false;
  if (homeLacks.length && (!livedIn || homeLacks.some((kind) => kinds.has(kind)))) return false;
  return unless.length === 0 || !unless.some((use) => uses.has(use));
}

/** The rules that apply to a room, given which of them `suits` it: its doors, chance and `otherwise` decide the rest. */
export function rulesIn(
  room: BareRoom,
  rules: readonly PlacingRule[],
  suited: readonly boolean[],
  random: Random,
): PlacingRule[] {
  let settled = false;
  return rules.filter(({ otherwise, opensTo, chance }, i) => {
    if (otherwise && settled) return false;
    settled = suited[i] && (opensTo.length === 0 || room.doorways.some(({ to }) => opensTo.includes(to))) &&
      (chance === 1 || random.chance(chance));
    return settled;
  });
}
