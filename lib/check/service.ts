import { boxOutline } from "../geometry/frame.ts";
import { centroidOf, contains } from "../geometry/polygon.ts";
import { flatten, lift } from "../geometry/vec3.ts";
import type { Vent } from "../model/air.ts";
import type { Space } from "../model/building.ts";
import { needsVent, type RoomUse } from "../model/uses.ts";
import type { Faults } from "./faults.ts";
import type { Lookups } from "./lookups.ts";
import { overlaps } from "./plates.ts";

const EXTRACT_IS_ENOUGH: ReadonlySet<RoomUse> = new Set(["bathroom", "toilets", "kitchen", "hall", "corridor"]);
const AT_ROOM = 0.045; // m from a room within which its vent must lie.

/** Reports rooms that need a vent and have none, and storeys of a house without a return. */
export function checkService({ building, spaces, elevationOf }: Lookups, vents: readonly Vent[], faults: Faults): void {
  const served = new Set<Space>(), returns = new Set<number>();
  for (const vent of vents) {
    const room = spaces.get(vent.space!);
    if (!room || !opensInto(vent, room, elevationOf(room.storey))) continue;
    if (vent.system === "supply" || vent.system === "outdoor" || EXTRACT_IS_ENOUGH.has(room.use)) served.add(room);
    if (vent.system === "return") returns.add(room.storey);
  }
  for (const room of building.spaces) {
    if (served.has(room) || !needsVent(room.use)) continue;
    const at = lift(centroidOf(room.outline.outer), elevationOf(room.storey));
    const wanted = EXTRACT_IS_ENOUGH.has(room.use) ? "vent" : "supply vent";
    faults.add("room-without-vent", room, [], at, `${room.id} (${room.use}) has no ${wanted}.`);
  }
  if (building.type !== "house") return;
  for (const { id, level, kind, name, outline, elevation } of building.storeys) {
    if (kind !== "floor" || returns.has(level)) continue;
    const at = lift(centroidOf(outline.outer), elevation);
    faults.add("storey-without-return", { id, storey: level }, [], at, `${name} has no return vent.`);
  }
}

function opensInto({ body }: Vent, { outline, height }: Space, floor: number): boolean {
  const { centre, size, angle } = body;
  if (centre[2] - size[2] / 2 > floor + height + AT_ROOM || centre[2] + size[2] / 2 < floor - AT_ROOM) return false;
  return contains(outline, flatten(centre)) ||
    overlaps(boxOutline({ centre, size: [size[0] + AT_ROOM, size[1] + AT_ROOM, 0], angle }), outline);
}
