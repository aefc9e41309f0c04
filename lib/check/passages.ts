import { along2, left2, scale2, type Vec2 } from "../geometry/vec2.ts";
import type { Space } from "../model/building.ts";
import type { Stair } from "../model/fabric.ts";
import { BODY_RADIUS } from "./blockers.ts";
import type { Lookups } from "./lookups.ts";
import { endsOf } from "./stairs.ts";

/** One end of a doorway or a stair, where it meets a room. */
export interface Passage {
  /** The id of the door, the archway or the stair. */
  readonly id: string;
  readonly kind: "door" | "foot" | "head";
  readonly stair: Stair | undefined;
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

const HIGHEST_SILL = 0.25; // m
const LOWEST_HEAD = 1.9; // m

/** Finds the doorways that a person fits through, and the ends of the stairs. */
export function passagesOf(lookups: Lookups): Passages {
  const { building, openings, spaces, elevationOf } = lookups;
  const of = new Map<Space, Passage[]>();
  const entrances: Passage[] = [];
  const add = (
    id: string,
    kind: Passage["kind"],
    room: Space | undefined,
    at: Vec2,
    inward: Vec2,
    width: number,
    stair?: Stair,
  ): Passage | undefined => {
    if (!room) return undefined;
    const passage: Passage = { id, kind, stair, room, at, inward, width, beyond: undefined };
    if (!of.get(room)?.push(passage)) of.set(room, [passage]);
    return passage;
  };
  const join = (a: Passage | undefined, b: Passage | undefined): void => {
    if (!a || !b) return;
    a.beyond = b;
    b.beyond = a;
  };
  for (const { id, opening: { kind, width, sill, height, onto }, wall, along, middle } of openings) {
    if (kind === "window") continue;
    const step = wall.base + sill - elevationOf(wall.storey);
    if (width < 2 * BODY_RADIUS || step > HIGHEST_SILL || step + height < LOWEST_HEAD) continue;
    const left = left2(along);
    const right = scale2(left, -1);
    const half = wall.thickness / 2;
    const a = add(id, "door", spaces.get(wall.left!), along2(middle, left, half), left, width);
    const b = add(id, "door", spaces.get((onto ?? wall.right)!), along2(middle, right, half), right, width);
    join(a, b);
    if (wall.storey !== 0 || wall.kind !== "outside") continue;
    if (!a !== !b) entrances.push((a ?? b)!);
    else if (a && b?.room.use === "porch") entrances.push(a, b);
  }
  for (const stair of building.stairs) {
    if (!stair.flights.length) continue;
    const [foot, head] = endsOf(stair, lookups).map(({ space, at, away, width }, i) =>
      add(stair.id, i ? "head" : "foot", space, at, away, width, stair)
    );
    join(foot, head);
  }
  return { of, entrances };
}
