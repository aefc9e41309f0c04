import type { Space } from "../../model/building.ts";
import { isWell, type RoomUse } from "../../model/uses.ts";
import { isHome } from "./uses.ts";

type LinkedRoom = Pick<Space, "id" | "use">;

const HALLWAYS: readonly RoomUse[] = ["corridor", "hall", "lobby", "stair"];
const PRIVATE: readonly RoomUse[] = ["bedroom", "bathroom"];

/**
 * Tells dwellings apart by their doors and stairs, which are the pairs of ids in `links`. Rooms that open into each
 * other belong together, and a hall or a stair that leads to several kitchens belongs to nobody. It gives each room
 * of a dwelling the number of that.
 */
export function dwellingsOf(
  rooms: readonly LinkedRoom[],
  links: readonly (readonly [string, string])[],
): Map<string, number> {
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const neighbours = new Map(rooms.map((room) => [room, new Set<LinkedRoom>()]));
  for (const [a, b] of links.map((pair) => pair.map((id) => byId.get(id)!))) {
    neighbours.get(a)!.add(b);
    neighbours.get(b)!.add(a);
  }
  const groupsOf = (some: readonly LinkedRoom[]): LinkedRoom[][] => {
    const left = new Set(some);
    const groups: LinkedRoom[][] = [];
    for (const first of left) {
      const group = [first];
      left.delete(first);
      for (const room of group) group.push(...[...neighbours.get(room)!].filter((other) => left.delete(other)));
      groups.push(group);
    }
    return groups;
  };
  const has = (group: Iterable<LinkedRoom>, ...uses: readonly RoomUse[]): boolean =>
    [...group].some(({ use }) => uses.includes(use));
  const mayBeCommon = (room: LinkedRoom): boolean =>
    isWell(room.use) || (HALLWAYS.includes(room.use) && !has(neighbours.get(room)!, ...PRIVATE));
  const isLivedIn = (group: readonly LinkedRoom[]): boolean => isHome(group.map(({ use }) => use));

  const homes = groupsOf(rooms.filter((room) => !mayBeCommon(room)))
    .filter((group) => has(group, "kitchen", "kitchenette") && (isLivedIn(group) || isLivedIn(rooms)));
  const homeOf = new Map(homes.flatMap((home) => home.map((room) => [room, home] as const)));
  const sole = homes.length === 1 && isLivedIn(rooms) ? homes[0] : undefined;
  for (const rest of groupsOf(rooms.filter((room) => !homeOf.has(room)))) {
    const reached = new Set(
      rest.flatMap((room) => [...neighbours.get(room)!].flatMap((n) => homeOf.get(n)?.[0] ?? [])),
    );
    if (reached.size === 1 && !has(rest, "shop", "meeting")) homeOf.get([...reached][0])!.push(...rest);
    else if (sole) sole.push(...rest);
    else if (!reached.size && isLivedIn(rest)) homes.push(rest);
    else homes.push(...groupsOf(rest.filter((room) => !mayBeCommon(room))).filter(isLivedIn));
  }
  return new Map(homes.flatMap((home, i) => home.map(({ id }) => [id, i + 1] as const)));
}
