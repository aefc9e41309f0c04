import { z } from "zod";
import { contains } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import type { Space } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import { explain } from "../../model/schema_issues.ts";
import type { UnitPlace } from "../../model/source.ts";
import { quoted, suggestion } from "../../model/suggest.ts";
import type { RoomUse } from "../../model/uses.ts";
import { ROOM_USES } from "./room_names.ts";

/** What the user says of one room, in place of what was read or guessed. */
export interface RoomOverride {
  /** What it is for. */
  readonly use?: RoomUse;
  /** The air that it gets, or that a kitchen, a wet room or a store loses, in L/s. */
  readonly airflow?: number;
  /** Any text that the rooms of one dwelling share. With `null` it belongs to none. */
  readonly dwelling?: string | null;
}

/** What the user says of a building that is read. Rooms are named by a name, a number or a GlobalId. */
export interface Overrides {
  /** By room. A name that several rooms have stands for all of them. */
  readonly rooms?: Readonly<Record<string, RoomOverride>>;
  /** The rooms in which units hang, each with the unit's x and y in the plans, in metres, if you like. */
  readonly units?: readonly { readonly room: string; readonly at?: Vec2 }[];
}

const overridesSchema = z.strictObject({
  rooms: z.record(
    z.string(),
    z.strictObject({
      use: z.enum(ROOM_USES).optional(),
      airflow: z.number().min(1).max(5000).optional(),
      dwelling: z.string().min(1).nullable().optional(),
    }),
  ).optional(),
  units: z.array(z.strictObject({ room: z.string(), at: z.tuple([z.number(), z.number()]).optional() })).optional(),
});

/** Refuses overrides that are malformed. */
export function requireOverrides(overrides: Overrides): void {
  if (!overridesSchema.safeParse(overrides).success) throw new Refusal(explain(overridesSchema, overrides));
}

/** What the user wants of each room, given all that each is called. A name that no room has is refused. */
export function overridesByRoom({ rooms = {} }: Overrides, names: readonly (readonly string[])[]): RoomOverride[] {
  const overrides = names.map((): RoomOverride => ({}));
  // What is said of one room beats what is said of all that share its name.
  const named = Object.entries(rooms).map(([key, override]) => ({
    override,
    indices: roomsCalled(key, names, "rooms"),
  }));
  for (const { override, indices } of named.sort((a, b) => b.indices.length - a.indices.length)) {
    for (const i of indices) overrides[i] = { ...overrides[i], ...override };
  }
  return overrides;
}

/** The places that the user has chosen for units. `names` has what each of `spaces` is called. */
export function unitPlacesOf(
  { units = [] }: Overrides,
  spaces: readonly Space[],
  names: readonly (readonly string[])[],
): UnitPlace[] {
  return units.flatMap(({ room, at }): UnitPlace[] => {
    const called = roomsCalled(room, names, "units").map((i) => spaces[i]);
    if (!at) return called.map(({ id }) => ({ space: id }));
    const holding = called.filter(({ outline }) => contains(outline, at));
    if (holding.length) return holding.map(({ id }) => ({ space: id, at }));
    throw new Refusal(`units: the point ${at.join(", ")} is not in ${quoted(room)}. Take it from the axes of a plan.`);
  });
}

function roomsCalled(key: string, names: readonly (readonly string[])[], option: string): number[] {
  const plain = (text: string): string => text.normalize("NFC").trim();
  const found = [...names.keys()].filter((i) => names[i].some((name) => plain(name) === plain(key)));
  if (found.length) return found;
  const known = [...new Set(names.map(([name]) => name))];
  throw new Refusal(`${option}: the model has no room ${quoted(key)}. ${suggestion(key, names.flat(), known)}`);
}
