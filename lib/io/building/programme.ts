import type { Building, Space } from "../../model/building.ts";
import type { ImportNote } from "../../model/source.ts";
import { counted } from "../../model/text.ts";
import { isKitchen, type RoomUse } from "../../model/uses.ts";
import type { DrawnElement } from "./drawing.ts";
import { dwellingsOf } from "./dwellings.ts";
import { fittingsOf } from "./fittings.ts";
import type { FoundRoom } from "./floors.ts";
import { useOfNames } from "./room_names.ts";
import { contentsFinder } from "./rooms.ts";
import { correctedUse, guessUse, isHome } from "./uses.ts";
import { type Overrides, overridesByRoom, type RoomOverride } from "./overrides.ts";

type Shell = Pick<Building, "spaces" | "walls" | "openings">;

// One name, such as "WC" or "Hall", means one kind of room in a home and another in a workplace.
const IN_A_DWELLING: Partial<Record<RoomUse, RoomUse>> = {
  corridor: "hall",
  lobby: "hall",
  toilets: "wc",
  kitchenette: "kitchen",
  openOffice: "office",
};
const ELSEWHERE: Partial<Record<RoomUse, RoomUse>> = { hall: "corridor", wc: "toilets", utility: "storage" };

/** All that each room is called, by which the user may name it. */
export function namesOf(spaces: readonly Space[], found: readonly FoundRoom[]): string[][] {
  return spaces.map((
    { id, name, globalId },
    i,
  ) => [name, id, ...found[i].space?.names ?? [], ...globalId ? [globalId] : []]);
}

/** Gives the rooms of an IFC file their uses and dwellings, and finds their toilets and cookers. `found` matches the spaces. */
export function assignUses(
  shell: Shell,
  found: readonly FoundRoom[],
  elements: readonly DrawnElement[],
  overrides: Overrides,
  { guessed, dropped }: Record<"guessed" | "dropped", ImportNote[]>,
): Pick<Building, "spaces" | "furniture" | "furnitureTypes"> {
  const overridden = overridesByRoom(overrides, namesOf(shell.spaces, found));
  const held = found.map(contentsFinder(elements));
  const walls = new Map(shell.walls.map((wall) => [wall.id, wall]));
  const sides = shell.openings.flatMap(({ kind, wall }) => {
    const { left, right } = walls.get(wall)!;
    return [{ kind, room: left, beyond: right }, { kind, room: right, beyond: left }];
  });
  const openingsOf = Map.groupBy(sides, ({ room }) => room);
  const named = found.map(({ space }, i) => overridden[i].use ?? useOfNames(space?.names ?? []) as RoomUse | undefined);
  const hasDoors = shell.openings.some(({ kind }) => kind === "door");
  const home = isHome(named);
  const spaces = shell.spaces.map((space, i): Space => {
    const contents = held[i].contents.map(({ description }) => description);
    if (named[i]) return { ...space, use: overridden[i].use ?? correctedUse(named[i], { ...held[i], contents }) };
    const own = openingsOf.get(space.id) ?? [];
    const windows = own.filter(({ kind }) => kind === "window").length;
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
  const unclear = !hasDoors && spaces.filter(({ use }) => isKitchen(use)).length > 1;
  if (unclear) {
    guessed.push({ what: "Dwellings", reason: "The model has no doors to tell them apart by. Give them in rooms." });
  }
  const homed = assignDwellings(spaces, unclear ? undefined : links, stated, overridden, guessed);
  const rooms = homed.map((room, i) => ({ room, floor: found[i].bottom, contents: held[i].contents }));
  return { spaces: homed, ...fittingsOf(rooms, elements, dropped) };
}

/**
 * Puts rooms in their dwellings: those that the user or the file states, or else those that `links` show. Each then gets
 * the use that its kind of room has inside a dwelling, or outside one.
 */
export function assignDwellings<Room extends Pick<Space, "id" | "use" | "dwelling" | "airflow">>(
  rooms: readonly Room[],
  links: readonly (readonly [string, string])[] | undefined,
  stated: readonly (string | undefined)[],
  overridden: readonly RoomOverride[],
  guessed: ImportNote[],
): Room[] {
  const numbers = !links || stated.some(Boolean) ? new Map<string, number>() : dwellingsOf(rooms, links);
  for (const [number, own] of Map.groupBy(numbers.values(), (number) => number)) {
    const reason = `It is taken to have ${counted(own.length, "room")}, by the ways between them.`;
    guessed.push({ what: `Dwelling ${number}`, reason });
  }
  return rooms.map((room, i) => {
    const { use, airflow, dwelling = stated[i] ?? numbers.get(room.id)?.toString() } = overridden[i];
    return {
      ...room,
      use: use ?? (dwelling ? IN_A_DWELLING : ELSEWHERE)[room.use] ?? room.use,
      ...dwelling && { dwelling },
      ...airflow && { airflow: airflow / 1000 },
    };
  });
}
