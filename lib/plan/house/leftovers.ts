import type { Bounds2 } from "../../geometry/polygon.ts";
import { cheapest, flatMap, sumOf } from "../../model/lists.ts";
import { misfit } from "../rooms/score.ts";
import { across, boxArea, boxesAround, joined, middleOn, SAME, sharedSide, sizeOn, sliceOf } from "./boxes.ts";
import { DOORWAY, doorwayBetween, type FloorLayout, type HouseRoom, measureBox, type Vacancy } from "./floor.ts";
import type { HouseCore } from "./core.ts";
import { placesIn, vacancyOf, withRoom } from "./place_rooms.ts";
import type { HouseRoomType, SpareRoom } from "./program.ts";
import { holdsThings, isStoreTooMany, LARGEST_STORE } from "./stores.ts";
import { garageDoorOf } from "./ways.ts";

/** One thing to do with a vacancy, and by how much it changes the likely cost of the floor. */
interface Remedy {
  readonly change: number;
  readonly apply: () => FloorLayout;
}

// On the scale of `misfit`.
const COSTS = {
  hallPerM2: 0.12,
  alcove: 0.2,
  hallAlcovePerM2: 0.25,
  deadEnd: 1.5,
  scrap: 0.6,
  scrapPerM2: 1.5,
  repeat: 0.5,
};
const WORTH_A_DOOR = 5; // m². A larger vacancy chooses its room before the hall is trimmed.
const PASSABLE = 0.95; // m between centrelines, the narrowest way into an alcove.
const DOOR_SPARE = 0.1; // m of hall that are kept past its last door.
const SHORTEST_TRIM = 0.7; // m
const MANY_ROOMS = 12; // On a floor with more, it counts for less that a kind of room repeats.
const ONE_A_FLOOR = ["dining", "utility", "wc", "pantry"];

/**
 * Finds a use for the floor that the wanted rooms left: a spare room, or more floor for the room beside it. The dead
 * ends of the halls are given up too. What nothing can use stays out of the rooms, and joins them as a scrap.
 * A footprint leaves more and larger rectangles than an outline that was drawn around its rooms, so there the stores
 * are held to a size and a number.
 */
export function withLeftoversUsed(
  placed: FloorLayout,
  core: HouseCore,
  hallLength: number,
  spare: readonly SpareRoom[],
  limitsStores: boolean,
): FloorLayout {
  const trimmed = withHallsTrimmed(filled(placed, spare, WORTH_A_DOOR, limitsStores), core, hallLength);
  const layout = filled(withVacanciesTidied(trimmed), spare, 0, limitsStores);
  const halls = sumOf(layout.rooms.slice(0, layout.halls.length), ({ box }) => boxArea(box));
  const scraps = sumOf(layout.vacancies, ({ box }) => COSTS.scrap + COSTS.scrapPerM2 * boxArea(box));
  return { ...layout, cost: layout.cost + COSTS.hallPerM2 * halls + scraps };
}

function filled(
  start: FloorLayout,
  spare: readonly SpareRoom[],
  leastArea: number,
  limitsStores: boolean,
): FloorLayout {
  const types = spare.map(({ type }) => type);
  const stuck = new Set<Vacancy>();
  let layout = start;
  for (;;) {
    const open = layout.vacancies.filter((vacancy) => !stuck.has(vacancy) && boxArea(vacancy.box) >= leastArea);
    const vacancy = cheapest(open, ({ box }) => -boxArea(box));
    if (!vacancy) return layout;
    let best = cheapest(mergers(layout, vacancy, limitsStores), ({ change }) => change);
    const bare = { ...vacancy, cost: 0 };
    let hasRealRoom = false;
    for (const { type, cost } of spare) {
      const isLimited = limitsStores && holdsThings(type);
      // The stores come last in the table, and take no slice of a large rectangle that has found a better use.
      if (isLimited && (isStoreTooMany(layout, type) || (hasRealRoom && boxArea(vacancy.box) > LARGEST_STORE))) {
        continue;
      }
      const extra = cost + repeatCost(layout, type);
      if (extra >= (best?.change ?? Infinity)) continue;
      for (const place of placesIn(layout, bare, type, types, () => (best?.change ?? Infinity) - extra)) {
        if (place.change + extra >= (best?.change ?? Infinity)) continue;
        if (isLimited && boxArea(place.room.box) > LARGEST_STORE) continue;
        hasRealRoom ||= !holdsThings(type);
        const before = layout;
        best = {
          change: place.change + extra,
          apply: () => withRoom(before, { ...place, vacancy, cost: place.cost + extra }),
        };
      }
    }
    if (!best) stuck.add(vacancy);
    else {
      layout = best.apply();
      // A new room may be the way into a vacancy that had none.
      for (const other of stuck) if (sharedSide(other.box, vacancy.box)) stuck.delete(other);
    }
  }
}

/** What it costs that a floor has another room of a kind, or one that belongs on another floor. */
function repeatCost({ rooms, frame }: FloorLayout, { kind, use }: HouseRoomType): number {
  const has = (other: string): boolean => rooms.some(({ type }) => type.kind === other);
  const count = rooms.filter(({ type }) => type.kind === kind).length;
  if (ONE_A_FLOOR.includes(kind) && count) return Infinity;
  if ((kind === "dining" || kind === "utility") && !has("kitchen")) return Infinity;
  if (use === "bedroom" && !has("bathroom")) return Infinity;
  if (kind === "wc" && frame.wetBelow && !has("bathroom")) return Infinity;
  return COSTS.repeat * count * Math.min(1, MANY_ROOMS / rooms.length);
}

/** The ways in which a room beside a vacancy could take it in. */
function mergers(layout: FloorLayout, vacancy: Vacancy, limitsStores: boolean): Remedy[] {
  const { rooms, frame, halls } = layout;
  const { box } = vacancy;
  const hasNotch = frame.notches.some((notch) => boxesAround(box, notch, 0)[0] !== box);
  return flatMap(rooms, (room, index): Remedy[] => {
    const side = sharedSide(box, room.box);
    if (!side) return [];
    const whole = index < halls.length ? undefined : joined(room.box, box);
    const facades = room.facades === vacancy.facades
      ? room.facades
      : [...new Set([...room.facades, ...vacancy.facades])];
    const grown = whole ? { ...room, box: whole, facades } : { ...room, alcoves: [...room.alcoves, box] };
    if (limitsStores && holdsThings(room.type) && sumOf([grown.box, ...grown.alcoves], boxArea) > LARGEST_STORE) {
      return [];
    }
    let change = index < halls.length
      ? COSTS.hallAlcovePerM2 * boxArea(box)
      : sizeCost(grown, layout) - sizeCost(room, layout);
    if (!whole) {
      const mouth = doorwayBetween(box, room.box, frame) ??
        (frame.notches.some((notch) => sharedSide(box, notch)) ? undefined : side);
      if (!mouth || hasNotch || room.type.use === "garage") return [];
      const width = mouth.to - mouth.from;
      const depth = sizeOn(box, across(side.along));
      const isWhole = width > sizeOn(box, side.along) - SAME;
      if (!isWhole && (width < DOORWAY || depth < PASSABLE)) return [];
      change += COSTS.alcove + (width < DOORWAY && depth > width ? COSTS.deadEnd : 0);
    }
    if (!(change < Infinity)) return [];
    const apply = (): FloorLayout => ({
      ...layout,
      rooms: rooms.with(index, grown),
      vacancies: layout.vacancies.filter((other) => other !== vacancy),
      cost: layout.cost + change,
    });
    return [{ change, apply }];
  });
}

function sizeCost({ type, box, alcoves, facades }: HouseRoom, { frame }: FloorLayout): number {
  const { floorArea, width, length, facade } = measureBox(box, facades, frame.notches);
  return misfit({ floorArea: floorArea + sumOf(alcoves, boxArea), width, length, facade }, type.size);
}

/** Ends each hall at its last door. The later strips branch from the earlier ones, so they are trimmed first. */
function withHallsTrimmed(layout: FloorLayout, core: HouseCore, hallLength: number): FloorLayout {
  const { frame, halls } = layout;
  const rooms = [...layout.rooms];
  const vacancies = [...layout.vacancies];
  for (let i = halls.length - 1; i >= 0; i--) {
    const along = halls[i];
    const { box, facades, alcoves } = rooms[i];
    let from = i ? Infinity : core.served[0];
    let to = i ? -Infinity : core.served[1];
    const keep = (start: number, end: number): void => {
      from = Math.min(from, start);
      to = Math.max(to, end);
    };
    const others = [...rooms.slice(0, halls.length).map(({ box }) => box), ...alcoves];
    for (const side of flatMap(others, (other) => [sharedSide(box, other)])) {
      if (side) keep(side.along === along ? side.from : side.at, side.along === along ? side.to : side.at);
    }
    for (const room of rooms) {
      const parent = room.type.use === "garage" ? garageDoorOf(layout, room)?.index : room.parent;
      const door = parent === i && doorwayBetween(box, room.box, frame);
      if (!door) continue;
      const clear = Math.min(door.to - door.from, DOORWAY + DOOR_SPARE);
      if (door.along === along) keep(door.to - clear, door.from + clear);
      else keep(door.at, door.at);
    }
    const least = Math.max(i ? 0 : hallLength, DOORWAY + DOOR_SPARE);
    if (to - from < least) {
      const middle = from > to ? middleOn(box, along) : (from + to) / 2;
      const start = Math.max(box.min[along], Math.min(middle - least / 2, box.max[along] - least));
      keep(start, start + least);
    }
    if (from - box.min[along] < SHORTEST_TRIM) from = box.min[along];
    if (box.max[along] - to < SHORTEST_TRIM) to = box.max[along];
    rooms[i] = { ...rooms[i], box: sliceOf(box, along, from, to) };
    for (const end of boxesAround(box, rooms[i].box, along)) vacancies.push(vacancyOf(end, facades, layout, []));
  }
  return { ...layout, rooms, vacancies };
}

/** Takes the notches out of the vacancies, and joins those that make a rectangle together. */
function withVacanciesTidied(layout: FloorLayout): FloorLayout {
  const vacancies: Vacancy[] = [];
  for (const vacancy of layout.vacancies) {
    const parts = layout.frame.notches.reduce(
      (boxes: Bounds2[], notch) =>
        flatMap(boxes, (box) => boxesAround(box, notch, sizeOn(notch, 0) > sizeOn(notch, 1) ? 1 : 0)),
      [vacancy.box],
    );
    for (const box of parts) {
      const at = vacancies.findIndex((other) => sharedSide(other.box, box) && joined(other.box, box));
      if (at < 0) vacancies.push({ ...vacancy, box });
      else {
        const facades = [...new Set([...vacancies[at].facades, ...vacancy.facades])];
        vacancies[at] = { ...vacancy, box: joined(vacancies[at].box, box)!, facades };
      }
    }
  }
  return { ...layout, vacancies };
}
