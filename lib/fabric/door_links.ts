import { distanceToRing } from "../geometry/polygon.ts";
import { sortedBy } from "../geometry/sorted.ts";
import { along2, distance2, distanceToSegment, lerp2, type Vec2 } from "../geometry/vec2.ts";
import type { Building, Space } from "../model/building.ts";
import type { Wall } from "../model/fabric.ts";
import { cheapestFirst, flatMap } from "../model/lists.ts";
import type { RoomUse } from "../model/uses.ts";
import {
  besideWall,
  type DoorSite,
  doorSiteFinder,
  JAMB,
  landingsOf,
  lengthOf,
  NARROWEST_DOOR,
  onLanding,
} from "./door_sites.ts";
import { type Layout, type StairEnd, wallsBySpace } from "./layouts.ts";
import { holdsRisers } from "./shafts.ts";

/** Cuts a way into `room` at a site, and says whether it could. */
export type DoorCutter = (site: DoorSite, room: Space) => boolean;

const CIRCULATION: readonly RoomUse[] = ["corridor", "hall", "lobby"];
const WITH_EXITS: readonly RoomUse[] = ["lobby", "corridor", "shop", "stair", "workshop"];
const COMFORTABLE = 0.8 + 2 * JAMB; // m. A shorter site is a last resort.
const LANDING_REACH = 1; // m from the middle of a landing
// How unwelcome it is to walk through a room to reach another.
const PRIVACY: Partial<Record<RoomUse, number>> = {
  corridor: 0,
  hall: 0,
  lobby: 0,
  living: 1,
  dining: 1,
  basement: 1,
  workshop: 1,
  kitchen: 2,
  office: 2,
  shop: 2,
  meeting: 3,
  bedroom: 4,
  garage: 4,
  storage: 5,
  stair: 6,
  plant: 7,
  bathroom: 9,
  toilets: 9,
  closet: 20,
};

/** Whether a space is a corridor, a hall or a lobby. */
export function isCirculation({ use }: Space): boolean {
  return CIRCULATION.includes(use);
}

/** Decides which spaces of a layout open into which, and to the outdoors, so that every one can be reached. */
export function linkSpaces(
  layout: Layout,
  { shafts, type }: Building,
  liftDoors: readonly Vec2[],
  cut: DoorCutter,
): void {
  const sitesIn = doorSiteFinder(layout, shafts), wallsOf = wallsBySpace(layout.walls);
  const rooms = new Map(layout.spaces.filter((space) => !holdsRisers(space, shafts)).map((space) => [space.id, space]));
  const beyond = (wall: Wall, room: Space): Space | undefined =>
    rooms.get((wall.left === room.id ? wall.right : wall.left)!);
  const bestFirst = (room: Space, sites: DoorSite[]): DoorSite[] => {
    const ends = room.use === "stair" ? layout.stairs.get(room.id) : undefined;
    // The far corners of a stair's space may be cut off from its landings.
    const detour = (site: DoorSite): number =>
      Math.max(LANDING_REACH, Math.min(...ends!.map((end) => distanceToLanding(site, end))));
    return ends ? sortedBy(longestFirst(sites), (a, b) => detour(a) - detour(b)) : longestFirst(sites);
  };
  const sitesOf = (room: Space, accepts: (other: Space) => boolean): DoorSite[] => {
    const sites: DoorSite[] = [];
    for (const wall of wallsOf.get(room.id) ?? []) {
      const other = beyond(wall, room);
      if (other && other.use !== "lift" && accepts(other)) { for (const site of sitesIn(wall)) sites.push(site); }
    }
    return sites.length > 1 ? bestFirst(room, sites) : sites;
  };

  const parents = new Map<Space, Space>(), entered = new Set<Space>(), linked = new Map<Space, Space[]>();
  const groupOf = (space: Space): Space => {
    const parent = parents.get(space);
    if (!parent) return space;
    const group = groupOf(parent);
    if (group !== parent) parents.set(space, group);
    return group;
  };
  const link = (site: DoorSite, room: Space): boolean => {
    if (!cut(site, room)) return false;
    const a = groupOf(site.left), b = groupOf(site.right!);
    if (a !== b) parents.set(a, b);
    if (!linked.get(site.left)?.push(site.right!)) linked.set(site.left, [site.right!]);
    entered.add(room);
    return true;
  };

  for (const room of rooms.values()) {
    const passage = (other: Space): boolean => isCirculation(other) && other.dwelling === room.dwelling;
    const planned = (other: Space): boolean => other.id === room.enteredFrom && other.use !== "closet";
    const unlinked = (other: Space): boolean =>
      !linked.get(room)?.includes(other) && !linked.get(other)?.includes(room);
    const landings = room.use === "stair" ? landingsOf(layout.stairs.get(room.id) ?? []) : [];
    const underLiftDoor = ({ wall }: DoorSite): boolean =>
      liftDoors.some((at) => distanceToSegment(at, wall.from, wall.to) < wall.thickness);
    if (room.use === "lift" && sitesOf(room, passage).some((site) => underLiftDoor(site) && link(site, room))) continue;
    if (landings.length > 1) {
      for (const end of landings) {
        const sites = sitesOf(room, (other) => passage(other) || planned(other)).map((site) => onLanding(site, end));
        bestFirst(room, sites).some((site) => lengthOf(site) > NARROWEST_DOOR && link(site, room));
      }
    } else if (room.enteredFrom) {
      sitesOf(room, (other) => planned(other) && unlinked(other)).some((site) => link(site, room));
    }
    if (isCirculation(room)) {
      for (const site of sitesOf(room, passage)) if (unlinked(beyond(site.wall, room)!)) link(site, room);
    } else if (!entered.has(room)) {
      sitesOf(room, (other) => passage(other) && unlinked(other)).some((site) =>
        lengthOf(site) >= COMFORTABLE && link(site, room)
      );
    }
  }

  // What is still apart is joined by the least intrusive doors, as in a minimum spanning tree.
  const apart = (a: Space, b: Space): boolean => groupOf(a) !== groupOf(b);
  const bridges = parents.size === rooms.size - 1 ? [] : flatMap(
    [...rooms.values()],
    (room) =>
      sitesOf(room, (other) => apart(room, other)).map((site) => ({ site, room, cost: costOf(site, room, entered) })),
  ).sort((a, b) => a.cost - b.cost);
  for (const { site, room } of bridges) if (apart(site.left, site.right!)) link(site, room);

  if (layout.storey.level !== 0) return;
  const onStreet = ({ kind, from, to, thickness }: Wall): boolean =>
    kind === "outside" && distanceToRing(layout.storey.outline.outer, lerp2(from, to, 0.5)) < thickness;
  const reached = new Set<Space>(), isCommon = (room: Space): boolean => room.dwelling === undefined;
  const rank = (room: Space): number =>
    room.use === "lobby" ? -1 : (PRIVACY[room.use] ?? 9) + (isCommon(room) ? 0 : 10);

  for (const room of cheapestFirst([...rooms.values()], rank)) {
    const exit = type === "house" ? room.use === "garage" : WITH_EXITS.includes(room.use);
    if (room.use === "lift" || (reached.has(groupOf(room)) && !exit)) continue;
    const sites = bestFirst(room, flatMap((wallsOf.get(room.id) ?? []).filter(onStreet), sitesIn));
    if (sites.some((site) => lengthOf(site) >= COMFORTABLE && cut(site, room))) reached.add(groupOf(room));
  }
}

function longestFirst(sites: DoorSite[]): DoorSite[] {
  return sortedBy(sites, (a, b) => Math.round(1000 * (lengthOf(b) - lengthOf(a))));
}

function distanceToLanding({ wall, low, high }: DoorSite, { at, away, stair }: StairEnd): number {
  return distance2(besideWall(wall, (low + high) / 2, 0, 0), along2(at, away, stair.flights[0].width / 2));
}

function costOf(site: DoorSite, room: Space, entered: ReadonlySet<Space>): number {
  const from = site.left === room ? site.right! : site.left;
  const frontDoor = from.dwelling === undefined && isCirculation(from);
  const trespass = from.dwelling === room.dwelling ? 0 : frontDoor ? 12 + (PRIVACY[room.use] ?? 0) : 40;
  return trespass + (PRIVACY[from.use] ?? 9) + (entered.has(room) ? 0.5 * (PRIVACY[room.use] ?? 0) + 1 : 0) +
    (entered.has(from) || isCirculation(from) ? 0 : 2) + (lengthOf(site) < COMFORTABLE ? 3 : 0) - lengthOf(site) / 100;
}
