import type { Bounds2 } from "../../geometry/polygon.ts";
import { sumOf } from "../../model/lists.ts";
import { isWet } from "../../model/uses.ts";
import { INSIDE_WALL } from "../plan.ts";
import { misfit } from "../rooms/score.ts";
import {
  across,
  type Axis,
  boxArea,
  boxesAround,
  boxOn,
  common,
  drawn,
  gapBetween,
  lengthOn,
  overlaps,
  RIM,
  SAME,
  sharedSide,
  sizeOn,
  sliceOf,
} from "./boxes.ts";
import {
  DOORWAY,
  doorwayBetween,
  type Facade,
  type FloorLayout,
  type HouseRoom,
  measureBox,
  type Vacancy,
} from "./floor.ts";
import type { HouseRoomType, WantedRoom } from "./program.ts";

/** A place for a room in one of a layout's vacancies. */
export interface RoomPlace {
  readonly room: HouseRoom;
  readonly vacancy: Vacancy;
  /** What is left of the vacancy. */
  readonly rest: readonly Vacancy[];
  /** That of the room alone. */
  readonly cost: number;
  /** By how much it changes the likely cost of the whole floor. */
  readonly change: number;
}

/** The weights by which a room's place is judged, beside its size. They are on the scale of `misfit`. */
const COSTS = {
  doorFacing: { street: 0, side: 1.5, garden: 3, courtyard: Infinity, roof: Infinity },
  noGardenView: 0.5,
  notOverWetRoom: { bathroom: 8, ensuite: 4 },
  fromLivingPerMetre: 0.4,
  sliverBesideNotch: 1,
  /** For a rectangle that suits no room, and for each m² of it. */
  waste: 0.4,
  wastePerM2: 0.35,
  /** For each m² of a large rectangle that has no door to a hall, or no window. */
  remotePerM2: 0.04,
  darkPerM2: 0.1,
  /** How many times as much the first counts upstairs, where every room needs a hall. */
  remoteUpstairs: 4,
  /** For a small rectangle whose room would need a hall that it does not touch. */
  noDoorYet: 1.5,
  /** For each room with a window that the floor left is unlikely to hold. */
  crowded: 2.5,
};
/** The cuts that are tried for a room, as multiples of what fits it. */
const CUTS = { tighter: 0.85, near: [0.7, 1.5], mostOversize: 1.3, proportion: { wet: 1.6, dry: 1.3 } };
const LARGE = { area: 17, width: 2.6 }; // m² and m of a rectangle that is likely to divide well.
const HABITABLE = { width: 2.2, facade: 2.2, area: 9.5 }; // m, m, and m² for each room with a window.
const BEDROOM_FOR_A_DOOR = 8; // m² of cell for each room that a bedroom leads to, so that its bed keeps a wall.
const SLIVER = 0.65; // m. A narrower recess beside a notch is of no use.
const LEAST_REST = 0.6; // m. A room takes a thinner rest with it.
const STACKED = 0.17; // The share of a bathroom that must lie over a wet room for them to share their pipes.
const GARAGE = { length: 5.4, door: 2.9 }; // m
const NEAR = 2; // m from the entrance to the living room
const FRONT_DOOR = 1.6; // m of outside wall

/**
 * Gives the wanted rooms their places in turn. After each room, only the `kept` most promising layouts go on. Returns
 * those that are left at the end, the best first.
 */
export function placeRooms(starts: readonly FloorLayout[], wanted: readonly WantedRoom[], kept: number): FloorLayout[] {
  const all = typesOf(wanted);
  let layouts = starts.map((layout): FloorLayout => (
    { ...layout, vacancies: layout.vacancies.map(({ box, facades }) => vacancyOf(box, facades, layout, all)) }
  ));
  wanted.forEach(({ type, worth }, i) => {
    const later = wanted.slice(i + 1);
    const types = typesOf(later);
    const habitable = later.filter(({ type }) =>
      type.size.leastWidth >= HABITABLE.width || type.use === "kitchen"
    ).length;
    const best: { layout: FloorLayout; place?: RoomPlace; outlook: number }[] = [];
    const bar = (): number => best.length < kept ? Infinity : best[kept - 1].outlook;
    const offer = (layout: FloorLayout, outlook: number, place?: RoomPlace): void => {
      if (outlook >= bar() || best.some((other) => Math.abs(other.outlook - outlook) < SAME)) return;
      best.splice(best.findLastIndex((other) => other.outlook < outlook) + 1, 0, { layout, place, outlook });
      if (best.length > kept) best.pop();
    };
    for (const layout of layouts) {
      const likely = layout.cost + sumOf(layout.vacancies, ({ cost }) => cost);
      const holds = sumOf(layout.vacancies, ({ holds }) => holds);
      const crowding = (holds: number): number => COSTS.crowded * Math.max(0, habitable - holds);
      for (const vacancy of layout.vacancies) {
        for (const place of placesIn(layout, vacancy, type, types, () => bar() - likely)) {
          const left = holds - vacancy.holds + sumOf(place.rest, ({ holds }) => holds);
          offer(layout, likely + place.change + crowding(left), place);
        }
      }
      if (worth < Infinity) offer(layout, likely + worth + crowding(holds));
    }
    layouts = best.map(({ layout, place }) =>
      place ? withRoom(layout, place) : { ...layout, cost: layout.cost + worth }
    );
  });
  return layouts;
}

/** A layout with one more room. */
export function withRoom(layout: FloorLayout, { room, vacancy, rest, cost }: RoomPlace): FloorLayout {
  return {
    frame: layout.frame,
    halls: layout.halls,
    rooms: [...layout.rooms, room],
    vacancies: [...layout.vacancies.filter((other) => other !== vacancy), ...rest],
    cost: layout.cost + cost,
  };
}

/** The places in a vacancy where a room has a door and a fair size, and changes the cost by less than `limit()`. */
export function placesIn(
  layout: FloorLayout,
  vacancy: Vacancy,
  type: HouseRoomType,
  later: readonly HouseRoomType[],
  limit: () => number,
): RoomPlace[] {
  const { frame, rooms } = layout;
  const { box: whole, facades } = vacancy;
  const { size } = type;
  if (boxArea(whole) < size.leastArea || Math.min(sizeOn(whole, 0), sizeOn(whole, 1)) < size.leastWidth) return [];
  const parents = parentsOf(layout, whole, type);
  const standsAlone = type.kind === "garage";
  if (!parents.length && !standsAlone) return [];
  const places: RoomPlace[] = [];
  const offer = (box: Bounds2, axis: Axis): void => {
    const sizeCost = misfit(measureBox(box, facades, frame.notches), size);
    if (sizeCost - vacancy.cost >= limit()) return;
    let parent = -1;
    let cost = standsAlone ? 0 : Infinity;
    for (const index of parents) {
      const entry = type.enteredFrom.get(rooms[index].type.kind)!;
      if (entry >= cost || !doorwayBetween(box, rooms[index].box, frame)) continue;
      parent = index;
      cost = entry;
    }
    cost += sizeCost;
    if (cost - vacancy.cost >= limit()) return;
    cost += sitingCost(layout, type, box, facades);
    if (cost - vacancy.cost >= limit()) return;
    const rest = boxesAround(whole, box, axis).map((part) => vacancyOf(part, facades, layout, later));
    const change = cost - vacancy.cost + sumOf(rest, ({ cost }) => cost);
    places.push({ room: { type, box, alcoves: [], facades, parent }, vacancy, rest, cost, change });
  };
  offer(whole, 0);
  for (const axis of [0, 1] as const) cutsAlong(axis, vacancy, type, layout, offer);
  return places;
}

/** Offers the slices at both ends of a vacancy that are about a room's size, or the corners where they are too deep. */
function cutsAlong(
  axis: Axis,
  { box }: Vacancy,
  { size, use }: HouseRoomType,
  { frame }: FloorLayout,
  offer: (box: Bounds2, axis: Axis) => void,
): void {
  const other = across(axis);
  const length = sizeOn(box, axis);
  const depth = sizeOn(box, other);
  const walls = INSIDE_WALL + RIM;
  const fitting = Math.max(size.area / (depth - walls), size.width) + INSIDE_WALL + RIM / 2;
  const isNear = (width: number): boolean => width > CUTS.near[0] * fitting && width < CUTS.near[1] * fitting;
  const isSlender = (depth - walls) / (fitting - walls) > size.proportion;
  for (const way of [1, -1]) {
    const start = way > 0 ? box.min[axis] : box.max[axis];
    const slice = (width: number): void => {
      if (width < size.leastWidth + INSIDE_WALL || length - width < LEAST_REST) return;
      offer(sliceOf(box, axis, start, start + way * width), axis);
    };
    if ((depth - walls) * size.leastWidth < CUTS.mostOversize * size.mostArea) {
      slice(drawn(fitting));
      if (size.area > HABITABLE.area / 2) slice(drawn(CUTS.tighter * fitting));
      if (isNear(length / 2)) slice(drawn(length / 2));
      for (const notch of frame.notches) {
        if (!overlaps(notch, box)) continue;
        const near = way * ((way > 0 ? notch.min : notch.max)[axis] - start);
        const far = near + sizeOn(notch, axis);
        for (const width of [near, far, far + DOORWAY + RIM, near - DOORWAY]) {
          if (isNear(width)) slice(width);
        }
      }
    }
    if (!isSlender) continue;
    const short = Math.max(size.width, Math.sqrt(size.area / CUTS.proportion[isWet(use) ? "wet" : "dry"]));
    for (const width of [short, size.area / short]) {
      const frontage = drawn(width + walls);
      const inward = drawn(size.area / width + walls - RIM / 2);
      if (length - frontage < LEAST_REST || depth - inward < LEAST_REST) continue;
      offer(boxOn(axis, start, start + way * frontage, box.min[other], box.min[other] + inward), axis);
      offer(boxOn(axis, start, start + way * frontage, box.max[other] - inward, box.max[other]), axis);
    }
  }
}

/** The rooms beside a rectangle from which a room in it could be entered. A private room leads to one of each use. */
function parentsOf({ rooms }: FloorLayout, box: Bounds2, { use, enteredFrom }: HouseRoomType): number[] {
  const parents: number[] = [];
  for (let i = 0; i < rooms.length; i++) {
    const { type } = rooms[i];
    if (!sharedSide(box, rooms[i].box) || !enteredFrom.has(type.kind)) continue;
    const isPassage = type.use === "hall" || (type.use === "living" && use !== "storage");
    const own = isPassage ? [] : rooms.filter(({ parent }) => parent === i);
    const hasWall = type.use !== "bedroom" || (own.length + 1) * BEDROOM_FOR_A_DOOR <= boxArea(rooms[i].box);
    if (hasWall && own.every((other) => other.type.use !== use)) parents.push(i);
  }
  return parents;
}

/** What counts against a place, other than its size and its door. */
export function sitingCost(
  { frame: { notches, wetBelow }, rooms }: FloorLayout,
  type: HouseRoomType,
  box: Bounds2,
  facades: readonly Facade[],
): number {
  const { kind, use } = type;
  let cost = apartCost(type, box, rooms);
  for (const notch of notches) {
    if (overlaps(box, notch)) cost += use === "garage" || use === "hall" ? Infinity : sliverCost(box, notch);
  }
  if (kind === "entrance") {
    const living = rooms.find(({ type }) => type.kind === "living");
    const walk = living ? Math.max(0, gapBetween(box, living.box) - NEAR) : 0;
    return cost + streetCost(box, facades, FRONT_DOOR) + COSTS.fromLivingPerMetre * walk;
  }
  if (kind === "garage") {
    const short = sizeOn(box, 0) < sizeOn(box, 1) ? 0 : 1;
    const ends = facades.filter(({ along }) => along === short);
    return measureBox(box, facades, notches).length < GARAGE.length
      ? Infinity
      : cost + streetCost(box, ends, GARAGE.door);
  }
  if (
    kind === "living" && !facades.some((side) => side.faces === "garden" && lengthOn(box, side) >= HABITABLE.facade)
  ) {
    return cost + COSTS.noGardenView;
  }
  if (!wetBelow || use !== "bathroom") return cost;
  const stacked = sumOf(wetBelow, (wet) => overlaps(wet, box) ? boxArea(common(wet, box)) : 0);
  return cost + (stacked < STACKED * boxArea(box) ? COSTS.notOverWetRoom[kind === "ensuite" ? kind : "bathroom"] : 0);
}

/** The cost of a room's lying apart from those that it should be beside. */
export function apartCost({ beside }: HouseRoomType, box: Bounds2, rooms: readonly HouseRoom[]): number {
  let cost = 0;
  for (const [kind, apart] of beside) {
    const other = rooms.find(({ type }) => type.kind === kind);
    if (other && !sharedSide(box, other.box)) cost += apart;
  }
  return cost;
}

/** The cost of the best outside wall that a room has for a door from the street, which needs `width`. */
function streetCost(box: Bounds2, facades: readonly Facade[], width: number): number {
  let least = Infinity;
  for (const side of facades) if (lengthOn(box, side) >= width) least = Math.min(least, COSTS.doorFacing[side.faces]);
  return least;
}

/** A notch should leave no narrow recess beside it, and take no narrow bite. */
function sliverCost(box: Bounds2, notch: Bounds2): number {
  const axis = sizeOn(notch, 0) > sizeOn(notch, 1) ? 0 : 1;
  const widths = [notch.min[axis] - box.min[axis], box.max[axis] - notch.max[axis], sizeOn(common(box, notch), axis)];
  return COSTS.sliverBesideNotch * widths.filter((width) => width > SAME && width < SLIVER).length;
}

/** A rectangle of free floor, with what it is likely to cost when the rooms that come `later` have chosen. */
export function vacancyOf(
  box: Bounds2,
  facades: readonly Facade[],
  { frame, halls, rooms }: FloorLayout,
  later: readonly HouseRoomType[],
): Vacancy {
  const measures = measureBox(box, facades, frame.notches);
  const { floorArea, width, length, facade } = measures;
  let frontage = 0;
  for (let i = 0; i < halls.length; i++) {
    const door = doorwayBetween(box, rooms[i].box, frame);
    if (door) frontage += door.to - door.from;
  }
  const isLit = facade >= HABITABLE.facade;
  const fits = width >= HABITABLE.width && isLit ? Math.floor(width * length / HABITABLE.area + 0.25) : 0;
  const holds = frame.wetBelow ? Math.min(fits, frontage ? 1 + Math.floor(frontage / (2 * DOORWAY)) : 0) : fits;
  if (floorArea >= LARGE.area && width >= LARGE.width) {
    const remote = frontage ? 0 : COSTS.remotePerM2 * (frame.wetBelow ? COSTS.remoteUpstairs : 1);
    return { box, facades, holds, cost: floorArea * (remote + (isLit ? 0 : COSTS.darkPerM2)) };
  }
  let cost = COSTS.waste + COSTS.wastePerM2 * (floorArea || boxArea(box) / 2);
  for (const { size, enteredFrom } of later) {
    if (width < size.leastWidth) continue;
    const needsHall = !frontage && enteredFrom.get("hall") === 0;
    cost = Math.min(cost, misfit(measures, size) + (needsHall ? COSTS.noDoorYet : 0));
  }
  return { box, facades, holds, cost };
}

function typesOf(rooms: readonly WantedRoom[]): HouseRoomType[] {
  return rooms.map(({ type }) => type).filter(({ kind }, i, types) => types[i - 1]?.kind !== kind);
}
