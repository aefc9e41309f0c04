import { distanceToRing } from "../geometry/polygon.ts";
import { sortedBy } from "../geometry/sorted.ts";
import { along2, distance2, distanceToSegment, lerp2, type Vec2 } from "../geometry/vec2.ts";
import type { Building, Space, Way } from "../model/building.ts";
import type { Wall } from "../model/fabric.ts";
import { cheapestFirst, flatMap } from "../model/lists.ts";
import { isOutdoors, type RoomUse } from "../model/uses.ts";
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

/** Cuts a way into `room` at a site, and says whether it could. Without `way`, the two rooms decide its kind. */
export type DoorCutter = (site: DoorSite, room: Space, way?: Way<string>) => boolean;

/** A way, with the space that lists it. */
export interface PlannedWay {
  readonly room: Space;
  readonly way: Way<string>;
}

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
  openOffice: 1,
  kitchen: 2,
  kitchenette: 2,
  utility: 3,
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
  wc: 9,
  closet: 20,
};

/** Whether a space is a corridor, a hall or a lobby. */
export function isCirculation({ use }: Space): boolean {
  return CIRCULATION.includes(use);
}

/**
 * Decides which spaces of a layout open into which, and to the outdoors, so that every one can be reached. Returns the
 * planned ways for which no wall had room.
 */
export function linkSpaces(
  layout: Layout,
  building: Building,
  liftDoors: readonly Vec2[],
  cut: DoorCutter,
): PlannedWay[] {
  const linker = new Linker(layout, building, liftDoors, cut);
  const unmade = linker.makePlannedWays();
  linker.openOntoPassages();
  linker.joinWhatIsApart();
  linker.openOntoDecks();
  if (layout.storey.level === 0) linker.addEntrances();
  return unmade;
}

/** The steps of `linkSpaces`, and what they know of the doors so far. */
class Linker {
  readonly #layout: Layout;
  readonly #house: boolean;
  readonly #liftDoors: readonly Vec2[];
  readonly #cut: DoorCutter;
  readonly #sitesIn: (wall: Wall) => DoorSite[];
  readonly #wallsOf: Map<string, Wall[]>;
  /** By id, the indoor spaces that people enter, and the outdoor ones. */
  readonly #rooms = new Map<string | undefined, Space>();
  readonly #decks = new Map<string | undefined, Space>();
  /** A forest in which rooms that are connected share a root. */
  readonly #parents = new Map<Space, Space>();
  readonly #linked = new Map<Space, Space[]>();
  /** The spaces that have a door of their own, and the rooms that have one to the street or a porch. */
  readonly #entered = new Set<Space>();
  readonly #onStreet = new Set<Space>();

  constructor(layout: Layout, { shafts, type }: Building, liftDoors: readonly Vec2[], cut: DoorCutter) {
    this.#layout = layout;
    this.#house = type === "house";
    this.#liftDoors = liftDoors;
    this.#cut = cut;
    this.#sitesIn = doorSiteFinder(layout, shafts);
    this.#wallsOf = wallsBySpace(layout.walls);
    for (const space of layout.spaces) {
      if (isOutdoors(space.use)) this.#decks.set(space.id, space);
      else if (!holdsRisers(space, shafts)) this.#rooms.set(space.id, space);
    }
  }

  /** Outside doors come first, because they have the fewest ways to be hung. */
  makePlannedWays(): PlannedWay[] {
    const ways = flatMap(this.#layout.spaces, (room) => room.ways?.map((way) => ({ room, way })) ?? []);
    const isInside = ({ room, way }: PlannedWay): boolean => this.#rooms.has(room.id) && this.#rooms.has(way.to);
    return [
      ...ways.filter((each) => !isInside(each) && !this.#makeOutsideWay(each)),
      ...ways.filter((each) => isInside(each) && !this.#makeInsideWay(each)),
    ];
  }

  #makeOutsideWay({ room, way }: PlannedWay): boolean {
    const indoors = this.#rooms.get(room.id) ?? this.#rooms.get(way.to);
    const deck = this.#decks.get(room.id) ?? this.#decks.get(way.to);
    // The street needs no door from a porch, and a furnace closet has its own.
    if (!indoors || (!deck && way.to !== undefined)) return true;
    // Storeys that share a plan with the ground floor have no street.
    if (!deck && this.#layout.storey.level !== 0) return true;
    const sites = deck ? this.#outsideSites(indoors).filter(({ right }) => right === deck) : this.#streetSites(indoors);
    return nearestFirst(sites, way.near).some((site) => this.#linkOutside(site, way));
  }

  #makeInsideWay({ room, way }: PlannedWay): boolean {
    const pair = [room, this.#rooms.get(way.to)!];
    const [from, into] = opennessOf(pair[0]) > opennessOf(pair[1]) ? pair : pair.toReversed();
    if (this.#areLinked(from, into)) return true;
    const sites = nearestFirst(this.#sitesOf(into, (other) => other === from), way.near);
    if (into.use === "lift" && sites.some((site) => this.#isUnderLiftDoor(site) && this.#link(site, into))) return true;
    if (way.kind === "open") return sites.filter((site) => this.#link(site, into, way)).length > 0;
    if (this.#landingsOf(into).length > 1) return this.#linkLandings(into, (other) => other === from, way);
    return sites.some((site) => this.#link(site, into, way));
  }

  /** Gives a door from a corridor, a hall or a lobby to each room that the plan has not connected. */
  openOntoPassages(): void {
    const plannedGroups = new Map([...this.#linked.keys()].map((room) => [room, this.#groupOf(room)]));
    for (const room of this.#rooms.values()) {
      const isPassage = (other: Space): boolean => isCirculation(other) && other.dwelling === room.dwelling;
      const isNamed = (other: Space): boolean => other.id === room.enteredFrom && other.use !== "closet";
      const isUnlinked = (other: Space): boolean => !this.#areLinked(room, other);
      const isWanted = (other: Space): boolean =>
        isPassage(other) && isUnlinked(other) &&
        (!plannedGroups.has(room) || plannedGroups.get(room) !== plannedGroups.get(other));
      const link = (site: DoorSite): boolean => this.#link(site, room);
      if (room.use === "lift" && !this.#entered.has(room)) {
        if (this.#sitesOf(room, isPassage).some((site) => this.#isUnderLiftDoor(site) && link(site))) continue;
      }
      if (this.#landingsOf(room).length > 1) {
        if (!plannedGroups.has(room)) this.#linkLandings(room, (other) => isPassage(other) || isNamed(other));
      } else if (room.enteredFrom) {
        this.#sitesOf(room, (other) => isNamed(other) && isUnlinked(other)).some(link);
      }
      if (isCirculation(room)) {
        for (const site of this.#sitesOf(room, isWanted)) if (!this.#areLinked(site.left, site.right!)) link(site);
      } else if (!this.#entered.has(room) && !plannedGroups.has(room)) {
        this.#sitesOf(room, isWanted).some((site) => lengthOf(site) >= COMFORTABLE && link(site));
      }
    }
  }

  /** Joins what is still apart by the least intrusive doors, as in a minimum spanning tree. */
  joinWhatIsApart(): void {
    if (this.#parents.size === this.#rooms.size - 1) return;
    const areApart = (a: Space, b: Space): boolean => this.#groupOf(a) !== this.#groupOf(b);
    const bridges = flatMap([...this.#rooms.values()], (room) =>
      this.#sitesOf(room, (other) => areApart(room, other))
        .map((site) => ({ site, room, cost: costOf(site, room, this.#entered) })));
    for (const { site, room } of bridges.sort((a, b) => a.cost - b.cost)) {
      if (areApart(site.left, site.right!)) this.#link(site, room);
    }
  }

  /** Gives each balcony, terrace and porch that has no door one from the least private room beside it. */
  openOntoDecks(): void {
    for (const deck of this.#decks.values()) {
      if (this.#entered.has(deck)) continue;
      const rooms = [...this.#rooms.values()].filter((room) => room.dwelling === deck.dwelling && room.use !== "lift");
      const ranked = cheapestFirst(rooms, (room) => room.id === deck.enteredFrom ? -1 : privacyOf(room));
      flatMap(ranked, (room) => this.#outsideSites(room))
        .some((site) => site.right === deck && this.#linkOutside(site));
    }
  }

  /** Gives the ground floor an entrance if it has none, a garage its door, and a block its exits. */
  addEntrances(): void {
    const reached = new Set(
      [...this.#onStreet].filter(({ use }) => use !== "garage").map((room) => this.#groupOf(room)),
    );
    const rank = (room: Space): number =>
      room.use === "lobby" ? -1 : privacyOf(room) + (room.dwelling === undefined ? 0 : 10);
    for (const room of cheapestFirst([...this.#rooms.values()], rank)) {
      const needsOwn = this.#house ? room.use === "garage" : WITH_EXITS.includes(room.use);
      if (room.use === "lift" || this.#onStreet.has(room) || (reached.has(this.#groupOf(room)) && !needsOwn)) continue;
      const isMade = this.#streetSites(room).some((site) => lengthOf(site) >= COMFORTABLE && this.#linkOutside(site));
      if (isMade) reached.add(this.#groupOf(room));
    }
  }

  #linkLandings(stair: Space, accepts: (other: Space) => boolean, way?: Way<string>): boolean {
    return this.#landingsOf(stair).filter((end) => {
      const sites = this.#sitesOf(stair, accepts).map((site) => onLanding(site, end));
      return this.#bestFirst(stair, sites).some((site) =>
        lengthOf(site) > NARROWEST_DOOR && this.#link(site, stair, way)
      );
    }).length > 0;
  }

  #link(site: DoorSite, room: Space, way?: Way<string>): boolean {
    if (!this.#cut(site, room, way)) return false;
    const [left, right] = [site.left, site.right!];
    if (this.#groupOf(left) !== this.#groupOf(right)) this.#parents.set(this.#groupOf(left), this.#groupOf(right));
    if (!this.#linked.get(left)?.push(right)) this.#linked.set(left, [right]);
    if (!this.#linked.get(right)?.push(left)) this.#linked.set(right, [left]);
    this.#entered.add(room);
    return true;
  }

  #linkOutside(site: DoorSite, way?: Way<string>): boolean {
    if (!this.#cut(site, site.left, way)) return false;
    if (site.right) this.#entered.add(site.right);
    if (!site.right || site.right.use === "porch") this.#onStreet.add(site.left);
    return true;
  }

  #areLinked(one: Space, other: Space): boolean {
    return this.#linked.get(one)?.includes(other) ?? false;
  }

  #groupOf(space: Space): Space {
    const parent = this.#parents.get(space);
    if (!parent) return space;
    const group = this.#groupOf(parent);
    if (group !== parent) this.#parents.set(space, group);
    return group;
  }

  #landingsOf({ id, use }: Space): StairEnd[] {
    return use === "stair" ? landingsOf(this.#layout.stairs.get(id) ?? []) : [];
  }

  #isUnderLiftDoor({ wall }: DoorSite): boolean {
    return this.#liftDoors.some((at) => distanceToSegment(at, wall.from, wall.to) < wall.thickness);
  }

  #sitesOf(room: Space, accepts: (other: Space) => boolean): DoorSite[] {
    const sites = flatMap(this.#wallsOf.get(room.id) ?? [], (wall) => {
      const other = this.#rooms.get(wall.left === room.id ? wall.right : wall.left);
      return other && other.use !== "lift" && accepts(other) ? this.#sitesIn(wall) : [];
    });
    return this.#bestFirst(room, sites);
  }

  #outsideSites(room: Space): DoorSite[] {
    const walls = (this.#wallsOf.get(room.id) ?? []).filter(({ kind }) => kind === "outside");
    return this.#bestFirst(room, flatMap(walls, this.#sitesIn));
  }

  /** A courtyard is no street, and neither is a terrace. */
  #streetSites(room: Space): DoorSite[] {
    return this.#outsideSites(room).filter(({ wall: { from, to, thickness }, right }) =>
      (!right || right.use === "porch") &&
      distanceToRing(this.#layout.storey.outline.outer, lerp2(from, to, 0.5)) < thickness
    );
  }

  #bestFirst(room: Space, sites: DoorSite[]): DoorSite[] {
    if (sites.length < 2) return sites;
    const ends = room.use === "stair" ? this.#layout.stairs.get(room.id) : undefined;
    // The far corners of a stair's space may be cut off from its landings.
    const detour = (site: DoorSite): number =>
      Math.max(LANDING_REACH, Math.min(...ends!.map((end) => distanceToLanding(site, end))));
    return ends ? sortedBy(longestFirst(sites), (a, b) => detour(a) - detour(b)) : longestFirst(sites);
  }
}

function privacyOf({ use }: Space): number {
  return PRIVACY[use] ?? 9;
}

/** A planned door belongs to the less open of its two rooms, whichever lists it: it takes its size from that one. */
function opennessOf(room: Space): number {
  if (room.use === "lift" || room.use === "stair") return room.use === "lift" ? -200 : -100;
  return (isCirculation(room) && room.dwelling === undefined ? 0.5 : 0) - privacyOf(room);
}

function nearestFirst(sites: DoorSite[], point: Vec2 | undefined): DoorSite[] {
  if (!point) return sites;
  const endOf = ({ wall }: DoorSite, offset: number): Vec2 => besideWall(wall, offset, 0, 0);
  return cheapestFirst(
    sites,
    (site) =>
      distanceToSegment(point, endOf(site, site.low), endOf(site, site.high)) + (lengthOf(site) < COMFORTABLE ? 1 : 0),
  );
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
