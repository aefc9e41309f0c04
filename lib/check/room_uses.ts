import table from "../../data/room_needs.json" with { type: "json" };
import { areaOf } from "../geometry/polygon.ts";
import type { Building, Space } from "../model/building.ts";
import type { Furnishing } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import { isOutdoors, type RoomUse } from "../model/uses.ts";
import type { FaultKind, Faults } from "./faults.ts";
import { type Lookups, middleOfRoom } from "./lookups.ts";
import type { Passage, Passages } from "./passages.ts";

/** What a room needs to deserve its use. */
interface RoomNeeds {
  /** How wide it must be somewhere, in metres. */
  readonly width?: number;
  /** Its least floor area, in m². */
  readonly area?: number;
  /** Keys of the table's `fittings`. It must hold one type of each. */
  readonly fittings?: readonly string[];
  /** Whether each way into it, but from its own closet, must have a door. */
  readonly private?: boolean;
  /** The uses that must not be its only neighbours. */
  readonly notOnlyFrom?: readonly string[];
  /** The uses into which it must not open at all. */
  readonly neverInto?: readonly string[];
}

/** By use, from `data/room_needs.json`. */
export const ROOM_NEEDS: Readonly<Partial<Record<RoomUse, RoomNeeds>>> = table.rooms;

const FITTINGS: Readonly<Record<string, readonly string[]>> = table.fittings;
const AREA_TOLERANCE = 0.005; // m²

/** Reports rooms that are too small for their use, lack its fittings, or are entered in a way that does not suit it. */
export function checkRoomUses(lookups: Lookups, passages: Passages, faults: Faults): void {
  const { building } = lookups;
  // The first version promised none of this.
  if (building.generator === "0.1.0") return;
  const archways = new Set(building.openings.filter(({ kind }) => kind === "archway").map(({ id }) => id));
  const missingIn = missingFittings(building);
  for (const room of building.spaces) {
    const needs = ROOM_NEEDS[room.use];
    if (!needs) continue;
    const report = (kind: FaultKind, words: string, others: string[] = []): unknown =>
      faults.add(kind, room, others, middleOfRoom(lookups, room), `${room.id} (${room.use}) ${words}.`);
    const area = areaOf(room.outline);
    if (needs.area && area < needs.area - AREA_TOLERANCE) {
      report("undersized-room", `has ${area.toFixed(2)} m², and needs ${needs.area} m²`);
    }
    const missing = missingIn(room, needs.fittings ?? []);
    if (missing.length) report("missing-fitting", `has no ${missing.join(" and no ")}`);
    const wrong = wrongWayInto(needs, passages.of.get(room) ?? [], archways);
    if (wrong) report("bad-access", wrong.words, [wrong.way.id]);
  }
}

/**
 * Finds which of some fittings a room lacks. It finds none where the user has taken over from `furnish`: by not calling
 * it, by placing a piece in the room, or through the `furniture` options.
 */
function missingFittings({ furniture, options }: Building): (room: Space, fittings: readonly string[]) => string[] {
  const { rooms = {}, groups = {}, types = {}, without = [] } = options.furniture;
  const isLoose = ({ id }: Furnishing): boolean => id.startsWith("piece-");
  const isUsers = (piece: Furnishing): boolean => !isLoose(piece) && !piece.id.startsWith("fixture-");
  if (!furniture.some(isLoose) || Object.keys(groups).length > 0) return () => [];
  const heldIn = groupBy(furniture, ({ space }) => space);
  return ({ id, use }, fittings) => {
    const held = heldIn.get(id) ?? [];
    const missing = fittings.filter((fitting) => !held.some(({ kind }) => FITTINGS[fitting].includes(kind)));
    if (missing.length === 0 || rooms[use] || held.some(isUsers)) return [];
    return missing.filter((fitting) =>
      !FITTINGS[fitting].some((kind) => without.includes(kind) || Object.hasOwn(types, kind))
    );
  };
}

function wrongWayInto(
  { private: isPrivate, notOnlyFrom, neverInto }: RoomNeeds,
  ways: readonly Passage[],
  archways: ReadonlySet<string>,
): { way: Passage; words: string } | undefined {
  let onlyWay: Passage | undefined;
  let hasProperWay = false;
  for (const way of ways) {
    const beyond = way.beyond?.room;
    if (beyond && isPrivate && beyond.use !== "closet" && archways.has(way.id)) {
      return { way, words: `is open to ${beyond.id} (${beyond.use}), and needs a door` };
    }
    if (beyond && neverInto?.includes(beyond.use)) return { way, words: `opens into ${beyond.id} (${beyond.use})` };
    if (beyond && notOnlyFrom?.includes(beyond.use)) onlyWay ??= way;
    else if (!beyond || !isOutdoors(beyond.use)) hasProperWay = true;
  }
  if (!onlyWay || hasProperWay) return undefined;
  const { id, use } = onlyWay.beyond!.room;
  return { way: onlyWay, words: `can be entered only through rooms such as ${id} (${use})` };
}
