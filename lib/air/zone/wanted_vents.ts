import { areaOf } from "../../geometry/polygon.ts";
import { sortedBy } from "../../geometry/sorted.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import type { Space } from "../../model/building.ts";
import { flatMap } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import type { Outlet } from "../../routing/tracks/branches.ts";
import type { RoomAir } from "../needs.ts";
import type { Works } from "../works.ts";
import type { Floor } from "./obstacles.ts";
import type { RoomSearch } from "./room_search.ts";
import { ceilingWishes, floorWishes, onTrunk } from "./wishes.ts";
import { RANGE, type Spot, type Zone } from "./zone.ts";

/** A vent that still needs a place. */
export interface Wanted extends Pick<Spot, "room" | "flow" | "neck" | "face"> {
  readonly wish: Vec2;
  readonly search: RoomSearch;
  readonly outlet: Outlet;
  /** Its room's air, if it is the first vent there: its track should be wide enough for the others to join. */
  readonly leads?: number;
}

const NECK_VELOCITY = 2.5; // m/s
const NECKS = [0.2, 0.25, 0.3, 0.35, 0.4]; // m
const LAY_IN = 0.595; // m, the face of a diffuser in a ceiling of 600 mm tiles.
const TILED: readonly RoomUse[] = ["office", "meeting", "shop", "lobby"];
const MOST_AREA = 40; // m² of floor for one supply vent.
const RIM = 0.04; // m

/**
 * The vents that a storey's air calls for. Corridors go first, for their vents must sit on a trunk, and then small
 * rooms, which have the least choice.
 */
export function wantedVents(
  works: Works,
  { net, layer, rules }: Zone,
  floor: Floor,
  air: readonly RoomAir[],
  searchIn: (room: Space) => RoomSearch,
): Wanted[] {
  const { system, mount, mostFlow, width, open } = rules, supplies = system === "supply";
  const capacityOf = (width: number): number => works.sizer.capacity({ width, height: layer.height });
  const reach = width / 2 + net.spacing.collar;
  const served = air.map((each) => ({ room: each.room, total: each[system] })).filter(({ total }) => total > 0);
  const rank = ({ room, total }: (typeof served)[number]): number => onTrunk(room) ? 0 : total;
  return flatMap(sortedBy(served, (a, b) => rank(a) - rank(b)), ({ room, total }) => {
    const count = Math.ceil(Math.max(total / mostFlow, supplies ? areaOf(room.outline) / MOST_AREA : 0) - 1e-9);
    const flow = total / count, search = searchIn(room);
    const neck = Math.min(width, NECKS.find((side) => flow <= side * side * NECK_VELOCITY) ?? width);
    const face = works.building.type !== "house" && TILED.includes(room.use) ? LAY_IN : neck + 2 * RIM;
    const outlet = { width, range: RANGE, reach, axis: search.axis, open, flow, capacityOf, mostWalls: Infinity };
    const wishes = mount === "floor" ? floorWishes(floor, room, count) : ceilingWishes(floor, room, count, supplies);
    return wishes.map((wish, i) => ({
      room: floor.spaces.indexOf(room),
      flow,
      neck,
      face,
      wish,
      search,
      outlet,
      leads: i || onTrunk(room) ? undefined : total,
    }));
  });
}
