import { along2, direction2, left2, scale2, type Vec2 } from "../geometry/vec2.ts";
import type { Space } from "../model/building.ts";
import { BODY_RADIUS } from "./free_floor.ts";
import type { Lookups } from "./lookups.ts";
import { endsOf } from "./stairs.ts";

/** One end of a doorway or a stair, where it meets a room. */
export interface Passage {
  /** The id of the door, the archway or the stair. */
  readonly id: string;
  readonly kind: "door" | "foot" | "head";
  readonly room: Space;
  /** Its middle, on the face of the wall or on the riser. */
  readonly at: Vec2;
  /** The unit direction into the room. */
  readonly inward: Vec2;
  readonly width: number;
  /** Its other end. An outside door has none. */
  beyond: Passage | undefined;
}

/** The ways into each room, and among them the outside doors of the entrance level. */
export interface Passages {
  readonly of: ReadonlyMap<Space, readonly Passage[]>;
  readonly entrances: readonly Passage[];
}

const HIGHEST_SILL = 0.25, LOWEST_HEAD = 1.9; // m

/** Finds the doorways that a person fits through, and the ends of the stairs. */
export function passagesOf(lookups: Lookups): Passages {
  const { building, walls, spaces, elevationOf } = lookups, of = new Map<Space, Passage[]>(), entrances: Passage[] = [];
  const add = (id: string, kind: Passage["kind"], room: Space | undefined, at: Vec2, inward: Vec2, width: number) => {
    if (!room) return undefined;
    const passage: Passage = { id, kind, room, at, inward, width, beyond: undefined };
    if (!of.get(room)?.push(passage)) of.set(room, [passage]);
    return passage;
  };
  const join = (a: Passage | undefined, b: Passage | undefined): void => {
    if (a && b) [a.beyond, b.beyond] = [b, a];
  };
  for (const { id, kind, wall: host, offset, width, sill, height } of building.openings) {
    const wall = kind === "window" ? undefined : walls.get(host);
    if (!wall) continue;
    const step = wall.base + sill - elevationOf(wall.storey);
    if (width < 2 * BODY_RADIUS || step > HIGHEST_SILL || step + height < LOWEST_HEAD) continue;
    const along = direction2(wall.from, wall.to), middle = along2(wall.from, along, offset), left = left2(along);
    const a = add(id, "door", spaces.get(wall.left!), along2(middle, left, wall.thickness / 2), left, width);
    const b = add(
      id,
      "door",
      spaces.get(wall.right!),
      along2(middle, left, -wall.thickness / 2),
      scale2(left, -1),
      width,
    );
    join(a, b);
    if (wall.storey === 0 && wall.kind === "outside" && !a !== !b) entrances.push((a ?? b)!);
  }
  for (const stair of building.stairs) {
    if (!stair.flights.length) continue;
    const [foot, head] = endsOf(stair, lookups).map(({ space, at, away, width }, i) =>
      add(stair.id, i ? "head" : "foot", space, at, away, width)
    );
    join(foot, head);
  }
  return { of, entrances };
}
