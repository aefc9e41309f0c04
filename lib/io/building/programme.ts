import type { Building, Space } from "../../model/building.ts";
import type { ImportNote } from "../../model/source.ts";
import { counted } from "../../model/text.ts";
import type { RoomUse } from "../../model/uses.ts";
import type { DrawnElement } from "./drawing.ts";
import { dwellingsOf } from "./dwellings.ts";
import { fittingsOf } from "./fittings.ts";
import type { FoundRoom } from "./floors.ts";
import { useOfNames } from "./room_names.ts";
import { contentsFinder } from "./rooms.ts";
import { guessUse, isHome, STAIRWELL } from "./uses.ts";
import { type RoomWish, type Wishes, wishesByRoom } from "./wishes.ts";

type Shell = Pick<Building, "spaces" | "walls" | "openings">;

/** All that each room is called, by which the user may name it. */
export function namesOf(spaces: readonly Space[], found: readonly FoundRoom[]): string[][] {
  return spaces.map((
    { id, name, globalId },
    i,
  ) => [name, id, ...found[i].space?.names ?? [], ...globalId ? [globalId] : []]);
}

/** Gives the rooms of an IFC file their uses and dwellings, and finds their toilets and cookers. `found` matches the spaces. */
export function programmed(
  shell: Shell,
  found: readonly FoundRoom[],
  elements: readonly DrawnElement[],
  wishes: Wishes,
  { guessed, dropped }: Record<"guessed" | "dropped", ImportNote[]>,
): Pick<Building, "spaces" | "furniture" | "furnitureTypes"> {
  const wished = wishesByRoom(wishes, namesOf(shell.spaces, found));
  const held = found.map(contentsFinder(elements));
  const walls = new Map(shell.walls.map((wall) => [wall.id, wall]));
  const sides = shell.openings.flatMap(({ kind, wall }) => {
    const { left, right } = walls.get(wall)!;
    return [{ kind, room: left, beyond: right }, { kind, room: right, beyond: left }];
  });
  const openingsOf = Map.groupBy(sides, ({ room }) => room);
  const named = found.map(({ space }, i) => wished[i].use ?? useOfNames(space?.names ?? []) as RoomUse | undefined);
  const hasDoors = shell.openings.some(({ kind }) => kind === "door");
  const home = isHome(named);
  const spaces = shell.spaces.map((space, i): Space => {
    // A store under a stair has no room for a duct, and is a cupboard.
    if (named[i] === "storage" && !wished[i].use && held[i].stair > STAIRWELL) return { ...space, use: "closet" };
    if (named[i]) return { ...space, use: named[i] };
    const own = openingsOf.get(space.id) ?? [];
    const windows = own.filter(({ kind }) => kind === "window").length;
    const contents = held[i].contents.map(({ description }) => description);
    const evidence = {
      contents,
      stair: held[i].stair,
      doors: own.length - windows,
      windows,
      walledIn: hasDoors && !found[i].space,
      height: space.height - (space.step ?? 0),
    };
    const [use, reason] = guessUse(space, evidence, home);
    const origin = found[i].space ? "Its names give no use" : "The model has no space between these walls";
    guessed.push({ what: space.name, reason: `${origin}. It is taken for ${use}, because ${reason}.` });
    return { ...space, use };
  });

  const links = sides.flatMap(({ kind, room, beyond }) =>
    kind !== "window" && room && beyond ? [[room, beyond] as const] : []
  );
  const onStairs = Map.groupBy(
    held.flatMap(({ stairs }, i) => stairs.map((stair) => ({ stair, id: spaces[i].id }))),
    ({ stair }) => stair,
  );
  for (const [first, ...others] of onStairs.values()) links.push(...others.map(({ id }) => [first.id, id] as const));
  const stated = found.map(({ space }) => space?.dwelling);
  // Without doors nothing shows which kitchen a room goes with.
  const unclear = !hasDoors && spaces.filter(({ use }) => use === "kitchen").length > 1;
  if (unclear) {
    guessed.push({ what: "Dwellings", reason: "The model has no doors to tell them apart by. Give them in rooms." });
  }
  const homed = housed(spaces, unclear ? undefined : links, stated, wished, guessed);
  const rooms = homed.map((room, i) => ({ room, floor: found[i].bottom, contents: held[i].contents }));
  return { spaces: homed, ...fittingsOf(rooms, elements, dropped) };
}

/**
 * Puts rooms in their dwellings: those that the user or the file states, or else those that `links` show. In a home a
 * corridor is a hall, and a toilet is ventilated as a bathroom is.
 */
export function housed<Room extends Pick<Space, "id" | "use" | "dwelling" | "airflow">>(
  rooms: readonly Room[],
  links: readonly (readonly [string, string])[] | undefined,
  stated: readonly (string | undefined)[],
  wished: readonly RoomWish[],
  guessed: ImportNote[],
): Room[] {
  const numbers = !links || stated.some(Boolean) ? new Map<string, number>() : dwellingsOf(rooms, links);
  for (const [number, own] of Map.groupBy(numbers.values(), (number) => number)) {
    const reason = `It is taken to have ${counted(own.length, "room")}, by the ways between them.`;
    guessed.push({ what: `Dwelling ${number}`, reason });
  }
  const atHome: Partial<Record<RoomUse, RoomUse>> = { corridor: "hall", lobby: "hall", toilets: "bathroom" };
  return rooms.map((room, i) => {
    const { use, airflow, dwelling = stated[i] ?? numbers.get(room.id)?.toString() } = wished[i];
    return {
      ...room,
      use: use ?? (dwelling ? atHome[room.use] ?? room.use : room.use === "hall" ? "corridor" : room.use),
      ...dwelling && { dwelling },
      ...airflow && { airflow: airflow / 1000 },
    };
  });
}
